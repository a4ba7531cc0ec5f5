//! Each group against the reference group.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    counts::{Counts, Terms},
    family::TestFamily,
    impact, strata,
};
use crate::{
    measure::{
        effective::Observed,
        estimate::{Estimate, Test},
        gaps::Measure,
        inference::{Verdict, detectable_gap, people_to_settle},
    },
    report::{Part, rows::ComparisonRow},
    work::{Job, dataset::Workspace},
};

/// All of one source's attributes, since their comparisons are corrected together.
#[derive(Serialize, Deserialize)]
pub struct Compare {
    pub attributes: Vec<Arc<Counts>>,
    pub ratios_only: bool,
}

impl Job for Compare {
    type Output = Part;

    fn run(self, _: &mut Workspace) -> Part {
        let mut part = Part { impact: impact::ratios(&self.attributes), ..Part::default() };
        let (mut pooled, mut within) = (TestFamily::default(), TestFamily::default());
        for counts in self.attributes.iter().filter(|_| !self.ratios_only) {
            for &measure in counts.rates.keys() {
                for class in counts.others() {
                    compare(counts, measure, class, &mut pooled, &mut part);
                    strata::compare(counts, measure, class, &mut within, &mut part);
                }
            }
        }
        pooled.settle(&mut part);
        within.settle(&mut part);
        part
    }
}

fn compare(
    counts: &Counts,
    measure: Measure,
    class: usize,
    family: &mut TestFamily,
    part: &mut Part,
) {
    let [own, theirs] =
        [class, counts.reference].map(|at| counts.rates[&measure].by_class.get(&at).copied());
    let undefined = measure.of_group(&counts.tallies[class]).err();
    let pair = own.zip(theirs).map(<[Observed; 2]>::from);
    let pair = pair.ok_or(undefined.unwrap_or("the reference group's rate is undefined"));
    let Terms { tolerance, main, .. } = counts.terms;
    let estimate = pair.map(|pair| Estimate::of_rates(pair, tolerance, counts.judgeable(class)));
    let test = estimate.and_then(|estimate| estimate.test);
    let own_interval = counts.testable().ok().and(own).map(|own| own.effective.wilson());
    let place = part.comparisons.len();
    part.comparisons.push(ComparisonRow {
        measure,
        group: counts.label(class),
        reference: counts.label(counts.reference),
        difference: estimate.ok().map(|estimate| estimate.value),
        low: test.ok().map(|test| test.interval[0]),
        high: test.ok().map(|test| test.interval[1]),
        rate: own.map(Observed::rate),
        rate_low: own_interval.map(|[low, _]| low),
        rate_high: own_interval.map(|[_, high]| high),
        people: own.map(|own| own.counted.people),
        effective: own.and_then(|own| counts.effective(own)),
        reference_rate: theirs.map(Observed::rate),
        reference_people: theirs.map(|theirs| theirs.counted.people),
        reference_effective: theirs.and_then(|theirs| counts.effective(theirs)),
        p: test.ok().map(|test| test.p),
        reason: test.err().map(str::to_owned),
        ..ComparisonRow::of(&counts.attribute, counts.source)
    });
    let (Ok(test), Ok(pair)) = (test, pair) else { return };
    let [own, theirs] = pair.map(|observed| observed.effective);
    family.add(Test { is_main: main == Some(measure), ..test }, move |part, judgement| {
        let row = &mut part.comparisons[place];
        (row.p_holm, row.verdict) = (Some(judgement.p_holm), Some(judgement.verdict));
        row.could_miss = Some(detectable_gap(own, theirs, judgement.level));
        if judgement.verdict == Verdict::Inconclusive {
            row.people_to_settle = people_to_settle(own, theirs, judgement.level, tolerance);
        }
    });
}
