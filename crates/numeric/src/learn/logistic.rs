//! Logistic regression by Newton's method.
//!
//! Minimises `C · Σ weightᵢ · log(1 + exp(−yᵢ mᵢ)) + penalty(w)`, where the penalty is `‖w‖₁` or
//! `½‖w‖²` and spares the intercept. Each step solves the quadratic model, by Cholesky for L2 and
//! by coordinate descent for L1, and backtracks. It stops when a step promises less than
//! `TOLERANCE` of the objective. With many columns, L2 steps are by conjugate gradients.

use strum::VariantArray;

use super::{
    AnswerKind, Answers, Classifier, Exercise, Load, Traits,
    conjugate::{Hessian, dot},
    encode::{Matrix, Samples},
    grid::{ClassWeight, Requirement, check_c, choices, grid},
    in_batches, shared_cost,
};
use crate::measure::laws::sigmoid;

const TOLERANCE: f64 = 1e-8;
const MOST_STEPS: usize = 100;
/// Past this many columns, the Hessian costs more to write out than to multiply by.
const WIDE: usize = 160;

#[derive(Clone, Debug)]
pub struct Logistic {
    /// One for each column, and then the intercept.
    pub weights: Vec<f64>,
    pub converged: bool,
}

pub fn softplus(margin: f64) -> f64 {
    margin.max(0.0) + libm::log(1.0 + libm::exp(-margin.abs()))
}

pub fn margins(weights: &[f64], x: &Matrix) -> Vec<f64> {
    let margin = |row| {
        x.entries(row)
            .fold(weights[x.width()], |sum, (column, value)| sum + weights[column] * value)
    };
    (0..x.rows).map(margin).collect()
}

choices! {
    Penalty { L1, L2 }
}

grid!(LrSetting, LrGrid {
    c "C": f64 = [0.01, 0.1, 1.0, 10.0], untuned 1.0;
    penalty "Penalty": Penalty = Penalty::VARIANTS, untuned Penalty::L2;
    class_weight "Class weight": ClassWeight = ClassWeight::VARIANTS, untuned ClassWeight::None;
});

impl Classifier for LrSetting {
    const TRAITS: Traits =
        Traits { label: "Logistic regression", seed_number: 1, answer: AnswerKind::LogOdds };

    fn check(self) -> Result<(), Requirement> {
        check_c(self.c)
    }

    fn answer_grid(settings: &[Self], exercise: &Exercise) -> Vec<Answers> {
        answer_grid(settings, exercise)
    }

    fn microseconds_per_row(settings: &[Self], load: &Load) -> f64 {
        shared_cost(settings.len()) * (1.0 + 0.3 * load.features)
    }
}

fn answer_grid(settings: &[LrSetting], exercise: &Exercise) -> Vec<Answers> {
    let counts = exercise.train.class_counts();
    let keyed: Vec<_> =
        settings.iter().map(|s| ((s.penalty, s.class_weight.of(counts)), s.c)).collect();
    in_batches(&keyed, |(penalty, class_weights), costs| {
        let row_weights: Vec<_> =
            exercise.train.y.iter().map(|&y| class_weights[usize::from(y)]).collect();
        let mut model = None;
        let answer = |&c: &f64| {
            let objective =
                Objective { samples: exercise.train, row_weights: &row_weights, c, penalty };
            let fitted = objective.minimise(model.take());
            let values = margins(&fitted.weights, exercise.query)
                .into_iter()
                .map(|margin| margin as f32)
                .collect();
            Answers { values, stopped_early: !model.insert(fitted).converged }
        };
        costs.iter().map(answer).collect()
    })
}

/// The untuned model: L2 at C = 1.
pub fn fit(samples: &Samples, row_weights: &[f64]) -> Logistic {
    Objective { samples, row_weights, c: 1.0, penalty: Penalty::L2 }.minimise(None)
}

pub struct Objective<'a> {
    pub samples: &'a Samples,
    pub row_weights: &'a [f64],
    pub c: f64,
    pub penalty: Penalty,
}

