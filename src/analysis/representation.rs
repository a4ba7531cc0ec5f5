//! Each class's share of the file against its share of a population.

use crate::{
    base::{
        Reason,
        ids::{AttributeId, ClassId},
    },
    measure::{
        effective::moments_by,
        estimate::Test,
        laws::{Binomial, Peaked},
        share::Share,
    },
    recipe::{class::Class, grouping::Grouping, plan::Plan},
    report::{
        claims::{Allowance, Claim, Key, Quantity, Role, Side, Slice},
        remark::Remark,
    },
};

/// Shares are among people whose class is known, as a census gives them. Head counts say nothing
/// of the classes that they leave out, so their shares are among the classes that they name.
pub fn claims(plan: &Plan, id: AttributeId, notes: &mut Vec<Remark>) -> Vec<Claim> {
    let attribute = plan.attribute(id);
    let settings = &attribute.settings;
    let is_counted = |class: &Class| !class.is_unknown;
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
            notes.push(Remark::OnlyInPopulation {
                attribute: attribute.name.clone(),
                class: Some(label.clone()),
            });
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

    // As `Names` numbers them.
    let population = ClassId(attribute.classes.len());
    let mut absent = population.0 + 1..;
    let compare = |&(place, _, size): &(Option<usize>, &String, f64)| {
        let group = ClassId(place.or_else(|| absent.next())?);
        let share = Share::new((place.map_or(0.0, |at| attribute.classes[at].people), people))?;
        let effective = share.scaled(worth(plan, attribute, place, &is_among));
        let key = Key {
            attribute: id,
            group,
            against: population,
            quantity: Quantity::Share,
            allowance: Allowance::Nothing,
            slice: Slice::WHOLE,
        };
        Some(claim(
            key,
            share,
            is_whole.then_some(effective).ok_or(Reason::Fractional),
            size / whole,
        ))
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

pub fn claim(key: Key, share: Share, effective: Result<Share, Reason>, population: f64) -> Claim {
    let interval = effective.ok().map(Share::wilson);
    let own =
        Side { value: Some(share.rate()), interval, people: Some(share.people), ..Side::default() };
    let claim = Claim::new(
        key,
        Role { to_reference: true, ..Role::default() },
        [own, Side { value: Some(population), ..Side::default() }],
    );
    claim
        .tested(effective.map(|effective| {
            let whole = effective.whole();
            let p = Binomial { trials: whole.people, chance: population }.two_sided_p(whole.hits);
            Test::new(effective.wilson().map(|end| end - population), p)
        }))
        .with_implied_ratios()
}
