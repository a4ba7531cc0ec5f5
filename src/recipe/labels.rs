//! An outcome or a decision column as positive, negative or unknown.

use std::rc::Rc;

use super::{
    Label, grouping::require_any, listed::Listed, rows::Sieve, threshold::Threshold,
    values::codes_of,
};
use crate::{
    base::{Problem, text},
    table::{Column, MISSING, Table},
};

const YES: [&str; 10] = ["1", "yes", "true", "y", "t", "sí", "si", "ja", "oui", "sim"];
const NO: [&str; 8] = ["0", "no", "false", "n", "f", "nein", "non", "não"];

pub fn truth(value: &str) -> Option<bool> {
    let word = text::fold(value);
    (YES.contains(&word.as_str()) || NO.contains(&word.as_str()))
        .then(|| YES.contains(&word.as_str()))
}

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
        notes: &mut Vec<String>,
    ) -> Result<Self, Problem> {
        let column = table.column(&label.column)?;
        let name = &column.name;
        let (label, blank) = without_blanks(label);
        notes.extend(note_on_blanks(&column, listed.rows, blank));
        let (by_code, wording) = match (&label.above, &label.below) {
            (None, None) => {
                let by_code = place_values(&label, &column, listed.rows, notes)?;
                let side = |side| {
                    let codes =
                        (0..by_code.len()).filter(|&code| by_code[code] == Some(side)).take(4);
                    let values: Vec<_> =
                        codes.map(|code| format!("“{}”", column.label(code as u32))).collect();
                    if values.is_empty() {
                        format!("had another {name}")
                    } else {
                        format!("had {name} {}", values.join(" or "))
                    }
                };
                let positives = (0..by_code.len()).filter(|&code| by_code[code] == Some(true));
                let positives: Vec<_> = positives.map(|code| column.label(code as u32)).collect();
                let wording = event(name, &positives).unwrap_or_else(|| [side(true), side(false)]);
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
        let reason = format!("their “{}” is marked as left out", self.column.name);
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

fn note_on_blanks(column: &Column, rows: &[u32], blank: Option<bool>) -> Option<String> {
    let blanks = rows.iter().filter(|&&row| column.codes[row as usize] == MISSING).count();
    let (name, rows) = (&column.name, text::counted(blanks, "row"));
    match blank {
_ if blanks == 0 => None,
Some(_) => Some(format!("“{name}” is blank or missing in {rows}, which count as negative.")),
None => (column.distinct() == 1).then(|| format!("“{name}” has one value, and is blank in {rows}. If a blank means no, mark blanks as negative.")),
}
}

/// "were hired" and its opposite, where the one positive value, or a yes in this column, says so.
fn event(column: &str, positives: &[String]) -> Option<[String; 2]> {
    const EVENTS: [&str; 22] = [
        "hired",
        "approved",
        "admitted",
        "selected",
        "accepted",
        "promoted",
        "shortlisted",
        "interviewed",
        "invited",
        "flagged",
        "rejected",
        "refused",
        "denied",
        "arrested",
        "searched",
        "stopped",
        "detained",
        "dismissed",
        "referred",
        "funded",
        "released",
        "convicted",
    ];
    let [only] = positives else { return None };
    let word = text::fold(if truth(only) == Some(true) { column } else { only });
    if ["pass", "passed"].contains(&text::fold(only).as_str()) {
        return Some([format!("passed “{column}”"), format!("did not pass “{column}”")]);
    }
    EVENTS.contains(&word.as_str()).then(|| [format!("were {word}"), format!("were not {word}")])
}

fn place_values(
    label: &Label,
    column: &Column,
    rows: &[u32],
    notes: &mut Vec<String>,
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
            notes.push(format!(
                "“{name}” holds yes-or-no values, and {} was taken as positive.",
                if wanted { "yes" } else { "no" }
            ));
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
            return Err(Problem::new(format!(
                "Column “{name}” has values that are not placed: {}. Mark each as positive, negative or left out{or_cut}.",
                text::quoted(&values)
            )));
        }
    }
    Ok(placed.into_iter().map(Option::flatten).collect())
}
