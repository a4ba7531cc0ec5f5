//! One pass over all rows that checks their shape, before any column is typed.

use std::collections::VecDeque;

use super::{
    footer,
    layout::Layout,
    names::first_namesakes,
    options::ReadOptions,
    records::{Content, Records},
    totals,
};
use crate::base::{
    Note, Problem, Remedy,
    text::{counted, shorten},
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
    pub notes: Vec<Note>,
    /// A row and its line, wherever a row does not follow on the line after the one before.
    jumps: Vec<(u32, u32)>,
    /// Where each row starts in the content.
    pub starts: Vec<u32>,
}

/// A record that is a row of the table, unless it turns out to be in the footer.
struct Candidate {
    line: usize,
    start: usize,
    /// What marks it as a total, or why it does not fit the table.
    shape: Result<Option<totals::Sign>, Problem>,
}

/// A record with a single cell filled.
struct Lone {
    candidate: Candidate,
    column: usize,
    text: String,
    follows_gap: bool,
}

impl Survey {
    pub fn take(
        content: &Content,
        layout: &Layout,
        options: &ReadOptions,
    ) -> Result<Self, Problem> {
        let width = layout.header.len();
        check_quotes_above(content, layout)?;
        let mut twins: Vec<_> = first_namesakes(&layout.header).into_iter().enumerate().collect();
        twins.retain(|(column, first)| column != first);
        let mut survey = Self { same_as_namesake: vec![false; width], ..Self::default() };
        let mut records = content.records(layout.data_start, layout.separator);
        let (mut asides, mut doubtful_quote, mut last_line) = (0, None, None);
        // The lone cells since the last fuller record. Only the end of the file shows what they are.
        let mut tail = VecDeque::<Lone>::new();
        while records.advance(Some(width)) {
            let line = records.line();
            let follows_gap = last_line.replace(line).is_some_and(|last| line > last + 1);
            if check_quotes(&records, line, layout)? {
                doubtful_quote.get_or_insert(line);
            }
            if layout.is_aside(&records) {
                asides += 1;
                continue;
            }
            let shape = match layout.fits(&records) {
                true => Ok(totals::label(&records, width, false)),
                false => Err(uneven_row(&records, line, layout)),
            };
            let candidate = Candidate { line, start: records.start(), shape };
            let mut filled = records.filled_cells();
            if let (Some((column, text)), None, 2..) = (filled.next(), filled.next(), width) {
                tail.push_back(Lone { candidate, column, text: text.into(), follows_gap });
                let excess = tail.len().saturating_sub(footer::MOST_LINES);
                tail.drain(..excess).try_for_each(|lone| survey.admit(lone.candidate, options))?;
            } else {
                if candidate.shape.is_ok() {
                    twins.retain(|&(one, other)| records.text(one) == records.text(other));
                }
                tail.drain(..).try_for_each(|lone| survey.admit(lone.candidate, options))?;
                survey.admit(candidate, options)?;
            }
        }
        let footer = footer_start(&tail, content, layout);
        tail.drain(..footer).try_for_each(|lone| survey.admit(lone.candidate, options))?;
        if survey.rows == 0 {
            return Err(Problem::new(
                "The file has no rows of data under its first line. Choose one with a row for each person.",
            ));
        }
        let last = survey.rows - 1;
        if survey.totals.last() != Some(&(last as u32)) {
            survey.mark_total(
                last,
                totals::in_last_row(content, layout, survey.starts[last] as usize),
            );
        }
        for (column, _) in twins {
            survey.same_as_namesake[column] = true;
        }
        if asides > 0 {
            survey.notes.push(Note::AsidesSkipped { lines: asides });
        }
        survey.notes.extend(
            tail.front().map(|lone| Note::FootnotesSkipped { line: Some(lone.candidate.line) }),
        );
        survey.notes.extend(doubtful_quote.map(|line| Note::QuoteJoinsRows { line: Some(line) }));
        Ok(survey)
    }

    /// Its rows are numbered as they would be under a header.
    pub fn of_frame(rows: usize, width: usize) -> Self {
        Self { rows, same_as_namesake: vec![false; width], jumps: vec![(0, 2)], ..Self::default() }
    }

    fn admit(&mut self, candidate: Candidate, options: &ReadOptions) -> Result<(), Problem> {
        match candidate.shape {
            Ok(total) => {
                self.mark_total(self.rows, total);
                self.add_row(candidate.line);
                self.starts.push(candidate.start as u32);
            }
            Err(_) if options.drop_uneven_rows => self.uneven_rows += 1,
            Err(problem) => return Err(problem),
        }
        Ok(())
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

/// How many of the lone cells at the end are rows. A value that its column holds elsewhere is one.
fn footer_start(tail: &VecDeque<Lone>, content: &Content, layout: &Layout) -> usize {
    let first_named = layout.header.iter().position(|name| !name.is_empty()).unwrap_or(0);
    let is_remark = |lone: &Lone| {
        lone.column <= first_named
            && footer::starts_with(&lone.text, lone.follows_gap, layout.header.len())
    };
    let mut remarks: Vec<_> = (0..tail.len()).filter(|&at| is_remark(&tail[at])).collect();
    let mut records = content.records(layout.data_start, layout.separator);
    while !remarks.is_empty()
        && layout.next_row(&mut records)
        && records.start() < tail[0].candidate.start
    {
        remarks.retain(|&at| records.text(tail[at].column) != tail[at].text);
    }
    remarks.first().copied().unwrap_or(tail.len())
}

fn check_quotes_above(content: &Content, layout: &Layout) -> Result<(), Problem> {
    let mut above = content.records(layout.origin, layout.separator);
    while above.advance(None) && above.start() < layout.data_start {
        if let Some(column) = above.as_text().and_then(|text| text.unclosed_quote()) {
            return Err(unclosed_quote(above.line(), &(column + 1).to_string()));
        }
    }
    Ok(())
}

/// Refuses a quote that swallows rows. True if one may have swallowed a single row.
fn check_quotes(records: &Records, line: usize, layout: &Layout) -> Result<bool, Problem> {
    let Some(text) = records.as_text() else { return Ok(false) };
    let rows_within = text.rows_within(layout.header.len());
    let swallows_rows = || (rows_within > 2).then(|| text.broken_cell()).flatten();
    match text.unclosed_quote().or_else(swallows_rows) {
        Some(column) => Err(unclosed_quote(line, &describe(layout, column))),
        None => Ok(rows_within == 2),
    }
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

fn uneven_row(records: &Records, line: usize, layout: &Layout) -> Problem {
    let (cells, width) = (records.len(), layout.header.len());
    let cause = if totals::label(records, width, true).is_some() {
        "It looks like a totals row".into()
    } else if cells < width {
        format!("It ends before column {}", describe(layout, cells))
    } else {
        format!("It goes on past column {}: a value may need quotes", describe(layout, width - 1))
    };
    Problem::new(format!(
        "Row {line} has {}, but the table has {}. {cause}.",
        counted(cells, "cell"),
        counted(width, "column"),
    ))
    .offer(Remedy::DropUnevenRows)
}
