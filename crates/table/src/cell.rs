//! One cell, as every reader hands it over.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// Text, which may spell a number or a date in any way.
    Written,
    /// A number that its source holds as one. Its text has a decimal point and no groups.
    Number,
    /// A formula that holds no result.
    Uncalculated,
}

#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    pub text: &'a str,
    pub form: Storage,
}

impl<'a> Cell<'a> {
    pub const EMPTY: Self = Self::written("");

    pub const fn written(text: &'a str) -> Self {
        Self { text, form: Storage::Written }
    }
}
