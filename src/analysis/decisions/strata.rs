//! Like with like: a group against the reference in each stratum, and over them all.

use super::{counts::Counts, family::TestFamily};
use crate::{
    measure::{
        effective::Observed,
        estimate::{Estimate, Judgement, Test},
        gaps::Measure,
        impact::koopman,
        inference::{ALPHA, Verdict, is_small, least_fisher_p},
        strata::{Adjusted, adjust, common_odds_ratio, weighted_difference},
    },
    report::{
        Part,
        rows::{AdjustedRow, StratumRow},
    },
};

/// Adds the rows of one group on one rate. A test that could never reach 5% stays out of the family,
/// where it would only weaken the others.
pub fn compare(
    counts: &Counts,
    measure: Measure,
    class: usize,
    family: &mut TestFamily,
    part: &mut Part,
) {
    if counts.strata.is_empty() {
        return;
    }
    let rates = &counts.rates[&measure];
    let mut pairs = Vec::new();
    for (&(_, stratum), &own) in rates.by_stratum.range((class, 0)..(class + 1, 0)) {
        if let Some(&theirs) = rates.by_stratum.get(&(counts.reference, stratum)) {
            pairs.push([own, theirs]);
            single(counts, measure, (class, stratum), [own, theirs], family, part);
        }
    }
    let counted: Vec<_> = pairs.iter().map(|pair| pair.map(|it| it.counted)).collect();
    let effective: Vec<_> = pairs.iter().map(|pair| pair.map(|it| it.effective)).collect();
    let independent =
        [class, counts.reference].map(|at| rates.independent.get(&at).copied().unwrap_or(1.0));
    let difference = weighted_difference(&counted);
    let adjusted = difference.and_then(|difference| {
        counts.judgeable(class)?;
        Ok(Adjusted {
            difference,
            ..adjust(&effective)?.discounted(independent[0].min(independent[1]))
        })
    });
    let (place, interval) = (part.adjusted.len(), adjusted.ok().map(Adjusted::interval));
    part.adjusted.push(AdjustedRow {
        measure,
        group: counts.label(class),
        reference: counts.label(counts.reference),
        difference: difference.ok(),
        low: interval.map(|[low, _]| low),
        high: interval.map(|[_, high]| high),
        odds_ratio: common_odds_ratio(&counted),
        p: adjusted.ok().map(|adjusted| adjusted.p),
        homogeneity_p: adjusted.ok().and_then(Adjusted::homogeneity_p),
        verdict: adjusted.ok().map(|_| Verdict::Inconclusive),
        reason: adjusted.err().map(str::to_owned),
        ..AdjustedRow::of(&counts.attribute, counts.source)
    });
    let Some(adjusted) = adjusted.ok().filter(|adjusted| adjusted.least_p < ALPHA) else { return };
    // The ratio is judged at the group's own rate, and the one that the adjusted difference implies.
    let own = rates.by_class.get(&class).map_or(0.0, |own| own.rate());
    let is_within_tolerance =
        is_small(adjusted.interval(), [own, own - adjusted.difference], counts.terms.tolerance);
    let test = Test {
        interval: adjusted.interval(),
        p: adjusted.p,
        is_within_tolerance,
        is_main: counts.terms.main == Some(measure),
    };
    family.add(test, move |part, Judgement { p_holm, verdict, .. }| {
        (part.adjusted[place].p_holm, part.adjusted[place].verdict) = (Some(p_holm), Some(verdict));
    });
}

fn single(
    counts: &Counts,
    measure: Measure,
    (class, stratum): (usize, usize),
    [own, theirs]: [Observed; 2],
    family: &mut TestFamily,
    part: &mut Part,
) {
    let test = Estimate::of_rates([own, theirs], counts.terms.tolerance, counts.judgeable(class))
        .test
        .ok();
    let (place, interval) =
        (part.strata.len(), test.and_then(|_| koopman(own.effective, theirs.effective)));
    part.strata.push(StratumRow {
        measure,
        group: counts.label(class),
        reference: counts.label(counts.reference),
        stratum: counts.strata[stratum].clone(),
        rate: own.rate(),
        people: own.counted.people,
        reference_rate: theirs.rate(),
        reference_people: theirs.counted.people,
        ratio: (theirs.rate() > 0.0).then(|| own.rate() / theirs.rate()),
        low: interval.map(|[low, _]| low),
        high: interval.map(|[_, high]| high),
        difference_low: test.map(|test| test.interval[0]),
        difference_high: test.map(|test| test.interval[1]),
        p: test.map(|test| test.p),
        verdict: test.map(|_| Verdict::Inconclusive),
        ..StratumRow::of(&counts.attribute, counts.source)
    });
    if let Some(test) = test.filter(|_| least_fisher_p(own.effective, theirs.effective) < ALPHA) {
        let test = Test { is_main: counts.terms.main == Some(measure), ..test };
        family.add(test, move |part, Judgement { p_holm, verdict, .. }| {
            (part.strata[place].p_holm, part.strata[place].verdict) = (Some(p_holm), Some(verdict));
        });
    }
}
