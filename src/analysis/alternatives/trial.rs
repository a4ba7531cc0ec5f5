//! The rows that candidates are tried on, and the one acceptance rate at which all are cut.

use std::{collections::BTreeSet, sync::Arc};

use super::candidate::{Candidate, FitCandidate, Learner, Scoring, Valued};
use crate::{
    analysis::models::predictions::Predictions,
    base::collect::pick,
    learn::{
        Load, family,
        family::{Family, Setting},
        split::{first_rows, training_size},
    },
    measure::{
        estimate::ends,
        impact::SMALLEST_SHARE,
        paired::{Accepted, Paired, Placements, accept_top, test_of},
        random::stream,
        ranks::Spread,
        scores::Scores,
        tally::Cases,
    },
    recipe::{
        class::Class, comparing::Alternatives, features::Chosen, grouping::Grouping, plan::Plan,
    },
    report::comparing::{AlternativeRow, Fairness},
    work::{Effort, Jobs, approximation::Approximated, dataset::Dataset},
};

const FOLDS: u32 = 5;

pub struct Trial<'a> {
    plan: &'a Plan,
    /// The plan's rows that have an outcome and, where there are scores, a score.
    pub rows: Vec<u32>,
    cases: Cases,
    /// With no features yet.
    dataset: Dataset,
    acceptance: f64,
    /// Each row's class in each attribute, as a place among all such crossings.
    cells: Vec<usize>,
    crossings: Vec<Vec<u16>>,
    /// By attribute, the known classes that have 2% of the people. Empty for an intersection beside its parts.
    judged: Vec<Vec<usize>>,
}

pub struct Marks {
    pub auc: Option<f64>,
    /// The lowest impact ratio, and the attribute and class that have it.
    pub ratio: Option<f64>,
    pub worst: Option<(usize, usize)>,
}

impl<'a> Trial<'a> {
    pub fn new(plan: &'a Plan, settings: Alternatives, model: Option<&Predictions>) -> Self {
        let scores = plan.cases.scores.as_ref().map(Scores::by_row);
        let is_usable = |row: usize| {
            plan.cases.outcome(row).is_some() && scores.as_ref().is_none_or(|it| it[row].is_some())
        };
        let rows: Vec<_> =
            (0..plan.rows.len() as u32).filter(|&row| is_usable(row as usize)).collect();
        let cases = plan.cases.select(&rows);
        let decided = model
            .map(Predictions::decisions)
            .or(cases.decisions.clone())
            .filter(|it| it.contains(&true) && it.contains(&false));
        let decided = decided.unwrap_or_else(|| cases.labels());
        let favoured = decided.iter().filter(|&&it| it == plan.favourable()).count() as f64
            / decided.len() as f64;

        let has_single = plan.attributes.iter().any(|it| it.columns.len() == 1);
        let judged = |attribute: &Grouping| {
            let everyone: f64 = attribute.classes.iter().map(|it| it.people).sum();
            let counts = |it: &Class| {
                !it.is_unknown
                    && it.people >= SMALLEST_SHARE * everyone
                    && (attribute.columns.len() == 1 || !has_single)
            };
            (0..attribute.classes.len())
                .filter(|&class| counts(&attribute.classes[class]))
                .collect()
        };
        let crossing = |&row: &u32| {
            plan.attributes.iter().map(|it| it.codes[row as usize]).collect::<Vec<_>>()
        };
        let crossings: Vec<_> =
            rows.iter().map(crossing).collect::<BTreeSet<_>>().into_iter().collect();
        Self {
            plan,
            dataset: Dataset {
                labels: cases.labels(),
                firsts: cases.persons.as_deref().map(first_rows),
                seed: plan.recipe.seed,
                folds: FOLDS,
                approximated: Approximated::at(
                    training_size(rows.len()),
                    plan.recipe.training.exact_kernel,
                ),
                ..Dataset::default()
            },
            acceptance: settings.acceptance.unwrap_or(favoured),
            cells: rows
                .iter()
                .map(|row| crossings.binary_search(&crossing(row)).unwrap_or_default())
                .collect(),
            crossings,
            judged: plan.attributes.iter().map(judged).collect(),
            cases,
            rows,
        }
    }

    pub fn given(&self) -> Scoring {
        let split = self.dataset.split(1);
        let Some(scores) = &self.cases.scores else { return Scoring::default() };
        let sign = if scores.high_is_positive { 1.0 } else { -1.0 };
        let valued = |rows: Vec<u32>| {
            (rows.clone(), rows.into_iter().map(|row| sign * scores.value(row) + 0.0).collect())
        };
        Scoring { validation: valued(split.train), test: valued(split.test), runs: Vec::new() }
    }

