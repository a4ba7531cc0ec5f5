//! How far apart two people are, and the close pairs who were treated most differently.
//!
//! The distance is the root of the weighted mean, over features, of the squared difference in
//! standard deviations. Two different categories count 2, as two random numbers do on average.

use crate::{base::order::Arrange, learn::encode::Matrix};

const MISMATCH: f32 = 2.0;

/// People stored feature by feature, so that one person is compared with many at once.
pub struct Crowd {
    columns: Vec<Vec<f32>>,
    weights: Vec<f32>,
}

fn coordinates(x: &Matrix, row: usize) -> impl Iterator<Item = f32> {
    x.numbers(row).iter().copied().chain(x.codes(row).iter().map(|&code| code.into()))
}

impl Crowd {
    /// `weights` has the numeric features and then the categorical ones.
    pub fn new(x: &Matrix, rows: &[u32], weights: &[f64]) -> Self {
        let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let mut crowd = Self {
            columns: vec![Vec::new(); weights.len()],
            weights: weights.iter().map(|weight| (weight / total) as f32).collect(),
        };
        rows.iter().for_each(|&row| crowd.admit(x, row as usize));
        crowd
    }

    pub fn admit(&mut self, x: &Matrix, row: usize) {
        let values = self.columns.iter_mut().zip(coordinates(x, row));
        values.for_each(|(column, value)| column.push(value));
    }

    /// The distances from a row to the first `distances.len()` of the crowd.
    pub fn measure(&self, x: &Matrix, row: usize, distances: &mut [f32]) {
        distances.fill(0.0);
        for (feature, own) in coordinates(x, row).enumerate() {
            let weight = self.weights[feature];
            let others = distances.iter_mut().zip(&self.columns[feature]);
            if feature < x.numeric_width {
                others.for_each(|(sum, other)| *sum += weight * (other - own) * (other - own));
            } else {
                let step = weight * MISMATCH;
                others.for_each(|(sum, &other)| *sum += if other == own { 0.0 } else { step });
            }
        }
        distances.iter_mut().for_each(|sum| *sum = sum.sqrt());
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    pub rows: [u32; 2],
    pub distance: f64,
    /// How far the difference in treatment exceeds the distance.
    pub excess: f64,
}

/// The pairs among `rows` whose treatments, from 0 to 1, differ by most beyond their distance.
/// Each row puts forward its worst pair with an earlier row, and no one is listed twice.
pub fn similar_pairs(
    x: &Matrix,
    rows: &[u32],
    weights: &[f64],
    treatments: &[f64],
    most: usize,
) -> Vec<Pair> {
    let crowd = Crowd::new(x, rows, weights);
    let treated: Vec<_> = rows.iter().map(|&row| treatments[row as usize] as f32).collect();
    let mut distances = vec![0.0; rows.len()];
    let mut pairs = Vec::new();
    for (place, &row) in rows.iter().enumerate() {
        crowd.measure(x, row as usize, &mut distances[..place]);
        let (mut worst, mut partner) = (f32::MIN, None);
        for (other, (distance, theirs)) in distances[..place].iter().zip(&treated).enumerate() {
            let difference = (theirs - treated[place]).abs();
            if difference - distance > worst && difference > 0.0 {
                (worst, partner) = (difference - distance, Some(other));
            }
        }
        pairs.extend(partner.map(|other| Pair {
            rows: [rows[other], row],
            distance: distances[other].into(),
            excess: worst.into(),
        }));
    }
    pairs.largest_first(|it| it.excess);
    let mut listed: Vec<Pair> = Vec::new();
    for pair in pairs {
        let is_new = |row| listed.iter().all(|earlier| !earlier.rows.contains(row));
        if listed.len() < most && pair.rows.iter().all(is_new) {
            listed.push(pair);
        }
    }
    listed
}
