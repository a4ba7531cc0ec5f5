//! The training protocol as jobs: every fold's grid, then the choice of a setting, then its refit.

use std::collections::{BTreeMap, VecDeque};

use super::{
    approximation::Approximated,
    cost::{self, Shape},
    jobs::{Dataset, Job, Output, Stage, Task},
};
use crate::{
    base::order::Arrange,
    learn::{
        Answers, Family, Variant,
        grid::{Kernel, Setting},
        split::{Split, training_size},
        svm::platt::Platt,
    },
    measure::{
        ranks,
        scores::Scores,
        tally::{Cases, Cells},
    },
    recipe::{Tuning, plan::Plan},
    report::{Report, Source, source_label},
};

/// Held-out rows that are enough to fit Platt's two numbers.
const ENOUGH_HELD_OUT: usize = 1_000;

/// A chosen setting, and its answers for a run's test rows.
pub struct Predictions {
    pub setting: Setting,
    pub cv_f1: Option<f64>,
    /// Training rows with the value that each got when it was held out. Untuned, only the SVM has any.
    pub held_out: Vec<(u32, f32)>,
    pub test: Answers,
    platt: Option<Platt>,
    notes: Vec<String>,
}

/// One source on its way through the stages.
struct Search {
    settings: Vec<Setting>,
    /// Each fold's answers, by setting.
    folds: Vec<Option<Vec<Answers>>>,
    chosen: Option<Predictions>,
}

struct Entry {
    source: Source,
    fold: Option<u32>,
    seconds: f64,
    done: bool,
}

pub struct Training {
    pub splits: Vec<Split>,
    pub predictions: BTreeMap<Source, Predictions>,
    labels: Vec<bool>,
    folds: u32,
    approximated: Approximated,
    searches: BTreeMap<Source, Search>,
    entries: Vec<Entry>,
    ready: VecDeque<u32>,
    handed_out: Vec<u32>,
}

