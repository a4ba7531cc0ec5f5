//! The learners against scikit-learn, and the properties that they must have.

mod battery;
mod properties;
mod references;

use rand::Rng;

use super::{
    Answers, Exercise,
    encode::{Encoder, Features, Matrix, Samples},
    family::{Setting, answer_grid},
    numbers::Numbers,
    smote::NeighbourLists,
};
use crate::measure::random::stream;

/// The labelled rows come first and are for training. The rest are queried.
fn encoded(features: &Features, labels: &[bool]) -> (Samples, Matrix) {
    let lengths = features.numeric.iter().map(Numbers::len);
    let count = lengths.chain(features.categorical.iter().map(Vec::len)).next().unwrap();
    let rows: Vec<_> = (0..count as u32).collect();
    let (train, query) = rows.split_at(labels.len());
    let encoder = Encoder::fit(features, train);
    let samples = Samples { x: encoder.encode(features, train), y: labels.to_vec() };
    (samples, encoder.encode(features, query))
}

/// Noisy rows, of which a fifth are queried. The first number takes few values, so rows tie.
fn made_up(seed: u64, rows: usize, numeric: usize, categorical: usize) -> (Samples, Matrix) {
    let mut random = stream(seed, "test", &[]);
    let mut column = |levels| (0..rows).map(|_| random.random_range(0..levels)).collect();
    let numbers: Vec<Vec<u16>> =
        (0..numeric).map(|place| column(if place == 0 { 6 } else { 1000 })).collect();
    let categorical: Vec<Vec<u16>> = (0..categorical).map(|_| column(6)).collect();
    let noise = column(6);
    let driver = numbers.iter().chain(&categorical).next().unwrap();
    let labels: Vec<_> = (0..rows * 4 / 5).map(|row| 2 * driver[row] + noise[row] > 9).collect();
    let known = |column: &Vec<u16>| column.iter().map(|&value| Some(value.into())).collect();
    encoded(&Features { numeric: numbers.iter().map(known).collect(), categorical }, &labels)
}

fn answers(
    settings: &[Setting],
    (train, query): &(Samples, Matrix),
    approximate_kernel: bool,
) -> Vec<Answers> {
    answer_grid(settings, &Exercise { train, query, seed: 1, approximate_kernel })
}

fn neighbour_lists(rows: &Matrix, mismatch: f32) -> Vec<Vec<u32>> {
    let mut lists = NeighbourLists::new(rows, &all_rows(rows), mismatch);
    (0..rows.rows).map(|row| lists.of(rows, row).to_vec()).collect()
}

fn all_rows(x: &Matrix) -> Vec<u32> {
    (0..x.rows as u32).collect()
}

fn widened(values: &[f32]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

fn dense(matrix: &Matrix, row: usize) -> Vec<f64> {
    let mut cells = vec![0.0; matrix.width()];
    matrix.entries(row).for_each(|(column, value)| cells[column] = value);
    cells
}
