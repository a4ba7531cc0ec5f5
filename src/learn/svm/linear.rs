//! The linear SVM's dual, by coordinate descent with shrinking (Hsieh and others, 2008).
//!
//! Minimises `½‖w‖² + Σ Cᵢ · max(0, 1 − yᵢ w·xᵢ)`, where `x` ends in a 1 for the intercept. It
//! stops when the duality gap is under `TOLERANCE` of that objective, or after `MOST_PASSES`
//! passes' worth of updates.

use rand::seq::SliceRandom;

use crate::{learn::encode::Matrix, measure::random::Random};

const TOLERANCE: f64 = 1e-3;
const MOST_PASSES: usize = 300;
/// Small problems get this many updates however few their rows.
const FEWEST_UPDATES: usize = 400_000;

pub trait Rows {
    fn count(&self) -> usize;
    fn weight_count(&self) -> usize;
    fn dot(&self, row: usize, weights: &[f32]) -> f32;
    fn add(&self, row: usize, scale: f32, weights: &mut [f32]);
    fn squared_norm(&self, row: usize) -> f32;
    /// The part of the squared norm that lies in a direction of the row's own.
    fn private_norm(&self, _row: usize) -> f32 {
        0.0
    }
}

impl Rows for Matrix {
    fn count(&self) -> usize {
        self.rows
    }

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
    curvature: f32,
    private: f32,
}

pub struct DualDescent<'a, R> {
    rows: &'a R,
    variables: Vec<Variable>,
    random: Random,
    pub weights: Vec<f32>,
}

impl<'a, R: Rows> DualDescent<'a, R> {
    pub fn new(rows: &'a R, labels: &[bool], random: Random) -> Self {
        let variable = |(row, &label): (usize, &bool)| Variable {
            row: row as u32,
            sign: if label { 1.0 } else { -1.0 },
            alpha: 0.0,
            bound: 0.0,
            curvature: rows.squared_norm(row),
            private: rows.private_norm(row),
        };
        let variables = labels.iter().enumerate().map(variable).collect();
        Self { rows, variables, random, weights: vec![0.0; rows.weight_count()] }
    }

    /// `bounds` is C for each class. Starts from the last solution, scaled. True if it converged.
    pub fn solve(&mut self, bounds: [f64; 2]) -> bool {
        self.weights.fill(0.0);
        for v in &mut self.variables {
            let bound = bounds[usize::from(v.sign > 0.0)] as f32;
            if v.alpha > 0.0 {
                v.alpha = v.alpha / v.bound * bound;
                self.rows.add(v.row as usize, v.sign * v.alpha, &mut self.weights);
            }
            v.bound = bound;
        }
        let count = self.variables.len();
        let mut updates_left = (count * MOST_PASSES).max(FEWEST_UPDATES);
        let mut best = (f64::INFINITY, self.weights.clone());
        loop {
            // A round starts on all variables, and narrows until its violation has fallen well.
            let (mut active, mut limits) = (count, [f32::NEG_INFINITY, f32::INFINITY]);
            let (mut goal, mut spent) = (None, 0);
            while spent < 12 * count && active > 0 {
                spent += active;
                let violation = self.pass(&mut active, &mut limits);
                if violation <= *goal.get_or_insert(violation * 0.03) {
                    break;
                }
            }
            let (primal, dual) = self.objectives();
            if primal < best.0 {
                best = (primal, self.weights.clone());
            }
            updates_left = updates_left.saturating_sub(spent + count);
            let converged = best.0 - dual <= TOLERANCE * best.0;
            if converged || updates_left == 0 {
                self.weights = best.1;
                return converged;
            }
        }
    }

    /// Updates each active variable once, setting aside those pressed against a bound by more
    /// than `limits`. Returns the spread of the projected gradient.
    fn pass(&mut self, active: &mut usize, limits: &mut [f32; 2]) -> f32 {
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
            let next = (v.alpha - gradient / v.curvature).clamp(0.0, v.bound);
            if next != v.alpha {
                (lowest, highest) = (lowest.min(gradient), highest.max(gradient));
                self.rows.add(v.row as usize, v.sign * (next - v.alpha), &mut self.weights);
                v.alpha = next;
            }
            place += 1;
        }
        *limits = [lowest, highest];
        highest - lowest
    }

    /// The primal objective and the dual one, which bounds it from below.
    pub fn objectives(&self) -> (f64, f64) {
        let mut half_norm: f64 = self.weights.iter().map(|&w| f64::from(w * w) / 2.0).sum();
        let (mut hinge, mut alphas) = (0.0, 0.0);
        for v in &self.variables {
            let margin =
                v.sign * self.rows.dot(v.row as usize, &self.weights) + v.private * v.alpha;
            hinge += f64::from(v.bound * (1.0 - margin).max(0.0));
            alphas += f64::from(v.alpha);
            half_norm += f64::from(v.private * v.alpha * v.alpha) / 2.0;
        }
        (half_norm + hinge, alphas - half_norm)
    }
}
