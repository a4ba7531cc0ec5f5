//! Audit everyone, then hide: the tables of a copy in which no small group shows.
//!
//! The hidden classes are taken out of their attributes and the tables are made again, so that no
//! index, gap or ratio is a function of a hidden count.

mod freedom;
mod ledger;
mod secrets;

use super::{audit::Audit, jobs::perform_all};
use crate::{
    base::Problem,
    recipe::{
        Recipe,
        class::Disclosure,
        mitigation::Mitigation,
        plan::{Plan, Subject},
    },
    report::{
        Report,
        hidden::{Hidden, HiddenClass, Withheld},
    },
    table::Table,
};
use ledger::Of;
use secrets::Secrets;

/// Marks what may be shown of each class, after leaving out the people whom that cannot protect.
fn hide(plan: &mut Plan, size: u32, hidden: &mut Hidden) -> Result<Secrets, Problem> {
    plan.count_audited_only();
    let secrets = loop {
        let exposed = match secrets::decide(plan, size.into()) {
            Ok(secrets) if !secrets.small.contains(&Of::Everyone) && !plan.rows.is_empty() => {
                break secrets;
            }
            Ok(_) => {
                return Err(Problem::new(format!(
                    "Nothing can be published: fewer than {size} people are in groups of that size."
                )));
            }
            Err(exposed) => exposed,
        };
        let is_exposed = |row: usize| {
            plan.attribute_ids()
                .any(|id| exposed.contains(&Of::Class(id, plan.attribute(id).codes[row].into())))
        };
        let stays: Vec<_> = (0..plan.rows.len()).map(|row| !is_exposed(row)).collect();
        for of in exposed {
            if let Of::Class(id, class) = of {
                hidden.classes.push(HiddenClass::of(plan.attribute(id), class, Withheld::LeftOut));
            }
        }
        plan.keep(&stays);
    };
    for id in plan.attribute_ids() {
        for class in 0..plan.attribute(id).classes.len() {
            let of = Of::Class(id, class);
            let withheld = match secrets.disclosed.get(&of) {
                Some(Disclosure::Everything) => None,
                Some(Disclosure::NoOutcomes) => Some(Withheld::Outcomes),
                Some(Disclosure::Nothing) if secrets.small.contains(&of) => Some(Withheld::Small),
                Some(Disclosure::Nothing) => Some(Withheld::ToProtectOthers),
                None => None,
            };
            hidden
                .classes
                .extend(withheld.map(|why| HiddenClass::of(plan.attribute(id), class, why)));
            // A class with no one in it is named only if the user declared it.
            let is_expected = plan
                .attribute(id)
                .settings
                .expected
                .contains(&plan.attribute(id).classes[class].label);
            let empty = if is_expected { Disclosure::Everything } else { Disclosure::Nothing };
            plan.attribute_mut(id).classes[class].disclosure =
                secrets.disclosed.get(&of).copied().unwrap_or(empty);
        }
        plan.attribute_mut(id).choose_disclosed_reference();
    }
    Ok(secrets)
}

/// The whole file's tables without the hidden classes, and what was hidden. Nothing is trained.
pub fn without_small_groups(
    table: &Table,
    recipe: &Recipe,
    size: u32,
) -> Result<(Report, Hidden), Problem> {
    let recipe = Recipe {
        explore: false,
        alternatives: None,
        period: None,
        rivals: Vec::new(),
        mitigation: Mitigation::default(),
        ..recipe.clone()
    };
    let mut plan = Plan::new(table, &recipe)?;
    match plan.subject {
        Subject::Models(_) => (plan.subject, plan.cases.outcomes) = (Subject::Balance, None),
        Subject::Balance | Subject::Decisions | Subject::Amounts(_) => {}
    }
    let mut hidden = Hidden { size, ..Hidden::default() };
    let secrets = hide(&mut plan, size, &mut hidden)?;
    hidden.overall_errors = secrets.disclosed[&Of::Everyone] != Disclosure::Everything;
    for (&of, &disclosure) in &secrets.disclosed {
        if let (Of::Cell(id, class, stratum), Some(within)) = (of, &plan.within)
            && disclosure != Disclosure::Nothing
        {
            let attribute = plan.attribute(id);
            hidden.open_strata.insert(
                [&attribute.name, &attribute.classes[class].label, &within.classes[stratum].label]
                    .map(String::clone),
            );
        }
    }
    if let Some(scored) = &mut plan.scored {
        hide(scored, size, &mut Hidden::default())?;
        // The strata that were checked are those of the decisions.
        scored.within = None;
    }
    let mut audit = Audit::start(table, plan);
    perform_all(&mut audit.scheduler)?;
    Ok((audit.results(), hidden))
}
