//! The normal, Student's and chi-squared laws, through `libm` so that every target gives the same digits.

use std::f64::consts::SQRT_2;

pub const Z_95: f64 = 1.959_963_984_540_054;

/// Where a rising function crosses zero between two ends.
pub fn root(mut low: f64, mut high: f64, rising: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..64 {
        let middle = low.midpoint(high);
        if rising(middle) < 0.0 { low = middle } else { high = middle }
    }
    low.midpoint(high)
}

pub fn two_sided_normal_p(z: f64) -> f64 {
    libm::erfc(z.abs() / SQRT_2)
}

/// The positive Z that has this two-sided p.
pub fn z_of(p: f64) -> f64 {
    root(0.0, 40.0, |z| p - two_sided_normal_p(z))
}

pub fn sigmoid(margin: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-margin))
}

pub fn normal_below(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

pub fn normal_quantile(share: f64) -> f64 {
    root(-40.0, 40.0, |z| normal_below(z) - share)
}

/// Student's law, as an incomplete beta function.
pub fn two_sided_t_p(t: f64, degrees: f64) -> f64 {
    let (x, a, b) = (degrees / (degrees + t * t), degrees / 2.0, 0.5);
    if t.is_nan() || x >= 1.0 {
        1.0
    } else if degrees > 1e6 {
        two_sided_normal_p(t)
    } else if x < (a + 1.0) / (a + b + 2.0) {
        incomplete_beta(x, a, b)
    } else {
        1.0 - incomplete_beta(1.0 - x, b, a)
    }
}

/// The positive t that has this two-sided p.
pub fn t_of(p: f64, degrees: f64) -> f64 {
    root(0.0, 1e3, |t| p - two_sided_t_p(t, degrees))
}

/// By its continued fraction (DLMF 8.17.22), which settles quickly below the law's mean.
fn incomplete_beta(x: f64, a: f64, b: f64) -> f64 {
    let (mut fraction, mut upper, mut lower) = (1.0, 1.0, 0.0);
    for step in 1..2_000 {
        let m = f64::from(step / 2);
        let term = match step % 2 {
            0 => m * (b - m) * x / ((a + 2.0 * m - 1.0) * (a + 2.0 * m)),
            _ => -(a + m) * (a + b + m) * x / ((a + 2.0 * m) * (a + 2.0 * m + 1.0)),
        };
        (upper, lower) = (1.0 + term / upper, 1.0 / (1.0 + term * lower));
        fraction *= upper * lower;
        if (upper * lower - 1.0).abs() < 1e-15 {
            break;
        }
    }
    let log_beta = libm::lgamma(a) + libm::lgamma(b) - libm::lgamma(a + b);
    libm::exp(a * libm::log(x) + b * libm::log1p(-x) - log_beta) / a / fraction
}

/// The chance of a statistic at least this large.
pub fn chi_squared_p(statistic: f64, degrees: usize) -> f64 {
    if statistic <= 0.0 {
        return 1.0;
    }
    // Each two further degrees add one term of the series.
    let (half, is_odd) = (statistic / 2.0, degrees % 2 == 1);
    let start = if is_odd { two_sided_normal_p(statistic.sqrt()) } else { 0.0 };
    let term = |step: usize| {
        let power = step as f64 + if is_odd { 0.5 } else { 0.0 };
        libm::exp(power * libm::log(half) - half - libm::lgamma(power + 1.0))
    };
    (start + (0..degrees / 2).map(term).sum::<f64>()).min(1.0)
}

/// A law on whole numbers with one peak, given by the ratios of neighbouring chances.
pub trait Peaked: Copy {
    fn mode(self) -> f64;
    /// P(k + 1) / P(k), which is 0 at the top of the range.
    fn rise(self, k: f64) -> f64;
    /// P(k − 1) / P(k), which is 0 at the bottom of the range.
    fn fall(self, k: f64) -> f64;

    /// The mode and each count on one side of it, with its chance over the mode's.
    fn side(self, step: f64) -> impl Iterator<Item = (f64, f64)> {
        let next = move |&(k, weight): &(f64, f64)| {
            let weight = weight * if step > 0.0 { self.rise(k) } else { self.fall(k) };
            (weight > 1e-300).then_some((k + step, weight))
        };
        std::iter::successors(Some((self.mode(), 1.0)), next)
    }

    /// The chance of a count that is no likelier than `observed`.
    fn two_sided_p(self, observed: f64) -> f64 {
        let weights = || self.side(1.0).chain(self.side(-1.0).skip(1));
        let Some((_, limit)) = weights().find(|&(k, _)| k == observed) else { return 0.0 };
        share_as_rare(weights().map(|(_, weight)| weight), limit)
    }
}

/// The share of all weight that lies in weights no greater than `limit`.
pub fn share_as_rare(weights: impl Iterator<Item = f64>, limit: f64) -> f64 {
    let (mut as_rare, mut all) = (0.0, 0.0);
    for weight in weights {
        all += weight;
        as_rare += if weight <= limit * (1.0 + 1e-7) { weight } else { 0.0 };
    }
    as_rare / all
}

#[derive(Clone, Copy)]
pub struct Binomial {
    /// A whole number.
    pub trials: f64,
    pub chance: f64,
}

impl Peaked for Binomial {
    fn mode(self) -> f64 {
        ((self.trials + 1.0) * self.chance).floor().min(self.trials)
    }

    fn rise(self, k: f64) -> f64 {
        if k >= self.trials {
            0.0
        } else {
            (self.trials - k) / (k + 1.0) * self.chance / (1.0 - self.chance)
        }
    }

    fn fall(self, k: f64) -> f64 {
        if k <= 0.0 { 0.0 } else { k / (self.trials - k + 1.0) * (1.0 - self.chance) / self.chance }
    }
}

/// A chance of 0 or 1 is taken as one in a million from it.
pub fn log_odds(chance: f64) -> f64 {
    const SUREST: f64 = 1e-6;
    let chance = chance.clamp(SUREST, 1.0 - SUREST);
    libm::log(chance / (1.0 - chance))
}
