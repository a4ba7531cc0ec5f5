//! One pass over all rows that checks their shape, before any column is typed.

use super::{
    Layout, Problem, ReadOptions, Remedy,
    names::first_namesakes,
    records::Records,
    text::{counted, shorten, trim, words},
};

pub struct Survey {
    pub rows: usize,
    pub uneven_rows: usize,
    pub totals: Vec<u32>,
    /// The column and the word that gave the first totals row away.
    pub first_total: (usize, String),
    /// For each column: an earlier one has the same name and the same contents.
    pub same_as_namesake: Vec<bool>,
}

impl Survey {
    pub fn take(text: &str, layout: &Layout, options: &ReadOptions) -> Result<Self, Problem> {
        let width = layout.header.len();
        let mut twins: Vec<_> = first_namesakes(&layout.header).into_iter().enumerate().collect();
        twins.retain(|(column, first)| column != first);
        let mut survey = Self {
            rows: 0,
            uneven_rows: 0,
            totals: Vec::new(),
            first_total: Default::default(),
            same_as_namesake: vec![false; width],
        };
        let mut records = Records::new(text, layout.data_start, layout.separator);
        while records.advance(Some(width)) {
            if let Some(column) = records.unclosed_quote() {
                return Err(Problem::new(format!(
                    "Row {}, column {}, opens a quote (\") that is never closed. Close it or remove it.",
                    records.line(),
                    describe(layout, column),
                )));
            }
            if records.is_aside(layout) {
                continue;
            }
            if !records.fits(layout) {
                if !options.drop_uneven_rows {
                    return Err(uneven_row(&mut records, layout));
                }
                survey.uneven_rows += 1;
                continue;
            }
            twins
                .retain(|&(column, first)| trim(records.cell(column)) == trim(records.cell(first)));
            if let Some(found) = totals_word(&records, text.len() - records.end() < 64) {
                if survey.totals.is_empty() {
                    survey.first_total = found;
                }
                survey.totals.push(survey.rows as u32);
            }
            survey.rows += 1;
        }
        if survey.rows == 0 {
            return Err(Problem::new(
                "The file has no rows of data under its first line. Choose one with a row for each person.",
            ));
        }
        for (column, _) in twins {
            survey.same_as_namesake[column] = true;
        }
        Ok(survey)
    }
}

fn describe(layout: &Layout, column: usize) -> String {
    match layout.header.get(column).filter(|name| !name.is_empty()) {
        Some(name) => format!("“{}”", shorten(name, 60)),
        None => (column + 1).to_string(),
    }
}

fn uneven_row(records: &mut Records, layout: &Layout) -> Problem {
    let (cells, width) = (records.len(), layout.header.len());
    let cause = if cells < width {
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

/// Subtotals are labelled in a row's first filled cell; the last row's label may stand anywhere.
fn totals_word(records: &Records, near_end: bool) -> Option<(usize, String)> {
    const ANYWHERE: [&str; 6] = ["total", "totals", "subtotal", "totale", "gesamt", "totaal"];
    const AT_THE_END: [&str; 4] = ["sum", "summe", "average", "overall"];
    let filled = records.cells().map(trim).enumerate().filter(|(_, cell)| !cell.is_empty());
    let is_label = |(position, (_, cell)): &(usize, (usize, &str))| {
        if cell.len() > 40
            || !(near_end || cell.contains("ota") || cell.contains("OTA") || cell.contains("esamt"))
        {
            return false;
        }
        let words = words(cell);
        let among = |list: &[&str], word: Option<&String>| {
            word.is_some_and(|word| list.contains(&word.as_str()))
        };
        match (position, words.len()) {
            (0, 1) => {
                among(&ANYWHERE, words.first()) || (near_end && among(&AT_THE_END, words.first()))
            }
            (0, _) => among(&ANYWHERE, words.first()) || among(&ANYWHERE, words.last()),
            (_, count) => count <= 2 && among(&ANYWHERE, words.last()),
        }
    };
    let considered = if near_end { usize::MAX } else { 1 };
    let (_, (column, cell)) = filled.take(considered).enumerate().find(is_label)?;
    Some((column, cell.to_owned()))
}