impl Objective<'_> {
    pub fn minimise(&self, start: Option<Logistic>) -> Logistic {
        let x = &self.samples.x;
        let mut weights = start.map_or_else(|| vec![0.0; x.width() + 1], |model| model.weights);
        let mut fitted = margins(&weights, x);
        let mut value = self.value(&weights, &fitted);
        for _ in 0..MOST_STEPS {
            let (gradient, curvatures) = self.derivatives(&fitted);
            let target = match self.penalty {
                Penalty::L1 => descend_coordinates(
                    &weights,
                    &gradient,
                    &hessian(x, &curvatures),
                    value * TOLERANCE,
                ),
                Penalty::L2 if x.width() > WIDE => {
                    Hessian { x, curvatures: &curvatures }.newton_step(&weights, &gradient)
                }
                Penalty::L2 => newton_step(&weights, &gradient, hessian(x, &curvatures)),
            };
            let slope: f64 = gradient
                .iter()
                .zip(target.iter().zip(&weights))
                .map(|(g, (to, from))| g * (to - from))
                .sum();
            let promise = self.penalty_of(&weights) - self.penalty_of(&target) - slope;
            if promise <= TOLERANCE * value {
                return Logistic { weights: target, converged: true };
            }
            let target_margins = margins(&target, x);
            let attempt = |halvings: u32| {
                let step = 1.0 / f64::from(1u32 << halvings);
                let between = |from: &[f64], to: &[f64]| -> Vec<_> {
                    from.iter().zip(to).map(|(a, b)| a + step * (b - a)).collect()
                };
                let (weights, fitted) =
                    (between(&weights, &target), between(&fitted, &target_margins));
                let reached = self.value(&weights, &fitted);
                (reached <= value - 0.01 * step * promise).then_some((weights, fitted, reached))
            };
            let Some(better) = (0..30).find_map(attempt) else { break };
            (weights, fitted, value) = better;
        }
        Logistic { weights, converged: false }
    }

    pub fn value(&self, weights: &[f64], margins: &[f64]) -> f64 {
        let rows = margins.iter().zip(&self.samples.y).zip(self.row_weights);
        let loss: f64 = rows
            .map(|((&margin, &y), weight)| weight * softplus(if y { -margin } else { margin }))
            .sum();
        self.c * loss + self.penalty_of(weights)
    }

    fn penalty_of(&self, weights: &[f64]) -> f64 {
        let term = |w: &f64| if self.penalty == Penalty::L1 { w.abs() } else { w * w / 2.0 };
        weights[..weights.len() - 1].iter().map(term).sum()
    }

    /// The loss's gradient, and each row's second derivative in its margin.
    fn derivatives(&self, margins: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let x = &self.samples.x;
        let (mut gradient, mut curvatures) = (vec![0.0; x.width() + 1], Vec::with_capacity(x.rows));
        for (row, &margin) in margins.iter().enumerate() {
            let (p, scale) = (sigmoid(margin), self.c * self.row_weights[row]);
            let error = scale * (p - f64::from(self.samples.y[row]));
            gradient
                .iter_mut()
                .zip(x.numbers(row))
                .for_each(|(slope, &value)| *slope += error * f64::from(value));
            x.hot(row).chain([x.width()]).for_each(|column| gradient[column] += error);
            curvatures.push(scale * p * (1.0 - p));
        }
        (gradient, curvatures)
    }
}

/// The loss's Hessian, row by row.
fn hessian(x: &Matrix, curvatures: &[f64]) -> Vec<f64> {
    let size = x.width() + 1;
    let (mut hessian, mut numbers, mut ones) = (vec![0.0; size * size], Vec::new(), Vec::new());
    for (row, &curvature) in curvatures.iter().enumerate() {
        numbers.clear();
        numbers.extend(x.numbers(row).iter().map(|&value| f64::from(value)));
        ones.clear();
        ones.extend(x.hot(row).chain([size - 1]));
        let mut add = |column: usize, value: f64, numbers: &[f64], ones: &[usize]| {
            let (line, scaled) = (&mut hessian[column * size..][..size], curvature * value);
            line.iter_mut().zip(numbers).for_each(|(cell, number)| *cell += scaled * number);
            ones.iter().for_each(|&other| line[other] += scaled);
        };
        (0..numbers.len())
            .for_each(|column| add(column, numbers[column], &numbers[..=column], &[]));
        (0..ones.len()).for_each(|place| add(ones[place], 1.0, &numbers, &ones[..=place]));
    }
    for i in 0..size {
        // Keeps a column that no row uses from dividing by zero.
        hessian[i * size + i] += 1e-10;
        (0..i).for_each(|j| hessian[j * size + i] = hessian[i * size + j]);
    }
    hessian
}

/// The minimum of the quadratic model plus the L2 penalty.
fn newton_step(weights: &[f64], gradient: &[f64], mut factor: Vec<f64>) -> Vec<f64> {
    let size = weights.len();
    let mut step = gradient.to_vec();
    for i in 0..size {
        if i < size - 1 {
            factor[i * size + i] += 1.0;
            step[i] += weights[i];
        }
        for j in 0..=i {
            let rest =
                factor[i * size + j] - dot(&factor[i * size..][..j], &factor[j * size..][..j]);
            factor[i * size + j] =
                if i == j { rest.max(1e-12).sqrt() } else { rest / factor[j * size + j] };
        }
        step[i] = (step[i] - dot(&factor[i * size..][..i], &step)) / factor[i * size + i];
    }
    for i in (0..size).rev() {
        step[i] /= factor[i * size + i];
        (0..i).for_each(|j| step[j] -= factor[i * size + j] * step[i]);
    }
    weights.iter().zip(step).map(|(weight, step)| weight - step).collect()
}

/// The minimum of the quadratic model plus the L1 penalty.
fn descend_coordinates(
    weights: &[f64],
    gradient: &[f64],
    hessian: &[f64],
    negligible: f64,
) -> Vec<f64> {
    let size = weights.len();
    let (mut target, mut slopes) = (weights.to_vec(), gradient.to_vec());
    let mut gained = 0.0;
    for _ in 0..2_000 {
        let mut sweep_gain = 0.0;
        for (i, line) in hessian.chunks_exact(size).enumerate() {
            let free = target[i] - slopes[i] / line[i];
            let shrink = if i == size - 1 { 0.0 } else { 1.0 / line[i] };
            let next = free - free.clamp(-shrink, shrink);
            let change = next - std::mem::replace(&mut target[i], next);
            if change != 0.0 {
                sweep_gain += line[i] * change * change;
                slopes.iter_mut().zip(line).for_each(|(slope, cell)| *slope += change * cell);
            }
        }
        gained += sweep_gain;
        if sweep_gain <= (gained * 1e-6).max(negligible * 1e-3) {
            break;
        }
    }
    target
}
