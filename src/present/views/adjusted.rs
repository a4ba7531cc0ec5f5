//! The raw and the adjusted gap side by side, what accounts for the difference, and what closing it would cost.

use super::{View, attributes, between, contrasts, contrasts::both, drivers};
use crate::{
    base::{
        collect::{distinct, gathered},
        numbers::p_value,
        text::quoted,
    },
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Mark, Rows},
        findings::adjusted::NO_PROOF,
        standing::Standing,
        units,
        units::amount,
    },
    report::{
        Report,
        amounts::{RegressionRow, Scale},
    },
};

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let chosen = attributes(report, sheet);
    let Some(first) = report.regressions.first() else { return };
    sheet.text(format!("The adjusted gap compares people who are alike in {}. It does not replace the raw gap. {NO_PROOF}", quoted(&first.controls)));
    for attribute in chosen {
        let own = report.regressions.iter().filter(|row| row.attribute == attribute);
        for (place, (target, rows)) in gathered(own, |row| &row.target).into_iter().enumerate() {
            let anchor = (place == 0).then(|| contrasts::anchor(report, View::Adjusted, attribute));
            sheet.figures([Figure { anchor, ..gaps(report, &rows).with_open_table() }]);
            for caution in distinct(rows.iter().flat_map(|row| &row.cautions)) {
                let groups: Vec<_> = rows
                    .iter()
                    .filter(|row| row.cautions.contains(caution))
                    .map(|row| &row.group)
                    .collect();
                sheet.warn(format!("{}: {caution}", quoted(&groups)));
            }
            drivers::fill(report, attribute, Some(target), sheet);
            costs(report, &rows, sheet);
        }
    }
}

fn gaps(report: &Report, rows: &[&RegressionRow]) -> Figure {
    let (first, scale) = (rows[0], rows[0].scale);
    let (gap, higher_is_worse) =
        (|value| units::gap(scale, value), units::higher_is_worse(report, scale));
    let title = format!(
        "The gap in {} by {}, raw and adjusted",
        units::subject(report, scale, &first.target),
        report.name_of(&first.attribute)
    );
    let mut table = Grid::new(
        title,
        &["Group", "Raw", "Adjusted", "95% interval", "Odds ratio", "p", "Verdict"],
    );
    let drawn = |value: f64| if scale == Scale::LogPoints { libm::expm1(value) } else { value };
    let mut marks = Vec::new();
    for row in rows {
        let interval = both(row.low, row.high);
        table.rows.push(vec![
            row.group.clone(),
            shown(row.raw, gap),
            shown(row.adjusted, gap),
            between(interval, gap).replacen(" points", "", 1),
            shown(row.odds_ratio, decimals),
            shown(row.p, p_value),
            contrasts::verdict(report, *row, higher_is_worse, &row.reason),
        ]);
        let mark = |value: f64| Mark {
            value: drawn(value),
            interval: interval.map(|ends| ends.map(drawn)),
            ring: row.raw.map(drawn),
            hint: format!("raw {}, adjusted {}", shown(row.raw, gap), gap(value)),
            ..Mark::default()
        };
        marks.extend(row.adjusted.map(|value| {
            (row.group.clone(), contrasts::standing(*row, higher_is_worse), mark(value))
        }));
    }
    let label = format!(
        "Adjusted gap to “{}”{}",
        first.reference,
        if scale == Scale::LogPoints { ", in geometric means" } else { "" }
    );
    let axis = Axis {
        percent: matches!(scale, Scale::LogPoints | Scale::Decision),
        ..Axis::new(label, &[])
    };
    Figure::new(
        Chart::Rows(Rows {
            ring: Some("Raw gap".into()),
            ..contrasts::dots(report, axis, Some(0.0), marks)
        }),
        table,
    )
}

fn costs(report: &Report, rows: &[&RegressionRow], sheet: &mut Sheet) {
    let is_owed = |row: &&&RegressionRow| {
        contrasts::standing(**row, units::higher_is_worse(report, row.scale)) == Standing::WorseOff
    };
    let describe = |row: &&RegressionRow| {
        let way = if row.cost? > 0.0 { "rise" } else { "fall" };
        Some(format!(
            "For “{}”, “{}” would {way} by {} in all.",
            row.group,
            report.name_of(&row.target),
            amount(row.cost?.abs())
        ))
    };
    let costs: Vec<_> = rows.iter().filter(is_owed).filter_map(describe).collect();
    if !costs.is_empty() {
        sheet.heading("What closing the adjusted gap would cost");
        sheet.list(costs);
        sheet.note("A total is in the column's own units, summed over the group's rows: for hourly pay, it is the cost of one hour. It says nothing of what any one person is owed, and totals for groups that share people cannot be added.");
    }
}
