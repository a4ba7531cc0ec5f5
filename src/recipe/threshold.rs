//! A score's threshold, as the decisions that it makes.

use super::{Direction, Score};
use crate::{
    base::{FEWEST_ROWS_TO_QUOTE, Note, note::Quantity},
    measure::tally::Cases,
    table::Column,
};

pub struct Threshold {
    limit: f64,
    high_passes: bool,
    limit_passes: bool,
}

/// From this share of the people, those exactly on a cut-off are pointed out.
const MANY: f64 = 0.05;

impl Threshold {
    pub fn new(limit: f64, high_passes: bool, limit_passes: bool) -> Self {
        Self { limit, high_passes, limit_passes }
    }

    /// None if the score has neither a threshold nor a share to accept.
    pub fn of(score: &Score, cases: &Cases, notes: &mut Vec<Note>) -> Option<Self> {
        let high_passes = score.direction == Direction::High;
        let Some(wanted) = score.top else {
            return Some(Self::new(score.threshold?, high_passes, score.inclusive));
        };
        let levels = levels(cases);
        let everyone: f64 = levels.iter().map(|(_, people)| people).sum();
        let mut reached = 0.0;
        let shares = levels.iter().map(|&(limit, people)| {
            reached += people;
            (limit, reached / everyone)
        });
        // People with one score get one decision, so the share is met as nearly as ties allow.
        let (limit, share) =
            shares.min_by(|a, b| (a.1 - wanted).abs().total_cmp(&(b.1 - wanted).abs()))?;
        let mut rows_by_score = cases.scores.iter().flat_map(|scores| scores.levels());
        let is_common =
            rows_by_score.any(|(score, rows)| score == limit && rows.len() >= FEWEST_ROWS_TO_QUOTE);
        notes.push(Note::TopShare {
            column: score.column.clone(),
            wanted: Quantity(wanted),
            cut_off: is_common.then_some(Quantity(limit)),
            taken: Some(Quantity(share)),
        });
        Some(Self::new(limit, high_passes, true))
    }

    pub fn passes(&self, value: f64) -> bool {
        if value == self.limit {
            self.limit_passes
        } else {
            (value > self.limit) == self.high_passes
        }
    }

    pub fn words(&self) -> [&'static str; 2] {
        match (self.high_passes, self.limit_passes) {
            (true, false) => ["above", "at most"],
            (true, true) => ["at least", "below"],
            (false, false) => ["below", "at least"],
            (false, true) => ["at most", "above"],
        }
    }

    /// How to end "people who…" for those who pass, and for the others.
    pub fn wording(&self, column: &Column) -> [String; 2] {
        self.words()
            .map(|side| format!("had “{}” {side} {}", column.name, column.format(self.limit)))
    }

    /// `values` has each row's value, and the people that it counts.
    pub fn note_on_ties(
        &self,
        column: &Column,
        values: impl Iterator<Item = (f64, f64)>,
    ) -> Option<Note> {
        let mut everyone = 0.0;
        let mut tied = 0.0;
        let mut tied_rows = 0;
        for (value, people) in values {
            everyone += people;
            if value == self.limit {
                tied += people;
                tied_rows += 1;
            }
        }
        (!self.limit_passes && tied > 1.0 && tied >= MANY * everyone).then(|| Note::Ties {
            column: column.name.clone(),
            people: Quantity(tied),
            share: Some(Quantity(tied / everyone)),
            threshold: (tied_rows >= FEWEST_ROWS_TO_QUOTE).then(|| column.format(self.limit)),
            high_passes: self.high_passes,
        })
    }
}

/// Each score with its people, from the most likely positive.
fn levels(cases: &Cases) -> Vec<(f64, f64)> {
    let levels = cases.scores.iter().flat_map(|scores| scores.levels().rev());
    levels
        .map(|(score, rows)| (score, rows.iter().map(|&row| cases.weight(row as usize)).sum()))
        .collect()
}
