//! Two reports side by side: what changed in their settings, their figures and their findings.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{
    blocks::{Block, Grid, Sheet, shown},
    document::Document,
    views::{between, settings_line},
};
use crate::{
    base::{
        Problem,
        collect::distinct,
        wire::{cell_text, json_value},
    },
    recipe::{Recipe, presentation::Presentation},
    report::{
        Data, Report,
        amounts::AmountRow,
        claims::{Claim, Quantity},
    },
    words::{self, figures::amount, phrases::ratio_text},
};

/// What each report is called: its file, and its date if it has one.
fn sides(reports: [&Report; 2], files: [&str; 2]) -> [String; 2] {
    let names = [0, 1].map(|side| match &reports[side].recipe.report.date {
        Some(date) => format!("{} ({date})", files[side]),
        None => files[side].into(),
    });
    if names[0] == names[1] {
        [format!("{}, first", names[0]), format!("{}, second", names[1])]
    } else {
        names
    }
}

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

pub fn blocks(reports: [&Report; 2], files: [&str; 2]) -> Result<Vec<Block>, Problem> {
    let mut sheet = Sheet::new(None);
    let names = sides(reports, files);
    let sides = names.each_ref().map(String::as_str);
    let about =
        sides.into_iter().zip(reports).map(|(side, report)| (side.into(), settings_line(report)));
    sheet.blocks.push(Block::Facts(about.collect()));
    sheet.text(match reports.map(|it| it.data.sha256.as_str()) {
        hashes if hashes.contains(&Data::WITHHELD_HASH) => {
            "A published copy does not say which file it is about."
        }
        [first, second] if first == second => "Both are about the same file.",
        _ => "They are about different files.",
    });
    let mut changes = Grid::new("Settings that differ", &["Setting", sides[0], sides[1]]);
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

    sheet.table(side_by_side("Impact ratios", sides, reports.map(ratios), ratio_text));
    sheet.table(side_by_side("Mean amounts", sides, reports.map(means), amount));
    let mut findings = Grid::new("Findings", &sides);
    let headlines = reports.map(|report| {
        let findings = report.claims.findings(report.headline());
        findings
            .iter()
            .map(|it| words::findings::row(report, it))
            .map(|row| (row.claim, row.headline))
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

pub fn document(reports: [&Report; 2], files: [&str; 2]) -> Result<Document, Problem> {
    Ok(Document {
        title: "Two fairness audits side by side".into(),
        cover: blocks(reports, files)?,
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
    let names = &report.claims.names;
    let quantity =
        if report.recipe.inputs().decisions { Quantity::SELECTION } else { Quantity::Scoring };
    let is_ratio = |it: &&Claim| {
        it.role.to_highest
            && it.key.quantity == quantity
            && Some(it.key.slice.decider) == report.headline()
    };
    let of = |claim: &Claim| {
        let key = claim.key;
        let ratio = report
            .claims
            .favourable_ratio(claim)
            .filter(|_| !names.class(key.attribute, key.group).is_unknown)?;
        let [own, highest] = key
            .labels(names)
            .map(|label| [names.attribute(key.attribute).name.clone(), label.into()]);
        Some([(highest, (1.0, None)), (own, (ratio.value, ratio.interval))])
    };
    report.claims.iter().filter(is_ratio).filter_map(of).flatten().collect()
}

fn means(report: &Report) -> Figures {
    let of = |row: &AmountRow| {
        Some((
            [row.attribute.clone(), row.group.clone()],
            (row.mean?, row.mean_low.zip(row.mean_high).map(Into::into)),
        ))
    };
    report.amounts.iter().filter_map(of).collect()
}

fn side_by_side(
    title: &str,
    sides: [&str; 2],
    both: [Figures; 2],
    format: fn(f64) -> String,
) -> Grid {
    let mut table = Grid::new(
        title,
        &["Attribute", "Group", sides[0], "Its 95% interval", sides[1], "Its interval"],
    );
    for (names, figures) in matched(both) {
        let cells = figures
            .map(|it| [shown(it.map(|it| it.0), format), between(it.and_then(|it| it.1), format)]);
        table.rows.push(names.into_iter().chain(cells.into_iter().flatten()).collect());
    }
    table
}
