//! Would models trained on this file treat groups alike? Every model, variant and run is tuned,
//! refitted and audited on its test rows.

pub mod predictions;
pub mod tuning;

use std::{cell::RefCell, collections::BTreeMap, rc::Rc, sync::Arc};

use futures::{
    FutureExt,
    future::{LocalBoxFuture, OptionFuture, Shared, join, join_all},
};
use predictions::Predictions;
use tuning::Search;

use super::{
    balance,
    context::{Context, Place},
    decisions,
    portion::Portion,
};
use crate::{
    learn::{
        AnswerKind, Variant,
        encode::Features,
        family::{Family, Setting},
        split::{first_rows, people_by_class, training_size},
        svm::LANDMARKS,
    },
    recipe::{Training, Tuning, features::Chosen, plan::Plan},
    report::{
        Part,
        claims::Slice,
        remark::Remark,
        source::{Decider, Run, Source},
        summary::{UNTUNED_HEADLINE, headline},
    },
    work::{
        Jobs,
        approximation::Approximated,
        dataset::{Course, Dataset},
    },
};

/// Held-out rows that are enough to fit Platt's two numbers.
const ENOUGH_HELD_OUT: usize = 1_000;
/// The model of the findings goes ahead alone if it is under this share of a run's work. Otherwise
/// its tests would wait for workers that are deep in the slowest fits.
const SHARE_AHEAD: f64 = 0.05;

/// Whose decisions an audit has.
#[derive(Clone)]
pub enum Decided {
    Nothing,
    Given,
    Trained(Trained),
}

type Finished = Rc<RefCell<BTreeMap<Source, Rc<Predictions>>>>;

/// The models of an audit, as far as they are trained.
#[derive(Clone)]
pub struct Trained {
    pub dataset: Arc<Dataset>,
    finished: Finished,
    headline: Shared<LocalBoxFuture<'static, Decider>>,
}

/// The negatives and the positives among a run's training rows.
fn training_classes(labels: &[bool]) -> [usize; 2] {
    let positives = labels.iter().filter(|&&label| label).count();
    [labels.len() - positives, positives].map(training_size)
}

/// The features as they arrive and as they are kept, the encoded rows, and a model's copy of those.
fn worker_bytes(training: &Training, features: &Features, labels: &[bool]) -> u64 {
    let [negatives, positives] = training_classes(labels);
    let synthetic =
        if training.variants.contains(&Variant::Smote) { negatives.abs_diff(positives) } else { 0 };
    let uses_kernel = training
        .models
        .iter()
        .flat_map(|&family| training.settings(family))
        .any(Setting::uses_kernel);
    let copy = features.count().max(if uses_kernel { LANDMARKS } else { 0 });
    let numbers = (labels.len() + synthetic) as u64 * features.count() as u64
        + (negatives + positives + synthetic) as u64 * copy as u64;
    2 * features.bytes() as u64 + size_of::<f32>() as u64 * numbers
}

pub fn dataset(plan: &Plan, features: &Chosen) -> Dataset {
    let (training, labels) = (&plan.recipe.training, plan.cases.labels());
    let [negatives, positives] = training_classes(&labels);
    let firsts = plan.cases.persons.as_deref().map(first_rows);
    let [one, other] =
        people_by_class(&labels, firsts.as_deref()).map(|it| training_size(it.len()));
    Dataset {
        worker_bytes: worker_bytes(training, &features.values, &labels),
        features: features.values.clone(),
        labels,
        firsts,
        seed: plan.recipe.seed,
        folds: training.folds.min(one.min(other) as u32),
        approximated: Approximated::at(negatives + positives, training.exact_kernel),
    }
}

/// One run's work: a search for each variant and model.
fn searches(training: &Training, dataset: &Dataset, run: u32) -> Vec<Search> {
    let classes = training_classes(&dataset.labels);
    let per_fold = ((classes[0] + classes[1]) / dataset.folds as usize).max(1);
    let mut all = Vec::new();
    for &variant in Variant::ALL.iter().filter(|it| training.variants.contains(it)) {
        for &family in Family::ALL.iter().filter(|it| training.models.contains(it)) {
            let folds = match (training.tuning, family.traits().answer) {
                (Tuning::Full, _) => dataset.folds * training.repeats,
                (Tuning::None, AnswerKind::Margin) => {
                    dataset.folds.min(ENOUGH_HELD_OUT.div_ceil(per_fold) as u32)
                }
                (Tuning::None, AnswerKind::LogOdds | AnswerKind::VoteShare) => 0,
            };
            let (course, settings) = (Course::of(run, variant), training.settings(family));
            all.push(Search { course, settings, folds, classes });
        }
    }
    all
}

/// Rough seconds that training takes on one core.
pub fn training_seconds(training: &Training, dataset: &Dataset) -> f64 {
    let one_run = searches(training, dataset, 1);
    f64::from(training.runs) * one_run.iter().map(|search| search.seconds(dataset)).sum::<f64>()
}

impl Trained {
    /// Nothing is trained until `headline` is awaited.
    pub fn start(context: &Context, dataset: &Arc<Dataset>) -> Self {
        context.board.post(Place::Splits, opening_part(&context.plan, dataset));
        let finished = Finished::default();
        let all = train_all(context.clone(), dataset.clone(), finished.clone());
        Self { dataset: dataset.clone(), finished, headline: all.boxed_local().shared() }
    }

    /// The model that findings are about, which is known when all are trained.
    pub fn headline(&self) -> impl Future<Output = Decider> + use<> {
        self.headline.clone()
    }

    pub fn headline_if_known(&self) -> Option<Decider> {
        self.headline.peek().copied()
    }

