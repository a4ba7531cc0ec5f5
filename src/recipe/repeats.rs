//! Signs that the rows are not independent people.

use serde::{Deserialize, Serialize};

use super::Recipe;
use crate::{base::text, table::Table};

/// So many cells, from the top of the file, are looked at.
const CELLS: usize = 600_000;
const IDENTIFIER_WORDS: [&str; 7] = ["id", "uuid", "ssn", "email", "number", "no", "key"];
const PERSON_WORDS: [&str; 17] = [
    "person",
    "candidate",
    "applicant",
    "employee",
    "customer",
    "client",
    "user",
    "patient",
    "student",
    "borrower",
    "respondent",
    "participant",
    "subject",
    "member",
    "worker",
    "defendant",
    "individual",
];
const WEIGHT_WORDS: [&str; 9] =
    ["weight", "weights", "wt", "wgt", "fnlwgt", "pwgtp", "perwt", "wtfinl", "weighting"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Repeats {
    /// A column that names people, some of them more than once.
    pub likely_person: Option<String>,
    /// Rows that repeat an earlier one in every cell, where that can hardly be chance.
    duplicated: u32,
    rows_seen: u32,
}

fn names_people(name: &str) -> bool {
    let words = text::words(name);
    let is_among = |word: &String, list: &[&str]| list.contains(&word.as_str());
    match &words[..] {
        [only] => is_among(only, &IDENTIFIER_WORDS[..4]) || is_among(only, &PERSON_WORDS),
        [.., who, last] => is_among(last, &IDENTIFIER_WORDS) && is_among(who, &PERSON_WORDS),
        [] => false,
    }
}

fn tally<Key: std::hash::Hash + Eq>(keys: impl Iterator<Item = Key>) -> Vec<usize> {
    let mut counts = hashbrown::HashMap::<_, usize>::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts.into_values().collect()
}

impl Repeats {
    pub fn of(table: &Table) -> Self {
        let excerpt = table.first_rows(CELLS / table.names().len().max(1));
        let rows = excerpt.rows();
        let values = |column: usize| rows.iter().map(move |row| row[column]);
        let repeats_people = |(column, name): &(usize, &String)| {
            names_people(name) && {
                let counts = tally(values(*column).filter(|cell| !cell.is_empty()));
                let filled: usize = counts.iter().sum();
                // Codes for a kind of person have few values, and are no identifiers.
                counts.len() < filled && counts.len() >= 10.max(filled / 100)
            }
        };
        let likely_person =
            table.names().iter().enumerate().find(repeats_people).map(|it| it.1.clone());
        let duplicated = rows.len() - tally(rows.iter()).len();
        // The pairs of rows that would be equal if the columns were unrelated.
        let by_chance = || {
            let alike = |column| tally(values(column)).iter().map(|n| n * n).sum::<usize>() as f64;
            let pairs = (rows.len() * rows.len()) as f64;
            (0..table.names().len()).fold(pairs / 2.0, |left, column| left * alike(column) / pairs)
        };
        let is_striking = duplicated * 100 > rows.len() && duplicated as f64 > 100.0 * by_chance();
        Self {
            likely_person,
            duplicated: if is_striking { duplicated as u32 } else { 0 },
            rows_seen: rows.len() as u32,
        }
    }

    /// What the recipe has not yet allowed for.
    pub fn warnings(&self, recipe: &Recipe) -> Vec<String> {
        let mut warnings = Vec::new();
        let are_single_rows = recipe.person.is_none() && recipe.count.is_none();
        if are_single_rows && let Some(column) = &self.likely_person {
            warnings.push(format!("“{column}” repeats. If it says who each row is, name it as the person column: otherwise each row counts as another person, and the tests are too confident."));
        }
        if are_single_rows && self.duplicated > 0 {
            warnings.push(format!(
                "Among the {} looked at, an earlier row is repeated in every cell by {}. If those are copies, remove them: each counts as another person.",
                text::counted(self.rows_seen as usize, "row"),
                text::counted(self.duplicated as usize, "row"),
            ));
        }
        if let Some(column) =
            recipe.count.as_ref().filter(|name| text::has_word(name, &WEIGHT_WORDS))
        {
            warnings.push(format!("“{column}” is taken as a count of people, but is named like a survey weight. If it is one, name it as the weight: as a count it makes the tests far too confident."));
        }
        warnings
    }
}
