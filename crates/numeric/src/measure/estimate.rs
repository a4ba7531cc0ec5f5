//! What every comparison ends in. Whether it matters is for the report's judge to say.

use serde::{Deserialize, Serialize};

use super::{
    inference::{fisher, least_fisher_p, newcombe},
    share::Share,
};

/// The share of samples in which an interval may miss the truth.
pub const MISSED: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    /// The 95% interval of the difference.
    pub interval: [f64; 2],
    pub p: f64,
    /// The smallest p that data of this size could have given.
    pub least_p: f64,
}

impl Test {
    /// For a test whose p can be as small as any.
    pub fn new(interval: [f64; 2], p: f64) -> Self {
        Self { interval, p, least_p: 0.0 }
    }

    /// Of one rate less another.
    pub fn of_rates([one, other]: [Share; 2]) -> Self {
        Self {
            interval: newcombe(one, other),
            p: fisher(one, other),
            least_p: least_fisher_p(one, other),
        }
    }
}

/// An interval as the two fields of a row.
pub fn ends(interval: Option<[f64; 2]>) -> [Option<f64>; 2] {
    interval.map_or([None; 2], |ends| ends.map(Some))
}
