//! Ratios over time, their trend, and the drift in scores.

use super::{
    View, attributes, between, both, colour_of,
    exhibits::{self, Exhibit},
    largest_groups, with_ids,
};
use crate::{
    base::{
        collect::{distinct, gathered},
        numbers::{people, percent},
    },
    measure::{impact::FOUR_FIFTHS, ranks::Spread},
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Plot, Point, Series},
    },
    report::{Report, claims::Quantity, comparing::PeriodRow, source::GIVEN},
    words::phrases::ratio_text,
};

fn under(report: &Report, score: &Option<String>) -> String {
    score.as_ref().map(|it| format!(" under {}", report.name_of(it))).unwrap_or_default()
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    for (id, attribute) in with_ids(report, attributes(report, sheet)) {
        let own = report.periods.iter().filter(|row| row.attribute == attribute);
        let (groups, more) = largest_groups(report, attribute);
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
        sheet.figures(all.iter().map(|(_, rows)| over_time(report, rows, &groups, reach)));
        more.into_iter().for_each(|note| sheet.note(note));
        exhibits::fill(report, id, GIVEN, |it: &Exhibit| it.quantity == Quantity::Trend, sheet);
        exhibits::fill(
            report,
            id,
            GIVEN,
            |it: &Exhibit| it.view() == View::Periods && it.quantity != Quantity::Trend,
            sheet,
        );
    }
    sheet.note("A ratio is a group's raw rate of favourable decisions over the reference's; the dashed line is four-fifths. The trend is the change for each period in the group's log odds of a positive decision, less the reference's. It and each period's verdict allow for any strata and controls.");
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
        colour: colour_of(report, &first.attribute, group),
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
