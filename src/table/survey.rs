//! One pass over all rows that checks their shape, before any column is typed.

use super::{Layout, ReadOptions, names::first_namesakes, records::Records, totals};
use crate::base::{
    Problem, Remedy,
    text::{counted, shorten, trim},
};

#[derive(Default)]
pub struct Survey {
    pub rows: usize,
    pub uneven_rows: usize,
    pub totals: Vec<u32>,
    /// What gave the first totals row away.
    pub first_total: Option<totals::Sign>,
    /// For each column: an earlier one has the same name and the same contents.
    pub same_as_namesake: Vec<bool>,
    pub notes: Vec<String>,
    /// A row and its line, wherever a row does not follow on the line after the one before.
    jumps: Vec<(u32, u32)>,
}

impl Survey {
    pub fn take(text: &str, layout: &Layout, options: &ReadOptions) -> Result<Self, Problem> {
        let width = layout.header.len();
        let mut above = Records::new(text, layout.origin, layout.separator);
        while above.advance(None) && above.start() < layout.data_start {
            if let Some(column) = above.unclosed_quote() {
                return Err(unclosed_quote(above.line(), &(column + 1).to_string()));
            }
        }
        let mut twins: Vec<_> = first_namesakes(&layout.header).into_iter().enumerate().collect();
        twins.retain(|(column, first)| column != first);
        let mut survey = Self { same_as_namesake: vec![false; width], ..Self::default() };
        let end = footnotes_start(text, layout);
        let mut records = Records::new(&text[..end], layout.data_start, layout.separator);
        let (mut asides, mut last_start, mut doubtful_quote) = (0, 0, None);
        while records.advance(Some(width)) {
            let rows_within = records.rows_within(width);
            let swallows_rows = || (rows_within > 2).then(|| records.broken_cell()).flatten();
            if let Some(column) = records.unclosed_quote().or_else(swallows_rows) {
                return Err(unclosed_quote(records.line(), &describe(layout, column)));
            }
            if rows_within == 2 {
                doubtful_quote.get_or_insert(records.line());
            }
            if records.is_aside(layout) {
                asides += 1;
            } else if records.fits(layout) {
                twins.retain(|&(one, other)| trim(records.cell(one)) == trim(records.cell(other)));
                survey.mark_total(survey.rows, totals::label(&records, width, false));
                survey.add_row(records.line());
                last_start = records.start();
            } else if options.drop_uneven_rows {
                survey.uneven_rows += 1;
            } else {
                return Err(uneven_row(&mut records, layout));
            }
        }
        if survey.rows == 0 {
            return Err(Problem::new(
                "The file has no rows of data under its first line. Choose one with a row for each person.",
            ));
        }
        let last = survey.rows - 1;
        if survey.totals.last() != Some(&(last as u32)) {
            survey.mark_total(last, totals::in_last_row(text, layout, last_start));
        }
        for (column, _) in twins {
            survey.same_as_namesake[column] = true;
        }
        if asides > 0 {
            let lines = counted(asides, "line");
            survey.notes.push(format!("Skipped {lines} of comments, rules or repeated headers."));
        }
        if end < text.len() {
            survey.notes.push("Skipped the footnotes under the table.".into());
        }
        survey.notes.extend(doubtful_quote.map(|line| {
            format!("A quoted cell joins row {line} to the next, though both look like whole rows.")
        }));
        Ok(survey)
    }

    pub fn line_of(&self, row: usize) -> usize {
        let jumps = &self.jumps[..self.jumps.partition_point(|&(from, _)| from as usize <= row)];
        jumps.last().map_or(0, |&(from, line)| line as usize + row - from as usize)
    }

    fn add_row(&mut self, line: usize) {
        if self
            .jumps
            .last()
            .is_none_or(|&(from, at)| line - at as usize != self.rows - from as usize)
        {
            self.jumps.push((self.rows as u32, line as u32));
        }
        self.rows += 1;
    }

    fn mark_total(&mut self, row: usize, sign: Option<totals::Sign>) {
        if let Some(sign) = sign {
            self.first_total.get_or_insert(sign);
            self.totals.push(row as u32);
        }
    }
}

/// Footnotes are lines of words in a single cell, set off from the table's end by a blank line.
fn footnotes_start(text: &str, layout: &Layout) -> usize {
    const MOST_LINES: usize = 40;
    let separator = char::from(layout.separator);
    let is_filler = |c: char| c == separator || c.is_whitespace();
    let (mut start, mut end, mut footnotes) = (text.len(), text.len(), 0);
    for _ in 0..MOST_LINES {
        let Some(at) = text[layout.data_start..end].rfind(['\r', '\n']) else { break };
        let at = layout.data_start + at;
        let line = text[at + 1..end].trim_matches(is_filler);
        let mut cells = Records::new(line, 0, layout.separator);
        if !cells.advance(None) {
            start = if footnotes > 0 { at + 1 } else { start };
        } else if layout.header.len() > 2
            && cells.len() == 1
            && line.contains(' ')
            && line.matches('"').count() % 2 == 0
        {
            footnotes += 1;
        } else {
            break;
        }
        end = if text[..=at].ends_with("\r\n") { (at - 1).max(layout.data_start) } else { at };
    }
    start
}

fn unclosed_quote(line: usize, column: &str) -> Problem {
    Problem::new(format!(
        "Row {line}, column {column}, opens a quote (\") that is never closed. Close it or remove it."
    ))
}

fn describe(layout: &Layout, column: usize) -> String {
    match layout.header.get(column).filter(|name| !name.is_empty()) {
        Some(name) => format!("“{}”", shorten(name, 60)),
        None => (column + 1).to_string(),
    }
}

fn uneven_row(records: &mut Records, layout: &Layout) -> Problem {
    let (cells, width) = (records.len(), layout.header.len());
    let cause = if totals::label(records, width, true).is_some() {
        "It looks like a totals row".into()
    } else if cells < width {
        format!("It ends before column {}", describe(layout, cells))
    } else {
        format!("It goes on past column {}: a value may need quotes", describe(layout, width - 1))
    };
    Problem::new(format!(
        "Row {} has {}, but the table has {}. {cause}.",
        records.line(),
        counted(cells, "cell"),
        counted(width, "column"),
    ))
    .offer(Remedy::DropUnevenRows)
}
