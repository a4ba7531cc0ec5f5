//! Choosing among fitted representations, on validation rows.

use serde::{Deserialize, Serialize};

use super::Lfr;
use crate::{
    measure::{
        gaps::{Gap, Measure},
        tally::Cells,
    },
    mitigate::{
        Grouped,
        yardsticks::{cells_by_group, collapsed, variety},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preference {
    LeastDiscrimination,
    /// The greatest accuracy − discrimination.
    BestDifference,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Validation {
    pub accuracy: f64,
    pub discrimination: f64,
    pub collapsed: bool,
    /// Far enough from collapse that other rows are unlikely to tip it over.
    pub lively: bool,
}

impl Validation {
    pub fn of(model: &Lfr, rows: &Grouped, break_even: f64) -> Self {
        let decisions = model.decide(&model.represent(&rows.samples.x), break_even);
        let cells = cells_by_group(rows, &decisions);
        let all = Cells::total(cells.iter().copied());
        let fractions = cells.iter().filter_map(|cells| Measure::Independence.fraction(cells));
        let mut rates: Vec<_> = fractions.filter(|f| f.1 > 0.0).map(|f| f.0 / f.1).collect();
        Self {
            accuracy: all.accuracy().unwrap_or_default(),
            discrimination: Gap::among(&mut rates).map_or(0.0, |gap| gap.mean),
            collapsed: collapsed(&all),
            lively: variety(&all).is_ok_and(|variety| variety >= 0.35),
        }
    }
}

impl Preference {
    pub const ALL: [Self; 2] = [Self::LeastDiscrimination, Self::BestDifference];

    /// The place of the best candidate. None if all of them collapsed.
    pub fn choose(self, candidates: &[Validation]) -> Option<usize> {
        let worth = |place: usize| {
            let Validation { accuracy, discrimination, lively, .. } = candidates[place];
            (lively, if self == Self::BestDifference { accuracy } else { 0.0 } - discrimination)
        };
        let sound = (0..candidates.len()).filter(|&place| !candidates[place].collapsed);
        sound.reduce(|best, next| if worth(next) > worth(best) { next } else { best })
    }
}
