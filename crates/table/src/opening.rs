//! From files to a table: read, join, combine tick boxes, unfold.

use std::cell::RefCell;

use super::{
    Table,
    fields::{Fields, Origin},
    fingerprint::Fingerprints,
    join::{Joined, in_second_table},
    options::{Join, ReadOptions, Summary},
    source::Source,
    summary::Unfolded,
    suppression,
    workbook::{Workbook, choice::Wish, is_workbook},
};
use crate::{
    base::{Kind, Problem, limits, text::quoted},
    folding,
    options::Formula,
};

pub struct Files {
    pub data: Vec<u8>,
    /// The file to join, if the options have a join that needs one.
    pub second: Option<Vec<u8>>,
}

impl Table {
    /// One file, with no columns in mind.
    pub fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Self, Problem> {
        Self::open(Files { data: bytes, second: None }, options, &[])
    }

    /// `wanted` are the columns that will be asked for. They only choose among a workbook's sheets.
    pub fn open(files: Files, options: &ReadOptions, wanted: &[String]) -> Result<Self, Problem> {
        limits::check_file_size(
            (files.data.len() + files.second.as_ref().map_or(0, Vec::len)) as u64,
        )?;

        let wanted = [wanted, &options.source_columns()].concat();
        let (source, joined) = read_sources(files, options, &wanted)?;
        Self::of_sources(source, joined, options)
    }

    pub(super) fn of_sources(
        source: Source,
        joined: Option<Joined>,
        options: &ReadOptions,
    ) -> Result<Self, Problem> {
        let mut table = Self {
            fields: Fields::of(&source),
            layout: source.layout.clone(),
            encoding: source.provenance.encoding,
            sheet: source.provenance.sheet.clone(),
            sheets: source.provenance.sheets.clone(),
            notes: source.notes(),
            totals: source.survey.totals.clone(),
            options: options.clone(),
            typed: RefCell::default(),
            unfolded: None,
            formulas: Vec::new(),
            source,
            joined,
            fingerprints: Fingerprints::default(),
        };
        if let Some(joined) = &table.joined {
            table.notes.extend(joined.notes.iter().cloned());
            table.notes.extend(table.fields.join(&joined.source, &joined.columns)?);
        }
        if options.join.as_ref().is_some_and(|join| join.many.is_some()) {
            table.fields.derive(
                &table.fields.names.unused("has a match".into()),
                Origin::Matched,
                &[],
            )?;
        }
        table.combine_tick_boxes()?;
        for Formula { name, formula } in &options.formulas {
            let parsed = table.parse_formula(name, formula)?;
            table.fields.derive(name, Origin::Formula(table.formulas.len()), &[])?;
            table.formulas.push(parsed);
        }
        if let Some(summary) = &options.summary {
            table.unfold(summary)?;
        }
        Ok(table)
    }

    fn find_all(&self, names: &[String]) -> Result<Vec<usize>, Problem> {
        names.iter().map(|name| self.find(name)).collect()
    }

    fn combine_tick_boxes(&mut self) -> Result<(), Problem> {
        // All are found before any is added, so that none can be made of another.
        let found =
            self.options.tick_boxes.iter().map(|(name, boxes)| Ok((name, self.find_all(boxes)?)));
        for (name, boxes) in found.collect::<Result<Vec<_>, Problem>>()? {
            self.fields.derive(name, Origin::Ticks(boxes.clone()), &boxes)?;
        }
        Ok(())
    }

    /// A count is no longer itself once it has been unfolded.
    fn check_formulas_spare(&self, counts: &[usize]) -> Result<(), Problem> {
        let others =
            self.fields.origins.iter().enumerate().filter(|(index, _)| !counts.contains(index));
        let mut clashes = others.filter(|(_, origin)| matches!(origin, Origin::Formula(place) if self.formulas[*place].inputs.iter().any(|it| counts.contains(it))));
        clashes.next().map_or(Ok(()), |(index, _)| Err(Problem::new(format!("The formula of “{}” uses a count that is split by the decision. Make it from a copy of that column.", self.names()[index]))))
    }

