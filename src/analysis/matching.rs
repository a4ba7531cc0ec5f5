//! Matched pairs for file review. They are about single people, and never enter a report.

use std::collections::{BTreeMap, BTreeSet};

use super::adjusting::{contrast::Fitting, targets};
use crate::{
    base::{Problem, Topic, collect::distinct},
    measure::regression::{design::Design, fit::Regression},
    recipe::{
        grouping::Grouping,
        naming::{RowNames, cell, figure},
        plan::Plan,
    },
    table::Table,
};

/// Of each attribute.
const MOST_PAIRS: usize = 1_000;
/// Someone is taken for a member of a probable group from this chance on.
const SURE: f64 = 0.8;

struct Pair<'a> {
    attribute: &'a Grouping,
    /// Among the plan's rows: the one who was refused, and the one who was accepted.
    places: [usize; 2],
}

/// A header, and each refused member of a group beside an accepted member of the reference, in the
/// same stratum, who is no stronger on the controls. The nearest pairs come first.
pub fn pairs(table: &Table, plan: &Plan) -> Result<Vec<Vec<String>>, Problem> {
    let strengths = strengths(plan)?;
    let distance = |pair: &Pair| strengths[pair.places[0]] - strengths[pair.places[1]];
    let nearer = |a: &Pair, b: &Pair| distance(a).total_cmp(&distance(b));
    let singles = plan.attributes.iter().filter(|it| it.columns.len() == 1).map(|it| (it, None));
    let mut pairs: Vec<_> = singles
        .chain(plan.probable.iter().map(|it| (&it.grouping, Some(&it.chances))))
        .flat_map(|(attribute, chances)| {
            let is_sure = |place: usize| {
                chances.is_none_or(|all| all[usize::from(attribute.codes[place])][place] >= SURE)
            };
            let mut own = of_attribute(plan, attribute, &strengths, &is_sure);
            own.sort_by(nearer);
            own.truncate(MOST_PAIRS);
            own
        })
        .collect();
    pairs.sort_by(nearer);

    let names = RowNames::new(table, &plan.recipe)?;
    let columns: Vec<_> = distinct(plan.recipe.within.iter().chain(&plan.recipe.adjust))
        .into_iter()
        .map(|name| table.column(name))
        .collect::<Result<_, _>>()?;
    let both = |name: &str| ["refused", "accepted"].map(|side| format!("{side} {name}"));
    let headings = [names.heading(), "group".into(), "index".into()]
        .into_iter()
        .chain(columns.iter().map(|it| it.name.clone()));
    let header = headings.flat_map(|name| both(&name)).chain(["attribute".into()]).collect();
    let line = |Pair { attribute, places }: &Pair| {
        let rows = places.map(|place| plan.rows[place]);
        let opening = [
            rows.map(|row| names.of(row)),
            places
                .map(|place| attribute.classes[usize::from(attribute.codes[place])].label.clone()),
            places.map(|place| figure(strengths[place])),
        ];
        opening
            .into_iter()
            .chain(columns.iter().map(|it| rows.map(|row| cell(it, row))))
            .flatten()
            .chain([attribute.name.clone()])
            .collect()
    };
    Ok([header].into_iter().chain(pairs.iter().map(line)).collect())
}

/// Each row's log odds of the favourable decision, from the controls alone.
fn strengths(plan: &Plan) -> Result<Vec<f64>, Problem> {
    let decisions = plan
        .cases
        .decisions
        .as_ref()
        .filter(|_| !plan.recipe.adjust.is_empty() && plan.cases.people.is_none());
    let decisions = decisions.ok_or_else(|| {
        Problem::new("Matched pairs need a decision, controls, and a row for each person.")
            .about(Topic::Controls)
    })?;
    let fitting = Fitting {
        target: targets::decision(plan, decisions),
        controls: plan.controls.clone(),
        cases: plan.cases.people_only(),
    };
    let with_strata = plan.within.as_ref().and_then(|it| fitting.with_strata(&it.name, &it.codes));
    let Fitting { target, controls, cases } =
        with_strata.unwrap_or(fitting).shaped(&vec![0; decisions.len()]);
    let design = Design::of(decisions.len(), &controls.predictors);
    let fit = Regression::logistic(&design, &cases, &target.values)
        .map_err(|reason| Problem::new(format!("No one could be matched, because {reason}.")))?;
    Ok(fit.fitted.iter().map(|&it| if plan.favourable() { it } else { -it }).collect())
}

/// No one is in two pairs. The strongest of the refused choose first.
fn of_attribute<'a>(
    plan: &Plan,
    attribute: &'a Grouping,
    strengths: &[f64],
    is_sure: &dyn Fn(usize) -> bool,
) -> Vec<Pair<'a>> {
    let is_accepted = |place: usize| plan.cases.decision(place) == Some(plan.favourable());
    let is_reference = |place: usize| usize::from(attribute.codes[place]) == attribute.reference;
    let mut order: Vec<_> = (0..strengths.len())
        .filter(|&place| {
            is_sure(place) && !attribute.classes[usize::from(attribute.codes[place])].is_unknown
        })
        .collect();
    // Of equals, the accepted come first, so that they count as no stronger.
    order.sort_by(|&a, &b| {
        strengths[a].total_cmp(&strengths[b]).then(is_accepted(b).cmp(&is_accepted(a)))
    });
    let stratum = |place: usize| plan.within.as_ref().map(|it| it.codes[place]);
    let mut free = BTreeMap::<_, BTreeSet<usize>>::new();
    for (rank, &place) in
        order.iter().enumerate().filter(|&(_, &place)| is_reference(place) && is_accepted(place))
    {
        free.entry(stratum(place)).or_default().insert(rank);
    }
    let refused = order
        .iter()
        .enumerate()
        .rev()
        .filter(|&(_, &place)| !is_reference(place) && !is_accepted(place));
    let pair = |(rank, &place): (usize, &usize)| {
        let free = free.get_mut(&stratum(place))?;
        let partner = *free.range(..rank).next_back()?;
        free.remove(&partner);
        Some(Pair { attribute, places: [place, order[partner]] })
    };
    refused.filter_map(pair).collect()
}
