//! The first lines of a file, from which its layout is judged.

use super::{date, number, records::Records};
use crate::base::{limits, text::trim};

const SAMPLE_RECORDS: usize = 300;
const SAMPLE_BYTES: usize = 4 << 20;

pub struct Line {
    pub start: usize,
    pub end: usize,
    pub cells: Vec<String>,
}

impl Line {
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// The width without trailing empty cells.
    pub fn reach(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn is_comment(&self) -> bool {
        let first = self.cells[0].as_str();
        ["#", "//"].iter().any(|mark| first.starts_with(mark))
    }
}

pub fn is_value(cell: &str) -> bool {
    number::is_numeric(cell) || date::is_date(cell)
}

pub fn sample(text: &str, origin: usize, separator: u8) -> Vec<Line> {
    let text = &text[..text.floor_char_boundary(origin + SAMPLE_BYTES)];
    let mut records = Records::new(text, origin, separator);
    let mut lines = Vec::new();
    while lines.len() < SAMPLE_RECORDS && records.advance(None) {
        let cells = records.cells().take(limits::COLUMNS + 1).map(|cell| trim(cell).to_owned());
        lines.push(Line { start: records.start(), end: records.end(), cells: cells.collect() });
    }
    lines
}

/// The width that most lines have, and how many have it.
pub fn usual_width(lines: &[Line]) -> (usize, usize) {
    let sharing = |width| lines.iter().filter(|line| line.cells.len() == width).count();
    let widths = lines.iter().map(|line| (sharing(line.cells.len()), line.cells.len()));
    widths.max().map_or((0, 0), |(count, width)| (width, count))
}
