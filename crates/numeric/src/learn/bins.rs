//! Columns as small integers, so that a split is found by counting instead of sorting.

use crate::learn::encode::Matrix;

/// A column with no more distinct values than this keeps them all.
pub const BINS: usize = 256;

/// One column of the one-hot matrix, as a tree may test it.
#[derive(Clone, Copy)]
pub enum Candidate {
    Ordered { column: usize },
    Category { column: usize, code: u16 },
}

pub struct Binned {
    pub train: Vec<Vec<u16>>,
    pub query: Vec<Vec<u16>>,
    pub query_rows: usize,
    pub candidates: Vec<Candidate>,
}

impl Binned {
    pub fn new(train: &Matrix, query: &Matrix) -> Self {
        let mut binned = Self {
            train: Vec::new(),
            query: Vec::new(),
            query_rows: query.rows,
            candidates: Vec::new(),
        };
        for column in 0..train.numeric_width {
            let edges = edges((0..train.rows).map(|row| train.numbers(row)[column]).collect());
            let bin = |value: f32| edges.partition_point(|&edge| edge < value) as u16;
            binned.push([train, query], |matrix, row| bin(matrix.numbers(row)[column]));
            binned.candidates.push(Candidate::Ordered { column });
        }
        for (feature, span) in train.offsets.windows(2).enumerate() {
            let column = binned.train.len();
            binned.push([train, query], |matrix, row| matrix.codes(row)[feature]);
            binned.candidates.extend(
                (0..(span[1] - span[0]) as u16).map(|code| Candidate::Category { column, code }),
            );
        }
        binned
    }

    fn push(&mut self, matrices: [&Matrix; 2], cell: impl Fn(&Matrix, usize) -> u16) {
        let [train, query] =
            matrices.map(|matrix| (0..matrix.rows).map(|row| cell(matrix, row)).collect());
        self.train.push(train);
        self.query.push(query);
    }
}

/// Midpoints between bins of about equal size. A common value has a bin to itself, and the rarer
/// ones share out the rest.
fn edges(mut values: Vec<f32>) -> Vec<f32> {
    values.sort_unstable_by(f32::total_cmp);
    let runs: Vec<_> = values.chunk_by(|a, b| a == b).collect();
    let cut_every = |size: usize| {
        let mut filled = 0;
        let closes_bin = move |pair: &&[&[f32]]| {
            filled += pair[0].len();
            let full = filled >= size || pair[1].len() >= size;
            filled = if full { 0 } else { filled };
            full
        };
        runs.windows(2)
            .filter(closes_bin)
            .map(|pair| pair[0][0].midpoint(pair[1][0]).min(pair[1][0].next_down()))
    };
    let (mut too_fine, mut fits) = (0, values.len() + 1);
    while fits - too_fine > 1 {
        let size = too_fine.midpoint(fits);
        *(if cut_every(size).count() < BINS { &mut fits } else { &mut too_fine }) = size;
    }
    cut_every(fits).collect()
}
