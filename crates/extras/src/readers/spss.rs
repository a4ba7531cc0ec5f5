//! SPSS's .sav and .zsav. Labels become classes, and declared missing values are missing.

use std::io::Cursor;

use ambers::{MissingSpec, SpssMetadata};

use super::arrow;
use crate::{
    Frame,
    collecting::{Collector, Failure, Value, check_size, frame},
};

const ROWS_AT_ONCE: usize = 20_000;

pub fn read(bytes: &[u8]) -> Result<Frame, Failure> {
    let mut scanner = ambers::scan_sav_from_reader(Cursor::new(bytes), ROWS_AT_ONCE)?;
    let metadata = scanner.metadata().clone();
    check_size(metadata.number_rows.unwrap_or_default().max(0) as u64, metadata.number_columns)?;
    let schema = scanner.schema();
    let batches = std::iter::from_fn(|| {
        scanner
            .next_batch()
            .map_err(|cause| arrow_schema::ArrowError::ExternalError(cause.into()))
            .transpose()
    });
    let columns = arrow::collect(&schema, batches)?.into_iter().map(|(name, column)| {
        let column = column.map(|column| labelled(column, &name, &metadata));
        (name, column)
    });
    let frame = frame(columns)?;
    match metadata.number_rows.is_some_and(|declared| declared > frame.rows as i64) {
        true => Err(Failure::Damaged("it has fewer rows than it declares".into())),
        false => Ok(frame),
    }
}

fn labelled(column: Collector, name: &str, metadata: &SpssMetadata) -> Collector {
    let (labels, missing) =
        (metadata.variable_value_labels.get(name), metadata.variable_missing_values.get(name));
    let is_declared = |value: Value, rule: &MissingSpec| match (value, rule) {
        (Value::Number(number), MissingSpec::Value(code)) => number == *code,
        (Value::Number(number), MissingSpec::Range { lo, hi }) => (*lo..=*hi).contains(&number),
        (Value::Text(text), MissingSpec::StringValue(code)) => text.trim_end() == code.trim_end(),
        _ => false,
    };
    let (values, rules) = (column.finish(), missing.map_or(&[][..], |it| it));
    let kept = values.recoded(|value| {
        if rules.iter().any(|rule| is_declared(value, rule)) { Value::Missing } else { value }
    });
    let Some(labels) = labels else { return kept };
    kept.finish().labelled(name, |value| {
        let key = match value {
            Value::Number(number) => ambers::Value::Numeric(number),
            Value::Text(text) => ambers::Value::String(text.into()),
            Value::Missing | Value::Date(_) => return None,
        };
        labels.get(&key).map(String::as_str)
    })
}
