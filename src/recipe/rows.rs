//! Which rows an audit uses, and what became of the others.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Filter, Recipe, grouping::require_any, totals, values::codes_of};
use crate::{
    base::{Exclusion, Note, Problem},
    table::{Column, MISSING, Table},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeftOut {
    pub rows: u64,
    /// By one of the user's filters, as opposed to dropped for lack of something.
    pub filtered: bool,
    #[serde(serialize_with = "write_reason", deserialize_with = "read_reason")]
    pub reason: Exclusion,
}

/// By the reason's words, so that a report equals itself once it is saved and opened.
impl PartialEq for LeftOut {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
            && self.filtered == other.filtered
            && self.reason.to_string() == other.reason.to_string()
    }
}

/// A file holds the words, and a message to a worker the type.
fn write_reason<S: Serializer>(reason: &Exclusion, out: S) -> Result<S::Ok, S::Error> {
    if out.is_human_readable() { out.collect_str(reason) } else { reason.serialize(out) }
}

fn read_reason<'de, D: Deserializer<'de>>(input: D) -> Result<Exclusion, D::Error> {
    if input.is_human_readable() {
        String::deserialize(input).map(Exclusion::Worded)
    } else {
        Exclusion::deserialize(input)
    }
}

pub struct Sieve {
    pub rows: Vec<u32>,
    pub left_out: Vec<LeftOut>,
}

impl Sieve {
    pub fn filtered(
        table: &Table,
        recipe: &Recipe,
        notes: &mut Vec<Note>,
    ) -> Result<Self, Problem> {
        let mut sieve = Self { rows: (0..table.rows() as u32).collect(), left_out: Vec::new() };
        sieve.record(table.uneven_rows(), false, Exclusion::UnevenLength);
        let totals = totals::rows_to_drop(table, recipe)?;
        sieve.keep(false, Exclusion::Totals, |row| totals.binary_search(&row).is_err())?;
        if recipe.read.drop_hidden_rows {
            let hidden = table.hidden_rows();
            sieve.keep(true, Exclusion::Hidden, |row| hidden.binary_search(&row).is_err())?;
        }
        for filter in &recipe.filters {
            let column = table.column(&filter.column)?;
            let (passes, missing_passes) = passing_codes(filter, &column, notes)?;
            let reason = Exclusion::Filter(filter.condition());
            sieve.keep(true, reason, |row| {
                *passes.get(column.codes[row as usize] as usize).unwrap_or(&missing_passes)
            })?;
        }
        Ok(sieve)
    }

    pub fn require(&mut self, column: &Column) -> Result<(), Problem> {
        let reason = Exclusion::Missing { column: column.name.clone() };
        self.keep(false, reason, |row| column.codes[row as usize] != MISSING)
    }

    pub fn keep(
        &mut self,
        filtered: bool,
        reason: Exclusion,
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

    fn record(&mut self, rows: usize, filtered: bool, reason: Exclusion) {
        if rows > 0 {
            self.left_out.push(LeftOut { rows: rows as u64, filtered, reason });
        }
    }
}

/// Whether each code passes, and whether a missing value does.
fn passing_codes(
    filter: &Filter,
    column: &Column,
    notes: &mut Vec<Note>,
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

#[cfg(test)]
mod tests {
    use super::{Exclusion, LeftOut};
    use crate::base::wire;

    #[test]
    fn a_reason_is_saved_as_its_words_and_sent_as_its_type() {
        let left_out = LeftOut { rows: 2, filtered: false, reason: Exclusion::Totals };
        let json = serde_json::to_string(&left_out).unwrap();
        assert_eq!(json, r#"{"rows":2,"filtered":false,"reason":"they are totals"}"#);
        assert_eq!(serde_json::from_str::<LeftOut>(&json).unwrap(), left_out);
        let sent: LeftOut = wire::unpack(&wire::pack(&left_out).unwrap()).unwrap();
        assert_eq!(sent.reason, Exclusion::Totals);
    }
}
