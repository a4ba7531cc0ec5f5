//! Fetches the cells of columns from wherever they come from, and types them.

use std::{collections::BTreeMap, rc::Rc};

use evenhand_extras::Values;

use super::{
    Table, cautions,
    column::Column,
    fields::Origin,
    marks::Marks,
    options::ColumnOptions,
    select_all::{self, TickBox, Unclear},
    spellings::Spellings,
    typing,
};
use crate::{
    base::{Kind, Problem, Remedy, RollUp, text::shorten},
    cell::Cell,
    date, framed,
};

/// All rows of the table, or the listed ones.
#[derive(Clone, Copy)]
struct Rows<'a> {
    listed: Option<&'a [u32]>,
    count: usize,
    /// Totals, whose cells must have no say in a column's type.
    blanked: &'a [u32],
}

impl Rows<'_> {
    fn at(self, position: usize) -> u32 {
        self.listed.map_or(position as u32, |rows| rows[position])
    }

    fn iter(self) -> impl ExactSizeIterator<Item = Option<u32>> + Clone {
        let unless_blanked = move |row| self.blanked.binary_search(&row).is_err().then_some(row);
        (0..self.count).map(move |position| unless_blanked(self.at(position)))
    }
}

/// The first rows of a table. A column that cannot be read has empty cells.
pub struct Excerpt {
    count: usize,
    columns: Vec<Option<Spellings>>,
}

impl Excerpt {
    pub fn rows(&self) -> Vec<Vec<&str>> {
        let mut rows = vec![vec![""; self.columns.len()]; self.count];
        for (column, cells) in self.columns.iter().enumerate() {
            let Some(cells) = cells else { continue };
            for (row, texts) in rows.iter_mut().enumerate() {
                texts[column] = cells.in_row(row).text;
            }
        }
        rows
    }
}

impl Table {
    /// The columns over all rows, or over the listed ones, which must be in ascending order.
    pub fn gather(&self, indices: &[usize], listed: Option<&[u32]>) -> Vec<Column> {
        let count = listed.map_or(self.rows(), <[u32]>::len);
        let rows = Rows { listed, count, blanked: self.totals_rows().unwrap_or_default() };
        let chosen = self.chosen_options();
        let ready: Vec<_> = indices
            .iter()
            .map(|&index| self.without_spelling(index, rows, chosen.get(&index).copied()))
            .collect();
        let others: Vec<_> = indices
            .iter()
            .zip(&ready)
            .filter(|(_, ready)| ready.is_none())
            .map(|(&index, _)| index)
            .collect();
        let mut spelled =
            self.cells(&others, rows).into_iter().zip(others).map(|(cells, index)| match cells {
                Ok(cells) => self.type_cells(index, cells, rows, chosen.get(&index).copied()),
                Err(problem) => Column::unusable(&self.names()[index], count, problem),
            });
        ready.into_iter().filter_map(|ready| ready.or_else(|| spelled.next())).collect()
    }

    /// A formula's column, or a typed format's numbers or dates where no setting or sign is about their spelling.
    fn without_spelling(
        &self,
        index: usize,
        rows: Rows,
        chosen: Option<&ColumnOptions>,
    ) -> Option<Column> {
        let name = &self.names()[index];
        let is_plain = chosen.is_none_or(|it| *it == ColumnOptions::default())
            && !self.marks(None).has_numbers();
        match self.fields.origins[index] {
            Origin::Formula(place) if is_plain => {
                Some(self.evaluate(name, &self.formulas[place], rows.listed))
            }
            Origin::First(column) if is_plain => {
                let parts = self.parts() as u32;
                let typed = framed::typed(
                    name,
                    self.source.values(column)?,
                    rows.iter().map(|row| Some(row? / parts)),
                );
                typed.filter(|it| {
                    it.sentinels().is_empty() && !date::are_numbered(name, &it.numbers)
                })
            }
            _ => None,
        }
    }

