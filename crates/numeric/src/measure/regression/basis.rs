//! A natural cubic spline's terms.

use crate::measure::{power, ranks::weighted_quantile};

pub const DEGREES: usize = 4;

/// Knots at the ends, and at quantiles that are evenly spaced.
pub struct Basis(Vec<f64>);

impl Basis {
    /// From ascending values with their weights.
    pub fn through(sorted: &[(f64, f64)], degrees: usize) -> Self {
        let knot = |place: usize| weighted_quantile(sorted, place as f64 / degrees as f64);
        let mut knots: Vec<_> = (0..=degrees).filter_map(knot).collect();
        knots.dedup();
        Self(knots)
    }

    /// Fewer than its degrees where knots coincide.
    pub fn terms(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    /// A line, and truncated cubes that are straight beyond the last knot.
    pub fn term(&self, term: usize, value: f64) -> f64 {
        let (knots, last) = (&self.0, self.0.len() - 1);
        let place = |value: f64| (value - knots[0]) / (knots[last] - knots[0]);
        let cube = |knot: usize| power((place(value) - place(knots[knot])).max(0.0), 3);
        let bend = |knot: usize| (cube(knot) - cube(last)) / (1.0 - place(knots[knot]));
        if term == 0 { place(value) } else { bend(term - 1) - bend(last - 1) }
    }
}
