//! Formulas that look for a value which no row has.

use super::Assumption;
use crate::{
    base::{Note, collect::distinct, text::fold},
    recipe::plan::Plan,
    report::assumption::Sign,
    table::Table,
};

/// Such a condition never holds, and the column that results looks sound.
pub fn absent_values(table: &Table, plan: &Plan) -> Vec<Assumption> {
    let is_formula =
        |name: &&String| table.options().formulas.iter().any(|it| fold(&it.name) == fold(name));
    let used = distinct(plan.recipe.columns());
    let columns = used.iter().filter(is_formula).filter_map(|name| table.column(name).ok());
    let doubt = |note: Note| match note {
        Note::AbsentValue { column, value, nearest } => {
            Some(Assumption::new(&column, Sign::AbsentValue { value: value?, nearest }, Vec::new()))
        }
        _ => None,
    };
    columns.flat_map(|column| column.notes.clone()).filter_map(doubt).collect()
}
