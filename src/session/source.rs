//! The open file, read again only when the settings call for it.

use crate::{
    base::{Problem, limits},
    protocol::keys::Keys,
    recipe::{Recipe, preview::Preview},
    table::{Files, Fingerprints, ReadOptions, Table, in_second_table, sha256},
};

/// A file or a message, wherever it is kept.
pub trait Attachment {
    /// `what` names it in a refusal.
    fn read(&self, what: &str, limit: u64) -> Result<Vec<u8>, Problem>;

    /// Has these bytes of its own hashed elsewhere, if it can.
    fn begin_hashing(&self, _bytes: &[u8]) {}

    /// None unless that has ended.
    fn sha256(&self) -> Option<String> {
        None
    }
}

#[derive(Default)]
pub struct OpenTable {
    file: Option<Box<dyn Attachment>>,
    second: Option<Box<dyn Attachment>>,
    table: Option<Table>,
    preview: Option<(ReadOptions, Preview)>,
    fingerprints: Option<Fingerprints>,
}

fn bytes_of(file: &Option<Box<dyn Attachment>>) -> Result<Option<Vec<u8>>, Problem> {
    let read = |file: &dyn Attachment| {
        file.read("file", limits::FILE_BYTES).inspect(|bytes| file.begin_hashing(bytes))
    };
    file.as_deref().map(read).transpose()
}

fn sha256_of(file: &Option<Box<dyn Attachment>>) -> Result<Option<String>, Problem> {
    let hash = |file: &dyn Attachment| match file.sha256() {
        Some(known) => Ok(known),
        None => file.read("file", limits::FILE_BYTES).map(|bytes| sha256([&bytes[..]])),
    };
    file.as_deref().map(hash).transpose()
}

fn needs_second(options: &ReadOptions) -> bool {
    options.join.as_ref().is_some_and(|join| !join.same_file)
}

impl OpenTable {
    pub fn of(file: Option<Box<dyn Attachment>>) -> Self {
        Self { file, ..Self::default() }
    }

    pub fn attach(&mut self, second: Option<Box<dyn Attachment>>) {
        *self = Self { file: self.file.take(), second, ..Self::default() };
    }

    fn data(&self) -> Result<Vec<u8>, Problem> {
        bytes_of(&self.file)?.ok_or_else(|| Problem::new("No file is open."))
    }

    pub fn table(&mut self, recipe: &Recipe) -> Result<&Table, Problem> {
        self.table_mut(recipe).map(|table| &*table)
    }

    pub fn table_mut(&mut self, recipe: &Recipe) -> Result<&mut Table, Problem> {
        let options = &recipe.read;
        // The old table goes first, so that two are never in memory.
        let kept = self.table.take().and_then(|mut table| table.adopt(options).then_some(table));
        let table = match kept {
            Some(table) => table,
            None => {
                let second = if needs_second(options) { bytes_of(&self.second)? } else { None };
                Table::open(Files { data: self.data()?, second }, options, &recipe.columns())?
            }
        };
        Ok(self.table.insert(table))
    }

    /// For a report. The hashes are asked for only now, since a browser has had time to work them out.
    pub fn signed_table(&mut self, recipe: &Recipe) -> Result<&mut Table, Problem> {
        let both = match self.fingerprints.take() {
            Some(known) => known,
            None => Fingerprints {
                data: sha256_of(&self.file)?.unwrap_or_default(),
                second: sha256_of(&self.second)?,
            },
        };
        let Fingerprints { data, second } = self.fingerprints.insert(both).clone();
        let table = self.table_mut(recipe)?;
        table.fingerprints =
            Fingerprints { data, second: second.filter(|_| needs_second(&recipe.read)) };
        Ok(table)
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
            formulas: Vec::new(),
            ..options.clone()
        };
        let first = Table::read(self.data()?, &alone)?.names().to_vec();
        let bytes = if join.same_file { Some(self.data()?) } else { bytes_of(&self.second)? };
        let second = Table::read(bytes.unwrap_or_default(), &options.for_second_table(&join));
        Ok(Keys::of(first, &second.map_err(in_second_table)?))
    }
}
