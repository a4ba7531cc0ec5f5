//! What every comparison ends in, so that Holm's correction and the verdicts are written once.

use serde::{Deserialize, Serialize};

use super::{
    effective::Observed,
    inference::{ALPHA, Verdict, fisher, is_within_tolerance, newcombe, weighted_holm},
};
use crate::base::Reason;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,

    pub test: Result<Test, Reason>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    /// The 95% interval of the value.
    pub interval: [f64; 2],
    pub p: f64,
    /// The whole interval is too small to matter.
    pub is_within_tolerance: bool,
    /// It is part of the question that was named before the run.
    pub is_main: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub p_holm: f64,
    /// The p that it needs, if no other test of its family is significant.
    pub level: f64,
    pub verdict: Verdict,
}

impl Estimate {
    /// A group's rate less the reference group's.
    pub fn of_rates(pair: [Observed; 2], tolerance: f64, testable: Result<(), Reason>) -> Self {
        let [group, reference] = pair.map(|observed| observed.effective);
        let test = testable.map(|()| Test {
            interval: newcombe(group, reference),
            p: fisher(group, reference),
            is_within_tolerance: is_within_tolerance(group, reference, tolerance),
            is_main: false,
        });
        Self { value: pair[0].rate() - pair[1].rate(), test }
    }
}

/// Judges one family of tests together, in the order given. The main question's tests share half
/// of the level, and the others the other half.
pub fn judge(family: &[Test]) -> Vec<Judgement> {
    let main = family.iter().filter(|test| test.is_main).count();
    let main_weight = (family.len() - main).max(1) as f64 / main.max(1) as f64;
    let weights: Vec<_> =
        family.iter().map(|test| if test.is_main { main_weight } else { 1.0 }).collect();
    let adjusted = weighted_holm(&family.iter().map(|test| test.p).collect::<Vec<_>>(), &weights);
    let total: f64 = weights.iter().sum();
    let judgement = |((test, p_holm), weight): ((&Test, f64), f64)| Judgement {
        p_holm,
        level: ALPHA * weight / total,
        verdict: Verdict::of(test.is_within_tolerance, p_holm),
    };
    family.iter().zip(adjusted).zip(weights).map(judgement).collect()
}

/// An interval as the two fields of a row.
pub fn ends(interval: Option<[f64; 2]>) -> [Option<f64>; 2] {
    interval.map_or([None; 2], |ends| ends.map(Some))
}
