//! The columns that may properly matter, checked for what would make an adjusted gap meaningless.

use serde::{Deserialize, Serialize};

use super::groups::Groups;
use crate::{
    base::{
        Kind, Note, Problem,
        collect::distinct,
        text::{grouped, quoted},
    },
    measure::regression::{
        design::{Design, Predictor},
        forms,
        forms::Evidence,
        gram::Gram,
    },
    recipe::{Recipe, grouping::Grouping},
    table::{Column, Table},
};

/// A fit keeps a square of this size.
const MOST_TERMS: usize = 1_000;
const FEWEST_ROWS_A_TERM: usize = 2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Controls {
    pub names: Vec<String>,
    pub predictors: Vec<Predictor>,
    /// Those that the user wants as straight lines.
    pub linear: Vec<String>,
}

impl Controls {
    pub fn add(&mut self, name: &str, predictor: Predictor) {
        self.names.push(name.into());
        self.predictors.push(predictor);
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn select(&self, rows: &[u32]) -> Self {
        Self {
            names: self.names.clone(),
            predictors: self.predictors.iter().map(|it| it.select(rows)).collect(),
            linear: self.linear.clone(),
        }
    }

    /// With each number in the form that fits best.
    pub fn shaped(&self, evidence: &Evidence) -> Self {
        let is_free = |place: usize| !self.linear.contains(&self.names[place]);
        Self {
            names: self.names.clone(),
            predictors: forms::shaped(&self.predictors, is_free, evidence),
            linear: self.linear.clone(),
        }
    }

    pub fn without(mut self, names: &[String]) -> Self {
        while let Some(place) = self.names.iter().position(|name| names.contains(name)) {
            self.names.remove(place);
            self.predictors.remove(place);
        }
        self
    }

    /// The controls that have any of these terms.
    pub fn owners(&self, design: &Design, terms: &[usize]) -> Vec<&String> {
        let owning = self
            .names
            .iter()
            .zip(&design.spans)
            .filter(|(_, span)| terms.iter().any(|term| span.contains(term)));
        owning.map(|(name, _)| name).collect()
    }
}

/// Numbers as they are, and anything else as classes, of which the missing values are one.
pub fn predictor(column: &Column, rows: &[u32]) -> Result<Predictor, Problem> {
    if column.kind != Kind::Text && !column.looks_like_codes() {
        column.require_amounts()?;
        return Ok(Predictor::Numbers(rows.iter().map(|&row| column.number(row)).collect()));
    }
    if column.distinct() > MOST_TERMS {
        return Err(too_many_terms(&column.name, column.distinct(), MOST_TERMS));
    }
    let code = |&row: &u32| column.codes[row as usize].min(column.distinct() as u32) as u16;
    Ok(Predictor::Classes(rows.iter().map(code).collect()))
}

fn too_many_terms(widest: &str, terms: usize, most: usize) -> Problem {
    Problem::new(format!(
        "The controls need {} terms, and there is room for {}. Leave out “{widest}”, which needs the most, or use a coarser column.",
        grouped(terms as u64),
        grouped(most as u64),
    ))
}

/// The controls that the user named.
pub fn named(table: &Table, recipe: &Recipe, rows: &[u32]) -> Result<Controls, Problem> {
    let mut controls = Controls { linear: recipe.linear.clone(), ..Controls::default() };
    for name in distinct(&recipe.adjust) {
        controls.add(name, predictor(&*table.column(name)?, rows)?);
    }
    Ok(controls)
}

/// Controls always include the strata, so those need room too.
fn check_strata(controls: &Controls, rows: usize, within: &Grouping) -> Result<(), Problem> {
    let others = controls.clone().without(std::slice::from_ref(&within.name));
    let terms = Design::of(rows, &others.predictors).terms + within.classes.len();
    let most = MOST_TERMS.min(rows / FEWEST_ROWS_A_TERM);
    if terms <= most {
        return Ok(());
    }
    Err(Problem::new(format!(
        "The controls always include the strata. With “{}” they need {} terms, and there is room for {}. Use coarser strata, or leave out the strata or the controls.",
        within.name,
        grouped(terms as u64),
        grouped(most as u64)
    )))
}

/// Where an amount has strata and no controls, the strata are its control.
pub fn read(
    table: &Table,
    recipe: &Recipe,
    rows: &[u32],
    groups: &Groups,
    notes: &mut Vec<Note>,
) -> Result<Controls, Problem> {
    for name in distinct(&recipe.adjust) {
        let column = table.column(name)?;
        refuse_copy(table, recipe, &column)?;
        if column.looks_like_codes() {
            notes.push(Note::ControlCodes { column: name.clone() });
        }
    }
    let mut controls = named(table, recipe, rows)?;
    if !controls.is_empty() {
        check(&controls, rows.len(), groups, notes)?;
        groups.within.iter().try_for_each(|within| check_strata(&controls, rows.len(), within))?;
    } else if let Some(within) = groups.within.as_ref().filter(|_| recipe.amount.is_some()) {
        controls.add(&within.name, Predictor::Classes(within.codes.clone()));
        let is_attribute =
            |it: &Grouping| it.columns.iter().any(|name| within.columns.contains(name));
        if groups.attributes.iter().any(is_attribute)
            || check(&controls, rows.len(), groups, notes).is_err()
        {
            notes.push(Note::NoGapOverStrata { column: within.name.clone() });
            return Ok(Controls::default());
        }
    }
    Ok(controls)
}

/// A copy of what is audited would explain any gap away.
fn refuse_copy(table: &Table, recipe: &Recipe, control: &Column) -> Result<(), Problem> {
    const FEW_VALUES: usize = 50;
    let audited = (recipe.protected.iter().map(|it| &it.column))
        .chain(recipe.amount.iter().map(|it| &it.column))
        .chain(recipe.decision.iter().map(|it| &it.column))
        .chain(recipe.score.iter().filter(|_| !recipe.names_decisions()).map(|it| &it.column));
    for name in audited {
        let other = table.column(name)?;
        let is_renaming = || {
            distinct(control.codes.iter().zip(&other.codes)).len() == distinct(&other.codes).len()
        };
        let is_alike = control.distinct() == other.distinct() && control.distinct() > 1;
        if is_alike
            && (control.codes == other.codes || (control.distinct() <= FEW_VALUES && is_renaming()))
        {
            return Err(Problem::new(format!(
                "The control “{}” says the same as “{name}”, so it would explain any gap away. Leave it out of the controls.",
                control.name
            )));
        }
    }
    Ok(())
}

fn check(
    controls: &Controls,
    rows: usize,
    groups: &Groups,
    notes: &mut Vec<Note>,
) -> Result<(), Problem> {
    let design = Design::of(rows, &controls.predictors);
    let most = MOST_TERMS.min(rows / FEWEST_ROWS_A_TERM);
    if design.terms >= most {
        let widest = controls.names.iter().zip(&design.spans).max_by_key(|(_, span)| span.len());
        return Err(too_many_terms(widest.map_or("", |(name, _)| name), design.terms + 1, most));
    }
    let gram = |design: &Design| {
        Gram::new(design, &vec![1.0; rows]).map_err(|reason| {
            Problem::new(format!("The controls cannot be used, because {reason}."))
        })
    };
    check_repeats(controls, &design, &gram(&design)?, notes)?;
    notes.extend(
        controls.names.iter().zip(&controls.predictors).filter_map(|(name, it)| remark(name, it)),
    );

    for attribute in groups.attributes.iter().filter(|it| it.columns.len() == 1) {
        let mut design = design.clone();
        let terms: Vec<_> = design
            .add_classes(&attribute.codes, attribute.reference)
            .into_iter()
            .flatten()
            .collect();
        let gram = gram(&design)?;
        let confusions = gram.confusions();
        if let Some(Some(repeated)) = terms.iter().map(|&term| confusions[term]).reduce(Option::and)
        {
            return Err(Problem::new(format!(
                "The groups of “{}” do not overlap in {}: no one has a like to be compared with. Leave that control out, or use a coarser one.",
                attribute.name,
                quoted(&controls.owners(&design, &gram.parts_of(repeated))),
            )));
        }
    }
    Ok(())
}

fn check_repeats(
    controls: &Controls,
    design: &Design,
    gram: &Gram,
    notes: &mut Vec<Note>,
) -> Result<(), Problem> {
    for (name, span) in controls.names.iter().zip(&design.spans) {
        let repeated: Vec<_> = span.clone().filter(|&term| gram.is_repeated[term]).collect();
        let parts: Vec<_> = repeated.iter().flat_map(|&term| gram.parts_of(term)).collect();
        let mut others = controls.owners(design, &parts);
        others.retain(|other| *other != name);
        match (repeated.len() == span.len(), others.is_empty()) {
            (true, true) => {
                return Err(Problem::new(format!(
                    "The control “{name}” is the same for everyone. Leave it out of the controls."
                )));
            }
            (true, false) => {
                return Err(Problem::new(format!(
                    "The control “{name}” follows from {}, so the two cannot be told apart. Leave one of them out.",
                    quoted(&others)
                )));
            }
            (false, false) => {
                let others = others.into_iter().cloned().collect();
                notes.push(Note::ControlPartlyRepeats { column: name.clone(), others });
            }
            (false, true) => {}
        }
    }
    Ok(())
}

fn remark(name: &str, predictor: &Predictor) -> Option<Note> {
    match predictor {
        Predictor::Numbers(values) | Predictor::Curve(values, _) => {
            let missing = values.iter().filter(|value| value.is_none()).count();
            (missing > 0).then(|| Note::ControlMissing { column: name.into(), rows: missing })
        }
        Predictor::Classes(_) => {
            let alone = predictor.class_sizes().into_iter().filter(|&size| size == 1).count();
            (alone > 0).then(|| Note::ControlLoneClasses { column: name.into(), rows: alone })
        }
    }
}
