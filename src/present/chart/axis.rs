//! An axis, and its mapping from values to pixels.

use plotters::coord::{ranged1d::Ranged, types::RangedCoordf64};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub label: String,
    /// Values from 0 to 1 are shown as 0% to 100%.
    pub percent: bool,
    /// Values that the axis reaches, whatever the data.
    pub includes: Vec<f64>,
}

impl Axis {
    pub fn new(label: impl Into<String>, includes: &[f64]) -> Self {
        Self { label: label.into(), percent: false, includes: includes.to_vec() }
    }

    pub fn percent(label: impl Into<String>, includes: &[f64]) -> Self {
        Self { percent: true, ..Self::new(label, includes) }
    }

    pub(super) fn scale(&self, values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Scale {
        let finite =
            values.chain(self.includes.iter().copied()).filter(|value| value.abs() < 1e150);
        let (mut low, mut high) = finite
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        if low > high {
            (low, high) = (0.0, 1.0);
        }
        if high - low <= 1e-6 * high.abs().max(1.0) {
            high = low + 0.1 * low.abs().max(1.0);
        }
        let margin = (high - low) * 0.05;
        let pad = |end: f64, by: f64| if self.includes.contains(&end) { end } else { end + by };
        Scale { range: [pad(low, -margin), pad(high, margin)], pixels, percent: self.percent }
    }
}

pub(super) struct Scale {
    pub range: [f64; 2],
    pixels: [f64; 2],
    percent: bool,
}

impl Scale {
    pub fn at(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.range, self.pixels);
        from + (value - low) / (high - low) * (to - from)
    }

    /// Each tick's pixel and label, about `spacing` pixels apart or more.
    pub fn ticks(&self, spacing: f64) -> Vec<(f64, String)> {
        let most = ((self.pixels[1] - self.pixels[0]).abs() / spacing).max(3.0) as usize + 1;
        let values = RangedCoordf64::from(self.range[0]..self.range[1]).key_points(most);
        let label = |value: f64| {
            let shown = if self.percent { value * 100.0 } else { value };
            let rounded = (shown * 1e8).round() / 1e8 + 0.0;
            format!("{rounded}{}", if self.percent { "%" } else { "" }).replace('-', "−")
        };
        values.into_iter().map(|value| (self.at(value), label(value))).collect()
    }
}
