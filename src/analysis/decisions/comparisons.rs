//! Each group against the reference group, pooled and within strata.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::counts::{Counts, Strata};
use crate::{
    measure::{
        estimate::{Estimate, Judgement, Test, judge},
        gaps::Measure,
        inference::{self, Share, Verdict, people_to_settle},
        tally::Cells,
    },
    report::{
        Part,
        rows::{AdjustedRow, ComparisonRow, StratumRow},
    },
    work::{Job, dataset::Workspace},
};

/// All of one source's attributes, since their comparisons are corrected together.
#[derive(Serialize, Deserialize)]
pub struct Compare {
    pub attributes: Vec<Arc<Counts>>,
}

/// A comparison that awaits its verdict.
struct Tested {
    row: usize,
    test: Test,
    shares: [Share; 2],
    tolerance: f64,
}

impl Job for Compare {
    type Output = Part;

    fn run(self, _: &mut Workspace) -> Part {
        let (mut part, mut family) = (Part::default(), Vec::new());
        for counts in &self.attributes {
            for measure in Measure::RATES.into_iter().filter(|&it| counts.available(it).is_ok()) {
                for (class, _) in counts.present().filter(|(class, _)| *class != counts.reference) {
                    family.extend(pooled(counts, measure, class, &mut part));
                    within_strata(counts, measure, class, &mut part);
                }
            }
            super::impact::measure(counts, &mut part);
        }
        let tests: Vec<_> = family.iter().map(|tested| tested.test).collect();
        for (tested, Judgement { p_holm, verdict }) in family.iter().zip(judge(&tests)) {
            let (row, [own, theirs]) = (&mut part.comparisons[tested.row], tested.shares);
            (row.p_holm, row.verdict) = (Some(p_holm), Some(verdict));
            if verdict == Verdict::Inconclusive {
                row.people_to_settle = people_to_settle(own, theirs, tests.len(), tested.tolerance);
            }
        }
        part
    }
}

fn share(measure: Measure, cells: &Cells) -> Option<Share> {
    Share::new(measure.fraction(cells)?)
}

fn pooled(counts: &Counts, measure: Measure, class: usize, part: &mut Part) -> Option<Tested> {
    let [own, theirs] =
        [class, counts.reference].map(|at| share(measure, &counts.tallies[at].cells));
    let undefined = measure.of_group(&counts.tallies[class]).err();
    let shares = own.zip(theirs).map(<[Share; 2]>::from);
    let shares = shares.ok_or(undefined.unwrap_or("the reference group's rate is undefined"));
    let tolerance = counts.terms.tolerance;
    let estimate = shares.map(|shares| Estimate::of_rates(shares, tolerance, counts.testable()));
    let test = estimate.and_then(|estimate| estimate.test);
    let own_interval = counts.testable().ok().and(own).map(Share::wilson);
    part.comparisons.push(ComparisonRow {
        measure,
        group: counts.label(class),
        reference: counts.label(counts.reference),
        difference: estimate.ok().map(|estimate| estimate.value),
        low: test.ok().map(|test| test.interval[0]),
        high: test.ok().map(|test| test.interval[1]),
        rate: own.map(Share::rate),
        rate_low: own_interval.map(|[low, _]| low),
        rate_high: own_interval.map(|[_, high]| high),
        people: own.map(|share| share.people),
        reference_rate: theirs.map(Share::rate),
        reference_people: theirs.map(|share| share.people),
        p: test.ok().map(|test| test.p),
        reason: test.err().map(str::to_owned),
        ..ComparisonRow::of(&counts.attribute, counts.source)
    });
    Some(Tested {
        row: part.comparisons.len() - 1,
        test: test.ok()?,
        shares: shares.ok()?,
        tolerance,
    })
}

fn within_strata(counts: &Counts, measure: Measure, class: usize, part: &mut Part) {
    let Some(Strata { labels, cells }) = &counts.strata else { return };
    let (group, reference) = (counts.label(class), counts.label(counts.reference));
    let mut pairs = Vec::new();
    for (&(_, stratum), own) in cells.range((class, 0)..(class + 1, 0)) {
        let theirs = cells.get(&(counts.reference, stratum)).and_then(|it| share(measure, it));
        let Some((own, theirs)) = share(measure, own).zip(theirs) else { continue };
        pairs.push((own, theirs));
        part.strata.push(StratumRow {
            measure,
            group: group.clone(),
            reference: reference.clone(),
            stratum: labels[stratum].clone(),
            rate: own.rate(),
            people: own.people,
            reference_rate: theirs.rate(),
            reference_people: theirs.people,
            ..StratumRow::of(&counts.attribute, counts.source)
        });
    }
    let adjusted = inference::within_strata(&pairs);
    let p = adjusted.and_then(|adjusted| counts.testable().map(|()| adjusted.p));
    part.adjusted.push(AdjustedRow {
        measure,
        group,
        reference,
        difference: adjusted.ok().map(|adjusted| adjusted.difference),
        p: p.ok(),
        reason: p.err().map(str::to_owned),
        ..AdjustedRow::of(&counts.attribute, counts.source)
    });
}
