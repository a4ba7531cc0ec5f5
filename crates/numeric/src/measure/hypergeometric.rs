//! The number of hits among `drawn` people taken at random from a pool.

use std::sync::LazyLock;

use rand::Rng;
use rand_distr::StandardNormal;

use super::{laws::Peaked, random::Random, share::Share};

/// All three are whole numbers, wherever more than its mean and variance is asked for.
#[derive(Clone, Copy, PartialEq)]
pub struct Hypergeometric {
    pub pool: f64,
    pub hits: f64,
    pub drawn: f64,
}

static LOG_FACTORIALS: LazyLock<Vec<f64>> =
    LazyLock::new(|| (1..=1 << 15).map(|next| libm::lgamma(f64::from(next))).collect());

fn log_factorial(n: f64) -> f64 {
    LOG_FACTORIALS.get(n as usize).copied().unwrap_or_else(|| libm::lgamma(n + 1.0))
}

fn log_choose(n: f64, k: f64) -> f64 {
    log_factorial(n) - log_factorial(k) - log_factorial(n - k)
}

/// The mode and its probability, for laws met lately. Shuffles meet the same few again and again.
pub struct Peaks(Vec<Option<(Hypergeometric, [f64; 2])>>);

impl Default for Peaks {
    fn default() -> Self {
        Self(vec![None; Self::SLOTS])
    }
}

impl Peaks {
    const SLOTS: usize = 1 << 10;

    fn of(&mut self, law: Hypergeometric) -> [f64; 2] {
        let slot = &mut self.0[(law.pool * 37.0 + law.hits) as usize % Self::SLOTS];
        match slot {
            Some((known, peak)) if *known == law => *peak,
            _ => slot.insert((law, law.peak())).1,
        }
    }
}

impl Hypergeometric {
    /// The hits in `group`, given the totals of both.
    pub fn of(group: Share, other: Share) -> Self {
        Self {
            pool: group.people + other.people,
            hits: group.hits + other.hits,
            drawn: group.people,
        }
    }

    pub fn mean(self) -> f64 {
        self.drawn * self.hits / self.pool
    }

    pub fn variance(self) -> f64 {
        let Self { pool, hits, drawn } = self;
        self.mean() * (pool - hits) * (pool - drawn) / (pool * (pool - 1.0).max(1.0))
    }

    /// The lowest count that has a chance worth keeping, and the chances from there up.
    pub fn chances(self) -> (f64, Vec<f64>) {
        let mut weights: Vec<_> = self.side(-1.0).map(|(_, weight)| weight).collect();
        let lowest = self.mode() - (weights.len() - 1) as f64;
        weights.reverse();
        weights.extend(self.side(1.0).skip(1).map(|(_, weight)| weight));
        let total: f64 = weights.iter().sum();
        (lowest, weights.into_iter().map(|weight| weight / total).collect())
    }

    pub fn range(self) -> (f64, f64) {
        ((self.drawn + self.hits - self.pool).max(0.0), self.drawn.min(self.hits))
    }

    fn peak(self) -> [f64; 2] {
        let (Self { pool, hits, drawn }, mode) = (self, self.mode());
        let ways = log_choose(hits, mode) + log_choose(pool - hits, drawn - mode);
        [mode, libm::exp(ways - log_choose(pool, drawn))]
    }

    /// The parameters change with every draw, so a sampler with a costly set-up would not pay.
    pub fn sample(self, peaks: &mut Peaks, random: &mut Random) -> f64 {
        /// Past this variance a rounded normal is as good, and its cost does not grow.
        const NORMAL_FROM: f64 = 225.0;
        let (least, most) = self.range();
        if least >= most {
            return least;
        }
        let (mean, variance) = (self.mean(), self.variance());
        if variance > NORMAL_FROM {
            let deviation: f64 = random.sample(StandardNormal);
            return (mean + deviation * variance.sqrt()).round().clamp(least, most);
        }
        let [mode, peak] = peaks.of(self);
        let mut left = random.random::<f64>() - peak;
        let (mut up, mut down) = ((mode, peak), (mode, peak));
        while left > 0.0 && up.1 + down.1 > 1e-18 {
            up = (up.0 + 1.0, up.1 * self.rise(up.0));
            left -= up.1;
            if left <= 0.0 {
                return up.0;
            }
            down = (down.0 - 1.0, down.1 * self.fall(down.0));
            left -= down.1;
            if left <= 0.0 {
                return down.0;
            }
        }
        mode
    }
}

impl Peaked for Hypergeometric {
    fn mode(self) -> f64 {
        let (least, most) = self.range();
        (((self.drawn + 1.0) * (self.hits + 1.0) / (self.pool + 2.0)) as u64 as f64)
            .clamp(least, most)
    }

    fn rise(self, k: f64) -> f64 {
        (self.hits - k) * (self.drawn - k)
            / ((k + 1.0) * (self.pool - self.hits - self.drawn + k + 1.0))
    }

    fn fall(self, k: f64) -> f64 {
        k * (self.pool - self.hits - self.drawn + k)
            / ((self.hits - k + 1.0) * (self.drawn - k + 1.0))
    }
}
