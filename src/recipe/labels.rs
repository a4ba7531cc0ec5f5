//! An outcome or a decision column as positive, negative or unknown.

use std::rc::Rc;

use super::{
    Label, Recipe, grouping::require_any, rows::Sieve, threshold::Threshold, truth::truth,
    values::codes_of,
};
use crate::{
    base::{
        Exclusion, Note, Problem, Remedy, text,
        vocabulary::{UNDECIDED, Words},
    },
    table::{Column, Listed, MISSING, Table},
};

/// In the words for one side of a label.
const MOST_VALUES_NAMED: usize = 5;

/// What each value means, in a column that holds only words for yes and no.
fn truths(column: &Column) -> Option<Vec<bool>> {
    (0..column.distinct() as u32).map(|code| truth(&column.label(code))).collect()
}

pub struct Labelling {
    pub column: Rc<Column>,
    by_code: Vec<Option<bool>>,
    /// What a missing value means, if the user has said.
    blank: Option<bool>,
    /// How to end "people who…" for a positive and for a negative.
    pub wording: [String; 2],
}

impl Labelling {
    pub fn new(
        label: &Label,
        table: &Table,
        listed: Listed,
        notes: &mut Vec<Note>,
    ) -> Result<Self, Problem> {
        let column = table.column(&label.column)?;
        let name = &column.name;
        let (label, blank) = without_blanks(label);
        notes.extend(note_on_blanks(&column, listed.rows, blank));
        let (by_code, wording) = match (&label.above, &label.below) {
            (None, None) => {
                let by_code = place_values(&label, &column, listed.rows, notes)?;
                let side = |side| {
                    let codes = (0..by_code.len()).filter(|&code| by_code[code] == Some(side));
                    let mut values: Vec<_> =
                        codes.map(|code| format!("“{}”", column.label(code as u32))).collect();
                    if values.len() > MOST_VALUES_NAMED {
                        let others = values.split_off(MOST_VALUES_NAMED - 1).len();
                        values.push(format!("one of {others} other values"));
                    }
                    if values.is_empty() {
                        format!("had another “{name}”")
                    } else {
                        format!("had “{name}” recorded as {}", values.join(" or "))
                    }
                };
                let positives = (0..by_code.len()).filter(|&code| by_code[code] == Some(true));
                let positives: Vec<_> = positives.map(|code| column.label(code as u32)).collect();
                // Among codes such as 1 and 2, a 1 is no yes.
                let is_code = column.distinct() > 1
                    && truths(&column).is_none()
                    && positives.iter().any(|it| truth(it).is_some() && it.parse::<f64>().is_ok());
                let wording = event(name, &positives)
                    .filter(|_| !is_code)
                    .unwrap_or_else(|| [side(true), side(false)]);
                (by_code, wording)
            }
            (Some(limit), None) | (None, Some(limit)) if label.positive.is_empty() => {
                column.require_amounts()?;
                let threshold =
                    Threshold::new(column.amount(limit)?, label.above.is_some(), label.inclusive);
                notes.extend(threshold.note_on_ties(&column, listed.values(&column)));
                let sides = column.numbers.iter().map(|&value| Some(threshold.passes(value)));
                (sides.collect(), threshold.wording(&column))
            }
            _ => {
                return Err(Problem::new(format!(
                    "Give “{name}” one rule: positive values, or one cut-off."
                )));
            }
        };
        Ok(Self { column, by_code, blank, wording: label.wording.clone().unwrap_or(wording) })
    }

    /// Drops the rows that have no label.
    pub fn require(&self, sieve: &mut Sieve) -> Result<(), Problem> {
        if self.blank.is_none() {
            sieve.require(&self.column)?;
        }
        let reason = Exclusion::MarkedLeftOut { column: self.column.name.clone() };
        sieve.keep(false, reason, |row| self.of(row).is_some())
    }

    pub fn of(&self, row: u32) -> Option<bool> {
        *self.by_code.get(self.column.codes[row as usize] as usize).unwrap_or(&self.blank)
    }
}

/// An empty value among the negative ones stands for the blanks.
fn without_blanks(label: &Label) -> (Label, Option<bool>) {
    let mut label = label.clone();
    let blanks = label.negative.extract_if(.., |value| text::trim(value).is_empty()).count();
    label.left_out.retain(|value| !text::trim(value).is_empty());
    (label, (blanks > 0).then_some(false))
}

fn note_on_blanks(column: &Column, rows: &[u32], blank: Option<bool>) -> Option<Note> {
    let rows = rows.iter().filter(|&&row| column.codes[row as usize] == MISSING).count();
    let name = column.name.clone();
    match blank {
        _ if rows == 0 => None,
        Some(_) => Some(Note::BlanksAsNegative { column: name, rows }),
        None => (column.distinct() == 1).then_some(Note::OneValueAndBlanks { column: name, rows }),
    }
}

