//! Each group's amounts: their spread, and their mean against the reference's.

use super::{View, attributes, between, contrasts, contrasts::both, pay};
use crate::{
    base::{
        numbers::{p_value, people, percent},
        order::Arrange,
    },
    measure::inference::Verdict,
    present::{
        blocks::{Figure, Grid, Sheet, shown},
        chart::{Axis, Chart, Mark, Shape},
        standing::Standing,
        units,
        units::{amount, audited_amount, signed, signed_percent},
    },
    report::{
        Report,
        amounts::{AmountRow, Scale},
    },
};

pub fn fill(report: &Report, sheet: &mut Sheet) {
    for attribute in attributes(report, sheet) {
        let mut rows: Vec<_> =
            report.amounts.iter().filter(|row| row.attribute == attribute).collect();
        rows.largest_first(|row| row.mean);
        let title = format!("{} by {}", audited_amount(report), report.name_of(attribute));
        let means = Figure {
            anchor: Some(contrasts::anchor(report, View::Amounts, attribute)),
            ..differences(report, format!("Mean {title}, against the reference"), &rows)
        };
        sheet.figures([spread(report, format!("The spread of {title}"), &rows).with_open_table()]);
        sheet.figures([means.with_open_table()]);
        let mut in_strata: Vec<_> = report
            .amount_strata
            .iter()
            .filter(|row| row.attribute == attribute && row.group != row.reference)
            .collect();
        in_strata.arrange_by_key(|row| row.verdict != Some(Verdict::Disparity));
        let title =
            format!("Mean {title}, in each {}", report.recipe.within.label().unwrap_or_default());
        sheet.figures([Figure {
            table_is_open: !sheet.is_brief(),
            ..differences(report, title, &in_strata)
        }]);
    }
    sheet.note(format!(
        "p is from shuffling people between the two groups, and “ranks” from Mann and Whitney's test of the whole distribution. A difference is within tolerance if its whole interval is within {} of the reference's mean. Intervals for fewer than 50 people are rough.",
        percent(report.recipe.tolerance),
    ));
    pay::fill(report, sheet);
}

fn standing(report: &Report, row: &AmountRow) -> Standing {
    contrasts::standing(row, units::higher_is_worse(report, Scale::Amount))
}

fn spread(report: &Report, title: String, rows: &[&AmountRow]) -> Figure {
    let mut table = Grid::new(
        title,
        &["Group", "People", "Mean", "95% interval", "Median", "Its interval", "Middle half"],
    );
    let mut marks = Vec::new();
    for row in rows {
        let quartiles = [row.lower_quartile, row.upper_quartile];
        table.rows.push(vec![
            row.group.clone(),
            people(row.n),
            amount(row.mean),
            between(both(row.mean_low, row.mean_high), amount),
            amount(row.median),
            between(both(row.median_low, row.median_high), amount),
            between(Some(quartiles), amount),
        ]);
        let mark = Mark {
            value: row.median,
            shape: Shape::Box { quartiles, outliers: Vec::new() },
            interval: both(row.lowest_tenth, row.highest_tenth).or(Some(quartiles)),
            hint: format!(
                "median {}; middle half {}",
                amount(row.median),
                between(Some(quartiles), amount)
            ),
            ..Mark::default()
        };
        marks.push((row.group.clone(), standing(report, row), mark));
    }
    let line = if rows.iter().any(|row| row.lowest_tenth.is_some()) {
        "; the line spans the middle 80%"
    } else {
        ""
    };
    let axis = Axis::new(format!("Median, in a box that holds the middle half{line}"), &[]);
    Figure::new(Chart::Rows(contrasts::dots(report, axis, None, marks)), table)
}

fn differences(report: &Report, title: String, rows: &[&AmountRow]) -> Figure {
    let header = [
        "Group",
        "Difference",
        "95% interval",
        "In per cent",
        "In standard deviations",
        "In medians",
        "p",
        "Ranks, p",
        "Verdict",
    ];
    let (mut table, mut marks) = (Grid::new(title, &header), Vec::new());
    for row in rows.iter().filter(|row| row.group != row.reference) {
        let label = row
            .stratum
            .as_ref()
            .map_or(row.group.clone(), |stratum| format!("{}, {stratum}", row.group));
        table.rows.push(vec![
            label.clone(),
            shown(row.difference, signed),
            between(both(row.low, row.high), signed),
            shown(row.relative, signed_percent),
            shown(row.standardised, |it| format!("{it:+.2}").replace('-', "−")),
            shown(row.median_difference, signed),
            shown(row.p, p_value),
            shown(row.rank_p, p_value),
            contrasts::verdict(
                report,
                *row,
                units::higher_is_worse(report, Scale::Amount),
                &row.reason,
            ),
        ]);
        let mark = |value| Mark {
            value,
            interval: both(row.low, row.high),
            hint: signed(value),
            ..Mark::default()
        };
        marks.extend(row.difference.map(|value| (label, standing(report, row), mark(value))));
    }
    let axis = Axis::new(
        format!("Mean less that of “{}”", rows.first().map_or("", |row| &row.reference)),
        &[],
    );
    Figure::new(Chart::Rows(contrasts::dots(report, axis, Some(0.0), marks)), table)
}
