//! The formulas against SciPy and statsmodels, and the properties that they must have.

mod comparing;
mod properties;
mod references;

use serde::de::DeserializeOwned;
use serde_json::Value;

#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    let agree = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(agree && found.len() == expected.len(), "found {found:?}, expected {expected:?}");
}

/// One field of a fixture.
#[track_caller]
pub fn field<T: DeserializeOwned>(record: &Value, name: &str) -> T {
    T::deserialize(&record[name]).unwrap()
}

/// Runs each property on the same cases every time.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
