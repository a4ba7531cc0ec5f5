//! Each group's rate in slices of the rows, against the reference's in the same slice.

use std::collections::BTreeMap;

use crate::{
    analysis::cohorts::Cohorts,
    measure::{
        effective::{Observed, moments_by},
        estimate::{Estimate, Test, ends},
        impact::koopman,
        ratio,
        tally::Cases,
    },
    report::{comparing::Slice, table::Tested},
};

/// By slice and class.
pub type Sliced = BTreeMap<(usize, usize), Observed>;

/// `sort` gives a row's slice and whether its decision was favourable, or None if it is in none.
pub fn count(
    cases: &Cases,
    cohorts: &Cohorts,
    sort: impl Fn(usize) -> Option<(usize, bool)>,
) -> Sliced {
    let moments = moments_by(cases, cohorts.codes.len(), |row| {
        sort(row).map(|(slice, is_hit)| ((slice, cohorts.class(row)), is_hit))
    });
    moments.into_iter().filter_map(|(key, it)| Some((key, it.observed()?))).collect()
}

pub fn describe(cohorts: &Cohorts, all: &Sliced, (slice, class): (usize, usize)) -> Tested<Slice> {
    let (own, theirs) = (all[&(slice, class)], all.get(&(slice, cohorts.reference)).copied());
    let row = Slice {
        n: Some(own.counted.people),
        selected: Some(own.counted.hits),
        rate: own.rate(),
        reference: cohorts.reference_label(),
        reference_rate: theirs.map(Observed::rate),
        ratio: theirs.and_then(|theirs| ratio(own.rate(), theirs.rate(), "").ok()),
        ..Slice::of(&cohorts.attribute, cohorts.label(class))
    };
    let Some(theirs) = theirs else {
        return (Slice { reason: Some("the reference group has no one here".into()), ..row }, None);
    };
    if class == cohorts.reference {
        return (row, None);
    }
    let Estimate { value, test } =
        Estimate::of_rates([own, theirs], cohorts.tolerance, cohorts.judgeable(class));
    let [low, high] = ends(test.ok().and_then(|_| koopman(own.effective, theirs.effective)));
    let row = Slice {
        difference: Some(value),
        low,
        high,
        p: test.ok().map(|it| it.p),
        reason: test.err().map(str::to_owned),
        ..row
    };
    (row, test.ok().map(|test| Test { is_main: cohorts.is_main, ..test }))
}
