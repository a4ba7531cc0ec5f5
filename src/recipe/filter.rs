//! A filter in words.

use super::Filter;
use crate::base::Condition;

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
