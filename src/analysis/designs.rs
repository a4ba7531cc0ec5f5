//! Raw claims, tested again as their design asks: within pairs, or over a survey's strata and clusters.

use std::collections::BTreeMap;

use super::cohorts::Cohorts;
use crate::{
    base::Reason,
    measure::{
        differences,
        linearised::{Estimate, Link},
        random::stream,
        sampling::Sampling,
        tally::{Cases, Cells},
    },
    report::claims::{Claim, Quantity},
};

/// With fewer hits or misses, the test on effective sizes is the safer one.
const FEWEST_EVENTS: usize = 10;

/// `value` gives a row's part in a claim's quantity, or None if it has none.
pub fn retest(
    claims: &mut [Claim],
    cohorts: &Cohorts,
    cases: &Cases,
    value: &dyn Fn(Quantity, usize) -> Option<f64>,
) {
    let Some(sampling) = cases.sampling.as_deref() else { return };
    let mut members = vec![Vec::new(); cohorts.frame.classes.len()];
    (0..).zip(&cohorts.codes).for_each(|(row, &class)| members[usize::from(class)].push(row));
    for claim in claims.iter_mut().filter(|it| it.key.is_raw() && it.p.is_some()) {
        let key = claim.key;
        let value = |row: usize| {
            value(key.quantity, row)
                .filter(|_| key.slice.stratum.is_none_or(|it| it.0 == cohorts.stratum(row)))
        };
        let sides = [key.group, key.against].map(|class| {
            members[class.0]
                .iter()
                .filter_map(|&row: &u32| Some((row, value(row as usize)?)))
                .collect::<Vec<_>>()
        });
        let retested = match sampling {
            Sampling::Paired => in_pairs(claim, &sides, cases, cohorts.frame.seed),
            Sampling::Survey(_) => by_design(claim, &sides, cases, &value),
        };
        retested.into_iter().for_each(|retested| *claim = retested.with_implied_ratios());
    }
}

/// None unless both groups have the same cases.
fn in_pairs(
    claim: &Claim,
    sides: &[Vec<(u32, f64)>; 2],
    cases: &Cases,
    seed: u64,
) -> Option<Claim> {
    let [own, theirs] = sides.each_ref().map(|rows| {
        let mut sums = BTreeMap::<usize, [f64; 2]>::new();
        for &(row, value) in rows {
            let [sum, count] = sums.entry(cases.person(row as usize)).or_default();
            (*sum, *count) = (*sum + value, *count + 1.0);
        }
        sums
    });
    if !own.keys().eq(theirs.keys()) {
        return None;
    }
    let untested = Claim { p: None, interval: None, ..claim.clone() };
    if claim.key.quantity == Quantity::Median {
        return Some(untested.tested(Err(Reason::Paired)));
    }
    let gaps: Vec<_> = own
        .values()
        .zip(theirs.values())
        .map(|([own, count], [theirs, others])| own / count - theirs / others)
        .collect();
    Some(untested.tested(differences::test(
        &gaps,
        claim.key.quantity.is_rate(),
        &mut stream(seed, "flipped pairs", &[]),
    )))
}

fn by_design(
    claim: &Claim,
    sides: &[Vec<(u32, f64)>; 2],
    cases: &Cases,
    value: &dyn Fn(usize) -> Option<f64>,
) -> Option<Claim> {
    let is_thin = |rows: &Vec<(u32, f64)>| {
        [0.0, 1.0]
            .iter()
            .any(|&event| rows.iter().filter(|it| it.1 == event).count() < FEWEST_EVENTS)
    };
    if claim.key.quantity == Quantity::Median
        || (claim.key.quantity.is_rate() && sides.iter().any(is_thin))
    {
        return None;
    }
    let [own, theirs] = sides.each_ref().map(|rows| {
        Estimate::mean(cases, &rows.iter().map(|it| it.0).collect::<Vec<_>>(), |row| {
            value(row).unwrap_or_default()
        })
    });
    let mut claim = claim.clone().tested(Ok(own.test_against(&theirs, cases, Link::Identity, 1.0)));
    for (side, estimate) in claim.sides.iter_mut().zip([&own, &theirs]) {
        side.interval = side.interval.map(|_| {
            estimate
                .interval(cases)
                .map(|end| if claim.key.quantity.is_rate() { end.clamp(0.0, 1.0) } else { end })
        });
    }
    Some(claim)
}

/// A row's part in a rate.
pub fn in_rate(cases: &Cases, quantity: Quantity, row: usize) -> Option<f64> {
    let mut cells = Cells::default();
    cells.add(cases.decision(row), cases.outcome(row), 1.0);
    quantity.measure().fraction(&cells).filter(|(_, people)| *people > 0.0).map(|(hits, _)| hits)
}
