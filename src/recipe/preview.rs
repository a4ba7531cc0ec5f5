//! The file as it was read, and the settings that its names and values suggest.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Label, Recipe, features, labels::truth, repeats::Repeats, saved};
use crate::{
    base::{
        Kind, limits,
        order::Arrange,
        text::{fold, has_word, shorten},
    },
    table::{Column, MISSING, Table},
};

const PROFILED_ROWS: usize = 3_000;
const VALUES_SHOWN: usize = 60;
const PROTECTED_WORDS: &[&str] = &[
    "sex",
    "gender",
    "race",
    "ethnicity",
    "ethnic",
    "age",
    "religion",
    "nationality",
    "disability",
    "disabled",
    "veteran",
    "marital",
    "marriage",
    "orientation",
    "citizenship",
    "caste",
    "sexe",
    "sexo",
    "geschlecht",
];
const DECISION_WORDS: &[&str] = &[
    "decision",
    "hired",
    "approved",
    "admitted",
    "selected",
    "accepted",
    "offer",
    "offered",
    "prediction",
    "predicted",
    "flagged",
    "promoted",
    "shortlisted",
    "result",
    "status",
];
const OUTCOME_WORDS: &[&str] = &[
    "outcome",
    "target",
    "label",
    "actual",
    "truth",
    "default",
    "defaulted",
    "repaid",
    "recid",
    "survived",
    "y",
    "class",
];
const POSITIVE_VALUES: &[&str] = &[
    "hired", "approved", "admitted", "selected", "accepted", "offer", "offered", "promoted",
    "pass", "passed",
];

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

impl Values {
    pub fn of(column: &Column, search: &str) -> Self {
        let mut counts: Vec<_> =
            column.counts(0..column.codes.len() as u32).into_iter().zip(0..).collect();
        let search = fold(search);
        counts
            .retain(|&(_, code)| search.is_empty() || fold(&column.label(code)).contains(&search));
        let others = counts.len().saturating_sub(VALUES_SHOWN) as u32;
        let rank = |&(count, code): &(_, u32)| (Reverse(count), code);
        if others > 0 {
            // Sorting a column of amounts whole would take longer than reading it.
            counts.select_nth_unstable_by_key(VALUES_SHOWN, rank);
            counts.truncate(VALUES_SHOWN);
        }
        counts.arrange_by_key(rank);
        let describe = |(count, code)| (column.label(code), count as u32);
        Self { commonest: counts.into_iter().map(describe).collect(), others }
    }
}

impl Profile {
    pub fn of_first_rows(table: &Table) -> Vec<Self> {
        table.first_typed(PROFILED_ROWS).iter().map(|column| Self::of(column)).collect()
    }

    pub fn of(column: &Column) -> Self {
        let ends = column.numbers.first().zip(column.numbers.last());
        Self {
            name: column.name.clone(),
            kind: column.kind,
            distinct: column.distinct() as u32,
            missing: column.codes.iter().filter(|&&code| code == MISSING).count() as u32,
            values: Values::of(column, "").commonest,
            range: ends.map(|(&least, &most)| [column.format(least), column.format(most)]),
            objection: features::objection(column).map(str::to_owned),
        }
    }

    /// The column as an outcome or decision, with the value that most likely means positive.
    pub fn likely_label(&self) -> Label {
        let is_positive = |value: &&String| {
            (self.distinct <= 2 && truth(value) == Some(true))
                || POSITIVE_VALUES.contains(&value.to_lowercase().as_str())
        };
        let positive =
            self.values.iter().map(|(value, _)| value).filter(is_positive).cloned().collect();
        Label { column: self.name.clone(), positive, ..Label::default() }
    }
}

impl Preview {
    pub fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }

    pub fn of(table: &Table) -> Self {
        let columns = Profile::of_first_rows(table);
        let named = |words: &'static [&str]| {
            columns
                .iter()
                .filter(move |column| column.objection.is_none() && has_word(&column.name, words))
        };
        let likely_protected: Vec<_> =
            named(PROTECTED_WORDS).map(|column| column.name.clone()).collect();
        let labels = |words| {
            named(words).filter(|column| {
                (2..=6).contains(&column.distinct) && !likely_protected.contains(&column.name)
            })
        };
        let says_selected = |column: &&Profile| {
            column.kind == Kind::Text
                && column.likely_label().positive.iter().any(|value| truth(value).is_none())
        };
        let decision = labels(DECISION_WORDS)
            .map(Profile::likely_label)
            .find(|label| !label.positive.is_empty());
        let likely_decision = decision.or_else(|| {
            columns
                .iter()
                .filter(|column| column.distinct <= 6)
                .find(says_selected)
                .map(Profile::likely_label)
        });
        let is_decision = |column: &&Profile| {
            likely_decision.as_ref().is_some_and(|label| label.column == column.name)
        };
        let shown = |row: Vec<&str>| {
            row.iter().map(|cell| shorten(cell, limits::LABEL_CHARACTERS)).collect()
        };
        Self {
            rows: table.rows() as u32,
            first_rows: table.first_rows(5).rows().into_iter().map(shown).collect(),
            encoding: table.encoding.into(),
            separator: table.layout.separator.into(),
            has_header: table.layout.has_header,
            skipped_lines: table.layout.skipped_lines as u32,
            sheet: table.sheet.clone(),
            sheets: table.sheets.clone(),
            notes: table.notes.clone(),
            likely_outcome: labels(OUTCOME_WORDS)
                .rfind(|column| !is_decision(column))
                .map(Profile::likely_label),
            likely_decision,
            known_recipe: saved::matching(table),
            likely_protected,
            repeats: Repeats::of(table),
            columns,
        }
    }
}
