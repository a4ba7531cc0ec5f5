//! Impact ratios.

use super::{CHART_ROWS, all_attributes, between, decider, local_law};
use crate::{
    base::{
        numbers::{p_value, people, percent},
        order::Arrange,
        text::capitalised,
    },
    measure::{
        gaps::Measure,
        impact::{FOUR_FIFTHS, is_below_four_fifths},
        inference::Verdict,
    },
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, INK, Mark, Row, Rows},
        findings::phrases::{ratio_text, verdict_text},
        standing::Standing,
    },
    report::{
        Report,
        evidence::{Basis, Compared, Evidence, OverRuns},
        rows::ImpactRow,
        source::GIVEN,
    },
};

type Ratio<'a> = OverRuns<'a, ImpactRow>;

pub fn anchor(evidence: Evidence) -> String {
    let place = evidence.report.attributes().iter().position(|&each| each == evidence.attribute);
    let what = if evidence.basis == Basis::Scores { "scoring" } else { "impact" };
    format!("{what}-{}", place.unwrap_or(0))
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    if report.impact.is_empty() && report.scoring.is_empty() {
        return sheet.text(match report.recipe.positive_is {
            None => "Impact ratios need to know whether a positive decision is good or bad for the person.",
            Some(_) => "Impact ratios rest on the counts of single runs, which this report leaves out.",
        });
    }
    let chosen = all_attributes(report, sheet);
    let Some(decider) = decider(report, sheet) else { return };
    sheet.note("An impact ratio is a group's rate of favourable decisions over the highest rate among known groups with at least 2% of the people. Smaller groups are starred, and may lie above 1. The shortfall is how many more of a group would have had the favourable decision at that highest rate. The dashed four-fifths mark is a US hiring rule of thumb, not a definition of fairness, and small groups often miss it by chance.");
    for attribute in chosen {
        for basis in report.bases() {
            let figure = ratios(report.evidence(attribute, decider, basis), !sheet.is_brief());
            if sheet.is_brief() && report.is_crossed(attribute) {
                sheet.table(figure.table);
            } else {
                sheet.figures([figure.with_open_table()]);
            }
        }
    }
    if decider == GIVEN && sheet.is_document() {
        sheet.heading("Local Law 144 tables");
        local_law::tables(report, sheet);
    } else if decider == GIVEN {
        sheet.fold("Local Law 144 tables", |sheet| local_law::tables(report, sheet));
    }
}

fn standing(own: &Ratio) -> Standing {
    let is_standard = own.rows.iter().all(|row| row.highest.as_deref() == Some(own.group));
    if is_standard && !own.is_disparity() { Standing::Reference } else { Standing::of(own, false) }
}

pub fn chart(evidence: Evidence) -> Rows {
    let mut all = evidence.ratios();
    all.retain(|own| !own.rows[0].unknown);

    let row = |own: &Ratio| {
        let value = own.mean(|row| row.ratio)?;
        // An interval may run far past 1, which would squeeze the ratios that matter.
        let interval = own
            .interval(|row| [row.low, row.high])
            .map(|[low, high]| [low, high.min(value.max(1.5))]);
        let hint = format!(
            "ratio {}; {}",
            ratio_text(value),
            standing(own).words(evidence).to_lowercase()
        );
        Some(Row {
            label: own.group.into(),
            marks: vec![Mark {
                value,
                interval,
                series: standing(own).series(),
                hint,
                ..Mark::default()
            }],
        })
    };
    let mut chart = Rows {
        axis: Axis::new(format!("Impact ratio of those who {}", evidence.favourable()), &[0.0]),
        rows: all.iter().filter_map(row).collect(),
        key: Standing::key(evidence, all.iter().map(standing)),
        guide: Some(FOUR_FIFTHS),
        ..Rows::default()
    };
    chart.keep_first(CHART_ROWS);
    chart
        .key
        .iter_mut()
        .filter(|(series, _)| *series == INK)
        .for_each(|(_, label)| *label = "Sets the standard".into());
    chart.rows.largest_first(|it| it.marks[0].value);
    chart
}

fn ratios(evidence: Evidence, lists_unknown: bool) -> Figure {
    let rate = capitalised(evidence.favourable().trim_start_matches("were "));
    let header = [
        "Group",
        "People",
        &rate,
        "Ratio",
        "95% interval",
        "Below four-fifths",
        "To the reference",
        "Z",
        "Fisher's p",
        "Shortfall",
        "Verdict",
    ];
    let what = if evidence.basis == Basis::Scores { "Scoring ratios" } else { "Impact ratios" };
    let mut table =
        Grid::new(format!("{what} by {}", evidence.report.name_of(evidence.attribute)), &header);
    let compared = evidence.compared(Measure::Independence);
    for own in evidence.ratios().into_iter().filter(|it| lists_unknown || !it.rows[0].unknown) {
        let (ratio, first) =
            (own.mean(|row| row.ratio).filter(|_| !own.rows[0].unknown), own.rows[0]);
        table.rows.push(vec![
            format!("{}{}", own.group, if first.small { " *" } else { "" }),
            shown(own.mean(|row| row.n), people),
            shown(own.mean(|row| Some(row.rate)), percent),
            shown(ratio, ratio_text),
            between(own.interval(|row| [row.low, row.high]), decimals),
            ratio.map_or("", |ratio| if is_below_four_fifths(ratio) { "yes" } else { "no" }).into(),
            shown(own.mean(|row| row.reference_ratio).filter(|_| !first.unknown), ratio_text),
            shown(own.mean(|row| row.z), |z| format!("{z:.2}").replace('-', "−")),
            shown(first.fisher_p.filter(|_| own.runs == 1), p_value),
            shown(own.mean(|row| row.shortfall).filter(|_| !first.unknown).map(f64::round), people),
            verdict(evidence, &own, &compared),
        ]);
    }
    Figure { anchor: Some(anchor(evidence)), ..Figure::new(Chart::Rows(chart(evidence)), table) }
}

/// Where it is not the verdict that the group has against the reference, it says why.
fn verdict(evidence: Evidence, own: &Ratio, compared: &[Compared]) -> String {
    if standing(own) == Standing::Reference {
        return "sets the standard".into();
    }
    let Some(verdict) = own.verdict() else {
        return own.rows[0].reason.clone().unwrap_or("the reference".into());
    };
    let text = verdict_text(verdict, own.runs);
    let pooled = compared.iter().find(|it| it.group == own.group);
    let beside_reference = pooled.map(|it| {
        (Standing::of(it, evidence.higher_is_worse(Measure::Independence)), &it.rows[0].reference)
    });
    let is_lower_alone =
        own.rows.iter().filter(|row| row.finding == Some(true)).count() * 2 > own.runs;
    match (verdict.0, own.rows.iter().find_map(|row| row.against.as_ref()), beside_reference) {
        (Verdict::Disparity, Some(against), _) => format!("{text}, against “{against}”"),
        (Verdict::Disparity, None, _) => text,
        (_, _, Some((Standing::WorseOff, reference))) => {
            format!("{text} among all pairs of groups; a disparity against “{reference}” alone")
        }
        (Verdict::WithinTolerance, Some(against), _) if is_lower_alone => {
            format!("{text}, though lower than “{against}” beyond chance")
        }
        (Verdict::Inconclusive, Some(against), _) if is_lower_alone => {
            format!("{text}; lower than “{against}” only if this attribute is tested alone")
        }
        (Verdict::WithinTolerance | Verdict::Inconclusive, ..) => text,
    }
}
