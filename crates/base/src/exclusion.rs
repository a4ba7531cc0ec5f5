//! Why rows were left out of an audit.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{discretion::Discretion, text::listed};

/// Its words follow "Rows dropped because".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Exclusion {
    UnevenLength,
    Totals,
    Hidden,
    Filter(Condition),
    Missing {
        column: String,
    },
    Zero {
        column: String,
    },
    /// A part of a table of counts.
    NoOne,
    MarkedLeftOut {
        column: String,
    },
    UndecidedStage,
    NotOnFullPay,
    RepeatedPerson {
        column: String,
        keeps_last: bool,
    },
    /// As a saved report or a published copy holds it.
    Worded(String),
}

/// What a filter asks of a row.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Condition {
    pub column: String,
    pub keep: Vec<String>,
    pub drop: Vec<String>,
    pub at_least: Option<String>,
    pub at_most: Option<String>,
    pub drop_missing: bool,
}

impl Exclusion {
    /// None for bare words, since nothing tells what they quote.
    pub fn published(&self, discretion: &Discretion) -> Option<String> {
        match self {
            Self::UnevenLength
            | Self::Totals
            | Self::Hidden
            | Self::UndecidedStage
            | Self::NotOnFullPay
            | Self::NoOne
            | Self::Missing { column: _ }
            | Self::Zero { column: _ }
            | Self::MarkedLeftOut { column: _ }
            | Self::RepeatedPerson { column: _, keeps_last: _ } => Some(self.to_string()),
            Self::Filter(Condition { column, keep, drop, at_least, at_most, drop_missing: _ }) => {
                let has_amount = at_least.is_some() || at_most.is_some();
                if !has_amount && discretion.shows_all(keep) && discretion.shows_all(drop) {
                    Some(self.to_string())
                } else {
                    Some(format!("they fail a filter on “{column}”"))
                }
            }
            Self::Worded(_) => None,
        }
    }
}

impl fmt::Display for Exclusion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnevenLength => write!(out, "they have another length"),
            Self::NotOnFullPay => write!(
                out,
                "they have no pay or are not on full pay, so only the UK's figures on bonuses count them"
            ),
            Self::Totals => write!(out, "they are totals"),
            Self::NoOne => write!(out, "they count no one"),
            Self::Hidden => write!(out, "the workbook hides them"),
            Self::Filter(condition) => write!(out, "they fail the filter “{condition}”"),
            Self::Missing { column } => write!(out, "“{column}” is missing"),
            Self::Zero { column } => write!(out, "“{column}” is 0"),
            Self::MarkedLeftOut { column } => write!(out, "their “{column}” is marked as left out"),
            Self::UndecidedStage => {
                write!(out, "they have no decision at a stage that they reached")
            }
            Self::RepeatedPerson { column, keeps_last } => {
                let kept = if *keeps_last { "last" } else { "first" };
                write!(out, "only the {kept} row of each “{column}” is kept")
            }
            Self::Worded(words) => out.write_str(words),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (!self.keep.is_empty()).then(|| format!("is {}", self.keep.join(" or "))),
            (!self.drop.is_empty()).then(|| format!("is not {}", self.drop.join(" or "))),
            self.at_least.as_ref().map(|limit| format!("is at least {limit}")),
            self.at_most.as_ref().map(|limit| format!("is at most {limit}")),
            self.drop_missing.then(|| "is not missing".to_owned()),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        let asked = if parts.is_empty() { "is anything".into() } else { listed(&parts) };
        write!(out, "{} {asked}", self.column)
    }
}
