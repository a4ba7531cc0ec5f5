//! The work that goes to workers. A job is a pure function of the dataset and its task.

use std::rc::Rc;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    approximation::Approximated,
    mitigation::work::{Assignment, Treated},
};
use crate::{
    learn::{
        self, Answers, Exercise, Variant,
        encode::{Encoder, Features, Matrix, Samples},
        grid::Setting,
        smote,
        split::Split,
    },
    measure::random::stream,
};

/// Encoded columns and labels: no names, no values as text.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dataset {
    pub features: Features,
    pub labels: Vec<bool>,
    pub seed: u64,
    pub folds: u32,
    pub approximated: Approximated,
}

/// A fold of a run's training rows or, without a fold, its training rows against its test rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub run: u32,
    pub variant: Variant,
    pub fold: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    Retrain { stage: Stage, rows: Vec<u32>, settings: Vec<Setting> },
    Fit { stage: Stage, settings: Vec<Setting> },
    Mitigate(Assignment),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub id: u32,
    pub task: Task,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Output {
    Fitted { answers: Vec<Answers>, note: Option<String> },
    Mitigated(Result<Box<Treated>, String>),
}

/// A stage's rows, encoded and oversampled.
pub struct Prepared {
    pub train: Samples,
    pub query: Matrix,
    pub seed: u64,
    pub note: Option<&'static str>,
}

impl Dataset {
    /// The rows to fit on and the rows to answer for.
    pub fn rows(&self, stage: Stage) -> (Vec<u32>, Vec<u32>) {
        let split = Split::new(&self.labels, self.seed, stage.run);
        stage.fold.map_or_else(
            || (split.train.clone(), split.test.clone()),
            |fold| split.fold(fold, self.folds),
        )
    }

    /// Everything that is fitted, SMOTE included, sees `fit_rows` alone.
    pub fn prepare(&self, stage: Stage, fit_rows: &[u32], query_rows: &[u32]) -> Prepared {
        let encoder = Encoder::fit(&self.features, fit_rows);
        let y = fit_rows.iter().map(|&row| self.labels[row as usize]).collect();
        let mut train = Samples { x: encoder.encode(&self.features, fit_rows), y };
        let place = [
            stage.run.into(),
            stage.variant.seed_number(),
            stage.fold.map_or(0, |fold| u64::from(fold) + 1),
        ];
        let mut random = stream(self.seed, "stage", &place);
        let seed = random.random();
        let note = (stage.variant == Variant::Smote)
            .then(|| smote::oversample(&mut train, &mut random))
            .flatten();
        Prepared { train, query: encoder.encode(&self.features, query_rows), seed, note }
    }
}

/// One worker's view of a dataset, with the stages that it prepared last.
pub struct Workspace<'a> {
    pub dataset: std::borrow::Cow<'a, Dataset>,
    prepared: Vec<(Stage, Rc<Prepared>)>,
}

impl<'a> Workspace<'a> {
    const CACHED_CELLS: usize = 8 << 20;

    pub fn new(dataset: std::borrow::Cow<'a, Dataset>) -> Self {
        Self { dataset, prepared: Vec::new() }
    }

    pub fn run(&mut self, task: &Task) -> Output {
        match task {
            Task::Mitigate(assignment) => {
                Output::Mitigated(assignment.run(self).map(Box::new).map_err(str::to_owned))
            }
            Task::Retrain { stage, rows, settings } => {
                super::experiment::retrain::run(&self.dataset, *stage, rows, settings)
            }
            Task::Fit { stage, settings } => {
                self.fit(*stage, &|exercise| learn::answer_grid(settings, exercise))
            }
        }
    }

    pub fn fit(&mut self, stage: Stage, answer: &dyn Fn(&Exercise) -> Vec<Answers>) -> Output {
        let Prepared { train, query, seed, note } = &*self.prepared(stage);
        let approximate_kernel = self.dataset.approximated.covers(stage.fold);
        let answers = answer(&Exercise { train, query, seed: *seed, approximate_kernel });
        Output::Fitted { answers, note: note.map(str::to_owned) }
    }

    pub fn prepared(&mut self, stage: Stage) -> Rc<Prepared> {
        if let Some((_, prepared)) = self.prepared.iter().find(|(cached, _)| *cached == stage) {
            return prepared.clone();
        }
        let (fit_rows, query_rows) = self.dataset.rows(stage);
        let prepared = Rc::new(self.dataset.prepare(stage, &fit_rows, &query_rows));
        let cells = prepared.train.x.numbers.len() + prepared.train.x.codes.len();
        self.prepared.insert(0, (stage, prepared.clone()));
        self.prepared.truncate((Self::CACHED_CELLS / cells.max(1)).clamp(1, 24));
        prepared
    }
}
