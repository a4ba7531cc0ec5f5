//! The RBF kernel, and a cache of its rows.

use wide::f32x4;

use crate::{
    learn::{
        distance::{Blocks, ONE_HOT_MISMATCH, Point, to_array},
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

    pub fn similarities(&mut self, matrix: &Matrix, row: usize, out: &mut Vec<f32>) {
        // Stopping short of zero keeps later products out of the slow subnormal range.
        const FLOOR: f32 = -25.0;
        self.point.load(matrix, row);
        out.clear();
        for block in 0..self.blocks.count {
            let mut lanes = self.blocks.distances(block, &self.point);
            for part in &mut lanes {
                *part = (*part * -self.gamma).fast_max(f32x4::splat(FLOOR)).exp();
            }
            out.extend(to_array(lanes));
        }
        out.truncate(self.count);
    }
}

/// Kernel rows among the training rows, computed on demand and dropped when least recently used.
pub struct KernelCache<'a> {
    train: &'a Matrix,
    kernel: Rbf,
    rows: Vec<Vec<f32>>,
    last_used: Vec<u64>,
    held: Vec<usize>,
    clock: u64,
}

impl<'a> KernelCache<'a> {
    const BYTES: usize = 400 << 20;

    pub fn new(train: &'a Matrix) -> Self {
        let all: Vec<_> = (0..train.rows as u32).collect();
        let (rows, last_used) = (vec![Vec::new(); train.rows], vec![0; train.rows]);
        Self { train, kernel: Rbf::new(train, &all), rows, last_used, held: Vec::new(), clock: 0 }
    }

    pub fn row(&mut self, row: usize) -> &[f32] {
        self.clock += 1;
        self.last_used[row] = self.clock;
        if self.rows[row].is_empty() {
            let mut values =
                self.free_a_row().unwrap_or_else(|| Vec::with_capacity(self.train.rows + 16));
            self.kernel.similarities(self.train, row, &mut values);
            self.rows[row] = values;
            self.held.push(row);
        }
        &self.rows[row]
    }

    pub fn pair(&mut self, first: usize, second: usize) -> (&[f32], &[f32]) {
        self.row(first);
        self.row(second);
        (&self.rows[first], &self.rows[second])
    }

    fn free_a_row(&mut self) -> Option<Vec<f32>> {
        if self.held.len() < (Self::BYTES / 4 / self.train.rows).max(2) {
            return None;
        }
        let oldest = (0..self.held.len()).min_by_key(|&slot| self.last_used[self.held[slot]])?;
        Some(std::mem::take(&mut self.rows[self.held.swap_remove(oldest)]))
    }
}
