//! The overview's grid of groups against questions.

use super::{
    View, contrasts, further, further::FurtherColumn, groups, impact, rate_name, strata, target,
};
use crate::{
    base::{
        numbers::percent,
        order::Arrange,
        text::{counted, quoted},
    },
    measure::gaps::Measure,
    present::{
        scoreboard::{Cell, Scoreboard, Standings},
        standing::Standing,
    },
    report::{
        Report,
        evidence::{Basis, Evidence, OverRuns},
        rows::StratumRow,
        source::{Decider, GIVEN},
    },
};

/// Of each attribute, so many groups are listed: those who are worse off, and then the largest.
const GROUPS_LISTED: usize = 6;

#[derive(Clone, Copy)]
enum Query {
    Rates(Basis, &'static [Measure]),
    Strata(Basis),
}

fn queries(report: &Report, decider: Decider) -> Vec<(String, Query)> {
    let mut all = vec![
        ("Who is selected".to_owned(), Query::Rates(Basis::Decisions, &[Measure::Independence])),
        (
            "Who bears the errors".into(),
            Query::Rates(Basis::Decisions, &[Measure::Fpr, Measure::Tpr]),
        ),
        (
            "What a decision means".into(),
            Query::Rates(Basis::Decisions, &[Measure::Ppv, Measure::Npv]),
        ),
        ("Who scores well".into(), Query::Rates(Basis::Scores, &[Measure::Independence])),
    ];
    let within = report.recipe.within.label().zip(report.bases().first().copied());
    all.extend(within.map(|(within, basis)| {
        (format!("In a single {}", report.name_of(&within)), Query::Strata(basis))
    }));
    let is_answered = |attribute: &str, query: Query| match query {
        Query::Rates(basis, measures) => measures.iter().any(|&it| {
            report
                .evidence(attribute, decider, basis)
                .compared(it)
                .iter()
                .any(|own| own.difference().is_some())
        }),
        Query::Strata(basis) => {
            !report.evidence(attribute, decider, basis).strata(Measure::Independence).is_empty()
        }
    };
    all.retain(|&(_, query)| {
        report.attributes().iter().any(|attribute| is_answered(attribute, query))
    });
    all
}

pub fn scoreboard(report: &Report) -> Scoreboard {
    let decider = report.headline().unwrap_or(GIVEN);
    let (queries, further) = (queries(report, decider), further::columns(report));
    let mut attributes = report.attributes();
    if attributes.iter().any(|it| !report.is_crossed(it)) {
        attributes.retain(|it| !report.is_crossed(it));
    }
    let attributes: Vec<_> = attributes
        .into_iter()
        .filter_map(|it| standings(report, it, decider, &queries, &further))
        .collect();
    let knows = report.recipe.positive_is.is_some();
    let key =
        [Standing::WorseOff, Standing::BetterOff, Standing::WithinTolerance, Standing::NotJudged];
    Scoreboard {
        questions: queries
            .into_iter()
            .map(|(title, _)| title)
            .chain(further.into_iter().map(|it| it.title))
            .collect(),
        attributes,
        key: key
            .map(|it| {
                (
                    it,
                    if it == Standing::NotJudged {
                        "Not judged: inconclusive or undefined"
                    } else {
                        it.label(knows)
                    }
                    .into(),
                )
            })
            .into(),
    }
}

fn standings(
    report: &Report,
    attribute: &str,
    decider: Decider,
    queries: &[(String, Query)],
    further: &[FurtherColumn],
) -> Option<Standings> {
    let (mut others, reference) = compared_groups(report, attribute, decider)?;
    others.retain(|group| contrasts::is_known(report, attribute, group));
    let line = |group: &str| {
        let cell = |&(_, query): &(String, Query)| match query {
            Query::Rates(basis, measures) => {
                of_rates(report.evidence(attribute, decider, basis), measures, group)
            }
            Query::Strata(basis) => of_strata(report.evidence(attribute, decider, basis), group),
        };
        let further = further.iter().map(|column| column.cell(report, attribute, group));
        (group.to_owned(), queries.iter().map(cell).chain(further).collect::<Vec<_>>())
    };
    let mut groups: Vec<_> = others.into_iter().map(line).collect();
    groups.arrange_by_key(|(_, cells)| cells.iter().all(|it| it.standing != Standing::WorseOff));
    let mut title = format!("{}, against “{reference}”", report.name_of(attribute));
    if groups.len() > GROUPS_LISTED {
        title += &format!(
            " ({} under {})",
            counted(groups.len() - GROUPS_LISTED, "more group"),
            if report.amounts.is_empty() { "Gaps" } else { "Amounts" }
        );
        groups.truncate(GROUPS_LISTED);
    }
    (!groups.is_empty()).then_some(Standings { title, groups })
}

/// The groups that are set against the reference, the most numerous first, and the reference.
fn compared_groups<'a>(
    report: &'a Report,
    attribute: &'a str,
    decider: Decider,
) -> Option<(Vec<&'a str>, &'a str)> {
    let Some(&basis) = report.bases().first() else {
        let mut rows: Vec<_> = report
            .amounts
            .iter()
            .filter(|row| row.attribute == attribute && row.group != row.reference)
            .collect();
        rows.largest_first(|row| row.n);
        return Some((
            rows.iter().map(|row| row.group.as_str()).collect(),
            &rows.first()?.reference,
        ));
    };
    let compared = report.evidence(attribute, decider, basis).compared(Measure::Independence);
    Some((compared.iter().map(|it| it.group).collect(), &compared.first()?.rows[0].reference))
}

