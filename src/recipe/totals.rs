//! In a table of counts or of amounts, the rows that sum up others, whatever they are called and wherever they stand.

use std::{collections::BTreeMap, rc::Rc};

use super::Recipe;
use crate::{
    base::{Problem, Remedy, Totals, collect::distinct, text::counted},
    table::{Column, MISSING, Table},
};

const MOST_COLUMNS: usize = 12;
/// In a longer table, no subtotal is sought within the classes of a column that the audit does not use.
const MOST_ROWS_FOR_SUBTOTALS: usize = 20_000;
/// A sum of n matches by chance about one time in √n. Over all of a value's rows, the odds must be this long.
const LEAST_ODDS: f64 = 50.0;

/// A value whose rows hold the sums of the other values' rows.
struct Summing {
    column: Rc<Column>,
    code: u32,
}

/// The rows to leave out, in order. Fails until the user has said what they are.
pub fn rows_to_drop(table: &Table, recipe: &Recipe) -> Result<Vec<u32>, Problem> {
    let found = match recipe.read.totals {
        Some(Totals::Keep) => Vec::new(),
        Some(Totals::Drop) | None => find(table, recipe),
    };
    let is_total = |&row: &u32| found.iter().any(|it| it.column.codes[row as usize] == it.code);
    let mut rows: Vec<_> = (0..table.rows() as u32).filter(is_total).collect();
    if let Some(Summing { column, code }) = found.first().filter(|_| recipe.read.totals.is_none()) {
        let lines = distinct(rows.iter().map(|&row| table.line_of(row as usize)));
        let value = if *code == MISSING {
            "is blank".into()
        } else {
            format!("is “{}”", column.label(*code))
        };
        return Err(asking(format!(
            "Row {} looks like a totals row: where “{}” {value}, the counts are the sums of other rows ({} in all). Counting them would count people twice.",
            lines[0],
            column.name,
            counted(lines.len(), "such row"),
        )));
    }
    rows.extend(table.totals_rows()?);
    let sums = if recipe.read.totals == Some(Totals::Keep) {
        Vec::new()
    } else {
        sums_of_amounts(table, recipe).unwrap_or_default()
    };
    if let Some(&row) = sums.first().filter(|_| recipe.read.totals.is_none()) {
        return Err(asking(format!(
            "Row {} looks like a totals row: it is of no group, and its amount is the sum of the rows above. Counting it as a person would distort the audit.",
            table.line_of(row as usize)
        )));
    }
    rows.extend(sums);
    rows.sort_unstable();
    rows.dedup();
    Ok(rows)
}

fn asking(message: String) -> Problem {
    Problem::new(message).offer(Remedy::Totals(Totals::Drop)).offer(Remedy::Totals(Totals::Keep))
}

/// The rows with no attribute whose amount is the sum of those since the last such row, or of all above.
fn sums_of_amounts(table: &Table, recipe: &Recipe) -> Option<Vec<u32>> {
    const FEWEST_TERMS: usize = 3;
    let amounts = table.column(&recipe.amount.as_ref()?.column).ok()?;
    let attributes: Vec<_> =
        recipe.protected.iter().filter_map(|it| table.column(&it.column).ok()).collect();
    let (mut found, mut sums, mut terms) = (Vec::new(), [0.0; 2], [0; 2]);
    for (row, amount) in
        (0..table.rows() as u32).filter_map(|row| Some((row, amounts.number(row)?)))
    {
        // A class that only this row has is its label.
        let is_nobody = || {
            attributes.iter().filter(|it| it.codes[row as usize] != MISSING).all(|it| {
                it.codes.iter().filter(|&&code| code == it.codes[row as usize]).nth(1).is_none()
            })
        };
        let is_sum = |span: usize| {
            terms[span] >= FEWEST_TERMS
                && amount > 0.0
                && f64::abs(amount - sums[span]) <= 1e-6 * amount
        };
        if (is_sum(0) || is_sum(1)) && is_nobody() {
            found.push(row);
            (sums[0], terms[0]) = (0.0, 0);
        } else {
            (sums, terms) = (sums.map(|sum| sum + amount), terms.map(|count| count + 1));
        }
    }
    Some(found)
}

