//! Findings as cards, and the sentence that sums them up.

use super::{View, balance, contrasts, groups, strata, target};
use crate::{
    base::{
        collect::distinct,
        numbers::percent,
        order::Arrange,
        text::{capitalised, counted, listed},
    },
    measure::inference::ALPHA,
    present::{
        blocks::{Bar, Finding},
        findings::phrases::people_of,
    },
    report::{
        Report,
        evidence::Basis,
        rows::{AdjustedRow, Criterion, FindingRow, KeyFigure},
    },
};

/// An intersection has something to add unless one of its group's own classes is a like finding's subject.
fn adds_something(report: &Report, finding: &FindingRow) -> bool {
    let class = report
        .classes_of(&finding.attribute)
        .find(|row| Some(&row.class) == finding.group.as_ref());
    let Some(parts) = class.map(|row| &row.parts).filter(|parts| parts.len() > 1) else {
        return true;
    };
    !report.findings.iter().any(|other| {
        (other.criterion, &other.stratum, &other.subject)
            == (finding.criterion, &finding.stratum, &finding.subject)
            && !report.is_crossed(&other.attribute)
            && other.group.as_ref().is_some_and(|it| parts.contains(it))
    })
}

/// A stratum has something to add unless its group has a pooled finding, and the strata do not differ.
fn stands_out(report: &Report, finding: &FindingRow) -> bool {
    let repeats = |other: &FindingRow| {
        other.stratum.is_none()
            && (&other.attribute, other.measure, &other.group)
                == (&finding.attribute, finding.measure, &finding.group)
            && other.subject == finding.subject
    };
    let is_own = |row: &&AdjustedRow| {
        finding.subject.is_none()
            && row.attribute == finding.attribute
            && row.measure == finding.measure
            && [&finding.group, &finding.against].iter().any(|it| it.as_ref() == Some(&row.group))
    };
    let mut own = report.adjusted.iter().chain(&report.scoring_adjusted).filter(is_own);
    finding.stratum.is_none()
        || !report.findings.iter().any(repeats)
        || own.any(|row| row.homogeneity_p.is_none_or(|p| p < ALPHA))
}

/// The findings that get a card, and the others. Each attribute's strongest comes first.
pub fn choose(report: &Report) -> (Vec<&FindingRow>, Vec<&FindingRow>) {
    const MOST_CARDS: usize = 8;
    let (mut cards, mut others): (Vec<_>, Vec<_>) =
        report.findings.iter().partition(|it| adds_something(report, it) && stands_out(report, it));
    let attributes = report.attributes();
    let leaders: Vec<_> = attributes
        .iter()
        .filter_map(|name| cards.iter().copied().find(|it| it.attribute == *name))
        .collect();
    cards.arrange_by_key(|card| leaders.iter().position(|it| it == card).unwrap_or(leaders.len()));
    others.splice(0..0, cards.split_off(cards.len().min(MOST_CARDS)));
    (cards, others)
}

pub fn summary(report: &Report, cards: &[&FindingRow]) -> Option<String> {
    const NAMED: usize = 3;
    let who = |finding: &&FindingRow| {
        Some(people_of(report, &finding.attribute, finding.group.as_ref()?))
    };
    let (of_population, of_treatment): (Vec<_>, Vec<_>) =
        cards.iter().partition(|it| it.criterion == Criterion::Representation);
    let (pooled, in_strata): (Vec<_>, Vec<_>) =
        of_treatment.into_iter().partition(|it: &&FindingRow| it.stratum.is_none());
    let mut groups = distinct(pooled.iter().filter_map(who));
    let in_stratum = |it: &&FindingRow| {
        Some(format!(
            "{} (in “{}”)",
            who(it).filter(|who| !groups.contains(who))?,
            it.stratum.as_ref()?
        ))
    };
    groups.extend(distinct(in_strata.iter().filter_map(in_stratum)));
    if groups.is_empty() {
        return of_population
            .first()
            .map(|it: &&FindingRow| format!("{}.", it.headline))
            .filter(|it| it.len() > 1);
    }
    let rest = groups.split_off(groups.len().min(NAMED)).len();
    groups.extend((rest > 0).then(|| counted(rest, "more group")));
    let verb = if report.recipe.positive_is.is_some() { "fare worse than" } else { "differ from" };
    Some(capitalised(&format!(
        "{} {verb} others on at least one measure, by more than chance explains.",
        listed(&groups)
    )))
}

