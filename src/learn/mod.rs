//! Encoding, splits, SMOTE, the four classifiers and their grids.
//!
//! A family scores a whole grid at once, since its settings share most of their work. A refit
//! is a grid of one.

mod distance;
pub mod encode;
mod forest;
pub mod grid;
mod knn;
pub mod logistic;
pub mod neighbours;
pub mod smote;
pub mod split;
pub mod svm;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use encode::{Matrix, Samples};
use grid::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    Lr,
    Svm,
    Knn,
    Rf,
}

impl Family {
    pub const ALL: [Self; 4] = [Self::Lr, Self::Svm, Self::Knn, Self::Rf];

    /// A value above this is a positive decision.
    pub fn boundary(self) -> f32 {
        match self {
            Self::Lr | Self::Svm => 0.0,
            Self::Knn | Self::Rf => 0.5,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    Baseline,
    Smote,
}

impl Variant {
    pub const ALL: [Self; 2] = [Self::Baseline, Self::Smote];

    pub fn name(self) -> &'static str {
        if self == Self::Smote { "smote" } else { "baseline" }
    }

    /// Its part in a seed. Changing one would change released results.
    pub fn seed_number(self) -> u64 {
        match self {
            Self::Baseline => 0,
            Self::Smote => 1,
        }
    }
}

/// One setting's answer for each queried row: a margin for `lr` and `svm`, a vote share for the others.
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

/// Fits every setting, which must all be of one family, and answers for the queried rows.
pub fn answer_grid(settings: &[Setting], exercise: &Exercise) -> Vec<Answers> {
    let Some(first) = settings.first() else { return Vec::new() };
    let counts = exercise.train.class_counts();
    if counts.contains(&0) {
        let side = if counts[1] > 0 { 1.0 } else { -1.0 };
        let boundary = first.family().boundary();
        let values = vec![boundary + side * (1.0 - boundary); exercise.query.rows];
        return vec![Answers { values, stopped_early: false }; settings.len()];
    }
    macro_rules! only {
        ($family:ident) => {
            &settings
                .iter()
                .filter_map(|s| if let Setting::$family(s) = s { Some(*s) } else { None })
                .collect::<Vec<_>>()
        };
    }
    match first.family() {
        Family::Lr => logistic::answer_grid(only!(Lr), exercise),
        Family::Svm => svm::answer_grid(only!(Svm), exercise),
        Family::Knn => knn::answer_grid(only!(Knn), exercise),
        Family::Rf => forest::answer_grid(only!(Rf), exercise),
    }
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
