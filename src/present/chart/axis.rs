//! An axis, and its mapping from values to pixels.

use plotters::coord::{ranged1d::Ranged, types::RangedCoordf64};
use serde::{Deserialize, Serialize};

use super::pen::{fitted, text_width};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub label: String,
    /// Values from 0 to 1 are shown as 0% to 100%.
    pub percent: bool,
    /// Values that the axis reaches, whatever the data.
    pub includes: Vec<f64>,
    /// With these, 0, 1, 2 and so on are shown by name, and nothing between them.
    pub names: Vec<String>,
}

impl Axis {
    pub fn new(label: impl Into<String>, includes: &[f64]) -> Self {
        Self { label: label.into(), percent: false, includes: includes.to_vec(), names: Vec::new() }
    }

    pub fn named(label: &str, names: Vec<String>) -> Self {
        let ends = [-0.3, names.len() as f64 - 0.7];
        Self { names, ..Self::new(label, &ends) }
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
        Scale {
            range: [pad(low, -margin), pad(high, margin)],
            pixels,
            percent: self.percent,
            names: self.names.clone(),
        }
    }
}

pub(super) struct Scale {
    pub range: [f64; 2],
    pixels: [f64; 2],
    percent: bool,
    names: Vec<String>,
}

impl Scale {
    pub fn at(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.range, self.pixels);
        from + (value - low) / (high - low) * (to - from)
    }

    /// Each tick's pixel and label, about `spacing` pixels apart or more.
    pub fn ticks(&self, spacing: f64) -> Vec<(f64, String)> {
        if !self.names.is_empty() {
            let room = self
                .names
                .iter()
                .map(|name| text_width(name) + 10.0)
                .fold(0.0, f64::max)
                .min(120.0);
            let every = (room / (self.at(1.0) - self.at(0.0)).abs()).ceil().max(1.0) as usize;
            return self
                .names
                .iter()
                .enumerate()
                .step_by(every)
                .map(|(place, name)| (self.at(place as f64), fitted(name, room)))
                .collect();
        }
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
