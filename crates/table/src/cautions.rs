//! What a typed column may hide from its user, and what would settle it.

use super::{column::Column, number, sentinels, spellings::Spellings};
use crate::base::{FEWEST_ROWS_TO_QUOTE, Kind, Note, Problem, Remedy};

/// `code_of` gives each spelling's code in the column.
pub fn warn_of_sentinels(column: &mut Column, cells: &Spellings, code_of: &[u32]) {
    let found = sentinels::among(&column.numbers);
    if found.is_empty() || column.kind != Kind::Number || column.is_identifier() {
        return;
    }
    let is_sentinel = |&at: &usize| {
        column.numbers.get(code_of[at] as usize).is_some_and(|number| found.contains(number))
    };
    let spellings: Vec<_> = (0..code_of.len()).filter(is_sentinel).collect();
    let rows = spellings.iter().map(|&at| cells.counts[at] as usize).sum();
    let mut marks: Vec<_> = spellings.iter().map(|&at| cells.get(at).to_owned()).collect();
    marks.sort_unstable();
    marks.dedup();
    let rows_with = |code: u32| -> usize {
        let alike = spellings.iter().filter(|&&at| code_of[at] == code);
        alike.map(|&at| cells.counts[at] as usize).sum()
    };
    let are_common = spellings.iter().all(|&at| rows_with(code_of[at]) >= FEWEST_ROWS_TO_QUOTE);
    column.notes.push(Note::SuspectedCodes {
        column: column.name.clone(),
        marks: if are_common { marks.clone() } else { Vec::new() },
        rows,
    });
    column.offers.push(Remedy::MissingIn { column: column.name.clone(), marks });
}

/// A guessed encoding may have turned a currency sign into a letter, and so amounts into words.
pub fn warn_of_encoding(column: &mut Column, guessed: &str, remedy: fn(String) -> Remedy) {
    let is_spoilt_number = |word: &&String| {
        let digits: String = word.chars().filter(char::is_ascii).collect();
        !word.is_ascii() && !number::is_numeric(word) && number::is_numeric(digits.trim())
    };
    let spoilt: Vec<_> = column.words.iter().filter(is_spoilt_number).collect();
    if spoilt.len() * 2 <= column.words.len() {
        return;
    }
    let note = |example: Option<&String>| Note::SpoiltNumbers {
        column: column.name.clone(),
        example: example.cloned(),
        encoding: guessed.into(),
    };
    // A refusal goes into no report, so it may quote any cell.
    let message = note(Some(spoilt[0])).to_string();
    let counts = column.counts(0..column.codes.len() as u32);
    let mut words = column.words.iter().zip(&counts[column.numbers.len()..]);
    let common =
        words.find(|(word, rows)| **rows >= FEWEST_ROWS_TO_QUOTE && is_spoilt_number(word));
    let note = note(common.map(|(word, _)| word));
    let other = if guessed == "windows-1252" { "macintosh" } else { "windows-1252" };
    let remedy = remedy(other.into());
    column.notes.push(note);
    column.offers.push(remedy.clone());
    match &mut column.flaw {
        Some(flaw) => {
            flaw.message += &format!(" The file's encoding was guessed to be {guessed}.");
            flaw.remedies.insert(0, remedy);
        }
        None => column.flaw = Some(Problem::new(message).offer(remedy)),
    }
}
