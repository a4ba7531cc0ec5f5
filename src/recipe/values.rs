//! Values that a recipe names. One that merely does not occur is a note, and no refusal.

use crate::{base::text::nearest, table::Column};

/// The codes of those values that occur. The others get a note.
pub fn codes_of(column: &Column, values: &[String], notes: &mut Vec<String>) -> Vec<u32> {
    let absent = values.iter().filter(|value| column.code_of(value).is_none());
    notes.extend(absent.map(|value| absent_note(&column.name, value, &column.words)));
    values.iter().filter_map(|value| column.code_of(value)).collect()
}

pub fn absent_note(column: &str, value: &str, known: &[String]) -> String {
    let near = nearest(value, known.iter().map(String::as_str).take(1_000));
    let hint = near.map(|near| format!(" The nearest value is “{near}”.")).unwrap_or_default();
    format!("The settings name “{value}” in “{column}”, but no row has it.{hint}")
}
