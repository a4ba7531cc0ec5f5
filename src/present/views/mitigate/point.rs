//! One point of the trade-off: its gaps before and after, who gains and who loses, and its policy.

use super::Attempt;
use crate::{
    base::{
        collect::gathered,
        numbers::{people, percent},
    },
    measure::gaps::Measure,
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Mark, Row, Rows},
    },
    recipe::mitigation::Method,
    report::{
        Report,
        caution::Caution,
        mitigation::{MitigatedGroupRow, MitigationRow},
        source::Run,
        summary::mean_of,
    },
};

pub fn fill(report: &Report, attempts: &[Attempt], sheet: &mut Sheet) {
    let [unmitigated, others @ ..] = attempts else { return };
    if sheet.is_document() {
        for attempt in others {
            sheet.fold(&attempt.label, |sheet| describe(report, unmitigated, attempt, sheet));
        }
    } else if !others.is_empty() {
        sheet.heading("Before and after");
        sheet.note("Choose a result here, or click its point on the chart.");
        let options = others.iter().map(|attempt| (attempt.label.clone(), attempt.label.clone()));
        let aims_at_a_gap = |attempt: &Attempt| attempt.method() > Method::Blind;
        let chosen = sheet.choose(
            "point",
            "Result",
            options.collect(),
            others.iter().position(aims_at_a_gap).unwrap_or(0),
        );
        describe(report, unmitigated, &others[chosen], sheet);
    }
}

fn describe(report: &Report, before: &Attempt, after: &Attempt, sheet: &mut Sheet) {
    let by_lot = after.spread(&|row| Some(row.randomised)).filter(|share| share.mean > 0.0);
    let by_lot = by_lot.map(|share| {
        format!(" For {} of people the decision is drawn by lot.", percent(share.mean))
    });
    sheet.text(format!("{}{}", after.method().explanation(), by_lot.unwrap_or_default()));
    let cautions: Vec<_> = after.rows.iter().flat_map(|row| row.cautions_to_show()).collect();
    let cautions = gathered(cautions.iter(), Caution::sentence);
    let runs = after.rows.len();
    sheet.list(
        cautions
            .iter()
            .map(|(text, seen)| match seen.len() {
                count if count == runs => text.clone(),
                count => format!("{text} (In {count} of {runs} runs.)"),
            })
            .collect(),
    );
    sheet.figures([gaps(before, after)]);
    sheet.table(groups(report, after));
    sheet.table(policy(report, after.rows[0]));
}

fn gaps(before: &Attempt, after: &Attempt) -> Figure {
    let mut table = Grid::new("Every gap, before and after", &["Gap", "Before", "After"]);
    let mut chart = Rows {
        axis: Axis::new("Gap", &[0.0]),
        series: vec!["Before".into(), "After".into()],
        ..Rows::default()
    };
    for measure in MitigationRow::MEASURES {
        let gap = |row: &MitigationRow| row.gap(measure);
        table.rows.push(vec![measure.label().into(), before.text(&gap), after.text(&gap)]);
        let mark = |(series, attempt): (usize, &Attempt)| {
            let spread = attempt.spread(&gap)?;
            Some(Mark {
                value: spread.mean,
                series,
                interval: super::range(&spread),
                hint: attempt.text(&gap),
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

fn groups(report: &Report, attempt: &Attempt) -> Grid {
    let mean = if attempt.rows.len() > 1 { ", mean over the runs' test rows" } else { "" };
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
    let rows = report.mitigated_groups.iter().filter(|row| row.is_at(attempt.rows[0]));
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
    let run = if point.run.is_split() { format!(", run {}", point.run) } else { String::new() };
    let mut table = Grid::new(
        format!("The policy{run}"),
        &["Group", "The favourable decision goes to", "How often"],
    );
    let is_decision = point.run == Run::WholeFile && report.recipe.score.is_none();
    for row in report.policies.iter().filter(|row| row.is_at(point) && row.run == point.run) {
        let whom = match row.threshold {
            None => row.accepts.to_string(),
            Some(_) if is_decision => "those who get it now".into(),
            Some(score) if point.run.is_split() => {
                format!("scores of {} {}", row.accepts, decimals(score))
            }
            Some(score) => format!("scores of {} {score}", row.accepts),
        };
        table.rows.push(vec![row.group.clone(), whom, percent(row.chance)]);
    }
    table
}
