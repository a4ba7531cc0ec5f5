//! Columns that a recipe names and the file lacks, as happens with next quarter's file.

use super::{
    Recipe,
    preview::{AbsentColumn, Profile},
};
use crate::{
    base::{
        Problem, Remedy,
        collect::distinct,
        order::Arrange,
        text::{fold, nearest, quoted},
        vocabulary::{INITIALS, MEN, RACE, RACES, SEX, WOMEN, Words},
    },
    table::Table,
};

/// Words in a column's name, and words that its values would then hold.
const USUAL_VALUES: [(Words, &[Words]); 2] = [(SEX, &[WOMEN, MEN]), (RACE, &[RACES])];

pub fn columns(table: &Table, recipe: &Recipe) -> Vec<AbsentColumn> {
    let named = recipe.columns().into_iter().chain(recipe.read.columns.keys().cloned());
    let absent = distinct(named.filter(|name| table.find(name).is_err()));
    if absent.is_empty() {
        return Vec::new();
    }
    let used: Vec<_> = recipe.columns().iter().filter_map(|name| table.find(name).ok()).collect();
    let is_unused = |it: &Profile| table.find(&it.name).is_ok_and(|index| !used.contains(&index));
    let mut candidates: Vec<_> =
        Profile::of_first_rows(table).into_iter().filter(is_unused).collect();
    let unused: Vec<_> = candidates.iter().map(|it| it.name.clone()).collect();
    let describe = |name: String| {
        let suggestion = likeliest(&name, recipe, &candidates);
        candidates.retain(|it| Some(&it.name) != suggestion.as_ref());
        AbsentColumn { name, suggestion, unused: unused.clone() }
    };
    absent.into_iter().map(describe).collect()
}

/// By the values that the column should hold, or else by its name.
fn likeliest(name: &str, recipe: &Recipe, candidates: &[Profile]) -> Option<String> {
    let named: Vec<_> = recipe.values_of(name).iter().map(|value| fold(value)).collect();
    let usual = USUAL_VALUES.iter().find(|(names, _)| names.is_in(name)).map(|it| it.1);
    let matches = |profile: &Profile| {
        let values = || profile.values.iter().map(|(value, _)| value);
        let is_usual = |value: &&String| {
            usual.unwrap_or_default().iter().any(|words| words.is_in(value))
                || (SEX.is_in(name) && INITIALS.as_flattened().contains(&fold(value).as_str()))
        };
        // One usual word may be chance, and so may a named value in a column of many.
        let usual = Some(values().filter(is_usual).count()).filter(|&count| count > 1);
        let named = values().filter(|value| named.contains(&fold(value))).count();
        (named + usual.unwrap_or(0)) as f64 / f64::from(profile.distinct.max(1))
    };
    let mut ranked: Vec<_> = candidates.iter().map(|it| (it.name.as_str(), matches(it))).collect();
    ranked.largest_first(|it| it.1);
    let best = ranked.first()?.1;
    let by_content: Vec<_> =
        ranked.iter().filter(|it| best >= 0.1 && it.1 == best).map(|it| it.0).collect();
    let found = match by_content[..] {
        [] => nearest(name, ranked.iter().map(|it| it.0)),
        [only] => Some(only),
        _ => nearest(name, by_content.into_iter()),
    };
    found.map(str::to_owned)
}

/// Fails on the first column that the file lacks. It suggests no column that is already in use.
pub fn require_columns(table: &Table, recipe: &Recipe) -> Result<(), Problem> {
    let Some(AbsentColumn { name, suggestion, unused }) = columns(table, recipe).into_iter().next()
    else {
        return Ok(());
    };
    let Err(problem) = table.find(&name) else { return Ok(()) };
    let offers_another = match &problem.remedies[..] {
        [] => suggestion.is_some(),
        [Remedy::UseColumn { column, .. }] => Some(column) != suggestion.as_ref(),
        _ => false,
    };
    Err(match suggestion {
        _ if !offers_another => problem,
        Some(column) => {
            Problem::new(format!("The file has no column “{name}”. Did you mean “{column}”?"))
                .offer(Remedy::UseColumn { instead_of: name, column })
        }
        None if unused.is_empty() => Problem::new(format!(
            "The file has no column “{name}”, and all of its columns are in use."
        )),
        None => Problem::new(format!(
            "The file has no column “{name}”. Its unused columns are {}.",
            quoted(&unused)
        )),
    })
}
