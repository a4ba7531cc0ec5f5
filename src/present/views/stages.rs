//! The funnel by group, and each stage's ratios.

use super::{
    View, attributes, colour_of,
    exhibits::{self, Exhibit},
    largest_groups, with_ids,
};
use crate::{
    base::{collect::distinct, numbers::percent},
    present::{
        blocks::{Figure, Grid, Sheet, shown},
        chart::{Axis, Chart, Plot, Point, Series},
    },
    recipe::Desirability,
    report::{Report, comparing::StageRow, source::GIVEN},
};

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let chosen = with_ids(report, attributes(report, sheet));
    sheet.note("Each stage is audited among those who passed the one before. The bottom line is among everyone, and is judged under Gaps and Impact. Opposite gaps at two stages can cancel in it.");
    for (id, attribute) in chosen {
        let rows: Vec<_> = report.stages.iter().filter(|row| row.attribute == attribute).collect();
        let (groups, more) = largest_groups(report, attribute);
        sheet.figures([funnel(report, attribute, &rows, &groups)]);
        more.into_iter().for_each(|note| sheet.note(note));
        exhibits::fill(report, id, GIVEN, |it: &Exhibit| it.view() == View::Stages, sheet);
    }
}

fn funnel(report: &Report, attribute: &str, rows: &[&StageRow], groups: &[&str]) -> Figure {
    let stages = distinct(rows.iter().filter_map(|row| row.stage.as_ref()));
    let names: Vec<_> =
        ["Start".into()].into_iter().chain(stages.iter().map(|it| report.name_of(it))).collect();
    let header: Vec<_> =
        ["Group"].into_iter().chain(names[1..].iter().map(String::as_str)).collect();
    let mut table = Grid::new(
        format!("Who is still in after each stage, by {}", report.name_of(attribute)),
        &header,
    );
    let left_after = |group: &str| {
        let mut left = Some(1.0);
        let pass = |stage: &&String| {
            let rate = rows
                .iter()
                .find(|row| row.group == group && row.stage.as_ref() == Some(stage))
                .map(|row| row.rate);
            left = left.zip(rate).map(|(left, rate)| {
                left * if report.recipe.positive_is == Some(Desirability::Bad) {
                    1.0 - rate
                } else {
                    rate
                }
            });
            left
        };
        stages.iter().map(pass).collect::<Vec<_>>()
    };
    for group in distinct(rows.iter().map(|row| &row.group)) {
        table.rows.push(
            [group.clone()]
                .into_iter()
                .chain(left_after(group).into_iter().map(|it| shown(it, percent)))
                .collect(),
        );
    }
    let line = |group: &&str| {
        let shares = [1.0].into_iter().chain(left_after(group).into_iter().flatten()).enumerate();
        let point = |(place, y): (usize, f64)| Point {
            x: place as f64,
            y,
            hint: format!("{group}, {}: {}", names[place], percent(y)),
            ..Point::default()
        };
        Series {
            label: (*group).into(),
            points: shares.map(point).collect(),
            joined: true,
            dotted: true,
            colour: colour_of(report, attribute, group),
            chosen: None,
        }
    };
    let series = groups.iter().map(line).collect();
    Figure::new(
        Chart::Plot(Plot {
            x: Axis::named("Stage", names.clone()),
            y: Axis::percent("Share of the group still in", &[0.0, 1.0]),
            series,
            guide: None,
        }),
        table,
    )
}
