//! Tables as CSV that no spreadsheet will take for formulas.

use serde::Serialize;
use serde_json::Value;

use super::blocks::Grid;
use crate::{analysis::Audit, table::Table};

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

/// One of a report's flat tables, by its key, at full precision.
pub fn table(report: &impl Serialize, name: &str) -> Option<String> {
    fn cell(value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join("; "),
            Value::Object(fields) => fields
                .iter()
                .map(|(name, value)| format!("{name}={}", cell(value)))
                .collect::<Vec<_>>()
                .join("; "),
            other => other.to_string(),
        }
    }
    let report = serde_json::to_value(report).ok()?;
    let rows: Vec<_> = report.get(name)?.as_array()?.iter().filter_map(Value::as_object).collect();
    let header = rows.first()?.keys().cloned().collect();
    Some(write([header].into_iter().chain(rows.iter().map(|row| row.values().map(cell).collect()))))
}

/// Each audited row's score and decision, by its row number in the file. Never part of a report.
pub fn rows(audit: &Audit, table: &Table) -> String {
    let (plan, lines) = (&audit.plan, table.lines());
    let bit =
        |value: Option<bool>| value.map_or(String::new(), |value| u8::from(value).to_string());
    let line = |row: usize, source: [String; 3], score: Option<f64>, decision: Option<bool>| {
        let number = lines[plan.rows[row] as usize].to_string();
        let figures = [
            score.map_or(String::new(), |score| score.to_string()),
            bit(decision),
            bit(plan.cases.outcome(row)),
        ];
        [number].into_iter().chain(source).chain(figures).collect::<Vec<_>>()
    };
    let header = ["row", "model", "variant", "run", "score", "decision", "outcome"]
        .map(String::from)
        .to_vec();
    let Some(training) = &audit.training else {
        let mut scores = vec![None; plan.rows.len()];
        if let Some(given) = &plan.cases.scores {
            given.rows().iter().for_each(|&row| scores[row as usize] = Some(given.value(row)));
        }
        let decision = |row: usize| plan.cases.decisions.as_ref().map(|decisions| decisions[row]);
        let given = (0..plan.rows.len()).map(|row| {
            line(row, ["given", "baseline", "0"].map(String::from), scores[row], decision(row))
        });
        return write([header].into_iter().chain(given));
    };
    let predicted = training.predictions.iter().flat_map(|(source, predictions)| {
        let answers = predictions.scores().into_iter().zip(predictions.decisions());
        training.splits[source.run as usize - 1].test.iter().zip(answers).map(
            move |(&row, (score, decision))| {
                line(
                    row as usize,
                    [
                        source.model.name().into(),
                        source.variant.name().into(),
                        source.run.to_string(),
                    ],
                    Some(score),
                    Some(decision),
                )
            },
        )
    });
    write([header].into_iter().chain(predicted))
}