fn of_rates(evidence: Evidence, measures: &[Measure], group: &str) -> Cell {
    let cell = |&measure: &Measure| {
        let compared = evidence.compared(measure);
        let own = compared.iter().find(|it| it.group == group);
        let standing = own.map_or(Standing::NotJudged, |own| {
            Standing::of(own, evidence.higher_is_worse(measure))
        });
        let rates = own.and_then(|own| own.interval(|row| [row.rate, row.reference_rate]));
        let rates = rates.map_or("undefined".into(), |rates| rates.map(percent).join(" against "));
        let hint =
            format!("{}. {}: {rates}.", standing.words(evidence), rate_name(evidence, measure));
        Cell {
            standing,
            hint,
            link: target(View::Gaps, evidence, measure, groups::anchor(evidence, measure)),
        }
    };
    let mut cells: Vec<_> = measures.iter().map(cell).collect();
    if measures == [Measure::Independence] && cells[0].standing != Standing::BetterOff {
        cells.extend(of_ratio(evidence, group));
    }
    cells.arrange_by_key(|it| it.standing.precedence());
    let hint = cells.iter().map(|it| it.hint.as_str()).collect::<Vec<_>>().join(" ");
    Cell { hint, ..cells.swap_remove(0) }
}

/// Impact ratios have a test of their own, which may find what the comparison with the reference does not.
fn of_ratio(evidence: Evidence, group: &str) -> Option<Cell> {
    let ratios = evidence.ratios();
    let higher_than = |lower: &str| {
        let own = ratios.iter().find(|it| it.group == lower && it.is_disparity())?;
        own.rows.iter().find_map(|row| row.against.as_deref())
    };
    let reference = evidence.compared(Measure::Independence).first()?.rows[0].reference.as_str();
    let (standing, other) = match higher_than(group) {
        Some(other) => (Standing::WorseOff, other),
        None if higher_than(reference) == Some(group) => (Standing::BetterOff, reference),
        None => return None,
    };
    Some(Cell {
        standing,
        hint: format!("{} than “{other}” by the impact ratio.", standing.label(true)),
        link: target(View::Impact, evidence, Measure::Independence, impact::anchor(evidence)),
    })
}

fn of_strata(evidence: Evidence, group: &str) -> Cell {
    let measure = Measure::Independence;
    let own = |(name, groups): (_, Vec<_>)| {
        let own = groups.iter().find(|it: &&OverRuns<StratumRow>| it.group == group)?;
        Some((Standing::of(own, evidence.higher_is_worse(measure)), name))
    };
    let all: Vec<(Standing, &str)> = evidence.strata(measure).into_iter().filter_map(own).collect();
    let describe = |wanted: Standing| {
        let names: Vec<_> = all.iter().filter(|it| it.0 == wanted).map(|it| it.1).collect();
        (!names.is_empty()).then(|| format!("{} in {}.", wanted.words(evidence), quoted(&names)))
    };
    let hints =
        [Standing::WorseOff, Standing::BetterOff, Standing::WithinTolerance, Standing::NotJudged]
            .map(describe);
    Cell {
        standing: all
            .iter()
            .map(|it| it.0)
            .min_by_key(|&it| it.precedence())
            .unwrap_or(Standing::NotJudged),
        hint: hints.into_iter().flatten().collect::<Vec<_>>().join(" "),
        link: target(View::Gaps, evidence, measure, strata::anchor(evidence, measure)),
    }
}
