//! Impact ratios: each group's rate of favourable decisions against the highest group's.

use super::inference::{ALPHA, Share, fisher, pooled_z};

const FEWEST_PEOPLE: f64 = 30.0;
pub const SMALLEST_SHARE: f64 = 0.02;

/// The group that sets the standard, among those for which `may_lead` holds.
/// Small groups count only when no group is large.
pub fn highest(groups: &[Share], may_lead: impl Fn(usize) -> bool) -> Option<usize> {
    let everyone: f64 = groups.iter().map(|group| group.people).sum();
    let best = |fewest: f64| {
        let standing = |at: usize| (groups[at].rate(), groups[at].people);
        let candidates =
            (0..groups.len()).filter(|&at| may_lead(at) && groups[at].people >= fewest);
        candidates.reduce(|best, next| if standing(next) > standing(best) { next } else { best })
    };
    best(FEWEST_PEOPLE.max(SMALLEST_SHARE * everyone)).or_else(|| best(0.0))
}

#[derive(Clone, Copy)]
pub struct ImpactTest {
    /// Positive when the group's rate is below the highest.
    pub z: f64,
    pub fisher_p: f64,
    pub is_finding: bool,
}

/// The highest group was picked from the data, so the test allows for every pair of groups.
pub fn test(group: Share, highest: Share, group_count: usize) -> ImpactTest {
    let fisher_p = fisher(group, highest);
    let pairs = (group_count * group_count.saturating_sub(1) / 2) as f64;
    let is_finding = group.rate() < highest.rate() && fisher_p * pairs < ALPHA;
    ImpactTest { z: pooled_z(highest, group), fisher_p, is_finding }
}

/// How many more people would have had a favourable decision at the highest group's rate.
pub fn shortfall(group: Share, highest: Share) -> f64 {
    (highest.rate() * group.people - group.hits).max(0.0)
}
