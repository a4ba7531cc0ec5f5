//! The kernel SVM's dual, by sequential minimal optimisation.
//!
//! With `βᵢ = yᵢ αᵢ`, it maximises `Σ yᵢ βᵢ − ½ βᵀKβ` subject to `Σ βᵢ = 0` and `0 ≤ αᵢ ≤ C`.
//! Each step moves the pair chosen by second-order gain (Fan, Chen and Lin, 2005). It stops when
//! no pair violates optimality by more than `TOLERANCE`, by slopes in double precision.

use super::{
    in_play::{Extremes, InPlay},
    kernel::{KernelCache, KernelModel},
};
use crate::measure::ranks::mean;

pub const TOLERANCE: f64 = 1e-3;

/// A row's part of the problem.
#[derive(Clone, Copy)]
pub struct Variable {
    pub beta: f64,
    /// `y − Kβ`, the objective's slope.
    pub slope: f64,
    pub least: f64,
    pub most: f64,
}

impl Variable {
    pub fn new(label: bool, bounds: [f64; 2]) -> Self {
        let (slope, least, most) =
            if label { (1.0, 0.0, bounds[1]) } else { (-1.0, -bounds[0], 0.0) };
        Self { beta: 0.0, slope, least, most }
    }

    /// To rise, and to fall.
    fn room(&self) -> [bool; 2] {
        [self.beta < self.most, self.beta > self.least]
    }

    pub fn is_free(&self) -> bool {
        self.room() == [true; 2]
    }

    /// The slope, if there is room to rise.
    pub fn rise(&self) -> f64 {
        if self.beta < self.most { self.slope } else { f64::NEG_INFINITY }
    }

    /// The slope, if there is room to fall.
    pub fn fall(&self) -> f64 {
        if self.beta > self.least { self.slope } else { f64::INFINITY }
    }
}

/// The steepest slope that can rise, and the shallowest that can fall.
fn top_and_bottom(variables: &[Variable]) -> (f64, f64) {
    variables.iter().fold((f64::NEG_INFINITY, f64::INFINITY), |(top, bottom), v| {
        (top.max(v.rise()), bottom.min(v.fall()))
    })
}

/// By how much the worst pair violates optimality.
pub fn violation(variables: &[Variable]) -> f64 {
    let (top, bottom) = top_and_bottom(variables);
    top - bottom
}

pub fn model(variables: &[Variable]) -> KernelModel {
    let (top, bottom) = top_and_bottom(variables);
    let free = variables.iter().filter(|v| v.is_free()).map(|v| v.slope);
    KernelModel {
        coefficients: variables.iter().map(|v| v.beta).collect(),
        intercept: mean(free).unwrap_or((top + bottom) / 2.0),
        converged: top - bottom < TOLERANCE,
    }
}

pub struct Smo {
    /// By the cache's rows.
    variables: Vec<Variable>,
    bounds: [f64; 2],
}

impl Smo {
    pub fn new(labels: &[bool]) -> Self {
        Self::starting_at(labels.iter().map(|&label| Variable::new(label, [1.0; 2])))
    }

    fn starting_at(start: impl Iterator<Item = Variable>) -> Self {
        Self { variables: start.collect(), bounds: [1.0; 2] }
    }

    /// The best `β` for some variables of a larger problem. The cache is among their rows alone.
    pub fn improve(
        start: impl Iterator<Item = Variable>,
        tolerance: f64,
        cache: &mut KernelCache,
    ) -> Vec<f64> {
        let mut part = Self::starting_at(start);
        part.optimise(tolerance, cache);
        part.variables.iter().map(|v| v.beta).collect()
    }

    /// `bounds` is C for each class. Later calls must keep its proportions: they start from the
    /// last solution, scaled.
    pub fn solve(&mut self, bounds: [f64; 2], cache: &mut KernelCache) -> KernelModel {
        let growth = bounds[0] / std::mem::replace(&mut self.bounds, bounds)[0];
        for v in &mut self.variables {
            let at_bound = v.beta != 0.0 && (v.beta == v.least || v.beta == v.most);
            let empty = Variable::new(v.most > 0.0, bounds);
            let Variable { least, most, slope: sign, .. } = empty;
            let beta = if at_bound { least + most } else { (v.beta * growth).clamp(least, most) };
            *v = Variable { beta, slope: sign - (sign - v.slope) * growth, ..empty };
        }
        self.optimise(TOLERANCE, cache);
        model(&self.variables)
    }

    fn optimise(&mut self, tolerance: f64, cache: &mut KernelCache) {
        const MOST_ROUNDS: usize = 100;
        /// A round aims at this share of the tolerance, which leaves room for its rounding.
        const MARGIN: f64 = 0.9;
        let count = self.variables.len();
        let mut steps = 1..(200 * count).max(1_000_000);
        for _ in 0..MOST_ROUNDS {
            if violation(&self.variables) < tolerance || steps.is_empty() {
                break;
            }
            let before: Vec<_> = self.variables.iter().map(|v| v.beta).collect();
            let mut in_play =
                InPlay::new(self.variables.iter().map(|v| (v.slope as f32, v.room())));
            let mut extremes = in_play.extremes();
            while f64::from(extremes.top - extremes.bottom) >= MARGIN * tolerance
                && let Some(step) = steps.next()
            {
                extremes = match step % count.min(300) {
                    0 => in_play.shrink(extremes),
                    _ => self.step(&mut in_play, extremes, cache),
                };
            }
            self.update_slopes(&before, cache);
        }
    }

    fn step(
        &mut self,
        in_play: &mut InPlay,
        Extremes { rising, top, .. }: Extremes,
        cache: &mut KernelCache,
    ) -> Extremes {
        let (up, _) = in_play.row_and_slope(rising);
        let similar = cache.row(up);
        let falling = in_play.best_partner(top, similar);
        let (down, slope) = in_play.row_and_slope(falling);
        let best = f64::from(top - slope) / f64::from((2.0 - 2.0 * similar[down]).max(1e-9));
        let [one, other] = [up, down].map(|row| self.variables[row]);
        let (room_up, room_down) = (one.most - one.beta, other.beta - other.least);
        let change = best.min(room_up).min(room_down);
        self.variables[up].beta = if change == room_up { one.most } else { one.beta + change };
        self.variables[down].beta =
            if change == room_down { other.least } else { other.beta - change };
        in_play.set_room(rising, self.variables[up].room());
        in_play.set_room(falling, self.variables[down].room());
        in_play.shift(change as f32, cache.row(down))
    }

    /// `before` is each `β` as it was when the slopes were last right.
    fn update_slopes(&mut self, before: &[f64], cache: &mut KernelCache) {
        let mut drops = vec![0.0; before.len()];
        for (row, (v, &start)) in self.variables.iter().zip(before).enumerate() {
            if v.beta != start {
                let similar = drops.iter_mut().zip(cache.row(row));
                similar.for_each(|(drop, &k)| *drop += (v.beta - start) * f64::from(k));
            }
        }
        self.variables.iter_mut().zip(drops).for_each(|(v, drop)| v.slope -= drop);
    }
}
