//! Each class's share of the file against its share of a population.

use crate::{
    measure::{
        chance::FRACTIONAL,
        effective::moments_by,
        estimate::{Test, judge},
        impact::is_below_four_fifths,
        inference::Verdict,
        laws::{Binomial, Peaked},
        share::Share,
    },
    recipe::{
        class::{Class, Disclosure},
        grouping::Grouping,
        plan::Plan,
    },
    report::rows::{RepresentationRow, Represented},
};

/// One class, with all that is needed to test it.
struct Comparison {
    row: RepresentationRow,
    test: Option<Test>,
}

/// Every attribute's rows, with their tests corrected together.
pub fn compare(plan: &Plan, notes: &mut Vec<String>) -> Vec<RepresentationRow> {
    let mut all: Vec<_> =
        plan.attributes.iter().flat_map(|it| of_attribute(plan, it, notes)).collect();
    let tests: Vec<_> = all.iter().filter_map(|it| it.test).collect();
    for (tested, judgement) in all.iter_mut().filter(|it| it.test.is_some()).zip(judge(&tests)) {
        tested.row.p_holm = Some(judgement.p_holm);
        tested.row.finding = judgement.verdict == Verdict::Disparity;
    }
    all.into_iter().map(|it| it.row).collect()
}

/// Shares are among people whose class is known, as a census gives them. Head counts say nothing
/// of the classes that they leave out, so their shares are among the classes that they name.
fn of_attribute(plan: &Plan, attribute: &Grouping, notes: &mut Vec<String>) -> Vec<Comparison> {
    let settings = &attribute.settings;
    let is_counted = |class: &Class| !class.is_unknown && class.disclosure != Disclosure::Nothing;
    let mut named: Vec<(Option<usize>, &String, f64)> = Vec::new();
    for (label, &size) in &settings.population {
        let place = attribute.find(label).ok();
        match named.iter_mut().find(|(other, ..)| place.is_some() && *other == place) {
            Some(merged) => merged.2 += size,
            None if place.is_none_or(|at| is_counted(&attribute.classes[at])) => {
                named.push((place, label, size))
            }
            None => {}
        }
        if place.is_none() {
            notes.push(format!(
                "“{label}” is in the population given for “{}”, but no row has it.",
                attribute.name
            ));
        }
    }
    let whole = if settings.has_head_counts() { named.iter().map(|it| it.2).sum() } else { 1.0 };
    let is_among = |at: usize| {
        is_counted(&attribute.classes[at])
            && (!settings.has_head_counts() || named.iter().any(|it| it.0 == Some(at)))
    };
    let among =
        || attribute.classes.iter().enumerate().filter(|(at, _)| is_among(*at)).map(|it| it.1);
    let people: f64 = among().map(|class| class.people).sum();
    let is_whole = plan.cases.weights.is_some() || among().all(|class| class.people.fract() == 0.0);
    let compare = |&(place, label, size): &(Option<usize>, &String, f64)| {
        let class = place.map(|at| &attribute.classes[at]);
        let share = Share::new((class.map_or(0.0, |class| class.people), people))?;
        let effective = share.scaled(worth(plan, attribute, place, &is_among));
        let mut comparison = test(effective, size / whole, is_whole);
        comparison.row.attribute.clone_from(&attribute.name);
        comparison.row.class = class.map_or(label, |class| &class.label).clone();
        comparison.row.share = share.rate();
        Some(comparison)
    };
    named.iter().filter_map(compare).collect()
}

/// The independent people that a unit of weight is worth, for the share that is in one class.
fn worth(
    plan: &Plan,
    attribute: &Grouping,
    class: Option<usize>,
    is_among: &dyn Fn(usize) -> bool,
) -> f64 {
    if plan.cases.are_independent() {
        return 1.0;
    }
    let sort = |row: usize| {
        Some(usize::from(attribute.codes[row]))
            .filter(|&own| is_among(own))
            .map(|own| ((), Some(own) == class))
    };
    let observed =
        moments_by(&plan.cases, plan.rows.len(), sort).get(&()).and_then(|it| it.observed());
    observed.map_or(1.0, |it| it.effective.people / it.counted.people)
}

fn test(share: Share, population: f64, is_whole: bool) -> Comparison {
    let test = is_whole.then(|| {
        let (whole, interval) = (share.whole(), share.wilson());
        let is_near = |end: f64| !is_below_four_fifths(end.min(population) / end.max(population));
        Test {
            interval,
            p: Binomial { trials: whole.people, chance: population }.two_sided_p(whole.hits),
            is_within_tolerance: interval.into_iter().all(is_near),
            is_main: false,
        }
    });
    let verdict = test.map(|Test { interval: [low, high], .. }| {
        if low > population {
            Represented::Over
        } else if high < population {
            Represented::Under
        } else {
            Represented::Inconclusive
        }
    });
    let row = RepresentationRow {
        low: test.map(|test| test.interval[0]),
        high: test.map(|test| test.interval[1]),
        population,
        verdict,
        reason: (!is_whole).then(|| FRACTIONAL.into()),
        ratio: (population > 0.0).then(|| share.rate() / population),
        p: test.map(|test| test.p),
        ..RepresentationRow::default()
    };
    Comparison { row, test }
}
