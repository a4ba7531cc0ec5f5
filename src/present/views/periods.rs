//! Ratios over time, their trend, and the drift in scores.

use super::{View, attributes, between, contrasts, contrasts::both};
use crate::{
    base::{
        collect::{distinct, gathered},
        numbers::{p_value, people, percent},
    },
    measure::{impact::FOUR_FIFTHS, inference::Verdict, ranks::Spread},
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Plot, Point, Series},
        findings::{phrases::ratio_text, trends::widens},
    },
    report::{Report, comparing::PeriodRow},
};

fn under(report: &Report, score: &Option<String>) -> String {
    score.as_ref().map(|it| format!(" under {}", report.name_of(it))).unwrap_or_default()
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    for attribute in attributes(report, sheet) {
        let own = report.periods.iter().filter(|row| row.attribute == attribute);
        let (groups, more) = contrasts::largest_groups(report, attribute);
        let all = gathered(own.clone(), |row| &row.score);
        // One scale, so that the scores can be compared by eye.
        let ratios = Spread::of(
            own.filter(|row| groups.contains(&row.group.as_str()))
                .flat_map(|row| [row.ratio, row.low, drawn_high(row)])
                .flatten(),
        );
        let reach = ratios.map_or([0.0, 1.0], |it| {
            [(it.least * 10.0).floor() / 10.0, (it.most * 10.0).ceil() / 10.0]
        });
        let mut figures: Vec<_> =
            all.iter().map(|(_, rows)| over_time(report, rows, &groups, reach)).collect();
        figures
            .iter_mut()
            .take(1)
            .for_each(|it| it.anchor = Some(contrasts::anchor(report, View::Periods, attribute)));
        sheet.figures(figures);
        more.into_iter().for_each(|note| sheet.note(note));
        sheet.table(trends(report, attribute));
    }
    sheet.note("A ratio is a group's rate of favourable decisions over the reference's; the dashed line is four-fifths. The trend is the change for each period in the group's log odds, less the reference's. It looks for a steady change, and may miss one bad period.");
    drift(report, sheet);
}

/// An interval may run far past 1, which would squeeze the ratios that matter.
fn drawn_high(row: &PeriodRow) -> Option<f64> {
    Some(row.high?.min(row.ratio?.max(1.5)))
}

fn over_time(report: &Report, rows: &[&PeriodRow], groups: &[&str], reach: [f64; 2]) -> Figure {
    let (first, periods) = (rows[0], distinct(rows.iter().map(|row| row.period.clone())));
    let title = format!(
        "Ratios by {} in each period{}",
        report.name_of(&first.attribute),
        under(report, &first.score)
    );
    let mut table =
        Grid::new(title, &["Period", "Group", "People", "Favourable", "Ratio", "95% interval"]);
    table.rows.extend(rows.iter().map(|row| {
        vec![
            row.period.clone(),
            row.group.clone(),
            shown(row.n, people),
            percent(row.rate),
            shown(row.ratio, ratio_text),
            between(both(row.low, row.high), decimals),
        ]
    }));
    let point = |row: &&PeriodRow| {
        Some(Point {
            x: periods.iter().position(|it| *it == row.period)? as f64,
            y: row.ratio?,
            y_interval: both(row.low, drawn_high(row)),
            hint: format!("{}, {}: {}", row.group, row.period, ratio_text(row.ratio?)),
            ..Point::default()
        })
    };
    let line = |group: &&str| Series {
        label: (*group).into(),
        points: rows.iter().filter(|row| row.group == *group).filter_map(point).collect(),
        joined: true,
        dotted: true,
        chosen: None,
    };
    let series: Vec<_> =
        groups.iter().filter(|group| **group != first.reference).map(line).collect();
    let whose =
        if let [only] = &series[..] { format!(" of “{}”", only.label) } else { String::new() };
    let plot = Plot {
        guide: Some([[-1.0, FOUR_FIFTHS], [periods.len() as f64, FOUR_FIFTHS]])
            .filter(|_| reach[0] < FOUR_FIFTHS),
        x: Axis::named("Period", periods.clone()),
        y: Axis::new(format!("Ratio{whose} to “{}”", first.reference), &reach),
        series,
    };
    Figure::new(Chart::Plot(plot), table)
}

fn trends(report: &Report, attribute: &str) -> Grid {
    let mut table = Grid::new(
        format!("Trends by {}", report.name_of(attribute)),
        &["Group", "Score", "Trend", "95% interval", "p", "Verdict"],
    );
    for row in report.trends.iter().filter(|row| row.attribute == attribute) {
        let verdict = match row.verdict {
            Some(Verdict::Disparity) if widens(report, row) => "the gap widens".into(),
            Some(Verdict::Disparity) => {
                "a change beyond chance, but the gap does not end wider".into()
            }
            Some(Verdict::Inconclusive | Verdict::WithinTolerance) => {
                "no trend beyond chance".into()
            }
            None => row.reason.clone().unwrap_or_default(),
        };
        table.rows.push(vec![
            row.group.clone(),
            row.score.clone().unwrap_or_default(),
            shown(row.slope, decimals),
            between(both(row.low, row.high), decimals),
            shown(row.p, p_value),
            verdict,
        ]);
    }
    table
}

fn drift(report: &Report, sheet: &mut Sheet) {
    let mut table = Grid::new(
        "Drift in the scores, against the first period",
        &["Period", "Score", "Stability index"],
    );
    for ((score, period), rows) in
        gathered(report.periods.iter().filter(|row| row.drift.is_some()), |row| {
            (&row.score, &row.period)
        })
    {
        table.rows.push(vec![
            period.clone(),
            score.clone().unwrap_or_default(),
            shown(rows[0].drift, decimals),
        ]);
    }
    if !table.rows.is_empty() {
        sheet.table(table);
        sheet.note("By a lenders' rule of thumb, an index under 0.1 is stable and one over 0.25 is a large shift. A period of under 200 people may pass 0.1 by chance.");
    }
}
