//! What a column's cells say about two rival spellings: decimal point or comma, day or month first.

use super::number;
use crate::base::DecimalMark;

pub const MARKS: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];

#[derive(Default)]
pub struct Clues {
    /// Cells that just one of the two can read.
    only: [u64; 2],
    readable: u64,
    readable_spellings: usize,
    unreadable: u64,
    unreadable_spellings: usize,
    /// A spelling that both read, with different results.
    pub disputed: Option<usize>,
}

impl Clues {
    /// Takes each spelling's index, text and number of cells.
    pub fn weigh<'a>(
        spellings: impl Iterator<Item = (usize, &'a str, u64)>,
        read: impl Fn(usize, &str) -> [Option<f64>; 2],
    ) -> Self {
        let mut evidence = Self::default();
        for (at, text, count) in spellings {
            match read(at, text) {
                [Some(one), Some(other)] => {
                    evidence.disputed = evidence.disputed.or((one != other).then_some(at));
                }
                [Some(_), None] => evidence.only[0] += count,
                [None, Some(_)] => evidence.only[1] += count,
                [None, None] => {
                    evidence.unreadable += count;
                    evidence.unreadable_spellings += 1;
                    continue;
                }
            }
            evidence.readable += count;
            evidence.readable_spellings += 1;
        }
        evidence
    }

    /// True if the column is meant to hold such values, whatever words have strayed into it.
    pub fn fits(&self) -> bool {
        let few_words = self.unreadable_spellings <= 5;
        let many_values = self.readable_spellings >= 20.max(10 * self.unreadable_spellings);
        many_values
            || (self.readable > self.unreadable
                && (few_words || self.unreadable * 10 <= self.readable))
    }

    /// Which of the two the cells show, or None if they leave it open.
    pub fn winner(&self) -> Option<usize> {
        (self.only != [0, 0] || self.disputed.is_none())
            .then_some(usize::from(self.only[1] > self.only[0]))
    }
}

/// The decimal mark of the numeric columns among these rows, if they agree on one.
pub fn mark_used(rows: &[Vec<String>]) -> Option<DecimalMark> {
    let mut marks = (0..rows.first()?.len()).filter_map(|column| {
        let cells = rows.iter().map(|row| (0, row[column].as_str(), 1));
        // An IP address or a list such as 1,2,300 is no evidence of a decimal mark.
        let cells = cells.filter(|(_, text, _)| {
            !text.is_empty() && ['.', ','].iter().all(|&mark| text.matches(mark).count() < 3)
        });
        let evidence = Clues::weigh(cells, |_, text| number::readings(text));
        let shown = evidence.winner().filter(|_| evidence.fits() && evidence.only != [0, 0]);
        shown.map(|winner| MARKS[winner])
    });
    let first = marks.next()?;
    marks.all(|mark| mark == first).then_some(first)
}

/// What people mean by `disputed`, such as 1,250, when no cell of its column proves it.
pub fn customary_mark<'a>(
    disputed: &str,
    column: impl Iterator<Item = &'a str>,
    comma_separated: bool,
) -> Option<DecimalMark> {
    let has_point = disputed.contains('.');
    let if_grouping = if has_point { DecimalMark::Comma } else { DecimalMark::Point };
    match number::currency(disputed) {
        Some(_) if !has_point || disputed.ends_with('€') => return Some(if_grouping),
        _ if comma_separated && has_point => return Some(DecimalMark::Point),
        _ => {}
    }
    // Whoever writes 950 without decimals would write 1.25 without a zero at its end.
    let (mut has_short, mut has_long, mut ends_in_zero) = (false, false, false);
    for text in column {
        let is_whole = text.bytes().all(|byte| byte.is_ascii_digit()) && text != "0";
        has_short |= is_whole && text.len() == 3;
        has_long |= is_whole && text.len() > 3;
        ends_in_zero |= text.contains(['.', ',']) && text.ends_with('0');
    }
    (has_short && ends_in_zero && !has_long).then_some(if_grouping)
}
