//! How a download about single people says who a row is.

use std::rc::Rc;

use super::Recipe;
use crate::{
    base::Problem,
    table::{Column, MISSING, Table},
};

/// By the id column, or else by its number in the file.
pub struct RowNames<'a> {
    table: &'a Table,
    ids: Option<Rc<Column>>,
}

impl<'a> RowNames<'a> {
    pub fn new(table: &'a Table, recipe: &Recipe) -> Result<Self, Problem> {
        Ok(Self {
            table,
            ids: recipe
                .id
                .as_ref()
                .or(recipe.person.as_ref())
                .map(|name| table.column(name))
                .transpose()?,
        })
    }

    pub fn heading(&self) -> String {
        self.ids.as_ref().map_or("row".into(), |it| it.name.clone())
    }

    pub fn has_ids(&self) -> bool {
        self.ids.is_some()
    }

    pub fn of(&self, row: u32) -> String {
        let line = self.table.line_of(row as usize);
        self.ids.as_ref().map_or(line.to_string(), |ids| {
            Some(cell(ids, row)).filter(|it| !it.is_empty()).unwrap_or(format!("(row {line})"))
        })
    }
}

pub fn cell(column: &Column, row: u32) -> String {
    Some(column.codes[row as usize])
        .filter(|&code| code != MISSING)
        .map(|code| column.label(code))
        .unwrap_or_default()
}

/// Without the noise of arithmetic.
pub fn figure(value: f64) -> String {
    ((value * 1e4).round() / 1e4 + 0.0).to_string()
}
