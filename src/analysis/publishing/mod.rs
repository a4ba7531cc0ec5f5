//! What a published copy must hide or round, so that no small group shows. It reads the rows, and changes no result.

mod freedom;
mod ledger;
mod secrets;

use std::collections::{BTreeMap, BTreeSet};

use self::ledger::{Ledger, Line, Of};
use crate::{
    base::{
        Discretion, Kind, Problem,
        ids::{AttributeId, ClassId, StratumId},
        text::fold,
    },
    recipe::{
        class::Class,
        grouping::{CROSS, MERGED},
        plan::{Plan, Subject},
    },
    report::{
        publish::{Mode, ProtectedAttribute, ProtectedClass, Protection},
        rows::Withheld,
    },
    table::Table,
};

pub fn protection(table: &Table, plan: &Plan, size: u32) -> Result<Protection, Problem> {
    let fewest = f64::from(size);
    let classes = Ledger::of_classes(plan);
    let is_large = |class: &Class| class.people >= fewest;
    let probable = || plan.probable.iter().map(|it| &it.grouping);
    if !classes.lines.iter().any(|line| matches!(line.of, Of::Class(..)) && line.people >= fewest)
        && !probable().flat_map(|it| &it.classes).any(is_large)
    {
        return Err(Problem::new(format!(
            "Nothing can be published: fewer than {size} people are in groups of that size."
        )));
    }
    let (withheld, mode) = exact(plan, fewest).unwrap_or_else(|| rounded(&classes, size));
    let why = |id: AttributeId, place: usize, class: &Class| {
        let of = Of::Class(id, place);
        // A class with no audited row may still have dropped ones. One with no rows at all was declared.
        let is_unaudited =
            class.people > 0.0 && classes.lines.binary_search_by_key(&of, |line| line.of).is_err();
        withheld.get(&of).copied().or(is_unaudited.then_some(Withheld::Small))
    };
    let whys: Vec<Vec<_>> = plan
        .attribute_ids()
        .map(|id| {
            plan.attribute(id)
                .classes
                .iter()
                .enumerate()
                .map(|(place, class)| why(id, place, class))
                .collect()
        })
        .collect();
    let discretion = Discretion { size, shown: shown_values(table, plan, &whys, fewest)? };
    let of_probable = probable().map(|it| {
        it.classes.iter().map(|class| (!is_large(class)).then_some(Withheld::Small)).collect()
    });
    let whys: Vec<_> = whys.into_iter().chain(of_probable).collect();

    // A class that took small ones in must not name them.
    let merged = plan
        .attributes
        .iter()
        .flat_map(|it| &it.classes)
        .filter(|it| it.label != it.name && !discretion.shows_all(&it.members));
    let renamed: BTreeMap<_, _> =
        merged.map(|class| (&class.label, format!("{}{MERGED}others", class.name))).collect();
    let of_class = |(class, &withheld): (&Class, &Option<Withheld>)| {
        let parts: Vec<_> =
            class.parts.iter().map(|part| renamed.get(part).unwrap_or(part).clone()).collect();
        ProtectedClass {
            label: class.label.clone(),
            published: (parts.join(CROSS), parts),
            withheld,
        }
    };
    let attributes =
        plan.attributes.iter().chain(probable()).zip(&whys).map(|(attribute, whys)| {
            ProtectedAttribute {
                name: attribute.name.clone(),
                classes: attribute.classes.iter().zip(whys).map(of_class).collect(),
            }
        });
    let bonus = plan.recipe.amount.as_ref().and_then(|it| table.column(it.bonus.as_ref()?).ok());
    Ok(Protection {
        attributes: attributes.collect(),
        discretion,
        mode,
        strata: plan.within.iter().flat_map(|it| &it.classes).map(|it| it.label.clone()).collect(),
        largest: largest_amounts(plan),
        largest_bonus: bonus.and_then(|it| it.numbers.last().copied()).unwrap_or_default(),
    })
}

