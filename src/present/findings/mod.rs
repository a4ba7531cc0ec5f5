//! What the numbers show, in sentences.

pub mod adjusted;
mod amounts;
mod contrasts;
pub mod phrases;
mod population;
mod rates;
mod ratios;
pub mod stages;
mod statement;
mod strata;
pub mod trends;

use crate::{
    base::order::Arrange,
    measure::gaps::Measure,
    report::{
        Report,
        evidence::{Basis, Evidence},
        rows::{Criterion, FindingRow},
        source::{Decider, GIVEN, Model},
    },
};
use statement::Statement;

const CRITERIA: [(Criterion, &[Measure]); 4] = [
    (Criterion::Independence, &[Measure::Independence]),
    (Criterion::Separation, &[Measure::Fpr, Measure::Tpr]),
    (Criterion::Sufficiency, &[Measure::Ppv, Measure::Npv]),
    (Criterion::Accuracy, &[Measure::Oae]),
];

/// The headline model's findings, and those against a population, strongest first.
pub fn find(report: &Report) -> Vec<FindingRow> {
    let mut findings = Vec::new();
    for attribute in report.attributes() {
        let row = |criterion, decider, statements| {
            finding(report, attribute, criterion, decider, statements)
        };
        findings.extend(row(
            Criterion::Representation,
            GIVEN,
            population::statement(report, attribute).into_iter().collect(),
        ));
        for find in [amounts::find, adjusted::find, stages::find, trends::find] {
            findings.extend(find(report, attribute));
        }
        let Some(decider) = report.headline() else { continue };
        for basis in report.bases() {
            let evidence = report.evidence(attribute, decider, basis);
            let row = |criterion, decider, statements| {
                row(criterion, decider, statements)
                    .map(|it| FindingRow { of_scores: basis == Basis::Scores, ..it })
            };
            let criteria = match basis {
                Basis::Decisions => &CRITERIA[..],
                Basis::Scores => &[(Criterion::Scoring, &[Measure::Independence][..])],
            };
            for &(criterion, measures) in criteria {
                findings.extend(row(criterion, decider, statements(evidence, measures)));
            }
            let in_strata = strata::single(evidence).into_iter();
            findings.extend(
                in_strata.filter_map(|statements| row(Criterion::Stratum, decider, statements)),
            );
        }
    }
    findings.largest_first(|it| it.strength);
    findings
}

/// What there is to say on one criterion, the strongest first.
fn statements(evidence: Evidence, measures: &[Measure]) -> Vec<Statement> {
    let of = |&measure: &Measure| {
        rates::disparity(evidence, measure).or_else(|| strata::hidden_by_pooling(evidence, measure))
    };
    let mut all: Vec<_> = measures.iter().filter_map(of).collect();
    all.largest_first(|it| it.strength);
    // Of the two errors, the one that harms a person leads.
    let harmless =
        if evidence.higher_is_worse(Measure::Independence) { Measure::Tpr } else { Measure::Fpr };
    all.arrange_by_key(|it| it.measure == harmless);
    if measures.contains(&Measure::Independence) {
        all.extend(ratios::statement(evidence));
    }
    all
}

/// The first statement leads, and the others add their text.
fn finding(
    report: &Report,
    attribute: &str,
    criterion: Criterion,
    (model, variant): Decider,
    statements: Vec<Statement>,
) -> Option<FindingRow> {
    let mut text = statements.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" ");
    if criterion == Criterion::Independence {
        text += &adjusted::sequel(report, attribute, |_| true);
    }
    let ratio = statements.iter().filter_map(|it| it.ratio).reduce(f64::min);
    let Statement { measure, strength, group, against, headline, stratum, rates, interval, .. } =
        statements.into_iter().next()?;
    Some(FindingRow {
        measure,
        strength,
        provisional: model != Model::Given
            && (!report.complete || report.runs_of((model, variant)) == 1),
        text,
        group: Some(group),
        against,
        headline,
        stratum,
        ratio,
        rate: rates.map(|it| it[0]),
        against_rate: rates.map(|it| it[1]),
        low: interval.map(|it| it[0]),
        high: interval.map(|it| it[1]),
        ..FindingRow::of(attribute, criterion, (model, variant))
    })
}
