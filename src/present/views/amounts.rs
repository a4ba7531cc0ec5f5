//! Each group's amounts: their spread, and their mean and median against the reference's.

use super::{
    CHART_ROWS, View, attributes, between, both,
    exhibits::{self, Exhibit, Kind},
    pay, with_ids,
};
use crate::{
    base::{
        numbers::{people, percent},
        order::Arrange,
    },
    present::{
        blocks::{Figure, Grid, Sheet, shown},
        chart::{Axis, Chart, Mark, NEUTRAL, Row, Rows, Shape},
    },
    report::{Report, amounts::AmountRow, source::GIVEN},
    words::{
        figures::{about, amount, trimmed},
        phrases::audited_amount,
    },
};

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let leads: Vec<_> =
        report.claims.findings(None).iter().map(|it| Exhibit::of(&it.lead)).collect();
    for (id, attribute) in with_ids(report, attributes(report, sheet)) {
        let mut rows: Vec<_> =
            report.amounts.iter().filter(|row| row.attribute == attribute).collect();
        rows.largest_first(|row| row.mean.unwrap_or(f64::MIN));
        let title =
            format!("The spread of {} by {}", audited_amount(report), report.name_of(attribute));
        sheet.figures([spread(title, &rows, report.is_published()).with_open_table()]);
        // On paper, any other exhibit needs a finding to lead.
        let is_brief = sheet.is_brief();
        let is_printed =
            |it: &Exhibit| (it.kind == Kind::Raw && it.quantity.is_amount()) || leads.contains(it);
        exhibits::fill(
            report,
            id,
            GIVEN,
            |it: &Exhibit| it.view() == View::Amounts && (!is_brief || is_printed(it)),
            sheet,
        );
    }
    let tolerance = match report.recipe.amount.as_ref().and_then(|it| it.tolerance) {
        Some(units) => amount(units),
        None => format!(
            "both {} of the reference's value and a fifth of a standard deviation",
            percent(report.recipe.tolerance)
        ),
    };
    sheet.note(format!(
        "For a mean, p is the larger of a shuffle's and a bootstrap's, and for a median a bootstrap's. A gap is within tolerance if its whole interval is within {tolerance}."
    ));
    pay::fill(report, sheet);
}

fn spread(title: String, rows: &[&AmountRow], is_rounded: bool) -> Figure {
    let figure = |value: f64| if is_rounded { about(amount(value)) } else { amount(value) };
    let end = |value: f64| if is_rounded { trimmed(&amount(value)) } else { amount(value) };
    let mut table = Grid::new(
        title,
        &["Group", "People", "Mean", "95% interval", "Median", "Its interval", "Middle half"],
    );
    let line = if rows.iter().any(|row| row.lowest_tenth.is_some()) {
        "; the line spans the middle 80%"
    } else {
        ""
    };
    let mut chart = Rows {
        axis: Axis::new(format!("Median, in a box that holds the middle half{line}"), &[]),
        ..Rows::default()
    };
    for row in rows {
        let quartiles = both(row.lower_quartile, row.upper_quartile);
        table.rows.push(vec![
            row.group.clone(),
            people(row.n),
            shown(row.mean, figure),
            between(both(row.mean_low, row.mean_high), end),
            shown(row.median, figure),
            between(both(row.median_low, row.median_high), end),
            between(quartiles, end),
        ]);
        let mark = |median: f64| Mark {
            value: median,
            series: NEUTRAL,
            shape: quartiles
                .map_or(Shape::Dot, |quartiles| Shape::Box { quartiles, outliers: Vec::new() }),
            interval: both(row.lowest_tenth, row.highest_tenth).or(quartiles),
            hint: format!("median {}", amount(median)),
            ..Mark::default()
        };
        chart.rows.extend(
            row.median.map(|median| Row { label: row.group.clone(), marks: vec![mark(median)] }),
        );
    }
    chart.keep_first(CHART_ROWS);
    Figure::new(Chart::Rows(chart), table.leading_with(&["Mean"]))
}
