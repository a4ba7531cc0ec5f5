//! Squared distances from one row to sixteen others at a time.

use wide::{CmpNe, f32x4};

use super::encode::{Matrix, UNSEEN};

pub const LANES: usize = 16;
pub type Lanes = [f32x4; LANES / 4];
/// Two one-hot columns differ where two categories do.
pub const ONE_HOT_MISMATCH: f32 = 2.0;

#[inline]
pub fn to_array(lanes: Lanes) -> [f32; LANES] {
    bytemuck::cast(lanes)
}

#[inline]
pub fn to_lanes(values: [f32; LANES]) -> Lanes {
    bytemuck::cast(values)
}

/// A row's numbers followed by its codes.
#[derive(Default)]
pub struct Point {
    pub coordinates: Vec<f32>,
    /// An unseen category has no one-hot column, so it is half as far from the others.
    pub unseen: f32,
}

impl Point {
    pub fn load(&mut self, matrix: &Matrix, row: usize) {
        self.coordinates.clear();
        self.coordinates.extend(matrix.numbers(row));
        self.coordinates.extend(matrix.codes(row).iter().map(|&code| f32::from(code)));
        self.unseen = matrix.codes(row).iter().filter(|&&code| code == UNSEEN).count() as f32;
    }
}

pub fn coordinate(matrix: &Matrix, row: usize, axis: usize) -> f32 {
    match axis.checked_sub(matrix.numeric_width) {
        None => matrix.numbers[row * matrix.numeric_width + axis],
        Some(feature) => matrix.codes(row)[feature].into(),
    }
}

/// Rows stored axis by axis, in blocks of `LANES`.
pub struct Blocks {
    data: Vec<Lanes>,
    pub count: usize,
    pub axes: usize,
    pub numeric_axes: usize,
    pub mismatch: f32,
}

impl Blocks {
    pub fn new(matrix: &Matrix, mismatch: f32) -> Self {
        let axes = matrix.numeric_width + matrix.code_width();
        Self { data: Vec::new(), count: 0, axes, numeric_axes: matrix.numeric_width, mismatch }
    }

    pub fn reserve(&mut self, blocks: usize) {
        self.data.reserve_exact(blocks * self.axes);
    }

    /// Adds the rows from the start of a new block. Spare lanes repeat the last row.
    pub fn extend(&mut self, matrix: &Matrix, rows: &[u32]) {
        for chunk in rows.chunks(LANES) {
            let row = |lane: usize| chunk[lane.min(chunk.len() - 1)] as usize;
            let lanes =
                |axis| to_lanes(std::array::from_fn(|lane| coordinate(matrix, row(lane), axis)));
            self.data.extend((0..self.axes).map(lanes));
            self.count += 1;
        }
    }

    #[inline]
    pub fn distances(&self, block: usize, point: &Point) -> Lanes {
        let (numbers, codes) =
            self.data[block * self.axes..][..self.axes].split_at(self.numeric_axes);
        let mut sums = [f32x4::splat(-point.unseen * self.mismatch / 2.0); LANES / 4];
        for (lanes, &value) in numbers.iter().zip(&point.coordinates) {
            for (sum, &part) in sums.iter_mut().zip(lanes) {
                let step = part - f32x4::splat(value);
                *sum += step * step;
            }
        }
        for (lanes, &code) in codes.iter().zip(&point.coordinates[self.numeric_axes..]) {
            for (sum, &part) in sums.iter_mut().zip(lanes) {
                *sum += part.cmp_ne(f32x4::splat(code)) & f32x4::splat(self.mismatch);
            }
        }
        sums
    }
}
