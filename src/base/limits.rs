//! Sizes past which input is refused at once.

use super::{Problem, text::grouped};

pub const FILE_BYTES: u64 = 600_000_000;
pub const WORKBOOK_UNPACKED_BYTES: u64 = 500_000_000;
pub const WORKBOOK_STYLE_BYTES: u64 = 20_000_000;
pub const COLUMNS: usize = 2_000;
/// Classes in one attribute, intersection or set of strata.
pub const CLASSES: usize = 500;
pub const RECIPE_BYTES: u64 = 5_000_000;
pub const REPORT_BYTES: u64 = 300_000_000;

pub fn check_file_size(bytes: u64) -> Result<(), Problem> {
    check_size("file", bytes, FILE_BYTES)
}

pub fn check_size(what: &str, bytes: u64, limit: u64) -> Result<(), Problem> {
    if bytes <= limit {
        return Ok(());
    }
    Err(Problem::new(format!(
        "The {what} is {} MB, over the limit of {} MB. Leave out what the audit does not need.",
        grouped(bytes.div_ceil(1_000_000)),
        limit / 1_000_000,
    )))
}

pub fn too_many_columns() -> Problem {
    Problem::new(format!(
        "The file has more columns than the limit of {}. Keep only those that the audit needs.",
        grouped(COLUMNS as u64)
    ))
}
