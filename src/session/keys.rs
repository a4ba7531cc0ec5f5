//! Finds the columns on which two tables could be joined.

use crate::{
    base::text::fold,
    protocol::keys::Keys,
    table::{Column, Table},
};

impl Keys {
    pub fn of(first: Vec<String>, second: &Table) -> Self {
        let shared =
            first.iter().filter(|name| second.names().iter().any(|it| fold(it) == fold(name)));
        let likeliest = shared
            .rev()
            .max_by_key(|name| {
                second.column(name).ok().map(|it| (it.distinct(), !counts_rows(&it)))
            })
            .cloned();
        Self { first, second: second.names().to_vec(), sheets: second.sheets.clone(), likeliest }
    }
}

/// Each export may number its own rows, so such a column is the last choice.
fn counts_rows(column: &Column) -> bool {
    (0..column.codes.len() as u32).all(|row| column.number(row) == Some(f64::from(row + 1)))
}
