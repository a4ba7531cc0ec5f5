//! Reading a report across its runs. Runs share rows, so they are averaged and counted, never pooled.

use super::{
    Report,
    rows::{ClassRow, ComparisonRow, ModelRow, Scoped},
    source::{Decider, Model, Run},
};
use crate::{
    base::collect::{distinct, gathered},
    learn::{Variant, family::Family},
    measure::{gaps::Measure, inference::Verdict, ranks},
    recipe::Recipe,
};

/// One attribute's rows under one model and variant, from every run.
pub fn rows_of<'a, Row: Scoped>(
    rows: &'a [Row],
    attribute: &'a str,
    decider: Decider,
) -> impl Iterator<Item = &'a Row> {
    rows.iter().filter(move |row| {
        (row.source().model, row.source().variant) == decider && row.attribute() == attribute
    })
}

pub fn mean_of<Row>(rows: &[&Row], field: impl Fn(&Row) -> Option<f64>) -> Option<f64> {
    ranks::mean(rows.iter().filter_map(|row| field(row)))
}

/// The model with the best cross-validated F1; untuned, baseline logistic regression or the first chosen.
/// Test rows have no say, or the headline would be picked for its luck.
pub fn headline(models: &[ModelRow], recipe: &Recipe) -> Option<Decider> {
    let training = &recipe.training;
    let standing = |(decider, rows): &(Decider, Vec<&ModelRow>)| {
        let place = training.models.iter().position(|&family| Model::from(family) == decider.0);
        let variant = training.variants.iter().position(|&variant| variant == decider.1);
        (
            mean_of(rows, |row| row.cv_f1),
            *decider == (Family::Lr.into(), Variant::Baseline),
            std::cmp::Reverse((place, variant)),
        )
    };
    let all = gathered(models.iter(), |row| (row.model, row.variant));
    all.into_iter()
        .reduce(|best, next| if standing(&next) > standing(&best) { next } else { best })
        .map(|(decider, _)| decider)
}

/// One group against the reference on one rate, over the runs.
pub struct Comparison<'a> {
    pub group: &'a str,
    pub rows: Vec<&'a ComparisonRow>,
    /// The runs that the model has, whether or not this group is in them.
    pub runs: usize,
}

impl Comparison<'_> {
    pub fn mean(&self, field: impl Fn(&ComparisonRow) -> Option<f64>) -> Option<f64> {
        mean_of(&self.rows, field)
    }

    /// The verdict that most runs give, with their number. A disparity must keep its direction.
    pub fn verdict(&self) -> Option<(Verdict, usize)> {
        let count = |verdict, sign: f64| {
            let agrees = |row: &&&ComparisonRow| {
                row.verdict == Some(verdict) && row.difference.is_some_and(|d| d * sign >= 0.0)
            };
            (verdict, self.rows.iter().filter(agrees).count())
        };
        let firm = [
            count(Verdict::Disparity, 1.0),
            count(Verdict::Disparity, -1.0),
            count(Verdict::WithinTolerance, 0.0),
        ];
        let judged = self.rows.iter().any(|row| row.verdict.is_some());
        judged.then(|| {
            firm.into_iter()
                .find(|(_, runs)| runs * 2 > self.runs)
                .unwrap_or(count(Verdict::Inconclusive, 0.0))
        })
    }
}

impl Report {
    pub fn attributes(&self) -> Vec<&str> {
        distinct(self.classes.iter().map(|row| row.attribute.as_str()))
    }

    /// An attribute's classes in the whole file.
    pub fn classes_of<'a>(&'a self, attribute: &str) -> impl Iterator<Item = &'a ClassRow> {
        self.classes
            .iter()
            .filter(move |row| row.run == Run::WholeFile && row.attribute == attribute)
    }

    pub fn deciders(&self) -> Vec<Decider> {
        distinct(self.models.iter().map(|row| (row.model, row.variant)))
    }

    pub fn headline(&self) -> Option<Decider> {
        headline(&self.models, &self.recipe)
    }

    pub fn runs_of(&self, decider: Decider) -> usize {
        self.models.iter().filter(|row| (row.model, row.variant) == decider).count()
    }

    /// The most numerous groups first.
    pub fn compared<'a>(
        &'a self,
        attribute: &'a str,
        decider: Decider,
        measure: Measure,
    ) -> Vec<Comparison<'a>> {
        let rows =
            rows_of(&self.comparisons, attribute, decider).filter(|row| row.measure == measure);
        let runs = self.runs_of(decider);
        let mut all: Vec<_> = gathered(rows, |row| row.group.as_str())
            .into_iter()
            .map(|(group, rows)| Comparison { group, rows, runs })
            .collect();
        all.sort_by_cached_key(|comparison| {
            std::cmp::Reverse(comparison.mean(|row| row.people).unwrap_or_default().to_bits())
        });
        all
    }
}
