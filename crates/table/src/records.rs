//! Walks the records of delimited text or the rows of a sheet, so that one set of rules finds
//! the table in either.

use super::{cell::Cell, delimited::Delimited, sheet::Sheet};
use crate::base::text::trim;

pub enum Content {
    Text(String),
    Sheet(Sheet),
}

impl Content {
    pub fn records(&self, origin: usize, separator: u8) -> Records<'_> {
        match self {
            Self::Text(text) => Records::of_text(text, origin, separator),
            Self::Sheet(sheet) => Records::of_sheet(sheet, origin),
        }
    }
}

/// A position is a byte of the text, or the index of a row of the sheet.
pub enum Records<'a> {
    Text(Box<Delimited<'a>>),
    Sheet {
        sheet: &'a Sheet,
        /// Counted among the filled rows.
        current: usize,
        next: usize,
    },
}

impl<'a> Records<'a> {
    pub fn of_text(text: &'a str, origin: usize, separator: u8) -> Self {
        Self::Text(Box::new(Delimited::new(text, origin, separator)))
    }

    pub fn of_sheet(sheet: &'a Sheet, origin: usize) -> Self {
        let first = sheet.filled_rows_above(origin);
        Self::Sheet { sheet, current: first, next: first }
    }

    /// Moves to the next record that has any content. `width` is the table's, where it is known.
    pub fn advance(&mut self, width: Option<usize>) -> bool {
        loop {
            let has_moved = match self {
                Self::Text(text) => text.advance(width),
                Self::Sheet { sheet, current, next } => {
                    *current = *next;
                    *next += 1;
                    *current < sheet.filled_rows()
                }
            };
            // Old exports end with a Ctrl-Z.
            if !has_moved || self.filled_cells().any(|(_, cell)| cell != "\u{1a}") {
                return has_moved;
            }
        }
    }

    /// Moves to the row that starts here.
    pub fn go_to(&mut self, start: usize, width: usize) {
        match self {
            Self::Text(text) => {
                text.skip_to(start);
                text.advance(Some(width));
            }
            Self::Sheet { sheet, current, next } => {
                *current = sheet.filled_rows_above(start);
                *next = *current + 1;
            }
        }
    }

    /// What only text has, such as quotes.
    pub fn as_text(&self) -> Option<&Delimited<'a>> {
        match self {
            Self::Text(text) => Some(text),
            Self::Sheet { .. } => None,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Sheet { sheet, .. } => sheet.width,
        }
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Cell<'_> {
        match self {
            Self::Text(text) => Cell::written(text.cell(index)),
            Self::Sheet { sheet, current, .. } => sheet.cell(*current, index),
        }
    }

    /// A cell's text, without the spaces around it.
    #[inline]
    pub fn text(&self, index: usize) -> &str {
        trim(self.cell(index).text)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.text(index))
    }

    /// The column and text of each cell that is not empty.
    pub fn filled_cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.texts().enumerate().filter(|(_, text)| !text.is_empty())
    }

    pub fn filled(&self) -> usize {
        self.filled_cells().count()
    }

    pub fn start(&self) -> usize {
        match self {
            Self::Text(text) => text.start(),
            Self::Sheet { sheet, current, .. } => sheet.index_of(*current).unwrap_or(0),
        }
    }

    pub fn end(&self) -> usize {
        match self {
            Self::Text(text) => text.end(),
            Self::Sheet { .. } => self.start() + 1,
        }
    }

    /// The record's number as an editor or a spreadsheet shows it.
    pub fn line(&mut self) -> usize {
        match self {
            Self::Text(text) => text.line(),
            Self::Sheet { .. } => self.start() + 1,
        }
    }
}
