//! Where the table stands in a text or a sheet: its separator, its header and its first row.

use super::{
    delimited::Delimited,
    options::ReadOptions,
    records::Records,
    sample::{Line, first_lines, is_value, sample, usual_width},
    separator,
    sheet::Sheet,
    subheader,
};
use crate::base::{
    Note, Problem, limits,
    text::{counted, fold},
};

#[derive(Clone)]
pub struct Layout {
    pub separator: u8,
    pub has_header: bool,
    pub has_unnamed_index: bool,
    pub skipped_lines: usize,
    /// The rows of questions or units between the names and the data.
    pub subheader_rows: usize,
    pub header: Vec<String>,
    pub data_start: usize,
    /// Where the header, or any title above it, may begin.
    pub(super) origin: usize,
    /// The most cells that a row may have, counting empty ones at its end.
    longest_row: usize,
}

impl Layout {
    pub(super) fn of_text(text: &str, options: &ReadOptions) -> Result<Self, Problem> {
        let (declared, mut origin) = separator::declared(text);
        if let Some(lines) = options.skip_lines {
            origin = origin.max(start_of_line(text, lines as usize));
        }
        let separator = match options.separator.or(declared) {
            Some(mark) if mark.is_ascii() && !matches!(mark, '"' | '\r' | '\n') => mark as u8,
            Some(mark) => return Err(Problem::new(format!("{mark:?} cannot separate columns."))),
            None => separator::guess(text, origin),
        };
        // With commas, one cell too many in each row is more often a decimal comma. R quotes.
        let may_be_r = |header: &Line| separator != b',' || text[header.start..].starts_with('"');
        Self::find(&sample(text, origin, separator), origin, separator, &may_be_r, options)
    }

    /// A typed format has nothing around its table.
    pub(super) fn of_names(header: Vec<String>) -> Self {
        let has_unnamed_index =
            ["", "Unnamed: 0", "__index_level_0__"].contains(&header[0].as_str());
        Self {
            separator: b',',
            has_header: true,
            has_unnamed_index,
            skipped_lines: 0,
            subheader_rows: 0,
            data_start: 0,
            origin: 0,
            longest_row: header.len(),
            header,
        }
    }

    /// A sheet is shown as if it had been pasted, with tabs between its cells.
    pub(super) fn of_sheet(sheet: &Sheet, options: &ReadOptions) -> Result<Self, Problem> {
        let origin = options.skip_lines.unwrap_or(0) as usize;
        Self::find(
            &first_lines(Records::of_sheet(sheet, origin)),
            origin,
            b'\t',
            &|_| false,
            options,
        )
    }

    fn find(
        lines: &[Line],
        origin: usize,
        separator: u8,
        may_be_r: &dyn Fn(&Line) -> bool,
        options: &ReadOptions,
    ) -> Result<Self, Problem> {
        if lines.iter().any(|line| line.reach() > limits::COLUMNS) {
            return Err(limits::too_many_columns());
        }
        if lines.is_empty() {
            return Err(Problem::new(
                "The file is empty. Choose one with a header and rows of data.",
            ));
        }
        let top = if options.skip_lines.is_some() { 0 } else { top_of_table(lines, options) };
        let (first, body) = (&lines[top], &lines[top + 1..]);
        // Rows that describe the columns stand under names, and may repeat them.
        let is_described =
            options.header_rows.is_some() || subheader::before_identifiers(body).is_some();
        let has_header =
            options.header.unwrap_or_else(|| is_described || is_header(first, body, options));
        let mut header = if has_header { first.cells.clone() } else { options.names.clone() };
        let subheader_rows = match options.header_rows {
            _ if !has_header => 0,
            Some(rows) => (rows.saturating_sub(1) as usize).min(body.len()),
            None => subheader::rows(body),
        };
        if has_header && may_be_r(first) && lacks_index_name(first, body) {
            header.insert(0, String::new());
        }
        let body_reach = body.iter().filter(|line| line.cells.len() <= first.cells.len());
        let named = header.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let width = body_reach.map(Line::reach).chain([first.reach()]).max().unwrap_or(0);
        if !has_header && named > 0 && named != width {
            return Err(Problem::new(format!(
                "The recipe names {}, but the file has {width}.",
                counted(named, "column")
            )));
        }
        header.resize(width.max(named), String::new());
        Ok(Self {
            separator,
            has_header,
            has_unnamed_index: has_header && ["", "Unnamed: 0"].contains(&header[0].as_str()),
            skipped_lines: first.number - 1,
            subheader_rows,
            origin,
            longest_row: longest_row(&lines[top..], header.len()),
            header,
            data_start: if has_header { lines[top + subheader_rows].end } else { first.start },
        })
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        if self.skipped_lines > 0 {
            notes.push(Note::LinesAboveSkipped { lines: self.skipped_lines });
        }
        if self.subheader_rows > 0 {
            notes.push(Note::SubheadersSkipped { rows: self.subheader_rows });
        }
        if !self.has_header {
            notes.push(Note::NoHeader);
        }
        notes
    }

    /// Moves to the next record that is a row of the table.
    pub(super) fn next_row(&self, records: &mut Records) -> bool {
        while records.advance(Some(self.header.len())) {
            if self.fits(records) && !self.is_aside(records) {
                return true;
            }
        }
        false
    }

