//! Who each row is, how many people it counts, and what it weighs.

use std::rc::Rc;

use crate::{
    base::{Exclusion, Note, Problem, Remedy},
    measure::tally::Cases,
    recipe::{Kept, Recipe, rows::Sieve},
    table::{Column, Listed, MISSING, Table},
};

const MOST_PEOPLE: f64 = 1e10;

pub fn amounts(table: &Table, name: &str) -> Result<Rc<Column>, Problem> {
    let column = table.column(name)?;
    column.require_amounts()?;
    Ok(column)
}

pub struct Census {
    counts: Option<Rc<Column>>,
    weights: Option<Rc<Column>>,
    persons: Option<Rc<Column>>,
}

impl Census {
    /// Where the recipe keeps one row for each person, the others leave `sieve`.
    pub fn new(
        table: &Table,
        recipe: &Recipe,
        sieve: &mut Sieve,
        notes: &mut Vec<Note>,
    ) -> Result<Self, Problem> {
        let numbers =
            |name: &Option<String>| name.as_ref().map(|name| amounts(table, name)).transpose();
        let persons = recipe.person.as_ref().map(|name| table.column(name)).transpose()?;
        let mut census =
            Self { counts: numbers(&recipe.count)?, weights: numbers(&recipe.weight)?, persons };
        if let Some(kept) = recipe.one_row_each
            && let Some(persons) = census.persons.take()
        {
            keep_one_row(&persons, kept, sieve)?;
        }
        if let Some(id) = recipe.id.as_ref().filter(|_| census.persons.is_none()) {
            require_unique(table, &*table.column(id)?, &sieve.rows)?;
        }
        if let Some(persons) = &census.persons {
            notes.push(Note::RowsArePersons { column: persons.name.clone() });
        }
        if let Some(weights) = &census.weights {
            notes.push(Note::Weighted { column: weights.name.clone() });
        }
        Ok(census)
    }

    pub fn listed<'a>(&'a self, rows: &'a [u32]) -> Listed<'a> {
        Listed { rows, counts: self.counts.as_deref(), weights: self.weights.as_deref() }
    }

    /// Drops the rows that count for no one.
    pub fn require(&self, table: &Table, sieve: &mut Sieve) -> Result<(), Problem> {
        for (column, what) in [(&self.counts, "a count of people"), (&self.weights, "a weight")] {
            let Some(column) = column else { continue };
            check_sizes(table, column, what, &sieve.rows)?;
            sieve.require(column)?;
            let reason = match table.options().summary {
                Some(_) => Exclusion::NoOne,
                None => Exclusion::Zero { column: column.name.clone() },
            };
            sieve.keep(false, reason, |row| column.number(row) != Some(0.0))?;
        }
        Ok(())
    }

    pub fn cases(&self, rows: &[u32]) -> Cases {
        let numbers =
            |column: &Rc<Column>| rows.iter().filter_map(|&row| column.number(row)).collect();
        let ids = |column: &Rc<Column>| rows.iter().map(|&row| person_of(column, row)).collect();
        Cases {
            people: self.counts.as_ref().map(numbers),
            weights: self.weights.as_ref().map(numbers),
            persons: self.persons.as_ref().map(ids),
            ..Cases::default()
        }
    }
}

/// A row with no identifier is a person of its own.
fn person_of(persons: &Column, row: u32) -> u32 {
    let code = persons.codes[row as usize];
    if code == MISSING { persons.distinct() as u32 + row } else { code }
}

fn require_unique(table: &Table, ids: &Column, rows: &[u32]) -> Result<(), Problem> {
    let mut first = vec![None; ids.distinct()];
    for &row in rows {
        if let Some(earlier) =
            first.get_mut(ids.codes[row as usize] as usize).and_then(|slot| slot.replace(row))
        {
            let [earlier, later] = [earlier, row].map(|row| table.line_of(row as usize));
            let problem = format!(
                "Rows {earlier} and {later} have the same id in “{}”. Correct the file, filter one of them out, or say that they are one person.",
                ids.name
            );
            return Err(Problem::new(problem).offer(Remedy::Person(ids.name.clone())));
        }
    }
    Ok(())
}

fn keep_one_row(persons: &Column, kept: Kept, sieve: &mut Sieve) -> Result<(), Problem> {
    let mut chosen = vec![None; persons.distinct() + persons.codes.len()];
    for &row in &sieve.rows {
        let slot = &mut chosen[person_of(persons, row) as usize];
        if kept == Kept::Last || slot.is_none() {
            *slot = Some(row);
        }
    }
    let reason =
        Exclusion::RepeatedPerson { column: persons.name.clone(), keeps_last: kept == Kept::Last };
    sieve.keep(true, reason, |row| chosen[person_of(persons, row) as usize] == Some(row))
}

fn check_sizes(table: &Table, column: &Column, what: &str, rows: &[u32]) -> Result<(), Problem> {
    let name = &column.name;
    if let Some(&row) = rows.iter().find(|&&row| column.number(row).is_some_and(|size| size < 0.0))
    {
        let line = table.line_of(row as usize);
        return Err(Problem::new(format!(
            "Row {line}, column “{name}”: {what} cannot be negative."
        )));
    }
    if rows.iter().filter_map(|&row| column.number(row)).sum::<f64>() > MOST_PEOPLE {
        return Err(Problem::new(format!(
            "The values in “{name}” add up to more than the limit of ten billion people."
        )));
    }
    Ok(())
}
