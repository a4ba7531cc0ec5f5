//! The ten measures, and the gap between groups on each: 0 is equal.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{
    Measured, ratio,
    tally::{BINS, Cells, Inputs, Tally},
};
use crate::base::Reason;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    #[default]
    Independence,
    Tpr,
    Fpr,
    Ppv,
    Npv,
    Oae,
    Treatment,
    BalancePositive,
    BalanceNegative,
    Calibration,
}

/// What becomes of a group whose rate has a zero denominator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Undefined {
    #[default]
    Omit,
    Zero,
}

// The matches below read better without the prefix.
#[allow(clippy::enum_glob_use)]
use Measure::*;

impl Measure {
    pub const RATES: [Self; 6] = [Independence, Tpr, Fpr, Ppv, Npv, Oae];
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its part in a seed. Changing one would change released results.
    pub fn seed_number(self) -> u64 {
        match self {
            Independence => 0,
            Tpr => 1,
            Fpr => 2,
            Ppv => 3,
            Npv => 4,
            Oae => 5,
            Treatment => 6,
            BalancePositive => 7,
            BalanceNegative => 8,
            Calibration => 9,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Independence => "Selection rate",
            Tpr => "True positive rate",
            Fpr => "False positive rate",
            Ppv => "Positive predictive value",
            Npv => "Negative predictive value",
            Oae => "Accuracy",
            Treatment => "Misses per false alarm",
            BalancePositive => "Mean score of positives",
            BalanceNegative => "Mean score of negatives",
            Calibration => "Calibration",
        }
    }

    /// The numerator and denominator of a measure that decisions alone determine.
    pub fn fraction(self, cells: &Cells) -> Option<(f64, f64)> {
        let Cells { n, selected, tp, fp, tn, fn_ } = *cells;
        match self {
            Independence => Some((selected, n)),
            Tpr => Some((tp, tp + fn_)),
            Fpr => Some((fp, fp + tn)),
            Ppv => Some((tp, tp + fp)),
            Npv => Some((tn, tn + fn_)),
            Oae => Some((tp + tn, cells.known())),
            Treatment => Some((fn_, fp)),
            BalancePositive | BalanceNegative | Calibration => None,
        }
    }

    /// The group's own value. Calibration has one in each bin, so none here.
    pub fn of_group(self, tally: &Tally) -> Measured {
        let scored = tally.scored(self == BalancePositive);
        let (top, bottom) = self.fraction(&tally.cells).unwrap_or((scored.sum, scored.people));
        let reason = match self {
            Calibration => return Err(Reason::ByBin),
            Independence => Reason::EmptyGroup,
            Tpr | BalancePositive => Reason::NoPositives,
            Fpr | BalanceNegative => Reason::NoNegatives,
            Ppv => Reason::NoneSelected,
            Npv => Reason::AllSelected,
            Oae => Reason::NoOutcomeInGroup,
            Treatment => Reason::NoFalsePositives,
        };
        ratio(top, bottom, reason)
    }

    /// Which input it needs and is not given.
    pub fn lacks(self, inputs: Inputs) -> Option<Reason> {
        let needs_scores = self.fraction(&Cells::default()).is_none();
        if needs_scores && !inputs.scores {
            Some(Reason::NeedsScores)
        } else if !needs_scores && !inputs.decisions {
            Some(Reason::NeedsDecisions)
        } else if self != Independence && !inputs.outcomes {
            Some(Reason::NeedsOutcomes)
        } else {
            None
        }
    }

    /// Fails if no group can have the measure. `all` counts everyone.
    pub fn available(self, inputs: Inputs, all: &Cells) -> Result<(), Reason> {
        self.lacks(inputs).map_or(Ok(()), Err)?;
        if self == Independence || !inputs.decisions {
            return Ok(());
        }
        let unknown_for_selected = all.selected > 0.0 && all.tp + all.fp == 0.0;
        let unknown_for_others = all.n > all.selected && all.tn + all.fn_ == 0.0;
        match (unknown_for_selected, unknown_for_others) {
            (true, true) => Err(Reason::NoOutcome),
            (true, _) if self != Npv => Err(Reason::OutcomesOfUnselected),
            (_, true) if self != Ppv => Err(Reason::OutcomesOfSelected),
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// The mean absolute difference over all pairs of groups.
    pub mean: f64,
    pub largest: f64,
}

impl Gap {
    /// Sorting makes the sum over all pairs linear.
    pub fn among(values: &mut [f64]) -> Option<Self> {
        values.sort_unstable_by(f64::total_cmp);
        let m = values.len();
        let steps = values.windows(2).enumerate();
        let total: f64 =
            steps.map(|(i, pair)| (pair[1] - pair[0]) * ((i + 1) * (m - 1 - i)) as f64).sum();
        (m > 1).then(|| Self {
            mean: total / (m * (m - 1) / 2) as f64,
            largest: values[m - 1] - values[0],
        })
    }
}

impl Undefined {
    pub fn apply(self, value: Option<f64>) -> Option<f64> {
        value.or((self == Self::Zero).then_some(0.0))
    }
}

/// `tallies` holds the groups that have people.
pub fn gap(measure: Measure, tallies: &[Tally], undefined: Undefined) -> Result<Gap, Reason> {
    if tallies.len() < 2 {
        return Err(Reason::OneGroup);
    }
    if measure == Calibration {
        let in_bin = |bin| tallies.iter().map(|tally| tally.in_bin(bin)).collect();
        return calibration_gap(&(0..BINS).map(in_bin).collect::<Vec<_>>(), &mut Vec::new())
            .ok_or(Reason::NoSharedBin);
    }
    let values = tallies.iter().filter_map(|tally| undefined.apply(measure.of_group(tally).ok()));
    Gap::among(&mut values.collect::<Vec<_>>()).ok_or(Reason::TooFewGroups)
}

/// From each bin's positives and people by group. A bin with fewer than two groups has no say.
pub fn calibration_gap(bins: &[Vec<(f64, f64)>], rates: &mut Vec<f64>) -> Option<Gap> {
    let (mut mean, mut largest, mut weight) = (0.0, 0.0, 0.0);
    for groups in bins {
        rates.clear();
        rates.extend(
            groups.iter().filter(|(_, people)| *people > 0.0).map(|(hits, people)| hits / people),
        );
        if let Some(gap) = Gap::among(rates) {
            let size: f64 = groups.iter().map(|(_, people)| people).sum();
            mean += size * gap.mean;
            largest += size * gap.largest;
            weight += size;
        }
    }
    (weight > 0.0).then(|| Gap { mean: mean / weight, largest: largest / weight })
}