pub fn card(report: &Report, finding: &FindingRow) -> Finding {
    let subject = match finding.criterion {
        Criterion::Independence => "who is selected",
        Criterion::Separation => "who bears the errors",
        Criterion::Sufficiency => "what a decision means",
        Criterion::Accuracy => "how often decisions are right",
        Criterion::Scoring => "who scores well",
        Criterion::Stratum | Criterion::AmountStratum => "like with like",
        Criterion::Amount => "who gets how much",
        Criterion::Adjusted => "allowing for the controls",
        Criterion::Stage => "where the gap arises",
        Criterion::Trend => "over time",
        Criterion::Representation => "against the population",
    };
    let basis = if finding.of_scores { Basis::Scores } else { Basis::Decisions };
    let evidence = report.evidence(&finding.attribute, (finding.model, finding.variant), basis);
    let whole = |view| (view, contrasts::anchor(report, view, &finding.attribute));
    let (view, anchor) = match finding.criterion {
        Criterion::Amount | Criterion::AmountStratum => whole(View::Amounts),
        Criterion::Adjusted => whole(View::Adjusted),
        Criterion::Stage => whole(View::Stages),
        Criterion::Trend => whole(View::Periods),
        Criterion::Representation => {
            (View::Balance, balance::population_anchor(report, &finding.attribute))
        }
        Criterion::Stratum => (View::Gaps, strata::anchor(evidence, finding.measure)),
        Criterion::Independence
        | Criterion::Separation
        | Criterion::Sufficiency
        | Criterion::Accuracy
        | Criterion::Scoring => (View::Gaps, groups::anchor(evidence, finding.measure)),
    };
    let provisional = if finding.provisional { ", provisional" } else { "" };
    let topic = format!("{}: {subject}{provisional}", report.name_of(&finding.attribute));
    let key = finding.key();
    Finding {
        title: if finding.headline.is_empty() { topic.clone() } else { finding.headline.clone() },
        topic,
        bars: bars(report, finding),
        certainty: [
            meaning(report, finding),
            &finding.certainty.clone().unwrap_or_else(|| certainty(finding)),
        ]
        .concat(),
        text: finding.text.clone(),
        link: target(view, evidence, finding.measure, anchor),
        comment: report.recipe.report.comments.get(&key).cloned().unwrap_or_default(),
        key,
    }
}

fn bars(report: &Report, finding: &FindingRow) -> Vec<Bar> {
    if !finding.figures.is_empty() {
        let bar = |(place, it): (usize, &KeyFigure)| Bar {
            label: it.label.clone(),
            share: it.length,
            text: it.text.clone(),
            is_worse_off: place == 0 && report.recipe.positive_is.is_some(),
        };
        return finding.figures.iter().enumerate().map(bar).collect();
    }
    let is_of_population = finding.criterion == Criterion::Representation;
    let labels = match is_of_population {
        true => [Some("In the file".into()), Some("In the population".into())],
        false => [finding.group.clone(), finding.against.clone()],
    };
    let rates = [finding.rate, finding.against_rate];
    let bar = |place: usize| {
        let share = rates[place]?;
        let is_worse_off = place == 0 && !is_of_population && report.recipe.positive_is.is_some();
        Some(Bar { label: labels[place].clone()?, share, text: percent(share), is_worse_off })
    };
    (0..2).filter_map(bar).collect()
}

/// To have better outcomes does not sound like being worse off, so it is explained.
fn meaning(report: &Report, finding: &FindingRow) -> &'static str {
    let applies = finding.criterion == Criterion::Sufficiency
        && finding.group.is_some()
        && report.recipe.positive_is.is_some();
    if applies {
        "Their outcomes were better than the same decision implied for others. "
    } else {
        ""
    }
}

fn certainty(finding: &FindingRow) -> String {
    let Some((low, high)) = finding.low.zip(finding.high) else { return String::new() };
    let [near, far] = if low + high < 0.0 { [-high, -low] } else { [low, high] }
        .map(|end| format!("{:.1}", 100.0 * end).replace('-', "−"));
    format!("The gap is likely {near} to {far} points (95% interval).")
}
