//! Cross-validation: every fold's grid, then the choice of a setting, then its refit.

use futures::future::join_all;
use serde::{Deserialize, Serialize};

use super::predictions::Predictions;
use crate::{
    learn::{
        AnswerKind, Answers, Exercise, Load, Variant,
        family::{self, Family, Setting},
        smote::Shortcut,
        svm::platt::Platt,
    },
    measure::{ranks, tally::Cells},
    work::{
        Effort, Job, Jobs,
        dataset::{Course, Dataset, Prepared, Stage, Workspace},
    },
};

/// Fits settings of one family on a stage's rows.
#[derive(Serialize, Deserialize)]
pub struct Fit {
    stage: Stage,
    settings: Vec<Setting>,
}

#[derive(Serialize, Deserialize)]
pub struct Fitted {
    /// The rows that were answered for, and each setting's answers.
    rows: Vec<u32>,
    answers: Vec<Answers>,
    note: Option<Shortcut>,
}

impl Job for Fit {
    type Output = Fitted;

    fn run(self, workspace: &mut Workspace) -> Fitted {
        let Prepared { train, query, query_rows, seed, note } = &*workspace.prepared(&self.stage);
        let approximate_kernel = workspace.dataset.approximated.covers(self.stage.fold);
        let exercise = Exercise { train, query, seed: *seed, approximate_kernel };
        Fitted {
            rows: query_rows.clone(),
            answers: family::answer_grid(&self.settings, &exercise),
            note: *note,
        }
    }
}

/// The search for one model's best setting on one course.
pub struct Search {
    pub course: Course,
    /// Of one family, and never empty.
    pub settings: Vec<Setting>,
    /// With repeats. With none, the first setting is taken.
    pub folds: u32,
    /// The course's negatives and positives.
    pub classes: [usize; 2],
}

impl Search {
    fn load(&self, dataset: &Dataset, fold: Option<u32>) -> Load {
        let [negatives, positives] = self.classes;
        let rows = match self.course.variant {
            Variant::Baseline => negatives + positives,
            Variant::Smote => 2 * negatives.max(positives),
        };
        let share = if fold.is_some() { 1.0 - 1.0 / f64::from(dataset.folds) } else { 1.0 };
        Load {
            rows: rows as f64 * share,
            features: dataset.features.count() as f64,
            approximate_kernel: dataset.approximated.covers(fold),
        }
    }

    fn fold_seconds(&self, dataset: &Dataset) -> f64 {
        family::seconds(&self.settings, &self.load(dataset, Some(0)))
    }

    fn refit_seconds(&self, dataset: &Dataset) -> f64 {
        family::seconds(&[Setting::untuned(self.settings[0].family())], &self.load(dataset, None))
    }

    pub fn seconds(&self, dataset: &Dataset) -> f64 {
        f64::from(self.folds) * self.fold_seconds(dataset) + self.refit_seconds(dataset)
    }

    pub async fn run(&self, jobs: &Jobs, dataset: &Dataset) -> Predictions {
        let refit_seconds = self.refit_seconds(dataset);
        let folds = jobs.foreseeing(refit_seconds, self.fit_folds(jobs, dataset)).await;
        let (best, cv_f1) = self.choose(&folds, &dataset.labels);
        let (setting, held_out) = (self.settings[best], held_out(&folds, dataset, best));
        drop(folds);
        let effort = match self.folds {
            0 => Effort::in_round(self.course.run, refit_seconds),
            1.. => Effort::urgent(refit_seconds),
        };
        let refit = Fit { stage: self.course.stage(None), settings: vec![setting] };
        let Fitted { rows, mut answers, note } = jobs.run(refit, effort).await;
        Predictions {
            setting,
            cv_f1,
            platt: calibration(setting.family(), &held_out, &dataset.labels),
            held_out,
            test_rows: rows,
            test: answers.pop().unwrap_or_default(),
            note,
        }
    }

    /// The first setting's value for each of the course's rows, from the fold that held the row out.
    pub async fn out_of_fold(&self, jobs: &Jobs, dataset: &Dataset) -> Vec<(u32, f32)> {
        held_out(&self.fit_folds(jobs, dataset).await, dataset, 0)
    }

    async fn fit_folds(&self, jobs: &Jobs, dataset: &Dataset) -> Vec<Fitted> {
        let effort = Effort::in_round(self.course.run, self.fold_seconds(dataset))
            .leading_to(self.refit_seconds(dataset));
        let fit =
            |fold| Fit { stage: self.course.stage(Some(fold)), settings: self.settings.clone() };
        join_all((0..self.folds).map(|fold| jobs.run(fit(fold), effort))).await
    }

    /// The setting with the best mean macro F1 over the folds; the first of those that tie.
    fn choose(&self, folds: &[Fitted], labels: &[bool]) -> (usize, Option<f64>) {
        let boundary = self.settings[0].family().boundary();
        let truths = |fold: &Fitted| fold.rows.iter().map(|&row| labels[row as usize]).collect();
        let truths: Vec<Vec<_>> = folds.iter().map(truths).collect();
        let mean_f1 = |setting: usize| {
            let scores = folds.iter().zip(&truths).filter_map(|(fold, truths)| {
                let decisions = fold.answers[setting].values.iter().map(|&value| value > boundary);
                Cells::count(decisions, truths).f1_macro().ok()
            });
            (setting, ranks::mean(scores))
        };
        let all = (0..self.settings.len()).map(mean_f1);
        all.reduce(|best, next| if next.1 > best.1 { next } else { best }).unwrap_or_default()
    }
}

/// From the first repeat alone, so that no row is there twice.
fn held_out(folds: &[Fitted], dataset: &Dataset, setting: usize) -> Vec<(u32, f32)> {
    let mut values = Vec::new();
    for Fitted { rows, answers, .. } in folds.iter().take(dataset.folds as usize) {
        values.extend(rows.iter().copied().zip(answers[setting].values.iter().copied()));
    }
    values
}

/// How a model's values become scores from 0 to 1, where they are not so already.
fn calibration(family: Family, held_out: &[(u32, f32)], labels: &[bool]) -> Option<Platt> {
    match family.traits().answer {
        AnswerKind::VoteShare => None,
        AnswerKind::LogOdds => Some(Platt::IDENTITY),
        AnswerKind::Margin => {
            let (values, truths): (Vec<_>, Vec<_>) =
                held_out.iter().map(|&(row, value)| (value, labels[row as usize])).unzip();
            Some(Platt::fit(&values, &truths))
        }
    }
}
