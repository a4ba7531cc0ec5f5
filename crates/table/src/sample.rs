//! The first lines of a file, from which its layout is judged.

use super::{date, number, records::Records};
use crate::base::limits;

const SAMPLE_RECORDS: usize = 300;
const SAMPLE_BYTES: usize = 4 << 20;

pub struct Line {
    pub number: usize,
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
    first_lines(Records::of_text(text, origin, separator))
}

pub fn first_lines(mut records: Records) -> Vec<Line> {
    let (mut lines, mut bytes) = (Vec::new(), 0);
    while lines.len() < SAMPLE_RECORDS && bytes <= SAMPLE_BYTES && records.advance(None) {
        let cells: Vec<_> = records.texts().take(limits::COLUMNS + 1).map(str::to_owned).collect();
        bytes += cells.iter().map(String::len).sum::<usize>();
        lines.push(Line {
            number: records.line(),
            start: records.start(),
            end: records.end(),
            cells,
        });
    }
    lines
}

/// The width that most lines have, and how many have it.
pub fn usual_width(lines: &[Line]) -> (usize, usize) {
    let sharing = |width| lines.iter().filter(|line| line.cells.len() == width).count();
    let widths = lines.iter().map(|line| (sharing(line.cells.len()), line.cells.len()));
    widths.max().map_or((0, 0), |(count, width)| (width, count))
}
