//! The ways in which a cell says that it has no value.

use super::{label, number, options::ReadOptions};
use crate::base::{DecimalMark, text::fold};

/// What a spreadsheet shows for a formula that failed. `#N/A` is one of the editable marks.
const ERRORS: [&str; 9] =
    ["#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#SPILL!", "#CALC!", "#DATA!"];

#[derive(Default)]
pub struct Marks {
    texts: Vec<String>,
    /// A mark that is a number stands for it however it is written.
    numbers: Vec<f64>,
}

pub fn is_error(text: &str) -> bool {
    text.starts_with('#') && ERRORS.contains(&text)
}

impl Marks {
    pub fn new<'a>(marks: impl IntoIterator<Item = &'a String>) -> Self {
        let texts: Vec<_> = marks.into_iter().map(|mark| fold(mark)).collect();
        let numbers =
            texts.iter().filter_map(|mark| number::parse(mark, DecimalMark::Point)).collect();
        Self { texts, numbers }
    }

    pub fn has_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    pub fn is_missing(&self, text: &str) -> bool {
        let is_marked = || match text.bytes().all(|byte| byte.is_ascii_graphic()) {
            true => self.texts.iter().any(|mark| mark.eq_ignore_ascii_case(text)),
            false => self.texts.contains(&fold(text)),
        };
        let is_code =
            || number::readings(text).iter().flatten().any(|it| self.numbers.contains(it));
        text.is_empty() || is_error(text) || is_marked() || (!self.numbers.is_empty() && is_code())
    }
}

impl ReadOptions {
    pub(super) fn marks_for(&self, column: &str) -> Marks {
        let own = self.columns.iter().filter(|(name, _)| label::key(name) == label::key(column));
        Marks::new(self.missing.iter().chain(own.flat_map(|(_, options)| &options.missing)))
    }
}