impl Training {
    pub fn new(plan: &Plan) -> Self {
        let (settings, labels) = (&plan.recipe.training, plan.labels());
        let splits: Vec<_> =
            (1..=settings.runs).map(|run| Split::new(&labels, plan.recipe.seed, run)).collect();
        let positives = labels.iter().filter(|&&label| label).count();
        let classes = [positives, labels.len() - positives].map(training_size);
        let rows = classes[0] + classes[1];
        let mut training = Self {
            splits,
            predictions: BTreeMap::new(),
            labels,
            folds: settings.folds.min(classes[0].min(classes[1]) as u32),
            approximated: Approximated::at(rows, settings.exact_kernel),
            searches: BTreeMap::new(),
            entries: Vec::new(),
            ready: VecDeque::new(),
            handed_out: Vec::new(),
        };
        let variants =
            Variant::ALL.into_iter().filter(|variant| settings.variants.contains(variant));
        for (run, variant) in
            (1..=settings.runs).flat_map(|run| variants.clone().map(move |variant| (run, variant)))
        {
            let rows =
                if variant == Variant::Smote { 2 * classes[0].max(classes[1]) } else { rows };
            for family in Family::ALL.into_iter().filter(|family| settings.models.contains(family))
            {
                training.add(plan, Source { model: family.into(), variant, run }, family, rows);
            }
        }
        // Run by run, so that results fill in. Within a run, what leads to the longest job is first.
        let order = |&id: &u32| {
            let Entry { source, seconds, .. } = training.entries[id as usize];
            let refit = training.entries[id as usize..].iter().find(|entry| entry.fold.is_none());
            (source.run, -refit.map_or(seconds, |refit| refit.seconds.max(seconds)))
        };
        training.ready.make_contiguous().arrange_by(|a, b| {
            order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal)
        });
        training
    }

    fn add(&mut self, plan: &Plan, source: Source, family: Family, rows: usize) {
        let recipe = &plan.recipe.training;
        let per_fold = (self.splits[0].train.len() / self.folds as usize).max(1);
        let (settings, folds) = match (recipe.tuning, family) {
            (Tuning::Full, _) => (recipe.grids.settings(family), self.folds * recipe.repeats),
            (Tuning::None, Family::Svm) => (
                vec![Setting::untuned(family)],
                self.folds.min(ENOUGH_HELD_OUT.div_ceil(per_fold) as u32),
            ),
            (Tuning::None, _) => (vec![Setting::untuned(family)], 0),
        };
        let features = plan.features.as_ref().map_or(0, |features| features.names.len()) as f64;
        let shape = |share: f64, fold| Shape {
            rows: rows as f64 * share,
            features,
            approximate_kernel: self.approximated.covers(fold),
        };
        let fold_share = 1.0 - 1.0 / f64::from(self.folds);
        let fold_seconds = cost::seconds(&settings, &shape(fold_share, Some(0)));
        let refit_seconds = cost::seconds(&[Setting::untuned(family)], &shape(1.0, None));
        for fold in (0..folds).map(Some).chain([None]) {
            if fold.is_some() || folds == 0 {
                self.ready.push_back(self.entries.len() as u32);
            }
            self.entries.push(Entry {
                source,
                fold,
                seconds: if fold.is_some() { fold_seconds } else { refit_seconds },
                done: false,
            });
        }
        let chosen = (folds == 0).then(|| Predictions::of(settings[0]));
        self.searches
            .insert(source, Search { settings, folds: vec![None; folds as usize], chosen });
    }

    pub fn dataset(&self, plan: &Plan) -> Dataset {
        Dataset {
            features: plan
                .features
                .as_ref()
                .map(|features| features.values.clone())
                .unwrap_or_default(),
            labels: self.labels.clone(),
            seed: plan.recipe.seed,
            folds: self.folds,
            approximated: self.approximated,
        }
    }

    pub fn notes(&self, plan: &Plan) -> Vec<String> {
        let recipe = &plan.recipe.training;
        let has_rbf =
            recipe.tuning == Tuning::None || recipe.grids.svm.kernel.contains(&Kernel::Rbf);
        let approximated =
            self.approximated.note().filter(|_| has_rbf && recipe.models.contains(&Family::Svm));
        let untuned = (recipe.tuning == Tuning::None)
            .then(|| "The models were not tuned, so they have no cross-validated F1.".to_owned());
        approximated.into_iter().chain(untuned).collect()
    }

    pub fn next_job(&mut self) -> Option<Job> {
        let id = self.ready.pop_front()?;
        self.handed_out.push(id);
        let Entry { source, fold, .. } = self.entries[id as usize];
        let search = &self.searches[&source];
        let settings = search
            .chosen
            .as_ref()
            .map_or_else(|| search.settings.clone(), |chosen| vec![chosen.setting]);
        Some(Job {
            id,
            task: Task::Fit {
                stage: Stage { run: source.run, variant: source.variant, fold },
                settings,
            },
        })
    }

    pub fn recall_jobs(&mut self) {
        self.handed_out.drain(..).rev().for_each(|id| self.ready.push_front(id));
    }

    /// Returns the source whose predictions this output completes, if any.
    pub fn accept(&mut self, plan: &Plan, id: u32, output: Output) -> Option<Source> {
        let Output::Fitted { mut answers, note } = output else { return None };
        self.handed_out.remove(self.handed_out.iter().position(|&out| out == id)?);
        self.entries[id as usize].done = true;
        let Entry { source, fold, .. } = self.entries[id as usize];
        let search = self.searches.get_mut(&source)?;
        let Some(fold) = fold else {
            let mut predictions = self.searches.remove(&source)?.chosen?;
            predictions.test = answers.pop()?;
            predictions.notes.extend(note);
            self.predictions.insert(source, predictions);
            return Some(source);
        };
        search.folds[fold as usize] = Some(answers);
        if search.folds.iter().all(Option::is_some) {
            let refit = id - fold + search.folds.len() as u32;
            let mut chosen =
                search.choose(&self.splits[source.run as usize - 1], self.folds, &self.labels);
            chosen.cv_f1 = chosen.cv_f1.filter(|_| plan.recipe.training.tuning == Tuning::Full);
            search.chosen = Some(chosen);
            self.ready.push_front(refit);
        }
        None
    }

    pub fn seconds(&self) -> f64 {
        self.entries.iter().map(|entry| entry.seconds).sum()
    }

    pub fn progress(&self) -> f64 {
        self.entries.iter().filter(|entry| entry.done).map(|entry| entry.seconds).sum::<f64>()
            / self.seconds()
    }

    pub fn is_done(&self) -> bool {
        self.searches.is_empty()
    }

    /// How many folds the training rows are dealt into, and with repeats how many there are in all.
    pub fn fold_counts(&self, plan: &Plan) -> (u32, u32) {
        (self.folds, self.folds * plan.recipe.training.repeats)
    }
}

