//! A table whose columns are typed already.

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    pub rows: usize,
    pub columns: Vec<(String, Values)>,
    /// Columns of lists, records or bytes.
    pub skipped: Vec<String>,
}

/// A missing number or date is NaN, and a missing class is empty.
#[derive(Debug, Serialize, Deserialize)]
pub enum Values {
    Numbers(Vec<f64>),
    /// Days since 1970, with any time of day as a fraction.
    Dates(Vec<f64>),
    Classes {
        labels: Vec<String>,
        codes: Vec<u32>,
        /// The number that the file stores for each label that has one.
        stored: Vec<(f64, String)>,
    },
}
