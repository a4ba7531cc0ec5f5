//! What to be wary of in a mitigation's result. A saved report holds each as its sentence.

use serde::{Deserialize, Serialize};

use crate::measure::gaps::Measure;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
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
    /// A sentence from another release.
    Other(String),
}

/// What stands before and after the part of a sentence that varies.
const NO_RESULT: [&str; 2] = ["It gave no result: ", "."];
const NEEDS_ATTRIBUTE: [&str; 2] =
    ["It needs each person's ", " when it decides, which some laws forbid."];

impl Caution {
    pub fn sentence(&self) -> String {
        match self {
            Self::NoResult { reason } => NO_RESULT.join(reason),
            Self::Collapsed => "It collapsed: nearly everyone gets the same decision, so its small gaps mean nothing.".into(),
            Self::NotConverged => "It did not converge: the solver stopped short of its tolerance.".into(),
            Self::LevelsDown => "It narrowed a gap only by making a group worse off: no group gets more favourable decisions.".into(),
            Self::Random => "It decides some people's cases at random. Its figures are expected values.".into(),
            Self::NeedsAttribute { attribute } => NEEDS_ATTRIBUTE.join(attribute),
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

impl From<Caution> for String {
    fn from(caution: Caution) -> Self {
        caution.sentence()
    }
}

impl From<String> for Caution {
    fn from(sentence: String) -> Self {
        let between = |[before, after]: [&str; 2]| {
            Some(sentence.strip_prefix(before)?.strip_suffix(after)?.to_owned())
        };
        let fixed = [Self::Collapsed, Self::NotConverged, Self::LevelsDown, Self::Random];
        let mut fixed = fixed.into_iter().chain(Measure::RATES.map(Self::Widened));
        fixed
            .find(|caution| caution.sentence() == sentence)
            .or_else(|| between(NO_RESULT).map(|reason| Self::NoResult { reason }))
            .or_else(|| {
                between(NEEDS_ATTRIBUTE).map(|attribute| Self::NeedsAttribute { attribute })
            })
            .unwrap_or(Self::Other(sentence))
    }
}
