//! The user's overrides of how a file is read. `None` leaves a choice to the reader.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::label;
use crate::base::{DateOrder, DecimalMark, Kind, RollUp, Totals};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    pub sheet: Option<String>,
    pub encoding: Option<String>,
    pub separator: Option<char>,
    /// Lines above the header, or above the first row when there is no header.
    pub skip_lines: Option<u32>,
    pub header: Option<bool>,
    /// How many rows the header takes. The first of them holds the names.
    pub header_rows: Option<u32>,
    /// Column names for a file that has no header.
    pub names: Vec<String>,
    pub drop_uneven_rows: bool,
    /// Leave out the rows that the workbook hides.
    pub drop_hidden_rows: bool,
    pub totals: Option<Totals>,
    /// Marks for a missing value, in any letter case. An empty cell is always missing.
    pub missing: Vec<String>,
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
    /// The latest year that two digits can mean.
    pub latest_year: Option<u16>,
    pub columns: BTreeMap<String, ColumnOptions>,
    pub join: Option<Join>,
    /// New columns, each of the answers to a select-all question that has a column for each answer.
    pub tick_boxes: BTreeMap<String, Vec<String>>,
    /// New columns, in order. Each may use those before it.
    pub formulas: Vec<Formula>,
    pub summary: Option<Summary>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Formula {
    pub name: String,
    pub formula: String,
}

impl Formula {
    /// Where each column's name stands, without its brackets. A name may hold brackets of its own.
    fn places(&self) -> Vec<std::ops::Range<usize>> {
        let (mut places, mut open, mut is_quoted) = (Vec::new(), Vec::new(), false);
        for (at, byte) in self.formula.bytes().enumerate() {
            match byte {
                b'"' if open.is_empty() => is_quoted = !is_quoted,
                b'[' if !is_quoted => open.push(at + 1),
                b']' => {
                    places.extend(open.pop().filter(|_| open.is_empty()).map(|start| start..at))
                }
                _ => {}
            }
        }
        places
    }

    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.places().into_iter().map(|place| &self.formula[place])
    }

    /// What stands between double quotes.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.formula.split('"').skip(1).step_by(2).filter(|text| !text.is_empty())
    }

    fn rename(&mut self, rename: impl Fn(&str) -> Option<String>) {
        for place in self.places().into_iter().rev() {
            if let Some(name) = rename(&self.formula[place.clone()]) {
                self.formula.replace_range(place, &name);
            }
        }
    }
}

/// How a key's several rows in the second table become one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Many {
    /// A column of yes and no is yes if any row is.
    Any,
    Sum,
    /// The row with the highest value in this column.
    Latest(String),
}

/// One group's two columns in a published table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupRate {
    pub group: String,
    pub selected: String,
    pub count: String,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            sheet: None,
            encoding: None,
            separator: None,
            skip_lines: None,
            header: None,
            header_rows: None,
            names: Vec::new(),
            drop_uneven_rows: false,
            drop_hidden_rows: false,
            totals: None,
            missing: ["NA", "N/A", "nan", "null", "#N/A", "?", "."].map(String::from).to_vec(),
            decimal: None,
            dates: None,
            latest_year: None,
            columns: BTreeMap::new(),
            join: None,
            tick_boxes: BTreeMap::new(),
            formulas: Vec::new(),
            summary: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ColumnOptions {
    pub kind: Option<Kind>,
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
    pub latest_year: Option<u16>,
    /// Marks for a missing value in this column, beside those of the whole file.
    pub missing: Vec<String>,
    /// The cells answer a select-all question, and become classes in this way.
    pub select_all: Option<RollUp>,
    /// A label is written only where it changes.
    pub fill_down: bool,
}

/// A second table, of which one row belongs to any number of rows of the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Join {
    /// The columns of the key.
    pub on: Vec<String>,
    /// What the second table calls them, if not the same.
    pub second_on: Vec<String>,
    /// The second table is another sheet of the same workbook, and not a file of its own.
    pub same_file: bool,
    pub sheet: Option<String>,
    pub encoding: Option<String>,
    pub many: Option<Many>,
}

/// Rows that hold several counts of people.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Summary {
    /// Of the people in `count`, those in `selected` were selected. Each row becomes two, in which
    /// `selected` says yes or no and `count` of how many.
    Selected { count: String, selected: String },
    /// Each of `columns` counts one group. Each row becomes one for each group, in which the new
    /// column `attribute` names the group and the new column `count` holds its count.
    Groups { columns: Vec<String>, attribute: String, count: String },
    /// Each group has both kinds of count. Each row becomes two for each group, in three new columns.
    Rates { groups: Vec<GroupRate>, attribute: String, count: String, selected: String },
}

impl Join {
    pub(super) fn second_key(&self) -> &[String] {
        if self.second_on.is_empty() { &self.on } else { &self.second_on }
    }
}

impl Summary {
    /// The two values of the decision column.
    pub const SELECTED: &str = "yes";
    pub const NOT_SELECTED: &str = "no";

    pub fn groups(attribute: String, columns: Vec<String>) -> Self {
        let count = format!("people by {attribute}");
        Self::Groups { columns, attribute, count }
    }

