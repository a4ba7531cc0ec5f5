//! The inverse of a design's weighted cross-products, and the terms that only repeat others.

use nalgebra::{Cholesky, DMatrix, DVector};

use super::design::Design;
use crate::{base::Reason, measure::square};

/// A term repeats the earlier ones if they leave less than this share of its sum of squares.
const LEAST_NEW: f64 = 1e-7;
/// Keeps the pivot of a repeated term above zero, so that one factorisation finds them all.
const RIDGE: f64 = 1e-14;

pub struct Gram {
    /// With each term scaled to a sum of squares of 1.
    scaled: DMatrix<f64>,
    scales: Vec<f64>,
    /// A repeated term has a row and a column of zeros, so its coefficient is 0.
    inverse: DMatrix<f64>,
    pub is_repeated: Vec<bool>,
}

fn factorise(matrix: DMatrix<f64>) -> Result<Cholesky<f64, nalgebra::Dyn>, Reason> {
    Cholesky::new_with_substitute(matrix, LEAST_NEW / 100.0)
        .ok_or("the numbers are too large to fit")
}

impl Gram {
    pub fn new(design: &Design, weights: &[f64]) -> Result<Self, Reason> {
        let size = design.terms;
        let (mut products, mut cells) = (vec![0.0; size * size], Vec::new());
        for (row, weight) in weights.iter().enumerate() {
            cells.clear();
            cells.extend(design.row(row));
            for (place, &(term, value)) in cells.iter().enumerate() {
                let line = &mut products[term * size..][..size];
                cells[..=place].iter().for_each(|&(other, by)| line[other] += weight * value * by);
            }
        }
        let scale = |term: usize| {
            Some(products[term * size + term])
                .filter(|&sum| sum > 0.0)
                .map_or(0.0, |sum| 1.0 / sum.sqrt())
        };
        let scales: Vec<f64> = (0..size).map(scale).collect();
        let scaled = DMatrix::from_fn(size, size, |a, b| {
            products[a.max(b) * size + a.min(b)] * scales[a] * scales[b]
        });

        let pivots =
            factorise(&scaled + DMatrix::identity(size, size) * RIDGE)?.unpack_dirty().diagonal();
        let is_repeated: Vec<_> = pivots.iter().map(|&pivot| square(pivot) < LEAST_NEW).collect();
        let is_out = |a: usize, b: usize| is_repeated[a] || is_repeated[b];
        let kept = scaled
            .map_with_location(|a, b, cell| if is_out(a, b) { f64::from(a == b) } else { cell });
        let inverse = factorise(kept)?.inverse();
        let inverse = inverse.map_with_location(|a, b, cell| {
            if is_out(a, b) { 0.0 } else { cell * scales[a] * scales[b] }
        });
        Ok(Self { scaled, scales, inverse, is_repeated })
    }

    pub fn rank(&self) -> usize {
        self.is_repeated.iter().filter(|&&is| !is).count()
    }

    pub fn solve(&self, sums: &[f64]) -> Vec<f64> {
        (&self.inverse * DVector::from_column_slice(sums)).iter().copied().collect()
    }

    pub fn inverse_at(&self, term: usize) -> f64 {
        self.inverse[(term, term)]
    }

    /// The earlier terms that a repeated one is made of.
    pub fn parts_of(&self, repeated: usize) -> Vec<usize> {
        let unscaled = |value: f64, term: usize| {
            if self.scales[term] > 0.0 { value / self.scales[term] } else { 0.0 }
        };
        let sums: Vec<_> = (0..self.scales.len())
            .map(|term| unscaled(self.scaled[(term, repeated)], term))
            .collect();
        let shares = self.solve(&sums);
        (0..repeated).filter(|&term| unscaled(shares[term], term).abs() > 1e-3).collect()
    }

    /// For each term, the repeated one that it cannot be told from, which may be itself.
    pub fn confusions(&self) -> Vec<Option<usize>> {
        let mut all = vec![None; self.scales.len()];
        for repeated in (0..all.len()).filter(|&term| self.is_repeated[term]) {
            self.parts_of(repeated)
                .into_iter()
                .chain([repeated])
                .for_each(|term| all[term] = Some(repeated));
        }
        all
    }

    /// Each row's leverage, for a weight of 1.
    pub fn leverages(&self, design: &Design) -> Vec<f64> {
        let mut cells = Vec::new();
        let of_row = |row: usize| {
            cells.clear();
            cells.extend(design.row(row));
            let line = |&(term, value): &(usize, f64)| {
                value
                    * cells.iter().map(|&(other, by)| self.inverse[(other, term)] * by).sum::<f64>()
            };
            cells.iter().map(line).sum()
        };
        (0..design.rows).map(of_row).collect()
    }
}
