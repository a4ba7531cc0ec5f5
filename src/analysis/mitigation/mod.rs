//! Mitigation as jobs. It starts once the audit's models are trained, and can be run again with
//! other settings without training them anew.

pub mod downloads;
pub mod explorer;
mod judge;
mod results;
pub mod scored;
mod setup;
#[cfg(test)]
mod tests;
pub mod work;

use std::collections::{BTreeMap, VecDeque};

use super::{
    approximation::Approximated,
    jobs::{Dataset, Job, Output, Stage, Task},
    training::Training,
};
use crate::{
    base::Problem,
    learn::{Variant, split::Split},
    mitigate::lfr::search::{Preference, Validation},
    recipe::{
        Mode,
        features::Chosen,
        mitigation::{Method, Mitigation},
        plan::Plan,
    },
    report::{Report, Source, mitigation::Key, summary::Decider},
    table::Table,
};
use results::Baseline;
use scored::{Scored, favourable};
use work::{Assignment, Detail, Work};

/// Training's jobs have ids below this.
pub const FIRST_ID: u32 = 1 << 24;

enum Step {
    /// Out-of-fold scores for a model that was not tuned.
    Fold {
        source: Source,
        fold: u32,
    },
    Learn {
        key: Key,
        attribute: usize,
        work: Work,
    },
}

/// One method's result in one run.
struct Part {
    key: Key,
    report: Report,
    validation: Option<Validation>,
    /// By the plan's rows, and only for the whole file or the first run.
    details: Vec<Detail>,
}

pub struct Mitigator {
    attributes: Vec<usize>,
    features: Option<Chosen>,
    weights: Vec<f64>,
    /// The plan's row for each row of the workers' dataset. Empty if nothing can be learned.
    learnable: Vec<u32>,
    notes: Vec<String>,
    /// Training's part of the work that is left, for the progress bar.
    training_share: f64,
    decider: Option<Decider>,
    steps: Vec<Step>,
    ready: VecDeque<u32>,
    handed_out: Vec<u32>,
    held_out: BTreeMap<u32, Vec<(u32, f32)>>,
    baselines: BTreeMap<u32, Baseline>,
    /// By attribute, method, run and step, whatever order they came in.
    parts: BTreeMap<(usize, Method, u32, u32), Part>,
}

impl Mitigator {
    pub fn new(
        table: &Table,
        plan: &Plan,
        training: Option<&Training>,
        settings: &Mitigation,
    ) -> Result<Self, Problem> {
        settings.check()?;
        setup::check_outcomes(plan)?;
        let attributes = setup::attributes(plan, settings)?;
        let mut notes = setup::assumptions(plan, settings);
        notes.extend(
            attributes.iter().filter_map(|&place| setup::limits(plan, &plan.attributes[place])),
        );

        let learns = settings.methods.iter().any(|method| Method::LEARNED.contains(method));
        let given = (plan.recipe.mode() == Mode::Given).then(|| Scored::given(plan));
        let wants_features = learns || given.is_none() || !plan.recipe.features.is_empty();
        let features = wants_features.then(|| setup::features(table, plan, &mut notes)).transpose();
        let learnable = features
            .as_ref()
            .map_err(Problem::clone)
            .and_then(|_| setup::learnable(plan, given.as_ref()));
        if let (Err(why), true) = (&learnable, learns) {
            let message = format!(
                "Only the threshold rules can be used: the other methods learn from features. {}",
                why.message
            );
            if settings.methods.iter().all(|method| method.rule().is_none()) {
                return Err(Problem::new(message));
            }
            notes.push(message);
        }
        let features = features.ok().flatten();
        let learnable = learnable.ok().filter(|_| learns).unwrap_or_default();
        let training =
            training.filter(|training| !training.is_done()).map_or(0.0, Training::seconds);
        let own = setup::seconds(settings, learnable.len())
            * attributes.len() as f64
            * f64::from(plan.recipe.training.runs);
        Ok(Self {
            training_share: training / (training + own),
            attributes,
            weights: features
                .as_ref()
                .map_or(Ok(Vec::new()), |chosen| settings.weights_of(&chosen.names))?,
            features,
            learnable,
            notes,
            decider: None,
            steps: Vec::new(),
            ready: VecDeque::new(),
            handed_out: Vec::new(),
            held_out: BTreeMap::new(),
            baselines: BTreeMap::new(),
            parts: BTreeMap::new(),
        })
    }

    fn labels(&self, plan: &Plan) -> Vec<bool> {
        self.learnable.iter().map(|&row| plan.cases.outcome(row as usize) == Some(true)).collect()
    }

    /// What workers need when the audit itself trained nothing.
    pub fn dataset(&self, plan: &Plan) -> Option<Dataset> {
        let chosen = self.features.as_ref().filter(|_| !self.learnable.is_empty())?;
        Some(Dataset {
            features: setup::narrowed(&chosen.values, &self.learnable),
            labels: self.labels(plan),
            seed: plan.recipe.seed,
            folds: plan.recipe.training.folds,
            approximated: Approximated::Nothing,
        })
    }

