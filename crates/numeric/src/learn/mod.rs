//! Encoding, splits, SMOTE, the classifiers and their grids.
//!
//! A family scores a whole grid at once, since its settings share most of their work. A refit
//! is a grid of one.

mod bins;
pub mod boosting;
mod conjugate;
mod distance;
pub mod encode;
pub mod family;
pub mod forest;
pub mod grid;
pub mod knn;
pub mod logistic;
pub mod neighbours;
pub mod numbers;
pub mod smote;
pub mod split;
pub mod svm;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use encode::{Matrix, Samples};
use grid::Requirement;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Variant {
    Baseline,
    Smote,
}

impl Variant {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its part in a seed. Changing one would change released results.
    pub fn seed_number(self) -> u64 {
        match self {
            Self::Baseline => 0,
            Self::Smote => 1,
        }
    }
}

/// One setting's answer for each queried row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    pub values: Vec<f32>,
    /// The solver stopped at its limit of work, not at its tolerance.
    pub stopped_early: bool,
}

pub struct Exercise<'a> {
    pub train: &'a Samples,
    pub query: &'a Matrix,
    pub seed: u64,
    pub approximate_kernel: bool,
}

/// What a classifier's answers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerKind {
    LogOdds,
    /// Only its sign has a meaning, so a score needs held-out rows.
    Margin,
    VoteShare,
}

#[derive(Clone, Copy)]
pub struct Traits {
    pub label: &'static str,
    /// Its part in a seed, from 1. Changing one would change released results.
    pub seed_number: u64,
    pub answer: AnswerKind,
}

/// The size of an exercise, for an estimate of its cost.
pub struct Load {
    pub rows: f64,
    pub features: f64,
    pub approximate_kernel: bool,
}

/// Implemented by each classifier's setting.
pub trait Classifier: Copy {
    const TRAITS: Traits;

    fn check(self) -> Result<(), Requirement>;

    /// Fits every setting, on rows of both classes, and answers for the queried rows.
    fn answer_grid(settings: &[Self], exercise: &Exercise) -> Vec<Answers>;

    /// A rough cost. It orders the jobs, weighs the progress bar and warns of a long run.
    fn microseconds_per_row(settings: &[Self], load: &Load) -> f64;

    /// True if a large exercise may be approximated.
    fn uses_kernel(self) -> bool {
        false
    }
}

/// What so many settings cost in fits: later ones start from earlier ones, or share their work.
fn shared_cost(settings: usize) -> f64 {
    (settings as f64).sqrt()
}

/// Answers settings in batches that share a key. `answer` gets a batch sorted by `cost`, so that
/// each fit can start from the one before, and a repeated setting is fitted once.
fn in_batches<Key: PartialEq + Copy, Cost: PartialOrd + Copy>(
    settings: &[(Key, Cost)],
    mut answer: impl FnMut(Key, &[Cost]) -> Vec<Answers>,
) -> Vec<Answers> {
    let mut all = vec![Answers::default(); settings.len()];
    for (first, &(key, _)) in settings.iter().enumerate() {
        if settings[..first].iter().any(|(earlier, _)| *earlier == key) {
            continue;
        }
        let mut costs: Vec<_> =
            settings.iter().filter(|setting| setting.0 == key).map(|setting| setting.1).collect();
        costs.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        costs.dedup();
        for (cost, answers) in costs.iter().zip(answer(key, &costs)) {
            for (slot, _) in
                all.iter_mut().zip(settings).filter(|(_, setting)| **setting == (key, *cost))
            {
                slot.clone_from(&answers);
            }
        }
    }
    all
}
