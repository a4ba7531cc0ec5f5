//! Flat tables as a workbook, with a sheet for each. Text is written as text, so none can run.

use std::{collections::BTreeMap, error::Error};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet};
use serde_json::{Map, Value, value::RawValue};

use evenhand_base::{Problem, text::shorten, wire::cell_text};

use crate::Sheets;

type Row = Map<String, Value>;

/// The most that a cell can hold.
const LONGEST_TEXT: usize = 32_767;

/// The named tables of a saved result. Only one row at a time is parsed, since parsed JSON takes
/// ten times the memory of its text.
pub fn write(
    json: String,
    Sheets { tables: names, repeated: (repeating, marks) }: &Sheets,
) -> Result<Vec<u8>, Problem> {
    let is_repeated = |name: &str, row: &Row| {
        name == repeating
            && marks.iter().all(|(field, text)| {
                row.get(field)
                    .and_then(Value::as_str)
                    .is_some_and(|own| text.as_ref().is_none_or(|text| text == own))
            })
    };
    let build = || -> Result<_, Box<dyn Error>> {
        let tables: BTreeMap<&str, &RawValue> = serde_json::from_str(&json)?;
        let mut book = Workbook::new();
        // A fixed date, so that the same report gives the same bytes.
        book.set_properties(
            &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
        );
        for name in names {
            let rows: Vec<&RawValue> =
                serde_json::from_str(tables.get(name.as_str()).map_or("[]", |rows| rows.get()))?;
            let rows = rows.into_iter().flat_map(|row| serde_json::from_str(row.get()));
            fill(book.add_worksheet().set_name(name)?, rows.filter(|row| !is_repeated(name, row)))?;
        }
        drop(tables);
        drop(json);

        Ok(book.save_to_buffer()?)
    };
    build().map_err(|error| Problem::new(format!("The workbook could not be made: {error}")))
}

fn fill(sheet: &mut Worksheet, rows: impl Iterator<Item = Row>) -> Result<(), Box<dyn Error>> {
    let bold = Format::new().set_bold();
    for (line, row) in (1..).zip(rows) {
        for (column, (name, value)) in (0..).zip(&row) {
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
    sheet.set_freeze_panes(1, 0)?;
    Ok(())
}
