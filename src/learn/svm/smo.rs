//! The kernel SVM's dual, by sequential minimal optimisation.
//!
//! With `βᵢ = yᵢ αᵢ`, it maximises `Σ yᵢ βᵢ − ½ βᵀKβ` subject to `Σ βᵢ = 0` and `0 ≤ αᵢ ≤ C`.
//! Each step moves the pair chosen by second-order gain (Fan, Chen and Lin, 2005). It stops when
//! no pair violates optimality by more than `TOLERANCE`.

use super::kernel::{KernelCache, KernelModel};
use crate::measure::ranks::mean;

pub const TOLERANCE: f64 = 1e-3;

/// A row's part of the problem.
#[derive(Clone, Copy)]
pub struct Variable {
    pub row: usize,
    pub beta: f64,
    /// `y − Kβ`, the objective's slope.
    pub slope: f64,
    pub least: f64,
    pub most: f64,
}

impl Variable {
    pub fn new(row: usize, label: bool, bounds: [f64; 2]) -> Self {
        let (slope, least, most) =
            if label { (1.0, 0.0, bounds[1]) } else { (-1.0, -bounds[0], 0.0) };
        Self { row, beta: 0.0, slope, least, most }
    }

    pub fn is_free(&self) -> bool {
        self.least < self.beta && self.beta < self.most
    }

    /// The slope, if there is room to rise.
    #[inline]
    pub fn rise(&self) -> f64 {
        if self.beta < self.most { self.slope } else { f64::NEG_INFINITY }
    }

    /// The slope, if there is room to fall.
    #[inline]
    pub fn fall(&self) -> f64 {
        if self.beta > self.least { self.slope } else { f64::INFINITY }
    }
}

pub struct Smo {
    /// Those still in play come first. The slopes of the others are stale.
    variables: Vec<Variable>,
    active: usize,
    /// By row, `β` and its slope at the start.
    anchors: Vec<(f64, f64)>,
    bounds: [f64; 2],
}

/// The steepest slope that can rise with its place, and the shallowest that can fall.
struct Extremes {
    rising: usize,
    top: f64,
    bottom: f64,
}

impl Extremes {
    const NONE: Self = Self { rising: 0, top: f64::NEG_INFINITY, bottom: f64::INFINITY };

    fn of(variables: &[Variable]) -> Self {
        let mut extremes = Self::NONE;
        variables.iter().enumerate().for_each(|(place, v)| extremes.include(place, v));
        extremes
    }

    #[inline]
    fn include(&mut self, place: usize, variable: &Variable) {
        let (up, down) = (variable.rise(), variable.fall());
        if up > self.top {
            (self.rising, self.top) = (place, up);
        }
        self.bottom = if down < self.bottom { down } else { self.bottom };
    }
}

/// By how much the worst pair violates optimality.
pub fn violation(variables: &[Variable]) -> f64 {
    let Extremes { top, bottom, .. } = Extremes::of(variables);
    top - bottom
}

pub fn model(variables: &[Variable], converged: bool) -> KernelModel {
    let Extremes { top, bottom, .. } = Extremes::of(variables);
    let free = variables.iter().filter(|v| v.is_free()).map(|v| v.slope);
    let intercept = mean(free).unwrap_or((top + bottom) / 2.0);
    let mut coefficients = vec![0.0; variables.len()];
    variables.iter().for_each(|v| coefficients[v.row] = v.beta);
    KernelModel { coefficients, intercept, converged }
}

impl Smo {
    pub fn new(labels: &[bool]) -> Self {
        Self::starting_at(labels.iter().map(|&label| Variable::new(0, label, [1.0; 2])))
    }

    /// Numbers the variables' rows afresh, from 0.
    fn starting_at(start: impl Iterator<Item = Variable>) -> Self {
        let variables: Vec<_> = start.enumerate().map(|(row, v)| Variable { row, ..v }).collect();
        let anchors = variables.iter().map(|v| (v.beta, v.slope)).collect();
        Self { active: variables.len(), variables, anchors, bounds: [1.0; 2] }
    }

    /// The best `β` for some variables of a larger problem. The cache is among their rows alone.
    pub fn improve(
        start: impl Iterator<Item = Variable>,
        tolerance: f64,
        cache: &mut KernelCache,
    ) -> Vec<f64> {
        let mut part = Self::starting_at(start);
        part.optimise(tolerance, cache).coefficients
    }

