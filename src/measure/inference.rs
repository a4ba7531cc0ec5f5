//! Intervals, tests and verdicts for one group's rate against another's.

use serde::{Deserialize, Serialize};

use super::{hypergeometric::Hypergeometric, square};
use crate::base::{Reason, order::Arrange};

pub const ALPHA: f64 = 0.05;
const Z_95: f64 = 1.959_963_984_540_054;

/// `people` is above zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub hits: f64,
    pub people: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    WithinTolerance,
    Disparity,
    Inconclusive,
}

impl Share {
    pub fn new((hits, people): (f64, f64)) -> Option<Self> {
        (people > 0.0).then_some(Self { hits, people })
    }

    pub fn rate(self) -> f64 {
        self.hits / self.people
    }

    pub fn wilson(self) -> [f64; 2] {
        let (p, n, z2) = (self.rate(), self.people, Z_95 * Z_95);
        let half = Z_95 * (p * (1.0 - p) / n + z2 / (4.0 * n * n)).sqrt();
        [-half, half].map(|side| ((p + z2 / (2.0 * n) + side) / (1.0 + z2 / n)).clamp(0.0, 1.0))
    }

    fn scaled(self, factor: f64) -> Self {
        Self { hits: self.hits * factor, people: self.people * factor }
    }
}

/// Newcombe's hybrid score interval for `group − reference`.
pub fn newcombe(group: Share, reference: Share) -> [f64; 2] {
    let (p, q) = (group.rate(), reference.rate());
    let ([p_low, p_high], [q_low, q_high]) = (group.wilson(), reference.wilson());
    [
        p - q - (square(p - p_low) + square(q_high - q)).sqrt(),
        p - q + (square(p_high - p) + square(q - q_low)).sqrt(),
    ]
}

/// Fisher's exact test, two-sided.
pub fn fisher(one: Share, other: Share) -> f64 {
    let table = Hypergeometric {
        pool: one.people + other.people,
        hits: one.hits + other.hits,
        drawn: one.people,
    };
    table.two_sided_p(one.hits)
}

/// The pooled Z of `one − other`, which is 0 when the rates are equal.
pub fn pooled_z(one: Share, other: Share) -> f64 {
    let pooled = (one.hits + other.hits) / (one.people + other.people);
    let error = (pooled * (1.0 - pooled) * (1.0 / one.people + 1.0 / other.people)).sqrt();
    if error > 0.0 { (one.rate() - other.rate()) / error } else { 0.0 }
}

pub fn two_sided_normal_p(z: f64) -> f64 {
    libm::erfc(z.abs() / std::f64::consts::SQRT_2)
}

/// Holm's adjusted p-values, in the order given.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.arrange_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; order.len()];
    let mut floor: f64 = 0.0;
    for (rank, &test) in order.iter().enumerate() {
        floor = floor.max((order.len() - rank) as f64 * p_values[test]).min(1.0);
        adjusted[test] = floor;
    }
    adjusted
}

/// The interval is inside the tolerance, and the rates are near in ratio too, as are their complements.
pub fn is_within_tolerance(group: Share, reference: Share, tolerance: f64) -> bool {
    let [low, high] = newcombe(group, reference);
    let alike = |a: f64, b: f64| a.min(b) >= 0.8 * a.max(b) - 1e-12;
    let (p, q) = (group.rate(), reference.rate());
    low >= -tolerance && high <= tolerance && alike(p, q) && alike(1.0 - p, 1.0 - q)
}

impl Verdict {
    pub fn of(is_within_tolerance: bool, adjusted_p: f64) -> Self {
        if is_within_tolerance {
            Self::WithinTolerance
        } else if adjusted_p < ALPHA {
            Self::Disparity
        } else {
            Self::Inconclusive
        }
    }
}

/// About how large the group must be for a verdict, if both groups grow and their rates hold.
pub fn people_to_settle(
    group: Share,
    reference: Share,
    tests: usize,
    tolerance: f64,
) -> Option<f64> {
    let growth = std::iter::successors(Some(1.1), |factor| Some(factor * 1.1));
    let settles = |&factor: &f64| {
        let (group, reference) = (group.scaled(factor), reference.scaled(factor));
        // Yates's correction keeps the estimate near Fisher's test in small groups.
        let slack = (1.0 / group.people + 1.0 / reference.people)
            / 2.0
            / (group.rate() - reference.rate()).abs();
        let p = two_sided_normal_p(pooled_z(group, reference) * (1.0 - slack).max(0.0));
        Verdict::of(is_within_tolerance(group, reference, tolerance), p * tests as f64)
            != Verdict::Inconclusive
    };
    let people = growth.take_while(|&factor| factor < 1e6).find(settles)? * group.people;
    let unit = libm::pow(10.0, (libm::log10(people).floor() - 1.0).max(0.0));
    Some((people / unit).ceil() * unit)
}

#[derive(Clone, Copy)]
pub struct Adjusted {
    pub difference: f64,
    pub p: f64,
}

/// The Mantel-Haenszel difference and the Cochran-Mantel-Haenszel test, with no continuity correction.
pub fn within_strata(strata: &[(Share, Share)]) -> Result<Adjusted, Reason> {
    let (mut weights, mut excess, mut variance) = (0.0, 0.0, 0.0);
    for (group, reference) in strata {
        let (n, hits) = (group.people + reference.people, group.hits + reference.hits);
        let weight = group.people * reference.people / n;
        weights += weight;
        excess += weight * (group.rate() - reference.rate());
        variance += weight * hits * (n - hits) / (n * (n - 1.0).max(1.0));
    }
    if strata.is_empty() {
        return Err("no stratum holds both groups");
    }
    let p = if variance > 0.0 { two_sided_normal_p(excess / variance.sqrt()) } else { 1.0 };
    Ok(Adjusted { difference: excess / weights, p })
}