impl Search {
    /// The setting with the best mean macro F1 over the folds; the first of those that tie.
    fn choose(&mut self, split: &Split, folds: u32, labels: &[bool]) -> Predictions {
        let answers: Vec<_> = std::mem::take(&mut self.folds).into_iter().flatten().collect();
        let rows: Vec<_> =
            (0..answers.len() as u32).map(|fold| split.fold(fold, folds).1).collect();
        let truths: Vec<Vec<_>> = rows
            .iter()
            .map(|rows| rows.iter().map(|&row| labels[row as usize]).collect())
            .collect();
        let family = self.settings[0].family();
        let mean_f1 = |setting: usize| {
            let cells = answers.iter().zip(&truths).map(|(fold, truth)| {
                Cells::count(fold[setting].values.iter().map(|&v| v > family.boundary()), truth)
            });
            (setting, ranks::mean(cells.filter_map(|cells| cells.f1_macro().ok())))
        };
        let (best, cv_f1) = (0..self.settings.len())
            .map(mean_f1)
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
            .unwrap_or_default();
        let first_repeat = rows.iter().zip(&answers).take(folds as usize);
        let held_out: Vec<_> = first_repeat
            .flat_map(|(rows, fold)| rows.iter().copied().zip(fold[best].values.iter().copied()))
            .collect();
        let mut chosen = Predictions { cv_f1, held_out, ..Predictions::of(self.settings[best]) };
        if family == Family::Svm {
            let (values, truths): (Vec<_>, Vec<_>) =
                chosen.held_out.iter().map(|&(row, value)| (value, labels[row as usize])).unzip();
            chosen.platt = Some(Platt::fit(&values, &truths));
        }
        chosen
    }
}

impl Predictions {
    fn of(setting: Setting) -> Self {
        let platt = (setting.family() == Family::Lr).then_some(Platt::IDENTITY);
        Self {
            setting,
            cv_f1: None,
            held_out: Vec::new(),
            test: Answers::default(),
            platt,
            notes: Vec::new(),
        }
    }

    /// A model's raw value as a score from 0 to 1.
    pub fn score(&self, value: f32) -> f64 {
        self.platt.map_or(value.into(), |platt| platt.probability(value))
    }

    pub fn scores(&self) -> Vec<f64> {
        self.test.values.iter().map(|&value| self.score(value)).collect()
    }

    pub fn decisions(&self) -> Vec<bool> {
        self.test.values.iter().map(|&value| value > self.setting.family().boundary()).collect()
    }

    pub fn cases(&self, plan: &Plan, test: &[u32]) -> Cases {
        Cases {
            people: None,
            outcomes: Some(test.iter().map(|&row| plan.cases.outcome(row as usize)).collect()),
            decisions: Some(self.decisions()),
            scores: Some(Scores::of_all(&self.scores())),
        }
    }

    /// Adds what only training knows to a source's part of the report.
    pub fn describe(&self, part: &mut Report) {
        part.notes.extend_from_slice(&self.notes);
        for row in &mut part.models {
            row.params = self
                .setting
                .params()
                .into_iter()
                .map(|(name, value)| (name.to_owned(), value))
                .collect();
            row.cv_f1 = self.cv_f1;
            row.reason = row
                .reason
                .take()
                .or_else(|| self.cv_f1.is_none().then(|| "nothing was tuned".into()));
            let label = source_label(row.model, row.variant);
            if self.test.stopped_early {
                part.notes.push(format!("{label}: in at least one run the solver stopped at its limit of work, short of its tolerance."));
            }
            if row.tp.zip(row.fp) == Some((0.0, 0.0)) || row.tn.zip(row.r#fn) == Some((0.0, 0.0)) {
                part.notes.push(format!("{label}: in at least one run it gave everyone the same decision, so its small gaps mean nothing."));
            }
        }
    }
}
