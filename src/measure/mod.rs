//! Formulas on counts and slices: balance, rates, gaps, uncertainty, ranks.

pub mod amounts;
pub mod balance;
pub mod chance;
pub mod gaps;
mod hypergeometric;
pub mod impact;
pub mod inference;
pub mod random;
pub mod ranks;
pub mod scores;
pub mod tally;
#[cfg(test)]
pub mod tests;

/// Why a figure has no value.
pub type Reason = &'static str;

/// A figure that may be undefined.
pub type Figure = Result<f64, Reason>;

pub fn ratio(top: f64, bottom: f64, reason: Reason) -> Figure {
    if bottom > 0.0 { Ok(top / bottom) } else { Err(reason) }
}

pub fn square(x: f64) -> f64 {
    x * x
}
