//! A score's threshold, as the decisions that it makes.

use super::{Direction, Score};
use crate::{
    base::numbers::{people, percent},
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
    pub fn of(score: &Score, cases: &Cases, notes: &mut Vec<String>) -> Option<Self> {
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
        notes.push(format!(
            "The top {} by “{}” was asked for. Keeping equal scores together, the cut-off is {limit}, which takes {}.",
            percent(wanted), score.column, percent(share),
        ));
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
        self.words().map(|side| format!("had {} {side} {}", column.name, column.format(self.limit)))
    }

    /// `values` has each row's value, and the people that it counts.
    pub fn note_on_ties(
        &self,
        column: &Column,
        values: impl Iterator<Item = (f64, f64)>,
    ) -> Option<String> {
        let (mut tied, mut everyone) = (0.0, 0.0);
        for (value, people) in values {
            everyone += people;
            tied += if value == self.limit { people } else { 0.0 };
        }
        let including = Self::new(self.limit, self.high_passes, true);
        (!self.limit_passes && tied > 1.0 && tied >= MANY * everyone).then(|| format!(
            "{} people ({}) have “{}” exactly on the threshold, {}, and count as negative. To count them as positive, choose “{}” (--inclusive).",
            people(tied), percent(tied / everyone), column.name, column.format(self.limit), including.words()[0],
        ))
    }
}

/// Each score with its people, from the most likely positive.
fn levels(cases: &Cases) -> Vec<(f64, f64)> {
    let levels = cases.scores.iter().flat_map(|scores| scores.levels().rev());
    levels
        .map(|(score, rows)| (score, rows.iter().map(|&row| cases.weight(row as usize)).sum()))
        .collect()
}