    fn unfold(&mut self, summary: &Summary) -> Result<(), Problem> {
        let indices = self.find_all(&summary.columns())?;
        limits::check_unfolded_rows(self.rows() as u64 * indices.len() as u64)?;
        self.load(&indices);
        for (name, index) in summary.columns().iter().zip(&indices) {
            if self.column(name).is_ok_and(|it| suppression::is_used(&it)) {
                // With most of its counts suppressed, it would pass for text.
                self.options.column_mut(name).kind = Some(Kind::Number);
                self.typed.get_mut().forget(*index);
            }
        }
        let counts: Vec<_> =
            summary.columns().iter().map(|name| self.column(name)).collect::<Result<_, _>>()?;
        let unfolded = Unfolded::new(summary, &counts, &|row| self.line_of(row))?;
        match summary {
            Summary::Selected { .. } => {
                self.check_formulas_spare(&indices)?;
                for (&index, origin) in indices.iter().zip([Origin::People, Origin::Part(0)]) {
                    self.fields.origins[index] = origin;
                }
            }
            Summary::Groups { attribute, count, .. } => {
                self.fields.derive(attribute, Origin::Part(0), &indices)?;
                self.fields.derive(count, Origin::People, &indices)?;
            }
            Summary::Rates { attribute, count, selected, .. } => {
                for (name, origin) in [
                    (attribute, Origin::Part(0)),
                    (selected, Origin::Part(1)),
                    (count, Origin::People),
                ] {
                    self.fields.derive(name, origin, &indices)?;
                }
            }
        }
        let parts = unfolded.parts.len() as u32;
        self.totals = self.totals.iter().flat_map(|row| row * parts..(row + 1) * parts).collect();
        self.notes.extend(unfolded.notes.iter().cloned());
        self.unfolded = Some(unfolded);
        self.typed.take();
        Ok(())
    }
}

fn read_sources(
    files: Files,
    options: &ReadOptions,
    wanted: &[String],
) -> Result<(Source, Option<Joined>), Problem> {
    let Some(join) = &options.join else {
        if files.second.is_some() {
            return Err(Problem::new("Name the column on which the second file is to be joined."));
        }
        return Ok((
            Source::read(files.data, options, Wish { columns: wanted, except: None })?,
            None,
        ));
    };
    check_join(join, &files)?;
    let second_options = options.for_second_table(join);
    // Sheets with the key alone are many, so the second is also known by the wanted columns.
    let second_wanted = [wanted, join.second_key()].concat();
    let (first, second) = match files.second {
        Some(bytes) => {
            let first = Source::read(files.data, options, Wish { columns: wanted, except: None })?;
            let wish = Wish { columns: &second_wanted, except: None };
            (first, Source::read(bytes, &second_options, wish))
        }
        None => {
            let mut book = Workbook::open(&files.data)?;
            let wish = Wish { columns: wanted, except: join.sheet.as_deref() };
            let first = Source::of_workbook(&mut book, options, wish)?;
            let wish = Wish { columns: &second_wanted, except: first.provenance.sheet.as_deref() };
            let second = Source::of_workbook(&mut book, &second_options, wish);
            (first, second)
        }
    };
    let second =
        second.and_then(|second| folding::one_row_a_key(second, join, &second_options, options));
    let joined = Joined::new(&first, second.map_err(in_second_table)?, join, options)?;
    Ok((first, Some(joined)))
}

fn check_join(join: &Join, files: &Files) -> Result<(), Problem> {
    let message: String = if join.on.is_empty() {
        "Name the column on which the second table is to be joined.".into()
    } else if join.second_key().len() != join.on.len() {
        "The key of the join must have as many columns in the second table as in the first.".into()
    } else if !join.same_file && files.second.is_none() {
        format!(
            "The recipe joins a second file on {}, but only one file was given. Add the second file.",
            quoted(&join.on)
        )
    } else if join.same_file && files.second.is_some() {
        "The recipe joins another sheet of the same workbook, so it has no use for a second file."
            .into()
    } else if join.same_file && !is_workbook(&files.data) {
        "The recipe joins another sheet of the same workbook, but the file is not a workbook."
            .into()
    } else {
        return Ok(());
    };
    Err(Problem::new(message))
}
