//! One table as its file holds it, before anything is joined to it or made of it.

use evenhand_base::text::{fold, trim};
use evenhand_extras::{Format, Frame, Values};

use super::{
    cell::{Cell, Storage},
    decode, evidence,
    layout::Layout,
    names::Names,
    options::ReadOptions,
    records::Content,
    spellings::Spellings,
    survey::Survey,
    workbook::{
        Workbook,
        choice::{Wish, offer_sheets},
        is_workbook,
    },
};
use crate::{
    base::{DecimalMark, Note, Problem},
    framed,
    packing::{self, Unpacked},
};

enum Body {
    Untyped(Content),
    Typed(Frame),
}

pub struct Source {
    body: Body,
    pub layout: Layout,
    pub survey: Survey,
    pub names: Names,
    pub provenance: Provenance,
    /// The decimal mark that the file's unambiguous numbers use, for columns that cannot tell.
    pub decimal_hint: Option<DecimalMark>,
}

#[derive(Default)]
pub struct Provenance {
    pub encoding: &'static str,
    /// The encoding is a legacy one that the user did not name.
    pub is_guessed: bool,
    pub sheet: Option<String>,
    pub sheets: Vec<String>,
}

impl Source {
    pub fn read(bytes: Vec<u8>, options: &ReadOptions, wish: Wish) -> Result<Self, Problem> {
        let Unpacked { bytes, member, members } = packing::unpack(bytes, options.sheet.as_deref())?;
        // The name that chose among a zip's tables is no sheet of the one that it chose.
        let options = ReadOptions {
            sheet: options
                .sheet
                .clone()
                .filter(|name| member.as_deref().map(fold) != Some(fold(name))),
            ..options.clone()
        };
        let mut source = Self::of_unpacked(bytes, &options, wish)?;
        if members.len() > 1 {
            (source.provenance.sheet, source.provenance.sheets) = (member, members);
        }
        Ok(source)
    }

    pub fn of_frame(mut frame: Frame, format: &'static str) -> Result<Self, Problem> {
        if frame.rows == 0 || frame.columns.is_empty() {
            return Err(Problem::new(format!(
                "The {format} file has no rows of single values. Choose one with a row for each person."
            )));
        }
        let header: Vec<_> = frame.columns.iter().map(|(name, _)| trim(name).to_owned()).collect();
        let mut survey = Survey::of_frame(frame.rows, header.len());
        survey.notes.extend(
            (!frame.skipped.is_empty())
                .then(|| Note::NestedSkipped { columns: std::mem::take(&mut frame.skipped) }),
        );
        Ok(Self {
            names: Names::new(&header, &survey.same_as_namesake, true),
            layout: Layout::of_names(header),
            survey,
            provenance: Provenance { encoding: format, ..Provenance::default() },
            decimal_hint: None,
            body: Body::Typed(frame),
        })
    }

    /// A column of a typed format.
    pub fn values(&self, index: usize) -> Option<&Values> {
        let Body::Typed(frame) = &self.body else { return None };
        Some(&frame.columns[index].1)
    }

    fn of_unpacked(bytes: Vec<u8>, options: &ReadOptions, wish: Wish) -> Result<Self, Problem> {
        if let Some(format) = Format::of(&bytes) {
            return Self::of_frame(evenhand_extras::read(format, bytes)?, format.name());
        }
        if is_workbook(&bytes) {
            return Self::of_workbook(&mut Workbook::open(&bytes)?, options, wish);
        }
        let (text, encoding) = decode::decode(bytes, options.encoding.as_deref())?;
        let is_guessed = options.encoding.is_none() && !encoding.starts_with("UTF");
        let layout = Layout::of_text(&text, options)?;
        let provenance = Provenance { encoding, is_guessed, ..Provenance::default() };
        Self::new(Content::Text(text), layout, provenance, options)
    }

    pub fn of_workbook(
        book: &mut Workbook,
        options: &ReadOptions,
        wish: Wish,
    ) -> Result<Self, Problem> {
        let chosen = book.choose(options, wish)?;
        let layout = Layout::of_sheet(&chosen.sheet, options)?;
        let provenance = Provenance {
            encoding: "workbook",
            is_guessed: false,
            sheet: Some(chosen.name),
            sheets: book.names(),
        };
        Self::new(Content::Sheet(chosen.sheet), layout, provenance, options)
    }

    fn new(
        content: Content,
        layout: Layout,
        provenance: Provenance,
        options: &ReadOptions,
    ) -> Result<Self, Problem> {
        let survey = Survey::take(&content, &layout, options)?;
        let names = Names::new(&layout.header, &survey.same_as_namesake, layout.has_header);
        let decimal_hint =
            evidence::mark_used(&first_written_cells(&content, &layout, survey.rows));
        Ok(Self { body: Body::Untyped(content), layout, survey, names, provenance, decimal_hint })
    }

