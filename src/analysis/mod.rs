//! Plan → jobs → report; findings in words.

mod approximation;
mod balance;
pub mod cost;
pub mod evaluate;
pub mod experiment;
mod explore;
pub mod findings;
mod impact;
pub mod jobs;
pub mod mitigation;
pub mod queue;
pub mod setup;
pub mod study;
pub mod training;

use std::collections::BTreeMap;

use crate::{
    base::{Problem, text::counted},
    learn::Variant,
    recipe::{Mode, mitigation::Mitigation, plan::Plan},
    report::{Data, Model, Report, Source, Wording},
    table::Table,
};
use explore::Sample;
use jobs::{Dataset, Job, Output};
use mitigation::Mitigator;
use training::{Predictions, Training};

/// An audit under way. Whoever drives it hands `next_job` to workers, in any number and order,
/// and gives their outputs to `accept`; the report comes out the same.
pub struct Audit {
    pub plan: Plan,
    pub training: Option<Training>,
    /// Each source's rows of the report.
    parts: BTreeMap<Source, Report>,
    base: Report,
    /// Rows waiting to be searched for proxies and subgroups, which is the last step.
    unexplored: Option<Sample>,
    mitigator: Option<Mitigator>,
    /// Why the recipe's mitigation cannot be done. The audit goes on without it.
    pub unmitigable: Option<Problem>,
}

impl Audit {
    /// Measures balance and any given decisions at once. Training is left to jobs.
    pub fn start(table: &Table, plan: Plan) -> Self {
        let training = (plan.recipe.mode() == Mode::Training).then(|| Training::new(&plan));
        let mut base = opening(&plan);
        for (run, split) in (1..).zip(training.iter().flat_map(|training| &training.splits)) {
            balance::of_run(&plan, run, &split.train, &mut base);
        }
        base.notes.extend(training.iter().flat_map(|training| training.notes(&plan)));
        let mut parts = BTreeMap::new();
        if plan.recipe.mode() == Mode::Given {
            let source = Source { model: Model::Given, variant: Variant::Baseline, run: 0 };
            parts.insert(source, evaluate::evaluate(&plan, source, &plan.cases, None));
        }
        let unexplored = Sample::take(
            table,
            &plan,
            training.as_ref().map(|training| &training.splits[0].test[..]),
        );
        let settings = plan.recipe.mitigation.clone();
        let mut audit =
            Self { plan, training, parts, base, unexplored, mitigator: None, unmitigable: None };
        audit.unmitigable = audit.mitigate(table, settings).err();
        audit
    }

    /// Replaces any earlier mitigation, and keeps the trained models. No job may be out, and
    /// workers need `dataset` afresh.
    pub fn mitigate(&mut self, table: &Table, settings: Mitigation) -> Result<(), Problem> {
        let is_wanted = !settings.methods.is_empty();
        self.mitigator = is_wanted
            .then(|| Mitigator::new(table, &self.plan, self.training.as_ref(), &settings))
            .transpose()?;
        self.unmitigable = None;
        self.base.recipe.mitigation = settings.clone();
        self.plan.recipe.mitigation = settings;
        self.begin_mitigation();
        Ok(())
    }

    fn begin_mitigation(&mut self) {
        if self.training.as_ref().is_none_or(Training::is_done)
            && let Some((decider, mitigator)) = self.headline().zip(self.mitigator.as_mut())
        {
            mitigator.begin(&self.plan, self.training.as_ref(), decider);
        }
    }

    /// What a worker needs before its first job.
    pub fn dataset(&self) -> Option<Dataset> {
        let trained = self.training.as_ref().map(|training| training.dataset(&self.plan));
        trained.or_else(|| self.mitigator.as_ref()?.dataset(&self.plan))
    }

    /// None when all jobs are out, or the rest wait on those that are.
    pub fn next_job(&mut self) -> Option<Job> {
        let training = self.training.as_mut().and_then(Training::next_job);
        training.or_else(|| self.mitigator.as_mut()?.next_job(&self.plan, self.training.as_ref()))
    }

