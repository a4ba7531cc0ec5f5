//! The applicants that candidates are tried on, and the one acceptance rate at which all are cut.

use std::{collections::BTreeMap, sync::Arc};

use rand::seq::SliceRandom;

use super::{
    candidate::{Candidate, FitCandidate, Learner},
    stripping::StripScore,
};
use crate::{
    analysis::models::predictions::Predictions,
    base::collect::pick,
    learn::{
        Load,
        family::{self, Family, Setting},
        split::training_size,
    },
    measure::{
        estimate::{Test, ends},
        impact::SMALLEST_SHARE,
        laws::log_odds,
        paired::{Accepted, Paired, Placements, accept_top, test_of},
        random::stream,
        ranks::Spread,
        regression::{design::Design, gram::Gram},
        scores::Scores,
        tally::Cases,
    },
    recipe::{comparing::Alternatives, features::Chosen, plan::Plan},
    report::comparing::AlternativeRow,
    work::{Effort, Jobs, approximation::Approximated, dataset::Dataset},
};

const FOLDS: u32 = 5;
/// The error of a gain is taken from no more resamples, since every candidate has one.
const MOST_DRAWS: u32 = 400;
/// People whose probabilities round alike to so many steps are resampled together.
const STEPS: f64 = 5.0;

pub struct Trial<'a> {
    plan: &'a Plan,
    /// The plan's rows, with or without an outcome. Where there are scores, those that have one.
    pub rows: Vec<u32>,
    cases: Cases,
    folds: Vec<u32>,
    acceptance: f64,
    /// Each row's place among the sets of people who are alike in every attribute.
    cells: Vec<usize>,
    /// For each attribute that is judged, its known classes that have 2% of the people.
    judged: Vec<Vec<Members>>,
}

struct Members {
    /// Its attribute, where the probable ones follow the others, and its class.
    group: (usize, usize),
    /// The cells that have any, each with their share of it.
    cells: Vec<(usize, f64)>,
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
        let rows: Vec<_> = (0..plan.rows.len() as u32)
            .filter(|&row| scores.as_ref().is_none_or(|it| it[row as usize].is_some()))
            .collect();
        let cases = plan.cases.select(&rows);
        let decided = model
            .map(Predictions::decisions)
            .or(cases.decisions.clone())
            .filter(|it| it.contains(&true) && it.contains(&false));
        let decided =
            decided.unwrap_or_else(|| cases.outcomes.iter().flatten().flatten().copied().collect());
        let favoured = decided.iter().filter(|&&it| it == plan.favourable()).count() as f64
            / decided.len() as f64;