    pub fn notes(&self) -> Vec<Note> {
        let Provenance { encoding, is_guessed, .. } = self.provenance;
        let guess = is_guessed.then(|| Note::EncodingGuessed { encoding: encoding.into() });
        (self.provenance.sheet_note().into_iter().chain(guess))
            .chain(self.layout.notes())
            .chain(self.survey.notes.iter().cloned())
            .chain(self.names.note())
            .collect()
    }

    /// The rows that the workbook hides, by a filter or by hand.
    pub fn hidden_rows(&self) -> Vec<u32> {
        let Body::Untyped(Content::Sheet(sheet)) = &self.body else { return Vec::new() };
        let rows = sheet
            .hidden_rows
            .iter()
            .filter_map(|index| self.survey.starts.binary_search(index).ok());
        rows.map(|row| row as u32).collect()
    }

    pub fn width(&self) -> usize {
        self.layout.header.len()
    }

    /// True for an unnamed index or a copy of an earlier column.
    pub fn is_redundant(&self, index: usize) -> bool {
        self.survey.same_as_namesake[index] || (index == 0 && self.layout.has_unnamed_index)
    }

    pub fn find(&self, name: &str) -> Result<usize, Problem> {
        self.names.find(name).map_err(|problem| self.provenance.suggest_sheets(problem))
    }

    /// These columns in one pass. `None` stands for an empty row.
    pub fn cells(
        &self,
        columns: &[usize],
        mut rows: impl ExactSizeIterator<Item = Option<u32>> + Clone,
    ) -> Vec<Spellings> {
        const FEWEST_ROWS_AT_ONCE: usize = 32;
        let content = match &self.body {
            Body::Typed(frame) => {
                return columns
                    .iter()
                    .map(|&index| framed::spelled(&frame.columns[index].1, rows.clone()))
                    .collect();
            }
            Body::Untyped(content) => content,
        };
        let mut all: Vec<_> = columns.iter().map(|_| Spellings::for_rows(rows.len())).collect();
        if columns.is_empty() {
            return all;
        }
        // A column is filled from many rows at a stretch, while its spellings are in the cache.
        let height = columns.len().max(FEWEST_ROWS_AT_ONCE).min(rows.len());
        let mut block: Vec<_> = (0..height)
            .map(|_| (content.records(self.layout.data_start, self.layout.separator), false))
            .collect();
        while rows.len() > 0 {
            let block = &mut block[..height.min(rows.len())];
            for ((record, is_filled), row) in block.iter_mut().zip(&mut rows) {
                *is_filled = row.is_some();
                if let Some(row) = row {
                    record.go_to(self.survey.starts[row as usize] as usize, self.width());
                }
            }
            for (cells, &column) in all.iter_mut().zip(columns) {
                for (record, is_filled) in &*block {
                    cells.push(if *is_filled { record.cell(column) } else { Cell::EMPTY });
                }
            }
        }
        all
    }

    pub fn all_cells(&self, columns: &[usize]) -> Vec<Spellings> {
        self.cells(columns, (0..self.survey.rows as u32).map(Some))
    }
}

impl Provenance {
    fn other_sheets(&self) -> Vec<String> {
        self.sheets.iter().filter(|&name| Some(name) != self.sheet.as_ref()).cloned().collect()
    }

    fn sheet_note(&self) -> Option<Note> {
        let sheet = self.sheet.clone()?;
        let others = self.other_sheets();
        (!others.is_empty()).then_some(Note::SheetChosen { sheet, others })
    }

    /// A column that is not found may be on another sheet.
    pub fn suggest_sheets(&self, mut problem: Problem) -> Problem {
        if let Some(note) = self.sheet_note() {
            problem.message = format!("{} {note}", problem.message);
        }
        offer_sheets(problem, &self.other_sheets())
    }
}

/// A stored number says nothing of how the people who typed the others write decimals.
fn first_written_cells(content: &Content, layout: &Layout, count: usize) -> Vec<Vec<String>> {
    const ROWS: usize = 200;
    let (mut records, mut rows) =
        (content.records(layout.data_start, layout.separator), Vec::new());
    while rows.len() < ROWS.min(count) && layout.next_row(&mut records) {
        let written = |column| match records.cell(column).form {
            Storage::Written => records.text(column).to_owned(),
            Storage::Number | Storage::Uncalculated => String::new(),
        };
        rows.push((0..layout.header.len()).map(written).collect());
    }
    rows
}
