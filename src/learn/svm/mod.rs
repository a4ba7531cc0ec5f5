//! Support vector machines with the hinge loss: linear, RBF, and RBF on a low-rank kernel.

pub(super) mod kernel;
pub(super) mod linear;
mod low_rank;
pub mod platt;
pub(super) mod smo;
pub(super) mod working_set;

use super::{
    Answers, Lesson,
    grid::{Kernel, SvmSetting},
    in_batches,
};
use crate::measure::random::stream;
use kernel::{KernelCache, KernelModel, Rbf, add_similarities};
use linear::{DualDescent, Rows, Solution};
pub use low_rank::LANDMARKS;
use low_rank::LowRank;
use smo::Smo;

/// The kernel matrix of this many rows takes 400 MB.
const CACHED_UP_TO: usize = 10_000;

pub fn answer_grid(settings: &[SvmSetting], lesson: &Lesson) -> Vec<Answers> {
    let Lesson { train, query, .. } = *lesson;
    let counts = train.class_counts();
    let keyed: Vec<_> =
        settings.iter().map(|s| ((s.kernel, s.class_weight.of(counts)), s.c)).collect();
    // The kernel does not depend on C or the class weights, so the whole grid shares it.
    let (mut cache, mut low_rank) = (None, None);
    in_batches(&keyed, |(kernel, weights), costs| {
        let bounds: Vec<_> = costs.iter().map(|c| weights.map(|weight| weight * c)).collect();
        match kernel {
            Kernel::Linear => {
                let answer = |Solution { weights, converged, .. }| Answers {
                    values: (0..query.rows).map(|row| query.dot(row, &weights)).collect(),
                    stopped_early: !converged,
                };
                solve_linear(&train.x, lesson, &bounds).into_iter().map(answer).collect()
            }
            Kernel::Rbf if !lesson.approximate_kernel && train.x.rows <= CACHED_UP_TO => {
                let cache = cache.get_or_insert_with(|| KernelCache::new(&train.x));
                answer_cached(cache, lesson, &bounds)
            }
            Kernel::Rbf => {
                let (map, rows) = low_rank.get_or_insert_with(|| {
                    let map = LowRank::fit(&train.x, &mut stream(lesson.seed, "landmarks", &[]));
                    let rows = map.coordinates();
                    (map, rows)
                });
                if !lesson.approximate_kernel {
                    return answer_from_guesses(rows, lesson, &bounds);
                }
                let solutions = solve_linear(rows, lesson, &bounds);
                let models: Vec<_> = solutions.iter().map(|it| map.over_landmarks(it)).collect();
                answer_kernel(&map.landmarks, &models, lesson)
            }
        }
    })
}

fn solve_linear(rows: &impl Rows, lesson: &Lesson, bounds: &[[f64; 2]]) -> Vec<Solution> {
    let mut solver = DualDescent::new(rows, &lesson.train.y, stream(lesson.seed, "order", &[]));
    bounds.iter().map(|&bounds| solver.solve(bounds)).collect()
}

fn answer_cached(cache: &mut KernelCache, lesson: &Lesson, bounds: &[[f64; 2]]) -> Vec<Answers> {
    let mut solver = Smo::new(&lesson.train.y);
    let mut models: Vec<_> = bounds.iter().map(|&bounds| solver.solve(bounds, cache)).collect();
    let supports = |&row: &u32| models.iter().any(|model| model.coefficients[row as usize] != 0.0);
    let support: Vec<_> = (0..lesson.train.x.rows as u32).filter(supports).collect();
    for model in &mut models {
        model.coefficients = support.iter().map(|&row| model.coefficients[row as usize]).collect();
    }
    answer_kernel(&support, &models, lesson)
}

/// The exact models, each reached from the low-rank one.
fn answer_from_guesses(rows: &impl Rows, lesson: &Lesson, bounds: &[[f64; 2]]) -> Vec<Answers> {
    let Lesson { train, query, seed, .. } = *lesson;
    let mut rough = DualDescent::new(rows, &train.y, stream(seed, "order", &[]));
    let answer = |&bounds| {
        rough.solve(bounds);
        let guess = rough.betas(bounds);
        let model = working_set::solve(train, bounds, &guess, working_set::WORKING_ROWS);
        let mut sums = vec![model.intercept; query.rows];
        add_similarities(&train.x, (0..).zip(model.coefficients).collect(), query, &mut sums);
        let values = sums.into_iter().map(|sum| sum as f32).collect();
        Answers { values, stopped_early: !model.converged }
    };
    bounds.iter().map(answer).collect()
}

/// Each model has a coefficient for each training row in `support`.
fn answer_kernel(support: &[u32], models: &[KernelModel], lesson: &Lesson) -> Vec<Answers> {
    let mut kernel = Rbf::new(&lesson.train.x, support);
    let mut all: Vec<_> = models
        .iter()
        .map(|model| Answers { values: Vec::new(), stopped_early: !model.converged })
        .collect();
    let mut similarities = Vec::new();
    for row in 0..lesson.query.rows {
        kernel.similarities(lesson.query, row, &mut similarities);
        for (answers, model) in all.iter_mut().zip(models) {
            let terms = model.coefficients.iter().zip(&similarities);
            let sum: f64 = terms.map(|(c, &k)| c * f64::from(k)).sum();
            answers.values.push((sum + model.intercept) as f32);
        }
    }
    all
}