/// "were hired" and its opposite, where the one positive value, or a yes in this column, says so.
fn event(column: &str, positives: &[String]) -> Option<[String; 2]> {
    const UNDERGONE: Words = Words(
        "hired|approved|admitted|selected|accepted|promoted|shortlisted|interviewed|invited|flagged|rejected|\
         refused|denied|arrested|searched|stopped|detained|dismissed|referred|funded|released|convicted|\
         readmitted|rearrested|retained|terminated|laid off|let go|suspended",
    );
    const DONE: [(&str, &str); 7] = [
        ("default", "defaulted"),
        ("repay", "repaid"),
        ("survive", "survived"),
        ("die", "died"),
        ("reoffend", "reoffended"),
        ("graduate", "graduated"),
        ("churn", "churned"),
    ];
    let [only] = positives else { return None };
    let word = text::words(if truth(only).is_some() { column } else { only }).join(" ");
    let done = DONE.iter().find(|(verb, past)| [*verb, *past].contains(&word.as_str()));
    let [did, did_not] = match done {
        Some((verb, past)) => [(*past).into(), format!("did not {verb}")],
        None if UNDERGONE.is(&word) => [format!("were {word}"), format!("were not {word}")],
        None if truth(only).is_some() => [format!("had “{column}”"), format!("had no “{column}”")],
        None if ["pass", "passed"].contains(&word.as_str()) => {
            [format!("passed “{column}”"), format!("did not pass “{column}”")]
        }
        None => return None,
    };
    Some(if truth(only) == Some(false) { [did_not, did] } else { [did, did_not] })
}

fn place_values(
    label: &Label,
    column: &Column,
    rows: &[u32],
    notes: &mut Vec<Note>,
) -> Result<Vec<Option<bool>>, Problem> {
    let name = &column.name;
    let named = match (&label.positive[..], label.negative.is_empty() && label.left_out.is_empty())
    {
        ([], true) => Some(true),
        ([only], true) => truth(only),
        _ => None,
    };
    if let (Some(wanted), Some(truths)) = (named, truths(column)) {
        if label.positive.first().is_none_or(|value| column.code_of(value).is_none()) {
            notes.push(Note::YesOrNo { column: name.clone(), yes_is_positive: wanted });
        }
        return Ok(truths.into_iter().map(|truth| Some(truth == wanted)).collect());
    }
    require_any(column, &label.positive)?;
    let mut placed = vec![None; column.distinct()];
    for (values, side) in
        [(&label.positive, Some(true)), (&label.negative, Some(false)), (&label.left_out, None)]
    {
        for code in codes_of(column, values, notes) {
            let value = column.label(code);
            if placed[code as usize].replace(side).is_some_and(|earlier| earlier != side) {
                return Err(Problem::new(format!(
                    "“{value}” in “{name}” is marked in two ways. Keep one."
                )));
            }
        }
    }
    let counts = column.counts(rows.iter().copied());
    let open: Vec<_> =
        (0..placed.len()).filter(|&code| placed[code].is_none() && counts[code] > 0).collect();
    let values: Vec<_> = open.iter().map(|&code| column.label(code as u32)).collect();
    let or_cut = if column.numbers.len() > 2 { ", or set a cut-off" } else { "" };
    if label.positive.is_empty() {
        return Err(Problem::new(format!(
            "Say which value of “{name}” is positive{or_cut}. It has {}.",
            text::quoted(&values)
        )));
    }
    let resembles_absent = |value: &str| {
        label
            .positive
            .iter()
            .chain(&label.left_out)
            .any(|it| column.code_of(it).is_none() && text::resembles(it, value))
    };
    match open[..] {
        [] => {}
        // A value that is named but absent may be a slip for this one, so then it is asked about.
        [only] if label.negative.is_empty() && !resembles_absent(&values[0]) => {
            placed[only] = Some(Some(false))
        }
        _ => {
            let problem = Problem::new(format!(
                "Column “{name}” has values that are not placed: {}. Mark each as positive, negative or left out{or_cut}.",
                text::quoted(&values)
            ));
            let place = |values: &[String], are_negative| Remedy::Place {
                column: name.clone(),
                values: values.to_vec(),
                are_negative,
            };
            // To leave them all out might leave no one negative, so that is offered for the rarest alone.
            let rarest = open
                .iter()
                .min_by_key(|&&code| counts[code])
                .map(|&code| column.label(code as u32));
            let (undecided, refused): (Vec<_>, Vec<_>) =
                values.iter().cloned().partition(|it| UNDECIDED.is_in(it));
            let is_split = !undecided.is_empty() && !refused.is_empty();
            let likeliest = is_split
                .then(|| Remedy::All(vec![place(&undecided, false), place(&refused, true)]));
            let others = [place(&values, true), place(rarest.as_slice(), false)]
                .into_iter()
                .take(2 - usize::from(is_split));
            let offers =
                likeliest.into_iter().chain(others).filter(|_| refused.len() <= MOST_VALUES_NAMED);
            return Err(offers.fold(problem, Problem::offer));
        }
    }
    Ok(placed.into_iter().map(Option::flatten).collect())
}

/// Writes down the one value that counts as negative without being named, so that another value in
/// the next file is a question. Words for yes and no need no such record.
pub fn name_negatives(table: &Table, recipe: &mut Recipe) {
    for label in recipe.outcome.iter_mut().chain(&mut recipe.decision) {
        let is_open = !label.positive.is_empty() && label.negative.iter().all(String::is_empty);
        let Some(column) =
            table.column(&label.column).ok().filter(|it| is_open && truths(it).is_none())
        else {
            continue;
        };
        let named: Vec<_> = label
            .positive
            .iter()
            .chain(&label.left_out)
            .filter_map(|value| column.code_of(value))
            .collect();
        let mut others = (0..column.distinct() as u32).filter(|code| !named.contains(code));
        if let (Some(only), None) = (others.next(), others.next()) {
            label.negative.push(column.label(only));
        }
    }
}
