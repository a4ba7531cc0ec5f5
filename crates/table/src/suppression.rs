//! Counts that a publisher has replaced by a range, such as “<5”, or by a mark.

use super::column::Column;
use crate::base::{text::fold, vocabulary::SUPPRESSED};

/// The least and the most that the count may be.
pub fn bounds(cell: &str) -> Option<[f64; 2]> {
    let text = fold(cell)
        .replace('≤', "<=")
        .replace('≥', ">=")
        .replace(" to ", "-")
        .replace('–', "-")
        .replace(' ', "");
    let text = text.strip_prefix('n').filter(|rest| rest.starts_with(['<', '>'])).unwrap_or(&text);
    let count = |digits: &str| digits.parse::<u32>().ok().map(f64::from);
    let after = |sign: &str| count(text.strip_prefix(sign)?);
    let range = || {
        let (least, most) = text.split_once('-')?;
        Some([count(least)?, count(most)?])
    };
    let found = after("<=")
        .map(|most| [0.0, most])
        .or(after("<").map(|limit| [0.0, limit - 1.0]))
        .or(after(">=").map(|least| [least, f64::INFINITY]))
        .or(after(">").map(|limit| [limit + 1.0, f64::INFINITY]))
        .or_else(range)
        .or(SUPPRESSED.is(text).then_some([0.0, f64::INFINITY]));
    found.filter(|[least, most]| least <= most)
}

pub fn is_used(column: &Column) -> bool {
    column.words.iter().any(|word| bounds(word).is_some())
}

/// A count is its own bounds.
pub fn bounds_in(column: &Column, row: u32) -> Option<[f64; 2]> {
    let word = || {
        column.words.get((column.codes[row as usize] as usize).checked_sub(column.numbers.len())?)
    };
    column.number(row).map(|count| [count; 2]).or_else(|| bounds(word()?))
}

#[cfg(test)]
mod tests {
    #[test]
    fn ranges_and_marks_have_bounds() {
        let expected = [
            ("<5", [0.0, 4.0]),
            ("n < 10", [0.0, 9.0]),
            ("≤3", [0.0, 3.0]),
            ("1 to 4", [1.0, 4.0]),
            ("1–4", [1.0, 4.0]),
            ("*", [0.0, f64::INFINITY]),
        ];
        expected
            .into_iter()
            .for_each(|(cell, bounds)| assert_eq!(super::bounds(cell), Some(bounds), "{cell}"));
        assert_eq!(["<0", "9-2", "many"].map(super::bounds), [None; 3]);
    }
}
