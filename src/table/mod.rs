//! Bytes → typed columns, and notes on how they were read.
//!
//! A table keeps the file's cells and types a column only when it is asked for. So memory stays
//! near the file's size, and a bad cell matters only to an audit that uses its column.

mod answers;
mod cautions;
mod cell;
mod column;
pub mod date;
mod decode;
mod delimited;
mod evidence;
mod fields;
mod footer;
mod gathering;
mod join;
mod label;
mod layout;
mod marks;
mod names;
pub mod number;
mod opening;
mod options;
mod records;
mod sample;
mod select_all;
mod sentinels;
mod separator;
mod sheet;
mod source;
mod spellings;
mod splitting;
mod subheader;
mod summary;
mod survey;
#[cfg(test)]
pub mod tests;
mod totals;
mod typing;
mod workbook;

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use crate::base::{Problem, Remedy, Totals};
pub use column::{Column, MISSING};
use fields::Fields;
use join::Joined;
pub use join::in_second_table;
pub use layout::Layout;
pub use opening::Files;
pub use options::{Join, ReadOptions, Summary};
use source::Source;
use summary::Unfolded;
use totals::Sign;

pub struct Table {
    source: Source,
    joined: Option<Joined>,
    unfolded: Option<Unfolded>,
    fields: Fields,
    options: ReadOptions,
    /// The rows that look like totals.
    totals: Vec<u32>,
    typed: RefCell<BTreeMap<usize, Rc<Column>>>,
    pub layout: Layout,
    pub sha256: String,
    /// Of the joined file. Another sheet of the same workbook has none of its own.
    pub second_sha256: Option<String>,
    pub encoding: &'static str,
    /// The sheet that was read, of all the workbook's `sheets`.
    pub sheet: Option<String>,
    pub sheets: Vec<String>,
    pub notes: Vec<String>,
}

impl Table {
    /// Takes on options that only change how cells are typed. False if the file must be read anew.
    pub fn adopt(&mut self, options: &ReadOptions) -> bool {
        if !self.options.same_shape(options) {
            return false;
        }
        if self.options != *options {
            self.options = options.clone();
            self.typed.get_mut().clear();
        }
        true
    }

    pub fn rows(&self) -> usize {
        self.source.survey.rows * self.parts()
    }

    /// How many rows each row of the file has become.
    fn parts(&self) -> usize {
        self.unfolded.as_ref().map_or(1, |unfolded| unfolded.parts.len())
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

    pub fn column(&self, name: &str) -> Result<Rc<Column>, Problem> {
        let index = self.find(name)?;
        self.load(&[index]);
        let column = self.typed.borrow()[&index].clone();
        column.flaw.clone().filter(|_| column.is_unusable).map_or(Ok(column), Err)
    }

    /// Types these columns in one pass over the text, so that `column` finds them ready.
    pub fn load(&self, indices: &[usize]) {
        let mut wanted = indices.to_vec();
        wanted.retain(|index| !self.typed.borrow().contains_key(index));
        wanted.sort_unstable();
        wanted.dedup();
        if !wanted.is_empty() {
            let columns = self.gather(&wanted, None);
            self.typed
                .borrow_mut()
                .extend(wanted.into_iter().zip(columns.into_iter().map(Rc::new)));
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
