//! The user's overrides of how a file is read. `None` leaves a choice to the reader.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::{DateOrder, DecimalMark, Kind, Totals};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    pub sheet: Option<String>,
    pub encoding: Option<String>,
    pub separator: Option<char>,
    /// Lines above the header, or above the first row when there is no header.
    pub skip_lines: Option<u32>,
    pub header: Option<bool>,
    /// Column names for a file that has no header.
    pub names: Vec<String>,
    pub drop_uneven_rows: bool,
    pub totals: Option<Totals>,
    /// Marks for a missing value, in any letter case. An empty cell is always missing.
    pub missing: Vec<String>,
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
    pub columns: BTreeMap<String, ColumnOptions>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            sheet: None,
            encoding: None,
            separator: None,
            skip_lines: None,
            header: None,
            names: Vec::new(),
            drop_uneven_rows: false,
            totals: None,
            missing: ["NA", "N/A", "nan", "null", "#N/A", "?"].map(String::from).to_vec(),
            decimal: None,
            dates: None,
            columns: BTreeMap::new(),
        }
    }
}

impl ReadOptions {
    pub(super) fn same_layout(&self, other: &Self) -> bool {
        (&self.sheet, &self.encoding, self.separator, self.skip_lines)
            == (&other.sheet, &other.encoding, other.separator, other.skip_lines)
            && (self.header, &self.names, self.drop_uneven_rows)
                == (other.header, &other.names, other.drop_uneven_rows)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ColumnOptions {
    pub kind: Option<Kind>,
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
}
