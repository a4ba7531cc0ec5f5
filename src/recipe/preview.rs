//! The file as it was read, and the settings that its names and values suggest.

use serde::{Deserialize, Serialize};

use super::{Label, Recipe};
use crate::base::Kind;

/// A column that the recipe does not use is known by so many rows from the top.
pub const PROFILED_ROWS: usize = 3_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub kind: Kind,
    pub distinct: u32,
    pub missing: u32,
    /// The commonest values with their rows.
    pub values: Vec<(String, u32)>,
    pub range: Option<[String; 2]>,
    /// Why it makes a poor feature.
    pub objection: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub rows: u32,
    pub first_rows: Vec<Vec<String>>,
    /// From the first few thousand rows.
    pub columns: Vec<Profile>,
    pub encoding: String,
    /// Its format has types, and `encoding` names it.
    pub is_typed: bool,
    pub separator: char,
    pub has_header: bool,
    pub skipped_lines: u32,
    /// The one that was read, of all the workbook's.
    pub sheet: Option<String>,
    pub sheets: Vec<String>,
    /// On how the file was read.
    pub notes: Vec<String>,
    pub likely_protected: Vec<String>,
    pub likely_decision: Option<Label>,
    pub likely_outcome: Option<Label>,
    pub repeats: Repeats,
    /// For a table of counts: how many people a row has and, if it says, how many of them were selected.
    pub likely_counts: Option<(String, Option<String>)>,
    /// A bundled recipe whose columns are all here.
    pub known_recipe: Option<Recipe>,
}

/// A column's values that hold some text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Values {
    /// Each with its rows.
    pub commonest: Vec<(String, u32)>,
    /// How many more there are.
    pub others: u32,
}

/// Signs that the rows are not independent people.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Repeats {
    /// A column that names people, some of them more than once.
    pub likely_person: Option<String>,
    /// Rows that repeat an earlier one in every cell, where that can hardly be chance.
    pub(super) duplicated: u32,
    pub(super) rows_seen: u32,
}

/// A column that the recipe names and the file lacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AbsentColumn {
    pub name: String,
    /// The likeliest of `unused` to be the same column.
    pub suggestion: Option<String>,
    /// The file's columns that have no part yet.
    pub unused: Vec<String>,
}

impl Preview {
    pub fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }
}
