//! Some of the plan's rows, with each usable column as a few classes.

use std::{collections::BTreeSet, rc::Rc, sync::Arc};

use rand::{prelude::SliceRandom, seq::index};
use serde::{Deserialize, Serialize};

use crate::{
    base::{
        Kind,
        collect::{distinct, pick},
        vocabulary::{AGE, BIRTH, CREDIT, OTHER_PROTECTED, PAY, RACE, SEX, STANDING},
    },
    measure::{random::stream, regression::design::Predictor},
    recipe::{
        Recipe,
        class::Class,
        features,
        grouping::Grouping,
        plan::{Plan, controls, controls::Controls},
    },
    report::remark::Remark,
    table::{Column, Table},
};

const MOST_ROWS: usize = 30_000;
const MOST_COLUMNS: usize = 200;
const MOST_DRIVERS: usize = 40;
const MOST_CLASSES_AS_A_DRIVER: usize = 20;

#[derive(Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub classes: Vec<Class>,
    /// By place in the sample.
    pub codes: Vec<u16>,
    /// Its classes are bands or numbers in rising order, so that ranges of them make sense.
    pub is_ordered: bool,
    pub is_feature: bool,
}

pub struct Excerpt {
    pub rows: Vec<u32>,
    /// Places in the sample, shuffled.
    pub order: Vec<u32>,
    pub variables: Vec<Arc<Variable>>,
    /// The features with their own values, where there are scores to account for.
    pub features: Controls,
    /// Columns that would only restate the decision, or may restate the amount.
    pub telling: Vec<String>,
    pub notes: Vec<Remark>,
}

impl Excerpt {
    /// A sample of a large file keeps to `test`, where there are test rows.
    pub fn take(table: &Table, plan: &Plan, test: Option<&[u32]>) -> Option<Rc<Self>> {
        let recipe = &plan.recipe;
        if !recipe.explore || recipe.count.is_some() {
            return None;
        }
        let mut notes = Vec::new();
        let rows = draw_rows(plan, test, &mut notes);
        let mut order: Vec<_> = (0..rows.len() as u32).collect();
        order.shuffle(&mut stream(recipe.seed, "halves", &[]));
        let mut sample = Self {
            rows,
            order,
            variables: Vec::new(),
            features: Controls::default(),
            telling: Vec::new(),
            notes,
        };

        let feature_columns = features::candidates(table, recipe).ok()?;
        let unnamed = Recipe { features: Vec::new(), ..recipe.clone() };
        let others = features::candidates(table, &unnamed).ok()?;
        let mut indices = distinct(feature_columns.iter().copied().chain(others));
        if indices.len() > MOST_COLUMNS {
            indices.truncate(MOST_COLUMNS);
            sample.notes.push(Remark::SearchedColumns { columns: MOST_COLUMNS });
        }
        let table_rows: Vec<_> = sample.rows.iter().map(|&row| plan.rows[row as usize]).collect();
        let mut flawed = Vec::new();
        for (mut column, index) in
            table.gather(&indices, Some(&table_rows)).into_iter().zip(indices)
        {
            column.blank_sentinels();
            if features::objection(&column).is_none()
                && sample.add(&column, feature_columns.contains(&index), plan).is_none()
            {
                flawed.push(column.name);
            }
        }
        if !flawed.is_empty() {
            sample.notes.push(Remark::SearchSkippedFlawed { columns: flawed });
        }
        Some(Rc::new(sample))
    }

    /// None if the column cannot be read as classes.
    fn add(&mut self, column: &Column, is_feature: bool, plan: &Plan) -> Option<()> {
        let places: Vec<_> = (0..self.rows.len() as u32).collect();
        let Grouping { name, classes, codes, .. } = features::coarse(column, &places, 8)?;
        let decisions = self.rows.iter().map(|&row| plan.cases.decision(row as usize));
        let fine =
            plan.cases.decisions.as_ref().and_then(|_| features::coarse(column, &places, 32));
        let accepted = decisions.clone().map(|decision| Some(decision? == plan.favourable()));
        if fine.is_some_and(|fine| {
            features::gives_away(&fine, decisions) || features::follows_decision(&fine, accepted)
        }) || (plan.recipe.amount.is_some() && may_restate_amount(column))
        {
            self.telling.push(name.clone());
        }
        let is_ordered = column.kind != Kind::Text;
        let is_narrow = is_ordered || column.distinct() <= MOST_CLASSES_AS_A_DRIVER;
        if is_feature
            && is_narrow
            && plan.recipe.inputs().scores
            && self.features.names.len() < MOST_DRIVERS
        {
            self.features.add(&name, controls::predictor(column, &places).ok()?);
        }
        self.variables.push(Arc::new(Variable { name, classes, codes, is_ordered, is_feature }));
        Some(())
    }

