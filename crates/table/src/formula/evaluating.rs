//! A checked formula's value in each row. Every value is held as a number, and NaN is missing.

use std::{cmp::Ordering, rc::Rc};

use chrono::{Months, NaiveDate};
use evenhand_base::{Kind, text::fold};
use hashbrown::HashMap;

use super::tree::{Node, Operation, Term};
use crate::column::Column;

/// Text is held as its place here. Spellings that differ only in case share one.
#[derive(Default)]
pub struct Texts {
    pub all: Vec<String>,
    places: HashMap<String, usize>,
}

impl Texts {
    fn place(&mut self, text: &str) -> f64 {
        if text.is_empty() {
            return f64::NAN;
        }
        *self.places.entry(fold(text)).or_insert_with(|| {
            self.all.push(text.into());
            self.all.len() - 1
        }) as f64
    }

    fn replace_in(&mut self, node: &mut Node) {
        match &mut node.term {
            Term::Text(text) => node.term = Term::Number(self.place(text)),
            Term::Apply(_, arguments) => arguments.iter_mut().for_each(|it| self.replace_in(it)),
            Term::Number(_) | Term::Input(_) => {}
        }
    }
}

pub fn values(
    mut tree: Node,
    inputs: &[Rc<Column>],
    rows: impl Iterator<Item = u32>,
) -> (Vec<f64>, Texts) {
    let mut texts = Texts::default();
    texts.replace_in(&mut tree);
    let by_code = |column: &Rc<Column>| match column.kind {
        Kind::Text => {
            (0..column.distinct() as u32).map(|code| texts.place(&column.label(code))).collect()
        }
        Kind::Number | Kind::Date => column.numbers.clone(),
    };
    let by_code: Vec<Vec<f64>> = inputs.iter().map(by_code).collect();
    let cell = |row: u32, input: usize| {
        by_code[input].get(inputs[input].codes[row as usize] as usize).copied().unwrap_or(f64::NAN)
    };
    (rows.map(|row| value(&tree, &|input| cell(row, input))).collect(), texts)
}

fn value(node: &Node, cell: &dyn Fn(usize) -> f64) -> f64 {
    let found = match &node.term {
        Term::Number(number) => *number,
        Term::Text(_) => f64::NAN,
        Term::Input(place) => cell(*place),
        Term::Apply(operation, arguments) => {
            apply(*operation, arguments.len(), &|at| value(&arguments[at], cell))
        }
    };
    if found.is_finite() { found } else { f64::NAN }
}

fn apply(operation: Operation, count: usize, argument: &dyn Fn(usize) -> f64) -> f64 {
    use Operation::*;
    let others = || (1..count).map(argument);
    let first = argument(0);
    match operation {
        IsBlank => f64::from(first.is_nan()),
        Sum => [first].into_iter().chain(others()).filter(|it| !it.is_nan()).sum(),
        And | Or => {
            // One part can settle it, though another is missing.
            let settling = operation == Or;
            let parts = [first].into_iter().chain(others());
            parts.fold(f64::from(!settling), |so_far, part| match part {
                _ if so_far == f64::from(settling) => so_far,
                _ if part.is_nan() => part,
                _ if (part != 0.0) == settling => f64::from(settling),
                _ => so_far,
            })
        }
        _ if first.is_nan() => first,
        If => argument(if first != 0.0 { 1 } else { 2 }),
        Switch => {
            let case = (1..count - 1).step_by(2).find(|&at| argument(at) == first);
            case.map(|at| at + 1)
                .or(count.is_multiple_of(2).then_some(count - 1))
                .map_or(f64::NAN, argument)
        }
        Negate => -first,
        Not => f64::from(first == 0.0),
        Log => libm::log(first),
        Log10 => libm::log10(first),
        Exp => libm::exp(first),
        Abs => first.abs(),
        Round if count == 1 => first.round(),
        _ => others().fold(first, |left, right| {
            if left.is_nan() || right.is_nan() { f64::NAN } else { combine(operation, left, right) }
        }),
    }
}

fn combine(operation: Operation, left: f64, right: f64) -> f64 {
    match operation {
        Operation::Add => left + right,
        Operation::Subtract => left - right,
        Operation::Multiply => left * right,
        Operation::Divide => left / right,
        Operation::Power => libm::pow(left, right),
        Operation::Min => left.min(right),
        Operation::Max => left.max(right),
        Operation::Round => {
            (left * libm::exp10(right.trunc())).round() / libm::exp10(right.trunc())
        }
        Operation::Years if left <= right => years(left, right).unwrap_or(f64::NAN),
        Operation::Years => years(right, left).map_or(f64::NAN, |years| -years),
        Operation::Compare([less, equal, greater]) => f64::from(match order(left, right) {
            Ordering::Less => less,
            Ordering::Equal => equal,
            Ordering::Greater => greater,
        }),
        _ => f64::NAN,
    }
}

/// As in a spreadsheet, 0.1 + 0.2 equals 0.3.
fn order(left: f64, right: f64) -> Ordering {
    if (left - right).abs() <= 2.0 * f64::EPSILON * left.abs().max(right.abs()) {
        Ordering::Equal
    } else {
        left.total_cmp(&right)
    }
}

/// Whole on each anniversary, so that a band from 40 begins on the fortieth birthday.
fn years(from: f64, to: f64) -> Option<f64> {
    let [from, to] =
        [NaiveDate::from_epoch_days(from as i32)?, NaiveDate::from_epoch_days(to as i32)?];
    let whole = to.years_since(from)?;
    let anniversary = |years: u32| {
        from.checked_add_months(Months::new(12 * years)).map(|date| date.to_epoch_days())
    };
    let (last, next) = (anniversary(whole)?, anniversary(whole + 1)?);
    // Someone born on 29 February is a year older on 1 March.
    let days = (to.to_epoch_days() - last).min(next - last - 1);
    Some(f64::from(whole) + f64::from(days) / f64::from(next - last))
}
