//! The ways in which a cell says that it has no value.

use crate::base::text::fold;

/// What a spreadsheet shows for a formula that failed. `#N/A` is one of the editable marks.
const ERRORS: [&str; 9] =
    ["#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#SPILL!", "#CALC!", "#DATA!"];

#[derive(Default)]
pub struct Marks(Vec<String>);

pub fn is_error(text: &str) -> bool {
    text.starts_with('#') && ERRORS.contains(&text)
}

impl Marks {
    pub fn new<'a>(marks: impl IntoIterator<Item = &'a String>) -> Self {
        Self(marks.into_iter().map(|mark| fold(mark)).collect())
    }

    pub fn is_missing(&self, text: &str) -> bool {
        let is_marked = || match text.bytes().all(|byte| byte.is_ascii_graphic()) {
            true => self.0.iter().any(|mark| mark.eq_ignore_ascii_case(text)),
            false => self.0.contains(&fold(text)),
        };
        text.is_empty() || is_error(text) || is_marked()
    }
}
