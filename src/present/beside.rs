//! Two reports side by side: what changed in their settings, their figures and their findings.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{
    blocks::{Block, Grid, Sheet, shown},
    csv::cell_text,
    document::Document,
    findings::phrases::ratio_text,
    units::amount,
    views::{between, settings_line},
};
use crate::{
    base::{Problem, collect::distinct, wire::json_value},
    recipe::{Recipe, presentation::Presentation},
    report::{Report, amounts::AmountRow},
};

const SIDES: [&str; 2] = ["First", "Second"];

/// What each report has under each key, for every key that either has.
fn matched<Key: Ord + Clone, Item: Clone>(
    both: [Vec<(Key, Item)>; 2],
) -> Vec<(Key, [Option<Item>; 2])> {
    let keys = distinct(both.iter().flatten().map(|(key, _)| key.clone()));
    let maps = both.map(BTreeMap::from_iter);
    keys.into_iter()
        .map(|key| (key.clone(), maps.each_ref().map(|map| map.get(&key).cloned())))
        .collect()
}

pub fn blocks(reports: [&Report; 2]) -> Result<Vec<Block>, Problem> {
    let mut sheet = Sheet::new(None);
    let about =
        SIDES.into_iter().zip(reports).map(|(side, report)| (side.into(), settings_line(report)));
    sheet.blocks.push(Block::Facts(about.collect()));
    sheet.text(if reports[0].data.sha256 == reports[1].data.sha256 {
        "Both are about the same file."
    } else {
        "They are about different files."
    });

    let mut changes = Grid::new("Settings that differ", &["Setting", SIDES[0], SIDES[1]]);
    let [first, second] = reports.map(|report| {
        json_value(&Recipe {
            report: Presentation::default(),
            title: None,
            ..report.recipe.clone()
        })
    });
    for (path, values) in matched([first?, second?].map(|value| flattened("", &value)))
        .into_iter()
        .filter(|(_, [a, b])| a != b)
    {
        changes.rows.push(
            [path].into_iter().chain(values.map(|it| it.unwrap_or("not set".into()))).collect(),
        );
    }
    if changes.rows.is_empty() {
        sheet.text("Their settings are the same.");
    } else {
        sheet.warn("Their settings differ, which may itself move the figures.");
    }
    sheet.table(changes);

    sheet.table(side_by_side("Impact ratios", reports.map(ratios), ratio_text));
    sheet.table(side_by_side("Mean amounts", reports.map(means), amount));
    let mut findings = Grid::new("Findings", &SIDES);
    let headlines = reports.map(|report| {
        report
            .findings
            .iter()
            .map(|it| {
                (it.key(), if it.headline.is_empty() { &it.text } else { &it.headline }.clone())
            })
            .collect()
    });
    findings.rows.extend(
        matched(headlines)
            .into_iter()
            .map(|(_, both)| both.map(|it| it.unwrap_or("No such finding".into())).into()),
    );
    sheet.table(findings);
    sheet.note("These differences are not tested, and a finding can come or go by chance. To test a change over time, audit both files' rows as one, with periods.");
    Ok(sheet.blocks)
}

pub fn document(reports: [&Report; 2]) -> Result<Document, Problem> {
    Ok(Document {
        title: "Two fairness audits side by side".into(),
        cover: blocks(reports)?,
        ..Document::default()
    })
}

/// Each setting that has a value, under its path.
fn flattened(path: &str, value: &Value) -> Vec<(String, String)> {
    let child = |name: &str, value| {
        flattened(&if path.is_empty() { name.into() } else { format!("{path} › {name}") }, value)
    };
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, field)| child(name, field)).collect()
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items.iter().flat_map(|item| child(&cell_text(&item["column"]), item)).collect()
        }
        _ => Some((path.to_owned(), cell_text(value)))
            .filter(|(_, text)| !text.is_empty())
            .into_iter()
            .collect(),
    }
}

/// By attribute and group, a figure and its interval.
type Figures = Vec<([String; 2], (f64, Option<[f64; 2]>))>;

fn ratios(report: &Report) -> Figures {
    let Some((decider, basis)) = report.headline().zip(report.bases().first().copied()) else {
        return Vec::new();
    };
    let of = |attribute: &str| {
        let known = report
            .evidence(attribute, decider, basis)
            .ratios()
            .into_iter()
            .filter(|it| !it.rows[0].unknown);
        known
            .filter_map(|it| {
                Some((
                    [attribute.into(), it.group.into()],
                    (it.mean(|row| row.ratio)?, it.interval(|row| [row.low, row.high])),
                ))
            })
            .collect::<Vec<_>>()
    };
    report.attributes().into_iter().flat_map(of).collect()
}

fn means(report: &Report) -> Figures {
    let of = |row: &AmountRow| {
        (
            [row.attribute.clone(), row.group.clone()],
            (row.mean, row.mean_low.zip(row.mean_high).map(Into::into)),
        )
    };
    report.amounts.iter().map(of).collect()
}

fn side_by_side(title: &str, both: [Figures; 2], format: fn(f64) -> String) -> Grid {
    let mut table = Grid::new(
        title,
        &["Attribute", "Group", SIDES[0], "Its 95% interval", SIDES[1], "Its interval"],
    );
    for (names, figures) in matched(both) {
        let cells = figures
            .map(|it| [shown(it.map(|it| it.0), format), between(it.and_then(|it| it.1), format)]);
        table.rows.push(names.into_iter().chain(cells.into_iter().flatten()).collect());
    }
    table
}