    pub fn headline_in_first_run(&self) -> impl Future<Output = Rc<Predictions>> + use<> {
        let trained = self.clone();
        async move { trained.predictions(trained.headline().await, 1) }
    }

    /// For a model that is known to be trained.
    pub fn predictions(&self, decider: Decider, run: u32) -> Rc<Predictions> {
        self.finished.borrow()[&Source::of(decider, Run::Split(run))].clone()
    }

    /// A trained model's value for each of a run's training rows, while that row was held out.
    pub async fn out_of_fold(&self, jobs: &Jobs, decider: Decider, run: u32) -> Vec<(u32, f32)> {
        let model = self.predictions(decider, run);
        if model.held_out.len() + model.test_rows.len() == self.dataset.labels.len() {
            return model.held_out.clone();
        }
        let search = Search {
            course: Course::of(run, decider.1),
            settings: vec![model.setting],
            folds: self.dataset.folds,
            classes: training_classes(&self.dataset.labels),
        };
        search.out_of_fold(jobs, &self.dataset).await
    }

    /// A run's rows that its model did not see, with its decisions on them.
    pub fn portion<'a>(&self, plan: &'a Plan, decider: Decider, run: u32) -> Portion<'a> {
        let (rows, cases) =
            self.predictions(decider, run).out_of_sample(&plan.cases, tests_too_few(&self.dataset));
        Portion::of(plan, Slice::of(decider), rows, cases)
    }

    /// True if some of the decisions behind a model's claims come from the low-rank kernel.
    pub fn is_approximate(&self, decider: Decider) -> bool {
        let fold = tests_too_few(&self.dataset).then_some(0);
        self.dataset.approximated.covers(fold) && self.predictions(decider, 1).setting.uses_kernel()
    }

    pub fn finished(&self) -> Vec<(Source, Rc<Predictions>)> {
        self.finished.borrow().clone().into_iter().collect()
    }
}

/// The balance of each run's training rows, and what the settings imply.
fn opening_part(plan: &Plan, dataset: &Dataset) -> Part {
    let (training, mut part) = (&plan.recipe.training, Part::default());
    for run in 1..=training.runs {
        balance::of_run(plan, run, &dataset.split(run).train, &mut part);
    }
    let mut settings = training.models.iter().flat_map(|&family| training.settings(family));
    if settings.any(Setting::uses_kernel) {
        part.notes.extend(dataset.approximated.note());
    }
    if training.tuning == Tuning::None {
        part.notes.push(Remark::NotTuned);
    }
    part
}

/// True if claims need the training rows too, each predicted by a fold that did not see it.
fn tests_too_few(dataset: &Dataset) -> bool {
    const ENOUGH_TEST_ROWS: usize = 5_000;
    dataset.labels.len() - training_size(dataset.labels.len()) <= ENOUGH_TEST_ROWS
}

/// As far as that is known before any is trained.
fn gives_the_findings(search: &Search, training: &Training) -> bool {
    training.tuning == Tuning::None
        && search.course.run == 1
        && (search.settings[0].family(), search.course.variant) == UNTUNED_HEADLINE
}

async fn train_all(context: Context, dataset: Arc<Dataset>, finished: Finished) -> Decider {
    let Context { plan, jobs, board } = &context;
    let training = &plan.recipe.training;
    let audit_one = async |search: Search| {
        let Course { run, variant, .. } = search.course;
        let is_claimed = run == 1;
        // An untuned model has one setting, so its folds need not wait for a choice.
        let folded = (is_claimed && training.tuning == Tuning::None && tests_too_few(&dataset))
            .then(|| Search {
                course: search.course.clone(),
                settings: search.settings.clone(),
                folds: dataset.folds,
                classes: search.classes,
            });
        let out_of_fold =
            OptionFuture::from(folded.as_ref().map(|folded| folded.out_of_fold(jobs, &dataset)));
        let (mut predictions, out_of_fold) = join(search.run(jobs, &dataset), out_of_fold).await;
        predictions.held_out = out_of_fold.unwrap_or(predictions.held_out);
        predictions.cv_f1 = predictions.cv_f1.filter(|_| training.tuning == Tuning::Full);
        let source = Source::of((predictions.setting.family().into(), variant), Run::Split(run));
        let slice = Slice::of(source.decider());
        let tested =
            Portion::of(plan, slice, predictions.test_rows.clone(), predictions.cases(&plan.cases));
        let mut part = decisions::evaluate(&tested, source.run, jobs).await;
        if is_claimed {
            let (rows, cases) = predictions.out_of_sample(&plan.cases, tests_too_few(&dataset));
            part.claims = decisions::claims(&Portion::of(plan, slice, rows, cases), jobs).await;
        }
        predictions.describe(&mut part);
        let quality = part.models.clone();
        finished.borrow_mut().insert(source, Rc::new(predictions));
        board.post(Place::Decisions(source), part);
        quality
    };
    let all = (1..=training.runs).flat_map(|run| searches(training, &dataset, run));
    let run_seconds = training_seconds(training, &dataset) / f64::from(training.runs);
    let (ahead, others): (Vec<_>, Vec<_>) = all.partition(|search| {
        gives_the_findings(search, training) && search.seconds(&dataset) < SHARE_AHEAD * run_seconds
    });
    let others_seconds = others.iter().map(|search| search.seconds(&dataset)).sum();
    let first = jobs.foreseeing(others_seconds, join_all(ahead.into_iter().map(&audit_one))).await;
    let quality = [first, join_all(others.into_iter().map(audit_one)).await].concat().concat();
    headline(&quality, &plan.recipe).expect("a recipe has at least one model")
}
