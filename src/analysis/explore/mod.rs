//! Searches over the columns that the audit does not otherwise use: proxies and hidden subgroups.

mod proxies;
mod subgroups;

use rand::seq::{SliceRandom, index};

use crate::{
    base::{
        Kind,
        text::{grouped, quoted},
    },
    measure::random::stream,
    recipe::{Desirability, Mode, Recipe, features, grouping::Grouping, plan::Plan},
    report::Report,
    table::Table,
};

const MOST_ROWS: usize = 30_000;
const MOST_COLUMNS: usize = 200;

pub struct Variable {
    pub classes: Grouping,
    /// Its classes are bands or numbers in rising order, so that ranges of them make sense.
    pub is_ordered: bool,
    pub is_feature: bool,
}

/// Some of the plan's rows, with each usable column as a few classes.
pub struct Sample {
    rows: Vec<u32>,
    variables: Vec<Variable>,
    /// Columns from which the decision can be read, which would only restate it.
    telling: Vec<String>,
    notes: Vec<String>,
}

impl Sample {
    /// `test` is the first run's test rows, which a sample of a large file keeps to.
    pub fn take(table: &Table, plan: &Plan, test: Option<&[u32]>) -> Option<Self> {
        let recipe = &plan.recipe;
        if !recipe.explore || recipe.mode() == Mode::Balance || recipe.count.is_some() {
            return None;
        }
        let mut notes = Vec::new();
        let mut rows: Vec<_> = (0..plan.rows.len() as u32).collect();
        if rows.len() > MOST_ROWS {
            let pool = test.unwrap_or(&rows);
            let picks = index::sample(
                &mut stream(recipe.seed, "sample", &[]),
                pool.len(),
                MOST_ROWS.min(pool.len()),
            );
            rows = picks.into_iter().map(|at| pool[at]).collect();
            rows.sort_unstable();
            notes.push(format!(
                "Proxies and hidden subgroups were searched for in {} rows drawn at random.",
                grouped(rows.len() as u64)
            ));
        }
        let feature_columns = features::candidates(table, recipe).ok()?;
        let mut indices = feature_columns.clone();
        let others =
            features::candidates(table, &Recipe { features: Vec::new(), ..recipe.clone() }).ok()?;
        indices.extend(others.into_iter().filter(|index| !feature_columns.contains(index)));
        if indices.len() > MOST_COLUMNS {
            notes.push(format!("Proxies and hidden subgroups were searched for in the first {MOST_COLUMNS} columns."));
        }
        let table_rows: Vec<_> = rows.iter().map(|&row| plan.rows[row as usize]).collect();
        let places: Vec<_> = (0..rows.len() as u32).collect();
        let (mut variables, mut telling, mut flawed) = (Vec::new(), Vec::new(), Vec::new());
        indices.truncate(MOST_COLUMNS);
        for (column, index) in table.gather(&indices, Some(&table_rows)).into_iter().zip(indices) {
            if features::objection(&column).is_some() {
                continue;
            }
            let Some(classes) = features::coarse(&column, &places, 8) else {
                flawed.push(column.name);
                continue;
            };
            if let (Some(decisions), Some(fine)) =
                (&plan.cases.decisions, features::coarse(&column, &places, 32))
                && features::gives_away(
                    &fine,
                    rows.iter().map(|&row| Some(decisions[row as usize])),
                )
            {
                telling.push(column.name.clone());
            }
            variables.push(Variable {
                classes,
                is_ordered: column.kind != Kind::Text,
                is_feature: feature_columns.contains(&index),
            });
        }
        if !flawed.is_empty() {
            notes.push(format!("The search for proxies and subgroups passed over {}, where some cells cannot be read.", quoted(&flawed)));
        }
        Some(Self { rows, variables, telling, notes })
    }

    /// `predicted` is a model's decisions and the rows that they are for; without it the given decisions are searched.
    pub fn search(
        mut self,
        plan: &Plan,
        predicted: Option<(Vec<bool>, Vec<u32>)>,
        report: &mut Report,
    ) {
        let mut order: Vec<_> = (0..self.rows.len() as u32).collect();
        order.shuffle(&mut stream(plan.recipe.seed, "halves", &[]));
        let in_sample = |attribute: &Grouping| Grouping {
            codes: self.rows.iter().map(|&row| attribute.codes[row as usize]).collect(),
            ..attribute.clone()
        };
        let attributes: Vec<_> = plan.attributes.iter().map(in_sample).collect();
        for attribute in &attributes {
            report.proxies.extend(proxies::measure(attribute, &self.variables, &order));
        }
        report.notes.append(&mut self.notes);
        let (Some(positive_is), None, 1..) =
            (plan.recipe.positive_is, plan.recipe.smallest_group, plan.recipe.draws)
        else {
            return;
        };
        let favourable = positive_is == Desirability::Good;
        let decision = |row: u32| match &predicted {
            Some((decisions, rows)) => Some(decisions[rows.binary_search(&row).ok()?]),
            None => Some(plan.cases.decisions.as_ref()?[row as usize]),
        };
        // Where outcomes are known, worse treatment is a wrong decision against the person.
        let by_outcome = report.recipe.outcome.is_some()
            && [false, true].iter().all(|&side| {
                self.rows.iter().any(|&row| {
                    decision(row) == Some(side) && plan.cases.outcome(row as usize).is_some()
                })
            });
        let harmed = |&place: &u32| {
            let row = self.rows[place as usize];
            let counts = !by_outcome || plan.cases.outcome(row as usize) == Some(favourable);
            Some((place, decision(row).filter(|_| counts)? != favourable))
        };
        let people: Vec<_> = order.iter().filter_map(harmed).collect();
        self.variables.retain(|variable| {
            !self.telling.contains(&variable.classes.name)
                && attributes.iter().all(|a| a.name != variable.classes.name)
        });
        if !self.telling.is_empty() {
            report.notes.push(format!("The decision can almost be read from {}, which the search for subgroups therefore passed over.", quoted(&self.telling)));
        }
        let singles = attributes.into_iter().take_while(|attribute| {
            plan.recipe.protected.iter().any(|own| own.column == attribute.name)
        });
        self.variables.splice(
            0..0,
            singles.map(|classes| Variable { classes, is_ordered: false, is_feature: false }),
        );
        let among =
            if by_outcome { plan.outcome_wording[usize::from(!favourable)].as_str() } else { "" };
        report.subgroups = subgroups::search(&self.variables, &people, among);
    }
}
