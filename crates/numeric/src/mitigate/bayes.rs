//! Naive Bayes: a normal law for each number, and add-one counts for each category.

use crate::{
    learn::encode::{Matrix, Samples},
    measure::square,
};

/// Added to each variance, in standardised units, so that a constant column divides nothing by zero.
const SMOOTHING: f64 = 1e-9;

struct Class {
    /// The part of the log joint probability that no row changes.
    constant: f64,
    /// The mean and variance of each number.
    normals: Vec<(f64, f64)>,
    /// By one-hot column.
    log_shares: Vec<f64>,
}

impl Class {
    fn fit(samples: &Samples, label: bool) -> Self {
        let x = &samples.x;
        let rows = || (0..x.rows).filter(|&row| samples.y[row] == label);
        let size = rows().count() as f64;
        let normal = |column: usize| {
            let values = || rows().map(|row| f64::from(x.numbers(row)[column]));
            let mean = values().sum::<f64>() / size.max(1.0);
            let squares: f64 = values().map(|value| square(value - mean)).sum();
            (mean, squares / size.max(1.0) + SMOOTHING)
        };
        let mut log_shares = vec![1.0; x.width()];
        rows().flat_map(|row| x.hot(row)).for_each(|column| log_shares[column] += 1.0);
        for feature in x.offsets.windows(2) {
            let total = size + (feature[1] - feature[0]) as f64;
            for count in &mut log_shares[feature[0]..feature[1]] {
                *count = libm::log(*count / total);
            }
        }
        let normals: Vec<_> = (0..x.numeric_width).map(normal).collect();
        let spread: f64 = normals.iter().map(|normal| libm::log(normal.1) / 2.0).sum();
        Self { constant: libm::log(size) - spread, normals, log_shares }
    }

    fn log_joint(&self, x: &Matrix, row: usize) -> f64 {
        let numbers = x.numbers(row).iter().zip(&self.normals);
        let misfit = |(&value, &(mean, variance)): (&f32, &(f64, f64))| {
            square(f64::from(value) - mean) / variance
        };
        self.constant - numbers.map(misfit).sum::<f64>() / 2.0
            + x.hot(row).map(|column| self.log_shares[column]).sum::<f64>()
    }
}

/// The log odds that each queried row is positive.
pub fn margins(train: &Samples, query: &Matrix) -> Vec<f64> {
    let [negative, positive] = [false, true].map(|label| Class::fit(train, label));
    let margin = |row| positive.log_joint(query, row) - negative.log_joint(query, row);
    (0..query.rows).map(margin).collect()
}
