//! Class sizes, balance indices and representation.

use super::{
    CHART_ROWS, attributes, between, early_warning,
    exhibits::{Exhibit, Kind},
    mean_and_spread, with_ids,
};
use crate::{
    base::{
        ids::AttributeId,
        numbers::{people, percent, percents},
        order::Arrange,
    },
    measure::{amounts, balance::Index},
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Mark, Row, Rows, Shape},
    },
    report::{
        Report,
        claims::Quantity,
        rows::BalanceRow,
        source::{GIVEN, Run},
    },
    words::{glossary, verdicts},
};

const UNKNOWN_COUNTED: &str = "The indices below count unknown answers as classes too, as the study does. The early warning leaves them out.";

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let shown =
        if report.models.is_empty() { report.attributes() } else { attributes(report, sheet) };
    if sheet.is_brief() && !report.models.is_empty() {
        of_every_attribute(report, &shown, sheet);
        return sheet.figures(
            with_ids(report, shown)
                .into_iter()
                .map(|(id, _)| representation(report, id).with_open_table()),
        );
    }
    for (id, attribute) in with_ids(report, shown) {
        sheet.heading(report.name_of(attribute));
        let warning = early_warning::of(report, attribute);
        if warning.is_flagged {
            sheet.warn(warning.text)
        } else {
            sheet.text(warning.text)
        }
        if warning.unknown > 0.0 {
            sheet.note(UNKNOWN_COUNTED);
        }
        let figures = [classes(report, attribute), indices(report, attribute)];
        if sheet.is_brief() {
            figures.into_iter().for_each(|figure| sheet.table(figure.table));
        } else {
            sheet.figures(figures);
        }
        sheet.figures([representation(report, id).with_open_table()]);
        sheet.fold(format!("How equal the amounts of {attribute} are"), |sheet| {
            sheet.figures([equality(report, attribute).with_open_table()])
        });
    }
    sheet.fold("What the indices mean", |sheet| {
        sheet.list(glossary::INDICES.map(String::from).to_vec())
    });
}

fn whole_file<'a>(report: &'a Report, attribute: &'a str) -> impl Iterator<Item = &'a BalanceRow> {
    report.balance.iter().filter(move |row| row.attribute == attribute && row.run == Run::WholeFile)
}

/// The classes' sizes stand beside their rates.
pub fn of_every_attribute(report: &Report, attributes: &[&str], sheet: &mut Sheet) {
    let indices = report.recipe.all_indices();
    let mut table = Grid::new("Balance, from 0 for concentrated to 1 for even", &["Attribute"]);
    table.header.extend(indices.iter().map(|index| index.label()));
    for attribute in attributes {
        let cell = |index: &Index| {
            let row = whole_file(report, attribute).find(|row| row.index == index.name());
            match (
                row.and_then(|row| row.value),
                row.is_some_and(|it| it.higher_risk == Some(true)),
            ) {
                (Some(value), true) => decimals(value) + ", uneven",
                (None, true) => "uneven".into(),
                (value, false) => shown(value, decimals),
            }
        };
        table.rows.push(
            [report.name_of(attribute)].into_iter().chain(indices.iter().map(cell)).collect(),
        );
    }
    if attributes.iter().any(|it| report.classes_of(it).any(|row| row.unknown)) {
        sheet.note(UNKNOWN_COUNTED);
    }
    sheet.table(table);
}

/// The largest class first.
fn sizes<'a>(report: &'a Report, attribute: &str) -> Vec<(&'a str, f64)> {
    let rows =
        report.classes.iter().filter(|row| row.attribute == attribute && row.run == Run::WholeFile);
    let mut sizes: Vec<_> = rows.map(|row| (row.class.as_str(), row.count)).collect();
    sizes.largest_first(|it| it.1);
    sizes
}

fn classes(report: &Report, attribute: &str) -> Figure {
    let sizes = sizes(report, attribute);
    let total: f64 = sizes.iter().map(|(_, count)| count).sum();
    // Without every class and its exact count, a share would not be the audit's.
    let has_shares = !report.hides_classes_of(attribute) && report.data.rounded_to.is_none();
    let axis = if has_shares {
        Axis::percent("Share of people", &[0.0])
    } else {
        Axis::new("People", &[0.0])
    };
    let mut chart = Rows { axis, ..Rows::default() };
    let mut table = Grid::new(
        format!("Classes of {}", report.name_of(attribute)),
        &["Class", "People", "Share"],
    );
    for (class, count) in sizes {
        let share = has_shares.then_some(count / total);
        let (value, written) = (share.unwrap_or(count), share.map(percent).unwrap_or_default());
        let hint = format!("{} people, {written}", people(count)).trim_end_matches(", ").into();
        chart.rows.push(Row {
            label: class.into(),
            marks: vec![Mark { value, shape: Shape::Bar, hint, ..Mark::default() }],
        });
        table.rows.push(vec![class.into(), people(count), written]);
    }
    chart.keep_first(CHART_ROWS);
    Figure::new(Chart::Rows(chart), table)
}

