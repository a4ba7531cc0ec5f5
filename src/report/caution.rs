//! What to be wary of in a mitigation's result.

use serde::{Deserialize, Serialize};

use crate::measure::gaps::Measure;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Caution {
    NoResult {
        reason: String,
    },
    Collapsed,
    NotConverged,
    LevelsDown,
    Random,
    NeedsAttribute {
        attribute: String,
    },
    Widened(Measure),
    /// From a report that was saved with its sentences alone.
    Other(String),
}

impl Caution {
    pub fn sentence(&self) -> String {
        match self {
            Self::NoResult { reason } => format!("It gave no result: {reason}."),
            Self::Collapsed => "It collapsed: nearly everyone gets the same decision, so its small gaps mean nothing.".into(),
            Self::NotConverged => "It did not converge: the solver stopped short of its tolerance.".into(),
            Self::LevelsDown => "It narrowed a gap only by making a group worse off: no group gets more favourable decisions.".into(),
            Self::Random => "It decides some people's cases at random. Its figures are expected values.".into(),
            Self::NeedsAttribute { attribute } => format!("It needs each person's {attribute} when it decides, which some laws forbid."),
            Self::Widened(measure) => format!("It widened the gap in {}.", measure.label().to_lowercase()),
            Self::Other(sentence) => sentence.clone(),
        }
    }

    /// A word or two, for a table.
    pub fn flag(&self) -> &'static str {
        match self {
            Self::NoResult { .. } => "no result",
            Self::Collapsed => "collapsed",
            Self::NotConverged => "not converged",
            Self::LevelsDown => "levels down",
            Self::Random => "random",
            Self::NeedsAttribute { .. } => "needs the attribute",
            Self::Widened(_) => "widens a gap",
            Self::Other(_) => "see its details",
        }
    }
}
