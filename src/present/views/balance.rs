//! Class sizes, balance indices and representation.

use super::{CHART_ROWS, attributes, mean_and_spread};
use crate::{
    base::{
        numbers::{people, percent},
        order::Arrange,
        text::listed,
    },
    measure::{amounts, balance::Index},
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Mark, Row, Rows, Shape},
        glossary,
    },
    report::{
        Report,
        rows::{BalanceRow, Represented},
        source::Run,
    },
};

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let shown =
        if report.models.is_empty() { report.attributes() } else { attributes(report, sheet) };
    for attribute in shown {
        sheet.heading(attribute);
        let sentence = warning(report, attribute);
        if flags(report, attribute).is_empty() {
            sheet.text(sentence)
        } else {
            sheet.warn(sentence)
        }
        sheet.figures([classes(report, attribute), indices(report, attribute)]);
        let population = representation(report, attribute).with_open_table();
        sheet
            .figures([Figure { anchor: Some(population_anchor(report, attribute)), ..population }]);
        sheet.fold(format!("How equal the amounts of {attribute} are"), |sheet| {
            sheet.figures([equality(report, attribute).with_open_table()])
        });
    }
    sheet.fold("What the indices mean", |sheet| {
        sheet.list(glossary::INDICES.map(String::from).to_vec())
    });
}

pub fn population_anchor(report: &Report, attribute: &str) -> String {
    format!(
        "population-{}",
        report.attributes().iter().position(|&each| each == attribute).unwrap_or(0)
    )
}

fn whole_file<'a>(report: &'a Report, attribute: &'a str) -> impl Iterator<Item = &'a BalanceRow> {
    report.balance.iter().filter(move |row| row.attribute == attribute && row.run == Run::WholeFile)
}

fn flags(report: &Report, attribute: &str) -> Vec<String> {
    let flagged = whole_file(report, attribute).filter(|row| row.higher_risk == Some(true));
    flagged.filter_map(|row| Index::parse(&row.index)).map(Index::label).collect()
}

/// The largest class first.
fn sizes<'a>(report: &'a Report, attribute: &str) -> Vec<(&'a str, f64)> {
    let rows =
        report.classes.iter().filter(|row| row.attribute == attribute && row.run == Run::WholeFile);
    let mut sizes: Vec<_> = rows.map(|row| (row.class.as_str(), row.count)).collect();
    sizes.largest_first(|it| it.1);
    sizes
}

pub fn warning(report: &Report, attribute: &str) -> String {
    let flags = flags(report, attribute);
    let verdict = if flags.is_empty() {
        "No index flags it, which is no clearance".into()
    } else {
        format!("Higher risk by {}", listed(&flags))
    };
    if report.withheld.iter().any(|it| it.attribute == attribute && it.why.is_small()) {
        let size = report.recipe.smallest_group.unwrap_or_default();
        return format!(
            "{attribute} has one or more classes of fewer than {size} people, which this copy hides. {verdict}."
        );
    }
    match sizes(report, attribute)[..] {
        [(largest, most), .., (smallest, fewest)] => {
            format!(
                "{attribute} runs from {} people in “{largest}” to {} in “{smallest}”. {verdict}.",
                people(most),
                people(fewest)
            )
        }
        [(only, _)] => format!(
            "{attribute} has a single class, “{only}”. This is the strongest warning: every index is 0, and the data say nothing about anyone else."
        ),
        [] => format!("{attribute} has no classes."),
    }
}

fn classes(report: &Report, attribute: &str) -> Figure {
    let sizes = sizes(report, attribute);
    let total: f64 = sizes.iter().map(|(_, count)| count).sum();
    let mut chart = Rows { axis: Axis::percent("Share of people", &[0.0]), ..Rows::default() };
    let mut table = Grid::new(format!("Classes of {attribute}"), &["Class", "People", "Share"]);
    for (class, count) in sizes {
        let (value, hint) =
            (count / total, format!("{} people, {}", people(count), percent(count / total)));
        chart.rows.push(Row {
            label: class.into(),
            marks: vec![Mark { value, shape: Shape::Bar, hint, ..Mark::default() }],
        });
        table.rows.push(vec![class.into(), people(count), percent(value)]);
    }
    chart.rows.truncate(CHART_ROWS);
    Figure::new(Chart::Rows(chart), table)
}

fn indices(report: &Report, attribute: &str) -> Figure {
    let series = vec!["No flag".into(), "Higher risk".into()];
    let mut chart = Rows {
        axis: Axis::new("0 is concentrated, 1 is even", &[0.0, 1.0]),
        series,
        ring: Some("Threshold".into()),
        ..Rows::default()
    };
    let mut table = Grid::new(
        format!("Balance of {attribute}"),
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
            ring: Some(threshold),
            hint: decimals(value),
            ..Mark::default()
        };
        chart.rows.push(Row { label: index.label(), marks: vec![mark] });
        let flag = if flagged { "higher risk" } else { "none" };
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

fn representation(report: &Report, attribute: &str) -> Figure {
    let (series, ring) =
        (vec!["In the file, with 95% interval".into()], Some("In the population".into()));
    let mut chart = Rows {
        axis: Axis::percent("Share of people whose class is known", &[0.0]),
        series,
        ring,
        ..Rows::default()
    };
    let mut table = Grid::new(
        format!("{attribute} against the population"),
        &["Class", "In the file", "95% interval", "In the population", "Ratio", "Verdict"],
    );
    for row in report.representation.iter().filter(|row| row.attribute == attribute) {
        let interval = row.low.zip(row.high).map(<[f64; 2]>::from);
        let hint = format!("{} against {}", percent(row.share), percent(row.population));
        chart.rows.push(Row {
            label: row.class.clone(),
            marks: vec![Mark {
                value: row.share,
                interval,
                ring: Some(row.population),
                hint,
                ..Mark::default()
            }],
        });
        let verdict = match row.verdict {
            Some(Represented::Inconclusive) => "could be chance".into(),
            Some(Represented::Over) => "over-represented".into(),
            Some(Represented::Under) => "under-represented".into(),
            None => row.reason.clone().unwrap_or_default(),
        };
        let interval = interval.map(|ends| ends.map(percent).join(" to ")).unwrap_or_default();
        table.rows.push(vec![
            row.class.clone(),
            percent(row.share),
            interval,
            percent(row.population),
            shown(row.ratio, decimals),
            verdict,
        ]);
    }
    Figure::new(Chart::Rows(chart), table)
}