    pub(super) fn fits(&self, record: &Records) -> bool {
        let width = self.header.len();
        (width..=self.longest_row).contains(&record.len())
            && (width..record.len()).all(|index| record.text(index).is_empty())
    }

    /// A comment, a Markdown rule, or the header again where exports were joined.
    pub(super) fn is_aside(&self, record: &Records) -> bool {
        let is_comment = record.cell(0).text.starts_with("# ") && record.filled() == 1;
        let repeats_header = self.has_header
            && (2..=record.len()).contains(&self.header.len())
            && self.header.iter().zip(record.texts()).all(|(name, cell)| name == cell);
        let is_rule = record.as_text().is_some_and(Delimited::is_rule);
        (is_comment && self.header.len() > 1) || repeats_header || is_rule
    }
}

fn start_of_line(text: &str, lines: usize) -> usize {
    let breaks =
        text.match_indices(['\r', '\n']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    [0].into_iter().chain(breaks.map(|(at, _)| at + 1)).nth(lines).unwrap_or(text.len())
}

/// The index of the first line that is not a title or a comment.
fn top_of_table(lines: &[Line], options: &ReadOptions) -> usize {
    let mut filled: Vec<_> = lines.iter().map(Line::filled).collect();
    filled.sort_unstable();
    let usually_filled = filled[filled.len() / 2];
    let (width, _) = usual_width(lines);
    // A line that is as wide as the table may be a header such as “# of children”.
    let is_wide = |line: &Line| {
        let names_all_but_index = line.cells[0].is_empty() && line.filled() + 1 == width;
        (line.filled() * 2 > usually_filled || names_all_but_index)
            && (line.cells.len() == width || !line.is_comment())
    };
    let Some(top) = lines.iter().position(is_wide) else { return 0 };
    // A title may hold a separator or two. The header is then the last line of words above the data.
    let is_wordy = |line: &Line| !line.cells.iter().any(|cell| is_value(cell));
    let fuller = (top + 1..lines.len().min(top + 12)).find(|&at| {
        let (above, line) = (&lines[top..at], &lines[at]);
        let stands_apart =
            |title: &Line| title.filled() < line.filled() || title.cells.len() != width || title.is_comment();
        line.cells.len() == width
            && is_wide(line)
            && is_wordy(line)
            && !(line.is_comment() && lines[top].is_comment())
            && above.iter().all(stands_apart)
            // A column headed “#” would hold numbers, so above words it is a comment.
            && header_evidence(line, &lines[at + 1..], options) >= i32::from(lines[top].cells[0] != "#")
    });
    fuller.unwrap_or(top)
}

/// An unquoted separator shifts a row's cells. Where the last column can be empty, only the row's
/// length gives that away, unless the file's rows end in any number of separators.
fn longest_row(lines: &[Line], columns: usize) -> usize {
    let (width, sharing) = usual_width(lines);
    let may_end_empty = lines.iter().any(|line| line.reach() < columns);
    let is_regular = (lines.len() - sharing) <= 1 + lines.len() / 10 && width <= limits::COLUMNS;
    if may_end_empty && is_regular { width.max(columns) } else { usize::MAX }
}

fn is_header(first: &Line, body: &[Line], options: &ReadOptions) -> bool {
    // Names are given for a file without a header, so then a tie goes the other way.
    header_evidence(first, body, options) >= i32::from(!options.names.is_empty())
}

/// Above 0 if the line differs from the columns under it as names do, below 0 if it is one of them.
fn header_evidence(first: &Line, body: &[Line], options: &ReadOptions) -> i32 {
    let is_missing = |cell: &str| {
        cell.is_empty() || options.missing.iter().any(|mark| mark.eq_ignore_ascii_case(cell))
    };
    // Joined exports repeat their header now and then. A row of data may recur more often.
    let is_copy = |line: &&Line| line.cells == first.cells;
    let has_values = body.iter().any(|line| line.cells.iter().any(|cell| is_value(cell)));
    let ignores_copies = has_values || body.iter().filter(is_copy).count() * 10 <= body.len();
    let body: Vec<_> = body.iter().filter(|line| !(ignores_copies && is_copy(line))).collect();
    let vote = |(index, top): (usize, &String)| {
        let below = body.iter().filter_map(|line| line.cells.get(index));
        let mut below: Vec<_> =
            below.filter(|cell| !is_missing(cell)).map(|cell| fold(cell)).collect();
        let cells = below.len();
        if is_missing(top) || cells == 0 {
            return 0;
        }
        if below.iter().filter(|cell| is_value(cell)).count() * 2 > cells {
            return if is_value(top) { -1 } else { 4 };
        }
        if below.contains(&fold(top)) {
            return -2;
        }
        below.sort_unstable();
        below.dedup();
        if below.len() * 2 <= cells { 2 } else { 0 }
    };
    first.cells.iter().enumerate().map(vote).sum()
}

/// R's `write.table` leaves the row names' column out of the header.
fn lacks_index_name(header: &Line, body: &[Line]) -> bool {
    let numbers = body.iter().map(|line| line.cells[0].parse::<u64>().ok());
    let numbers: Option<Vec<_>> = numbers.collect();
    body.len() > 1
        && body.iter().all(|line| line.cells.len() == header.cells.len() + 1)
        && body.iter().any(|line| line.reach() == line.cells.len())
        && numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b))
}
