//! What a formula would give, shown while it is typed.

use crate::{
    base::{
        Problem,
        text::{counted, shorten},
    },
    present::blocks::{Block, Grid, Sheet},
    table::{Column, Formula, MISSING, Table},
};

const ROWS_SHOWN: usize = 5;

pub fn of(table: &Table, Formula { name, formula }: &Formula) -> Result<Vec<Block>, Problem> {
    let columns = table.try_formula(name, formula)?;
    let names: Vec<_> = columns.iter().map(|it| it.name.as_str()).collect();
    let mut grid = Grid::new("Its first rows", &names);
    grid.rows.extend(
        table
            .rows_of_file()
            .take(ROWS_SHOWN)
            .map(|row| columns.iter().map(|column| shown(column, column.codes[row])).collect()),
    );
    let mut sheet = Sheet::new(None);
    sheet.table(grid);
    if let Some(made) = columns.last() {
        let ends = (made.numbers.len() > 1).then(|| {
            format!("From {} to {}. ", shown(made, 0), shown(made, made.numbers.len() as u32 - 1))
        });
        let missing = table.rows_of_file().filter(|&row| made.codes[row] == MISSING).count();
        let extent = format!("{}Missing in {}.", ends.unwrap_or_default(), counted(missing, "row"));
        sheet
            .list([extent].into_iter().chain(made.notes.iter().map(ToString::to_string)).collect());
    }
    Ok(sheet.blocks)
}

fn shown(column: &Column, code: u32) -> String {
    match column.numbers.get(code as usize) {
        Some(number) if number.abs() >= 0.1 => column.format((number * 1e4).round() / 1e4),
        _ if code == MISSING => String::new(),
        _ => shorten(&column.label(code), 40),
    }
}
