//! Values that a recipe names. One that merely does not occur is a note, and no refusal.

use crate::{
    base::{Note, text::nearest},
    table::Column,
};

/// The codes of those values that occur. The others get a note.
pub fn codes_of(column: &Column, values: &[String], notes: &mut Vec<Note>) -> Vec<u32> {
    let absent = values.iter().filter(|value| column.code_of(value).is_none());
    notes.extend(absent.map(|value| absent_note(&column.name, value, &column.words)));
    values.iter().filter_map(|value| column.code_of(value)).collect()
}

pub fn absent_note(column: &str, value: &str, known: &[String]) -> Note {
    let near = nearest(value, known.iter().map(String::as_str).take(1_000));
    Note::AbsentValue {
        column: column.into(),
        value: Some(value.into()),
        nearest: near.map(str::to_owned),
    }
}