fn find(table: &Table, recipe: &Recipe) -> Vec<Summing> {
    let Some(counts) = recipe.count.as_ref().and_then(|name| table.column(name).ok()) else {
        return Vec::new();
    };
    let load = |names: Vec<String>| -> Vec<_> {
        let others = names.iter().filter(|name| **name != counts.name);
        others.take(MOST_COLUMNS).filter_map(|name| table.column(name).ok()).collect()
    };
    let used = load(distinct(recipe.columns()));
    let all = load(distinct(recipe.columns().into_iter().chain(table.names().iter().cloned())));
    // A decision or an outcome divides people, so none of its values can be a total.
    let is_label = |column: &Column| {
        recipe.decision.iter().chain(&recipe.outcome).any(|it| it.column == column.name)
    };
    let mut found: Vec<Summing> = Vec::new();
    let mut rows: Vec<_> = (0..table.rows()).collect();
    let labelled = table.totals_rows().unwrap_or_default();
    rows.retain(|&row| labelled.binary_search(&(row as u32)).is_err());
    let candidates: Vec<_> = all
        .iter()
        .filter(|it| !is_label(it) && (it.numbers.is_empty() || it.codes.contains(&MISSING)))
        .collect();
    // A grand total can hide the subtotals, so each find is set aside and the search begins again.
    while let Some(summing) = candidates.iter().find_map(|&column| {
        // Suppressed counts add up only over both decisions.
        let keys: Vec<_> = used
            .iter()
            .filter(|it| it.name != column.name && !(is_label(it) && table.suppressed().is_some()))
            .collect();
        // A subtotal's row is blank, or says “all”, in every column that it sums over.
        let without = |other: &Rc<Column>| {
            keys.iter().copied().filter(|it| it.name != other.name).collect::<Vec<_>>()
        };
        let only_labels = keys.iter().copied().filter(|it| is_label(it)).collect();
        let fewer =
            keys.iter().filter(|it| !is_label(it)).map(|other| without(other)).chain([only_labels]);
        let further = || {
            all[used.len()..]
                .iter()
                .filter(|it| it.name != column.name && table.rows() <= MOST_ROWS_FOR_SUBTOTALS)
        };
        let mut blockings = [keys.clone()].into_iter().chain(fewer).flat_map(|keys| {
            [None]
                .into_iter()
                .chain(further().map(Some))
                .map(move |more| keys.iter().copied().chain(more).collect::<Vec<_>>())
        });
        // Among years or codes, only a blank can stand for them all.
        let code = blockings.find_map(|keys| {
            summing_codes(&blocks(column, &keys, &counts, &rows))
                .into_iter()
                .find(|&code| code as usize >= column.numbers.len())
        });
        let is_used = used.iter().any(|it| it.name == column.name) && column.numbers.is_empty();
        let code = code.or_else(|| {
            summing_some(&blocks(column, &keys, &counts, &rows), column.distinct())
                .filter(|_| is_used)
        })?;
        Some(Summing { column: column.clone(), code })
    }) {
        rows.retain(|&row| summing.column.codes[row] != summing.code);
        found.push(summing);
    }
    found
}

/// The people of each value, among rows that are alike in the keys.
type Block = BTreeMap<u32, f64>;

fn blocks(column: &Column, keys: &[&Rc<Column>], counts: &Column, rows: &[usize]) -> Vec<Block> {
    let mut blocks = BTreeMap::<Vec<u32>, Block>::new();
    for &row in rows {
        let block = blocks.entry(keys.iter().map(|key| key.codes[row]).collect()).or_default();
        *block.entry(column.codes[row]).or_default() +=
            counts.number(row as u32).unwrap_or(f64::NAN);
    }
    // A block with a blank count is no evidence either way.
    blocks
        .into_values()
        .filter(|block| block.len() > 1 && block.values().all(|it| it.is_finite()))
        .collect()
}

/// A value such as “Minority”, which sums the same few others in every block.
fn summing_some(blocks: &[Block], values: usize) -> Option<u32> {
    const MOST_VALUES: usize = 12;
    let values = Some(values as u32).filter(|_| values <= MOST_VALUES)?;
    let people = |block: &Block, code: u32| block.get(&code).copied().unwrap_or(0.0);
    (0..values).find(|&code| {
        let odds: f64 = blocks.iter().map(|block| people(block, code).sqrt().max(1.0)).product();
        let sums = |members: u32| {
            let members = || (0..values).filter(move |member| members >> member & 1 == 1);
            let has_people = |member: u32| blocks.iter().any(|block| people(block, member) > 0.0);
            blocks.iter().all(|block| {
                members().map(|member| people(block, member)).sum::<f64>() == people(block, code)
            }) && members().all(has_people)
        };
        // Each set of members is another chance to match.
        odds >= LEAST_ODDS * f64::from(1 << (values - 1))
            && (0..1_u32 << values)
                .filter(|set| set.count_ones() > 1 && set >> code & 1 == 0)
                .any(sums)
    })
}

/// A total must be one in each block that has it.
fn summing_codes(blocks: &[Block]) -> Vec<u32> {
    let mut odds = BTreeMap::<u32, f64>::new();
    for block in blocks {
        let everyone: f64 = block.values().sum();
        for (&code, &own) in block {
            let is_sum = (2.0 * own - everyone).abs() < 1e-6;
            // Two equal rows say nothing of which is the total.
            let evidence = if block.len() > 2 { own.sqrt().max(1.0) } else { 1.0 };
            let odds = odds.entry(code).or_insert(1.0);
            *odds = if is_sum { (*odds * evidence).min(LEAST_ODDS) } else { 0.0 };
        }
    }
    odds.into_iter().filter(|&(_, odds)| odds >= LEAST_ODDS).map(|(code, _)| code).collect()
}
