//! A statistic's law, as drawn by shuffling or by the bootstrap.

use super::{
    estimate::MISSED,
    laws::{t_of, two_sided_t_p},
    ranks,
};

/// Fewer draws than this in a tail say little of its size.
const ENOUGH_IN_A_TAIL: usize = 20;

/// In ascending order. There are at least 1,000.
pub struct Draws(Vec<f64>);

impl Draws {
    pub fn new(draws: impl Iterator<Item = f64>) -> Self {
        Self(ranks::sorted(draws))
    }

    /// The draws that stand at this place from each end, counting from 1.
    fn at(&self, place: usize) -> [f64; 2] {
        [self.0[place - 1], self.0[self.0.len() - place]]
    }

    fn share(&self, draws: usize) -> f64 {
        2.0 * draws as f64 / (1 + self.0.len()) as f64
    }

    /// A statistic outside these has a p of at most 5%.
    pub fn usual_range(&self) -> [f64; 2] {
        let [low, high] = self.at((MISSED / 2.0 * (1 + self.0.len()) as f64) as usize);
        [low - slack(low), high + slack(high)]
    }

    /// Twice the smaller tail. Past the draws, Student's law is stretched to meet their tail, so
    /// that a small p can survive a correction for many tests.
    pub fn p(&self, observed: f64, degrees: f64) -> f64 {
        let as_low = self.0.partition_point(|&draw| draw <= observed + slack(observed));
        let below = self.0.partition_point(|&draw| draw < observed - slack(observed));
        let as_extreme = as_low.min(self.0.len() - below);
        let edge = self.at(ENOUGH_IN_A_TAIL)[usize::from(as_low > as_extreme)];
        if as_extreme >= ENOUGH_IN_A_TAIL || edge * observed <= 0.0 {
            return self.share(1 + as_extreme).min(1.0);
        }
        let stretch = t_of(self.share(ENOUGH_IN_A_TAIL), degrees) / edge;
        two_sided_t_p(observed * stretch, degrees).max(self.share(as_extreme))
    }
}

/// Statistics this near each other differ only by rounding.
fn slack(statistic: f64) -> f64 {
    1e-7 * (1.0 + statistic.abs())
}
