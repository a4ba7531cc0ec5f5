//! Lines under the table that are remarks rather than rows.

use crate::base::{text::words, vocabulary::REMARKS};

/// No footer is longer.
pub const MOST_LINES: usize = 40;

/// Whether a line of one cell, with only such lines after it, starts the footer. Without a blank
/// line above it could be a person of whom one thing is known, so it must read like a remark.
pub fn starts_with(text: &str, follows_gap: bool, width: usize) -> bool {
    let words = words(text);
    let is_punctuated =
        text.contains(": ") || text.starts_with(['*', '(', '©']) || text.ends_with('.');
    let opens_as_remark = words.first().is_some_and(|word| REMARKS.is(word));
    text.contains(' ') && ((follows_gap && width > 2) || is_punctuated || opens_as_remark)
}