fn indices(report: &Report, attribute: &str) -> Figure {
    let series = vec!["No flag".into(), "Flagged as uneven".into()];
    let mut chart = Rows {
        axis: Axis::new("0 is concentrated, 1 is even; the threshold is dashed", &[0.0, 1.0]),
        series,

        ..Rows::default()
    };
    let mut table = Grid::new(
        format!("Balance of {}", report.name_of(attribute)),
        &["Index", "Whole file", "Training rows", "Threshold", "Flag"],
    );
    for row in whole_file(report, attribute) {
        let (Some(index), Some(value), Some(flagged)) =
            (Index::parse(&row.index), row.value, row.higher_risk)
        else {
            continue;
        };
        let runs = report.balance.iter().filter(|other| {
            other.run.is_split() && other.attribute == attribute && other.index == row.index
        });
        let threshold = report.recipe.risk.threshold(index);
        let mark = Mark {
            value,
            series: flagged.into(),
            limit: Some(threshold),
            hint: decimals(value),
            ..Mark::default()
        };
        chart.rows.push(Row { label: index.label(), marks: vec![mark] });
        let flag = if flagged { "uneven" } else { "none" };
        table.rows.push(vec![
            index.label(),
            decimals(value),
            mean_and_spread(runs.filter_map(|run| run.value)),
            threshold.to_string(),
            flag.into(),
        ]);
    }
    Figure::new(Chart::Rows(chart), table)
}

fn equality(report: &Report, attribute: &str) -> Figure {
    let mut chart = Rows {
        axis: Axis::new("1 when everyone has the same amount", &[0.0, 1.0]),
        ..Rows::default()
    };
    let mut table =
        Grid::new(format!("Equality of {attribute}"), &["Index", "Value", "Undefined because"]);
    for (name, label) in amounts::NAMES.into_iter().zip(amounts::LABELS) {
        let Some(row) = whole_file(report, attribute).find(|row| row.index == name) else {
            continue;
        };
        let marks = row.value.map(|value| Mark { value, hint: decimals(value), ..Mark::default() });
        chart.rows.push(Row { label: label.into(), marks: marks.into_iter().collect() });
        table.rows.push(vec![
            label.into(),
            shown(row.value, decimals),
            row.reason.clone().unwrap_or_default(),
        ]);
    }
    Figure::new(Chart::Rows(chart), table)
}

fn representation(report: &Report, attribute: AttributeId) -> Figure {
    let exhibit = Exhibit { attribute, decider: GIVEN, kind: Kind::Raw, quantity: Quantity::Share };
    let names = &report.claims.names;
    let mut chart = Rows {
        axis: Axis::percent("Share of people whose class is known", &[0.0]),
        series: vec!["In the file, with 95% interval".into()],
        ring: Some("In the population".into()),
        ..Rows::default()
    };
    let mut table = Grid::new(
        format!("{} against the population", report.name_of(&names.attribute(attribute).name)),
        &["Class", "In the file", "95% interval", "In the population", "Ratio", "Verdict"],
    );
    for claim in exhibit.claims(report) {
        let Some([share, population]) = claim.values() else { continue };
        let [class, _] = claim.key.labels(names);
        let [own, theirs] = percents([share, population]);
        let interval = claim.sides[0].interval;
        let mark = Mark {
            value: share,
            interval,
            ring: Some(population),
            hint: format!("{own} against {theirs}"),
            ..Mark::default()
        };
        chart.rows.push(Row { label: class.into(), marks: vec![mark] });
        let ratio = shown(claim.ratio.map(|it| it.value), decimals);
        table.rows.push(vec![
            class.into(),
            own,
            between(interval, percent),
            theirs,
            ratio,
            verdicts::verdict(report, claim),
        ]);
    }
    Figure { anchor: Some(exhibit.anchor()), ..Figure::new(Chart::Rows(chart), table) }
}
