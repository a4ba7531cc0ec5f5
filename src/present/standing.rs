//! Where a group stands on one claim, in the shapes and colours that every view shares. Warm always
//! means worse off.

use serde::{Deserialize, Serialize};

use super::chart::{ASIDE, CALM, COOL, FAINT, INK, NEUTRAL, WARM};

/// In the order in which they lead: harm first, and a group is within tolerance only if it is on every count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Standing {
    WorseOff,
    BetterOff,
    /// A disparity with no worse side.
    Differs,
    Signal,
    Inconclusive,
    WithinTolerance,
    NotJudged,
    Reference,
}

impl Standing {
    pub fn label(self) -> &'static str {
        match self {
            Self::WorseOff => "Worse off",
            Self::BetterOff => "Better off",
            Self::Differs => "Differs, with no worse side",
            Self::Signal => "Significant only by itself",
            Self::Inconclusive => "The data cannot say",
            Self::WithinTolerance => "Within tolerance",
            Self::NotJudged => "Not tested",
            Self::Reference => "Reference",
        }
    }

    pub fn brief(self) -> &'static str {
        match self {
            Self::WorseOff => "worse",
            Self::BetterOff => "better",
            Self::Differs => "differs",
            Self::Signal => "signal",
            Self::Inconclusive => "unclear",
            Self::WithinTolerance => "within",
            Self::NotJudged => "not judged",
            Self::Reference => "reference",
        }
    }

    /// So that colour is never the only sign.
    pub fn shape(self) -> &'static str {
        match self {
            Self::WorseOff => "▼",
            Self::BetterOff => "▲",
            Self::Differs => "◆",
            Self::Signal => "◇",
            Self::Inconclusive => "○",
            Self::WithinTolerance => "=",
            Self::NotJudged => "–",
            Self::Reference => "●",
        }
    }

    /// In the style sheet.
    pub fn class(self) -> String {
        self.brief().replace(' ', "-")
    }

    /// Its colour in a chart.
    pub fn series(self) -> usize {
        match self {
            Self::WorseOff => WARM,
            Self::BetterOff => COOL,
            Self::Differs => ASIDE,
            Self::Signal => FAINT,
            Self::WithinTolerance => CALM,
            Self::Inconclusive | Self::NotJudged => NEUTRAL,
            Self::Reference => INK,
        }
    }
}
