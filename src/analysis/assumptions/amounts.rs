//! Numbers that may be codes for no answer, or in two units.

use super::{Assumption, controls::without_blanks};
use crate::{
    base::{Kind, Note, Remedy, collect::distinct},
    recipe::plan::{
        Plan,
        units::{self, levels},
    },
    report::assumption::Sign,
    table::{Column, Table},
};

/// A column with no more values than this is a scale, whose ends may well stand apart.
const FEW_VALUES: usize = 10;

pub fn of(table: &Table, plan: &Plan) -> Vec<Assumption> {
    let recipe = &plan.recipe;
    let amount = recipe.amount.as_ref().map(|it| &it.column);
    let names = amount
        .into_iter()
        .chain(recipe.score.iter().map(|it| &it.column))
        .chain(&recipe.adjust)
        .chain(recipe.prediction.iter().flat_map(|it| [&it.column, &it.actual]));
    // A code for no answer is no longer to be seen once a formula has divided by it.
    let with_ingredients =
        names.flat_map(|name| [vec![name.clone()], table.ingredients(name)].concat());
    let columns =
        distinct(with_ingredients).into_iter().filter_map(|name| table.column(&name).ok());
    let mut all: Vec<_> = columns.flat_map(|column| codes(&column, &plan.rows)).collect();
    // A control's missing values would be filled in, which mends little.
    for it in all.iter_mut().filter(|it| plan.controls.names.contains(&it.column)) {
        it.others.insert(0, Remedy::All(vec![it.others[0].clone(), without_blanks(&it.column)]));
    }
    let recorded = plan
        .record
        .iter()
        .flat_map(|it| &it.numeric)
        .filter_map(|column| codes(column, &plan.rows));
    all.extend(recorded.filter(|it| 100 * it.rows.len() >= plan.rows.len()));
    let banded = plan.attributes.iter().filter(|it| it.banded.is_some() && it.columns.len() == 1);
    let banded = banded.filter_map(|it| table.column(&it.name).ok());
    all.extend(banded.filter_map(|column| codes(&column, &plan.rows)));
    let amount = amount.and_then(|name| table.column(name).ok());
    let bonus = recipe.amount.as_ref().and_then(|it| table.column(it.bonus.as_ref()?).ok());
    let controls = recipe
        .adjust
        .iter()
        .filter_map(|name| table.column(name).ok())
        .filter(|it| it.kind == Kind::Number && !it.looks_like_codes());
    all.extend(controls.filter_map(|column| units_of_control(plan, &column)));
    all.extend(bonus.and_then(|column| currencies(table, plan, &column)));
    all.extend(amount.and_then(|column| {
        currencies(table, plan, &column).or_else(|| units(table, plan, &column))
    }));
    all
}

fn rows_where(column: &Column, rows: &[u32], holds: impl Fn(f64) -> bool) -> Vec<u32> {
    rows.iter().copied().filter(|&row| column.number(row).is_some_and(&holds)).collect()
}

fn codes(column: &Column, rows: &[u32]) -> Option<Assumption> {
    if column.kind != Kind::Number || column.looks_like_codes() {
        return None;
    }
    let levels = levels(column, rows);
    let by_structure = (levels.len() > FEW_VALUES)
        .then(|| [few_negatives(&levels), lone_zero(&levels), repeated_extreme(&levels)].concat());
    let values = [column.sentinels(), by_structure.unwrap_or_default()].concat();
    outlying(column, rows, &levels, &values)
}

/// Age 0 among adults, or the rate of a loan that was refused: nothing else comes near it.
fn lone_zero(levels: &[(f64, usize)]) -> Vec<f64> {
    let [(0.0, _), rest @ ..] = &levels[levels.partition_point(|level| level.0 < 0.0)..] else {
        return Vec::new();
    };
    let mut steps: Vec<_> = rest.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
    steps.sort_unstable_by(f64::total_cmp);
    let stands_apart = rest.len() > FEW_VALUES
        && rest[0].0 >= (10.0 * steps[steps.len() / 2]).max(rest[rest.len() / 2].0 / 10.0);
    stands_apart.then_some(0.0).into_iter().collect()
}

fn outlying(
    column: &Column,
    rows: &[u32],
    levels: &[(f64, usize)],
    values: &[f64],
) -> Option<Assumption> {
    let rows = rows_where(column, rows, |value| values.contains(&value));
    let held = levels.iter().filter(|(value, _)| values.contains(value));
    let marks: Vec<_> = held.map(|&(value, _)| column.format(value)).collect();
    (!rows.is_empty()).then(|| Assumption {
        column: column.name.clone(),
        sign: Sign::Outlying(marks.clone()),
        rows,
        others: vec![Remedy::MissingIn { column: column.name.clone(), marks }],
    })
}

