//! The columns of a typed format. Its numbers and dates are never spelled unless a setting is about their spelling.

use evenhand_base::Kind;
use evenhand_extras::Values;

use crate::{
    cell::{Cell, Storage},
    column::{Column, MISSING},
    date,
    spellings::Spellings,
};

/// `None` stands for an empty row.
pub fn spelled(values: &Values, rows: impl ExactSizeIterator<Item = Option<u32>>) -> Spellings {
    let (amounts, form, spell): (_, _, fn(f64) -> String) = match values {
        Values::Classes { labels, codes, .. } => {
            return Spellings::of_labels(labels, rows.map(|row| Some(codes[row? as usize])));
        }
        Values::Numbers(all) => (all, Storage::Number, |number| (number + 0.0).to_string()),
        Values::Dates(all) => (all, Storage::Written, date::format),
    };
    let mut cells = Spellings::for_rows(rows.len());
    for row in rows {
        match row.map(|row| amounts[row as usize]).filter(|amount| !amount.is_nan()) {
            Some(amount) => cells.push(Cell { text: &spell(amount), form }),
            None => cells.push(Cell::EMPTY),
        }
    }
    cells
}

/// None for classes.
pub fn typed(
    name: &str,
    values: &Values,
    rows: impl Iterator<Item = Option<u32>>,
) -> Option<Column> {
    let (kind, amounts) = match values {
        Values::Numbers(all) => (Kind::Number, all),
        Values::Dates(all) => (Kind::Date, all),
        Values::Classes { .. } => return None,
    };
    Some(Column::of_amounts(
        name,
        kind,
        &rows
            .map(|row| row.map_or(f64::NAN, |row| amounts[row as usize]))
            .map(|it| if kind == Kind::Date { it.floor() } else { it })
            .collect::<Vec<_>>(),
    ))
}

impl Column {
    /// NaN is missing, and so is a number too large to square.
    pub(crate) fn of_amounts(name: &str, kind: Kind, amounts: &[f64]) -> Self {
        let mut order: Vec<_> = amounts
            .iter()
            .map(|amount| amount + 0.0)
            .zip(0_u32..)
            .filter(|(amount, _)| amount.abs() <= crate::number::LARGEST)
            .collect();
        order.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        let (mut numbers, mut codes) = (Vec::new(), vec![MISSING; amounts.len()]);
        for (amount, row) in order {
            if numbers.last() != Some(&amount) {
                numbers.push(amount);
            }
            codes[row as usize] = numbers.len() as u32 - 1;
        }
        Self {
            kind: if numbers.is_empty() { Kind::Text } else { kind },
            codes,
            numbers,
            ..Self::empty(name)
        }
    }

    /// These rows' values, as a frame holds them.
    pub(crate) fn values(&self, rows: impl Iterator<Item = Option<u32>>) -> Values {
        if self.words.is_empty() {
            let amounts =
                rows.map(|row| row.and_then(|row| self.number(row)).unwrap_or(f64::NAN)).collect();
            return if self.kind == Kind::Date {
                Values::Dates(amounts)
            } else {
                Values::Numbers(amounts)
            };
        }
        let blank = self.distinct() as u32;
        let labels = (0..blank).map(|code| self.label(code)).chain([String::new()]).collect();
        Values::Classes {
            labels,
            stored: self.stored.clone(),
            codes: rows
                .map(|row| row.map_or(blank, |row| self.codes[row as usize].min(blank)))
                .collect(),
        }
    }
}