    pub fn fit(
        &self,
        jobs: &Jobs,
        candidate: &Candidate,
        features: &Chosen,
    ) -> impl Future<Output = Scoring> + use<> {
        let mut values = features.values.select(&self.rows);
        let mut names = features.names.iter();
        let mut stays = || names.next().is_some_and(|name| !candidate.dropped.contains(name));
        values.numeric.retain(|_| stays());
        values.categorical.retain(|_| stays());
        let load = Load {
            rows: self.rows.len() as f64,
            features: values.count() as f64,
            approximate_kernel: true,
        };
        let (setting, groups) = match candidate.learner {
            Learner::Audited(setting) | Learner::Model(setting) => (setting, Vec::new()),
            Learner::Regularised { attribute, .. } | Learner::Reweighed { attribute } => (
                Setting::untuned(Family::Lr),
                pick(&self.plan.attributes[attribute].codes, &self.rows),
            ),
            Learner::Given => (Setting::untuned(Family::Lr), Vec::new()),
        };
        let job = FitCandidate {
            learner: candidate.learner,
            dataset: Dataset { features: Arc::new(values), ..self.dataset.clone() },
            groups,
        };
        jobs.run(job, Effort::in_round(1, f64::from(FOLDS) * family::seconds(&[setting], &load)))
    }

    fn accepted(&self, (rows, values): &Valued) -> Vec<f64> {
        let merits: Vec<_> = values
            .iter()
            .map(|value| if self.plan.favourable() { *value } else { 0.0 - value })
            .collect();
        accept_top(&merits, &self.cases.people_only().select(rows), self.acceptance)
    }

    fn paired<const WAYS: usize>(&self, ways: [&Valued; WAYS]) -> Paired<WAYS> {
        let (rows, chances) = (&ways[0].0, ways.map(|it| self.accepted(it)));
        Paired::new(
            &self.cases.people_only().select(rows),
            &pick(&self.cells, rows),
            chances.each_ref().map(Vec::as_slice),
        )
    }

    fn worst<const WAYS: usize>(
        &self,
        cells: &[Accepted<WAYS>],
        way: usize,
    ) -> Option<(f64, (usize, usize))> {
        let mut ratios = Vec::new();
        for (attribute, judged) in
            self.judged.iter().enumerate().filter(|(_, judged)| judged.len() > 1)
        {
            let mut classes = vec![Accepted::NONE; self.plan.attributes[attribute].classes.len()];
            cells
                .iter()
                .zip(&self.crossings)
                .for_each(|(&cell, codes)| classes[usize::from(codes[attribute])].add(cell, 1.0));
            let rates = || {
                judged
                    .iter()
                    .filter(|&&class| classes[class].weight > 0.0)
                    .map(|&class| (class, classes[class].rate(way)))
            };
            let highest = rates().map(|(_, rate)| rate).fold(0.0, f64::max);
            ratios.extend(
                rates()
                    .filter(|_| highest > 0.0)
                    .map(|(class, rate)| (rate / highest, (attribute, class))),
            );
        }
        ratios.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
    }

    pub fn marks(&self, valued: &Valued) -> Marks {
        let (ratio, worst) = self.worst(&self.paired([valued]).observed(), 0).unzip();
        let cases = Cases { outcomes: self.cases.outcomes.clone(), ..self.cases.people_only() }
            .select(&valued.0);
        Marks { auc: Placements::new(&valued.1, &cases).map(|it| it.auc), ratio, worst }
    }

    pub fn row(&self, candidate: &Candidate, scoring: &Scoring) -> AlternativeRow {
        let (Marks { auc, ratio, worst }, runs) = (
            self.marks(&scoring.test),
            scoring.runs.iter().map(|it| self.marks(it)).collect::<Vec<_>>(),
        );
        let range = |mark: fn(&Marks) -> Option<f64>| {
            ends(Spread::of(runs.iter().filter_map(mark)).map(|it| [it.least, it.most]))
        };
        let ([ratio_least, ratio_most], [auc_least, auc_most]) =
            (range(|it| it.ratio), range(|it| it.auc));
        let named = worst.map(|(attribute, class)| (&self.plan.attributes[attribute], class));
        AlternativeRow {
            name: candidate.name(self.plan),
            dropped: candidate.dropped.clone(),
            acceptance: self.acceptance,
            ratio,
            auc,
            ratio_least,
            ratio_most,
            auc_least,
            auc_most,
            ..named
                .map(|(attribute, class)| {
                    AlternativeRow::of(&attribute.name, &attribute.classes[class].label)
                })
                .unwrap_or_default()
        }
    }

    /// The chosen candidate's worst ratio against the baseline's, by a paired bootstrap of the test rows.
    pub fn judge(&self, row: AlternativeRow, [baseline, chosen]: [&Scoring; 2]) -> AlternativeRow {
        let (paired, recipe) = (self.paired([&baseline.test, &chosen.test]), &self.plan.recipe);
        let gain = |cells: &[Accepted<2>]| {
            self.worst(cells, 1)
                .zip(self.worst(cells, 0))
                .map_or(f64::NAN, |(new, old)| new.0 - old.0)
        };
        let (found, resamples) = (
            gain(&paired.observed()),
            paired.resamples(recipe.draws, &mut stream(recipe.seed, "alternatives", &[])),
        );
        let test = test_of(found, resamples.iter().map(|it| gain(it))).ok();
        let [low, high] = ends(test.map(|it| it.interval));
        let verdict = Fairness::of(
            found,
            test.is_some_and(|it| it.interval[0] > 0.0 || it.interval[1] < 0.0),
        );
        AlternativeRow {
            chosen: true,
            ratio_difference: Some(found).filter(|it| it.is_finite()),
            low,
            high,
            verdict: Some(verdict),
            ..row
        }
    }
}
