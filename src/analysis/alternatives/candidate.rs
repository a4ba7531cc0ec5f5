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
    /// The file's own score.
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
                plan.attributes[attribute].name
            ),
            Learner::Reweighed { attribute } => {
                format!("Logistic regression reweighed for {}", plan.attributes[attribute].name)
            }
        };
        if self.dropped.is_empty() {
            learner
        } else {
            format!("{learner} without {}", quoted(&self.dropped))
        }
    }
}

/// Some of the trial's rows, each with a value that leans to a positive outcome.
pub type Valued = (Vec<u32>, Vec<f64>);

#[derive(Default, Serialize, Deserialize)]
pub struct Scoring {
    /// Each training row, from the fold that held it out.
    pub validation: Valued,
    pub test: Valued,
    /// The test rows under each fold's model.
    pub runs: Vec<Valued>,
}

/// It carries its own rows, since each candidate has other features.
#[derive(Serialize, Deserialize)]
pub struct FitCandidate {
    pub learner: Learner,
    pub dataset: Dataset,
    /// For the learners that use an attribute.
    pub groups: Vec<u16>,
}

impl Job for FitCandidate {
    type Output = Scoring;

    fn run(self, _: &mut Workspace) -> Scoring {
        let (split, mut scoring) = (self.dataset.split(1), Scoring::default());
        for fold in 0..self.dataset.folds {
            let (fit, validate) = split.fold(fold, self.dataset.folds);
            let mut values = self.values(&fit, &[&validate[..], &split.test].concat(), Some(fold));
            scoring.runs.push((split.test.clone(), values.split_off(validate.len())));
            scoring.validation.0.extend(validate);
            scoring.validation.1.extend(values);
        }
        scoring.test = (split.test.clone(), self.values(&split.train, &split.test, None));
        scoring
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
