//! Amounts that are in more than one unit or currency.

use std::rc::Rc;

use crate::{
    base::{collect::distinct, vocabulary::CURRENCIES},
    recipe::grouping::Grouping,
    table::{Column, MISSING, Table},
};

/// The values that the audited rows have, in ascending order, each with its number of rows.
pub fn levels(column: &Column, rows: &[u32]) -> Vec<(f64, usize)> {
    let all = column.numbers.iter().copied().zip(column.counts(rows.iter().copied()));
    all.filter(|&(_, count)| count > 0).collect()
}

/// Of the positive amounts: a value between two clusters, and how many times as large the higher one is.
pub fn two_clusters(column: &Column, rows: &[u32]) -> Option<(f64, f64)> {
    let mut levels = levels(column, rows);
    levels.retain(|level| level.0 > 0.0);

    const LEAST_LEAP: f64 = 3.0;
    const LEAST_RATIO: f64 = 10.0;
    /// Fewer values are codes or outliers, and no cluster.
    const FEWEST_VALUES: usize = 5;
    let leap = |&at: &usize| levels[at].0 / levels[at - 1].0;
    let places = FEWEST_VALUES..=levels.len().checked_sub(FEWEST_VALUES)?;
    let at =
        places.max_by(|a, b| leap(a).total_cmp(&leap(b))).filter(|at| leap(at) >= LEAST_LEAP)?;
    let (low, high) = levels.split_at(at);
    let rows = |side: &[(f64, usize)]| side.iter().map(|level| level.1).sum::<usize>();
    let ratio = high[high.len() / 2].0 / low[low.len() / 2].0;
    (ratio >= LEAST_RATIO && 50 * rows(low).min(rows(high)) >= rows(&levels))
        .then(|| (round_above(levels[at - 1].0), ratio))
}

/// A column that names several currencies, and that no formula has converted the amounts by.
pub fn currencies(table: &Table, amounts: &Column, rows: &[u32]) -> Option<Rc<Column>> {
    let converted_by = table.ingredients(&amounts.name);
    let excerpt = table.first_rows(1);
    let named = table
        .names()
        .iter()
        .zip(excerpt.rows().pop()?)
        .filter(|(name, cell)| CURRENCIES.is(cell) && !converted_by.contains(name));
    let is_mixed = |column: &Rc<Column>| {
        column.counts(rows.iter().copied()).iter().filter(|&&count| count > 0).count() > 1
    };
    named
        .filter_map(|(name, _)| table.column(name).ok())
        .filter(is_mixed)
        .find(|column| column.words.iter().all(|word| CURRENCIES.is(word)))
}

/// Each row's unit, by its cluster or its currency. None if they have only one.
pub fn by_row(table: &Table, amounts: &Column, rows: &[u32]) -> Option<Vec<Option<u32>>> {
    match currencies(table, amounts, rows) {
        Some(named) => Some(
            rows.iter()
                .map(|&row| Some(named.codes[row as usize]).filter(|&code| code != MISSING))
                .collect(),
        ),
        None => two_clusters(amounts, rows).map(|(limit, _)| {
            rows.iter()
                .map(|&row| {
                    amounts.number(row).filter(|&it| it > 0.0).map(|it| u32::from(it > limit))
                })
                .collect()
        }),
    }
}

/// True if no class has two units.
pub fn are_kept_apart(units: &[Option<u32>], class_of: impl Fn(usize) -> u32) -> bool {
    let kinds = distinct(
        units.iter().enumerate().filter_map(|(place, unit)| Some((class_of(place), (*unit)?))),
    );
    distinct(kinds.iter().map(|(class, _)| class)).len() == kinds.len()
}

pub fn are_by_stratum(units: &[Option<u32>], within: Option<&Grouping>) -> bool {
    within.is_some_and(|within| are_kept_apart(units, |place| within.codes[place].into()))
}

/// The next number with one digit that is not zero, which is at most twice as large. A formula may show it.
fn round_above(amount: f64) -> f64 {
    let exponent = libm::log10(amount).floor();
    let digit = (amount / libm::exp10(exponent)).floor() + 1.0;
    format!("{digit}e{exponent}").parse().unwrap_or(amount)
}
