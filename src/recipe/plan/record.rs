//! What a dataset's record says of its columns.

use std::rc::Rc;

use crate::{
    base::{Kind, Problem},
    recipe::Recipe,
    table::{Column, MISSING, Table},
};

/// The columns that lack most are compared between groups.
const MOST_COMPARED: usize = 20;
const MOST_READ: usize = 200;

pub struct Record {
    /// Those with missing values, other than the attributes.
    pub incomplete: Vec<Rc<Column>>,
    /// They may hold codes for what is missing.
    pub numeric: Vec<Rc<Column>>,
    /// Rows that repeat an earlier one in every column but the identifiers.
    pub duplicates: usize,
}

impl Record {
    /// Fails on a cell that cannot be read, since it may be just what is missing for some groups.
    pub fn new(table: &Table, recipe: &Recipe, rows: &[u32]) -> Result<Self, Problem> {
        let indices: Vec<_> = (0..table.names().len())
            .filter(|&index| !table.is_redundant(index))
            .take(MOST_READ)
            .collect();
        table.load(&indices);
        let columns: Vec<_> =
            indices.iter().filter_map(|&index| table.column(&table.names()[index]).ok()).collect();
        let told: Vec<_> = columns.iter().filter(|it| !it.is_identifier()).collect();
        told.iter().find_map(|it| it.flaw.clone()).map_or(Ok(()), Err)?;
        let distinct: hashbrown::HashSet<Vec<u32>> = rows
            .iter()
            .map(|&row| told.iter().map(|it| it.codes[row as usize]).collect())
            .collect();
        let lacking = |column: &Rc<Column>| {
            rows.iter().filter(|&&row| column.codes[row as usize] == MISSING).count()
        };
        let mut incomplete: Vec<_> = columns
            .iter()
            .filter(|it| recipe.protected.iter().all(|own| own.column != it.name))
            .map(|it| (lacking(it), it.clone()))
            .filter(|(count, _)| (1..rows.len()).contains(count))
            .collect();
        incomplete.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
        Ok(Self {
            incomplete: incomplete
                .into_iter()
                .take(MOST_COMPARED)
                .map(|(_, column)| column)
                .collect(),
            numeric: told
                .iter()
                .filter(|it| it.kind == Kind::Number && !recipe.columns().contains(&it.name))
                .map(|&it| it.clone())
                .collect(),
            duplicates: rows.len() - distinct.len(),
        })
    }
}
