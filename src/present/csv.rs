//! Tables as CSV that no spreadsheet will take for formulas.

use serde_json::Value;

use super::blocks::Grid;
use crate::{
    analysis::{audit::Audit, models::Decided},
    base::wire::cell_text,
    measure::{scores::Scores, tally::Cases},
    report::source::Source,
    table::Table,
};

/// An apostrophe in front keeps text as text. A plain number is no formula, whatever its sign.
fn defused(cell: &str) -> String {
    let could_run =
        cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']);
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    if could_run && !is_number { format!("'{cell}") } else { cell.to_owned() }
}

pub fn write(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    // The mark tells Excel that the file is UTF-8.
    let mut writer = ::csv::WriterBuilder::new().flexible(true).from_writer(Vec::from("\u{feff}"));
    for row in rows {
        // Writing to memory cannot fail.
        writer.write_record(row.iter().map(|cell| defused(cell))).ok();
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// A table as it is shown.
pub fn grid(grid: &Grid) -> String {
    let plain = |cell: &String| {
        Some(cell.replace('−', "-"))
            .filter(|plain| plain.parse::<f64>().is_ok())
            .unwrap_or_else(|| cell.clone())
    };
    write([&grid.header].into_iter().chain(&grid.rows).map(|row| row.iter().map(plain).collect()))
}

/// One of a report's flat tables, at full precision. None if it has no rows.
pub fn table(rows: &Value) -> Option<String> {
    let rows: Vec<_> = rows.as_array()?.iter().filter_map(Value::as_object).collect();
    let header = rows.first()?.keys().cloned().collect();
    Some(write(
        [header].into_iter().chain(rows.iter().map(|row| row.values().map(cell_text).collect())),
    ))
}

/// Each audited row's score and decision, by its row number in the file. Never part of a report.
pub fn rows(audit: &Audit, table: &Table) -> String {
    let (plan, numbers) = (audit.plan(), table.lines());
    let bit =
        |value: Option<bool>| value.map_or(String::new(), |value| u8::from(value).to_string());
    let header = ["row", "model", "variant", "run", "score", "decision", "outcome"];
    let mut lines = vec![header.map(String::from).to_vec()];
    let mut add = |source: Source, rows: &[u32], cases: &Cases| {
        let scores = cases.scores.as_ref().map(Scores::by_row).unwrap_or_default();
        for (place, &row) in rows.iter().enumerate() {
            lines.push(vec![
                numbers[plan.rows[row as usize] as usize].to_string(),
                source.model.name().into(),
                source.variant.name().into(),
                source.run.to_string(),
                scores
                    .get(place)
                    .copied()
                    .flatten()
                    .map_or(String::new(), |score| score.to_string()),
                bit(cases.decision(place)),
                bit(cases.outcome(place)),
            ]);
        }
    };
    match audit.decided() {
        Decided::Nothing | Decided::Given => {
            add(Source::GIVEN, &(0..plan.rows.len() as u32).collect::<Vec<_>>(), &plan.cases)
        }
        Decided::Trained(trained) => {
            for (source, model) in trained.finished() {
                add(source, &model.test_rows, &model.cases(&plan.cases));
            }
        }
    }
    write(lines)
}
