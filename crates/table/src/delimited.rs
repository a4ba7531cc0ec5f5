//! Walks the records of delimited text, keeping track of where each one stands.

use super::splitting::Splitter;

pub struct Delimited<'a> {
    text: &'a str,
    separator: u8,
    record: Splitter<'a>,
    /// Where spaces pad the columns, the record's cells that are not empty.
    filled: Option<Vec<usize>>,
    start: usize,
    end: usize,
    /// A byte offset and its line, so that asking for lines in order stays linear.
    counted: (usize, usize),
}

impl<'a> Delimited<'a> {
    pub fn new(text: &'a str, origin: usize, separator: u8) -> Self {
        let record = Splitter::new(separator);
        Self { text, separator, record, filled: None, start: origin, end: origin, counted: (0, 1) }
    }

    /// The next record will be the one that starts here.
    pub fn skip_to(&mut self, start: usize) {
        self.end = start;
    }

    /// Moves to the next record. `width` is the table's, where it is known.
    pub fn advance(&mut self, width: Option<usize>) -> bool {
        let is_content = |byte: &u8| !matches!(byte, b'\r' | b'\n');
        let Some(breaks) = self.text.as_bytes()[self.end..].iter().position(is_content) else {
            return false;
        };
        self.start = self.end + breaks;
        self.end = self.start + self.record.split(&self.text[self.start..]);
        let is_padded = self.separator == b' ' && Some(self.record.len()) != width;
        let filled =
            || (0..self.record.len()).filter(|&at| !self.record.cell(at).is_empty()).collect();
        self.filled = is_padded.then(filled);
        true
    }

    /// The line under the header of a Markdown table.
    pub fn is_rule(&self) -> bool {
        self.separator == b'|'
            && self.raw().chars().all(|c| "|-:+ \r\n".contains(c))
            && self.raw().contains("---")
    }

    pub fn len(&self) -> usize {
        self.filled.as_ref().map_or(self.record.len(), Vec::len)
    }

    #[inline]
    pub fn cell(&self, index: usize) -> &str {
        let place = self.filled.as_ref().map_or(Some(index), |filled| filled.get(index).copied());
        place.map_or("", |place| unquote(self.record.cell(place)))
    }

    pub fn start(&self) -> usize {
        self.start
    }

    pub fn end(&self) -> usize {
        self.end
    }

    pub fn line(&mut self) -> usize {
        let (offset, line) = self.counted;
        // Without a quote, a record holds no break before its last byte.
        let reached = if self.record.has_quotes() { self.start } else { self.end - 1 };
        let passed = self.text.get(offset..self.start).unwrap_or_default();
        self.counted = (reached, line + line_breaks(passed));
        self.counted.1
    }

    fn raw(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    /// How many lines the record covers, if each of them looks like a whole row. Two stray quotes
    /// make one valid cell of everything between them.
    pub fn rows_within(&self, width: usize) -> usize {
        if width < 3 || !self.record.has_quotes() {
            return 1;
        }
        let lines = self.raw().split(['\r', '\n']).filter(|line| !line.is_empty());
        let is_row = |line: &str| line.split(char::from(self.separator)).count() == width;
        if lines.clone().all(is_row) { lines.count() } else { 1 }
    }

    pub fn broken_cell(&self) -> Option<usize> {
        (0..self.len()).position(|index| self.cell(index).contains(['\r', '\n']))
    }

    /// The column of a quote that is never closed. The splitter reads on through later rows.
    pub fn unclosed_quote(&self) -> Option<usize> {
        if !self.record.has_quotes() {
            return None;
        }
        let separator = char::from(self.separator);
        let mut rest = self.raw().trim_end_matches(['\r', '\n']);
        for column in 0.. {
            if let Some(inside) = rest.strip_prefix('"') {
                let Some(close) = closing_quote(inside) else { return Some(column) };
                rest = &inside[close + 1..];
                let ends_cell = rest.is_empty() || rest.starts_with(separator);
                if !ends_cell && inside[..close].contains(['\r', '\n']) {
                    return Some(column);
                }
            }
            rest = rest.split_once(separator)?.1;
        }
        None
    }
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// Quotes that follow a padded separator (`a, "b"`) or guard a code from a spreadsheet (`="007"`).
#[inline]
fn unquote(cell: &str) -> &str {
    let opened = || cell.strip_prefix(" \"").or_else(|| cell.strip_prefix("=\""));
    let inner = cell.ends_with('"').then(opened).flatten().and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(cell)
}

pub fn line_breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let ends_line = |(&byte, &next): (&u8, &u8)| {
        u32::from((byte == b'\n') | ((byte == b'\r') & (next != b'\n')))
    };
    pairs.map(ends_line).sum::<u32>() as usize + usize::from(text.ends_with(['\r', '\n']))
}
