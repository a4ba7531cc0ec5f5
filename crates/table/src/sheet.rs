//! The filled cells of one sheet. A dense grid would be as large as the farthest stray cell.

use std::collections::BTreeMap;

use super::cell::{Cell, Storage};
use crate::base::{Problem, limits, text::shorten};

#[derive(Default)]
pub struct Sheet {
    texts: String,
    cells: Vec<Stored>,
    rows: Vec<Row>,
    pub width: usize,
    /// Counted from 0, in ascending order.
    pub hidden_rows: Vec<u32>,
}

/// The first and the last cell, each as its row and column.
pub type Area = [(u32, u32); 2];

struct Stored {
    /// Where its text ends in `texts`. It starts where that of the cell before ends.
    end: u32,
    column: u16,
    form: Storage,
}

struct Row {
    /// Counted from 0, with the empty rows.
    index: u32,
    first_cell: u32,
}

impl Sheet {
    /// Cells must come row by row, and from left to right.
    pub fn push(&mut self, (row, column): (u32, u32), cell: Cell) -> Result<(), Problem> {
        const ROWS_IN_A_SHEET: u32 = 1 << 20;
        if cell.text.is_empty() && cell.form == Storage::Written {
            return Ok(());
        }
        if column as usize >= limits::COLUMNS {
            return Err(limits::too_many_columns());
        }
        let last = self.rows.last().zip(self.cells.last());
        let last = last.map(|(row, cell)| (row.index, u32::from(cell.column)));
        if row >= ROWS_IN_A_SHEET || last >= Some((row, column)) {
            return Err(damaged("its cells are out of order"));
        }
        if last.is_none_or(|(last_row, _)| last_row < row) {
            self.rows.push(Row { index: row, first_cell: self.cells.len() as u32 });
        }
        self.width = self.width.max(column as usize + 1);
        // A shared text is stored once in the file, however many cells show it.
        limits::check_unpacked_size((self.texts.len() + cell.text.len()) as u64)?;
        limits::check_cells(self.rows.len() as u64 * self.width as u64, limits::SHEET_CELLS)?;
        self.texts.push_str(cell.text);
        let end = self.texts.len() as u32;
        self.cells.push(Stored { end, column: column as u16, form: cell.form });
        Ok(())
    }

    /// In these columns, the formulas that seemed to hold no result do hold one.
    pub fn trust_formulas(&mut self, is_trusted: impl Fn(usize) -> bool) {
        for cell in &mut self.cells {
            if cell.form == Storage::Uncalculated && is_trusted(cell.column.into()) {
                cell.form = Storage::Number;
            }
        }
    }

    /// Each merged area shows its first cell throughout, in the rows that hold anything. An area that
    /// is alone in its row is a title, which would then pass for a header.
    pub fn with_merged(self, areas: &[Area]) -> Result<Self, Problem> {
        let mut shown = BTreeMap::new();
        let mut covered = 0;
        for &[(top, left), (bottom, right)] in areas {
            let rows =
                self.filled_rows_above(top as usize)..self.filled_rows_above(bottom as usize + 1);
            let columns = left as usize..self.width.min(right as usize + 1);
            covered += (rows.len() * columns.len()) as u64 + self.width as u64;
            limits::check_cells(covered, limits::GRID_CELLS)?;
            let is_filled = |column: &usize| !self.cell(rows.start, *column).text.is_empty();
            if self.index_of(rows.start) == Some(top as usize)
                && (0..self.width).filter(is_filled).count() > 1
            {
                let first = (rows.start, columns.start);
                shown.extend(
                    rows.flat_map(|row| columns.clone().map(move |column| ((row, column), first))),
                );
            }
        }
        if shown.is_empty() {
            return Ok(self);
        }
        let mut filled = Self::default();
        for (row, Row { index, .. }) in self.rows.iter().enumerate() {
            for column in 0..self.width {
                let (from_row, from_column) =
                    shown.get(&(row, column)).copied().unwrap_or((row, column));
                filled.push((*index, column as u32), self.cell(from_row, from_column))?;
            }
        }
        Ok(filled)
    }

    pub fn filled_rows(&self) -> usize {
        self.rows.len()
    }

    /// How many filled rows lie above the row with this index.
    pub fn filled_rows_above(&self, index: usize) -> usize {
        self.rows.partition_point(|row| (row.index as usize) < index)
    }

    pub fn index_of(&self, filled_row: usize) -> Option<usize> {
        self.rows.get(filled_row).map(|row| row.index as usize)
    }

    pub fn cell(&self, filled_row: usize, column: usize) -> Cell<'_> {
        let first_of =
            |row| self.rows.get(row).map_or(self.cells.len(), |row: &Row| row.first_cell as usize);
        let first = first_of(filled_row);
        let row = &self.cells[first..first_of(filled_row + 1)];
        let Ok(offset) = row.binary_search_by_key(&column, |cell| cell.column.into()) else {
            return Cell::EMPTY;
        };
        let start = self.cells[..first + offset].last().map_or(0, |before| before.end as usize);
        Cell { text: &self.texts[start..row[offset].end as usize], form: row[offset].form }
    }
}

pub fn damaged(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!(
        "The file is not a table: it is an archive, but not a readable .xlsx, .xls or .ods workbook, nor a zip with a table in it ({}). \
         Save the data as CSV or .xlsx, without a password.",
        shorten(&cause.to_string(), 200)
    ))
}
