//! Support vector machines with the hinge loss: linear, RBF, and RBF on a low-rank kernel.

mod in_play;
pub(super) mod kernel;
pub(super) mod linear;
mod low_rank;
pub mod platt;
pub(super) mod smo;
pub(super) mod working_set;

use strum::VariantArray;

use super::{
    AnswerKind, Answers, Classifier, Exercise, Load, Traits,
    grid::{ClassWeight, Requirement, check_c, choices, grid},
    in_batches, shared_cost,
};
use crate::measure::random::stream;
use kernel::{KernelCache, KernelModel, Rbf, add_similarities};
use linear::{DualDescent, Rows, Solution};
pub use low_rank::LANDMARKS;
use low_rank::LowRank;
use smo::Smo;

/// The kernel matrix of this many rows takes 400 MB.
const CACHED_UP_TO: usize = 10_000;

choices! {
    Kernel { Linear, Rbf }
}

grid!(SvmSetting, SvmGrid {
    c "C": f64 = [0.1, 1.0, 10.0], untuned 1.0;
    kernel "Kernel": Kernel = Kernel::VARIANTS, untuned Kernel::Rbf;
    class_weight "Class weight": ClassWeight = ClassWeight::VARIANTS, untuned ClassWeight::None;
});

impl Classifier for SvmSetting {
    const TRAITS: Traits = Traits { label: "SVM", seed_number: 2, answer: AnswerKind::Margin };

    fn check(self) -> Result<(), Requirement> {
        check_c(self.c)
    }

    fn answer_grid(settings: &[Self], exercise: &Exercise) -> Vec<Answers> {
        answer_grid(settings, exercise)
    }

    fn microseconds_per_row(settings: &[Self], load: &Load) -> f64 {
        let kernels = shared_cost(settings.iter().filter(|it| it.uses_kernel()).count());
        if load.approximate_kernel {
            return 45.0 * kernels + 8.0 * shared_cost(settings.len());
        }
        // Large fits start from the low-rank solution.
        kernels * (load.rows * 0.03).min(135.0 + load.rows * 0.003)
            + 15.0 * shared_cost(settings.len())
    }

    fn uses_kernel(self) -> bool {
        self.kernel == Kernel::Rbf
    }
}

fn answer_grid(settings: &[SvmSetting], exercise: &Exercise) -> Vec<Answers> {
    let Exercise { train, query, .. } = *exercise;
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
                solve_linear(&train.x, exercise, &bounds).into_iter().map(answer).collect()
            }
            Kernel::Rbf if !exercise.approximate_kernel && train.x.rows <= CACHED_UP_TO => {
                let cache = cache.get_or_insert_with(|| KernelCache::new(&train.x));
                answer_cached(cache, exercise, &bounds)
            }
            Kernel::Rbf => {
                let (map, rows) = low_rank.get_or_insert_with(|| {
                    let map = LowRank::fit(&train.x, &mut stream(exercise.seed, "landmarks", &[]));
                    let rows = map.coordinates();
                    (map, rows)
                });
                if !exercise.approximate_kernel {
                    return answer_from_guesses(rows, exercise, &bounds);
                }
                let solutions = solve_linear(rows, exercise, &bounds);
                let models: Vec<_> = solutions.iter().map(|it| map.over_landmarks(it)).collect();
                answer_kernel(&map.landmarks, &models, exercise)
            }
        }
    })
}

fn solve_linear(rows: &impl Rows, exercise: &Exercise, bounds: &[[f64; 2]]) -> Vec<Solution> {
    let mut solver = DualDescent::new(rows, &exercise.train.y, stream(exercise.seed, "order", &[]));
    bounds.iter().map(|&bounds| solver.solve(bounds)).collect()
}

fn answer_cached(
    cache: &mut KernelCache,
    exercise: &Exercise,
    bounds: &[[f64; 2]],
) -> Vec<Answers> {
    let mut solver = Smo::new(&exercise.train.y);
    let mut models: Vec<_> = bounds.iter().map(|&bounds| solver.solve(bounds, cache)).collect();
    let supports = |&row: &u32| models.iter().any(|model| model.coefficients[row as usize] != 0.0);
    let support: Vec<_> = (0..exercise.train.x.rows as u32).filter(supports).collect();
    for model in &mut models {
        model.coefficients = support.iter().map(|&row| model.coefficients[row as usize]).collect();
    }
    answer_kernel(&support, &models, exercise)
}

/// The exact models, each reached from the low-rank one.
fn answer_from_guesses(rows: &impl Rows, exercise: &Exercise, bounds: &[[f64; 2]]) -> Vec<Answers> {
    let Exercise { train, query, seed, .. } = *exercise;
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
fn answer_kernel(support: &[u32], models: &[KernelModel], exercise: &Exercise) -> Vec<Answers> {
    let mut kernel = Rbf::new(&exercise.train.x, support);
    let mut all: Vec<_> = models
        .iter()
        .map(|model| Answers { values: Vec::new(), stopped_early: !model.converged })
        .collect();
    let mut similarities = Vec::new();
    for row in 0..exercise.query.rows {
        kernel.similarities(exercise.query, row, &mut similarities);
        for (answers, model) in all.iter_mut().zip(models) {
            let terms = model.coefficients.iter().zip(&similarities);
            let sum: f64 = terms.map(|(c, &k)| c * f64::from(k)).sum();
            answers.values.push((sum + model.intercept) as f32);
        }
    }
    all
}
