//! Support vector machines with the hinge loss: linear, RBF, and RBF on a low-rank kernel.

pub(super) mod kernel;
pub(super) mod linear;
mod low_rank;
pub mod platt;
pub(super) mod smo;

use super::{
    Answers, Lesson,
    grid::{Kernel, SvmSetting},
    in_batches,
};
use crate::measure::random::stream;
use kernel::{KernelCache, Rbf};
use linear::{DualDescent, Rows};
pub use low_rank::LANDMARKS;
use low_rank::LowRank;
use smo::Smo;

/// Up to this many training rows, the RBF kernel is always exact.
pub const EXACT_UP_TO: usize = 5_000;

pub fn answer_grid(settings: &[SvmSetting], lesson: &Lesson) -> Vec<Answers> {
    let Lesson { train, query, .. } = *lesson;
    let counts = train.class_counts();
    let keyed: Vec<_> =
        settings.iter().map(|s| ((s.kernel, s.class_weight.of(counts)), s.c)).collect();
    // The kernel does not depend on C or the class weights, so the whole grid shares it.
    let (mut exact, mut low_rank) = (None, None);
    in_batches(&keyed, |(kernel, weights), costs| {
        let bounds: Vec<_> = costs.iter().map(|c| weights.map(|weight| weight * c)).collect();
        match kernel {
            Kernel::Linear => answer_linear(&train.x, query, lesson, &bounds),
            Kernel::Rbf if lesson.approximate_kernel => {
                let (rows, queried) = low_rank.get_or_insert_with(|| {
                    let map = LowRank::fit(&train.x, &mut stream(lesson.seed, "landmarks", &[]));
                    (map.transform(&train.x), map.transform(query))
                });
                answer_linear(rows, queried, lesson, &bounds)
            }
            Kernel::Rbf => answer_exact(
                exact.get_or_insert_with(|| KernelCache::new(&train.x)),
                lesson,
                &bounds,
            ),
        }
    })
}

fn answer_linear<R: Rows>(
    rows: &R,
    queried: &R,
    lesson: &Lesson,
    bounds: &[[f64; 2]],
) -> Vec<Answers> {
    let mut solver = DualDescent::new(rows, &lesson.train.y, stream(lesson.seed, "order", &[]));
    let answer = |&bounds: &[f64; 2]| {
        let solution = solver.solve(bounds);
        let values = (0..queried.count()).map(|row| queried.dot(row, &solution.weights)).collect();
        Answers { values, stopped_early: !solution.converged }
    };
    bounds.iter().map(answer).collect()
}

fn answer_exact(cache: &mut KernelCache, lesson: &Lesson, bounds: &[[f64; 2]]) -> Vec<Answers> {
    let x = &lesson.train.x;
    let mut solver = Smo::new(&lesson.train.y);
    let solutions: Vec<_> = bounds.iter().map(|&bounds| solver.solve(bounds, cache)).collect();
    let supports =
        |&row: &u32| solutions.iter().any(|solution| solution.coefficients[row as usize] != 0.0);
    let support: Vec<_> = (0..x.rows as u32).filter(supports).collect();
    let coefficients = |solution: &smo::Solution| {
        support.iter().map(|&row| solution.coefficients[row as usize]).collect()
    };
    let coefficients: Vec<Vec<f64>> = solutions.iter().map(coefficients).collect();
    let mut kernel = Rbf::new(x, &support);
    let mut all: Vec<_> = solutions
        .iter()
        .map(|s| Answers { values: Vec::new(), stopped_early: !s.converged })
        .collect();
    let mut similarities = Vec::new();
    for row in 0..lesson.query.rows {
        kernel.similarities(lesson.query, row, &mut similarities);
        for ((answers, solution), coefficients) in all.iter_mut().zip(&solutions).zip(&coefficients)
        {
            let sum: f64 =
                coefficients.iter().zip(&similarities).map(|(c, &k)| c * f64::from(k)).sum();
            answers.values.push((sum + solution.intercept) as f32);
        }
    }
    all
}