/// Whole numbers below zero, where the others begin well above it or are not whole themselves.
fn few_negatives(levels: &[(f64, usize)]) -> Vec<f64> {
    const MOST: usize = 9;
    let (negative, rest) = levels.split_at(levels.partition_point(|level| level.0 < 0.0));
    let are_whole = |levels: &[(f64, usize)]| levels.iter().all(|level| level.0.fract() == 0.0);
    let stand_apart =
        rest.iter().find(|level| level.0 > 0.0).is_some_and(|least| least.0 > MOST as f64)
            || !are_whole(rest);
    let are_codes =
        negative.len() <= MOST && rest.len() > FEW_VALUES && are_whole(negative) && stand_apart;
    negative.iter().filter(|_| are_codes).map(|level| level.0).collect()
}

/// The largest value, if several rows share it and it lies far beyond the next.
fn repeated_extreme(levels: &[(f64, usize)]) -> Vec<f64> {
    const FEWEST_ROWS: usize = 3;
    match *levels {
        [(least, _), .., (next, _), (most, rows)]
            if rows >= FEWEST_ROWS && most - next > (next - least) / 2.0 =>
        {
            vec![most]
        }
        _ => Vec::new(),
    }
}

/// A control has one slope in all strata, so to keep its units apart would not help.
fn units_of_control(plan: &Plan, column: &Column) -> Option<Assumption> {
    /// Months, weeks, per cent, thousands and working hours.
    const USUAL_FACTORS: [f64; 5] = [12.0, 52.0, 100.0, 1_000.0, 2_080.0];
    const NEAR: f64 = 1.35;
    let (limit, times) = units::two_clusters(column, &plan.rows)?;
    let name = &column.name;
    let converted = |factor: f64| Remedy::Control {
        instead_of: name.clone(),
        name: format!("{name} in one unit"),
        formula: format!("if([{name}] <= {limit}, {factor} * [{name}], [{name}])"),
    };
    let factors =
        USUAL_FACTORS.into_iter().filter(|factor| (1.0 / NEAR..NEAR).contains(&(times / factor)));
    Some(two_clusters(plan, column, (limit, times), factors.map(converted).collect()))
}

fn two_clusters(
    plan: &Plan,
    column: &Column,
    (limit, times): (f64, f64),
    others: Vec<Remedy>,
) -> Assumption {
    let rows = rows_where(column, &plan.rows, |value| value > 0.0 && value <= limit);
    Assumption { rows, ..Assumption::new(&column.name, Sign::TwoClusters { times }, others) }
}

fn units(table: &Table, plan: &Plan, column: &Column) -> Option<Assumption> {
    const MOST_COLUMNS: usize = 50;
    const MOST_CLASSES: usize = 50;
    let by_row = units::by_row(table, column, &plan.rows)
        .filter(|it| !units::are_by_stratum(it, plan.within.as_ref()))?;
    let clusters = units::two_clusters(column, &plan.rows)?;
    let others = table.names().iter().take(MOST_COLUMNS).filter_map(|name| table.column(name).ok());
    let telling = others
        .filter(|it| it.name != column.name && it.distinct() <= MOST_CLASSES)
        .filter(|it| units::are_kept_apart(&by_row, |place| it.codes[plan.rows[place] as usize]));
    let apart = telling.min_by_key(|it| it.distinct()).map(|it| Remedy::Within(it.name.clone()));
    Some(two_clusters(plan, column, clusters, apart.into_iter().collect()))
}

fn currencies(table: &Table, plan: &Plan, amounts: &Column) -> Option<Assumption> {
    if amounts.notes.iter().any(|note| matches!(note, Note::MixedCurrencies { .. })) {
        return Some(Assumption::new(&amounts.name, Sign::Currencies(None), Vec::new()));
    }
    let named = units::currencies(table, amounts, &plan.rows)?;
    units::by_row(table, amounts, &plan.rows)
        .filter(|it| !units::are_by_stratum(it, plan.within.as_ref()))?;
    Some(Assumption::new(
        &amounts.name,
        Sign::Currencies(Some(named.name.clone())),
        vec![Remedy::Within(named.name.clone())],
    ))
}
