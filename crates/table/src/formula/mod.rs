//! Columns that a formula makes of others.

mod checking;
mod evaluating;
mod parsing;
pub(crate) mod tree;

use std::rc::Rc;

use checking::Checker;
use evaluating::Texts;
use evenhand_base::{
    Kind, Note, Problem, Topic,
    text::{fold, nearest, shorten},
};
use tree::{Mistake, Node, Operation, Parsed, Term, Type};

use crate::{
    Table,
    column::{Column, MISSING},
    fields::Origin,
};

fn pointing(name: &str, text: &str, Mistake { place, message }: Mistake) -> Problem {
    let (before, after) = text.split_at_checked(place).unwrap_or((text, ""));
    let place = match after.trim() {
        "" => "at its end".into(),
        rest => format!("at character {}, “{}”", before.chars().count() + 1, shorten(rest, 24)),
    };
    let stop = if message.ends_with(['.', '?']) { "" } else { "." };
    Problem::new(format!("In the formula of “{name}”, {place}: {message}{stop}"))
        .about(Topic::Formulas)
}

impl Table {
    pub(crate) fn parse_formula(&self, name: &str, text: &str) -> Result<Parsed, Problem> {
        let (mut inputs, mut remedies) = (Vec::new(), Vec::new());
        let mut input = |column: &str| {
            let index = self.fields.names.find(column).map_err(|problem| {
                remedies = problem.remedies;
                problem.message.replacen("The file", "the file", 1)
            })?;
            inputs.extend((!inputs.contains(&index)).then_some(index));
            Ok(inputs.iter().position(|&it| it == index).unwrap_or(0))
        };
        let tree = parsing::parse(text, &mut input)
            .map_err(|mistake| Problem { remedies, ..pointing(name, text, mistake) })?;
        Ok(Parsed { text: text.into(), tree, inputs })
    }

    /// A formula that is no column yet, after the columns that it uses.
    pub fn try_formula(&self, name: &str, text: &str) -> Result<Vec<Rc<Column>>, Problem> {
        let parsed = self.parse_formula(name, text)?;
        let mut columns = self.inputs(&parsed)?;
        columns.push(Rc::new(self.calculate(name, &parsed, None)?));
        Ok(columns)
    }

    /// The columns that this one is calculated from, at any remove.
    pub fn ingredients(&self, name: &str) -> Vec<String> {
        let mut found: Vec<_> = self.find(name).into_iter().collect();
        let mut next = 0;
        while let Some(&index) = found.get(next) {
            if let Origin::Formula(place) = self.fields.origins[index] {
                for &input in &self.formulas[place].inputs {
                    found.extend((!found.contains(&input)).then_some(input));
                }
            }
            next += 1;
        }
        found.iter().skip(1).map(|&index| self.names()[index].clone()).collect()
    }

    /// Over all rows, or the listed ones.
    pub(crate) fn evaluate(&self, name: &str, parsed: &Parsed, listed: Option<&[u32]>) -> Column {
        let rows = listed.map_or(self.rows(), <[u32]>::len);
        self.calculate(name, parsed, listed)
            .unwrap_or_else(|problem| Column::unusable(name, rows, problem))
    }

    fn inputs(&self, parsed: &Parsed) -> Result<Vec<Rc<Column>>, Problem> {
        self.load(&parsed.inputs);
        let sound = |column: Rc<Column>| column.flaw.clone().map_or(Ok(column), Err);
        parsed
            .inputs
            .iter()
            .map(|&index| self.column(&self.names()[index]).and_then(sound))
            .collect()
    }

