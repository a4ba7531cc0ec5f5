//! Which rows are used.

use serde::{Deserialize, Serialize};

use crate::base::{Condition, Scalar};

/// A row stays if it meets every part that is set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    pub column: String,
    pub keep: Vec<String>,
    pub drop: Vec<String>,
    pub at_least: Option<Scalar>,
    pub at_most: Option<Scalar>,
    pub drop_missing: bool,
}

impl Filter {
    pub fn describe(&self) -> String {
        self.condition().to_string()
    }

    pub(super) fn condition(&self) -> Condition {
        Condition {
            column: self.column.clone(),
            keep: self.keep.clone(),
            drop: self.drop.clone(),
            at_least: self.at_least.as_ref().map(ToString::to_string),
            at_most: self.at_most.as_ref().map(ToString::to_string),
            drop_missing: self.drop_missing,
        }
    }
}
