//! What a plan holds for comparing stages, periods, rival scores and alternative models.

use std::rc::Rc;

use super::{people, periods::Periods, stages::Funnel};
use crate::{
    base::{
        Kind, Note, Problem, Topic,
        vocabulary::{AGE, BIRTH, OTHER_PROTECTED, RACE, SEX},
    },
    measure::{scores::Scores, tally::Cases},
    recipe::{
        Question, Recipe,
        features::{self, Chosen},
    },
    table::{Column, MISSING, Table},
};

#[derive(Default)]
pub struct Comparing {
    pub funnel: Option<Funnel>,
    pub periods: Option<Periods>,
    pub rivals: Vec<Rc<Column>>,
    /// What alternatives may learn from, which is never a protected attribute.
    pub features: Option<Chosen>,
}

impl Comparing {
    pub fn new(
        table: &Table,
        recipe: &Recipe,
        rows: &[u32],
        cases: &Cases,
        funnel: Option<Funnel>,
        notes: &mut Vec<Note>,
    ) -> Result<Self, Problem> {
        let periods = recipe.period.as_ref().map(|period| Periods::new(table, period, rows, notes));
        let periods = periods.transpose().map_err(|it| it.about(Topic::Comparing))?;
        let rivals = recipe.rivals.iter().map(|rival| people::amounts(table, &rival.column));
        let rivals = rivals.collect::<Result<_, _>>().map_err(|it| it.about(Topic::Comparing))?;
        let features =
            recipe.alternatives.map(|_| blind_features(table, recipe, rows, cases, notes));
        Ok(Self {
            funnel,
            periods,
            rivals,
            features: features.transpose().map_err(|it| it.about(Topic::Comparing))?,
        })
    }
}

fn blind_features(
    table: &Table,
    recipe: &Recipe,
    rows: &[u32],
    cases: &Cases,
    notes: &mut Vec<Note>,
) -> Result<Chosen, Problem> {
    const FEWEST_OF_EACH: usize = 25;
    let scores = cases.scores.as_ref().map(Scores::by_row);
    let is_scored = |row: usize| scores.as_ref().is_none_or(|scores| scores[row].is_some());
    let count = |side| {
        (0..rows.len()).filter(|&row| is_scored(row) && cases.outcome(row) == Some(side)).count()
    };
    if count(true).min(count(false)) < FEWEST_OF_EACH {
        return Err(Problem::new(format!(
            "The search for alternatives needs at least {FEWEST_OF_EACH} rows of each outcome."
        )));
    }
    let mut blind = recipe.clone();
    let mut protected =
        recipe.protected.iter().map(|it| &it.column).chain(recipe.intersections.iter().flatten());
    blind.features.retain(|name| !protected.clone().any(|it| it == name));
    if blind.features.is_empty() && protected.any(|name| recipe.features.contains(name)) {
        return Err(Problem::new(
            "Alternatives never use a protected attribute, and there is no other feature. Add some.",
        ));
    }
    // Nor is a column that looks protected, though this audit does not compare by it.
    let looks_protected = |name: &&String| {
        [SEX, RACE, AGE, BIRTH, OTHER_PROTECTED].iter().any(|words| words.is_in(name))
    };
    blind.not_features.extend(table.names().iter().filter(looks_protected).cloned());
    if blind.features.is_empty() && recipe.question() == Question::Decisions {
        blind.not_features.extend(known_only_afterwards(table, rows, cases));
    }
    features::choose(table, &blind, rows, notes)
}

/// Columns that tell who has an outcome, such as the action taken or the rate that was charged.
fn known_only_afterwards(table: &Table, rows: &[u32], cases: &Cases) -> Vec<String> {
    let has_outcome = || (0..rows.len()).map(|place| Some(cases.outcome(place).is_some()));
    let is_telling = |name: &&String| {
        let classes = table.column(name).ok().and_then(|column| {
            features::coarse(&column, rows, 2)
                .filter(|_| column.kind == Kind::Text || column.codes.contains(&MISSING))
        });
        classes.is_some_and(|classes| features::gives_away(&classes, has_outcome()))
    };
    table.names().iter().filter(is_telling).cloned().collect()
}
