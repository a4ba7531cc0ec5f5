//! Flat tables as a workbook, with a sheet for each. Text is written as text, so none can run.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use serde_json::Value;

use super::csv::cell_text;
use crate::base::{Problem, text::shorten};

/// The most that a cell can hold.
const LONGEST_TEXT: usize = 32_767;

pub fn write(tables: &[(&str, Value)]) -> Result<Vec<u8>, Problem> {
    let build = || {
        let mut book = Workbook::new();
        // A fixed date, so that the same report gives the same bytes.
        book.set_properties(
            &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
        );
        for (name, rows) in tables {
            fill(book.add_worksheet().set_name(*name)?, rows)?;
        }
        book.save_to_buffer()
    };
    build().map_err(|error| Problem::new(format!("The workbook could not be made: {error}")))
}

fn fill(sheet: &mut Worksheet, rows: &Value) -> Result<(), XlsxError> {
    let (bold, rows) = (
        Format::new().set_bold(),
        rows.as_array().into_iter().flatten().filter_map(Value::as_object),
    );
    for (line, row) in (1..).zip(rows) {
        for (column, (name, value)) in (0..).zip(row) {
            if line == 1 {
                sheet.write_string_with_format(0, column, name, &bold)?;
            }
            match (value, value.as_f64()) {
                (_, Some(number)) => sheet.write_number(line, column, number)?,
                (Value::Bool(truth), _) => sheet.write_boolean(line, column, *truth)?,
                _ => sheet.write_string(line, column, shorten(&cell_text(value), LONGEST_TEXT))?,
            };
        }
    }
    sheet.set_freeze_panes(1, 0).map(drop)
}