    /// Every column over the first rows. If those are all the rows, the audit finds them typed.
    pub fn first_typed(&self, count: usize) -> Vec<Rc<Column>> {
        let all: Vec<_> = (0..self.names().len()).collect();
        if count < self.rows() {
            let rows: Vec<_> = (0..count as u32).collect();
            return self.gather(&all, Some(&rows)).into_iter().map(Rc::new).collect();
        }
        self.load(&all);
        all.into_iter().map(|index| self.typed.borrow().get(index)).collect()
    }

    /// As they are written.
    pub fn first_rows(&self, count: usize) -> Excerpt {
        let rows = Rows { listed: None, count: count.min(self.rows()), blanked: &[] };
        let all: Vec<_> = (0..self.names().len()).collect();
        let columns = self.cells(&all, rows).into_iter().map(Result::ok).collect();
        Excerpt { count: rows.count, columns }
    }

    fn chosen_options(&self) -> BTreeMap<usize, &ColumnOptions> {
        let columns = self.options.columns.iter();
        columns
            .filter_map(|(name, options)| Some((self.fields.names.position(name)?, options)))
            .collect()
    }

    fn marks(&self, options: Option<&ColumnOptions>) -> Marks {
        Marks::new(self.options.missing.iter().chain(options.iter().flat_map(|own| &own.missing)))
    }

    /// One pass over each file serves all the columns that come straight from it.
    fn cells(&self, indices: &[usize], rows: Rows) -> Vec<Result<Spellings, Problem>> {
        let (mut first, mut second) = (Vec::new(), Vec::new());
        for &index in indices {
            match self.fields.origins[index] {
                Origin::First(column) => first.push(column),
                Origin::Second(column) => second.push(column),
                _ => {}
            }
        }
        let parts = self.parts() as u32;
        let file_rows = rows.iter().map(move |row| Some(row? / parts));
        let mut first = self.source.cells(&first, file_rows.clone()).into_iter();
        let mut second =
            self.joined.iter().flat_map(|joined| joined.cells(&second, file_rows.clone()));
        let fetch = |&index: &usize| {
            let unfolded = self.unfolded.as_ref();
            let cells = match &self.fields.origins[index] {
                Origin::First(_) => first.next(),
                Origin::Second(_) => second.next(),
                Origin::Ticks(boxes) => Some(self.ticked(index, boxes, rows)?),
                Origin::People => unfolded.map(|unfolded| unfolded.people(rows.iter())),
                Origin::Part(level) => {
                    unfolded.map(|unfolded| unfolded.part_names(*level, rows.iter()))
                }
                Origin::Formula(place) => {
                    let first = || (0..rows.count as u32).collect::<Vec<_>>();
                    let listed = rows
                        .listed
                        .map(<[u32]>::to_vec)
                        .or_else(|| (rows.count < self.rows()).then(first));
                    let column = self.evaluate(
                        &self.names()[index],
                        &self.formulas[*place],
                        listed.as_deref(),
                    );
                    column.flaw.clone().map_or(Ok(()), Err)?;
                    let all = || (0..rows.count as u32).map(Some);
                    Some(framed::spelled(&column.values(all()), all()))
                }
                Origin::Matched => self.joined.as_ref().map(|joined| {
                    let says = |row: u32| {
                        Cell::written(if joined.partner(row).is_some() { "yes" } else { "no" })
                    };
                    Spellings::of(file_rows.clone().map(|row| row.map_or(Cell::EMPTY, says)))
                }),
            };
            cells.ok_or_else(|| {
                Problem::new(format!("Column “{}” has no cells.", self.names()[index]))
            })
        };
        indices.iter().map(fetch).collect()
    }

