//! The open file, read again only when the settings call for it.

use crate::{
    base::{Problem, limits},
    recipe::preview::Preview,
    table::{ReadOptions, Table},
};

/// A file or a message, wherever it is kept.
pub trait Attachment {
    /// `what` names it in a refusal.
    fn read(&self, what: &str, limit: u64) -> Result<Vec<u8>, Problem>;
}

#[derive(Default)]
pub struct OpenTable {
    file: Option<Box<dyn Attachment>>,
    table: Option<Table>,
    preview: Option<(ReadOptions, Preview)>,
}

impl OpenTable {
    pub fn of(file: Option<Box<dyn Attachment>>) -> Self {
        Self { file, ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        self.file.is_some()
    }

    pub fn table(&mut self, options: &ReadOptions) -> Result<&Table, Problem> {
        // The old table goes first, so that two are never in memory.
        let kept = self.table.take().and_then(|mut table| table.adopt(options).then_some(table));
        let table = match kept {
            Some(table) => table,
            None => {
                let file = self.file.as_ref().ok_or_else(|| Problem::new("No file is open."))?;
                Table::read(file.read("file", limits::FILE_BYTES)?, options)?
            }
        };
        Ok(self.table.insert(table))
    }

    pub fn preview(&mut self, options: &ReadOptions) -> Result<Preview, Problem> {
        let preview = match self.preview.take().filter(|(known, _)| known == options) {
            Some((_, preview)) => preview,
            None => Preview::of(self.table(options)?),
        };
        Ok(self.preview.insert((options.clone(), preview)).1.clone())
    }
}
