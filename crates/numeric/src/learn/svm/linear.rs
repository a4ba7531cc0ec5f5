//! The linear SVM's dual, by coordinate descent with shrinking (Hsieh and others, 2008).
//!
//! Minimises `½‖w‖² + Σ Cᵢ · max(0, 1 − yᵢ w·xᵢ)`, where `x` ends in a 1 for the intercept. It
//! stops when the duality gap is under `Rows::TOLERANCE` of that objective, or after
//! `MOST_PASSES` passes' worth of updates.

use rand::seq::SliceRandom;

use crate::{learn::encode::Matrix, measure::random::Random};

const MOST_PASSES: usize = 300;
/// Small problems get this many updates however few their rows.
const FEWEST_UPDATES: usize = 400_000;

pub trait Rows {
    const TOLERANCE: f64;

    fn weight_count(&self) -> usize;
    fn dot(&self, row: usize, weights: &[f32]) -> f32;
    fn add(&self, row: usize, scale: f32, weights: &mut [f32]);
    fn squared_norm(&self, row: usize) -> f32;
    /// A further squared norm, which lies in a direction of the row's own.
    fn private_norm(&self, _row: usize) -> f32 {
        0.0
    }
}

impl Rows for Matrix {
    const TOLERANCE: f64 = 1e-3;

    fn weight_count(&self) -> usize {
        self.width() + 1
    }

    #[inline]
    fn dot(&self, row: usize, weights: &[f32]) -> f32 {
        let numeric: f32 = self.numbers(row).iter().zip(weights).map(|(x, w)| x * w).sum();
        numeric
            + self.hot(row).fold(weights[weights.len() - 1], |sum, column| sum + weights[column])
    }

    #[inline]
    fn add(&self, row: usize, scale: f32, weights: &mut [f32]) {
        weights.iter_mut().zip(self.numbers(row)).for_each(|(w, x)| *w += scale * x);
        self.hot(row).for_each(|column| weights[column] += scale);
        weights[weights.len() - 1] += scale;
    }

    fn squared_norm(&self, row: usize) -> f32 {
        self.entries(row).map(|(_, value)| (value * value) as f32).sum::<f32>() + 1.0
    }
}

#[derive(Clone, Copy)]
struct Variable {
    row: u32,
    sign: f32,
    alpha: f32,
    bound: f32,
    /// The squared norm, without its private part.
    shared: f32,
    private: f32,
}

/// A running mean of the weights that favours the later ones. Single updates jolt the weights
/// long after the dual has settled, and the mean reaches the primal's minimum much sooner.
struct Average {
    weights: Vec<f32>,
    samples: f32,
}

impl Average {
    const UPDATES_APART: usize = 64;

    fn include(&mut self, weights: &[f32]) {
        self.samples += 1.0;
        let pull = 4.0 / (self.samples + 3.0);
        self.weights.iter_mut().zip(weights).for_each(|(mean, w)| *mean += pull * (w - *mean));
    }
}

pub struct DualDescent<'a, R> {
    rows: &'a R,
    variables: Vec<Variable>,
    random: Random,
    weights: Vec<f32>,
}

pub struct Solution {
    pub weights: Vec<f32>,
    #[cfg(test)]
    pub objective: f64,
    pub converged: bool,
}

impl<'a, R: Rows> DualDescent<'a, R> {
    pub fn new(rows: &'a R, labels: &[bool], random: Random) -> Self {
        let variable = |(row, &label): (usize, &bool)| Variable {
            row: row as u32,
            sign: if label { 1.0 } else { -1.0 },
            alpha: 0.0,
            bound: 0.0,
            shared: rows.squared_norm(row),
            private: 0.0,
        };
        let variables = labels.iter().enumerate().map(variable).collect();
        Self { rows, variables, random, weights: vec![0.0; rows.weight_count()] }
    }

