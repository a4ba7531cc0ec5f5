//! The ways in which a file can be meant, among which the user may have to choose.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Text,
    Number,
    Date,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Totals {
    Drop,
    Keep,
}

/// How the answers to a select-all question become one class for each person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RollUp {
    Combinations,
    TwoOrMore,
    /// Hispanic or Latino first, then two or more races.
    #[serde(rename = "eeo-1", alias = "eeo1")]
    Eeo1,
}

impl RollUp {
    pub const ALL: [Self; 3] = [Self::Combinations, Self::TwoOrMore, Self::Eeo1];

    pub fn name(self) -> &'static str {
        match self {
            Self::Combinations => "combinations",
            Self::TwoOrMore => "two-or-more",
            Self::Eeo1 => "eeo-1",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Combinations => "A class for each combination",
            Self::TwoOrMore => "One class for two or more",
            Self::Eeo1 => "Hispanic first, then two or more races",
        }
    }
}
