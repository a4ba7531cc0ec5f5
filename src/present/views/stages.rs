//! The funnel by group, and each stage's ratios.

use super::{View, attributes, between, contrasts, contrasts::both};
use crate::{
    base::{
        collect::distinct,
        numbers::{people, percent},
        order::Arrange,
        text::capitalised,
    },
    measure::inference::Verdict,
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Mark, Plot, Point, Series},
        findings::{phrases::ratio_text, stages::favourable},
    },
    recipe::Desirability,
    report::{Report, comparing::StageRow},
};

const BOTTOM_LINE: &str = "Bottom line";

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let chosen = attributes(report, sheet);
    sheet.note("Each stage is audited among those who passed the one before. The bottom line is among everyone, and is judged under Gaps and Impact. Opposite gaps at two stages can cancel in it.");
    for attribute in chosen {
        let rows: Vec<_> = report.stages.iter().filter(|row| row.attribute == attribute).collect();
        let (groups, more) = contrasts::largest_groups(report, attribute);
        sheet.figures([funnel(report, attribute, &rows, &groups)]);
        more.into_iter().for_each(|note| sheet.note(note));
        sheet.figures([Figure {
            anchor: Some(contrasts::anchor(report, View::Stages, attribute)),
            table_is_open: !sheet.is_brief(),
            ..ratios(report, format!("Each stage by {}", report.name_of(attribute)), &rows)
        }]);
        let mut in_strata: Vec<_> = report
            .stage_strata
            .iter()
            .filter(|row| row.attribute == attribute && row.group != row.reference)
            .collect();
        in_strata.arrange_by_key(|row| row.verdict != Some(Verdict::Disparity));
        in_strata.retain(|row| !sheet.is_brief() || row.verdict == Some(Verdict::Disparity));
        let title = format!(
            "Each stage by {}, in each {}",
            report.name_of(attribute),
            report.recipe.within.label().unwrap_or_default()
        );
        sheet.figures([ratios(report, title, &in_strata)]);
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

fn ratios(report: &Report, title: String, rows: &[&StageRow]) -> Figure {
    let passed = capitalised(favourable(report));
    let header =
        ["Stage", "Group", "Reached it", &passed, "Rate", "Ratio", "95% interval", "Verdict"];
    let (mut table, mut marks) = (Grid::new(title, &header), Vec::new());
    for row in rows {
        let (stage, interval) = (
            row.stage.as_ref().map_or(BOTTOM_LINE.into(), |it| report.name_of(it)),
            both(row.low, row.high),
        );
        let stage =
            row.stratum.as_ref().map_or(stage.clone(), |stratum| format!("{stage}, {stratum}"));
        table.rows.push(vec![
            stage.clone(),
            row.group.clone(),
            shown(row.n, people),
            shown(row.selected, people),
            percent(row.rate),
            shown(row.ratio, ratio_text),
            between(interval, decimals),
            contrasts::verdict(report, *row, false, &row.reason),
        ]);
        let mark = |value: f64| Mark {
            value,
            interval: interval.map(|[low, high]| [low, high.min(value.max(2.0))]),
            hint: format!("ratio {}", ratio_text(value)),
            ..Mark::default()
        };
        marks.extend(row.ratio.filter(|_| row.verdict.is_some()).map(|value| {
            (format!("{stage}: {}", row.group), contrasts::standing(*row, false), mark(value))
        }));
    }
    let axis = Axis::new(
        format!("Ratio to the rate of “{}”", rows.first().map_or("", |row| &row.reference)),
        &[],
    );
    Figure::new(Chart::Rows(contrasts::dots(report, axis, Some(1.0), marks)), table)
}
