//! The gap that equal treatment would still show, found by shuffling group labels.

use super::{
    gaps::{Gap, Measure, Undefined, calibration_gap},
    hypergeometric::{Hypergeometric, Peaks},
    random::Random,
    score_pool::ScorePools,
    tally::{BINS, Tally},
};
use crate::base::{Reason, order::Arrange};

#[derive(Clone, Copy, Debug)]
pub struct Chance {
    pub level: f64,
    pub p: f64,
}

pub struct Shuffles<'a> {
    pub pools: &'a ScorePools,
    pub tallies: &'a [Tally],
    pub undefined: Undefined,
    pub draws: u32,
}

impl Shuffles<'_> {
    pub fn chance(
        &self,
        measure: Measure,
        observed: f64,
        random: &mut Random,
    ) -> Result<Chance, Reason> {
        let (mut sum, mut as_large, mut defined) = (0.0, 0.0, 0.0);
        for gap in self.gaps(measure, random) {
            sum += gap;
            as_large += f64::from(u8::from(gap >= observed * (1.0 - 1e-9)));
            defined += 1.0;
        }
        if defined == 0.0 {
            return Err(Reason::NoShuffle);
        }
        Ok(Chance { level: sum / defined, p: (1.0 + as_large) / (1.0 + defined) })
    }

    /// The gap under each shuffle that leaves it defined.
    pub fn gaps(&self, measure: Measure, random: &mut Random) -> Vec<f64> {
        let fractions = |of: &dyn Fn(&Tally) -> Option<(f64, f64)>| -> Vec<_> {
            self.tallies.iter().filter_map(of).collect()
        };
        let mut values = Vec::new();
        let mut gap_of = |fractions: &mut dyn Iterator<Item = (f64, f64)>| {
            values.clear();
            values.extend(fractions.filter_map(|(top, bottom)| {
                self.undefined.apply((bottom > 0.0).then(|| top / bottom))
            }));
            Gap::among(&mut values)
        };
        let repeat = |draw: &mut dyn FnMut() -> Option<Gap>| {
            (0..self.draws).filter_map(|_| Some(draw()?.mean)).collect()
        };
        let peaks = &mut Peaks::default();
        match measure {
            Measure::Calibration => {
                let mut bins: Vec<_> =
                    (0..BINS).map(|bin| fractions(&|tally| Some(tally.in_bin(bin)))).collect();
                let mut rates = Vec::new();
                repeat(&mut || {
                    bins.iter_mut().for_each(|bin| deal(bin, peaks, random));
                    calibration_gap(&bins, &mut rates)
                })
            }
            Measure::Treatment => {
                let mut positives =
                    fractions(&|Tally { cells, .. }| Some((cells.fn_, cells.fn_ + cells.tp)));
                let mut negatives = fractions(&|tally| Measure::Fpr.fraction(&tally.cells));
                repeat(&mut || {
                    deal(&mut positives, peaks, random);
                    deal(&mut negatives, peaks, random);
                    gap_of(
                        &mut positives
                            .iter()
                            .zip(&negatives)
                            .map(|(missed, alarmed)| (missed.0, alarmed.0)),
                    )
                })
            }
            Measure::BalancePositive | Measure::BalanceNegative => {
                let outcome = measure == Measure::BalancePositive;
                let mut groups = fractions(&|tally| Some((0.0, tally.scored(outcome).people)));
                groups.arrange_by(|a, b| a.1.total_cmp(&b.1));
                let mut pool = self.pools.dealt_to(outcome, groups.iter().map(|it| it.1).sum());
                repeat(&mut || {
                    pool.deal(&mut groups, random);
                    gap_of(&mut groups.iter().copied())
                })
            }
            Measure::Independence
            | Measure::Tpr
            | Measure::Fpr
            | Measure::Ppv
            | Measure::Npv
            | Measure::Oae => {
                let mut groups = fractions(&|tally| measure.fraction(&tally.cells));
                repeat(&mut || {
                    deal(&mut groups, peaks, random);
                    gap_of(&mut groups.iter().copied())
                })
            }
        }
    }
}

/// Deals the hits out anew among groups of `(hits, people)`, keeping every total.
fn deal(groups: &mut [(f64, f64)], peaks: &mut Peaks, random: &mut Random) {
    let (mut hits, mut pool) =
        groups.iter().fold((0.0, 0.0), |sum, group| (sum.0 + group.0, sum.1 + group.1));
    for (share, drawn) in groups {
        *share = Hypergeometric { pool, hits, drawn: *drawn }.sample(peaks, random);
        hits -= *share;
        pool -= *drawn;
    }
}
