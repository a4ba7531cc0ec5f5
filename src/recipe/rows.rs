//! Which rows an audit uses, and what became of the others.

use serde::{Deserialize, Serialize};

use super::{Filter, grouping::require_any, values::codes_of};
use crate::{
    base::{Problem, text},
    table::{Column, MISSING, Table},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    pub rows: u64,
    /// By one of the user's filters, as opposed to dropped for lack of something.
    pub filtered: bool,
    pub reason: String,
}

pub struct Sieve {
    pub rows: Vec<u32>,
    pub left_out: Vec<LeftOut>,
}

impl Sieve {
    pub fn filtered(
        table: &Table,
        filters: &[Filter],
        notes: &mut Vec<String>,
    ) -> Result<Self, Problem> {
        let mut sieve = Self { rows: (0..table.rows() as u32).collect(), left_out: Vec::new() };
        sieve.record(table.uneven_rows(), false, "they have another length".into());
        let totals = table.totals_rows()?;
        sieve.keep(false, "they are totals".into(), |row| totals.binary_search(&row).is_err())?;
        for filter in filters {
            let column = table.column(&filter.column)?;
            let (passes, missing_passes) = passing_codes(filter, &column, notes)?;
            let reason = format!("they fail the filter “{}”", filter.describe());
            sieve.keep(true, reason, |row| {
                *passes.get(column.codes[row as usize] as usize).unwrap_or(&missing_passes)
            })?;
        }
        Ok(sieve)
    }

    pub fn require(&mut self, column: &Column) -> Result<(), Problem> {
        let reason = format!("“{}” is missing", column.name);
        self.keep(false, reason, |row| column.codes[row as usize] != MISSING)
    }

    pub fn keep(
        &mut self,
        filtered: bool,
        reason: String,
        stays: impl Fn(u32) -> bool,
    ) -> Result<(), Problem> {
        let before = self.rows.len();
        self.rows.retain(|&row| stays(row));
        if self.rows.is_empty() {
            return Err(Problem::new(format!("No rows are left to audit: {reason}.")));
        }
        self.record(before - self.rows.len(), filtered, reason);
        Ok(())
    }

    fn record(&mut self, rows: usize, filtered: bool, reason: String) {
        if rows > 0 {
            self.left_out.push(LeftOut { rows: rows as u64, filtered, reason });
        }
    }
}

/// Whether each code passes, and whether a missing value does.
fn passing_codes(
    filter: &Filter,
    column: &Column,
    notes: &mut Vec<String>,
) -> Result<(Vec<bool>, bool), Problem> {
    require_any(column, &filter.keep)?;
    let mut passes = vec![filter.keep.is_empty(); column.distinct()];
    for (values, verdict) in [(&filter.keep, true), (&filter.drop, false)] {
        for code in codes_of(column, values, notes) {
            passes[code as usize] = verdict;
        }
    }
    let has_range = filter.at_least.is_some() || filter.at_most.is_some();
    if has_range {
        column.require_amounts()?;
        let least = filter.at_least.as_ref().map_or(Ok(f64::MIN), |limit| column.amount(limit))?;
        let most = filter.at_most.as_ref().map_or(Ok(f64::MAX), |limit| column.amount(limit))?;
        passes
            .iter_mut()
            .zip(&column.numbers)
            .for_each(|(passes, value)| *passes &= (least..=most).contains(value));
    }
    Ok((passes, !(has_range || filter.drop_missing) && filter.keep.is_empty()))
}

impl Filter {
    pub fn describe(&self) -> String {
        let parts = [
            (!self.keep.is_empty()).then(|| format!("is {}", self.keep.join(" or "))),
            (!self.drop.is_empty()).then(|| format!("is not {}", self.drop.join(" or "))),
            self.at_least.as_ref().map(|limit| format!("is at least {limit}")),
            self.at_most.as_ref().map(|limit| format!("is at most {limit}")),
            self.drop_missing.then(|| "is not missing".to_owned()),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        format!(
            "{} {}",
            self.column,
            if parts.is_empty() { "is anything".into() } else { text::listed(&parts) }
        )
    }
}
