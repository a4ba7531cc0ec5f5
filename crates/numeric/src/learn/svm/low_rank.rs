//! A Nyström approximation of the RBF kernel: coordinates whose dot products stand in for it.
//!
//! Landmarks are chosen by randomly pivoted Cholesky, which favours rows that those before them
//! explain badly. Every training row is still used.

use rand::{Rng, seq::index};
use wide::f32x4;

use super::{
    kernel::{KernelModel, Rbf},
    linear::{Rows, Solution},
};
use crate::{
    learn::{
        distance::{LANES, Lanes, to_array, to_lanes},
        encode::Matrix,
    },
    measure::random::Random,
};

pub const LANDMARKS: usize = 383;
const CANDIDATES: usize = 3_000;
/// A row explained to within this is no use as a landmark, and would amplify rounding.
const EXPLAINED: f32 = 1e-3;
/// The constant column. A larger one would outweigh the others and slow the solver.
const INTERCEPT: f32 = 0.3;
/// A worker's memory never shrinks. Small pieces fit the holes that earlier jobs left.
const ROWS_IN_A_PIECE: usize = 128 * LANES;

pub struct LowRank<'a> {
    train: &'a Matrix,
    pub landmarks: Vec<u32>,
    /// The rows of the Cholesky factor of the landmarks' kernel matrix.
    factor: Vec<Vec<f32>>,
    /// The mean coordinates. Moving the origin there changes only the intercept, and it removes
    /// the one direction that all rows share, which would slow coordinate descent.
    centre: Vec<f32>,
}

/// Each row's coordinates, then `INTERCEPT`, padded with zeros to whole lanes.
pub struct Coordinates {
    pieces: Vec<Vec<f32>>,
    stride: usize,
    unexplained: Vec<f32>,
}

impl<'a> LowRank<'a> {
    pub fn fit(train: &'a Matrix, random: &mut Random) -> Self {
        let picks = index::sample(random, train.rows, CANDIDATES.min(train.rows));
        let candidates: Vec<_> = picks.into_iter().map(|row| row as u32).collect();
        let mut kernel = Rbf::new(train, &candidates);
        let mut unexplained = vec![1.0f32; candidates.len()];
        let (mut columns, mut landmarks, mut factor) =
            (Vec::<Vec<f32>>::new(), Vec::new(), Vec::new());
        while landmarks.len() < LANDMARKS {
            let Some(pivot) = draw_pivot(&unexplained, random) else { break };
            let mut column = Vec::new();
            kernel.similarities(train, candidates[pivot] as usize, &mut column);
            for earlier in &columns {
                let scale = earlier[pivot];
                column.iter_mut().zip(earlier).for_each(|(value, part)| *value -= scale * part);
            }
            let length = unexplained[pivot].sqrt();
            for (value, rest) in column.iter_mut().zip(&mut unexplained) {
                *value /= length;
                *rest -= *value * *value;
            }
            factor.push(columns.iter().map(|earlier| earlier[pivot]).chain([length]).collect());
            columns.push(column);
            landmarks.push(candidates[pivot]);
        }
        let mean = |column: &Vec<f32>| column.iter().sum::<f32>() / column.len() as f32;
        Self { train, landmarks, factor, centre: columns.iter().map(mean).collect() }
    }

