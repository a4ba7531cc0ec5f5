//! The columns on which two tables could be joined.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys {
    pub first: Vec<String>,
    pub second: Vec<String>,
    /// Of the second table's workbook.
    pub sheets: Vec<String>,
    /// Of the columns that both have, the one that tells the second's rows apart best.
    pub likeliest: Option<String>,
}