        let mut persons: Vec<_> = (0..cases.person_count(rows.len()) as u32).collect();
        persons.shuffle(&mut stream(plan.recipe.seed, "folds of alternatives", &[]));
        let mut numbers = BTreeMap::new();
        let cell = |&row: &u32| {
            let chances = plan
                .probable
                .iter()
                .flat_map(|it| &it.chances)
                .map(|own| (own[row as usize] * STEPS).round() as u16);
            let next = numbers.len();
            *numbers
                .entry(
                    plan.attributes
                        .iter()
                        .map(|it| it.codes[row as usize])
                        .chain(chances)
                        .collect::<Vec<_>>(),
                )
                .or_insert(next)
        };
        let cells: Vec<_> = rows.iter().map(cell).collect();
        Self {
            plan,
            folds: (0..rows.len()).map(|place| persons[cases.person(place)] % FOLDS).collect(),
            acceptance: settings.acceptance.unwrap_or(favoured),
            judged: judged(plan, &rows, &cells),
            cells,
            cases,
            rows,
        }
    }

    pub fn given(&self) -> Vec<f64> {
        let value = |scores: &Scores, place: u32| {
            if scores.high_is_positive { scores.value(place) } else { 0.0 - scores.value(place) }
        };
        self.cases
            .scores
            .iter()
            .flat_map(|scores| (0..self.rows.len() as u32).map(move |place| value(scores, place)))
            .collect()
    }

    /// The file's score without each of these features.
    pub fn strip(
        &self,
        jobs: &Jobs,
        features: &Chosen,
        stripped: Vec<usize>,
    ) -> impl Future<Output = Vec<Option<Vec<f64>>>> + use<> {
        const SECONDS_A_ROW: f64 = 2e-6;
        let scores = match self.cases.scores.as_ref().zip(self.plan.certainty) {
            Some((scores, certainty)) => (0..self.rows.len() as u32)
                .map(|place| log_odds(scores.chance(place, certainty)))
                .collect(),
            None => self.given(),
        };
        let effort = Effort::in_round(1, self.rows.len() as f64 * SECONDS_A_ROW);
        jobs.run(
            StripScore { features: features.values.select(&self.rows), scores, stripped },
            effort,
        )
    }

    pub fn fit(
        &self,
        jobs: &Jobs,
        candidate: &Candidate,
        features: &Chosen,
    ) -> impl Future<Output = Vec<f64>> + use<> {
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
                pick(&self.plan.grouping(attribute).codes, &self.rows),
            ),
            Learner::Given => (Setting::untuned(Family::Lr), Vec::new()),
        };
        let recipe = &self.plan.recipe;
        let approximated =
            Approximated::at(training_size(self.rows.len()), recipe.training.exact_kernel);
        let job = FitCandidate {
            learner: candidate.learner,
            dataset: Dataset {
                features: Arc::new(values),
                labels: self.cases.labels(),
                seed: recipe.seed,
                folds: FOLDS,
                approximated,
                ..Dataset::default()
            },
            has_outcome: (0..self.rows.len())
                .map(|place| self.cases.outcome(place).is_some())
                .collect(),
            folds: self.folds.clone(),
            groups,
        };
        jobs.run(job, Effort::in_round(1, f64::from(FOLDS) * family::seconds(&[setting], &load)))
    }

    /// `places` are among the trial's rows.
    fn paired<const WAYS: usize>(&self, ways: [&[f64]; WAYS], places: &[u32]) -> Paired<WAYS> {
        let cases = self.cases.people_only().select(places);
        let accepted = |values: &[f64]| {
            let merits: Vec<_> = pick(values, places)
                .into_iter()
                .map(|value| if self.plan.favourable() { value } else { 0.0 - value })
                .collect();
            accept_top(&merits, &cases, self.acceptance)
        };
        Paired::new(
            &cases,
            &pick(&self.cells, places),
            ways.map(accepted).each_ref().map(Vec::as_slice),
        )
    }

    fn worst<const WAYS: usize>(
        &self,
        cells: &[Accepted<WAYS>],
        way: usize,
    ) -> Option<(f64, (usize, usize))> {
        let mut ratios = Vec::new();
        for classes in &self.judged {
            let rate = |members: &Members| {
                let mut all = Accepted::NONE;
                members
                    .cells
                    .iter()
                    .filter_map(|&(cell, share)| Some((*cells.get(cell)?, share)))
                    .for_each(|(cell, share)| all.add(cell, share));
                (all.weight > 0.0).then(|| (all.rate(way).clamp(0.0, 1.0), members.group))
            };
            let rates: Vec<_> = classes.iter().filter_map(rate).collect();
            let highest = rates.iter().map(|it| it.0).fold(0.0, f64::max);
            ratios.extend(
                rates
                    .into_iter()
                    .filter(|_| highest > 0.0)
                    .map(|(rate, group)| (rate / highest, group)),
            );
        }
        ratios.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn everyone(&self) -> Vec<u32> {
        (0..self.rows.len() as u32).collect()
    }

    /// The ratio is over all of these applicants, and the AUC over those with an outcome.
    fn marks_among(&self, values: &[f64], places: &[u32]) -> Marks {
        let (ratio, worst) = self.worst(&self.paired([values], places).observed(), 0).unzip();
        let cases = Cases { outcomes: self.cases.outcomes.clone(), ..self.cases.people_only() }
            .select(places);
        Marks { auc: Placements::new(&pick(values, places), &cases).map(|it| it.auc), ratio, worst }
    }

    pub fn marks(&self, values: &[f64]) -> Marks {
        self.marks_among(values, &self.everyone())
    }

    pub fn row(
        &self,
        candidate: &Candidate,
        values: &[f64],
        &Marks { auc, ratio, worst }: &Marks,
    ) -> AlternativeRow {
        let of_fold = |fold| {
            self.marks_among(
                values,
                &self
                    .everyone()
                    .into_iter()
                    .filter(|&place| self.folds[place as usize] == fold)
                    .collect::<Vec<_>>(),
            )
        };
        let folds: Vec<_> = (0..FOLDS).map(of_fold).collect();
        let range = |mark: fn(&Marks) -> Option<f64>| {
            ends(Spread::of(folds.iter().filter_map(mark)).map(|it| [it.least, it.most]))
        };
        let ([ratio_least, ratio_most], [auc_least, auc_most]) =
            (range(|it| it.ratio), range(|it| it.auc));
        let named = worst.map(|(attribute, class)| (self.plan.grouping(attribute), class));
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

    /// A candidate's worst ratio less the baseline's, by a paired bootstrap of every applicant.
    pub fn gain(&self, [baseline, candidate]: [&[f64]; 2]) -> Option<(f64, Test)> {
        let (paired, recipe) =
            (self.paired([baseline, candidate], &self.everyone()), &self.plan.recipe);
        let gain = |cells: &[Accepted<2>]| {
            self.worst(cells, 1)
                .zip(self.worst(cells, 0))
                .map_or(f64::NAN, |(new, old)| new.0 - old.0)
        };
        let resamples = paired
            .resamples(recipe.draws.min(MOST_DRAWS), &mut stream(recipe.seed, "alternatives", &[]));
        let found = gain(&paired.observed());
        test_of(found, resamples.iter().map(|it| gain(it))).ok().map(|test| (found, test))
    }
}

/// An intersection beside its parts is not judged. A probable group is taken by regression.
fn judged(plan: &Plan, rows: &[u32], cells: &[usize]) -> Vec<Vec<Members>> {
    let has_single = plan.attributes.iter().any(|it| it.columns.len() == 1);
    let of_attribute = |attribute: usize| {
        let own = plan.grouping(attribute);
        let chances =
            attribute.checked_sub(plan.attributes.len()).map(|place| &plan.probable[place].chances);
        let everyone: f64 = own.classes.iter().map(|it| it.people).sum();
        let counts = |&class: &usize| {
            !own.classes[class].is_unknown
                && own.classes[class].people >= SMALLEST_SHARE * everyone
                && (own.columns.len() == 1 || !has_single)
        };
        let members = |class: usize| {
            let sways = chances.and_then(|all| sways(all, rows, class));
            let mut sums = BTreeMap::<usize, [f64; 2]>::new();
            for (place, (&row, &cell)) in rows.iter().zip(cells).enumerate() {
                let [sum, count] = sums.entry(cell).or_default();
                *sum += sways
                    .as_ref()
                    .map_or(f64::from(usize::from(own.codes[row as usize]) == class), |all| {
                        all[place]
                    });
                *count += 1.0;
            }
            Members {
                group: (attribute, class),
                cells: sums
                    .into_iter()
                    .filter(|(_, [sum, _])| *sum != 0.0)
                    .map(|(cell, [sum, count])| (cell, sum / count))
                    .collect(),
            }
        };
        (0..own.classes.len()).filter(counts).map(members).collect::<Vec<_>>()
    };
    (0..plan.attributes.len() + plan.probable.len())
        .map(of_attribute)
        .filter(|classes| classes.len() > 1)
        .collect()
}

/// Each row's weight in the rate that a regression on the chances gives a sure member of the class.
fn sways(chances: &[Vec<f64>], rows: &[u32], class: usize) -> Option<Vec<f64>> {
    let mut design = Design::of(rows.len(), &[]);
    let terms: Vec<_> =
        chances[1..].iter().map(|own| design.add_numbers(pick(own, rows).into_iter())).collect();
    let member: Vec<_> = (0..design.terms)
        .map(|term| f64::from(term == 0 || class.checked_sub(1).map(|it| terms[it]) == Some(term)))
        .collect();
    Some(design.times(&Gram::new(&design, &vec![1.0; rows.len()]).ok()?.solve(&member)))
}
