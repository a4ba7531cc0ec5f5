//! Walks the records of delimited text, keeping track of where each one stands.

pub struct Delimited<'a> {
    text: &'a str,
    origin: usize,
    separator: u8,
    reader: csv::Reader<&'a [u8]>,
    record: csv::StringRecord,
    start: usize,
    /// A byte offset and its line, so that asking for lines in order stays linear.
    counted: (usize, usize),
}

impl<'a> Delimited<'a> {
    pub fn new(text: &'a str, origin: usize, separator: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(&text.as_bytes()[origin..]);
        let record = csv::StringRecord::new();
        Self { text, origin, separator, reader, record, start: origin, counted: (0, 1) }
    }

    /// Moves to the next record. `width` is the table's, where it is known.
    pub fn advance(&mut self, width: Option<usize>) -> bool {
        let before = self.end();
        // The text is valid UTF-8 and in memory, so reading cannot fail.
        if !self.reader.read_record(&mut self.record).unwrap_or(false) {
            return false;
        }
        let rest = &self.text[before..];
        self.start = before + rest.len() - rest.trim_start_matches(['\r', '\n']).len();
        if self.separator == b' ' && Some(self.record.len()) != width {
            self.record = self.record.iter().filter(|cell| !cell.is_empty()).collect();
        }
        true
    }

    /// The line under the header of a Markdown table.
    pub fn is_rule(&self) -> bool {
        self.separator == b'|'
            && self.raw().chars().all(|c| "|-:+ \r\n".contains(c))
            && self.raw().contains("---")
    }

    pub fn len(&self) -> usize {
        self.record.len()
    }

    pub fn cell(&self, index: usize) -> &str {
        self.record.get(index).map_or("", unquote)
    }

    pub fn start(&self) -> usize {
        self.start
    }

    pub fn end(&self) -> usize {
        self.origin + self.reader.position().byte() as usize
    }

    pub fn line(&mut self) -> usize {
        let (offset, line) = self.counted;
        self.counted = (self.start, line + line_breaks(&self.text[offset..self.start]));
        self.counted.1
    }

    fn raw(&self) -> &'a str {
        &self.text[self.start..self.end().max(self.start)]
    }

    /// How many lines the record covers, if each of them looks like a whole row. Two stray quotes
    /// make one valid cell of everything between them.
    pub fn rows_within(&self, width: usize) -> usize {
        let raw = self.raw();
        if width < 3 || !raw.contains('"') {
            return 1;
        }
        let lines = raw.split(['\r', '\n']).filter(|line| !line.is_empty());
        let is_row = |line: &str| line.split(char::from(self.separator)).count() == width;
        if lines.clone().all(is_row) { lines.count() } else { 1 }
    }

    pub fn broken_cell(&self) -> Option<usize> {
        self.record.iter().position(|cell| cell.contains(['\r', '\n']))
    }

    /// The column of a quote that is never closed. The `csv` crate reads on through later rows.
    pub fn unclosed_quote(&self) -> Option<usize> {
        let raw = self.raw().trim_end_matches(['\r', '\n']);
        if !raw.contains('"') {
            return None;
        }
        let separator = char::from(self.separator);
        let mut rest = raw;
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
