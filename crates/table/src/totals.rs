//! Rows that sum up other rows, and must not be counted as people.

use super::{
    layout::Layout,
    number,
    records::{Content, Records},
};
use crate::base::{
    DecimalMark,
    text::words,
    vocabulary::{SUMMARIES, TOTALS},
};

pub enum Sign {
    Label { column: usize, label: String },
    Sum { column: usize },
}

/// “Total” alone is enough. “Sales total” or “Average” count only in a row with empty cells, since
/// people work in “Total Rewards” and are rated “Average”.
pub fn label(records: &Records, width: usize, is_last: bool) -> Option<Sign> {
    let cells = records.filled_cells();
    let is_label = |&(position, (_, cell)): &(usize, (usize, &str))| {
        // Each word for a total has one of these, in either case. It spares most rows the full test.
        let may_be = |part: &[u8]| {
            matches!(
                [part[0] | 32, part[1] | 32, part[2] | 32],
                [b'o', b't', b'a'] | [b'a', b'm', b't'] | [b'e', b'b', b'n'] | [b'u', b'm', b'm']
            )
        };
        if cell.len() > 40 || !(is_last || cell.as_bytes().windows(3).any(may_be)) {
            return false;
        }
        let mut words = words(cell);
        words.retain(|word| !["grand", "sub"].contains(&word.as_str()));
        let is_total = |word: &String| TOTALS.is(word);
        let has_gaps = || records.filled() < width;
        match &words[..] {
            [word] if is_total(word) => true,
            [word] => is_last && position == 0 && SUMMARIES.is(word) && has_gaps(),
            [first, .., last] => {
                position == 0
                    && (is_total(last) || (is_total(first) && holds_sums(records)))
                    && has_gaps()
            }
            [] => false,
        }
    };
    let considered = if is_last { width } else { 2 };
    let (_, (column, label)) = cells.take(considered).enumerate().find(is_label)?;
    Some(Sign::Label { column, label: label.into() })
}

/// “Total applicants” is followed by sums, and a “Total Rewards Manager” by a person's details.
fn holds_sums(records: &Records) -> bool {
    let amount = |(_, cell)| number::readings(cell).into_iter().flatten().next();
    let amounts: Option<Vec<_>> = records.filled_cells().skip(1).map(amount).collect();
    amounts.is_some_and(|amounts| amounts.is_empty() || amounts.iter().any(|&amount| amount > 1.0))
}

/// The last row is also given away by its numbers, whatever its label or language.
pub fn in_last_row(content: &Content, layout: &Layout, start: usize) -> Option<Sign> {
    let width = layout.header.len();
    let mut last = content.records(start, layout.separator);
    last.advance(Some(width));
    label(&last, width, true).or_else(|| {
        let marks = [DecimalMark::Point, DecimalMark::Comma];
        let column =
            marks.into_iter().find_map(|mark| summed_column(content, layout, &last, mark))?;
        Some(Sign::Sum { column })
    })
}

fn summed_column(
    content: &Content,
    layout: &Layout,
    last: &Records,
    mark: DecimalMark,
) -> Option<usize> {
    struct Tally {
        column: usize,
        stated: f64,
        sum: f64,
        terms: usize,
    }
    let amount = |records: &Records, column| number::parse(records.text(column), mark);
    if amount(last, 0).is_some() {
        return None;
    }
    let tally = |column| Some(Tally { column, stated: amount(last, column)?, sum: 0.0, terms: 0 });
    let mut tallies: Vec<_> = (0..layout.header.len()).filter_map(tally).collect();
    let amounts = tallies.len();
    let mut records = content.records(layout.data_start, layout.separator);
    // In an ordinary file every sum passes the last row's value within a few rows.
    tallies.retain(|tally| tally.stated >= 10.0);
    while !tallies.is_empty() && layout.next_row(&mut records) && records.start() < last.start() {
        tallies.retain_mut(|tally| {
            let term = amount(&records, tally.column).unwrap_or(0.0);
            tally.sum += term;
            tally.terms += usize::from(term != 0.0);
            tally.sum <= tally.stated * (1.0 + 1e-9)
        });
    }
    tallies.retain(|tally| tally.terms >= 3 && tally.sum >= tally.stated * (1.0 - 1e-9));
    let convincing = tallies.len() == amounts || last.filled() < layout.header.len();
    tallies.first().filter(|_| convincing).map(|tally| tally.column)
}
