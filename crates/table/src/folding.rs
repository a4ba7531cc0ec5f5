//! Makes one row of each key's several, before a second table is joined.

use evenhand_base::{
    Kind, Problem,
    vocabulary::{IDENTIFIER, NO, YEAR, YES},
};
use evenhand_extras::{Frame, Values};
use hashbrown::HashMap;

use crate::{
    Table,
    column::{Column, MISSING},
    date,
    options::{Join, Many, ReadOptions},
    source::Source,
};

/// `chosen` are the first table's options, of which those for typing apply to the second's columns too.
pub fn one_row_a_key(
    source: Source,
    join: &Join,
    own: &ReadOptions,
    chosen: &ReadOptions,
) -> Result<Source, Problem> {
    let Some(many) = &join.many else { return Ok(source) };
    let mut options = ReadOptions {
        decimal: chosen.decimal,
        dates: chosen.dates,
        columns: chosen.columns.clone(),
        ..own.clone()
    };
    join.second_key().iter().for_each(|name| options.column_mut(name).kind = Some(Kind::Text));
    let notes = source.notes();
    let table = Table::of_sources(source, None, &options)?;
    table.load(&(0..table.names().len()).collect::<Vec<_>>());
    let keys: Vec<_> =
        join.second_key().iter().map(|name| table.column(name)).collect::<Result<_, _>>()?;
    let (mut places, mut groups) = (HashMap::new(), Vec::<Vec<u32>>::new());
    for row in 0..table.rows() as u32 {
        let place = *places
            .entry(keys.iter().map(|key| key.codes[row as usize]).collect::<Vec<_>>())
            .or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(row);
    }
    if let Many::Latest(name) = many {
        let order = table.column(name)?;
        order.require_amounts()?;
        let index = table.find(name)?;
        let times = if order.kind == Kind::Date { times_of_day(&table, index) } else { Vec::new() };
        let moment = |row: u32| Some(order.number(row)? + times.get(row as usize).unwrap_or(&0.0));
        // Rows that tie are all kept, so a column has a value only where they agree.
        for rows in &mut groups {
            let latest =
                rows.iter().map(|&row| moment(row)).reduce(|a, b| if b > a { b } else { a });
            rows.retain(|&row| Some(moment(row)) == latest);
        }
    }
    let fold = |name: &String| {
        let column = table.column(name)?;
        let is_key = keys.iter().any(|key| key.name == *name);
        Ok((name.clone(), folded(&column, &groups, Some(many).filter(|_| !is_key))?))
    };
    let columns = table.names().iter().map(fold).collect::<Result<_, Problem>>()?;
    let mut source =
        Source::of_frame(Frame { rows: groups.len(), columns, skipped: Vec::new() }, "second")?;
    source.survey.notes = notes;
    Ok(source)
}

/// For a column of the file, which is otherwise typed by the day.
fn times_of_day(table: &Table, index: usize) -> Vec<f64> {
    if let Some(Values::Dates(days) | Values::Numbers(days)) = table.source.values(index) {
        return days.iter().map(|it| if it.is_nan() { 0.0 } else { it - it.floor() }).collect();
    }
    let of = |text: &str| text.parse::<f64>().map_or_else(|_| date::time_of_day(text), f64::fract);
    let cells = table.source.all_cells(&[index]).remove(0);
    (0..cells.rows.len()).map(|row| of(cells.in_row(row).text)).collect()
}

fn folded(column: &Column, groups: &[Vec<u32>], many: Option<&Many>) -> Result<Values, Problem> {
    let code = |row: &u32| column.codes[*row as usize];
    let filled =
        |rows: &[u32]| rows.iter().copied().filter(|row| code(row) != MISSING).collect::<Vec<_>>();
    let is_truth = |code: u32| YES.is(&column.label(code)) || NO.is(&column.label(code));
    let is_any = many == Some(&Many::Any) && (0..column.distinct() as u32).all(is_truth);
    if many == Some(&Many::Sum)
        && column.kind == Kind::Number
        && !YEAR.is(&column.name)
        && !IDENTIFIER.is_in(&column.name)
    {
        column.require_amounts()?;
        let sum = |rows: &Vec<u32>| {
            rows.iter()
                .filter_map(|&row| column.number(row))
                .reduce(|sum, it| sum + it)
                .unwrap_or(f64::NAN)
        };
        return Ok(Values::Numbers(groups.iter().map(sum).collect()));
    }
    // Any other column has a value only where a key's rows agree on it.
    Ok(column.values(groups.iter().map(|rows| {
        let rows = filled(rows);
        let yes = rows.iter().find(|row| is_any && YES.is(&column.label(code(row))));
        yes.or(rows
            .first()
            .filter(|first| is_any || rows.iter().all(|row| code(row) == code(first))))
            .copied()
    })))
}