    /// `bounds` is C for each class. Later calls must keep its proportions: they start from the
    /// last solution, scaled.
    pub fn solve(&mut self, bounds: [f64; 2], cache: &mut KernelCache) -> KernelModel {
        let growth = bounds[0] / std::mem::replace(&mut self.bounds, bounds)[0];
        for v in &mut self.variables {
            let at_bound = v.beta != 0.0 && (v.beta == v.least || v.beta == v.most);
            let empty = Variable::new(v.row, v.most > 0.0, bounds);
            let Variable { least, most, slope: sign, .. } = empty;
            let beta = if at_bound { least + most } else { (v.beta * growth).clamp(least, most) };
            *v = Variable { beta, slope: sign - (sign - v.slope) * growth, ..empty };
        }
        self.optimise(TOLERANCE, cache)
    }

    fn optimise(&mut self, tolerance: f64, cache: &mut KernelCache) -> KernelModel {
        let count = self.variables.len();
        let mut extremes = self.extremes();
        let mut converged = false;
        for step in 1..(200 * count).max(1_000_000) {
            if extremes.top - extremes.bottom < tolerance {
                converged = self.active == count;
                if converged {
                    break;
                }
                extremes = self.restore(cache);
            } else if step % count.min(300) == 0 {
                extremes = self.shrink(&extremes);
            } else {
                extremes = self.step(&extremes, cache);
            }
        }
        self.restore(cache);
        model(&self.variables, converged)
    }

    fn extremes(&self) -> Extremes {
        Extremes::of(&self.variables[..self.active])
    }

    fn step(&mut self, extremes: &Extremes, cache: &mut KernelCache) -> Extremes {
        let variables = &mut self.variables[..self.active];
        let rising = variables[extremes.rising];
        let similar = cache.row(rising.row);
        let curvature = |v: &Variable| f64::from((2.0 - 2.0 * similar[v.row]).max(1e-9));
        let (mut falling, mut best_gain) = (0, 0.0);
        for (place, v) in variables.iter().enumerate() {
            let lead = if v.beta > v.least { rising.slope - v.slope } else { 0.0 };
            if lead * lead.abs() > best_gain * curvature(v) {
                (falling, best_gain) = (place, lead * lead / curvature(v));
            }
        }
        let other = variables[falling];
        let (room_up, room_down) = (rising.most - rising.beta, other.beta - other.least);
        let change = ((rising.slope - other.slope) / curvature(&other)).min(room_up).min(room_down);
        variables[extremes.rising].beta =
            if change == room_up { rising.most } else { rising.beta + change };
        variables[falling].beta =
            if change == room_down { other.least } else { other.beta - change };
        let (up, down) = cache.pair(rising.row, other.row);
        let mut next = Extremes::NONE;
        for (place, v) in variables.iter_mut().enumerate() {
            v.slope -= change * (f64::from(up[v.row]) - f64::from(down[v.row]));
            next.include(place, v);
        }
        next
    }

    /// Sets aside variables that are pressed against a bound.
    fn shrink(&mut self, extremes: &Extremes) -> Extremes {
        let is_settled = |v: &Variable| {
            (v.beta == v.most && v.slope > extremes.top)
                || (v.beta == v.least && v.slope < extremes.bottom)
        };
        self.variables[..self.active].sort_by_key(is_settled);
        self.active = self.variables[..self.active].partition_point(|v| !is_settled(v));
        self.extremes()
    }

    /// Brings every variable back, with a fresh slope.
    fn restore(&mut self, cache: &mut KernelCache) -> Extremes {
        let count = self.variables.len();
        if self.active < count {
            self.variables.sort_unstable_by_key(|v| v.row);
            let mut drops = vec![0.0; count];
            for (v, &(start, _)) in self.variables.iter().zip(&self.anchors) {
                if v.beta != start {
                    let similar = drops.iter_mut().zip(cache.row(v.row));
                    similar.for_each(|(drop, &k)| *drop += (v.beta - start) * f64::from(k));
                }
            }
            self.variables.iter_mut().for_each(|v| v.slope = self.anchors[v.row].1 - drops[v.row]);
            self.active = count;
        }
        self.extremes()
    }
}
