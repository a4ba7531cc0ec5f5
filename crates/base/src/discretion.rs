//! What a published copy may say of values and of counts.

use std::collections::BTreeSet;

use super::text::{fold, grouped};

/// An amount that fewer rows hold is someone's own, and no report quotes it, published or not.
pub const FEWEST_ROWS_TO_QUOTE: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Discretion {
    /// The smallest group to publish.
    pub size: u32,
    /// The class labels and column values that may be named, folded.
    pub shown: BTreeSet<String>,
}

impl Discretion {
    pub fn shows(&self, value: &str) -> bool {
        self.shown.contains(&fold(value))
    }

    pub fn shows_all(&self, values: &[String]) -> bool {
        values.iter().all(|value| self.shows(value))
    }

    /// "fewer than 10", or "about 60".
    pub fn rounded(&self, count: u64) -> String {
        let size = u64::from(self.size.max(1));
        if count < size {
            format!("fewer than {}", grouped(size))
        } else {
            format!("about {}", grouped((count + size / 2) / size * size))
        }
    }

    /// "fewer than 10 rows", or "about 60 rows".
    pub fn counted(&self, count: usize, noun: &str) -> String {
        format!("{} {noun}s", self.rounded(count as u64))
    }
}
