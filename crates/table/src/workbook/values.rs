//! A workbook's stored values as cells.

use std::borrow::Cow;

use calamine::{Data, DataRef};

use crate::cell::Storage;

pub fn borrowed(value: &Data) -> DataRef<'_> {
    match value {
        Data::Empty => DataRef::Empty,
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::Bool(value) => DataRef::Bool(*value),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::SharedString(text)
        }
        Data::DateTime(moment) => DataRef::DateTime(*moment),
        Data::Error(error) => DataRef::Error(error.clone()),
    }
}

pub fn spell<'a>(value: &'a DataRef) -> (Cow<'a, str>, Storage) {
    let written = |text| (text, Storage::Written);
    match value {
        DataRef::Empty => written("".into()),
        DataRef::Int(number) => (number.to_string().into(), Storage::Number),
        DataRef::Float(number) => (as_shown(*number).into(), Storage::Number),
        DataRef::Bool(value) => written(if *value { "TRUE" } else { "FALSE" }.into()),
        DataRef::SharedString(text) => written((*text).into()),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            written(text.into())
        }
        DataRef::DateTime(moment)
            if moment.is_datetime() && (1.0..3e6).contains(&moment.as_f64()) =>
        {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let time = ([hour, minute, second] != [0; 3])
                .then(|| format!(" {hour:02}:{minute:02}:{second:02}"));
            written(format!("{year:04}-{month:02}-{day:02}{}", time.unwrap_or_default()).into())
        }
        DataRef::DateTime(duration) => (as_shown(duration.as_f64()).into(), Storage::Number),
        DataRef::Error(error) => written(error.to_string().into()),
    }
}

/// A spreadsheet shows and compares 15 digits, so to its user 0.1 + 0.2 is 0.3. Whole numbers may
/// be identifiers, and keep every digit.
fn as_shown(number: f64) -> String {
    let is_whole = number.fract() == 0.0;
    let shown = if is_whole { number } else { format!("{number:.14e}").parse().unwrap_or(number) };
    // Adding zero turns −0 into 0.
    (shown + 0.0).to_string()
}

/// True for a format with places for digits, and letters. A date has only those of a second's parts.
pub fn has_unit(format: &str) -> bool {
    let unquoted: String =
        format.split('"').step_by(2).flat_map(|part| part.split(['[', ']']).step_by(2)).collect();
    let has_digits =
        unquoted.contains(['#', '0']) && !unquoted.to_ascii_lowercase().contains("s.0");
    has_digits && unquoted.contains(|it: char| it.is_ascii_alphabetic())
}
