//! Workbooks in the .xlsx, .xls and .ods formats, as sheets of typed cells.

mod archive;
pub mod choice;
mod markup;
mod repeats;
mod shared_texts;
mod values;

use std::{collections::BTreeSet, io::Cursor};

use archive::Archive;
use calamine::{Data, DataRef, Ods, Range, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};

use self::markup::Markup;
use super::{
    cell::{Cell, Storage},
    sheet::{Sheet, damaged},
};
use crate::base::{Problem, limits, order::Arrange};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const XLS_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

type Bytes<'a> = Cursor<&'a [u8]>;

pub struct Workbook<'a> {
    format: Format<'a>,
    /// The visible ones first.
    pub tabs: Vec<Tab>,
}

pub struct Tab {
    pub name: String,
    pub is_visible: bool,
}

enum Format<'a> {
    Xlsx { book: Box<Xlsx<Bytes<'a>>>, archive: Archive<'a> },
    Xls(Box<Xls<Bytes<'a>>>),
    Ods(Box<Ods<Bytes<'a>>>),
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(XLS_SIGNATURE)
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Problem> {
        let format = Format::open(bytes)?;
        let sheets = match &format {
            Format::Xlsx { book, .. } => book.sheets_metadata(),
            Format::Xls(book) => book.sheets_metadata(),
            Format::Ods(book) => book.sheets_metadata(),
        };
        let mut tabs: Vec<_> = (sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet))
            .map(|sheet| Tab {
                name: sheet.name.clone(),
                is_visible: sheet.visible == SheetVisible::Visible,
            })
            .collect();
        if tabs.is_empty() {
            return Err(damaged("it has no sheet of cells"));
        }
        tabs.arrange_by_key(|tab| !tab.is_visible);
        Ok(Self { format, tabs })
    }

    pub fn names(&self) -> Vec<String> {
        self.tabs.iter().map(|tab| tab.name.clone()).collect()
    }

    fn sheet(&mut self, name: &str) -> Result<Sheet, Problem> {
        match &mut self.format {
            Format::Xlsx { book, archive } => {
                let sheet = streamed(book, name, archive.asks_to_recalculate())?;
                let Markup { hidden_rows, merged } = Markup::of(archive, name)?;
                let mut sheet = sheet.with_merged(&merged)?;
                sheet.hidden_rows = hidden_rows;
                Ok(sheet)
            }
            Format::Xls(book) => {
                let merged = book.merge_cells_by_sheet_name(name).unwrap_or_default();
                let merged: Vec<_> = merged.iter().map(|it| [it.start, it.end]).collect();
                from_range(&book.worksheet_range(name).map_err(damaged)?)?.with_merged(&merged)
            }
            Format::Ods(book) => from_range(&book.worksheet_range(name).map_err(damaged)?),
        }
    }
}

impl<'a> Format<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, Problem> {
        if bytes.starts_with(XLS_SIGNATURE) {
            shared_texts::check(bytes)?;
            let mut options = XlsOptions::default();
            options.max_cells = limits::GRID_CELLS as usize;
            let book = Xls::new_with_options(Cursor::new(bytes), options).map_err(damaged)?;
            return Ok(Self::Xls(Box::new(book)));
        }
        let mut archive = Archive::open(bytes)?;
        if archive.is_open_document() {
            archive.contents_of_open_document().try_for_each(|xml| repeats::check(&xml?))?;
            return Ok(Self::Ods(Box::new(Ods::new(Cursor::new(bytes)).map_err(damaged)?)));
        }
        let book = Box::new(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?);
        Ok(Self::Xlsx { book, archive })
    }
}

/// Programs that write formulas without calculating them store 0 or nothing as each result, and
/// ask for the workbook to be recalculated. One other result shows that a column was calculated.
fn streamed(
    book: &mut Xlsx<Bytes>,
    name: &str,
    asks_to_recalculate: bool,
) -> Result<Sheet, Problem> {
    let amounts = cells_with_a_unit(book, name)?;
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    let (mut sheet, mut calculated) = (Sheet::default(), BTreeSet::new());
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let value = match cell.value {
            DataRef::DateTime(serial) if amounts.binary_search(&cell.pos).is_ok() => {
                DataRef::Float(serial.as_f64())
            }
            other => other,
        };
        let (text, mut form) = values::spell(&value);
        if asks_to_recalculate && cell.formula.is_some() {
            if ["", "0"].contains(&&*text) {
                form = Storage::Uncalculated;
            } else {
                calculated.insert(cell.pos.1 as usize);
            }
        }
        sheet.push(cell.pos, Cell { text: &text, form })?;
    }
    sheet.trust_formulas(|column| calculated.contains(&column));
    Ok(sheet)
}

/// The workbook library takes the letters of a format such as `#,##0 EUR` for those of a date.
fn cells_with_a_unit(book: &mut Xlsx<Bytes>, name: &str) -> Result<Vec<(u32, u32)>, Problem> {
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    let has_unit: Vec<_> = cells
        .styles()
        .iter()
        .map(|style| style.number_format.iter().any(|it| values::has_unit(&it.format_code)))
        .collect();
    let mut found = Vec::new();
    while has_unit.contains(&true)
        && let Some((row, column, style)) = cells.next_style_id().map_err(damaged)?
    {
        found.extend((has_unit.get(style) == Some(&true)).then_some((row, column)));
    }
    Ok(found)
}

fn from_range(range: &Range<Data>) -> Result<Sheet, Problem> {
    let (top, left) = range.start().unwrap_or_default();
    let mut sheet = Sheet::default();
    for (row, column, value) in range.used_cells() {
        let value = values::borrowed(value);
        let (text, form) = values::spell(&value);
        let place = (top.saturating_add(row as u32), left.saturating_add(column as u32));
        sheet.push(place, Cell { text: &text, form })?;
    }
    Ok(sheet)
}
