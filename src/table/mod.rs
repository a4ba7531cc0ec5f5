//! Bytes → typed columns, and notes on how they were read.
//!
//! A table keeps the file's text and types a column only when it is asked for. So memory stays
//! near the file's size, and a bad cell matters only to an audit that uses its column.

mod column;
pub mod date;
mod decode;
mod evidence;
mod layout;
mod names;
pub mod number;
mod options;
mod records;
mod sample;
mod separator;
mod spellings;
mod survey;
#[cfg(test)]
pub mod tests;
mod totals;
mod typing;
mod workbook;

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use sha2::{Digest, Sha256};

use crate::base::{DecimalMark, Problem, Remedy, Totals, limits, text};
pub use column::{Column, MISSING};
pub use layout::Layout;
use names::Names;
pub use options::{ColumnOptions, ReadOptions};
use records::Records;
use spellings::Spellings;
use survey::Survey;
use totals::Sign;

pub struct Table {
    text: String,
    options: ReadOptions,
    survey: Survey,
    names: Names,
    /// The decimal mark that the file's unambiguous numbers use, for columns that cannot tell.
    decimal_hint: Option<DecimalMark>,
    typed: RefCell<BTreeMap<usize, Rc<Column>>>,
    pub layout: Layout,
    pub sha256: String,
    pub encoding: &'static str,
    pub sheets: Vec<String>,
    pub notes: Vec<String>,
}

/// In pieces, because a browser swaps in optimised code only between calls.
fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", bytes.chunks(1 << 16).fold(Sha256::new(), Sha256::chain_update).finalize())
}

impl Table {
    pub fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Self, Problem> {
        limits::check_file_size(bytes.len() as u64)?;
        let sha256 = sha256(&bytes);
        let (mut notes, mut sheets) = (Vec::new(), Vec::new());
        let is_workbook = workbook::is_workbook(&bytes);
        let (text, encoding, separator) = if is_workbook {
            let sheet = workbook::read(&bytes, options.sheet.as_deref())?;
            if sheet.all_names.len() > 1 {
                notes.push(format!("The sheet “{}” of the workbook was read.", sheet.name));
            }
            sheets = sheet.all_names;
            (sheet.text, "workbook", Some('\t'))
        } else {
            let (text, encoding) = decode::decode(bytes, options.encoding.as_deref())?;
            if options.encoding.is_none() && !encoding.starts_with("UTF") {
                notes.push(format!("The file is not UTF-8, and was read as {encoding}."));
            }
            (text, encoding, options.separator)
        };
        let layout = Layout::find(&text, separator, options)?;
        let survey = Survey::take(&text, &layout, options)?;
        let names = Names::new(&layout.header, &survey.same_as_namesake);
        notes.extend(layout.notes());
        notes.extend(survey.notes.iter().cloned());
        notes.extend(names.note());
        let mut table = Self {
            text,
            options: options.clone(),
            survey,
            names,
            decimal_hint: None,
            typed: RefCell::default(),
            layout,
            sha256,
            encoding,
            sheets,
            notes,
        };
        table.decimal_hint = evidence::mark_used(&table.first_rows(200));
        Ok(table)
    }

    /// Takes on options that only change how cells are typed. False if the file must be read anew.
    pub fn adopt(&mut self, options: &ReadOptions) -> bool {
        if !self.options.same_layout(options) {
            return false;
        }
        if self.options != *options {
            self.options = options.clone();
            self.typed.get_mut().clear();
        }
        true
    }

    pub fn rows(&self) -> usize {
        self.survey.rows
    }

    pub fn names(&self) -> &[String] {
        &self.names.shown
    }

    pub fn find(&self, name: &str) -> Result<usize, Problem> {
        self.names.find(name, self.layout.has_header)
    }

    /// True for an unnamed index or a copy of an earlier column, which are never used unasked.
    pub fn is_redundant(&self, index: usize) -> bool {
        self.survey.same_as_namesake[index] || (index == 0 && self.layout.has_unnamed_index)
    }

