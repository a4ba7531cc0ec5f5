//! A table of counts, unfolded so that each of its rows becomes one for each count in it.

use std::rc::Rc;

use super::{
    cell::{Cell, Storage},
    column::Column,
    options::Summary,
    spellings::Spellings,
    suppression,
};
use crate::base::{Note, Problem};

/// The people whose decision is open count as not selected, until bounds are worked out.
pub const SIDES: [&str; 3] = [Summary::SELECTED, Summary::NOT_SELECTED, Summary::NOT_SELECTED];

pub struct Unfolded {
    /// What tells apart the rows that one row of the file becomes.
    pub parts: Vec<Vec<String>>,
    /// For each unfolded row.
    people: Vec<Option<f64>>,
    /// After the selected and the others, each group has a third part: the people whose decision a suppressed count leaves open.
    pub has_suppressed: bool,
    pub notes: Vec<Note>,
}

impl Unfolded {
    /// `counts` are the summary's columns, in the order of `Summary::columns`.
    pub fn new(
        summary: &Summary,
        counts: &[Rc<Column>],
        line_of: &dyn Fn(usize) -> usize,
    ) -> Result<Self, Problem> {
        let names: Vec<_> = counts.iter().map(|column| column.name.clone()).collect();
        // Groups may share their denominator.
        let may_recur =
            |at: usize| matches!(summary, Summary::Rates { .. }) && at.is_multiple_of(2);
        if let Some(twice) = names
            .iter()
            .enumerate()
            .find(|(at, name)| !may_recur(*at) && names[..*at].contains(name))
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
        let selected =
            counts.iter().skip(1).step_by(2).filter(|_| summary.decision_column().is_some());
        let suppressed: Vec<_> = selected.filter(|column| suppression::is_used(column)).collect();
        let sides = &SIDES[..if suppressed.is_empty() { 2 } else { 3 }];
        for column in counts {
            let has_only_bounds = suppressed.iter().any(|it| it.name == column.name)
                && column.words.iter().all(|word| suppression::bounds(word).is_some());
            if !has_only_bounds {
                column.require_counts()?;
            }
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
        let lacking = |row| {
            Some((row, counts.iter().find(|column| suppression::bounds_in(column, row).is_none())?))
        };
        let are_classes = !matches!(summary, Summary::Selected { .. });
        let about = |column: &Column, note: Note| match are_classes {
            true => Note::AboutClass { class: column.name.clone(), note: Box::new(note) },
            false => note,
        };
        let mut notes = Vec::new();
        for column in counts {
            notes.extend(column.notes.iter().map(|note| about(column, note.clone())));
        }
        notes.push(Note::CountsUnfolded { columns: names.clone(), are_classes });
        if let Some((row, column)) = (0..rows).filter(has_any).find_map(lacking) {
            let line = Some(line_of(row as usize));
            notes.push(about(column, Note::EmptyCount { column: column.name.clone(), line }));
        }
        let (parts, people): (Vec<_>, _) = match (summary, counts) {
            (Summary::Selected { .. }, [_, _]) => (
                sides.iter().map(|&side| vec![side.into()]).collect(),
                split(counts, sides.len(), &place)?,
            ),
            (Summary::Groups { .. }, [_, _, ..]) => {
                let across = |row| counts.iter().map(move |column| column.number(row));
                (
                    names.iter().map(|name| vec![name.clone()]).collect(),
                    (0..rows).flat_map(across).collect(),
                )
            }
            (Summary::Rates { groups, .. }, [_, _, _, ..]) => {
                let labels = groups.iter().flat_map(|rate| {
                    sides.iter().map(|&side| vec![rate.group.clone(), side.into()])
                });
                (labels.collect(), split(counts, sides.len(), &place)?)
            }
            (Summary::Selected { .. } | Summary::Groups { .. } | Summary::Rates { .. }, _) => {
                return Err(Problem::new(
                    "Name a column of counts for each of at least two groups.",
                ));
            }
        };
        notes.extend(
            suppressed.iter().map(|column| {
                about(column, Note::CountsSuppressed { column: column.name.clone() })
            }),
        );
        Ok(Self { parts, people, has_suppressed: !suppressed.is_empty(), notes })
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

    pub fn part_names(
        &self,
        level: usize,
        rows: impl ExactSizeIterator<Item = Option<u32>>,
    ) -> Spellings {
        let name = |row: u32| Cell::written(&self.parts[row as usize % self.parts.len()][level]);
        Spellings::of(rows.map(|row| row.map_or(Cell::EMPTY, name)))
    }
}

/// Each row's people on the first few `SIDES`, for each pair of a count and a number selected.
fn split(
    counts: &[Rc<Column>],
    sides: usize,
    place: &dyn Fn(u32, &Column) -> String,
) -> Result<Vec<Option<f64>>, Problem> {
    let pairs = counts.as_chunks().0;
    pairs.iter().try_for_each(|[all, selected]| check_selected(all, selected, place))?;
    let mut people = Vec::new();
    for row in 0..counts[0].codes.len() as u32 {
        for [all, selected] in pairs {
            let known = all.number(row).zip(suppression::bounds_in(selected, row));
            let known = known.map(|(all, bounds)| {
                let [least, most] = bounds.map(|it| it.min(all));
                [least, all - most, most - least]
            });
            people.extend((0..sides).map(|side| known.map(|it| it[side])));
        }
    }
    Ok(people)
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