    /// Solves the thresholds that can be solved at once, and queues the rest of the work.
    pub fn begin(&mut self, plan: &Plan, training: Option<&Training>, decider: Decider) {
        if self.decider.replace(decider).is_some() {
            return;
        }
        let runs = 1..=plan.recipe.training.runs;
        match training {
            Some(training) => {
                for run in runs.clone() {
                    let source = Source { model: decider.0, variant: decider.1, run };
                    let held_out = &training.predictions[&source].held_out;
                    if held_out.len() == training.splits[run as usize - 1].train.len() {
                        self.settle_run(plan, training, source, held_out.clone());
                    } else {
                        self.steps.extend(
                            (0..training.fold_counts(plan).0)
                                .map(|fold| Step::Fold { source, fold }),
                        );
                    }
                }
            }
            None => {
                let (given, labels) = (Scored::given(plan), self.labels(plan));
                let tests = runs.clone().filter(|_| !labels.is_empty()).map(|run| {
                    let test = Split::new(&labels, plan.recipe.seed, run).test;
                    (
                        run,
                        given.select(
                            &test
                                .iter()
                                .map(|&row| self.learnable[row as usize])
                                .collect::<Vec<_>>(),
                        ),
                    )
                });
                let judged = [(0, given.clone())].into_iter().chain(tests).collect();
                self.solve_thresholds(plan, &given, judged);
            }
        }
        let settings = &plan.recipe.mitigation;
        for run in runs.filter(|_| !self.learnable.is_empty()) {
            for &attribute in &self.attributes {
                for method in
                    Method::LEARNED.into_iter().filter(|method| settings.methods.contains(method))
                {
                    for (model, strength, work) in setup::sweep(method, settings, &self.weights) {
                        let name = plan.attributes[attribute].name.clone();
                        let key = Key {
                            method,
                            attribute: name,
                            model: model.into(),
                            variant: Variant::Baseline,
                            run,
                            strength,
                        };
                        self.steps.push(Step::Learn { key, attribute, work });
                    }
                }
            }
        }
        self.ready = (0..self.steps.len() as u32).collect();
    }

    fn settle_run(
        &mut self,
        plan: &Plan,
        training: &Training,
        source: Source,
        held_out: Vec<(u32, f32)>,
    ) {
        let (model, split) =
            (&training.predictions[&source], &training.splits[source.run as usize - 1]);
        let judged = vec![(source.run, Scored::tested(plan, model, &split.test))];
        self.solve_thresholds(plan, &Scored::predicted(plan, model, held_out), judged);
    }

    pub fn next_job(&mut self, plan: &Plan, training: Option<&Training>) -> Option<Job> {
        let task = match &self.steps[*self.ready.front()? as usize] {
            &Step::Fold { source, fold } => Task::Fit {
                stage: Stage { run: source.run, variant: source.variant, fold: Some(fold) },
                settings: vec![training?.predictions[&source].setting],
            },
            // A result is judged against its run's thresholds, so it waits for them.
            Step::Learn { key, .. } if !self.baselines.contains_key(&key.run) => return None,
            Step::Learn { key, attribute, work } => {
                let (attribute, break_even) =
                    (&plan.attributes[*attribute], plan.recipe.mitigation.break_even);
                Task::Mitigate(Assignment {
                    work: work.clone(),
                    run: key.run,
                    groups: self
                        .learnable
                        .iter()
                        .map(|&row| attribute.codes[row as usize])
                        .collect(),
                    group_count: attribute.classes.len(),
                    cut: if favourable(plan) { break_even } else { 1.0 - break_even },
                })
            }
        };
        let step = self.ready.pop_front()?;
        self.handed_out.push(step);
        Some(Job { id: FIRST_ID + step, task })
    }

    pub fn accept(&mut self, plan: &Plan, training: Option<&Training>, id: u32, output: Output) {
        let Some(place) = self.handed_out.iter().position(|&step| FIRST_ID + step == id) else {
            return;
        };
        let step = self.handed_out.remove(place);
        match (&self.steps[step as usize], output, training) {
            (&Step::Fold { source, fold }, Output::Fitted { answers, .. }, Some(training)) => {
                let split = &training.splits[source.run as usize - 1];
                let rows = split.fold(fold, training.fold_counts(plan).0).1;
                let held_out = self.held_out.entry(source.run).or_default();
                held_out.extend(
                    rows.into_iter().zip(answers.into_iter().flat_map(|answers| answers.values)),
                );
                if held_out.len() == split.train.len() {
                    let held_out = std::mem::take(held_out);
                    self.settle_run(plan, training, source, held_out);
                }
            }
            (Step::Learn { key, attribute, .. }, Output::Mitigated(treated), _) => {
                let part = self.judge_learned(plan, key, *attribute, treated);
                self.parts.insert((*attribute, key.method, key.run, step), part);
            }
            _ => {}
        }
    }

    pub fn recall_jobs(&mut self) {
        self.handed_out.drain(..).rev().for_each(|step| self.ready.push_front(step));
    }

    pub fn result_count(&self) -> usize {
        self.parts.len()
    }

    pub fn is_done(&self) -> bool {
        self.decider.is_some() && self.ready.is_empty() && self.handed_out.is_empty()
    }

    /// The share done of training and mitigation together.
    pub fn progress(&self, trained: f64) -> f64 {
        let left = (self.ready.len() + self.handed_out.len()) as f64;
        let own = self.decider.map_or(0.0, |_| 1.0 - left / self.steps.len().max(1) as f64);
        self.training_share * trained + (1.0 - self.training_share) * own
    }

    pub fn add_to(&self, report: &mut Report) {
        report.append(&Report { notes: self.notes.clone(), ..Report::default() });
        let parts: Vec<_> = self.parts.values().collect();
        let sweep = |part: &Part| (part.key.method, part.key.run, part.key.attribute.clone());
        for parts in parts.chunk_by(|a, b| sweep(a) == sweep(b)) {
            let first = report.mitigations.len();
            parts.iter().for_each(|part| report.append(&part.report));
            let marks: Vec<_> = parts.iter().filter_map(|part| part.validation).collect();
            if marks.len() < report.recipe.mitigation.a_z.len() {
                continue;
            }
            for rule in Preference::ALL {
                rule.choose(&marks)
                    .into_iter()
                    .for_each(|best| report.mitigations[first + best].chosen_by.push(rule));
            }
        }
    }
}
