//! One point of the trade-off: its gaps before and after, who gains and who loses, and its policy.

use super::Outcome;
use crate::{
    audit::{
        mitigation::rows::{MitigatedGroupRow, MitigationRow},
        report::Report,
        summary::{gathered, mean_of},
        words::{people, percent},
    },
    chart::{Axis, Chart, Mark, Row, Rows},
    export::blocks::{Figure, Grid, Sheet, decimals, shown},
    measure::gaps::Measure,
    recipe::mitigation::Method,
};

pub fn fill(report: &Report, outcomes: &[Outcome], sheet: &mut Sheet) {
    let [unmitigated, others @ ..] = outcomes else { return };
    if sheet.is_document() {
        for outcome in others {
            sheet.fold(&outcome.label, |sheet| describe(report, unmitigated, outcome, sheet));
        }
    } else if !others.is_empty() {
        sheet.heading("Before and after");
        sheet.note("Choose a result here, or click its point on the chart.");
        let options = others.iter().map(|outcome| (outcome.label.clone(), outcome.label.clone()));
        let aims_at_a_gap = |outcome: &Outcome| outcome.method() > Method::Blind;
        let chosen = sheet.choose(
            "point",
            "Result",
            options.collect(),
            others.iter().position(aims_at_a_gap).unwrap_or(0),
        );
        describe(report, unmitigated, &others[chosen], sheet);
    }
}

fn describe(report: &Report, before: &Outcome, after: &Outcome, sheet: &mut Sheet) {
    let by_lot = after.spread(&|row| Some(row.randomised)).filter(|share| share.mean > 0.0);
    let by_lot = by_lot.map(|share| {
        format!(" For {} of people the decision is drawn by lot.", percent(share.mean))
    });
    sheet.text(format!("{}{}", after.method().explanation(), by_lot.unwrap_or_default()));
    let cautions = gathered(after.rows.iter().flat_map(|row| &row.cautions), String::as_str);
    let runs = after.rows.len();
    sheet.list(
        cautions
            .iter()
            .map(|(text, seen)| match seen.len() {
                count if count == runs => (*text).to_owned(),
                count => format!("{text} (In {count} of {runs} runs.)"),
            })
            .collect(),
    );
    sheet.figures([gaps(before, after)]);
    sheet.table(groups(report, after));
    sheet.table(policy(report, after.rows[0]));
}

fn gaps(before: &Outcome, after: &Outcome) -> Figure {
    let mut table = Grid::new("Every gap, before and after", &["Gap", "Before", "After"]);
    let mut chart = Rows {
        axis: Axis::new("Gap", &[0.0]),
        series: vec!["Before".into(), "After".into()],
        ..Rows::default()
    };
    for measure in MitigationRow::MEASURES {
        let gap = |row: &MitigationRow| row.gap(measure);
        table.rows.push(vec![measure.label().into(), before.text(&gap), after.text(&gap)]);
        let mark = |(series, outcome): (usize, &Outcome)| {
            let spread = outcome.spread(&gap)?;
            Some(Mark {
                value: spread.mean,
                series,
                interval: super::range(&spread),
                hint: outcome.text(&gap),
                ..Mark::default()
            })
        };
        // A ratio with no upper limit would flatten the rates beside it.
        if measure != Measure::Treatment {
            let marks = [before, after].into_iter().enumerate().filter_map(mark).collect();
            chart.rows.push(Row { label: measure.label().into(), marks });
        }
    }
    Figure::new(Chart::Rows(chart), table)
}

fn groups(report: &Report, outcome: &Outcome) -> Grid {
    let mean = if outcome.rows.len() > 1 { ", mean over the runs' test rows" } else { "" };
    let header = [
        "Group",
        "People",
        "Selection rate",
        "True positive rate",
        "False positive rate",
        "Gain",
        "Lose",
    ];
    let mut table =
        Grid::new(format!("Who gains the favourable decision and who loses it{mean}"), &header);
    let rows = report.mitigated_groups.iter().filter(|row| row.is_at(outcome.rows[0]));
    for (group, rows) in gathered(rows, |row| row.group.as_str()) {
        let count = |field: fn(&MitigatedGroupRow) -> f64| {
            shown(mean_of(&rows, |row| Some(field(row))), people)
        };
        let rate = |parts: fn(&MitigatedGroupRow) -> (f64, f64)| {
            shown(
                mean_of(&rows, |row| {
                    Some(parts(row)).filter(|parts| parts.1 > 0.0).map(|(top, bottom)| top / bottom)
                }),
                percent,
            )
        };
        table.rows.push(vec![
            group.into(),
            count(|row| row.n),
            rate(|row| (row.selected, row.n)),
            rate(|row| (row.tp, row.tp + row.r#fn)),
            rate(|row| (row.fp, row.fp + row.tn)),
            count(|row| row.gained),
            count(|row| row.lost),
        ]);
    }
    table
}

fn policy(report: &Report, point: &MitigationRow) -> Grid {
    let run = if point.run > 0 { format!(", run {}", point.run) } else { String::new() };
    let mut table = Grid::new(
        format!("The policy{run}"),
        &["Group", "The favourable decision goes to", "How often"],
    );
    let is_decision = point.run == 0 && report.recipe.score.is_none();
    for row in report.policies.iter().filter(|row| row.is_at(point) && row.run == point.run) {
        let whom = match row.threshold {
            None => row.accepts.clone(),
            Some(_) if is_decision => "those who get it now".into(),
            Some(score) if point.run > 0 => {
                format!("scores of {} {}", row.accepts, decimals(score))
            }
            Some(score) => format!("scores of {} {score}", row.accepts),
        };
        table.rows.push(vec![row.group.clone(), whom, percent(row.chance)]);
    }
    table
}
