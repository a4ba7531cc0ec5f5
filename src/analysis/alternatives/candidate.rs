//! A model that might replace the audited one, and its fit. None sees an attribute when it decides.

use serde::{Deserialize, Serialize};

use crate::{
    base::{collect::pick, text::quoted},
    learn::{
        Exercise,
        encode::{Encoder, Samples},
        family,
        family::Setting,
        logistic,
    },
    mitigate::{Grouped, rebalance, regularised},
    recipe::plan::Plan,
    work::{
        Job,
        dataset::{Dataset, Workspace},
    },
};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Learner {
    /// The file's own score, less the part of any feature that is dropped.
    Given,
    /// The headline model, on its own features.
    Audited(Setting),
    Model(Setting),
    /// These two use the attribute at this place in the plan, but only to learn.
    Regularised {
        attribute: usize,
        eta: f64,
    },
    Reweighed {
        attribute: usize,
    },
}

#[derive(Clone)]
pub struct Candidate {
    pub learner: Learner,
    pub dropped: Vec<String>,
}

impl Candidate {
    pub fn of(learner: Learner) -> Self {
        Self { learner, dropped: Vec::new() }
    }

    pub fn name(&self, plan: &Plan) -> String {
        let learner = match self.learner {
            Learner::Given => {
                format!("The score “{}”", plan.recipe.score.as_ref().map_or("", |it| &it.column))
            }
            Learner::Audited(setting) => format!("{}, as audited", setting.family().label()),
            Learner::Model(setting) => {
                let usual = Setting::untuned(setting.family()).params();
                let changed = setting.params().into_iter().filter(|it| !usual.contains(it));
                let changed: Vec<_> = changed
                    .map(|(name, value)| format!("{} {value}", name.replace('_', " ")))
                    .collect();
                let changed = if changed.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", changed.join(", "))
                };
                format!("{}{changed}", setting.family().label())
            }
            Learner::Regularised { attribute, eta } => format!(
                "Logistic regression regularised for {} (η = {eta})",
                plan.grouping(attribute).name
            ),
            Learner::Reweighed { attribute } => {
                format!("Logistic regression reweighed for {}", plan.grouping(attribute).name)
            }
        };
        if self.dropped.is_empty() {
            learner
        } else {
            format!("{learner} without {}", quoted(&self.dropped))
        }
    }
}

/// It carries its own rows, since each candidate has other features.
#[derive(Serialize, Deserialize)]
pub struct FitCandidate {
    pub learner: Learner,
    /// Of every applicant. A label counts only where the outcome is known.
    pub dataset: Dataset,
    pub has_outcome: Vec<bool>,
    pub folds: Vec<u32>,
    /// For the learners that use an attribute.
    pub groups: Vec<u16>,
}

impl Job for FitCandidate {
    /// For each row, from the fold that held it out: a value that leans to a positive outcome.
    type Output = Vec<f64>;

    fn run(self, _: &mut Workspace) -> Vec<f64> {
        let mut all = vec![0.0; self.folds.len()];
        for fold in 0..self.dataset.folds {
            let (queried, mut fit): (Vec<_>, Vec<_>) =
                (0..all.len() as u32).partition(|&row| self.folds[row as usize] == fold);
            fit.retain(|&row| self.has_outcome[row as usize]);
            queried
                .iter()
                .zip(self.values(&fit, &queried, Some(fold)))
                .for_each(|(&row, value)| all[row as usize] = value);
        }
        all
    }
}

impl FitCandidate {
    fn values(&self, fit: &[u32], queried: &[u32], fold: Option<u32>) -> Vec<f64> {
        let Dataset { features, labels, seed, approximated, .. } = &self.dataset;
        let encoder = Encoder::fit(features, fit);
        let (train, query) = (
            Samples { x: encoder.encode(features, fit), y: pick(labels, fit) },
            encoder.encode(features, queried),
        );
        let grouped = |samples| Grouped {
            samples,
            groups: pick(&self.groups, fit),
            group_count: self.groups.iter().max().map_or(0, |&most| usize::from(most) + 1),
        };
        let model = match self.learner {
            Learner::Given => return Vec::new(),
            Learner::Audited(setting) | Learner::Model(setting) => {
                let exercise = Exercise {
                    train: &train,
                    query: &query,
                    seed: *seed,
                    approximate_kernel: approximated.covers(fold),
                };
                return family::answer_grid(&[setting], &exercise)
                    .into_iter()
                    .flat_map(|it| it.values)
                    .map(f64::from)
                    .collect();
            }
            Learner::Regularised { eta, .. } => {
                let plain = logistic::fit(&train, &vec![1.0; fit.len()]);
                regularised::fit(&grouped(train), eta, &plain)
            }
            Learner::Reweighed { .. } => {
                let train = grouped(train);
                logistic::fit(&train.samples, &rebalance::reweigh(&train))
            }
        };
        logistic::margins(&model.weights, &query)
    }
}
