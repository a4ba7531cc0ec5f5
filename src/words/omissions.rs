//! Who or what an audit leaves out, where its findings would mislead without that.

use super::phrases;
use crate::{
    base::{Reason, numbers::percents, vocabulary::AGE},
    measure::share::Share,
    report::{
        Report,
        claims::{Claim, Quantity, judge},
        source::GIVEN,
    },
};

pub fn paragraphs(report: &Report) -> impl Iterator<Item = String> {
    undecided(report).or_else(|| unevenly_dropped(report)).into_iter().chain(without_age(report))
}

/// Says why a main comparison is missing, where the stages must stand in for it.
fn undecided(report: &Report) -> Option<String> {
    let claim = report.audited().find(|it| {
        it.key.slice.is_whole() && it.reason == Some(Reason::UnevenlyUndecided.into())
    })?;
    let [who, whom] = phrases::sides(report, claim.key);
    Some(format!(
        "The bottom line is not judged between {who} and {whom}: very different shares of them passed a stage and then got no decision, which distorts it. Go by the single stages."
    ))
}

/// Of each side's rows in the file, those that the claim does not count. A published copy's
/// rounding is taken against the first side's having more.
fn dropped(report: &Report, claim: &Claim) -> Option<[Share; 2]> {
    let names = &report.claims.names;
    let labels = claim.key.labels(names);
    let slack = report.data.rounded_to.map_or(0.0, f64::from);
    let of_side = |side: usize, slack: f64| {
        let mut classes = report.classes_of(&names.attribute(claim.key.attribute).name);
        let all = classes.find(|row| row.class == labels[side])?.count;
        let counted = claim.sides[side].people.filter(|_| claim.sides[side].effective.is_none())?;
        Share::new(((all - counted + slack).clamp(0.0, all), all))
    };
    Some([of_side(0, -slack)?, of_side(1, slack)?])
}

/// A group that withdrew far more often may have been put off, which no gap among the rest shows.
fn unevenly_dropped(report: &Report) -> Option<String> {
    let is_main = |it: &&Claim| {
        it.judgement.is_some_and(|it| it.is_primary)
            && it.role.to_reference
            && it.key.is_raw()
            && it.key.slice.is_whole()
            && it.key.slice.decider == GIVEN
            && matches!(it.key.quantity, Quantity::SELECTION | Quantity::Mean)
    };
    let both_ways = report.audited().filter(is_main).flat_map(|it| [it.clone(), it.turned()]);
    let uneven = both_ways.filter_map(|claim| {
        let [own, theirs] = dropped(report, &claim)?;
        let rates = [own, theirs].map(|it| it.hits / it.people);
        judge::is_dropped_more(own, theirs).then_some((claim.key, rates))
    });
    let (key, rates) = uneven.max_by(|(_, a), (_, b)| (a[0] - a[1]).total_cmp(&(b[0] - b[1])))?;
    let [who, whom] = phrases::sides(report, key);
    let figures = match report.data.rounded_to {
        None => format!(": {}", percents(rates).join(" against ")),
        Some(_) => String::new(),
    };
    Some(format!(
        "Rows were dropped more often for {who} than for {whom}{figures}. The comparisons are of those who are left, and say nothing of why."
    ))
}

/// For a job that is mostly about age.
fn without_age(report: &Report) -> Option<String> {
    let recipe = &report.recipe;
    let has_age = recipe
        .protected
        .iter()
        .any(|it| AGE.is_in(&it.column) || !it.bands.is_empty() || !it.cuts.is_empty());
    (!recipe.terms().further_ages.is_empty() && !has_age).then(|| {
        "No attribute is named or cut as an age, so this audit may say nothing about older workers.".into()
    })
}
