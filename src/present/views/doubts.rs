//! What could not be judged, what could have been missed, and what a published copy hides.

use super::{measure_name, rate_name};
use crate::{
    base::{
        collect::{distinct, gathered},
        text::{fold, listed, quoted},
    },
    measure::{gaps::Measure, inference::Verdict},
    present::findings::phrases::first_few,
    report::{
        Report,
        evidence::{Basis, Compared, Evidence},
        rows::{Criterion, FindingRow, WithheldRow},
        source::Decider,
    },
};

fn names(report: &Report, measures: impl IntoIterator<Item = Measure>) -> String {
    listed(
        &distinct(measures)
            .into_iter()
            .map(|it| measure_name(report, it).to_lowercase())
            .collect::<Vec<_>>(),
    )
}

pub fn unjudged(report: &Report, decider: Decider) -> Vec<String> {
    let mut items = Vec::new();
    for attribute in report.attributes() {
        for basis in report.bases() {
            let evidence = report.evidence(attribute, decider, basis);
            items.extend(unsettled(evidence));
            items.extend(could_miss(evidence));
        }
    }
    let undefined = report
        .gaps
        .iter()
        .filter(|row| (row.model, row.variant) == decider && row.reason.is_some());
    for (reason, rows) in gathered(undefined, |row| row.reason.as_deref().unwrap_or_default()) {
        let attributes = distinct(rows.iter().map(|row| row.attribute.as_str()));
        let scope = if attributes.len() == report.attributes().len() {
            String::new()
        } else {
            format!(" by {}", quoted(&attributes))
        };
        items.push(format!(
            "Not judged{scope}, because {reason}: {}.",
            names(report, rows.iter().map(|row| row.measure))
        ));
    }
    if report.recipe.positive_is.is_none() {
        items.push("Impact ratios and hidden subgroups need to know whether positive is good or bad for the person.".into());
    }
    items
}

fn unsettled(evidence: Evidence) -> Option<String> {
    let is_open = |it: &Compared| matches!(it.verdict(), Some((Verdict::Inconclusive, _)));
    let open = Measure::RATES.into_iter().flat_map(|measure| {
        evidence.compared(measure).into_iter().filter(is_open).map(move |it| (it.group, measure))
    });
    let (groups, measures): (Vec<_>, Vec<_>) = open.unzip();
    let rates = if evidence.basis == Basis::Scores {
        "scoring rate".into()
    } else {
        names(evidence.report, measures)
    };
    (!groups.is_empty()).then(|| {
        format!(
            "{}: there are too few people to settle some comparisons of {}, on the {rates}.",
            evidence.report.name_of(evidence.attribute),
            quoted(&distinct(groups)),
        )
    })
}

/// On the main question's rate, or else on who is selected.
fn could_miss(evidence: Evidence) -> Option<String> {
    let main = evidence
        .report
        .recipe
        .main
        .as_ref()
        .filter(|it| fold(&it.attribute) == fold(evidence.attribute));
    let measure = main
        .filter(|_| evidence.basis == Basis::Decisions)
        .map_or(Measure::Independence, |main| main.measure);
    let compared = evidence.compared(measure);
    let size = |it: &Compared| {
        Some(format!(
            "{:.0} points for “{}”",
            (100.0 * it.mean(|row| row.could_miss)?).ceil(),
            it.group
        ))
    };
    let sizes: Vec<_> = compared.iter().filter(|it| !it.is_disparity()).filter_map(size).collect();
    (!sizes.is_empty()).then(|| format!(
        "{}{}: in the {}, the audit could have missed a true gap of up to {}. It finds a larger one at least four times in five.",
        evidence.attribute,
        if main.is_some() { ", the main question" } else { "" },
        rate_name(evidence, measure).to_lowercase(),
        first_few(sizes, "more group"),
    ))
}

/// Impact ratios that pass their own test, but make no finding.
pub fn borderline(evidence: Evidence) -> Option<String> {
    let is_reported = |it: &FindingRow| {
        it.attribute == evidence.attribute
            && matches!(it.criterion, Criterion::Independence | Criterion::Scoring)
    };
    let mut lower = evidence.ratios();
    lower.retain(|it| {
        let is_open = matches!(it.verdict(), Some((Verdict::Inconclusive, _)) | None);
        is_open && it.rows.iter().filter(|row| row.finding == Some(true)).count() * 2 > it.runs
    });
    let groups: Vec<_> = lower.iter().map(|it| it.group).collect();
    (!groups.is_empty() && !evidence.report.findings.iter().any(is_reported)).then(|| format!(
        "Worth a closer look under Impact: by {}, the impact ratio of {} is lower than another group's when that attribute is tested alone. It is no finding once the other tests, and any reference that was named, are allowed for.",
        evidence.attribute, quoted(&groups),
    ))
}

pub fn withheld(report: &Report) -> Vec<String> {
    let size = report.recipe.smallest_group.unwrap_or_default();
    let describe = |row: &WithheldRow| {
        let who =
            row.group.as_ref().map_or("one or more classes".into(), |group| format!("“{group}”"));
        let differs = if row.disparities.is_empty() {
            String::new()
        } else {
            format!(" It has a disparity in {}.", names(report, row.disparities.iter().copied()))
        };
        format!("{}, {who}: {}.{differs}", row.attribute, row.why.explanation(size))
    };
    report.withheld.iter().map(describe).collect()
}
