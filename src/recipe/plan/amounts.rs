//! The audited amount, and who counts in the statutory pay tables.

use std::rc::Rc;

use super::{
    groups::Groups,
    people,
    sexes::{self, Sexes},
    units,
    working_time::WorkingTime,
};
use crate::{
    base::{Kind, Problem, text::fold, vocabulary::WORKING_TIME},
    measure::ranks,
    recipe::amount::Amount,
    table::{Column, Table},
};

pub struct Amounts {
    pub column: Rc<Column>,
    pub bonus: Option<Rc<Column>>,
    /// For the pay tables.
    pub sexes: Option<Sexes>,
    /// What the amount rises with, and what the bonus does.
    pub working_time: Option<WorkingTime>,
    pub bonus_time: Option<WorkingTime>,
    /// Each stratum has its own, so amounts from different strata cannot be set side by side.
    pub has_unit_by_stratum: bool,
    pub mean_loan: Option<f64>,
    /// How many times a year each row is paid the amount.
    pub per_year: Option<Rc<Column>>,
    /// Where a formula has brought the amount to full time, and `per_year` does not undo that.
    pub part_time: Option<WorkingTime>,
}

impl Amounts {
    pub(super) fn new(
        table: &Table,
        amount: &Amount,
        rows: &[u32],
        Groups { attributes, within, .. }: &Groups,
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
        let loans = amount.loan.as_ref().map(|name| people::amounts(table, name)).transpose()?;
        let bonus = amount.bonus.as_ref().map(|name| people::amounts(table, name)).transpose()?;
        let per_year = per_year(table, amount, rows)?;
        let is_alike_for_all = per_year.as_ref().is_none_or(|it| it.distinct() == 1);
        Ok(Self {
            working_time: WorkingTime::behind(&column, table, rows),
            bonus_time: bonus.as_ref().and_then(|it| WorkingTime::named(it, table, rows)),
            per_year,
            part_time: is_alike_for_all
                .then(|| WorkingTime::divided_out(&column, table, rows))
                .flatten(),
            has_unit_by_stratum: within.is_some()
                && units::by_row(table, &column, rows)
                    .is_some_and(|it| units::are_by_stratum(&it, within.as_ref())),
            mean_loan: loans
                .and_then(|loans| ranks::mean(rows.iter().filter_map(|&row| loans.number(row)))),
            column,
            bonus,
            sexes: amount.has_pay_tables().then(|| sexes::find(attributes, amount)).transpose()?,
        })
    }

    /// What one more of the amount costs in a row of the table: for a year if that is known, and
    /// for the time that they work.
    pub fn cost_of_one(&self, row: u32) -> f64 {
        let times = self.per_year.as_ref().and_then(|it| it.number(row));
        times.unwrap_or(1.0) * self.part_time.as_ref().and_then(|it| it.share(row)).unwrap_or(1.0)
    }

    /// Every audited row has one.
    pub fn of(&self, rows: &[u32]) -> Vec<f64> {
        rows.iter().filter_map(|&row| self.column.number(row)).collect()
    }
}

/// The user's formula. Pay that a formula divides by 52 weeks' hours needs none.
fn per_year(table: &Table, amount: &Amount, rows: &[u32]) -> Result<Option<Rc<Column>>, Problem> {
    let own = table
        .options()
        .formulas
        .iter()
        .find(|it| fold(&it.name) == fold(&amount.column) && it.formula.contains("52"));
    let implied = own
        .and_then(|it| it.columns().find(|name| WORKING_TIME.is_in(name)))
        .map(|hours| format!("52 * [{hours}]"));
    let Some(formula) = amount.per_year.clone().or(implied) else { return Ok(None) };
    let column = table.try_formula("times a year", &formula)?.pop();
    match rows
        .iter()
        .find(|&&row| column.iter().all(|it| it.number(row).is_none_or(|times| times <= 0.0)))
    {
        Some(&row) => Err(Problem::new(format!(
            "Row {}: “{formula}” does not say how many times a year the amount is paid. It must give a number above 0.",
            table.line_of(row as usize)
        ))),
        None => Ok(column),
    }
}
