//! Where the table stands in the text: its separator, its header and its first row.

use super::{
    Problem, ReadOptions, date, limits, number,
    records::{Records, line_breaks},
    text::{counted, fold, trim},
};

const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b'|', b' '];
const SAMPLE_RECORDS: usize = 300;
const SAMPLE_BYTES: usize = 4 << 20;

pub struct Layout {
    pub separator: u8,
    pub has_header: bool,
    pub has_unnamed_index: bool,
    pub skipped_lines: usize,
    pub header: Vec<String>,
    pub data_start: usize,
}

struct Line {
    start: usize,
    end: usize,
    cells: Vec<String>,
}

impl Line {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// The width without trailing empty cells.
    fn reach(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    fn is_comment(&self) -> bool {
        let first = self.cells[0].as_str();
        ["# ", "##", "//"].iter().any(|mark| first.starts_with(mark))
    }
}

impl Layout {
    pub fn find(
        text: &str,
        separator: Option<char>,
        options: &ReadOptions,
    ) -> Result<Self, Problem> {
        let (declared, mut origin) = declared_separator(text);
        if let Some(lines) = options.skip_lines {
            origin = origin.max(start_of_line(text, lines as usize));
        }
        let separator = match separator.or(declared) {
            Some(mark) if mark.is_ascii() && !matches!(mark, '"' | '\r' | '\n') => mark as u8,
            Some(mark) => return Err(Problem::new(format!("{mark:?} cannot separate columns."))),
            None => guess_separator(text, origin),
        };
        let lines = sample(text, origin, separator);
        if lines.iter().any(|line| line.reach() > limits::COLUMNS) {
            return Err(limits::too_many_columns());
        }
        if lines.is_empty() {
            return Err(Problem::new(
                "The file is empty. Choose one with a header and rows of data.",
            ));
        }
        let top = if options.skip_lines.is_some() { 0 } else { top_of_table(&lines, options) };
        let (first, body) = (&lines[top], &lines[top + 1..]);
        let has_header = options.header.unwrap_or_else(|| is_header(first, body, options));
        let mut header = if has_header { first.cells.clone() } else { options.names.clone() };
        if has_header && lacks_index_name(first, body) {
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
            skipped_lines: line_breaks(&text[..first.start]),
            header,
            data_start: if has_header { first.end } else { first.start },
        })
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.skipped_lines > 0 {
            notes.push(format!("Skipped {} above the table.", counted(self.skipped_lines, "line")));
        }
        if !self.has_header {
            notes.push("The file has no header, so its first row was read as data.".into());
        }
        notes
    }
}

pub fn check_is_text(text: &str) -> Result<(), Problem> {
    let head = trim(&text[..text.floor_char_boundary(8192)]);
    let opens =
        |marks: &[&str]| marks.iter().any(|mark| head.to_ascii_lowercase().starts_with(mark));
    let squeezed: String = head.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    let controls = head.chars().filter(|&c| c < ' ' && !"\t\r\n\u{1b}\u{1a}".contains(c)).count();
    let kind = if opens(&["%pdf"]) {
        "a PDF document"
    } else if controls > 4 && controls * 50 > head.len() {
        "binary data, such as a picture, an archive or an old .xls workbook"
    } else if opens(&["<!doctype", "<html", "<?xml"]) {
        "a web page or XML"
    } else if squeezed.starts_with("{\"") || squeezed == "[{\"" {
        "JSON"
    } else {
        return Ok(());
    };
    Err(Problem::new(format!(
        "The file is not a table: it looks like {kind}. Save the data as CSV (UTF-8) or .xlsx."
    )))
}

/// Excel's `sep=;` line, and where the text after it starts.
fn declared_separator(text: &str) -> (Option<char>, usize) {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let line = text[start..].split(['\r', '\n']).next().unwrap_or_default();
    let mark = line.trim_matches('"').split_at_checked(4).and_then(|(key, value)| {
        let mark = value.chars().next().filter(|_| key.eq_ignore_ascii_case("sep="))?;
        value.chars().all(|c| c == mark).then_some(mark)
    });
    (mark, if mark.is_some() { start + line.len() } else { start })
}

