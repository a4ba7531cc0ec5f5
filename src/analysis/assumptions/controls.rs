//! People for whom a control is not known. A fit takes them all to be alike in it.

use super::Assumption;
use crate::{
    base::Remedy,
    recipe::plan::Plan,
    report::assumption::Sign,
    table::{MISSING, Table},
};

pub fn without_blanks(column: &str) -> Remedy {
    Remedy::LeaveOut { column: column.into(), values: vec![String::new()] }
}

pub fn blanks(table: &Table, plan: &Plan) -> Vec<Assumption> {
    let of = |name: &String| {
        let column = table.column(name).ok()?;
        let mut rows = plan.rows.clone();
        rows.retain(|&row| column.codes[row as usize] == MISSING);
        (!rows.is_empty()).then(|| Assumption {
            rows,
            ..Assumption::new(&column.name, Sign::BlankControl, vec![without_blanks(&column.name)])
        })
    };
    plan.recipe.adjust.iter().filter_map(of).collect()
}
