//! The open file, read again only when the settings call for it.

use super::keys::Keys;
use crate::{
    base::{Problem, limits},
    recipe::{Recipe, preview::Preview},
    table::{Files, ReadOptions, Table, in_second_table},
};

/// A file or a message, wherever it is kept.
pub trait Attachment {
    /// `what` names it in a refusal.
    fn read(&self, what: &str, limit: u64) -> Result<Vec<u8>, Problem>;
}

#[derive(Default)]
pub struct OpenTable {
    file: Option<Box<dyn Attachment>>,
    second: Option<Box<dyn Attachment>>,
    table: Option<Table>,
    preview: Option<(ReadOptions, Preview)>,
}

fn bytes_of(file: &Option<Box<dyn Attachment>>) -> Result<Option<Vec<u8>>, Problem> {
    file.as_ref().map(|file| file.read("file", limits::FILE_BYTES)).transpose()
}

impl OpenTable {
    pub fn of(file: Option<Box<dyn Attachment>>) -> Self {
        Self { file, ..Self::default() }
    }

    pub fn attach(&mut self, second: Option<Box<dyn Attachment>>) {
        *self = Self { file: self.file.take(), second, ..Self::default() };
    }

    pub fn is_open(&self) -> bool {
        self.file.is_some()
    }

    fn data(&self) -> Result<Vec<u8>, Problem> {
        bytes_of(&self.file)?.ok_or_else(|| Problem::new("No file is open."))
    }

    pub fn table(&mut self, recipe: &Recipe) -> Result<&Table, Problem> {
        let options = &recipe.read;
        // The old table goes first, so that two are never in memory.
        let kept = self.table.take().and_then(|mut table| table.adopt(options).then_some(table));
        let table = match kept {
            Some(table) => table,
            None => {
                let needs_second = options.join.as_ref().is_some_and(|join| !join.same_file);
                let second = if needs_second { bytes_of(&self.second)? } else { None };
                Table::open(Files { data: self.data()?, second }, options, &recipe.columns())?
            }
        };
        Ok(self.table.insert(table))
    }

    pub fn preview(&mut self, recipe: &Recipe) -> Result<Preview, Problem> {
        let preview = match self.preview.take().filter(|(known, _)| *known == recipe.read) {
            Some((_, preview)) => preview,
            None => Preview::of(self.table(recipe)?),
        };
        Ok(self.preview.insert((recipe.read.clone(), preview)).1.clone())
    }

    /// Reads the two tables apart, since a join with no key cannot be read.
    pub fn keys(&self, options: &ReadOptions) -> Result<Keys, Problem> {
        let join = options.join.clone().unwrap_or_default();
        let alone = ReadOptions {
            join: None,
            summary: None,
            tick_boxes: Default::default(),
            ..options.clone()
        };
        let first = Table::read(self.data()?, &alone)?.names().to_vec();
        let bytes = if join.same_file { Some(self.data()?) } else { bytes_of(&self.second)? };
        let second = Table::read(bytes.unwrap_or_default(), &options.for_second_table(&join));
        Ok(Keys::of(first, &second.map_err(in_second_table)?))
    }
}
