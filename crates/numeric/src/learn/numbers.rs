//! A numeric feature. One with few values, such as a count or a 0 and a 1, takes a byte a cell or less.

use serde::{Deserialize, Serialize};

use crate::base::{collect::pick, packed::Packed};

/// NaN stands for a missing value. It never leaves this file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Numbers {
    Coded { values: Vec<f64>, codes: Packed },
    Plain(Vec<f64>),
}

impl Numbers {
    /// A code that is past the values stands for a missing one.
    pub fn of_codes(values: &[f64], codes: impl Iterator<Item = u32>) -> Self {
        match u8::try_from(values.len()) {
            Ok(missing) => Self::Coded {
                values: [values, &[f64::NAN]].concat(),
                codes: codes.map(|code| code.min(missing.into()) as u8).collect(),
            },
            Err(_) => codes.map(|code| values.get(code as usize).copied()).collect(),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Coded { codes, .. } => codes.len(),
            Self::Plain(values) => values.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Coded { codes, .. } => codes.bytes(),
            Self::Plain(values) => size_of_val(&values[..]),
        }
    }

    #[inline]
    pub fn get(&self, row: usize) -> Option<f64> {
        let value = match self {
            Self::Coded { values, codes } => values[usize::from(codes.get(row))],
            Self::Plain(values) => values[row],
        };
        (!value.is_nan()).then_some(value)
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<f64>> {
        (0..self.len()).map(|row| self.get(row))
    }

    pub fn select(&self, rows: &[u32]) -> Self {
        match self {
            Self::Coded { values, codes } => Self::Coded {
                values: values.clone(),
                codes: rows.iter().map(|&row| codes.get(row as usize)).collect(),
            },
            Self::Plain(values) => Self::Plain(pick(values, rows)),
        }
    }
}

impl FromIterator<Option<f64>> for Numbers {
    fn from_iter<Values: IntoIterator<Item = Option<f64>>>(values: Values) -> Self {
        Self::Plain(values.into_iter().map(|value| value.unwrap_or(f64::NAN)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::Numbers;

    #[test]
    fn every_value_and_gap_comes_back_at_any_number_of_values() {
        for (count, bits_a_cell) in [(0, 1), (2, 2), (255, 8), (256, 64)] {
            let values: Vec<_> = (0..count).map(|code| f64::from(code) / 4.0).collect();
            let numbers = Numbers::of_codes(&values, (0..count).chain([u32::MAX]));
            let expected: Vec<_> = values.iter().copied().map(Some).chain([None]).collect();
            assert_eq!(numbers.iter().collect::<Vec<_>>(), expected);
            assert_eq!(numbers.select(&[count, 0]).iter().collect::<Vec<_>>(), [None, expected[0]]);
            assert_eq!(numbers.bytes(), (expected.len() * bits_a_cell).div_ceil(8));
        }
    }
}
