//! Sizes past which input is refused at once.

use super::{problem::Problem, text::grouped};

pub const FILE_BYTES: u64 = 600_000_000;
pub const WORKBOOK_UNPACKED_BYTES: u64 = 500_000_000;
pub const WORKBOOK_STYLE_BYTES: u64 = 20_000_000;
/// The filled rows of a sheet times its width.
pub const SHEET_CELLS: u64 = 100_000_000;
/// For .xls and .ods, of which every sheet is held at once with its empty cells.
pub const GRID_CELLS: u64 = 20_000_000;
/// A typed table, at eight bytes a cell.
pub const FRAME_BYTES: u64 = 600_000_000;
pub const UNFOLDED_ROWS: u64 = 20_000_000;
/// A longer name or value is cut for display.
pub const LABEL_CHARACTERS: usize = 200;
pub const COLUMNS: usize = 2_000;
/// Classes in one attribute, intersection or set of strata.
pub const CLASSES: usize = 500;
pub const RECIPE_BYTES: u64 = 5_000_000;
pub const REPORT_BYTES: u64 = 300_000_000;

/// A browser gives a worker 4 GB at most.
const WORKER_BYTES: u64 = 3_500_000_000;
/// A pool is made smaller to stay within this.
pub const POOL_BYTES: u64 = 4_000_000_000;

pub fn check_worker_memory(bytes: u64) -> Result<(), Problem> {
    if bytes <= WORKER_BYTES {
        return Ok(());
    }
    Err(Problem::new(format!(
        "Training would need about {:.1} GB, more than a browser allows. Choose fewer features, filter the rows, leave out the SVM or SMOTE, or use the command line.",
        bytes as f64 / 1e9,
    )))
}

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

pub fn check_unpacked_size(bytes: u64) -> Result<(), Problem> {
    check_size("unpacked workbook", bytes, WORKBOOK_UNPACKED_BYTES)
}

pub fn check_cells(cells: u64, limit: u64) -> Result<(), Problem> {
    if cells <= limit {
        return Ok(());
    }
    Err(Problem::new(format!(
        "The workbook spans more cells than the limit of {}. Save the data as CSV.",
        grouped(limit)
    )))
}

pub fn check_unfolded_rows(rows: u64) -> Result<(), Problem> {
    if rows <= UNFOLDED_ROWS {
        return Ok(());
    }
    Err(Problem::new(format!(
        "The table holds more counts than the limit of {}. Add up the rows that are alike.",
        grouped(UNFOLDED_ROWS)
    )))
}

pub fn too_many_columns() -> Problem {
    Problem::new(format!(
        "The file has more columns than the limit of {}. Keep only those that the audit needs.",
        grouped(COLUMNS as u64)
    ))
}
