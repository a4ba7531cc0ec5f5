//! Feature columns → standardised numbers and category codes, fitted on training rows only.

use serde::{Deserialize, Serialize};

use super::numbers::Numbers;
use crate::{
    base::collect::pick,
    measure::{ranks, square},
};

/// The most one-hot and numeric columns together. Under L1, logistic regression keeps a square of this size.
pub const WIDEST: usize = 1_500;
/// The code of a category that the training rows lack. Its one-hot columns are all zero.
pub const UNSEEN: u16 = u16::MAX;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Features {
    pub numeric: Vec<Numbers>,
    /// A missing value has a code of its own.
    pub categorical: Vec<Vec<u16>>,
}

impl Features {
    pub fn select(&self, rows: &[u32]) -> Self {
        Self {
            numeric: self.numeric.iter().map(|column| column.select(rows)).collect(),
            categorical: self.categorical.iter().map(|column| pick(column, rows)).collect(),
        }
    }

    pub fn bytes(&self) -> usize {
        let codes = self.categorical.iter().map(|column| size_of_val(&column[..]));
        self.numeric.iter().map(Numbers::bytes).chain(codes).sum()
    }

    pub fn count(&self) -> usize {
        self.numeric.len() + self.categorical.len()
    }
}

/// Rows of numbers and of codes. Codes stand for one-hot columns that are never written out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    pub rows: usize,
    pub numeric_width: usize,
    pub numbers: Vec<f32>,
    pub codes: Vec<u16>,
    /// Where each categorical feature's one-hot columns start, and where the last one ends.
    pub offsets: Vec<usize>,
}

impl Matrix {
    pub fn code_width(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The number of columns that the one-hot matrix would have.
    pub fn width(&self) -> usize {
        self.offsets[self.code_width()]
    }

    pub fn numbers(&self, row: usize) -> &[f32] {
        &self.numbers[row * self.numeric_width..][..self.numeric_width]
    }

    pub fn codes(&self, row: usize) -> &[u16] {
        &self.codes[row * self.code_width()..][..self.code_width()]
    }

    /// The one-hot columns that are 1 in this row.
    pub fn hot(&self, row: usize) -> impl Iterator<Item = usize> {
        let seen = self.codes(row).iter().zip(&self.offsets).filter(|(code, _)| **code != UNSEEN);
        seen.map(|(&code, offset)| offset + usize::from(code))
    }

    /// The row's non-zero columns, in ascending order.
    pub fn entries(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        let numbers = self.numbers(row).iter().map(|&value| f64::from(value)).enumerate();
        numbers.chain(self.hot(row).map(|column| (column, 1.0)))
    }

    pub fn select(&self, rows: impl Iterator<Item = usize>) -> Self {
        let rows: Vec<_> = rows.collect();
        let mut chosen = Self {
            rows: rows.len(),
            numbers: Vec::with_capacity(rows.len() * self.numeric_width),
            codes: Vec::with_capacity(rows.len() * self.code_width()),
            numeric_width: self.numeric_width,
            offsets: self.offsets.clone(),
        };
        for row in rows {
            chosen.numbers.extend(self.numbers(row));
            chosen.codes.extend(self.codes(row));
        }
        chosen
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Samples {
    pub x: Matrix,
    pub y: Vec<bool>,
}

impl Samples {
    pub fn class_counts(&self) -> [usize; 2] {
        let positives = self.y.iter().filter(|&&label| label).count();
        [self.y.len() - positives, positives]
    }
}

#[derive(Debug, PartialEq)]
struct Scale {
    /// A power of two near the largest value. In these units no sum or square overflows.
    unit: f64,
    median: f64,
    mean: f64,
    deviation: f64,
}

#[derive(Debug, PartialEq)]
pub struct Encoder {
    scales: Vec<Scale>,
    recodings: Vec<Vec<u16>>,
    offsets: Vec<usize>,
}

impl Encoder {
    pub fn fit(features: &Features, rows: &[u32]) -> Self {
        let scales: Vec<_> =
            features.numeric.iter().map(|column| Scale::fit(column, rows)).collect();
        let mut offsets = vec![scales.len()];
        let mut recodings = Vec::new();
        for column in &features.categorical {
            let codes = || rows.iter().map(|&row| usize::from(column[row as usize]));
            let mut recoding = vec![UNSEEN; codes().max().map_or(0, |most| most + 1)];
            codes().for_each(|code| recoding[code] = 0);
            let mut seen = 0;
            for slot in recoding.iter_mut().filter(|slot| **slot == 0) {
                *slot = seen;
                seen += 1;
            }
            offsets.push(offsets[offsets.len() - 1] + usize::from(seen));
            recodings.push(recoding);
        }
        Self { scales, recodings, offsets }
    }

    pub fn encode(&self, features: &Features, rows: &[u32]) -> Matrix {
        self.encode_with_room(features, rows, 0)
    }

    /// Leaves room for more rows, since a matrix that has to grow is in memory twice.
    pub fn encode_with_room(&self, features: &Features, rows: &[u32], more: usize) -> Matrix {
        let mut numbers = Vec::with_capacity((rows.len() + more) * self.scales.len());
        let mut codes = Vec::with_capacity((rows.len() + more) * self.recodings.len());
        for row in rows.iter().map(|&row| row as usize) {
            numbers.extend(
                self.scales
                    .iter()
                    .zip(&features.numeric)
                    .map(|(scale, column)| scale.apply(column.get(row))),
            );
            let recoded = self.recodings.iter().zip(&features.categorical);
            codes.extend(recoded.map(|(recoding, column)| {
                recoding.get(usize::from(column[row])).unwrap_or(&UNSEEN)
            }));
        }
        Matrix {
            rows: rows.len(),
            numeric_width: self.scales.len(),
            numbers,
            codes,
            offsets: self.offsets.clone(),
        }
    }
}

impl Scale {
    fn fit(column: &Numbers, rows: &[u32]) -> Self {
        let values = || rows.iter().filter_map(|&row| column.get(row as usize));
        let largest = values().fold(f64::MIN_POSITIVE, |most, value| most.max(value.abs()));
        let unit = libm::ldexp(1.0, libm::ilogb(largest));
        let known = ranks::sorted(values().map(|value| value / unit));
        let median = ranks::quantile(&known, 0.5).unwrap_or_default();
        let (n, imputed) = (rows.len() as f64, (rows.len() - known.len()) as f64);
        if known.first() == known.last() {
            return Self { unit: 1.0, median: median * unit, mean: median * unit, deviation: 1.0 };
        }
        let mean = (known.iter().sum::<f64>() + imputed * median) / n;
        let squares = known.iter().map(|value| square(value - mean)).sum::<f64>()
            + imputed * square(median - mean);
        Self { unit, median, mean, deviation: (squares / n).sqrt() }
    }

    fn apply(&self, value: Option<f64>) -> f32 {
        let value = value.map_or(self.median, |value| value / self.unit);
        // The clamp keeps a wild test value's squared distance finite.
        ((value - self.mean) / self.deviation).clamp(-1e9, 1e9) as f32
    }
}
