//! The categories of New York City's Local Law 144, which are those of the EEO-1 report.

use serde::{Deserialize, Serialize};

use crate::base::vocabulary::{ASIAN, HISPANIC, MEN, NEGATIONS, WOMEN, Words};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Category {
    Female,
    Male,
    Hispanic,
    White,
    Black,
    PacificIslander,
    Asian,
    NativeAmerican,
    TwoOrMore,
    /// In a column for ethnicity. The race then gives the category.
    NotHispanic,
    Unknown,
}

impl Category {
    pub fn label(self) -> &'static str {
        match self {
            Self::Female => "Female",
            Self::Male => "Male",
            Self::Hispanic => "Hispanic or Latino",
            Self::White => "White",
            Self::Black => "Black or African American",
            Self::PacificIslander => "Native Hawaiian or Pacific Islander",
            Self::Asian => "Asian",
            Self::NativeAmerican => "Native American or Alaska Native",
            Self::TwoOrMore => "Two or more races",
            Self::NotHispanic => "Not Hispanic or Latino",
            Self::Unknown => "Unknown",
        }
    }

    pub fn is_sex(self) -> bool {
        matches!(self, Self::Female | Self::Male)
    }

    pub fn is_race(self) -> bool {
        (Self::White..=Self::TwoOrMore).contains(&self)
    }

    /// What a class's name says, if it says.
    pub fn named_by(class: &str) -> Option<Self> {
        const RACES: [(Words, Category); 6] = [
            (
                Words("two or more|2 or more|multiracial|multi racial|multiple|mixed|biracial"),
                Category::TwoOrMore,
            ),
            (Words("white|caucasian|blanco|blanca|branca"), Category::White),
            (Words("black|african american|negro|negra|preta"), Category::Black),
            (Words("hawaiian|pacific|nhpi|nhopi|samoan|chamorro"), Category::PacificIslander),
            (ASIAN, Category::Asian),
            (
                Words("native american|american indian|amer indian|alaska|alaskan|aian"),
                Category::NativeAmerican,
            ),
        ];
        let is_denied = NEGATIONS.is_in(class);
        let races: Vec<_> =
            RACES.iter().filter(|(words, _)| words.is_in(class)).map(|it| it.1).collect();
        match (HISPANIC.is_in(class), &races[..]) {
            _ if WOMEN.is(class) => Some(Self::Female),
            _ if MEN.is(class) => Some(Self::Male),
            (true, _) if !is_denied => Some(Self::Hispanic),
            (true, []) => Some(Self::NotHispanic),
            // “Non-white” is no race.
            (false, _) if is_denied => None,
            (_, [only]) | (_, [only @ Self::TwoOrMore, ..]) => Some(*only),
            // “Asian or Pacific Islander” is one answer for two categories.
            (_, [_, _, ..]) if class.contains(';') => Some(Self::TwoOrMore),
            _ => None,
        }
    }
}
