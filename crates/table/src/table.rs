//! A file that has been read, whose columns are typed on demand.

use std::{cell::RefCell, rc::Rc};

use super::{
    column::Column,
    fields::{Fields, Origin},
    fingerprint::Fingerprints,
    join::{Dispute, Joined},
    layout::Layout,
    options::ReadOptions,
    source::Source,
    store::{MOST_WHOLE_CELLS, Store},
    summary::{SIDES, Unfolded},
    totals::Sign,
};
use crate::{
    base::{Note, Problem, Remedy, Totals},
    formula::tree::Parsed,
};

pub struct Table {
    pub(super) source: Source,
    pub(super) joined: Option<Joined>,
    pub(super) unfolded: Option<Unfolded>,
    pub(super) fields: Fields,
    pub(super) formulas: Vec<Parsed>,
    pub(super) options: ReadOptions,
    /// The rows that look like totals.
    pub(super) totals: Vec<u32>,
    pub(super) typed: RefCell<Store>,
    pub layout: Layout,
    /// Empty until whoever opened the table has set them.
    pub fingerprints: Fingerprints,
    pub encoding: &'static str,
    /// The sheet that was read, of all the workbook's `sheets`.
    pub sheet: Option<String>,
    pub sheets: Vec<String>,
    pub notes: Vec<Note>,
}

impl Table {
    /// Takes on options that only change how cells are typed. False if the file must be read anew.
    pub fn adopt(&mut self, options: &ReadOptions) -> bool {
        if !self.options.same_shape(options) {
            return false;
        }
        if self.options != *options {
            self.options = options.clone();
            self.typed.take();
        }
        true
    }

    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    pub fn rows(&self) -> usize {
        self.source.survey.rows * self.parts()
    }

    /// How many rows each row of the file has become.
    pub(super) fn parts(&self) -> usize {
        self.unfolded.as_ref().map_or(1, |unfolded| unfolded.parts.len())
    }

    /// The first of the rows that each row of the file has become.
    pub fn rows_of_file(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        (0..self.rows()).step_by(self.parts())
    }

    /// True for a format whose columns have types.
    pub fn is_typed(&self) -> bool {
        self.source.values(0).is_some()
    }

    pub fn names(&self) -> &[String] {
        &self.fields.names.shown
    }

    pub fn find(&self, name: &str) -> Result<usize, Problem> {
        self.fields
            .names
            .find(name)
            .map_err(|problem| self.source.provenance.suggest_sheets(problem))
    }

    /// True for an unnamed index, a copy of an earlier column, or a column that another was made
    /// of. These are never used unasked.
    pub fn is_redundant(&self, index: usize) -> bool {
        self.fields.redundant[index]
    }

    /// Rows of another length that the options leave out.
    pub fn uneven_rows(&self) -> usize {
        self.source.survey.uneven_rows
    }

    /// The rows to drop as totals, once the user has said what to do with those that look so.
    pub fn totals_rows(&self) -> Result<&[u32], Problem> {
        let (column, sign) = match (&self.source.survey.first_total, self.options.totals) {
            (None, _) | (_, Some(Totals::Keep)) => return Ok(&[]),
            (_, Some(Totals::Drop)) => return Ok(&self.totals),
            (Some(Sign::Label { column, label }), None) => (column, format!("says “{label}”")),
            (Some(Sign::Sum { column }), None) => {
                (column, "holds the sum of the rows above".into())
            }
        };
        Err(Problem::new(format!(
            "Row {} looks like a totals row: column “{}” {sign}. \
             Counting it as a person would distort the audit.",
            self.line_of(self.totals[0] as usize),
            self.names()[*column],
        ))
        .offer(Remedy::Totals(Totals::Drop))
        .offer(Remedy::Totals(Totals::Keep)))
    }

    /// In ascending order.
    pub fn hidden_rows(&self) -> Vec<u32> {
        let parts = self.parts() as u32;
        let mut rows: Vec<_> = self
            .source
            .hidden_rows()
            .into_iter()
            .flat_map(|row| row * parts..(row + 1) * parts)
            .collect();
        rows.sort_unstable();
        rows
    }

    /// For each row, whether it counts people whose decision a suppressed count leaves open.
    pub fn suppressed(&self) -> Option<impl Fn(u32) -> bool + use<>> {
        let is_last_side = |row| (row as usize + 1).is_multiple_of(SIDES.len());
        self.unfolded.as_ref()?.has_suppressed.then_some(is_last_side)
    }

    /// For a column of the second table, how many of its rows were taken for copies of others.
    pub fn joined_repeats(&self, name: &str) -> Option<usize> {
        matches!(self.fields.origins[self.find(name).ok()?], Origin::Second(_))
            .then_some(self.joined.as_ref()?.repeats)
    }

    pub fn disputed_key(&self) -> Option<&Dispute> {
        self.joined.as_ref()?.dispute.as_ref()
    }

    pub fn column(&self, name: &str) -> Result<Rc<Column>, Problem> {
        let index = self.find(name)?;
        self.load(&[index]);
        let column = self.typed.borrow().get(index);
        column.flaw.clone().filter(|_| column.is_unusable).map_or(Ok(column), Err)
    }

    /// Types these columns in few passes over the text, so that `column` finds them ready.
    pub fn load(&self, indices: &[usize]) {
        let mut wanted = indices.to_vec();
        wanted.retain(|index| !self.typed.borrow().has(*index));
        wanted.sort_unstable();
        wanted.dedup();
        for batch in wanted.chunks((MOST_WHOLE_CELLS / self.rows().max(1)).max(1)) {
            for (&index, column) in batch.iter().zip(self.gather(batch, None)) {
                self.typed.borrow_mut().keep(index, column);
            }
        }
    }

    /// The row's number as a spreadsheet or an editor shows it. The rows that were unfolded from
    /// one share its number.
    pub fn line_of(&self, row: usize) -> usize {
        self.source.survey.line_of(row / self.parts())
    }

    /// The line of every row, for files that the user joins back to the source.
    pub fn lines(&self) -> Vec<u32> {
        (0..self.rows()).map(|row| self.line_of(row) as u32).collect()
    }
}
