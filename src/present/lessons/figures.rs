//! A lesson's figures, for the stops that its dials are at.

use super::{Lesson, balance, chance, criteria, proxies};
use crate::{
    base::Problem,
    present::blocks::{Block, Selection, Sheet},
    table::Table,
};

impl Lesson {
    /// `places` has the stop that each dial is at, and `table` the lesson's sample.
    pub fn blocks(self, table: Option<&Table>, places: &[usize]) -> Result<Vec<Block>, Problem> {
        let selection = Selection::new();
        let mut sheet = Sheet::new(Some(&selection));
        let dials = self.text().dials;
        let place = |dial: usize| {
            places.get(dial).map_or(dials[dial].start, |&at| at.min(dials[dial].stops.len() - 1))
        };
        let number = |dial: usize| dials[dial].stops[place(dial)].parse().unwrap_or_default();
        let table = table.ok_or_else(|| Problem::new("The lesson's sample is not loaded."));
        match self {
            Self::Balance => balance::fill(number(0), number(1), &mut sheet),
            Self::Compas => criteria::fill(table?, [number(0), number(1)], &mut sheet)?,
            Self::Fico => {}
            Self::Proxies => proxies::fill(table?, place(0), &mut sheet)?,
            Self::Chance => chance::fill(number(0), number(1), &mut sheet),
        }
        Ok(sheet.blocks)
    }
}
