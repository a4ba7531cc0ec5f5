//! A table of counts, unfolded so that each of its rows becomes one for each count in it.

use std::rc::Rc;

use super::{
    cell::{Cell, Storage},
    column::Column,
    options::Summary,
    spellings::Spellings,
};
use crate::base::{
    Problem,
    text::{counted, quoted},
};

pub struct Unfolded {
    /// What tells apart the rows that one row of the file becomes.
    pub parts: Vec<String>,
    /// For each unfolded row.
    people: Vec<Option<f64>>,
    pub notes: Vec<String>,
}

impl Unfolded {
    /// `counts` are the summary's columns, in the order of `Summary::columns`.
    pub fn new(
        summary: &Summary,
        counts: &[Rc<Column>],
        line_of: &dyn Fn(usize) -> usize,
    ) -> Result<Self, Problem> {
        let names: Vec<_> = counts.iter().map(|column| column.name.clone()).collect();
        if let Some(twice) = names.iter().enumerate().find(|(at, name)| names[..*at].contains(name))
        {
            return Err(Problem::new(format!(
                "Column “{}” is named for two counts. Each needs a column of its own.",
                twice.1
            )));
        }
        let rows = counts.first().map_or(0, |column| column.codes.len()) as u32;
        let place = |row: u32, column: &Column| {
            format!("Row {}, column “{}”", line_of(row as usize), column.name)
        };
        let mut notes = Vec::new();
        for column in counts {
            column.require_counts()?;
            if let Some(row) =
                (0..rows).find(|&row| column.number(row).is_some_and(|count| count < 0.0))
            {
                return Err(Problem::new(format!(
                    "{}: a count of people cannot be negative.",
                    place(row, column)
                )));
            }
        }
        let has_any = |row: &u32| counts.iter().any(|column| column.number(*row).is_some());
        let lacking = |row| Some((row, counts.iter().find(|column| column.number(row).is_none())?));
        if let Some((row, column)) = (0..rows).filter(has_any).find_map(lacking) {
            notes.push(format!(
                "{}: an empty count is taken as unknown, and what depends on it is left out. Write 0 for nobody.",
                place(row, column)
            ));
        }
        let (parts, people): (Vec<_>, _) = match (summary, counts) {
            (Summary::Selected { .. }, [all, selected]) => {
                check_selected(all, selected, &place)?;
                let split = |row| match all.number(row).zip(selected.number(row)) {
                    Some((all, selected)) => [Some(selected), Some(all - selected)],
                    None => [None, None],
                };
                let parts = [Summary::SELECTED, Summary::NOT_SELECTED].map(String::from);
                (parts.to_vec(), (0..rows).flat_map(split).collect())
            }
            (Summary::Groups { .. }, [_, _, ..]) => {
                let across = |row| counts.iter().map(move |column| column.number(row));
                (names.clone(), (0..rows).flat_map(across).collect())
            }
            (Summary::Selected { .. } | Summary::Groups { .. }, _) => {
                return Err(Problem::new(
                    "Name a column of counts for each of at least two groups.",
                ));
            }
        };
        notes.insert(
            0,
            format!(
                "{} were read as counts of people, so each row of the file became {}.",
                quoted(&names),
                counted(parts.len(), "row"),
            ),
        );
        Ok(Self { parts, people, notes })
    }

    /// The count of each of these unfolded rows.
    pub fn people(&self, rows: impl ExactSizeIterator<Item = Option<u32>>) -> Spellings {
        let mut cells = Spellings::for_rows(rows.len());
        for row in rows {
            match row.and_then(|row| self.people[row as usize]) {
                Some(count) => cells.push(Cell { text: &count.to_string(), form: Storage::Number }),
                None => cells.push(Cell::EMPTY),
            }
        }
        cells
    }

    pub fn part_names(&self, rows: impl ExactSizeIterator<Item = Option<u32>>) -> Spellings {
        let name = |row: u32| Cell::written(&self.parts[row as usize % self.parts.len()]);
        Spellings::of(rows.map(|row| row.map_or(Cell::EMPTY, name)))
    }
}

fn check_selected(
    all: &Column,
    selected: &Column,
    place: &dyn Fn(u32, &Column) -> String,
) -> Result<(), Problem> {
    let counts_are_whole = all.numbers.iter().all(|count| count.fract() == 0.0);
    for row in 0..all.codes.len() as u32 {
        let Some((people, chosen)) = all.number(row).zip(selected.number(row)) else { continue };
        let fault = if chosen > people {
            format!("{chosen} is more than the {people} in “{}”", all.name)
        } else if counts_are_whole && chosen.fract() != 0.0 {
            format!("{chosen} looks like a rate")
        } else {
            continue;
        };
        return Err(Problem::new(format!(
            "{}: {fault}. It must be how many of the row's people were selected.",
            place(row, selected)
        )));
    }
    Ok(())
}