fn largest_amounts(plan: &Plan) -> BTreeMap<Option<StratumId>, f64> {
    let mut all = BTreeMap::new();
    let Subject::Amounts(amounts) = &plan.subject else { return all };
    for (row, amount) in amounts.of(&plan.rows).into_iter().enumerate() {
        for stratum in [None, plan.within.as_ref().map(|it| StratumId(it.codes[row].into()))] {
            let largest = all.entry(stratum).or_default();
            *largest = amount.abs().max(*largest);
        }
    }
    all
}

/// Where the report holds only counts of decisions, hiding some of them may be enough.
fn exact(plan: &Plan, size: f64) -> Option<(BTreeMap<Of, Withheld>, Mode)> {
    let recipe = &plan.recipe;
    let has_only_counts = matches!(plan.subject, Subject::Balance | Subject::Decisions)
        && recipe.stages.is_none()
        && recipe.period.is_none()
        && recipe.rivals.is_empty()
        && recipe.adjust.is_empty()
        && plan.scored.is_none()
        && plan.probable.is_empty()
        && plan.record.is_none()
        && !recipe.design.is_set()
        && plan.cases.suppressed.is_none();
    let withheld = secrets::decide(&has_only_counts.then(|| Ledger::in_full(plan, size))??, size)?;
    // Scores beyond the median are a second set of counts, which the ledger does not guard.
    if recipe.score.is_some() && withheld.values().any(|&why| why != Withheld::Outcomes) {
        return None;
    }
    let open = withheld.iter().filter_map(|(&of, &why)| match (of, why) {
        (Of::Cell(id, class, stratum), Withheld::Outcomes) => {
            Some((id, ClassId(class), StratumId(stratum)))
        }
        _ => None,
    });
    let mode = Mode::Exact {
        open_strata: open.collect(),
        hides_overall_errors: withheld.contains_key(&Of::Everyone),
    };
    Some((withheld, mode))
}

fn rounded(classes: &Ledger, size: u32) -> (BTreeMap<Of, Withheld>, Mode) {
    let why = |line: &Line| match f64::from(size) {
        size if line.people < size => Some(Withheld::Small),
        size => line.thinnest.filter(|&people| people < size).map(|_| Withheld::Outcomes),
    };
    let withheld = classes.lines.iter().filter_map(|line| Some((line.of, why(line)?)));
    (withheld.collect(), Mode::Rounded(if size < 10 { 5 } else { 10 }))
}

/// The classes that may be named, and the other values that enough rows have.
fn shown_values(
    table: &Table,
    plan: &Plan,
    whys: &[Vec<Option<Withheld>>],
    size: f64,
) -> Result<BTreeSet<String>, Problem> {
    const MOST_VALUES: usize = 5_000;
    let mut shown = BTreeSet::new();
    for name in plan.recipe.columns() {
        let column = table.column(&name)?;
        if column.distinct() <= MOST_VALUES
            && (column.kind == Kind::Text || column.distinct() <= 100)
        {
            let counts = column.counts(0..table.rows() as u32);
            shown.extend(
                (0..column.distinct())
                    .filter(|&code| counts[code] as f64 >= size)
                    .map(|code| fold(&column.label(code as u32))),
            );
        }
    }
    let classes = || {
        plan.attributes
            .iter()
            .zip(whys)
            .flat_map(|(attribute, whys)| attribute.classes.iter().zip(whys))
    };
    for (class, _) in classes().filter(|(_, why)| **why == Some(Withheld::Small)) {
        class.originals().iter().for_each(|value| _ = shown.remove(&fold(value)));
    }
    shown.extend(
        classes()
            .filter(|(_, why)| **why != Some(Withheld::Small))
            .map(|(class, _)| fold(&class.name)),
    );
    let comparing = &plan.comparing;
    let places = comparing
        .funnel
        .iter()
        .flat_map(|it| &it.names)
        .chain(comparing.periods.iter().flat_map(|it| &it.labels));
    shown.extend(places.map(|label| fold(label)));
    Ok(shown)
}
