//! Doubts about which rows count, whom they stand for, and how two tables were paired.

use super::Assumption;
use crate::{
    base::{Remedy, collect::distinct, vocabulary::WEIGHT},
    recipe::{Question, plan::Plan, repeats},
    report::assumption::Sign,
    table::{Dispute, MISSING, Table},
};

pub fn of(table: &Table, plan: &Plan) -> Vec<Assumption> {
    [key(table, plan), hidden(table, plan), people(table, plan)]
        .into_iter()
        .flatten()
        .chain(labels_at_changes(table, plan))
        .collect()
}

/// Published tables write a label on the first of its rows alone.
fn labels_at_changes(table: &Table, plan: &Plan) -> Vec<Assumption> {
    let recipe = &plan.recipe;
    let names = (recipe.protected.iter().map(|it| &it.column))
        .chain(recipe.intersections.iter().flatten())
        .chain(&recipe.within.0)
        .chain(&recipe.adjust)
        .chain(recipe.period.iter().map(|it| &it.column))
        .chain(recipe.filters.iter().map(|it| &it.column));
    let of = |name: &String| {
        let column = table.column(name).ok()?;
        let filled =
            || table.rows_of_file().map(|row| column.codes[row]).filter(|&code| code != MISSING);
        let never_repeats = filled().zip(filled().skip(1)).all(|(above, below)| above != below);
        let is_sparse = || (2..=3 * table.rows_of_file().len() / 5).contains(&filled().count());
        (never_repeats && column.codes[0] != MISSING && is_sparse() && column.distinct() > 1).then(
            || Assumption {
                rows: table
                    .rows_of_file()
                    .filter(|&row| column.codes[row] == MISSING)
                    .map(|row| row as u32)
                    .collect(),
                ..Assumption::new(
                    &column.name,
                    Sign::LabelsAtChanges,
                    vec![Remedy::FillDown(column.name.clone())],
                )
            },
        )
    };
    distinct(names).into_iter().filter_map(of).collect()
}

fn hidden(table: &Table, plan: &Plan) -> Option<Assumption> {
    let mut rows = table.hidden_rows();
    rows.retain(|row| plan.rows.binary_search(row).is_ok());
    (!rows.is_empty()).then(|| Assumption {
        rows,
        ..Assumption::new("", Sign::Hidden, vec![Remedy::DropHiddenRows])
    })
}

fn key(table: &Table, plan: &Plan) -> Option<Assumption> {
    let (Dispute { column, is_unique }, join) =
        table.disputed_key().zip(plan.recipe.read.join.as_ref())?;
    let others = is_unique.then(|| Remedy::JoinOn(column.clone())).into_iter().collect();
    Some(Assumption::new(join.on.first()?, Sign::Disagreement(column.clone()), others))
}

fn people(table: &Table, plan: &Plan) -> Option<Assumption> {
    let recipe = &plan.recipe;
    match (&recipe.count, &recipe.person) {
        _ if recipe.question() == Question::Balance || recipe.design.is_set() => None,
        (Some(count), _) => {
            (WEIGHT.is_in(count) && recipe.read.summary.is_none() && recipe.weight.is_none())
                .then(|| Assumption::new(count, Sign::NamedLikeWeight, vec![Remedy::CountIsWeight]))
        }
        (None, None) => {
            let column =
                repeats::likely_person(table).filter(|name| !recipe.columns().contains(name))?;
            Some(Assumption::new(
                &column,
                Sign::RepeatsPeople,
                vec![Remedy::Person(column.clone())],
            ))
        }
        (None, Some(_)) => None,
    }
}
