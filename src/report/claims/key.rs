//! What a claim is about.

use serde::{Deserialize, Serialize};

use super::{Further, Weight, further::Units};
use crate::{
    base::ids::{AttributeId, ClassId, PeriodId, ScoreId, StageId, StratumId},
    measure::gaps::Measure,
    report::source::{Decider, GIVEN},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key {
    pub attribute: AttributeId,
    pub group: ClassId,
    pub against: ClassId,
    pub quantity: Quantity,
    pub allowance: Allowance,
    pub slice: Slice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Quantity {
    /// One of `Measure::RATES`.
    Rate(Measure),
    /// The share on the favourable side of the median score.
    Scoring,
    /// The mean of a score.
    Score,
    Mean,
    Median,
    /// The mean of an amount's logarithm.
    LogMean,
    /// The change for each period in the group's log odds of a positive decision, less the other's.
    Trend,
    /// A class's share of the file, against its share of a population.
    Share,
    Further(Further),
}

/// In what the two groups' people are alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Allowance {
    #[default]
    Nothing,
    Strata,
    /// Those always include the strata.
    Controls,
}

/// Whose decisions, and which part of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slice {
    pub decider: Decider,
    pub score: Option<ScoreId>,
    pub stage: Option<StageId>,
    pub period: Option<PeriodId>,
    pub stratum: Option<StratumId>,
}

impl Key {
    /// In a stratum, a raw gap is like with like where there is no further control.
    pub fn is_like_with_like(self, has_controls: bool) -> bool {
        !self.is_raw() || (self.slice.stratum.is_some() && !has_controls)
    }

    pub fn turned(self) -> Self {
        Self { group: self.against, against: self.group, ..self }
    }

    /// The same for both ways round.
    pub fn pair(self) -> (AttributeId, ClassId, ClassId) {
        (self.attribute, self.group.min(self.against), self.group.max(self.against))
    }

    pub fn is_raw(self) -> bool {
        self.allowance == Allowance::Nothing
    }
}

impl Quantity {
    pub const SELECTION: Self = Self::Rate(Measure::Independence);

    /// True if its values are shares of people.
    pub fn is_rate(self) -> bool {
        match self {
            Self::Rate(_) | Self::Scoring | Self::Share => true,
            Self::Further(_) => self.units().is_rate(),
            Self::Score | Self::Mean | Self::Median | Self::LogMean | Self::Trend => false,
        }
    }

    /// The plain quantity that it is written like.
    pub fn units(self) -> Self {
        match self.further().map(|it| it.nature().units) {
            None => self,
            Some(Units::Rate) => Self::SELECTION,
            Some(Units::Number) => Self::Mean,
            Some(Units::Logarithm) => Self::LogMean,
        }
    }

    pub fn further(self) -> Option<Further> {
        if let Self::Further(it) = self { Some(it) } else { None }
    }

    /// It mostly repeats another quantity's news, and so follows that one.
    pub fn is_second(self) -> bool {
        use Further::*;
        matches!(
            self,
            Self::Median | Self::LogMean | Self::Further(Slope | Miscalled | Bonus | BonusShare)
        )
    }

    pub fn has_weight(self, weight: Weight) -> bool {
        self.further().is_some_and(|it| it.nature().weight == weight)
    }

    pub fn is_amount(self) -> bool {
        matches!(self, Self::Mean | Self::Median | Self::LogMean)
    }

    /// Different base rates alone can cause a gap in these, so it does not show who is worse off.
    pub fn needs_outcomes(self) -> bool {
        matches!(self, Self::Rate(measure) if measure != Measure::Independence)
    }

    pub fn is_predictive_value(self) -> bool {
        matches!(self, Self::Rate(Measure::Ppv | Measure::Npv)) || self.has_weight(Weight::Indirect)
    }

    /// The measure under which the documented tables list it.
    pub fn measure(self) -> Measure {
        if let Self::Rate(measure) = self { measure } else { Measure::Independence }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Rate(measure) => measure.name(),
            Self::Scoring => "scoring",
            Self::Score => "score",
            Self::Mean => "mean",
            Self::Median => "median",
            Self::LogMean => "log_mean",
            Self::Trend => "trend",
            Self::Share => "share",
            Self::Further(it) => it.into(),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let others = [
            Self::Scoring,
            Self::Score,
            Self::Mean,
            Self::Median,
            Self::LogMean,
            Self::Trend,
            Self::Share,
        ];
        let further = name.parse().map(Self::Further);
        Measure::RATES
            .map(Self::Rate)
            .into_iter()
            .chain(others)
            .chain(further)
            .find(|it| it.name() == name)
    }
}

impl Slice {
    /// All of the file's own decisions or amounts.
    pub const WHOLE: Self = Self::of(GIVEN);

    pub const fn of(decider: Decider) -> Self {
        Self { decider, score: None, stage: None, period: None, stratum: None }
    }

    pub fn is_whole(self) -> bool {
        self.stage.is_none() && self.period.is_none() && self.stratum.is_none()
    }

    /// True if the other is this part of the file, or lies within it.
    pub fn contains(self, other: Self) -> bool {
        self.stage.is_none_or(|it| other.stage == Some(it))
            && self.period.is_none_or(|it| other.period == Some(it))
            && self.stratum.is_none_or(|it| other.stratum == Some(it))
    }
}