fn start_of_line(text: &str, lines: usize) -> usize {
    let breaks =
        text.match_indices(['\r', '\n']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    [0].into_iter().chain(breaks.map(|(at, _)| at + 1)).nth(lines).unwrap_or(text.len())
}

fn sample(text: &str, origin: usize, separator: u8) -> Vec<Line> {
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
fn usual_width(lines: &[Line]) -> (usize, usize) {
    let sharing = |width| lines.iter().filter(|line| line.cells.len() == width).count();
    let widths = lines.iter().map(|line| (sharing(line.cells.len()), line.cells.len()));
    widths.max().map_or((0, 0), |(count, width)| (width, count))
}

fn guess_separator(text: &str, origin: usize) -> u8 {
    let merit = |separator: u8| {
        let lines = sample(text, origin, separator);
        let (width, sharing) = usual_width(&lines);
        let first = lines.iter().position(|line| line.cells.len() == width)?;
        // Decimal commas, or spaces in values, split every row evenly, but not the header.
        let splits_header = first == 0
            || lines[first].cells.iter().all(|cell| !number::is_numeric(cell))
            || lines[0].cells.len() > 1
            || width > 3;
        let strands_quotes = lines.iter().flat_map(|line| &line.cells).any(|cell| {
            SEPARATORS[..4].iter().any(|&other| cell.contains(&format!("{}\"", char::from(other))))
        });
        let share = sharing as f64 / lines.len() as f64;
        let plausible = separator != b' ' || (share > 0.6 && (first == 0 || width > 2));
        let handicap = f64::from(u8::from(strands_quotes) + u8::from(separator == b' ')) * 0.3;
        (width > 1 && splits_header && plausible).then_some(share - handicap)
    };
    let rated = SEPARATORS.into_iter().filter_map(|separator| Some((merit(separator)?, separator)));
    // A later separator must be clearly better, since semicolon files are full of commas.
    let best = rated.reduce(|best, next| if next.0 > best.0 + 0.1 { next } else { best });
    let single_column = || {
        let is_comma_text =
            |line: &Line| line.cells.len() > 1 && !number::is_numeric(&line.cells.join(","));
        if sample(text, origin, b',').iter().any(is_comma_text) { b',' } else { b'\t' }
    };
    best.map_or_else(single_column, |(_, separator)| separator)
}

/// The index of the first line that is not a title or a comment.
fn top_of_table(lines: &[Line], options: &ReadOptions) -> usize {
    let mut filled: Vec<_> = lines.iter().map(Line::filled).collect();
    filled.sort_unstable();
    let usually_filled = filled[filled.len() / 2];
    let (width, _) = usual_width(lines);
    let is_wide = |line: &Line| line.filled() * 2 > usually_filled && !line.is_comment();
    let Some(top) = lines.iter().position(is_wide) else { return 0 };
    // A title may hold a separator or two. The header is then the last line of words above the data.
    let is_wordy = |line: &Line| !line.cells.iter().any(|cell| is_value(cell));
    let fuller = (top + 1..lines.len().min(top + 12)).find(|&at| {
        let (above, line) = (&lines[top..at], &lines[at]);
        let stands_apart =
            |title: &Line| title.filled() < line.filled() || title.cells.len() != width;
        line.cells.len() == width
            && is_wide(line)
            && is_wordy(line)
            && above.iter().all(stands_apart)
            && header_evidence(line, &lines[at + 1..], options) > 0
    });
    fuller.unwrap_or(top)
}

fn is_value(cell: &str) -> bool {
    number::is_numeric(cell) || date::is_date(cell)
}

fn is_header(first: &Line, body: &[Line], options: &ReadOptions) -> bool {
    header_evidence(first, body, options) >= 0
}

/// Above 0 if the line differs from the columns under it as names do, below 0 if it is one of them.
fn header_evidence(first: &Line, body: &[Line], options: &ReadOptions) -> i32 {
    let is_missing = |cell: &str| {
        cell.is_empty() || options.missing.iter().any(|mark| mark.eq_ignore_ascii_case(cell))
    };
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
        let recurrences = below.iter().filter(|cell| **cell == fold(top)).count();
        let repeated_headers = body.iter().filter(|line| line.cells == first.cells).count();
        if recurrences > repeated_headers || recurrences * 10 > cells {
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