    pub fn accept(&mut self, id: u32, output: Output) {
        if let Some(mitigator) = self.mitigator.as_mut().filter(|_| id >= mitigation::FIRST_ID) {
            return mitigator.accept(&self.plan, self.training.as_ref(), id, output);
        }
        let Some(training) = &mut self.training else { return };
        if let Some(source) = training.accept(&self.plan, id, output) {
            let predictions = &training.predictions[&source];
            let test = &training.splits[source.run as usize - 1].test;
            let mut part = evaluate::evaluate(
                &self.plan,
                source,
                &predictions.cases(&self.plan, test),
                Some(test),
            );
            predictions.describe(&mut part);
            self.parts.insert(source, part);
            self.begin_mitigation();
        }
    }

    /// Puts back the jobs that were handed out, after their workers were ended.
    pub fn recall_jobs(&mut self) {
        self.training.iter_mut().for_each(Training::recall_jobs);
        self.mitigator.iter_mut().for_each(Mitigator::recall_jobs);
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f64 {
        let trained = self.training.as_ref().map_or(1.0, Training::progress);
        self.mitigator.as_ref().map_or(trained, |mitigator| mitigator.progress(trained))
    }

    /// Rises whenever the report gains results.
    pub fn result_count(&self) -> u32 {
        (self.parts.len() + self.mitigator.as_ref().map_or(0, Mitigator::result_count)) as u32
    }

    pub fn jobs_are_done(&self) -> bool {
        self.training.as_ref().is_none_or(Training::is_done)
            && self.mitigator.as_ref().is_none_or(Mitigator::is_done)
    }

    pub fn is_complete(&self) -> bool {
        self.jobs_are_done() && self.unexplored.is_none()
    }

    /// The last step, once the jobs are done.
    pub fn finish(&mut self) {
        if !self.jobs_are_done() {
            return;
        }
        let Some(sample) = self.unexplored.take() else { return };
        let first_run = self
            .headline_predictions(1)
            .map(|(predictions, test)| (predictions.decisions(), test.to_vec()));
        sample.search(&self.plan, first_run, &mut self.base);
    }

    fn headline(&self) -> Option<crate::report::summary::Decider> {
        let models: Vec<_> =
            self.parts.values().flat_map(|part| part.models.iter().cloned()).collect();
        crate::report::summary::headline(&models, &self.plan.recipe)
    }

    /// The headline model's predictions in a run, and the rows that they are for.
    pub fn headline_predictions(&self, run: u32) -> Option<(&Predictions, &[u32])> {
        let training = self.training.as_ref()?;
        let (model, variant) = self.headline()?;
        Some((
            training.predictions.get(&Source { model, variant, run })?,
            &training.splits[run as usize - 1].test,
        ))
    }

    /// The results so far.
    pub fn report(&self) -> Report {
        let mut report = self.base.clone();
        self.parts.values().for_each(|part| report.append(part));
        self.mitigator.iter().for_each(|mitigator| mitigator.add_to(&mut report));
        report.notes.extend(self.unmitigable.iter().map(|problem| problem.message.clone()));
        report.complete = self.is_complete();
        report.findings = findings::find(&report);
        if report.recipe.smallest_group.is_some() {
            report.withhold_run_counts();
        }
        report
    }
}

/// What is known before any decision is looked at: the rows, and the balance of the whole file.
pub fn opening(plan: &Plan) -> Report {
    let mut report = Report {
        format: crate::recipe::saved::FORMAT,
        version: env!("CARGO_PKG_VERSION").into(),
        recipe: plan.recipe.clone(),
        data: Data {
            sha256: plan.sha256.clone(),
            rows: plan.file_rows as u64,
            rows_used: plan.rows.len() as u64,
            left_out: plan.left_out.clone(),
            features: plan.features.iter().flat_map(|features| features.names.clone()).collect(),
        },
        wording: Wording {
            outcome: plan.outcome_wording.clone(),
            decision: plan.decision_wording.clone(),
        },
        notes: plan.notes.clone(),
        ..Report::default()
    };
    for left_out in &plan.left_out {
        let how = if left_out.filtered { "Filtered out" } else { "Dropped" };
        report.notes.push(format!(
            "{how} {}: {}.",
            counted(left_out.rows as usize, "row"),
            left_out.reason
        ));
    }
    if plan.left_out.iter().any(|it| !it.filtered) && plan.recipe.smallest_group.is_none() {
        report.notes.push("Class sizes and balance count the dropped rows too.".into());
    }
    balance::of_file(plan, &mut report);
    report
}
