//! A formula's types. A constant takes the type that its place calls for.

use evenhand_base::DateOrder;

use super::tree::{Mistake, Node, Operation, Term, Type};
use crate::date;

/// The types of the inputs.
pub struct Checker<'a>(pub &'a [Type]);

impl Checker<'_> {
    pub fn type_of(&self, node: &mut Node) -> Result<Type, Mistake> {
        match &mut node.term {
            Term::Number(_) => Ok(Type::Number),
            Term::Text(_) => Ok(Type::Text),
            Term::Input(place) => Ok(self.0[*place]),
            Term::Apply(operation, arguments) => self.result(node.place, *operation, arguments),
        }
    }

    fn result(
        &self,
        place: usize,
        operation: Operation,
        arguments: &mut [Node],
    ) -> Result<Type, Mistake> {
        use Operation::*;
        let all = |nodes: &mut [Node], wanted, gives| {
            nodes.iter_mut().try_for_each(|node| self.require(node, wanted)).map(|()| gives)
        };
        match (operation, arguments) {
            (Add | Subtract, [first, second]) => match (self.type_of(first)?, operation) {
                (Type::Date, Subtract) if matches!(second.term, Term::Text(_)) => {
                    self.require(second, Type::Date).map(|()| Type::Number)
                }
                (Type::Date, _) => match self.type_of(second)? {
                    Type::Date if operation == Subtract => Ok(Type::Number),
                    found => accept(second.place, found, Type::Number).map(|()| Type::Date),
                },
                (found, _) => accept(first.place, found, Type::Number)
                    .and_then(|()| self.require(second, Type::Number))
                    .map(|()| Type::Number),
            },
            (Multiply | Divide | Power, nodes @ [_, _])
            | (Negate | Log | Log10 | Exp | Abs, nodes @ [_])
            | (Round, nodes @ ([_] | [_, _]))
            | (Sum, nodes) => all(nodes, Type::Number, Type::Number),
            (Years, nodes @ [_, _]) => all(nodes, Type::Date, Type::Number),
            (And | Or, nodes) | (Not, nodes @ [_]) => all(nodes, Type::Truth, Type::Truth),
            (IsBlank, [node]) => self.type_of(node).map(|_| Type::Truth),
            (Compare([less, _, greater]), nodes) => self
                .shared(nodes.iter_mut().collect())
                .and_then(|of| ordered(place, of, less != greater))
                .map(|_| Type::Truth),
            (Min | Max, nodes) => {
                self.shared(nodes.iter_mut().collect()).and_then(|of| ordered(place, of, true))
            }
            (If, [condition, branches @ ..]) if branches.len() == 2 => self
                .require(condition, Type::Truth)
                .and_then(|()| self.shared(branches.iter_mut().collect())),
            (Switch, [subject, cases @ ..]) if cases.len() >= 2 => {
                let (mut compared, mut results) = (vec![subject], Vec::new());
                for case in cases.chunks_mut(2) {
                    let mut nodes = case.iter_mut();
                    results.extend(nodes.next_back());
                    compared.extend(nodes);
                }
                self.shared(compared).and_then(|_| self.shared(results))
            }
            _ => {
                let takes = match operation {
                    If => "a condition, a value for yes and a value for no",
                    Switch => "a value, then each case with its result",
                    Years => "two dates, the earlier first",
                    Round => "a number, and perhaps its decimals",
                    _ => "one value",
                };
                Err(Mistake { place, message: format!("this function takes {takes}") })
            }
        }
    }

    fn require(&self, node: &mut Node, wanted: Type) -> Result<(), Mistake> {
        let converted = match (&node.term, wanted) {
            (Term::Text(text), _) if text.is_empty() => Some(Term::Number(f64::NAN)),
            (Term::Text(text), Type::Date) => sure_date(text).map(Term::Number),
            (Term::Text(text), Type::Number) => text.parse().ok().map(Term::Number),
            (Term::Number(number), Type::Text) => Some(Term::Text(number.to_string())),
            _ => None,
        };
        let Some(term) = converted else { return accept(node.place, self.type_of(node)?, wanted) };
        node.term = term;
        Ok(())
    }

    /// The type of the first that is no constant, which the others must then have.
    fn shared(&self, mut nodes: Vec<&mut Node>) -> Result<Type, Mistake> {
        let rank = |node: &Node| match &node.term {
            Term::Input(_) | Term::Apply(..) => 0,
            Term::Text(text) if text.is_empty() => 3,
            Term::Text(_) => 1,
            Term::Number(_) => 2,
        };
        let telling = (0..nodes.len()).min_by_key(|&at| rank(nodes[at])).unwrap_or(0);
        let of = self.type_of(nodes.remove(telling))?;
        nodes.into_iter().try_for_each(|node| self.require(node, of)).map(|()| of)
    }
}

/// None where the day and the month could be either way round.
fn sure_date(text: &str) -> Option<f64> {
    match [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| date::parse(text, order)) {
        [Some(one), Some(other)] => (one == other).then_some(one),
        [one, other] => one.or(other),
    }
}

/// As in a spreadsheet, a condition is 1 or 0, and any number but 0 holds.
fn accept(place: usize, found: Type, wanted: Type) -> Result<(), Mistake> {
    if found == wanted || [found, wanted].iter().all(|of| matches!(of, Type::Number | Type::Truth))
    {
        return Ok(());
    }
    let example = if wanted == Type::Date { ", such as \"2026-03-31\"" } else { "" };
    Err(Mistake {
        place,
        message: format!("this is {}, where {} is needed{example}", found.words(), wanted.words()),
    })
}

fn ordered(place: usize, of: Type, needs_order: bool) -> Result<Type, Mistake> {
    match of {
        Type::Text if needs_order => Err(Mistake {
            place,
            message: "text has no order, and can only be equal or not".into(),
        }),
        _ => Ok(of),
    }
}
