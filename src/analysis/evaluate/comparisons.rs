//! Each group against the reference group, pooled and within strata.

use std::collections::BTreeMap;

use super::Scope;
use crate::{
    measure::{
        gaps::Measure,
        inference::{self, Share, Verdict},
        tally::Cells,
    },
    recipe::grouping::Grouping,
    report::{AdjustedRow, ComparisonRow, Report, StratumRow, scoped},
};

pub fn compare(scope: &Scope, strata: Option<(&Grouping, &[u16])>, report: &mut Report) {
    let (attribute, reference) = (&scope.attribute.name, scope.attribute.reference);
    let strata = strata
        .filter(|(within, _)| within.name != *attribute)
        .map(|(within, codes)| (within, count_strata(scope, codes)));
    for measure in Measure::RATES.into_iter().filter(|&measure| scope.available(measure).is_ok()) {
        let share = |cells: &Cells| Share::new(measure.fraction(cells)?);
        let theirs = share(&scope.tallies[reference].cells);
        for (class, tally) in scope.present().filter(|(class, _)| *class != reference) {
            let own = share(&tally.cells);
            let pair = own.zip(theirs).ok_or(
                measure.of_group(tally).err().unwrap_or("the reference group's rate is undefined"),
            );
            let tested = pair.and_then(|pair| scope.testable.map(|()| pair));
            let interval = tested.ok().map(|(own, theirs)| inference::newcombe(own, theirs));
            let own_interval = scope.testable.ok().and(own).map(Share::wilson);
            report.comparisons.push(scoped!(ComparisonRow, attribute, scope.source;
                measure, group: scope.label(class), reference: scope.label(reference),
                difference: pair.ok().map(|(own, theirs)| own.rate() - theirs.rate()),
                low: interval.map(|ends| ends[0]), high: interval.map(|ends| ends[1]), verdict: None,
                rate: own.map(Share::rate), rate_low: own_interval.map(|ends| ends[0]), rate_high: own_interval.map(|ends| ends[1]),
                people: own.map(|share| share.people), reference_rate: theirs.map(Share::rate), reference_people: theirs.map(|share| share.people),
                p: tested.ok().map(|(own, theirs)| inference::fisher(own, theirs)), p_holm: None, people_to_settle: None,
                reason: tested.err().map(str::to_owned),
            ));
            let Some((within, counts)) = &strata else { continue };
            let mut pairs = Vec::new();
            for (&(_, stratum), cells) in counts.range((class, 0)..(class + 1, 0)) {
                let Some((own, theirs)) =
                    share(cells).zip(counts.get(&(reference, stratum)).and_then(share))
                else {
                    continue;
                };
                pairs.push((own, theirs));
                report.strata.push(scoped!(StratumRow, attribute, scope.source;
                    measure, group: scope.label(class), reference: scope.label(reference), stratum: within.classes[stratum].label.clone(),
                    rate: own.rate(), people: own.people, reference_rate: theirs.rate(), reference_people: theirs.people,
                ));
            }
            let adjusted = inference::within_strata(&pairs);
            let p = adjusted
                .as_ref()
                .map_err(|reason| *reason)
                .and_then(|adjusted| scope.testable.map(|()| adjusted.p));
            report.adjusted.push(scoped!(AdjustedRow, attribute, scope.source;
                measure, group: scope.label(class), reference: scope.label(reference),
                difference: adjusted.ok().map(|adjusted| adjusted.difference), p: p.ok(), reason: p.err().map(str::to_owned),
            ));
        }
    }
}

/// Cells by class and stratum.
fn count_strata(scope: &Scope, strata: &[u16]) -> BTreeMap<(usize, usize), Cells> {
    let mut counts: BTreeMap<_, Cells> = BTreeMap::new();
    for (row, (&class, &stratum)) in scope.codes.iter().zip(strata).enumerate() {
        let decision = scope.cases.decisions.as_ref().map(|decisions| decisions[row]);
        counts.entry((class.into(), stratum.into())).or_default().add(
            decision,
            scope.cases.outcome(row),
            scope.cases.weight(row),
        );
    }
    counts
}

/// Applies Holm's correction over all of one source's comparisons, and gives the verdicts.
pub fn judge(comparisons: &mut [ComparisonRow], tolerance: f64) {
    let adjusted = inference::holm(&comparisons.iter().filter_map(|row| row.p).collect::<Vec<_>>());
    let tests = adjusted.len();
    let share =
        |rate: Option<f64>, people: Option<f64>| Share::new(((rate? * people?).round(), people?));
    for (row, p_holm) in comparisons.iter_mut().filter(|row| row.p.is_some()).zip(adjusted) {
        let Some((own, theirs)) =
            share(row.rate, row.people).zip(share(row.reference_rate, row.reference_people))
        else {
            continue;
        };
        row.p_holm = Some(p_holm);
        row.verdict = Some(inference::verdict(own, theirs, p_holm, tolerance));
        if row.verdict == Some(Verdict::Inconclusive) {
            row.people_to_settle = inference::people_to_settle(own, theirs, tests, tolerance);
        }
    }
}