    /// The places of the `table_rows` that are in the sample, and there the columns that could be
    /// further controls. None if there are no such columns.
    pub fn unused_columns(&self, plan: &Plan, table_rows: &[u32]) -> Option<(Vec<u32>, Controls)> {
        let used: Vec<_> = plan.recipe.adjust.iter().chain(plan.recipe.within.iter()).collect();
        let is_unused = |variable: &&Arc<Variable>| {
            let name = &variable.name;
            let is_protected =
                [SEX, RACE, AGE, BIRTH, OTHER_PROTECTED].iter().any(|it| it.is_in(name));
            !is_protected && !used.contains(&name) && !self.telling.contains(name)
        };
        self.variables.iter().find(is_unused)?;
        let (places, in_sample) = shared_places(table_rows, &pick(&plan.rows, &self.rows));
        let mut columns = Controls::default();
        for variable in self.variables.iter().filter(is_unused) {
            columns.add(&variable.name, Predictor::Classes(pick(&variable.codes, &in_sample)));
        }
        Some((places, columns))
    }

    pub fn of_attribute(&self, attribute: &Grouping) -> Variable {
        Variable {
            name: attribute.name.clone(),
            classes: attribute.classes.clone(),
            codes: self.rows.iter().map(|&row| attribute.codes[row as usize]).collect(),
            is_ordered: false,
            is_feature: false,
        }
    }
}

/// For the rows that are in both lists, their places in each.
pub(super) fn shared_places(rows: &[u32], sorted: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let found = |(place, row): (u32, &u32)| Some((place, sorted.binary_search(row).ok()? as u32));
    (0..).zip(rows).filter_map(found).unzip()
}

/// A total, a tax or a place in the pay range would explain any gap away. Nothing in a number's
/// values tells it from those, unless they are few and whole, as grades are.
fn may_restate_amount(column: &Column) -> bool {
    const MOST_GRADES: usize = 20;
    let could_be_grades =
        column.distinct() <= MOST_GRADES && column.numbers.iter().all(|it| it.fract() == 0.0);
    let could_be_money = column.kind == Kind::Number && !could_be_grades;
    let is_qualification = [STANDING, CREDIT].iter().any(|it| it.is_in(&column.name));
    (could_be_money || PAY.is_in(&column.name)) && !is_qualification
}

fn draw_rows(plan: &Plan, test: Option<&[u32]>, notes: &mut Vec<Remark>) -> Vec<u32> {
    let mut all: Vec<_> = (0..plan.rows.len() as u32).collect();
    if let Some(persons) = &plan.cases.persons {
        // With one row each, no person is in both halves of a search, or counts twice in a test.
        all.shuffle(&mut stream(plan.recipe.seed, "one row each", &[]));
        let mut seen = BTreeSet::new();
        all.retain(|&row| seen.insert(persons[row as usize]));
        all.sort_unstable();
        notes.push(Remark::SearchedOneRowEach);
    }
    if all.len() <= MOST_ROWS {
        return all;
    }
    if let Some(test) = test {
        all.retain(|row| test.binary_search(row).is_ok());
    }
    let (pool, mut random) = (all, stream(plan.recipe.seed, "sample", &[]));
    let picks = index::sample(&mut random, pool.len(), MOST_ROWS.min(pool.len()));
    let mut rows: Vec<_> = picks.into_iter().map(|at| pool[at]).collect();
    rows.sort_unstable();
    notes.push(Remark::SearchedRows { rows: rows.len() });
    rows
}
