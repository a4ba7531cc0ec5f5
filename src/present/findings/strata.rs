//! What comparing like with like adds.

use std::collections::BTreeMap;

use super::{
    phrases::{first_few, people_of},
    statement::{Contrast, Side, Statement, nearest_zero},
};
use crate::{
    base::{numbers::points, order::Arrange, text::capitalised},
    measure::{
        gaps::Measure,
        inference::{ALPHA, Verdict},
    },
    report::{
        evidence::{Compared, Evidence, OverRuns},
        rows::{AdjustedRow, StratumRow},
    },
};

/// So many strata of an attribute get a finding of their own. The table has them all.
const MOST_STRATA: usize = 12;

fn contrast<'a>(own: &OverRuns<'a, StratumRow>) -> Option<Contrast<'a>> {
    let side = |group, fields: fn(&StratumRow) -> [f64; 2]| {
        let [rate, people] = own.interval(|row| fields(row).map(Some))?;
        Some(Side { group, rate, people: Some(people) })
    };
    Some(Contrast {
        own: side(own.group, |row| [row.rate, row.people])?,
        reference: side(&own.rows[0].reference, |row| [row.reference_rate, row.reference_people])?,
        interval: own.interval(|row| [row.difference_low, row.difference_high])?,
        agreeing: own.verdict()?.1,
    })
}

/// For each stratum that has a disparity of its own, its statements, the strongest first.
pub fn single(evidence: Evidence) -> Vec<Vec<Statement>> {
    let Some(within) = evidence.report.recipe.within.label() else { return Vec::new() };
    let mut by_stratum: BTreeMap<&str, Vec<Statement>> = BTreeMap::new();
    for measure in Measure::RATES {
        let strata = evidence.strata(measure);
        // With one stratum, its finding would be the pooled one over again.
        for (name, groups) in strata.iter().filter(|_| strata.len() > 1) {
            let contrasts: Vec<_> =
                groups.iter().filter(|it| it.is_disparity()).filter_map(contrast).collect();
            if let Some(mut statement) = Statement::of(evidence, measure, &contrasts, Some(name)) {
                statement.text = format!("Where “{within}” is “{name}”: {}", statement.text);
                by_stratum.entry(name).or_default().push(statement);
            }
        }
    }
    let mut all: Vec<_> = by_stratum.into_values().collect();
    all.iter_mut().for_each(|statements| statements.largest_first(|it| it.strength));
    all.largest_first(|statements| statements[0].strength);
    all.truncate(MOST_STRATA);
    all
}

/// Sentences to follow a pooled disparity, each with a space before it.
pub fn like_with_like(evidence: Evidence, measure: Measure, differing: &[Compared]) -> String {
    let Some(within) = evidence.report.recipe.within.label() else { return String::new() };
    let (adjusted, strata) = (evidence.adjusted(measure), evidence.strata(measure));
    let describe = |pooled: &Compared| {
        let adjusted = adjusted.iter().find(|it| it.group == pooled.group)?;
        let own = strata.iter().filter_map(|(name, groups)| {
            Some((*name, groups.iter().find(|it| it.group == pooled.group)?))
        });
        of_group(&within, pooled, adjusted, &own.collect::<Vec<_>>())
    };
    let sentences: String = differing.iter().filter_map(describe).take(3).collect();
    if sentences.is_empty() {
        sentences
    } else {
        format!("{sentences} “{within}” may itself carry bias.")
    }
}

fn of_group(
    within: &str,
    pooled: &Compared,
    adjusted: &OverRuns<AdjustedRow>,
    strata: &[(&str, &OverRuns<StratumRow>)],
) -> Option<String> {
    let (group, overall, difference) = (pooled.group, pooled.difference()?, adjusted.difference()?);
    if strata.len() == 1 && points(overall) == points(difference) {
        return None;
    }
    let showing = |sign: f64| -> Vec<_> {
        let leans = |it: &OverRuns<StratumRow>| {
            it.is_disparity() && it.difference().is_some_and(|own| own * sign > 0.0)
        };
        strata.iter().filter(|(_, it)| leans(it)).map(|(name, _)| format!("“{name}”")).collect()
    };
    let (alike, opposite) = (showing(overall), showing(-overall));
    let standing = match adjusted.verdict()?.0 {
        Verdict::Disparity if difference * overall < 0.0 => "the other way",
        Verdict::Disparity => "still a disparity",
        Verdict::WithinTolerance => "within tolerance",
        Verdict::Inconclusive => "which chance could explain",
    };
    let mut text = format!(
        " Comparing like with like within “{within}”, the difference for “{group}” is {} points, {standing}; pooled it is {}.",
        points(difference),
        points(overall),
    );
    let uneven = adjusted.rows.iter().filter(|row| row.homogeneity_p.is_some_and(|p| p < ALPHA));
    if uneven.count() * 2 > adjusted.runs && alike.len() + opposite.len() > 0 {
        text += " Its size differs between the strata.";
    }
    // A published copy leaves out the test where it leaves out some strata.
    let is_whole = adjusted.rows.iter().all(|row| row.p.is_some());
    if is_whole && strata.len() > 1 && alike.len() == strata.len() {
        text += &format!(" It holds within each “{within}” that has both groups.");
    } else if !alike.is_empty() {
        text += &format!(" It shows in {}.", first_few(alike, "other"));
    }
    if !opposite.is_empty() {
        text += &format!(" It is reversed in {}.", first_few(opposite, "other"));
    }
    Some(text)
}

/// A disparity within strata that the pooled rates do not show.
pub fn hidden_by_pooling(evidence: Evidence, measure: Measure) -> Option<Statement> {
    let within = evidence.report.recipe.within.label()?;
    let mut differing = evidence.adjusted(measure);
    differing.retain(OverRuns::is_disparity);
    let differences: Vec<_> =
        differing.iter().filter_map(|it| Some((it.group, it.difference()?))).collect();
    let harm =
        |difference: f64| if evidence.higher_is_worse(measure) { difference } else { -difference };
    let &(other, difference) = differences.iter().max_by(|a, b| harm(a.1).total_cmp(&harm(b.1)))?;
    let reference = differing[0].rows[0].reference.as_str();
    let [group, against] =
        if harm(difference) > 0.0 { [other, reference] } else { [reference, other] };
    let [who, whom] =
        [group, against].map(|name| people_of(evidence.report, evidence.attribute, name));
    let (among, event) = evidence.wording(measure);
    let among = among.map(|among| format!(" of those who {among}")).unwrap_or_default();
    let parts =
        differences.iter().map(|(group, size)| format!("{} points for “{group}”", points(*size)));
    let intervals = differing.iter().filter_map(|it| it.interval(|row| [row.low, row.high]));
    Some(Statement {
        measure,
        strength: intervals.map(nearest_zero).fold(0.0, f64::max),
        group: group.into(),
        against: Some(against.into()),
        stratum: None,
        ratio: None,
        rates: None,
        interval: None,
        headline: capitalised(&format!(
            "{who} differ from {whom} by {:.1} points, comparing like with like",
            100.0 * difference.abs()
        )),
        text: format!(
            "Pooled rates show no disparity, but comparing like with like does: within “{within}”, the share{among} who {event} differs from that of “{reference}” by {}. “{within}” may itself carry bias.",
            first_few(parts.collect(), "more group"),
        ),
    })
}
