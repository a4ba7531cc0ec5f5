//! The columns that have been typed. Past a budget, those with few values are kept packed.

use std::{collections::BTreeMap, rc::Rc};

use super::column::{Column, MISSING};
use crate::base::packed::Packed;

/// Their codes take 100 MB.
pub const MOST_WHOLE_CELLS: usize = 25_000_000;

enum Kept {
    Whole(Rc<Column>),
    /// The column without its codes, in which its number of values stands for a missing one.
    Packed(Box<Column>, Packed),
}

pub struct Store {
    columns: BTreeMap<usize, Kept>,
    cells_left: usize,
}

impl Default for Store {
    fn default() -> Self {
        Self { columns: BTreeMap::new(), cells_left: MOST_WHOLE_CELLS }
    }
}

impl Store {
    pub fn has(&self, index: usize) -> bool {
        self.columns.contains_key(&index)
    }

    /// For a column that it has.
    pub fn get(&self, index: usize) -> Rc<Column> {
        match &self.columns[&index] {
            Kept::Whole(column) => column.clone(),
            Kept::Packed(column, codes) => {
                let missing = column.distinct() as u8;
                let widen = |code: u8| if code == missing { MISSING } else { code.into() };
                let codes = (0..codes.len()).map(|row| widen(codes.get(row))).collect();
                Rc::new(Column { codes, ..(**column).clone() })
            }
        }
    }

    pub fn keep(&mut self, index: usize, mut column: Column) {
        let kept = match u8::try_from(column.distinct()) {
            Ok(missing) if column.codes.len() > self.cells_left => {
                let codes = std::mem::take(&mut column.codes).into_iter();
                let narrow = |code: u32| code.min(missing.into()) as u8;
                Kept::Packed(Box::new(column), codes.map(narrow).collect())
            }
            _ => {
                self.cells_left = self.cells_left.saturating_sub(column.codes.len());
                Kept::Whole(Rc::new(column))
            }
        };
        self.columns.insert(index, kept);
    }

    pub fn forget(&mut self, index: usize) {
        self.columns.remove(&index);
    }
}

#[cfg(test)]
mod tests {
    use super::{Column, Kept, MISSING, Store};

    #[test]
    fn a_column_past_the_budget_comes_back_as_it_was() {
        for (values, is_packed) in [(0, true), (2, true), (255, true), (256, false)] {
            let column = Column {
                codes: (0..values).chain([MISSING]).collect(),
                numbers: (0..values).map(f64::from).collect(),
                ..Column::empty("count")
            };
            let mut store = Store { cells_left: 0, ..Store::default() };
            store.keep(7, column.clone());
            assert_eq!(matches!(store.columns[&7], Kept::Packed(..)), is_packed);
            assert_eq!(format!("{:?}", store.get(7)), format!("{column:?}"));
        }
    }
}
