//! Units so coarse that no one person shows in a figure.

use crate::{
    measure::impact::{FOUR_FIFTHS, is_below_four_fifths},
    report::claims::judge::is_significant_alone,
};

/// A multiple of 1, 2 or 5 of some power of ten.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Unit(pub f64);

impl Unit {
    pub const HUNDREDTH: Self = Self(0.01);
    pub const COARSEST_RATIO: Self = Self(0.2);

    fn at_least(size: f64) -> Self {
        let size = size.clamp(1e-12, 1e300);
        let power = libm::pow(10.0, libm::log10(size).floor());
        Self(
            [1.0, 2.0, 5.0, 10.0]
                .map(|step| step * power)
                .into_iter()
                .find(|&unit| unit >= size * (1.0 - 1e-9))
                .unwrap_or(power),
        )
    }

    /// `weight` is what one person adds to the count.
    pub fn of_count(base: u32, weight: f64) -> Self {
        Self::at_least(f64::from(base) * weight)
    }

    /// Over two people's decisions wide.
    pub fn of_rate(people: f64) -> Self {
        Self::at_least((2.1 / people).clamp(0.001, 0.5))
    }

    /// As wide as an average person's whole amount makes a mean, and no finer than three digits.
    pub fn of_amount(size: f64, people: f64) -> Self {
        Self::at_least(size.abs() / people.min(1_000.0))
    }

    /// The same or, if it is wider, as half of the `largest` amount makes the mean. None where that
    /// amount would stand out from the mean however it was rounded, or would leave nothing of it.
    pub fn of_mean(mean: f64, largest: f64, people: f64) -> Option<Self> {
        const DOMINANT: f64 = 10.0;
        let unit =
            Self::of_amount(mean.abs().max(largest / 2.0 * people.min(1_000.0) / people), people);
        (largest <= DOMINANT * mean.abs() && unit.0 <= mean.abs() / 2.0).then_some(unit)
    }

    /// As wide as one decision makes it. `expected` is the smaller group's count at the higher rate.
    pub fn of_ratio(expected: f64) -> Self {
        Self::at_least((1.0 / expected).clamp(Self::HUNDREDTH.0, Self::COARSEST_RATIO.0))
    }

    fn times(self, steps: f64) -> f64 {
        // Dividing by a whole number gives the nearest float to the decimal.
        if self.0 < 1.0 { steps / (1.0 / self.0).round() + 0.0 } else { steps * self.0 + 0.0 }
    }

    pub fn round(self, value: f64) -> f64 {
        self.times((value / self.0).round())
    }

    /// The values that round as this one does.
    pub fn around(self, value: f64) -> [f64; 2] {
        [-0.5, 0.5].map(|half| self.times((value / self.0).round() + half))
    }

    /// Those of them on the ratio's own side of four-fifths.
    pub fn around_ratio(self, ratio: f64) -> [f64; 2] {
        let [low, high] = self.around(ratio);
        if is_below_four_fifths(ratio) {
            [low.max(0.0), high.min(FOUR_FIFTHS)]
        } else {
            [low.max(FOUR_FIFTHS), high]
        }
    }

    /// Never to "no one" or "everyone", which would be false, or would give each person's decision away.
    pub fn round_rate(self, rate: f64) -> f64 {
        self.round(rate).clamp(self.0 / 2.0, 1.0 - self.0 / 2.0)
    }

    /// The rates that are rounded to this one.
    pub fn around_rate(self, rounded: f64) -> [f64; 2] {
        let half = self.0 / 2.0;
        match rounded {
            _ if rounded < 0.75 * self.0 => [0.0, half],
            _ if 1.0 - rounded < 0.75 * self.0 => [1.0 - half, 1.0],
            _ => self.around(rounded),
        }
    }

    /// An interval that holds the true one.
    pub fn widen(self, [low, high]: [f64; 2]) -> [f64; 2] {
        [self.times((low / self.0 + 1e-9).floor()), self.times((high / self.0 - 1e-9).ceil())]
    }

    /// To the nearest or, if that is across a mark as `is_past` tells it, half a unit back.
    pub fn round_within(self, value: f64, is_past: impl Fn(f64) -> bool) -> f64 {
        let (nearest, half) = (self.round(value), Self(self.0 / 2.0));
        match is_past(nearest) == is_past(value) {
            true => nearest,
            false => half.round(nearest + half.0.copysign(value - nearest)),
        }
    }

    /// Never to 0, nor across four-fifths, whichever way round it is read.
    pub fn round_ratio(self, ratio: f64) -> f64 {
        self.round_within(ratio, |it| is_below_four_fifths(it) || it > 1.0 / FOUR_FIFTHS + 1e-12)
            .max(self.0 / 2.0)
    }
}

/// To so many significant digits.
pub fn to_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.decimals$e}", decimals = digits - 1).parse().unwrap_or_default()
}

/// To one digit, and plainly on its own side of 5%.
pub fn round_p(p: f64) -> f64 {
    let rounded = to_digits(p, 1);
    match rounded == 0.05 {
        true if is_significant_alone(p) => 0.04,
        true => 0.06,
        false => rounded,
    }
}
