//! Intervals and tests for one group's rate against another's.

use super::{
    hypergeometric::Hypergeometric,
    laws::{Peaked, root, two_sided_normal_p, z_of},
    share::Share,
    square,
};
use crate::base::order::Arrange;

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
    Hypergeometric::of(one.whole(), other.whole()).two_sided_p(one.whole().hits)
}

/// The smallest p that Fisher's test could give with these totals.
pub fn least_fisher_p(one: Share, other: Share) -> f64 {
    let law = Hypergeometric::of(one.whole(), other.whole());
    let (least, most) = law.range();
    law.two_sided_p(least).min(law.two_sided_p(most))
}

/// The pooled Z of `one − other`, which is 0 when the rates are equal.
pub fn pooled_z(one: Share, other: Share) -> f64 {
    let pooled = (one.hits + other.hits) / (one.people + other.people);
    let error = (pooled * (1.0 - pooled) * (1.0 / one.people + 1.0 / other.people)).sqrt();
    if error > 0.0 { (one.rate() - other.rate()) / error } else { 0.0 }
}

/// Holm's adjusted p-values, in the order given. Each test takes a part of the level in proportion
/// to its weight.
pub fn weighted_holm(p_values: &[f64], weights: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.arrange_by(|&a, &b| (p_values[a] / weights[a]).total_cmp(&(p_values[b] / weights[b])));
    let mut adjusted = vec![0.0; order.len()];
    let (mut floor, mut weight_left) = (0.0f64, weights.iter().sum::<f64>());
    for test in order {
        floor = floor.max(weight_left / weights[test] * p_values[test]).min(1.0);
        adjusted[test] = floor;
        weight_left -= weights[test];
    }
    adjusted
}

/// The Z test with Yates's correction, which keeps it near Fisher's for counts that are not whole.
pub fn yates_p(one: Share, other: Share) -> f64 {
    let slack = (1.0 / one.people + 1.0 / other.people) / 2.0 / (one.rate() - other.rate()).abs();
    two_sided_normal_p(pooled_z(one, other) * (1.0 - slack).max(0.0))
}

/// The smallest gap from the reference's rate that a test at this level finds four times in five.
/// Of the two directions it takes the harder, and a direction in which no gap would do counts whole.
pub fn detectable_gap(group: Share, reference: Share, level: f64) -> f64 {
    const Z_POWER: f64 = 0.841_621_233_572_914;
    let (q, n1, n0, z_level) = (reference.rate(), group.people, reference.people, z_of(level));
    let towards = |end: f64| {
        root(0.0, (end - q).abs(), |gap| {
            let p = q + gap.copysign(end - q);
            let pooled = (n1 * p + n0 * q) / (n1 + n0);
            let if_equal = (pooled * (1.0 - pooled) * (1.0 / n1 + 1.0 / n0)).sqrt();
            let if_apart = (p * (1.0 - p) / n1 + q * (1.0 - q) / n0).sqrt();
            // Yates's correction keeps it near Fisher's test.
            gap - (1.0 / n1 + 1.0 / n0) / 2.0 - z_level * if_equal - Z_POWER * if_apart
        })
    };
    towards(0.0).max(towards(1.0))
}
