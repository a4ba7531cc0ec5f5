//! The first dataset of a SAS transport file.

use sas_xport::sas::xport::{XportReader, XportValue};

use crate::{
    Frame,
    collecting::{Collector, Failure, Value, check_size, frame},
};

/// SAS counts from 1960.
const DAYS_TO_1970: f64 = 3_653.0;
const RECORD_BYTES: usize = 80;
const DATE_FORMATS: [&str; 7] =
    ["DATE", "DDMMYY", "MMDDYY", "YYMMDD", "E8601DA", "WORDDATE", "WEEKDATE"];

pub fn read(bytes: &[u8]) -> Result<Frame, Failure> {
    // The format has no count of rows, so only this shows a file that was cut.
    if !bytes.len().is_multiple_of(RECORD_BYTES) {
        return Err(Failure::Damaged("it ends inside a record".into()));
    }
    let Some(mut dataset) = XportReader::from_reader(bytes)?.next_dataset()? else {
        return Ok(Frame::default());
    };
    let variables = dataset.schema().variables().to_vec();
    let formats: Vec<_> = variables.iter().map(|it| it.full_format().to_uppercase()).collect();
    let mut columns: Vec<_> = variables.iter().map(|_| Collector::default()).collect();
    check_size(0, columns.len())?;
    while let Some(record) = dataset.next_record()?.filter(|record| !record.is_empty()) {
        check_size(columns[0].len() as u64, columns.len())?;
        for ((column, format), stored) in columns.iter_mut().zip(&formats).zip(record.iter()) {
            column.push(match *stored {
                XportValue::Character(ref text) => Value::Text(text.trim_end()),
                XportValue::Number(number) if number.is_nan() => Value::Missing,
                XportValue::Number(seconds)
                    if ["DATETIME", "E8601DT"].iter().any(|it| format.starts_with(it)) =>
                {
                    Value::moment(seconds - DAYS_TO_1970 * 86_400.0, 1.0)
                }
                XportValue::Number(days)
                    if DATE_FORMATS.iter().any(|it| format.starts_with(it)) =>
                {
                    Value::Date(days.floor() - DAYS_TO_1970)
                }
                XportValue::Number(number) => Value::Number(number),
            });
        }
    }
    frame(
        variables
            .iter()
            .zip(columns)
            .map(|(variable, column)| (variable.full_name().to_owned(), Some(column))),
    )
}
