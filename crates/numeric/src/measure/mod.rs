//! Formulas on counts and slices: balance, rates, gaps, uncertainty, ranks.

pub mod amounts;
pub mod balance;
#[cfg(feature = "engine")]
pub mod chance;
pub mod curves;
#[cfg(feature = "engine")]
pub mod differences;
pub mod drift;
pub mod effective;
pub mod estimate;
pub mod gaps;
pub mod hypergeometric;
pub mod impact;
pub mod inference;
pub mod laws;
#[cfg(feature = "engine")]
pub mod linearised;
#[cfg(feature = "engine")]
pub mod means;
#[cfg(feature = "engine")]
pub mod medians;
#[cfg(feature = "engine")]
pub mod paired;
pub mod pay;
pub mod random;
pub mod ranks;
#[cfg(feature = "engine")]
pub mod regression;
#[cfg(feature = "engine")]
mod resampled;
pub mod sampling;
#[cfg(feature = "engine")]
pub mod score_pool;
pub mod scores;
pub mod sensitivity;
pub mod share;
pub mod strata;
pub mod tally;
#[cfg(test)]
pub mod tests;
#[cfg(feature = "engine")]
pub mod trend;

use crate::base::Reason;

/// A figure that may be undefined.
pub type Measured = Result<f64, Reason>;

pub fn ratio(top: f64, bottom: f64, reason: Reason) -> Measured {
    if bottom > 0.0 { Ok(top / bottom) } else { Err(reason) }
}

pub fn square(x: f64) -> f64 {
    x * x
}

/// By multiplying, since `powi` may round differently from one target to the next.
pub fn power(x: f64, exponent: u32) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * x)
}
