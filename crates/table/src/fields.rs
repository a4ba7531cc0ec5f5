//! The table's columns, and where the cells of each come from.

use super::{names::Names, source::Source};
use crate::base::{Note, Problem, limits};

#[derive(Clone, PartialEq)]
pub enum Origin {
    /// A column of the file.
    First(usize),
    /// A column of the table that is joined to it.
    Second(usize),
    /// The answers ticked in these columns of the table.
    Ticks(Vec<usize>),
    /// How many people a row of an unfolded summary stands for.
    People,
    /// Which of its file row's counts that is: by the first of their labels, or the second.
    Part(usize),
    /// By its place among the table's formulas.
    Formula(usize),
    /// Whether the second table has a row for it.
    Matched,
}

pub struct Fields {
    pub names: Names,
    pub origins: Vec<Origin>,
    /// Never used unasked, because other columns say the same.
    pub redundant: Vec<bool>,
}

impl Fields {
    pub fn of(source: &Source) -> Self {
        Self {
            names: source.names.clone(),
            origins: (0..source.width()).map(Origin::First).collect(),
            redundant: (0..source.width()).map(|index| source.is_redundant(index)).collect(),
        }
    }

    /// Adds a second table's columns, with a note on those whose names were taken.
    pub fn join(&mut self, second: &Source, columns: &[usize]) -> Result<Option<Note>, Problem> {
        let mut renamed = Vec::new();
        for &index in columns {
            let own = &second.names.shown[index];
            let mut name = own.clone();
            if self.names.is_taken(&name) {
                name = self.names.unused(format!("{own} (joined)"));
                renamed.push(name.clone());
            }
            self.push(&name, Origin::Second(index), second.is_redundant(index))?;
        }
        Ok((!renamed.is_empty()).then_some(Note::JoinedNamesChanged { columns: renamed }))
    }

    /// Adds a column that is made of others, and sets those aside.
    pub fn derive(&mut self, name: &str, origin: Origin, from: &[usize]) -> Result<(), Problem> {
        if name.trim().is_empty() || self.names.is_taken(name) {
            return Err(Problem::new(format!(
                "A new column cannot be called “{name}”. Choose a name that the file does not use."
            )));
        }
        for &index in from {
            self.redundant[index] = true;
        }
        self.push(name, origin, false)
    }

    fn push(&mut self, name: &str, origin: Origin, is_redundant: bool) -> Result<(), Problem> {
        if self.origins.len() >= limits::COLUMNS {
            return Err(limits::too_many_columns());
        }
        self.names.push(name);
        self.origins.push(origin);
        self.redundant.push(is_redundant);
        Ok(())
    }
}
