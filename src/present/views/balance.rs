//! Class sizes, balance indices and representation.

use super::{CHART_ROWS, attributes, mean_and_spread};
use crate::{
    base::{
        numbers::{people, percent},
        order::Arrange,
        text::quoted,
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
        sheet.heading(report.name_of(attribute));
        let sentence = warning(report, attribute);
        if is_flagged(report, attribute) {
            sheet.warn(sentence)
        } else {
            sheet.text(sentence)
        }
        let figures = [classes(report, attribute), indices(report, attribute)];
        if sheet.is_brief() {
            figures.into_iter().for_each(|figure| sheet.table(figure.table));
        } else {
            sheet.figures(figures);
        }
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

fn is_flagged(report: &Report, attribute: &str) -> bool {
    whole_file(report, attribute).any(|row| row.higher_risk == Some(true))
}

/// The largest class first.
fn sizes<'a>(report: &'a Report, attribute: &str) -> Vec<(&'a str, f64)> {
    let rows =
        report.classes.iter().filter(|row| row.attribute == attribute && row.run == Run::WholeFile);
    let mut sizes: Vec<_> = rows.map(|row| (row.class.as_str(), row.count)).collect();
    sizes.largest_first(|it| it.1);
    sizes
}

/// Under so many people, a class's rates swing widely by chance.
const FEW_PEOPLE: f64 = 30.0;

/// The early warning, in plain words. The indices behind it are in the Balance view.
pub fn warning(report: &Report, attribute: &str) -> String {
    let (name, mut sizes) = (report.name_of(attribute), sizes(report, attribute));
    let is_known =
        |class: &str| report.classes_of(attribute).any(|row| row.class == class && !row.unknown);
    let has_unknown = sizes.iter().any(|it| !is_known(it.0));
    if sizes.iter().filter(|it| is_known(it.0)).count() > 1 {
        sizes.retain(|it| is_known(it.0));
    }
    let few: Vec<_> =
        sizes.iter().filter(|(class, count)| *count < FEW_PEOPLE && is_known(class)).collect();
    let verdict = match few[..] {
        [(class, count)] => {
            format!("With only {} in “{class}”, results for them are unreliable", people(*count))
        }
        [_, ..] => format!(
            "{} have under {FEW_PEOPLE} people each, so results for them are unreliable",
            quoted(&few.iter().map(|it| it.0).collect::<Vec<_>>())
        ),
        [] if is_flagged(report, attribute) && has_unknown => {
            "With unknown answers as a class too, an index of balance flags it as uneven".into()
        }
        [] if is_flagged(report, attribute) => {
            "That is uneven, so gaps are harder to measure for the smaller groups".into()
        }
        [] => "No index of balance flags it, which is no clearance".into(),
    };
    if report.withheld.iter().any(|it| it.attribute == attribute && it.why.is_small()) {
        let size = report.recipe.smallest_group.unwrap_or_default();
        return format!(
            "{name} has one or more classes of fewer than {size} people, which this copy hides. The data say little about them."
        );
    }
    match sizes[..] {
        [(largest, most), .., (smallest, fewest)] => format!(
            "{name} runs from {} people in “{largest}” to {} in “{smallest}”. {verdict}.",
            people(most),
            people(fewest)
        ),
        [(only, _)] => format!(
            "{name} has a single class, “{only}”. This is the strongest warning: the data say nothing about anyone else."
        ),
        [] => format!("{name} has no classes."),
    }
}

fn classes(report: &Report, attribute: &str) -> Figure {
    let sizes = sizes(report, attribute);
    let total: f64 = sizes.iter().map(|(_, count)| count).sum();
    let mut chart = Rows { axis: Axis::percent("Share of people", &[0.0]), ..Rows::default() };
    let mut table = Grid::new(
        format!("Classes of {}", report.name_of(attribute)),
        &["Class", "People", "Share"],
    );
    for (class, count) in sizes {
        let (value, hint) =
            (count / total, format!("{} people, {}", people(count), percent(count / total)));
        chart.rows.push(Row {
            label: class.into(),
            marks: vec![Mark { value, shape: Shape::Bar, hint, ..Mark::default() }],
        });
        table.rows.push(vec![class.into(), people(count), percent(value)]);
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
