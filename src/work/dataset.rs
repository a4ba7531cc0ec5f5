//! The rows that models learn from, and a worker's cache of them as encoded.

use std::{collections::BTreeSet, sync::Arc};

use rand::{Rng, prelude::SliceRandom};
use serde::{Deserialize, Serialize};

use super::approximation::Approximated;
use crate::{
    base::collect::{distinct, pick},
    learn::{
        Variant,
        encode::{Encoder, Features, Matrix, Samples},
        smote,
        split::{Split, deal},
    },
    measure::random::stream,
};

/// Encoded columns and labels. It is empty where nothing is learnt.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Dataset {
    pub features: Arc<Features>,
    pub labels: Vec<bool>,
    /// For each row, the first row of the same person. None where every row is a person.
    pub firsts: Option<Vec<u32>>,
    pub seed: u64,
    pub folds: u32,
    pub approximated: Approximated,
    /// About the most memory that a worker needs to learn from it.
    pub worker_bytes: u64,
}

/// What one model learns from: a run's training rows, or some drawn from them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub run: u32,
    pub variant: Variant,
    pub drawn: Option<Arc<Vec<u32>>>,
}

/// A fold of a course's rows or, without a fold, all of them against the run's test rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub course: Course,
    /// Folds past the dataset's number are repeats, dealt anew.
    pub fold: Option<u32>,
}

/// A stage's rows, encoded and oversampled.
pub struct Prepared {
    pub train: Samples,
    pub query: Matrix,
    pub query_rows: Vec<u32>,
    pub seed: u64,
    pub note: Option<smote::Shortcut>,
}

impl Prepared {
    fn cells(&self) -> usize {
        self.train.x.numbers.len() + self.train.x.codes.len()
    }
}

impl Course {
    pub fn of(run: u32, variant: Variant) -> Self {
        Self { run, variant, drawn: None }
    }

    pub fn stage(&self, fold: Option<u32>) -> Stage {
        Stage { course: self.clone(), fold }
    }
}

impl Dataset {
    pub fn split(&self, run: u32) -> Split {
        Split::new(&self.labels, self.firsts.as_deref(), self.seed, run)
    }

    /// The rows to fit on and the rows to answer for.
    pub fn rows(&self, Stage { course, fold }: &Stage) -> (Vec<u32>, Vec<u32>) {
        let split = self.split(course.run);
        match (&course.drawn, *fold) {
            (None, None) => (split.train, split.test),
            (None, Some(fold)) => split.fold(fold, self.folds),
            (Some(drawn), None) => (drawn.to_vec(), split.test),
            (Some(drawn), Some(fold)) => self.fold_of_drawn(drawn, course.run, fold),
        }
    }

    fn fold_of_drawn(&self, drawn: &[u32], run: u32, fold: u32) -> (Vec<u32>, Vec<u32>) {
        let mut random = stream(self.seed, "experiment folds", &[run.into()]);
        let mut dealt = drawn.to_vec();
        for _ in 0..=fold / self.folds {
            dealt.shuffle(&mut random);
        }
        dealt.sort_by_key(|&row| self.labels[row as usize]);
        let Some(firsts) = &self.firsts else { return deal(dealt, fold, self.folds) };
        let people = distinct(dealt.iter().map(|&row| firsts[row as usize]));
        let held_out: BTreeSet<_> = deal(people, fold, self.folds).1.into_iter().collect();
        dealt.into_iter().partition(|&row| !held_out.contains(&firsts[row as usize]))
    }

    /// Everything that is fitted, SMOTE included, sees the rows to fit on alone.
    fn prepare(&self, stage: &Stage) -> Prepared {
        let (fit_rows, query_rows) = self.rows(stage);
        let encoder = Encoder::fit(&self.features, &fit_rows);
        let Course { run, variant, .. } = stage.course;
        let y = pick(&self.labels, &fit_rows);
        let synthetic = match variant {
            Variant::Baseline => 0,
            Variant::Smote => y.len().abs_diff(2 * y.iter().filter(|&&label| label).count()),
        };
        let mut train =
            Samples { x: encoder.encode_with_room(&self.features, &fit_rows, synthetic), y };
        let fold = stage.fold.map_or(0, |fold| u64::from(fold) + 1);
        let mut random = stream(self.seed, "stage", &[run.into(), variant.seed_number(), fold]);
        let seed = random.random();
        let note = match variant {
            Variant::Baseline => None,
            Variant::Smote => smote::oversample(&mut train, &mut random),
        };
        Prepared {
            train,
            query: encoder.encode(&self.features, &query_rows),
            query_rows,
            seed,
            note,
        }
    }
}

/// One worker's view of a dataset, with the stages that it prepared last.
#[derive(Default)]
pub struct Workspace {
    pub dataset: Arc<Dataset>,
    prepared: Vec<(Stage, Arc<Prepared>)>,
}

impl Workspace {
    const CACHED_CELLS: usize = 8 << 20;

    pub fn new(dataset: Arc<Dataset>) -> Self {
        Self { dataset, prepared: Vec::new() }
    }

    pub fn prepared(&mut self, stage: &Stage) -> Arc<Prepared> {
        if let Some((_, prepared)) = self.prepared.iter().find(|(cached, _)| cached == stage) {
            return prepared.clone();
        }
        // A stage that is too large to cache goes before the next one is made.
        self.prepared.retain(|(_, prepared)| prepared.cells() <= Self::CACHED_CELLS);
        let prepared = Arc::new(self.dataset.prepare(stage));

        self.prepared.insert(0, (stage.clone(), prepared.clone()));
        self.prepared.truncate((Self::CACHED_CELLS / prepared.cells().max(1)).clamp(1, 24));
        prepared
    }
}