    fn calculate(
        &self,
        name: &str,
        parsed: &Parsed,
        listed: Option<&[u32]>,
    ) -> Result<Column, Problem> {
        let inputs = self.inputs(parsed)?;
        let type_of = |column: &Rc<Column>| match column.kind {
            Kind::Date => Type::Date,
            Kind::Text if column.distinct() > 0 => Type::Text,
            Kind::Number | Kind::Text => Type::Number,
        };
        let mut tree = parsed.tree.clone();
        let of = Checker(&inputs.iter().map(type_of).collect::<Vec<_>>())
            .type_of(&mut tree)
            .map_err(|mistake| pointing(name, &parsed.text, mistake))?;
        let mut notes: Vec<_> = inputs.iter().flat_map(|it| it.notes.clone()).collect();
        spell_as_columns_do(&mut tree, &inputs, &mut notes);

        let rows = (0..listed.map_or(self.rows(), <[u32]>::len))
            .map(|at| listed.map_or(at as u32, |rows| rows[at]));
        let (values, Texts { all: texts, .. }) = evaluating::values(tree, &inputs, rows.clone());
        let has_inputs = |row: u32| inputs.iter().all(|it| it.codes[row as usize] != MISSING);
        let undefined =
            rows.zip(&values).filter(|&(row, value)| value.is_nan() && has_inputs(row)).count();
        notes.extend(
            (undefined > 0)
                .then(|| Note::FormulaUndefined { column: name.into(), rows: undefined }),
        );

        let column = match of {
            // Fifteen digits, as in a spreadsheet, so that amounts which are equal on paper are one value.
            Type::Number => Column::of_amounts(
                name,
                Kind::Number,
                &values.iter().map(|&it| to_fifteen_digits(it)).collect::<Vec<_>>(),
            ),
            Type::Date => Column::of_amounts(
                name,
                Kind::Date,
                &values.iter().map(|it| it.floor()).collect::<Vec<_>>(),
            ),
            Type::Truth => of_classes(
                name,
                &values
                    .iter()
                    .map(|it| it.abs().signum() * f64::from(*it != 0.0))
                    .collect::<Vec<_>>(),
                &["no".into(), "yes".into()],
            ),
            Type::Text => of_classes(name, &values, &texts),
        };
        Ok(Column {
            notes,
            offers: inputs.iter().flat_map(|it| it.offers.clone()).collect(),
            ..column
        })
    }
}

fn to_fifteen_digits(number: f64) -> f64 {
    let decimals = 14.0 - libm::log10(number.abs()).floor();
    // Only these powers of ten are exact.
    if !(0.0..=22.0).contains(&decimals) {
        return number;
    }
    let scale = (0..decimals as u32).fold(1.0, |scale, _| scale * 10.0);
    (number * scale).round() / scale
}

/// Each value is a place among `texts`.
fn of_classes(name: &str, values: &[f64], texts: &[String]) -> Column {
    let by_place = Column::of_amounts(name, Kind::Number, values);
    let mut order: Vec<_> =
        by_place.numbers.iter().map(|&place| &texts[place as usize]).zip(0..).collect();
    order.sort_by_cached_key(|(text, _)| fold(text));
    let mut codes = vec![MISSING; order.len()];
    order.iter().zip(0..).for_each(|(&(_, before), code)| codes[before] = code);
    Column {
        codes: by_place
            .codes
            .iter()
            .map(|&code| codes.get(code as usize).copied().unwrap_or(MISSING))
            .collect(),
        words: order.into_iter().map(|(text, _)| text.clone()).collect(),
        ..Column::empty(name)
    }
}

/// A class answers to its stored number too. A value that a column never has may be a slip.
fn spell_as_columns_do(node: &mut Node, inputs: &[Rc<Column>], notes: &mut Vec<Note>) {
    let Term::Apply(operation, arguments) = &mut node.term else { return };
    arguments.iter_mut().for_each(|argument| spell_as_columns_do(argument, inputs, notes));
    let compared: Vec<_> = match (operation, &mut arguments[..]) {
        (Operation::Compare(_), all) => all.iter_mut().collect(),
        (Operation::Switch, [subject, cases @ ..]) => [subject]
            .into_iter()
            .chain(cases.chunks_exact_mut(2).map(|case| &mut case[0]))
            .collect(),
        _ => return,
    };
    let input = compared
        .iter()
        .find_map(|it| if let Term::Input(place) = it.term { Some(&inputs[place]) } else { None });
    let Some(column) = input else { return };
    for node in compared {
        let Term::Text(value) = &mut node.term else { continue };
        match column.code_of(value) {
            Some(code) => *value = column.label(code),
            None => notes.push(Note::AbsentValue {
                column: column.name.clone(),
                value: Some(value.clone()),
                nearest: nearest(value, column.words.iter().map(String::as_str).take(1_000))
                    .map(String::from),
            }),
        }
    }
}
