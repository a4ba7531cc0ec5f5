//! Where counts are suppressed, each comparison is made at both extremes, and keeps only what both allow.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use futures::future::{join, join_all};

use super::counts::{Counter, Counts};
use crate::{
    analysis::portion::Portion,
    report::claims::{Claim, Extras, Ratio, Side},
    work::Jobs,
};

pub async fn compare(portion: &Portion<'_>, counts: &Counts, jobs: &Jobs) -> Vec<Claim> {
    let frame = &counts.frame;
    let codes = portion.narrow(&portion.plan.attribute(frame.id).codes);
    // The open decisions go one way for the standard, and the other way for everyone else.
    let at_extreme = async |against: usize, selects_standard: bool| {
        let mut cases = portion.cases.clone().into_owned();
        let open = cases.suppressed.take().unwrap_or_default();
        for (row, decision) in
            cases.decisions.iter_mut().flatten().enumerate().filter(|(row, _)| open[*row])
        {
            *decision = (usize::from(codes[row]) == against) == selects_standard;
        }
        let filled = Portion { rows: portion.rows.clone(), cases: Cow::Owned(cases), ..*portion };
        let mut counts = Counter::new(&filled.cases, filled.len()).count(&filled, frame.id);
        counts.frame = frame.clone();
        let mut claims = super::compare_counted(&filled, &[Arc::new(counts)], jobs).await.claims;
        claims.retain(|claim| claim.key.against.0 == against);
        claims
    };
    let against = async |standard: usize| {
        let (first, second) = join(at_extreme(standard, true), at_extreme(standard, false)).await;
        let mut second: BTreeMap<_, _> =
            second.into_iter().map(|claim| (claim.key, claim)).collect();
        first
            .into_iter()
            .filter_map(|claim| Some(cautious(second.remove(&claim.key)?, claim)))
            .collect::<Vec<_>>()
    };
    join_all(frame.standards().map(against)).await.concat()
}

fn covering(one: Option<[f64; 2]>, other: Option<[f64; 2]>) -> Option<[f64; 2]> {
    one.zip(other).map(|(one, other)| [one[0].min(other[0]), one[1].max(other[1])])
}

/// The one with the smaller gap, with intervals that cover both. Where they disagree on who is
/// ahead, there is no gap to give.
fn cautious(one: Claim, other: Claim) -> Claim {
    let size = |claim: &Claim| claim.difference.map(f64::abs);
    let (mut near, far) = if size(&one) <= size(&other) { (one, other) } else { (other, one) };
    for (side, theirs) in
        near.sides.iter_mut().zip(far.sides).filter(|(side, theirs)| side.value != theirs.value)
    {
        let bounds = covering(side.value.map(|it| [it; 2]), theirs.value.map(|it| [it; 2]));
        *side = Side {
            bounds,
            interval: covering(side.interval, theirs.interval),
            hits: None,
            misses: None,
            ..*side
        };
    }
    let agree = near
        .difference
        .zip(far.difference)
        .is_some_and(|(near, far)| near * far > 0.0 || near == far);
    let ratio = |near: Option<Ratio>, far: Option<Ratio>| {
        Some(Ratio { interval: covering(near?.interval, far?.interval), ..near.filter(|_| agree)? })
    };
    Claim {
        difference: near.difference.filter(|_| agree),
        interval: covering(near.interval, far.interval),
        p: near.p.zip(far.p).map(|(near, far)| if agree { near.max(far) } else { 1.0 }),
        ratio: ratio(near.ratio, far.ratio),
        complement_ratio: ratio(near.complement_ratio, far.complement_ratio),
        reason: near.reason.or(far.reason),
        extras: if agree && near.extras.homogeneity_p == far.extras.homogeneity_p {
            near.extras
        } else if agree {
            Extras { homogeneity_p: None, ..near.extras }
        } else {
            Extras { small: near.extras.small, ..Extras::default() }
        },
        ..near
    }
}