    pub fn rates(attribute: String, groups: Vec<GroupRate>) -> Self {
        Self::Rates {
            groups,
            count: format!("people by {attribute}"),
            selected: "selected".into(),
            attribute,
        }
    }

    /// The column that a recipe must take as its count.
    pub fn count_column(&self) -> &str {
        match self {
            Self::Selected { count, .. }
            | Self::Groups { count, .. }
            | Self::Rates { count, .. } => count,
        }
    }

    pub fn decision_column(&self) -> Option<&str> {
        match self {
            Self::Selected { selected, .. } | Self::Rates { selected, .. } => Some(selected),
            Self::Groups { .. } => None,
        }
    }

    pub fn group_column(&self) -> Option<&str> {
        match self {
            Self::Selected { .. } => None,
            Self::Groups { attribute, .. } | Self::Rates { attribute, .. } => Some(attribute),
        }
    }

    /// The file's columns of counts.
    pub(super) fn columns(&self) -> Vec<String> {
        match self {
            Self::Selected { count, selected } => vec![count.clone(), selected.clone()],
            Self::Groups { columns, .. } => columns.clone(),
            Self::Rates { groups, .. } => {
                groups.iter().flat_map(|it| [it.count.clone(), it.selected.clone()]).collect()
            }
        }
    }
}

impl ReadOptions {
    /// The options of a column, under whichever spelling of its name they are kept.
    pub fn column_mut(&mut self, name: &str) -> &mut ColumnOptions {
        let kept = self.columns.keys().find(|kept| label::key(kept) == label::key(name));
        self.columns.entry(kept.map_or(name, String::as_str).to_owned()).or_default()
    }

    /// Renames the file's columns wherever these options name them.
    pub fn rename_columns(&mut self, rename: impl Fn(&str) -> Option<String>) {
        for name in self.source_columns_mut() {
            *name = rename(name).unwrap_or_else(|| name.clone());
        }
        self.formulas.iter_mut().for_each(|formula| formula.rename(&rename));
        let options = std::mem::take(&mut self.columns).into_iter();
        self.columns =
            options.map(|(name, options)| (rename(&name).unwrap_or(name), options)).collect();
    }

    /// The columns without which the table cannot be joined, combined or unfolded.
    pub fn source_columns(&self) -> Vec<String> {
        let in_formulas = self.formulas.iter().flat_map(Formula::columns).map(String::from);
        self.clone()
            .source_columns_mut()
            .into_iter()
            .map(std::mem::take)
            .chain(in_formulas)
            .collect()
    }

    fn source_columns_mut(&mut self) -> Vec<&mut String> {
        let counts = match &mut self.summary {
            Some(Summary::Selected { count, selected }) => vec![count, selected],
            Some(Summary::Groups { columns, .. }) => columns.iter_mut().collect(),
            Some(Summary::Rates { groups, .. }) => {
                groups.iter_mut().flat_map(|it| [&mut it.count, &mut it.selected]).collect()
            }
            None => Vec::new(),
        };
        let keys = self.join.iter_mut().flat_map(|join| &mut join.on);
        keys.chain(self.tick_boxes.values_mut().flatten()).chain(counts).collect()
    }

    /// Every name and value in these options that may come from the user's file.
    pub fn users_words(&self) -> Vec<String> {
        let usual_marks = Self::default().missing;
        let own = (self.sheet.iter().chain(&self.names).chain(self.columns.keys()))
            .chain(self.missing.iter().filter(|mark| !usual_marks.contains(mark)))
            .chain(self.columns.values().flat_map(|options| &options.missing))
            .chain(self.join.iter().flat_map(|join| join.second_on.iter().chain(&join.sheet)))
            .chain(self.formulas.iter().flat_map(|it| [&it.name, &it.formula]))
            .chain(self.tick_boxes.keys());
        let unfolded = self
            .summary
            .iter()
            .flat_map(|summary| summary.group_column().into_iter().chain([summary.count_column()]));
        own.cloned().chain(unfolded.map(str::to_owned)).chain(self.source_columns()).collect()
    }

    /// Where the first table stands in its file says nothing about the second.
    pub fn for_second_table(&self, join: &Join) -> Self {
        Self {
            sheet: join.sheet.clone(),
            encoding: join.encoding.clone(),
            missing: self.missing.clone(),
            drop_uneven_rows: self.drop_uneven_rows,
            ..Self::default()
        }
    }

    fn shape_of_counts(&self) -> Self {
        let mut options = Self { drop_hidden_rows: false, ..self.clone() };
        options
            .columns
            .values_mut()
            .for_each(|column| (column.kind, column.fill_down) = (None, false));
        options.columns.retain(|_, column| *column != ColumnOptions::default());
        options
    }

    /// True if the two give the same rows and columns, and differ at most in how cells are typed.
    pub(super) fn same_shape(&self, other: &Self) -> bool {
        // Counts are typed before they are unfolded, and a missing key matches nothing.
        if self.summary.is_some() || self.join.is_some() {
            return self.shape_of_counts() == other.shape_of_counts();
        }
        let Self {
            drop_hidden_rows, totals, missing, decimal, dates, latest_year, columns, ..
        } = other.clone();
        Self {
            drop_hidden_rows,
            totals,
            missing,
            decimal,
            dates,
            latest_year,
            columns,
            ..self.clone()
        } == *other
    }
}
