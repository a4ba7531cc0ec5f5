//! Impact ratios: each group's rate of favourable decisions against the highest group's.

use super::{
    laws::{Z_95, root},
    share::Share,
};

pub const SMALLEST_SHARE: f64 = 0.02;
pub const FOUR_FIFTHS: f64 = 0.8;

/// 0.4 / 0.5 is not below it, whatever the last digit says.
pub fn is_below_four_fifths(ratio: f64) -> bool {
    ratio < FOUR_FIFTHS - 1e-12
}

/// The group that sets the standard: the highest of the known ones that have 2% of the people.
/// Smaller ones count only when none is that large.
pub fn highest(groups: &[Share], is_known: impl Fn(usize) -> bool) -> Option<usize> {
    let everyone: f64 = groups.iter().map(|group| group.people).sum();
    let best = |fewest: f64| {
        let standing = |at: usize| (groups[at].rate(), groups[at].people);
        let candidates =
            (0..groups.len()).filter(|&at| is_known(at) && groups[at].people >= fewest);
        candidates.reduce(|best, next| if standing(next) > standing(best) { next } else { best })
    };
    best(SMALLEST_SHARE * everyone).or_else(|| best(0.0))
}

/// How many more people would have had a favourable decision at the other group's rate.
pub fn shortfall(group: Share, other: Share) -> f64 {
    (other.rate() * group.people - group.hits).max(0.0)
}

/// Koopman's score interval for `group / other`. None if the other rate is 0.
pub fn koopman(group: Share, other: Share) -> Option<[f64; 2]> {
    const WIDEST: f64 = 40.0;
    if other.hits <= 0.0 {
        return None;
    }
    let z = |log_ratio: f64| {
        let ratio = libm::exp(log_ratio);
        // The other group's likeliest rate under this ratio solves a quadratic.
        let a = (group.people + other.people) * ratio;
        let b = (group.people + other.hits) * ratio + group.hits + other.people;
        let c = group.hits + other.hits;
        let q = 2.0 * c / (b + (b * b - 4.0 * a * c).max(0.0).sqrt());
        let p = ratio * q;
        let variance = p * (1.0 - p) / group.people + ratio * ratio * q * (1.0 - q) / other.people;
        (group.rate() - ratio * other.rate()) / variance.max(f64::MIN_POSITIVE).sqrt()
    };
    let end = |target: f64| libm::exp(root(-WIDEST, WIDEST, |log_ratio| target - z(log_ratio)));
    Some([if group.hits > 0.0 { end(Z_95) } else { 0.0 }, end(-Z_95)])
}
