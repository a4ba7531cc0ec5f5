//! What every comparison ends in, so that Holm's correction and the verdicts are written once.

use super::inference::{Share, Verdict, fisher, holm, is_within_tolerance, newcombe};
use crate::base::Reason;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// The people in the group that it is about.
    pub people: f64,
    pub test: Result<Test, Reason>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    /// The 95% interval of the value.
    pub interval: [f64; 2],
    pub p: f64,
    /// The whole interval is too small to matter.
    pub is_within_tolerance: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub p_holm: f64,
    pub verdict: Verdict,
}

impl Estimate {
    /// A group's rate less the reference group's.
    pub fn of_rates(
        [group, reference]: [Share; 2],
        tolerance: f64,
        testable: Result<(), Reason>,
    ) -> Self {
        let test = testable.map(|()| Test {
            interval: newcombe(group, reference),
            p: fisher(group, reference),
            is_within_tolerance: is_within_tolerance(group, reference, tolerance),
        });
        Self { value: group.rate() - reference.rate(), people: group.people, test }
    }
}

/// Judges one family of tests together, in the order given.
pub fn judge(family: &[Test]) -> Vec<Judgement> {
    let adjusted = holm(&family.iter().map(|test| test.p).collect::<Vec<_>>());
    let judgement = |(test, p_holm): (&Test, f64)| Judgement {
        p_holm,
        verdict: Verdict::of(test.is_within_tolerance, p_holm),
    };
    family.iter().zip(adjusted).map(judgement).collect()
}