    pub fn coordinates(&self) -> Coordinates {
        let (matrix, rank) = (self.train, self.landmarks.len());
        let stride = (rank + 1).next_multiple_of(LANES);
        let mut kernel = Rbf::new(self.train, &self.landmarks);
        let piece = |first: usize| vec![0.0; (matrix.rows - first).min(ROWS_IN_A_PIECE) * stride];
        let mut pieces: Vec<_> = (0..matrix.rows).step_by(ROWS_IN_A_PIECE).map(piece).collect();
        let mut similarities = vec![vec![0.0; rank]; LANES];
        let mut unexplained = Vec::with_capacity(matrix.rows);
        let mut solved: Vec<Lanes> = Vec::with_capacity(rank);
        let blocks = pieces.iter_mut().flat_map(|piece| piece.chunks_mut(LANES * stride));
        for (block, rows) in blocks.enumerate() {
            for (lane, out) in similarities.iter_mut().enumerate().take(rows.len() / stride) {
                kernel.similarities(matrix, block * LANES + lane, out);
            }
            // Forward substitution, for a block of rows at once.
            solved.clear();
            for (axis, line) in self.factor.iter().enumerate() {
                let mut rest = to_lanes(std::array::from_fn(|lane| similarities[lane][axis]));
                for (earlier, &weight) in solved.iter().zip(line) {
                    rest.iter_mut().zip(earlier).for_each(|(sum, &part)| *sum -= part * weight);
                }
                solved.push(rest.map(|part| part / line[axis]));
                rows.chunks_mut(stride)
                    .zip(to_array(solved[axis]))
                    .for_each(|(row, value)| row[axis] = value);
            }
            for row in rows.chunks_mut(stride) {
                unexplained.push((1.0 - dot(row, row)).max(0.0));
                row.iter_mut().zip(&self.centre).for_each(|(value, mean)| *value -= mean);
                row[rank] = INTERCEPT;
            }
        }
        Coordinates { pieces, stride, unexplained }
    }

    /// The same model as a sum over the landmarks, so that queried rows need no coordinates.
    pub fn over_landmarks(&self, solution: &Solution) -> KernelModel {
        let (weights, rest) = solution.weights.split_at(self.landmarks.len());
        let shift: f64 = weights.iter().zip(&self.centre).map(|(w, c)| f64::from(w * c)).sum();
        let mut coefficients: Vec<_> = weights.iter().map(|&weight| f64::from(weight)).collect();
        // Back substitution, with the factor transposed.
        for (axis, line) in self.factor.iter().enumerate().rev() {
            coefficients[axis] /= f64::from(line[axis]);
            let solved = coefficients[axis];
            for (earlier, &part) in coefficients[..axis].iter_mut().zip(line) {
                *earlier -= solved * f64::from(part);
            }
        }
        let intercept = f64::from(rest[0] * INTERCEPT) - shift;
        KernelModel { coefficients, intercept, converged: solution.converged }
    }
}

fn draw_pivot(unexplained: &[f32], random: &mut Random) -> Option<usize> {
    let open = || unexplained.iter().enumerate().filter(|(_, rest)| **rest > EXPLAINED);
    let mut left = random.random::<f32>() * open().map(|(_, rest)| rest).sum::<f32>();
    let reached = open().find(|(_, rest)| {
        left -= **rest;
        left <= 0.0
    });
    reached.or_else(|| open().next_back()).map(|(place, _)| place)
}

#[inline]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [f32x4::ZERO; LANES / 4];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for ((sum, a), b) in sums.iter_mut().zip(to_lanes(*a)).zip(to_lanes(*b)) {
            *sum += a * b;
        }
    }
    // Adding the lanes in a fixed order gives the same bits on every target.
    ((sums[0] + sums[1]) + (sums[2] + sums[3])).to_array().iter().sum()
}

impl Coordinates {
    fn row(&self, row: usize) -> &[f32] {
        &self.pieces[row / ROWS_IN_A_PIECE][row % ROWS_IN_A_PIECE * self.stride..][..self.stride]
    }
}

impl Rows for Coordinates {
    /// On Adult and credit default, a tenth of this moves the tuned F1 and AUC by about 0.001.
    const TOLERANCE: f64 = 1e-2;

    fn weight_count(&self) -> usize {
        self.stride
    }

    #[inline]
    fn dot(&self, row: usize, weights: &[f32]) -> f32 {
        dot(self.row(row), weights)
    }

    #[inline]
    fn add(&self, row: usize, scale: f32, weights: &mut [f32]) {
        weights.iter_mut().zip(self.row(row)).for_each(|(w, x)| *w += scale * x);
    }

    fn squared_norm(&self, row: usize) -> f32 {
        dot(self.row(row), self.row(row))
    }

    fn private_norm(&self, row: usize) -> f32 {
        self.unexplained[row]
    }
}