    /// Rows of another length that the options leave out.
    pub fn uneven_rows(&self) -> usize {
        self.survey.uneven_rows
    }

    /// The rows to drop as totals, once the user has said what to do with those that look so.
    pub fn totals_rows(&self) -> Result<&[u32], Problem> {
        let (column, sign) = match (&self.survey.first_total, self.options.totals) {
            (None, _) | (_, Some(Totals::Keep)) => return Ok(&[]),
            (_, Some(Totals::Drop)) => return Ok(&self.survey.totals),
            (Some(Sign::Label { column, label }), None) => (column, format!("says “{label}”")),
            (Some(Sign::Sum { column }), None) => {
                (column, "holds the sum of the rows above".into())
            }
        };
        Err(Problem::new(format!(
            "Row {} looks like a totals row: column “{}” {sign}. \
             Counting it as a person would distort the audit.",
            self.line_of(self.survey.totals[0] as usize),
            self.names.shown[*column],
        ))
        .offer(Remedy::Totals(Totals::Drop))
        .offer(Remedy::Totals(Totals::Keep)))
    }

    pub fn column(&self, name: &str) -> Result<Rc<Column>, Problem> {
        let index = self.find(name)?;
        self.load(&[index]);
        Ok(self.typed.borrow()[&index].clone())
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

    /// The columns over all rows, or over the listed ones, which must be in ascending order.
    pub fn gather(&self, indices: &[usize], listed: Option<&[u32]>) -> Vec<Column> {
        let count = listed.map_or(self.rows(), <[u32]>::len);
        let file_row = |position: usize| listed.map_or(position, |rows| rows[position] as usize);
        let dropped = self.totals_rows().unwrap_or_default();
        let mut spellings: Vec<_> = indices.iter().map(|_| Spellings::for_rows(count)).collect();
        let mut records = self.records();
        let (mut row, mut taken) = (0, 0);
        while taken < count && records.next_row(&self.layout) {
            if row == file_row(taken) {
                let is_total = dropped.binary_search(&(row as u32)).is_ok();
                for (column, &index) in spellings.iter_mut().zip(indices) {
                    column.push(if is_total { "" } else { records.cell(index) });
                }
                taken += 1;
            }
            row += 1;
        }
        let line_of = |position| self.line_of(file_row(position));
        let chosen = self.options.columns.iter().filter_map(|(name, options)| {
            Some((self.names.position(name, self.layout.has_header)?, *options))
        });
        let chosen: BTreeMap<_, _> = chosen.collect();
        let typed = spellings.into_iter().zip(indices).map(|(spellings, &index)| {
            let context = typing::Context {
                name: &self.names.shown[index],
                options: chosen.get(&index).copied().unwrap_or_default(),
                file: &self.options,
                decimal_hint: self.decimal_hint,
                comma_separated: self.layout.separator == b',',
                line_of: &line_of,
            };
            typing::type_column(spellings, &context)
        });
        typed.collect()
    }

    pub fn first_rows(&self, count: usize) -> Vec<Vec<String>> {
        let mut records = self.records();
        let mut rows = Vec::new();
        while rows.len() < count.min(self.rows()) && records.next_row(&self.layout) {
            let cells = (0..self.names().len()).map(|index| text::trim(records.cell(index)));
            rows.push(cells.map(str::to_owned).collect());
        }
        rows
    }

    /// The row's number as a spreadsheet or an editor shows it.
    pub fn line_of(&self, row: usize) -> usize {
        self.survey.line_of(row)
    }

    /// The line of every row, for files that the user joins back to the source.
    pub fn lines(&self) -> Vec<u32> {
        (0..self.rows()).map(|row| self.line_of(row) as u32).collect()
    }

    fn records(&self) -> Records<'_> {
        Records::new(&self.text, self.layout.data_start, self.layout.separator)
    }
}
