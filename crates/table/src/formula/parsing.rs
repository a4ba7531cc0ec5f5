//! A formula's text as a tree.

use evenhand_base::text::{listed, nearest};
use pest::{
    Parser,
    error::{ErrorVariant, InputLocation},
    iterators::Pair,
    pratt_parser::{Assoc, Op, PrattParser},
};

use super::tree::{FUNCTIONS, Mistake, Node, Operation, Term};

/// They keep the tree shallow enough for a worker's stack.
const MOST_BYTES: usize = 4_000;
const DEEPEST: usize = 40;
const MOST_OPERATORS: usize = 200;

#[derive(pest_derive::Parser)]
#[grammar = "formula/grammar.pest"]
struct Grammar;

/// `input` gives a column's place among the inputs, or says why it has none.
pub fn parse(
    text: &str,
    input: &mut dyn FnMut(&str) -> Result<usize, String>,
) -> Result<Node, Mistake> {
    let depths = text.bytes().scan(0_usize, |depth, byte| {
        *depth = (*depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
        Some(*depth)
    });
    if text.len() > MOST_BYTES
        || depths.max() > Some(DEEPEST)
        || text.matches(['+', '-', '*', '/', '^', '<', '>', '=']).count() > MOST_OPERATORS
    {
        return Err(Mistake {
            place: 0,
            message: "it is too long. Make its parts columns of their own".into(),
        });
    }
    let mut pairs = Grammar::parse(Rule::formula, text).map_err(|error| {
        let (InputLocation::Pos(place) | InputLocation::Span((place, _))) = error.location;
        let wanted = if let ErrorVariant::ParsingError { positives, .. } = &error.variant { &positives[..] } else { &[] };
        let message = match wanted {
            _ if wanted.contains(&Rule::closing) => "an operator, a comma or a closing bracket is needed",
            _ if wanted.contains(&Rule::sum) => "an operator is needed",
            _ => "a value is needed: a number, \"text\", a [column] in square brackets, or a function",
        };
        Mistake { place, message: message.into() }
    })?;
    let whole = pairs.next().ok_or(Mistake { place: 0, message: "it is empty".into() })?;
    node(whole, input)
}

fn node(
    pair: Pair<Rule>,
    input: &mut dyn FnMut(&str) -> Result<usize, String>,
) -> Result<Node, Mistake> {
    let (place, text) = (pair.as_span().start(), pair.as_str());
    let inside = || &text[1..text.len() - 1];
    let term = match pair.as_rule() {
        Rule::number => Term::Number(text.parse().unwrap_or(f64::NAN)),
        Rule::text => Term::Text(inside().replace("\"\"", "\"")),
        Rule::column => Term::Input(input(inside()).map_err(|message| Mistake { place, message })?),
        Rule::call => {
            let mut parts = pair.into_inner().filter(|part| part.as_rule() != Rule::closing);
            let operation = function(parts.next().map_or("", |name| name.as_str()))
                .map_err(|message| Mistake { place, message })?;
            Term::Apply(operation, parts.map(|part| node(part, input)).collect::<Result<_, _>>()?)
        }
        _ => return expression(pair, input),
    };
    Ok(Node { place, term })
}

fn function(name: &str) -> Result<Operation, String> {
    let found = FUNCTIONS.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    found.map(|(_, operation)| *operation).ok_or_else(|| {
        match nearest(name, FUNCTIONS.iter().map(|it| it.0)) {
            Some(near) => format!("there is no function “{name}”. Did you mean “{near}”?"),
            None => format!(
                "there is no function “{name}”. There are {}",
                listed(&FUNCTIONS.map(|it| it.0.to_owned()))
            ),
        }
    })
}

fn expression(
    pair: Pair<Rule>,
    input: &mut dyn FnMut(&str) -> Result<usize, String>,
) -> Result<Node, Mistake> {
    let infix = |rule| Op::infix(rule, Assoc::Left);
    let precedence = PrattParser::new()
        .op(infix(Rule::comparison))
        .op(infix(Rule::sum))
        .op(infix(Rule::product))
        .op(Op::prefix(Rule::negation))
        .op(infix(Rule::power));
    precedence
        .map_primary(|operand| node(operand, input))
        .map_prefix(|sign, operand| {
            Ok(Node {
                place: sign.as_span().start(),
                term: Term::Apply(Operation::Negate, vec![operand?]),
            })
        })
        .map_infix(|left, sign, right| {
            let operation = match sign.as_str() {
                "+" => Operation::Add,
                "-" => Operation::Subtract,
                "*" => Operation::Multiply,
                "/" => Operation::Divide,
                "^" => Operation::Power,
                "<>" | "!=" => Operation::Compare([true, false, true]),
                other => Operation::Compare(['<', '=', '>'].map(|mark| other.contains(mark))),
            };
            let left = left?;
            Ok(Node { place: left.place, term: Term::Apply(operation, vec![left, right?]) })
        })
        .parse(pair.into_inner().filter(|part| part.as_rule() != Rule::closing))
}
