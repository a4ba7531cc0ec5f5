//! Rows under the header that describe the columns: a survey tool's questions, or units.

use std::collections::BTreeSet;

use super::sample::{Line, is_value};
use crate::base::text::fold;

const UNITS: [&str; 30] = [
    "%",
    "$",
    "€",
    "£",
    "¥",
    "usd",
    "eur",
    "gbp",
    "chf",
    "years",
    "yrs",
    "months",
    "weeks",
    "days",
    "hours",
    "h",
    "min",
    "kg",
    "lb",
    "lbs",
    "cm",
    "km",
    "points",
    "pts",
    "percent",
    "per cent",
    "count",
    "yyyy-mm-dd",
    "dd/mm/yyyy",
    "mm/dd/yyyy",
];
/// What SurveyMonkey writes under a question.
const ANSWER_KINDS: [&str; 2] = ["response", "open-ended response"];

/// How many of the lines under the header belong to it.
pub fn rows(body: &[Line]) -> usize {
    if let Some(rows) = before_identifiers(body) {
        return rows + 1;
    }
    usize::from(body.split_first().is_some_and(|(line, below)| describes_columns(line, below)))
}

/// A person's answers are values, or recur in their column. What is left must be plainly no answer.
fn describes_columns(line: &Line, below: &[Line]) -> bool {
    let column = |index: usize| {
        below.iter().filter_map(move |line| line.cells.get(index)).filter(|cell| !cell.is_empty())
    };
    let filled = || line.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
    let is_answer = |(index, cell): (usize, &String)| {
        let key = fold(cell);
        is_value(cell) || column(index).any(|other| fold(other) == key)
    };
    if below.len() < 2 || filled().any(is_answer) {
        return false;
    }
    let holds_values = |index| {
        column(index).filter(|cell| is_value(cell)).count() * 10 > column(index).count() * 9
    };
    let over_values: Vec<_> = filled().filter(|&(index, _)| holds_values(index)).collect();
    // A dash stands for a column that has no unit.
    let has_no_units = !over_values.is_empty() && filled().all(|(_, cell)| cell == "-");
    let gives_units = has_no_units || over_values.iter().any(|(_, cell)| is_unit(cell));
    let gives_kinds = filled().any(|(_, cell)| ANSWER_KINDS.contains(&fold(cell).as_str()));
    let wordings: BTreeSet<_> = filled().map(|(_, cell)| cell).collect();
    let labels_each = wordings.len() == line.reach() && wordings.iter().all(|cell| cell.len() > 2);
    let asks = filled().filter(|(_, cell)| cell.ends_with('?')).count();
    let gives_questions = labels_each && over_values.len() + asks >= 3;
    gives_units || gives_kinds || gives_questions
}

fn is_unit(cell: &str) -> bool {
    let key = fold(cell);
    let bare = key.trim_matches(['(', ')', '[', ']']);
    let bare = bare.strip_prefix("in ").unwrap_or(bare);
    let is_rate = || bare.split_once('/').is_some_and(|(above, _)| UNITS.contains(&above.trim()));
    UNITS.contains(&bare) || is_rate()
}

/// Qualtrics ends its header with a row of identifiers.
pub fn before_identifiers(body: &[Line]) -> Option<usize> {
    body.iter()
        .take(2)
        .position(|line| line.cells.iter().any(|cell| cell.starts_with("{\"ImportId\"")))
}
