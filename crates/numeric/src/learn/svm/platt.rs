//! Platt scaling: a sigmoid from held-out decision values to a probability.

use crate::{
    learn::{
        encode::{Encoder, Features, Samples},
        logistic::{Objective, Penalty, margins},
    },
    measure::laws::sigmoid,
};

#[derive(Clone, Copy, Debug)]
pub struct Platt {
    slope: f64,
    intercept: f64,
}

impl Platt {
    /// The plain sigmoid, which is right for a logistic margin.
    pub const IDENTITY: Self = Self { slope: 1.0, intercept: 0.0 };

    pub fn fit(values: &[f32], labels: &[bool]) -> Self {
        // Platt's softened targets: each row appears under both labels, with these weights.
        let positives = labels.iter().filter(|&&label| label).count() as f64;
        let negatives = labels.len() as f64 - positives;
        let target = |&label: &bool| {
            if label { (positives + 1.0) / (positives + 2.0) } else { 1.0 / (negatives + 2.0) }
        };
        let row_weights: Vec<_> =
            labels.iter().map(target).flat_map(|target| [target, 1.0 - target]).collect();
        let column = |values: &[f32]| Features {
            numeric: vec![values.iter().map(|&v| Some(v.into())).collect()],
            categorical: Vec::new(),
        };
        let rows: Vec<_> = (0..values.len() as u32).flat_map(|row| [row, row]).collect();
        let encoder = Encoder::fit(&column(values), &rows);
        let samples = Samples {
            x: encoder.encode(&column(values), &rows),
            y: [true, false].repeat(values.len()),
        };
        let model = Objective {
            samples: &samples,
            row_weights: &row_weights,
            c: 1e6,
            penalty: Penalty::L2,
        }
        .minimise(None);
        let ends = margins(&model.weights, &encoder.encode(&column(&[0.0, 1.0]), &[0, 1]));
        if ends[1] > ends[0] {
            Self { slope: ends[1] - ends[0], intercept: ends[0] }
        } else {
            // The values say nothing on held-out rows. Stay at the base rate, but keep their order.
            Self { slope: 1e-3, intercept: libm::log((positives + 1.0) / (negatives + 1.0)) }
        }
    }

    pub fn probability(self, value: f32) -> f64 {
        sigmoid(self.slope * f64::from(value) + self.intercept)
    }
}
