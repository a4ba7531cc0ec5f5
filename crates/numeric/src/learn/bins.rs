//! Columns as small integers, so that a split is found by counting instead of sorting.

use crate::learn::encode::Matrix;

/// A column with no more distinct values than this keeps them all.
pub const BINS: usize = 256;
/// A feature with more categories than a byte holds takes several columns. In each, this stands
/// for the categories of the others, and for one that the training rows lack.
const ELSEWHERE: u8 = u8::MAX;

/// One column of the one-hot matrix, as a tree may test it.
#[derive(Clone, Copy)]
pub enum Candidate {
    Ordered { column: usize },
    Category { column: usize, code: u8 },
}

pub struct Binned {
    pub train: Vec<Vec<u8>>,
    pub query: Vec<Vec<u8>>,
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
            let bin = |value: f32| edges.partition_point(|&edge| edge < value) as u8;
            binned.push([train, query], |matrix, row| bin(matrix.numbers(row)[column]));
            binned.candidates.push(Candidate::Ordered { column });
        }
        for (feature, span) in train.offsets.windows(2).enumerate() {
            let categories = (span[1] - span[0]) as u16;
            for first in (0..categories).step_by(ELSEWHERE.into()) {
                let column = binned.train.len();
                let narrow = |code: u16| code.wrapping_sub(first).min(ELSEWHERE.into()) as u8;
                binned.push([train, query], |matrix, row| narrow(matrix.codes(row)[feature]));
                let codes = 0..narrow(categories);
                binned.candidates.extend(codes.map(|code| Candidate::Category { column, code }));
            }
        }
        binned
    }

    fn push(&mut self, matrices: [&Matrix; 2], cell: impl Fn(&Matrix, usize) -> u8) {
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

#[cfg(test)]
mod tests {
    use super::{Binned, Candidate};
    use crate::learn::encode::{Matrix, UNSEEN};

    #[test]
    fn each_category_has_one_candidate_which_picks_its_rows_alone() {
        for categories in [1, 254, 255, 256, 501] {
            let matrix = |codes: Vec<u16>| Matrix {
                rows: codes.len(),
                codes,
                offsets: vec![0, categories.into()],
                ..Matrix::default()
            };
            let query = matrix((0..categories).chain([UNSEEN]).collect());
            let binned = Binned::new(&matrix((0..categories).collect()), &query);
            assert_eq!(binned.candidates.len(), usize::from(categories));
            for (category, candidate) in binned.candidates.iter().enumerate() {
                let Candidate::Category { column, code } = *candidate else { panic!() };
                let picked = (0..query.rows).filter(|&row| binned.query[column][row] == code);
                assert_eq!(picked.collect::<Vec<_>>(), [category]);
            }
        }
    }
}
