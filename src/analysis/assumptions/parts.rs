//! Amounts that are joined from a second table, or added up from parts.

use super::Assumption;
use crate::{
    base::{Kind, Remedy, text::fold},
    measure::ranks,
    recipe::plan::{Plan, Subject},
    report::assumption::Sign,
    table::{MISSING, Many, Table},
};

/// Of the rows. Fewer blanks are no pattern.
const LEAST_SHARE: f64 = 0.02;

pub fn of(table: &Table, plan: &Plan) -> Vec<Assumption> {
    let Subject::Amounts(amounts) = &plan.subject else { return Vec::new() };
    let name = &amounts.column.name;
    let names = [name.clone()]
        .into_iter()
        .chain(amounts.bonus.iter().map(|it| it.name.clone()))
        .chain(table.ingredients(name));
    let instalments = names.filter_map(|name| {
        let rows = table.joined_repeats(&name).filter(|&rows| rows > 0)?;
        Some(Assumption::new(&name, Sign::Instalments { rows }, vec![Remedy::JoinSum]))
    });
    instalments
        .chain(blanks_of_join(table, plan, name))
        .chain(without_main_part(table, plan, name))
        .collect()
}

/// A sum over no rows is blank, though it may well be 0, and so are amounts that were not added up.
fn blanks_of_join(table: &Table, plan: &Plan, amount: &str) -> Option<Assumption> {
    let many = plan.recipe.read.join.as_ref()?.many.as_ref()?;
    let audited = table.column(amount).ok()?;
    let joined = [amount.into()]
        .into_iter()
        .chain(table.ingredients(amount))
        .filter(|name| table.joined_repeats(name).is_some());
    let with_blanks = |name: String| {
        let column = table.column(&name).ok().filter(|it| it.kind == Kind::Number)?;
        let is_lost =
            |&row: &u32| [&column, &audited].iter().all(|it| it.codes[row as usize] == MISSING);
        let rows: Vec<_> = (0..table.rows() as u32).filter(is_lost).collect();
        (rows.len() as f64 >= LEAST_SHARE * table.rows() as f64).then_some((name, rows))
    };
    let (name, rows) = joined.filter_map(with_blanks).next()?;
    let (sign, other) = match many {
        Many::Sum => (Sign::BlankSums, with_zeros(table, amount, &name)),
        Many::Any => (Sign::SeveralAmounts, Some(Remedy::JoinSum)),
        Many::Latest(_) => return None,
    };
    Some(Assumption { rows, ..Assumption::new(&name, sign, other.into_iter().collect()) })
}

/// The amount, with 0 for the part's blanks. None if it has the part only by way of another formula.
fn with_zeros(table: &Table, amount: &str, part: &str) -> Option<Remedy> {
    let formula = match table.options().formulas.iter().find(|it| fold(&it.name) == fold(amount)) {
        Some(own) => {
            let part = own.columns().find(|it| fold(it) == fold(part))?;
            own.formula.replace(&format!("[{part}]"), &format!("sum([{part}])"))
        }
        None => format!("sum([{amount}])"),
    };
    Some(Remedy::Amount { name: format!("{amount} or 0"), formula })
}

/// A formula takes a blank for 0, which suits a bonus but not the salary.
fn without_main_part(table: &Table, plan: &Plan, name: &str) -> Option<Assumption> {
    let parts = table.ingredients(name).into_iter().filter_map(|name| table.column(&name).ok());
    let sized = parts.filter_map(|part| {
        Some((
            ranks::mean(plan.rows.iter().map(|&row| part.number(row).unwrap_or_default()))?,
            part,
        ))
    });
    let sized: Vec<_> = sized.collect();
    let has_others = sized.len() > 1;
    let (_, main) = sized
        .into_iter()
        .filter(|_| has_others)
        .filter(|(_, part)| part.kind == Kind::Number && table.ingredients(&part.name).is_empty())
        .max_by(|a, b| a.0.total_cmp(&b.0))?;
    let rows: Vec<_> =
        plan.rows.iter().copied().filter(|&row| main.codes[row as usize] == MISSING).collect();
    let dropped = Remedy::LeaveOut { column: main.name.clone(), values: vec![String::new()] };
    (!rows.is_empty()).then(|| Assumption {
        rows,
        ..Assumption::new(&main.name, Sign::BlankPart(name.into()), vec![dropped])
    })
}
