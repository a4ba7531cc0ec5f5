//! The quantities beyond decisions and pay. Each says here what the judge, the words and the views need of it.

use serde::{Deserialize, Serialize};

use crate::report::finding_row::Criterion;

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
)]
#[strum(serialize_all = "snake_case")]
pub enum Further {
    /// The mean of its logarithm, among those who got one.
    Bonus,
    BonusShare,
    // Of a probability, or any score.
    ObservedToExpected,
    Slope,
    Brier,
    Auc,
    // Of a predicted number. An error is the prediction less the truth.
    MeanError,
    AbsoluteError,
    // Of a predicted class. The last two are of the class that stands in a claim where a score would.
    Miscalled,
    UnderCalled,
    OverCalled,
    Recall,
    ClassShare,
    // Of a dataset. A column stands where a score would.
    Missing,
    Label,
}

/// Which of two groups is behind.
#[derive(Clone, Copy, PartialEq)]
pub enum Behind {
    Lower,
    Higher,
    /// The one that is further from this value.
    FurtherFrom(f64),
}

/// How much a gap in it says by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    /// It is what the audit was set up to ask.
    Primary,
    Direct,
    /// It is a fact about the data, and makes no one worse off.
    Neutral,
    /// Different base rates alone can cause it.
    Indirect,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Units {
    Rate,
    Number,
    Logarithm,
}

pub struct Nature {
    pub units: Units,
    pub behind: Behind,
    pub criterion: Criterion,
    pub weight: Weight,
}

impl Further {
    pub fn nature(self) -> Nature {
        use {Behind::*, Criterion::*, Weight::*};
        let [rate, number] = [Units::Rate, Units::Number];
        let (units, behind, criterion, weight) = match self {
            Self::Bonus => (Units::Logarithm, Lower, Bonus, Direct),
            Self::BonusShare => (rate, Lower, Bonus, Direct),
            Self::ObservedToExpected | Self::Slope => {
                (number, FurtherFrom(1.0), Calibration, Direct)
            }
            Self::Brier => (number, Higher, Brier, Indirect),
            Self::Auc => (number, Lower, Ranking, Direct),
            Self::MeanError => (number, FurtherFrom(0.0), Errors, Primary),
            Self::AbsoluteError => (number, Higher, Errors, Primary),
            Self::Miscalled | Self::UnderCalled | Self::OverCalled => {
                (rate, Higher, Errors, Primary)
            }
            Self::Recall => (rate, Lower, Classes, Direct),
            Self::ClassShare => (rate, Higher, Classes, Indirect),
            Self::Missing => (rate, Higher, Missing, Neutral),
            Self::Label => (rate, Lower, Labels, Neutral),
        };
        Nature { units, behind, criterion, weight }
    }
}
