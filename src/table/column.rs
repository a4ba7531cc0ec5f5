//! A typed column: one code for each row, into its sorted distinct values.

use super::{date, number};
use crate::base::{DateOrder, DecimalMark, Kind, Problem, Remedy, Scalar, text};

pub const MISSING: u32 = u32::MAX;

/// Codes count through `numbers` and then `words`. Neither depends on the order of the rows.
#[derive(Debug)]
pub struct Column {
    pub name: String,
    pub kind: Kind,
    pub codes: Vec<u32>,
    pub numbers: Vec<f64>,
    pub words: Vec<String>,
    /// Why the values cannot be used as amounts, although the column is meant to hold them.
    pub flaw: Option<Problem>,
    pub notes: Vec<String>,
}

impl Column {
    pub fn distinct(&self) -> usize {
        self.numbers.len() + self.words.len()
    }

    pub fn label(&self, code: u32) -> String {
        match self.numbers.get(code as usize) {
            Some(&number) => self.format(number),
            None => self.words[code as usize - self.numbers.len()].clone(),
        }
    }

    pub fn format(&self, amount: f64) -> String {
        if self.kind == Kind::Date { date::format(amount) } else { amount.to_string() }
    }

    pub fn number(&self, row: u32) -> Option<f64> {
        self.numbers.get(self.codes[row as usize] as usize).copied()
    }

    /// How many of these rows have each code.
    pub fn counts(&self, rows: impl Iterator<Item = u32>) -> Vec<usize> {
        let mut counts = vec![0; self.distinct()];
        for row in rows {
            if let Some(count) = counts.get_mut(self.codes[row as usize] as usize) {
                *count += 1;
            }
        }
        counts
    }

    /// The code of a value as the user typed it.
    pub fn code_of(&self, value: &str) -> Option<u32> {
        let amount = self.amount(&Scalar::Text(value.into())).ok();
        let as_number = amount.and_then(|amount| self.numbers.iter().position(|&n| n == amount));
        let key = text::fold(value);
        let as_word = || self.words.iter().position(|word| text::fold(word) == key);
        as_number.or_else(|| Some(self.numbers.len() + as_word()?)).map(|code| code as u32)
    }

    /// Fails unless every value is a number or a date.
    pub fn require_amounts(&self) -> Result<(), Problem> {
        match (&self.flaw, self.kind) {
            (Some(flaw), _) => Err(flaw.clone()),
            (None, Kind::Text) if !self.words.is_empty() => {
                let problem = Problem::new(format!(
                    "Column “{}” must hold numbers here, but it holds text such as {}.",
                    self.name,
                    text::quoted(&self.words[..self.words.len().min(3)]),
                ));
                Err(match self.words.iter().any(|word| number::is_numeric(word)) {
                    true => problem
                        .offer(Remedy::ReadAs { column: self.name.clone(), kind: Kind::Number }),
                    false => problem,
                })
            }
            _ => Ok(()),
        }
    }

    /// A cut-off or a band's edge, on this column's scale.
    pub fn amount(&self, limit: &Scalar) -> Result<f64, Problem> {
        let typed = limit.to_string();
        let typed = text::trim(&typed);
        let (readings, wanted) = if self.kind == Kind::Date {
            let orders = [DateOrder::DayFirst, DateOrder::MonthFirst];
            (orders.map(|order| date::parse(typed, order)), "a date such as 2024-12-31")
        } else {
            let point = number::parse(typed, DecimalMark::Point);
            let comma = typed.contains(',').then(|| number::parse(typed, DecimalMark::Comma));
            ([point, comma.flatten()], "a number such as 0.5")
        };
        match readings {
            [Some(one), Some(other)] if one == other => Ok(one),
            [Some(only), None] | [None, Some(only)] => Ok(only),
            _ => Err(Problem::new(format!(
                "“{typed}” cannot be compared with column “{}”. Write {wanted}.",
                self.name
            ))),
        }
    }

    /// True if the values name rows rather than describe them.
    pub fn is_identifier(&self) -> bool {
        let filled = self.codes.iter().filter(|&&code| code != MISSING).count();
        let distinct = self.distinct();
        let last_word = text::words(&self.name).pop().unwrap_or_default();
        let named_so = ["id", "uuid", "index", "ssn", "email"].contains(&last_word.as_str());
        match (self.kind, &self.numbers[..]) {
            (Kind::Text, _) => {
                (distinct == filled && (named_so || filled >= 12) && filled > 2)
                    || (distinct >= 50 && distinct * 2 > filled)
            }
            (Kind::Number, [first, .., last]) if self.numbers.iter().all(|n| n.fract() == 0.0) => {
                let consecutive = last - first < 1.05 * distinct as f64 && distinct >= 100;
                (named_so && distinct * 2 > filled) || (distinct == filled && consecutive)
            }
            _ => false,
        }
    }
}
