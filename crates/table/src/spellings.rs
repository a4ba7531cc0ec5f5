//! A column's cells as they are written, with each distinct spelling stored once.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{
    cell::{Cell, Storage},
    recent::Recent,
};
use crate::base::text::trim;

pub struct Spellings {
    /// For each row, the index of its spelling.
    pub rows: Vec<u32>,
    pub counts: Vec<u32>,
    pub padded: bool,
    /// The spaces around the first value. A file may put the same ones around all.
    indent: Option<usize>,
    arena: String,
    ends: Vec<u32>,
    forms: Vec<Storage>,
    lookup: HashTable<u32>,
    hasher: DefaultHashBuilder,
    recent: Recent,
}

impl Spellings {
    pub fn for_rows(rows: usize) -> Self {
        Self {
            rows: Vec::with_capacity(rows),
            counts: Vec::new(),
            padded: false,
            indent: None,
            arena: String::new(),
            ends: vec![0],
            forms: Vec::new(),
            lookup: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            recent: Recent::default(),
        }
    }

    pub fn of<'a>(cells: impl ExactSizeIterator<Item = Cell<'a>>) -> Self {
        let mut all = Self::for_rows(cells.len());
        cells.for_each(|cell| all.push(cell));
        all
    }

    /// Each row is one of these labels, or empty. A label is looked up once.
    pub fn of_labels(labels: &[String], rows: impl ExactSizeIterator<Item = Option<u32>>) -> Self {
        let mut all = Self::for_rows(rows.len());
        let mut known = vec![None; labels.len() + 1];
        for label in rows.map(|label| label.map_or(labels.len(), |label| label as usize)) {
            match known[label] {
                Some(index) => {
                    all.counts[index as usize] += 1;
                    all.rows.push(index);
                }
                None => {
                    all.push(Cell::written(labels.get(label).map_or("", String::as_str)));
                    known[label] = all.rows.last().copied();
                }
            }
        }
        all
    }

    /// Each empty cell takes the last value above it.
    pub fn filled_down(&self) -> Self {
        let mut last = None;
        self.pick((0..self.rows.len()).map(|row| {
            if !self.in_row(row).text.is_empty() {
                last = Some(row as u32);
            }
            last
        }))
    }

    /// The cells of these rows, in any order. `None` stands for an empty one.
    pub fn pick(&self, rows: impl ExactSizeIterator<Item = Option<u32>>) -> Self {
        let cells = rows.map(|row| row.map_or(Cell::EMPTY, |row| self.in_row(row as usize)));
        Self { padded: self.padded, ..Self::of(cells) }
    }

    #[inline]
    pub fn push(&mut self, cell: Cell) {
        let index = self.recent.find(cell).unwrap_or_else(|| self.index_of(cell));
        self.counts[index as usize] += 1;
        self.rows.push(index);
    }

    /// A spelling that is new is stored.
    fn index_of(&mut self, whole @ Cell { text: cell, form }: Cell) -> u32 {
        /// Past this many spellings a column holds amounts, which are cheaper to store than to look up.
        const MOST_LOOKED_UP: usize = 1 << 16;
        let text = trim(cell);
        if !text.is_empty() {
            let spaces = cell.len() - text.len();
            self.padded |= *self.indent.get_or_insert(spaces) != spaces;
        }
        let hash = self.hasher.hash_one(text);
        let (arena, ends) = (&self.arena, &self.ends);
        let stored = |index: &u32| {
            &arena[ends[*index as usize] as usize..ends[*index as usize + 1] as usize]
        };
        let is_same = |index: &u32| stored(index) == text && self.forms[*index as usize] == form;
        let index = match self.lookup.find(hash, is_same) {
            Some(&index) => index,
            None => {
                let index = self.counts.len() as u32;
                let is_amount = text.ends_with(|c: char| c.is_ascii_digit());
                if self.lookup.len() < MOST_LOOKED_UP || !is_amount {
                    self.lookup
                        .insert_unique(hash, index, |index| self.hasher.hash_one(stored(index)));
                }
                self.arena.push_str(text);
                self.ends.push(self.arena.len() as u32);
                self.forms.push(form);
                self.counts.push(0);
                index
            }
        };
        self.recent.keep(whole, index);
        index
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        &self.arena[self.ends[index] as usize..self.ends[index + 1] as usize]
    }

    pub fn spelling(&self, index: usize) -> Cell<'_> {
        Cell { text: self.get(index), form: self.forms[index] }
    }

    pub fn in_row(&self, row: usize) -> Cell<'_> {
        self.spelling(self.rows[row] as usize)
    }

    pub fn first_row(&self, index: usize) -> usize {
        self.rows.iter().position(|&row| row as usize == index).unwrap_or(0)
    }
}