    /// `bounds` is C for each class. Starts from the last solution, scaled.
    pub fn solve(&mut self, bounds: [f64; 2]) -> Solution {
        self.weights.fill(0.0);
        for v in &mut self.variables {
            let bound = bounds[usize::from(v.sign > 0.0)] as f32;
            if v.alpha > 0.0 {
                v.alpha = v.alpha / v.bound * bound;
                self.rows.add(v.row as usize, v.sign * v.alpha, &mut self.weights);
            }
            v.bound = bound;
            // Both classes' hinges are rounded over the same width, or the rounding would undo
            // the class weights.
            let lighter = bounds[0].min(bounds[1]) as f32;
            v.private = self.rows.private_norm(v.row as usize) * (lighter / bound);
        }
        let count = self.variables.len();
        let mut updates_left = (count * MOST_PASSES).max(FEWEST_UPDATES);
        let mut average = Average { weights: self.weights.clone(), samples: 0.0 };
        loop {
            // A round starts on all variables, and narrows until its violation has fallen well.
            let (mut active, mut limits) = (count, [f32::NEG_INFINITY, f32::INFINITY]);
            let (mut goal, mut spent) = (None, 0);
            while spent < 6 * count && active > 0 {
                spent += active;
                let violation = self.pass(&mut active, &mut limits, &mut average);
                if violation <= *goal.get_or_insert(violation * 0.03) {
                    break;
                }
            }
            updates_left = updates_left.saturating_sub(spent + count);
            // The next pass reads every row, which is quickest in their order in memory.
            self.variables.sort_unstable_by_key(|v| v.row);
            let (objective, dual) = (self.primal(&average.weights), self.dual());
            let converged = objective - dual <= R::TOLERANCE * objective;
            if converged || updates_left == 0 {
                return Solution {
                    weights: average.weights,
                    #[cfg(test)]
                    objective,
                    converged,
                };
            }
        }
    }

    /// Each row's `y α` in the last solution, with `bounds` in full precision.
    pub fn betas(&self, bounds: [f64; 2]) -> Vec<f64> {
        let beta = |v: &Variable| {
            f64::from(v.sign * v.alpha / v.bound) * bounds[usize::from(v.sign > 0.0)]
        };
        self.variables.iter().map(beta).collect()
    }

    /// Updates each active variable once, setting aside those pressed against a bound by more
    /// than `limits`. Returns the spread of the projected gradient.
    fn pass(&mut self, active: &mut usize, limits: &mut [f32; 2], average: &mut Average) -> f32 {
        self.variables[..*active].shuffle(&mut self.random);
        let (mut lowest, mut highest, mut place) = (0.0f32, 0.0f32, 0);
        while place < *active {
            let v = &mut self.variables[place];
            let gradient =
                v.sign * self.rows.dot(v.row as usize, &self.weights) + v.private * v.alpha - 1.0;
            if (v.alpha == 0.0 && gradient > limits[1])
                || (v.alpha == v.bound && gradient < limits[0])
            {
                *active -= 1;
                self.variables.swap(place, *active);
                continue;
            }
            let next = (v.alpha - gradient / (v.shared + v.private)).clamp(0.0, v.bound);
            if next != v.alpha {
                (lowest, highest) = (lowest.min(gradient), highest.max(gradient));
                self.rows.add(v.row as usize, v.sign * (next - v.alpha), &mut self.weights);
                v.alpha = next;
            }
            place += 1;
            if place % Average::UPDATES_APART == 0 {
                average.include(&self.weights);
            }
        }
        average.include(&self.weights);
        *limits = [lowest, highest];
        highest - lowest
    }

    /// Each row's own direction takes the best weight there is, which rounds off its hinge.
    fn primal(&self, weights: &[f32]) -> f64 {
        let loss = |v: &Variable| {
            let shortfall = (1.0 - v.sign * self.rows.dot(v.row as usize, weights)).max(0.0);
            let rounded = v.bound * v.private;
            f64::from(match shortfall < rounded {
                true => shortfall * shortfall / (2.0 * v.private),
                false => v.bound * (shortfall - rounded / 2.0),
            })
        };
        half_squared_norm(weights) + self.variables.iter().map(loss).sum::<f64>()
    }

    /// A lower bound on the primal objective.
    fn dual(&self) -> f64 {
        let gain = |v: &Variable| f64::from(v.alpha - v.private * v.alpha * v.alpha / 2.0);
        self.variables.iter().map(gain).sum::<f64>() - half_squared_norm(&self.weights)
    }
}

fn half_squared_norm(weights: &[f32]) -> f64 {
    weights.iter().map(|&w| f64::from(w * w) / 2.0).sum()
}
