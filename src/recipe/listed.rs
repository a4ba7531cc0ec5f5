//! Some of a table's rows, and the people that they stand for.

use crate::table::{Column, MISSING};

/// Some of a table's rows, and the people that each row of the table counts for.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub rows: &'a [u32],
    pub counts: Option<&'a Column>,
    pub weights: Option<&'a Column>,
}

impl Listed<'_> {
    pub fn people(&self, row: u32) -> f64 {
        self.counts
            .iter()
            .chain(&self.weights)
            .map(|it| it.number(row).unwrap_or_default())
            .product()
    }

    /// Each row's number in a column, with its people.
    pub fn values(self, column: &Column) -> impl Iterator<Item = (f64, f64)> {
        self.rows.iter().filter_map(move |&row| Some((column.number(row)?, self.people(row))))
    }

    pub fn people_by_code(&self, column: &Column) -> Vec<f64> {
        let mut people = vec![0.0; column.distinct()];
        for &row in self.rows.iter().filter(|&&row| column.codes[row as usize] != MISSING) {
            people[column.codes[row as usize] as usize] += self.people(row);
        }
        people
    }
}
