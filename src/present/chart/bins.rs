//! A histogram in two layers, one above its axis and one below, with a threshold across it.

use plotters::{prelude::*, style::text_anchor::HPos};
use serde::{Deserialize, Serialize};

use super::pen::{LINE, Pen};

/// The bins leave this much of the width on each side, where a handle's thumb overhangs.
const MARGIN: f64 = 10.0;
const BARS_HEIGHT: f64 = 120.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bins {
    pub bins: Vec<Bin>,
    /// How many bins lie to the left of each threshold.
    pub thresholds: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    pub label: String,
    /// Above the axis, and below it.
    pub sizes: [f64; 2],
    /// From 0, which is faint, to 1.
    pub strength: f64,
}

impl Bins {
    pub(super) const HEIGHT: f64 = BARS_HEIGHT + LINE + 4.0;

    pub(super) fn draw<Backend: DrawingBackend>(&self, pen: &mut Pen<Backend>) {
        let (theme, count) = (pen.theme, self.bins.len().max(1));
        let step = (pen.width - 2.0 * MARGIN) / count as f64;
        let edge = |place: usize| MARGIN + step * place as f64;
        let tallest = |side: usize| self.bins.iter().map(|bin| bin.sizes[side]).fold(0.0, f64::max);
        let unit = (BARS_HEIGHT - 6.0) / (tallest(0) + tallest(1)).max(f64::MIN_POSITIVE);
        let (axis, gap) = (3.0 + tallest(0) * unit, if step > 6.0 { 0.5 } else { 0.0 });
        let labelled_every = (56.0 / step).ceil().max(1.0) as usize;
        for (place, bin) in self.bins.iter().enumerate() {
            for (side, end) in [-bin.sizes[0], bin.sizes[1]].into_iter().enumerate() {
                let colour = theme.colour(side).mix(0.25 + 0.75 * bin.strength);
                let [top, bottom] = [end.min(0.0), end.max(0.0)].map(|end| axis + end * unit);
                if end != 0.0 {
                    pen.block((edge(place) + gap, top), (edge(place + 1) - gap, bottom), colour);
                }
            }
            if place % labelled_every == labelled_every / 2 {
                let at = (edge(place) + step / 2.0, BARS_HEIGHT + LINE * 0.7);
                if at.0 < pen.width - 20.0 {
                    pen.text(&bin.label, at, HPos::Center, theme.muted);
                }
            }
        }
        pen.line(&[(edge(0), axis), (edge(count), axis)], theme.muted, 1.0);
        for &place in &self.thresholds {
            pen.line(&[(edge(place), 0.0), (edge(place), BARS_HEIGHT)], theme.ink, 2.0);
        }
    }
}
