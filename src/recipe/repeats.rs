//! Signs that the rows are not independent people.

use super::Recipe;
use crate::{
    base::{
        Note, text,
        vocabulary::{IDENTIFIER, NUMBER, PERSON, WEIGHT},
    },
    table::{MISSING, Table},
};

pub use super::preview::Repeats;

/// So many cells, from the top of the file, are looked at.
const CELLS: usize = 600_000;

fn names_people(name: &str) -> bool {
    match &text::words(name)[..] {
        [only] => IDENTIFIER.is(only) || PERSON.is(only),
        [.., who, last] => (IDENTIFIER.is(last) || NUMBER.is(last)) && PERSON.is(who),
        [] => false,
    }
}

fn tally<Key: std::hash::Hash + Eq>(keys: impl Iterator<Item = Key>) -> Vec<usize> {
    let mut counts = hashbrown::HashMap::<_, usize>::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts.into_values().collect()
}

/// A column that names people, and repeats them.
pub fn likely_person(table: &Table) -> Option<String> {
    let rows: Vec<_> = (0..table.rows().min(CELLS / table.names().len().max(1)) as u32).collect();
    let repeats_people = |(index, name): &(usize, &String)| {
        names_people(name)
            && table.gather(&[*index], Some(&rows)).iter().any(|column| {
                let filled = column.codes.iter().filter(|&&code| code != MISSING).count();
                // Codes for a kind of person have few values, and are no identifiers.
                (10.max(filled / 100)..filled).contains(&column.distinct())
            })
    };
    table.names().iter().enumerate().find(repeats_people).map(|(_, name)| name.clone())
}

/// How many of the first rows repeat an earlier one, if that can hardly be chance.
fn duplicated(table: &Table, count: usize) -> usize {
    let are_many = |repeats: usize| repeats * 100 > count;
    // Most files begin with an identifier, which spares reading the other columns.
    let first = table.gather(&[0], Some(&(0..count as u32).collect::<Vec<_>>()));
    if first.iter().any(|column| !are_many(count.saturating_sub(column.distinct()))) {
        return 0;
    }
    let excerpt = table.first_rows(count);
    let rows = excerpt.rows();
    let duplicated = count - tally(rows.iter()).len();
    // The pairs of rows that would be equal if the columns were unrelated.
    let by_chance = || {
        let alike = |column: usize| {
            tally(rows.iter().map(|row| row[column])).iter().map(|n| n * n).sum::<usize>() as f64
        };
        let pairs = (count * count) as f64;
        (0..table.names().len()).fold(pairs / 2.0, |left, column| left * alike(column) / pairs)
    };
    if are_many(duplicated) && duplicated as f64 > 100.0 * by_chance() { duplicated } else { 0 }
}

impl Repeats {
    pub fn of(table: &Table) -> Self {
        let count = table.rows().min(CELLS / table.names().len().max(1));
        Self {
            likely_person: likely_person(table),
            duplicated: duplicated(table, count) as u32,
            rows_seen: count as u32,
        }
    }

    /// What the recipe has not yet allowed for.
    pub fn warnings(&self, recipe: &Recipe) -> Vec<Note> {
        let mut warnings = Vec::new();
        let are_single_rows =
            recipe.person.is_none() && recipe.count.is_none() && !recipe.design.is_set();
        if are_single_rows && let Some(column) = &self.likely_person {
            warnings.push(Note::PersonRepeats { column: column.clone() });
        }
        if are_single_rows && self.duplicated > 0 {
            warnings.push(Note::RowsDuplicated {
                duplicated: self.duplicated as usize,
                seen: self.rows_seen as usize,
            });
        }
        if let Some(column) = recipe.count.as_ref().filter(|name| WEIGHT.is_in(name)) {
            warnings.push(Note::CountNamedLikeWeight { column: column.clone() });
        }
        warnings
    }
}
