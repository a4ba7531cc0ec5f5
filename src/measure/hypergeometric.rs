//! The number of hits among `drawn` people taken at random from a pool.

use std::sync::LazyLock;

use rand::Rng;
use rand_distr::StandardNormal;

use super::random::Random;

/// All three are whole numbers.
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
    fn range(self) -> (f64, f64) {
        ((self.drawn + self.hits - self.pool).max(0.0), self.drawn.min(self.hits))
    }

    fn mode(self) -> f64 {
        let (least, most) = self.range();
        (((self.drawn + 1.0) * (self.hits + 1.0) / (self.pool + 2.0)) as u64 as f64)
            .clamp(least, most)
    }

    fn peak(self) -> [f64; 2] {
        let (Self { pool, hits, drawn }, mode) = (self, self.mode());
        let ways = log_choose(hits, mode) + log_choose(pool - hits, drawn - mode);
        [mode, libm::exp(ways - log_choose(pool, drawn))]
    }

    /// P(k + 1) / P(k), which is 0 at the top of the range.
    fn rise(self, k: f64) -> f64 {
        (self.hits - k) * (self.drawn - k)
            / ((k + 1.0) * (self.pool - self.hits - self.drawn + k + 1.0))
    }

    /// P(k − 1) / P(k), which is 0 at the bottom of the range.
    fn fall(self, k: f64) -> f64 {
        k * (self.pool - self.hits - self.drawn + k)
            / ((self.hits - k + 1.0) * (self.drawn - k + 1.0))
    }

    /// The parameters change with every draw, so a sampler with a costly set-up would not pay.
    pub fn sample(self, peaks: &mut Peaks, random: &mut Random) -> f64 {
        /// Past this variance a rounded normal is as good, and its cost does not grow.
        const NORMAL_FROM: f64 = 225.0;
        let Self { pool, hits, drawn } = self;
        let (least, most) = self.range();
        if least >= most {
            return least;
        }
        let mean = drawn * hits / pool;
        let variance = mean * (pool - hits) * (pool - drawn) / (pool * (pool - 1.0));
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

    /// The chance of a count that is no likelier than `observed`.
    pub fn two_sided_p(self, observed: f64) -> f64 {
        let mode = self.mode();
        let side = |step: f64| {
            let next = move |&(k, weight): &(f64, f64)| {
                let weight = weight * if step > 0.0 { self.rise(k) } else { self.fall(k) };
                (weight > 1e-300).then_some((k + step, weight))
            };
            std::iter::successors(Some((mode, 1.0)), next)
        };
        let weights = || side(1.0).chain(side(-1.0).skip(1));
        let Some((_, limit)) = weights().find(|&(k, _)| k == observed) else { return 0.0 };
        let (mut as_rare, mut all) = (0.0, 0.0);
        for (_, weight) in weights() {
            all += weight;
            as_rare += if weight <= limit * (1.0 + 1e-7) { weight } else { 0.0 };
        }
        as_rare / all
    }
}
