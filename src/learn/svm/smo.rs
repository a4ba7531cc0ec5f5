//! The kernel SVM's dual, by sequential minimal optimisation.
//!
//! With `βᵢ = yᵢ αᵢ`, it maximises `Σ yᵢ βᵢ − ½ βᵀKβ` subject to `Σ βᵢ = 0` and `0 ≤ αᵢ ≤ C`.
//! Each step moves the pair chosen by second-order gain (Fan, Chen and Lin, 2005). It stops when
//! no pair violates optimality by more than `TOLERANCE`.

use super::kernel::{KernelCache, KernelModel};

const TOLERANCE: f64 = 1e-3;

/// A row's part of the problem.
#[derive(Clone, Copy)]
struct Variable {
    row: usize,
    sign: f64,
    beta: f64,
    /// `y − Kβ`, the objective's slope.
    slope: f64,
    least: f64,
    most: f64,
}

pub struct Smo {
    /// Those still in play come first. The slopes of the others are stale.
    variables: Vec<Variable>,
    active: usize,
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

    #[inline]
    fn include(&mut self, place: usize, variable: &Variable) {
        let up = if variable.beta < variable.most { variable.slope } else { f64::NEG_INFINITY };
        let down = if variable.beta > variable.least { variable.slope } else { f64::INFINITY };
        if up > self.top {
            (self.rising, self.top) = (place, up);
        }
        self.bottom = if down < self.bottom { down } else { self.bottom };
    }
}

impl Smo {
    pub fn new(labels: &[bool]) -> Self {
        let variable = |(row, &label): (usize, &bool)| {
            let sign = if label { 1.0 } else { -1.0 };
            Variable { row, sign, beta: 0.0, slope: sign, least: 0.0, most: 0.0 }
        };
        Self {
            variables: labels.iter().enumerate().map(variable).collect(),
            active: labels.len(),
            bounds: [1.0; 2],
        }
    }

    /// `bounds` is C for each class. Later calls must keep its proportions: they start from the
    /// last solution, scaled.
    pub fn solve(&mut self, bounds: [f64; 2], cache: &mut KernelCache) -> KernelModel {
        let growth = bounds[0] / std::mem::replace(&mut self.bounds, bounds)[0];
        for v in &mut self.variables {
            let at_bound = v.beta != 0.0 && (v.beta == v.least || v.beta == v.most);
            (v.least, v.most) = if v.sign > 0.0 { (0.0, bounds[1]) } else { (-bounds[0], 0.0) };
            v.beta =
                if at_bound { v.least + v.most } else { (v.beta * growth).clamp(v.least, v.most) };
            v.slope = v.sign - (v.sign - v.slope) * growth;
        }
        let count = self.variables.len();
        let mut extremes = self.extremes();
        let mut converged = false;
        for step in 1..(200 * count).max(1_000_000) {
            if extremes.top - extremes.bottom < TOLERANCE {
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
        let extremes = self.restore(cache);
        let free =
            self.variables.iter().filter(|v| v.least < v.beta && v.beta < v.most).map(|v| v.slope);
        let intercept =
            crate::measure::ranks::mean(free).unwrap_or((extremes.top + extremes.bottom) / 2.0);
        let mut coefficients = vec![0.0; count];
        self.variables.iter().for_each(|v| coefficients[v.row] = v.beta);
        KernelModel { coefficients, intercept, converged }
    }

    fn extremes(&self) -> Extremes {
        let mut extremes = Extremes::NONE;
        self.variables[..self.active]
            .iter()
            .enumerate()
            .for_each(|(place, v)| extremes.include(place, v));
        extremes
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
        let mut betas = vec![0.0; self.variables.len()];
        self.variables.iter().for_each(|v| betas[v.row] = v.beta);
        if self.active < betas.len() {
            let mut fitted = vec![0.0; betas.len()];
            for (row, beta) in betas.iter().enumerate().filter(|(_, beta)| **beta != 0.0) {
                fitted
                    .iter_mut()
                    .zip(cache.row(row))
                    .for_each(|(sum, &k)| *sum += beta * f64::from(k));
            }
            self.variables.iter_mut().for_each(|v| v.slope = v.sign - fitted[v.row]);
            self.variables.sort_unstable_by_key(|v| v.row);
            self.active = betas.len();
        }
        self.extremes()
    }
}
