//! The RBF kernel, and a cache of its rows.

use std::f32::consts::{LN_2, LOG2_E};

use wide::{f32x4, i32x4};

use crate::{
    learn::{
        distance::{Blocks, LANES, Lanes, ONE_HOT_MISMATCH, Point, to_array, to_lanes},
        encode::Matrix,
    },
    measure::square,
};

/// A decision value as a weighted sum of similarities to some training rows.
pub struct KernelModel {
    pub coefficients: Vec<f64>,
    pub intercept: f64,
    pub converged: bool,
}

/// For exponents up to 0, within four parts in ten million. Without `exp`'s checks of range, it is quicker.
#[inline]
fn power_of_two(exponent: f32x4) -> f32x4 {
    /// Stopping short of zero keeps later products out of the slow subnormal range.
    const FLOOR: f32 = -36.0;
    /// Adding it leaves the nearest whole number, with a float's bias, in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0 + 127.0;
    /// Of the closest polynomial from −½ to ½, the highest first.
    const TERMS: [f32; 5] = [0.001_326_472_4, 0.009_671_513, 0.055_507_336, 0.240_222_42, LN_2];
    let exponent = exponent.fast_max(f32x4::splat(FLOOR));
    let shifted = exponent + ROUNDER;
    let fraction = exponent - (shifted - ROUNDER);
    let rest = TERMS[1..].iter().fold(f32x4::splat(TERMS[0]), |sum, &term| sum * fraction + term);
    (rest * fraction + 1.0) * bytemuck::cast::<_, f32x4>(bytemuck::cast::<_, i32x4>(shifted) << 23)
}

/// `exp(−γ · distance²)` against a fixed set of rows.
pub struct Rbf {
    blocks: Blocks,
    gamma: f32,
    count: usize,
    point: Point,
}

impl Rbf {
    /// γ is 1 / (columns · variance of all entries of the one-hot matrix).
    pub fn new(train: &Matrix, rows: &[u32]) -> Self {
        let cells = (train.rows * train.width()) as f64;
        let ones = train.codes.len() as f64;
        let sum = train.numbers.iter().map(|&value| f64::from(value)).sum::<f64>() + ones;
        let squares = train.numbers.iter().map(|&value| square(value.into())).sum::<f64>() + ones;
        let variance = squares / cells - square(sum / cells);
        let gamma = if variance > 1e-12 { 1.0 / (train.width() as f64 * variance) } else { 1.0 };
        let mut blocks = Blocks::new(train, ONE_HOT_MISMATCH);
        blocks.extend(train, rows);
        Self { blocks, gamma: gamma as f32, count: rows.len(), point: Point::default() }
    }

    #[inline]
    fn block(&self, block: usize) -> Lanes {
        let mut lanes = self.blocks.distances(block, &self.point);
        for part in &mut lanes {
            *part = power_of_two(*part * (-self.gamma * LOG2_E));
        }
        lanes
    }

    pub fn similarities(&mut self, matrix: &Matrix, row: usize, out: &mut Vec<f32>) {
        self.point.load(matrix, row);
        out.clear();
        (0..self.blocks.count).for_each(|block| out.extend(to_array(self.block(block))));
        out.truncate(self.count);
    }

    fn weighted_sum(&mut self, matrix: &Matrix, row: usize, weights: &[Lanes]) -> f64 {
        self.point.load(matrix, row);
        let mut sums = [f32x4::ZERO; LANES / 4];
        for (block, weights) in weights.iter().enumerate() {
            for ((sum, similar), &weight) in sums.iter_mut().zip(self.block(block)).zip(weights) {
                *sum += similar * weight;
            }
        }
        to_array(sums).into_iter().map(f64::from).sum()
    }
}

/// Adds to each queried row's sum its similarity to some training rows, each with a weight.
pub fn add_similarities(
    train: &Matrix,
    mut terms: Vec<(u32, f64)>,
    query: &Matrix,
    sums: &mut [f64],
) {
    /// So few stay in the processor's cache, and lose little when summed in single precision.
    const TERMS_AT_ONCE: usize = 64 * LANES;
    terms.retain(|&(_, weight)| weight != 0.0);
    for terms in terms.chunks(TERMS_AT_ONCE) {
        let mut kernel = Rbf::new(train, &terms.iter().map(|&(row, _)| row).collect::<Vec<_>>());
        let lanes = |terms: &[(u32, f64)]| {
            to_lanes(std::array::from_fn(|lane| terms.get(lane).map_or(0.0, |it| it.1 as f32)))
        };
        let weights: Vec<_> = terms.chunks(LANES).map(lanes).collect();
        for (row, sum) in sums.iter_mut().enumerate() {
            *sum += kernel.weighted_sum(query, row, &weights);
        }
    }
}

/// The kernel matrix among some training rows, each of its rows computed when first needed.
pub struct KernelCache<'a> {
    train: &'a Matrix,
    members: Vec<u32>,
    kernel: Rbf,
    rows: Vec<Vec<f32>>,
}

impl<'a> KernelCache<'a> {
    pub fn new(train: &'a Matrix) -> Self {
        Self::among(train, &(0..train.rows as u32).collect::<Vec<_>>())
    }

    pub fn among(train: &'a Matrix, members: &[u32]) -> Self {
        let (kernel, rows) = (Rbf::new(train, members), vec![Vec::new(); members.len()]);
        Self { train, members: members.to_vec(), kernel, rows }
    }

    pub fn row(&mut self, member: usize) -> &[f32] {
        let values = &mut self.rows[member];
        if values.is_empty() {
            values.reserve_exact(self.members.len().next_multiple_of(LANES));
            self.kernel.similarities(self.train, self.members[member] as usize, values);
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use wide::f32x4;

    #[test]
    fn powers_of_two_agree_with_libm() {
        for exponent in (0..36_000).map(|step| step as f32 / -1_000.0) {
            let found = f64::from(super::power_of_two(f32x4::splat(exponent)).to_array()[0]);
            assert!((found / libm::exp2(exponent.into()) - 1.0).abs() < 4e-7, "{exponent}");
        }
    }
}
