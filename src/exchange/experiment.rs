//! What the imbalance experiment is asked, and the tables that it gives.

use serde::{Deserialize, Serialize};

pub const TABLES: [&str; 2] = ["trials", "gaps"];

/// The group that is set against everyone else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    /// It may be left out when the recipe has only one.
    pub attribute: Option<String>,
    pub group: String,
}
