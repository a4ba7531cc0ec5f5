//! The audited amount, and who counts in the statutory pay tables.

use std::rc::Rc;

use super::people;
use crate::{
    base::{Kind, Problem, text::fold},
    recipe::{amount::Amount, grouping::Grouping},
    table::{Column, Table},
};

const WOMEN: [&str; 6] = ["female", "women", "woman", "f", "w", "females"];
const MEN: [&str; 5] = ["male", "men", "man", "m", "males"];

pub struct Amounts {
    pub column: Rc<Column>,
    pub bonus: Option<Rc<Column>>,
    /// For the pay tables: the attribute's name, and its classes of women and of men.
    pub sexes: Option<(String, [usize; 2])>,
}

impl Amounts {
    pub fn new(
        table: &Table,
        amount: &Amount,
        rows: &[u32],
        attributes: &[Grouping],
    ) -> Result<Self, Problem> {
        const LARGEST: f64 = 1e30;
        let (column, name) = (table.column(&amount.column)?, &amount.column);
        let line_where = |holds: fn(f64) -> bool| {
            rows.iter()
                .find(|&&row| column.number(row).is_some_and(holds))
                .map(|&row| table.line_of(row as usize))
        };
        if column.kind == Kind::Date {
            return Err(Problem::new(format!(
                "Column “{name}” holds dates, not amounts. Choose a column of numbers."
            )));
        }
        if let Some(line) = line_where(|value| value.abs() > LARGEST) {
            return Err(Problem::new(format!(
                "Row {line}, column “{name}”: the amount is too large to be real. Correct it, or filter it out."
            )));
        }
        if let Some(line) = line_where(|value| value <= 0.0).filter(|_| amount.log) {
            return Err(Problem::new(format!(
                "Row {line}, column “{name}”: an amount of zero or less has no logarithm. Filter such rows out, or adjust without the logarithm."
            )));
        }
        let bonus = amount.bonus.as_ref().map(|name| people::amounts(table, name)).transpose()?;
        Ok(Self {
            column,
            bonus,
            sexes: amount.has_pay_tables().then(|| sexes(attributes)).transpose()?,
        })
    }

    /// Every audited row has one.
    pub fn of(&self, rows: &[u32]) -> Vec<f64> {
        rows.iter().filter_map(|&row| self.column.number(row)).collect()
    }
}

fn sexes(attributes: &[Grouping]) -> Result<(String, [usize; 2]), Problem> {
    let of = |attribute: &Grouping| {
        let find = |words: &[&str]| {
            attribute.classes.iter().position(|class| words.contains(&fold(&class.name).as_str()))
        };
        Some((attribute.name.clone(), [find(&WOMEN)?, find(&MEN)?]))
    };
    attributes.iter().find_map(of).ok_or_else(|| Problem::new(
        "The pay tables compare women with men, and no protected attribute has both classes. Protect the column for sex and, if it holds codes, merge them into “Women” and “Men”.",
    ))
}