    fn ticked(&self, index: usize, indices: &[usize], rows: Rows) -> Result<Spellings, Problem> {
        let chosen = self.chosen_options();
        let mut boxes = Vec::new();
        for (cells, &index) in self.cells(indices, rows).into_iter().zip(indices) {
            let marks = self.marks(chosen.get(&index).copied());
            boxes.push(TickBox { name: &self.names()[index], cells: cells?, marks });
        }
        let roll_up = chosen.get(&index).and_then(|options| options.select_all);
        let ticked =
            select_all::from_ticks(&boxes, rows.count, roll_up.unwrap_or(RollUp::Combinations));
        ticked.map_err(|Unclear { tick_box, spelling }| {
            let TickBox { name, cells, .. } = &boxes[tick_box];
            let text = cells.get(spelling);
            Problem::new(format!(
                "{}, column “{name}”: “{}” does not say whether the box was ticked. Write 1 or 0.",
                self.place(indices[tick_box], rows.at(cells.first_row(spelling))),
                shorten(text, 60),
            ))
            .offer(Remedy::MissingIn { column: (*name).into(), marks: vec![text.into()] })
        })
    }

    /// The row in the file that holds this column.
    fn place(&self, index: usize, row: u32) -> String {
        let joined = self
            .joined
            .as_ref()
            .filter(|_| matches!(self.fields.origins[index], Origin::Second(_)));
        let partner = joined.and_then(|joined| {
            Some(joined.source.survey.line_of(joined.partner(row / self.parts() as u32)? as usize))
        });
        match partner {
            Some(line) => format!("Row {line} of the second table"),
            None => format!("Row {}", self.line_of(row as usize)),
        }
    }

    fn type_cells(
        &self,
        index: usize,
        mut cells: Spellings,
        rows: Rows,
        chosen: Option<&ColumnOptions>,
    ) -> Column {
        let origin = &self.fields.origins[index];
        let as_classes = ColumnOptions { kind: Some(Kind::Text), ..ColumnOptions::default() };
        let as_counts = ColumnOptions { kind: Some(Kind::Number), ..ColumnOptions::default() };
        let roll_up = chosen.and_then(|options| options.select_all);
        let (options, marks, roll_up) = match origin {
            // The user's options were for the counts in the file, which these were made of.
            Origin::People => (as_counts, Marks::default(), None),
            Origin::Part(_) | Origin::Matched => (as_classes, Marks::default(), None),
            Origin::Ticks(_) => {
                (as_classes, self.marks(chosen), roll_up.or(Some(RollUp::Combinations)))
            }
            Origin::First(_) | Origin::Second(_) | Origin::Formula(_) => {
                let marks = self.marks(chosen);
                if chosen.is_some_and(|it| it.fill_down) {
                    cells = cells.filled_down();
                }
                if let Some(roll_up) = roll_up {
                    cells = select_all::from_lists(&cells, &marks, roll_up);
                }
                let options = if roll_up.is_some() {
                    as_classes
                } else {
                    chosen.cloned().unwrap_or_default()
                };
                (options, marks, roll_up)
            }
        };
        let second = self.joined.as_ref().filter(|_| matches!(origin, Origin::Second(_)));
        let source = second.map_or(&self.source, |joined| &joined.source);
        let context = typing::Context {
            name: &self.names()[index],
            options: &options,
            file: &self.options,
            marks: &marks,
            decimal_hint: source.decimal_hint,
            comma_separated: source.layout.separator == b',',
            place: &|position| self.place(index, rows.at(position)),
        };
        let mut column = typing::type_column(cells, &context);
        if let Origin::First(own) | Origin::Second(own) = *origin
            && let Some(Values::Classes { stored, .. }) = source.values(own)
        {
            column.stored.clone_from(stored);
        }
        if source.provenance.is_guessed && options.kind != Some(Kind::Text) {
            let remedy = if second.is_some() { Remedy::JoinEncoding } else { Remedy::Encoding };
            cautions::warn_of_encoding(&mut column, source.provenance.encoding, remedy);
        }
        if let Some(roll_up) = roll_up {
            column.is_rolled_up = true;
            column.notes.push(select_all::note(&column.name, roll_up, &column.words));
        }
        column
    }
}
