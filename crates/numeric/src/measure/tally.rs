//! One count of people by group and cell, from which every rate and gap is derived.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Measured, ratio, sampling::Sampling, scores::Scores};
use crate::base::{Reason, collect};

pub const BINS: usize = 10;

/// What is known about each row. Any part may be absent.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Cases {
    pub people: Option<Vec<f64>>,
    pub weights: Option<Vec<f64>>,
    /// Rows with the same number are one person.
    pub persons: Option<Vec<u32>>,
    pub sampling: Option<Arc<Sampling>>,
    pub outcomes: Option<Vec<Option<bool>>>,
    pub decisions: Option<Vec<bool>>,
    pub scores: Option<Scores>,
    /// The rows whose people may each have had either decision.
    pub suppressed: Option<Vec<bool>>,
}

/// Which of those parts there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    pub outcomes: bool,
    pub decisions: bool,
    pub scores: bool,
}

impl Cases {
    pub fn inputs(&self) -> Inputs {
        Inputs {
            outcomes: self.outcomes.is_some(),
            decisions: self.decisions.is_some(),
            scores: self.scores.is_some(),
        }
    }

    pub fn decision(&self, row: usize) -> Option<bool> {
        self.decisions.as_ref().map(|decisions| decisions[row])
    }

    /// The outcomes, for rows that all have one.
    pub fn labels(&self) -> Vec<bool> {
        self.outcomes.iter().flatten().map(|outcome| *outcome == Some(true)).collect()
    }

    /// The people that a row counts.
    pub fn count(&self, row: usize) -> f64 {
        self.people.as_ref().map_or(1.0, |people| people[row])
    }

    /// The people with a negative decision, and with a positive one.
    pub fn people_by_decision(&self) -> [f64; 2] {
        self.people_by(self.decisions.iter().flatten().copied().map(Some))
    }

    pub fn people_by_outcome(&self) -> [f64; 2] {
        self.people_by(self.outcomes.iter().flatten().copied())
    }

    fn people_by(&self, sides: impl Iterator<Item = Option<bool>>) -> [f64; 2] {
        let mut people = [0.0; 2];
        for (row, side) in sides.enumerate() {
            side.into_iter().for_each(|side| people[usize::from(side)] += self.count(row));
        }
        people
    }

    pub fn survey_weight(&self, row: usize) -> f64 {
        self.weights.as_ref().map_or(1.0, |weights| weights[row])
    }

    /// What a row adds to a total.
    pub fn weight(&self, row: usize) -> f64 {
        self.count(row) * self.survey_weight(row)
    }

    /// A number under `person_count` that only this row's person has.
    pub fn person(&self, row: usize) -> usize {
        self.persons.as_ref().map_or(row, |persons| persons[row] as usize)
    }

    pub fn person_count(&self, rows: usize) -> usize {
        (0..rows).map(|row| self.person(row) + 1).max().unwrap_or(0)
    }

    /// Of a value for each row.
    pub fn mean(&self, values: &[f64]) -> f64 {
        let total = |value: &dyn Fn(usize) -> f64| {
            (0..values.len()).map(|row| self.weight(row) * value(row)).sum::<f64>()
        };
        total(&|row| values[row]) / total(&|_| 1.0).max(f64::MIN_POSITIVE)
    }

    pub fn are_independent(&self) -> bool {
        self.weights.is_none() && self.persons.is_none()
    }

    /// The same people, with nothing known of them.
    pub fn people_only(&self) -> Self {
        Self {
            people: self.people.clone(),
            weights: self.weights.clone(),
            persons: self.persons.clone(),
            sampling: self.sampling.clone(),
            suppressed: self.suppressed.clone(),
            ..Self::default()
        }
    }

    pub fn select(&self, rows: &[u32]) -> Self {
        fn pick<T: Copy>(all: &Option<Vec<T>>, rows: &[u32]) -> Option<Vec<T>> {
            all.as_ref().map(|all| collect::pick(all, rows))
        }
        let scores = self.scores.as_ref().map(|scores| {
            let all = scores.by_row();
            Scores::new(rows.iter().map(|&row| all[row as usize]), scores.high_is_positive)
        });
        Self {
            people: pick(&self.people, rows),
            weights: pick(&self.weights, rows),
            persons: pick(&self.persons, rows),
            sampling: self.sampling.clone(),
            outcomes: pick(&self.outcomes, rows),
            decisions: pick(&self.decisions, rows),
            suppressed: pick(&self.suppressed, rows),
            scores,
        }
    }

    pub fn outcome(&self, row: usize) -> Option<bool> {
        self.outcomes.as_ref()?[row]
    }

    pub fn counts_whole_people(&self) -> bool {
        self.people.iter().flatten().all(|count| count.fract() == 0.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cells {
    pub n: f64,
    pub selected: f64,
    pub tp: f64,
    pub fp: f64,
    pub tn: f64,
    pub fn_: f64,
}

impl Cells {
    pub fn count(decisions: impl Iterator<Item = bool>, outcomes: &[bool]) -> Self {
        let mut cells = Self::default();
        for (decision, &outcome) in decisions.zip(outcomes) {
            cells.add(Some(decision), Some(outcome), 1.0);
        }
        cells
    }

    pub fn add(&mut self, decision: Option<bool>, outcome: Option<bool>, people: f64) {
        self.n += people;
        // Adding nothing is quicker than a branch that cannot be foreseen.
        let if_both = |sides: [bool; 2]| {
            people * f64::from((decision == Some(sides[0])) & (outcome == Some(sides[1])))
        };
        self.selected += people * f64::from(decision == Some(true));
        self.tp += if_both([true, true]);
        self.fp += if_both([true, false]);
        self.tn += if_both([false, false]);
        self.fn_ += if_both([false, true]);
    }

    pub fn add_case(&mut self, cases: &Cases, row: usize) {
        self.add(cases.decision(row), cases.outcome(row), cases.weight(row));
    }

    /// For cells that count decisions.
    pub fn is_unanimous(&self) -> bool {
        self.selected == 0.0 || self.selected == self.n
    }

    pub fn total(all: impl Iterator<Item = Self>) -> Self {
        all.fold(Self::default(), |sum, cells| Self {
            n: sum.n + cells.n,
            selected: sum.selected + cells.selected,
            tp: sum.tp + cells.tp,
            fp: sum.fp + cells.fp,
            tn: sum.tn + cells.tn,
            fn_: sum.fn_ + cells.fn_,
        })
    }

    /// The people whose outcome is known.
    pub fn known(&self) -> f64 {
        self.tp + self.fp + self.tn + self.fn_
    }

    pub fn accuracy(&self) -> Measured {
        ratio(self.tp + self.tn, self.known(), Reason::NoOutcome)
    }

    /// The mean F1 of the classes that occur among the outcomes or the decisions.
    pub fn f1_macro(&self) -> Measured {
        let f1 = |hits: f64| ratio(2.0 * hits, 2.0 * hits + self.fp + self.fn_, Reason::NoOutcome);
        match (f1(self.tp), f1(self.tn)) {
            (Ok(positive), Ok(negative)) => Ok((positive + negative) / 2.0),
            (positive, negative) => positive.or(negative),
        }
    }
}

/// People and the sum of their scores.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ScoreSum {
    pub people: f64,
    pub sum: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub cells: Cells,
    /// By score bin, then negative and positive outcome.
    pub bins: [[ScoreSum; 2]; BINS],
}

impl Tally {
    pub fn without_outcomes(&self) -> Self {
        let cells = Cells { n: self.cells.n, selected: self.cells.selected, ..Cells::default() };
        Self { cells, ..Self::default() }
    }

    /// As so many times the people, each count rounded to whole ones.
    pub fn scaled(&self, factor: f64) -> Self {
        let Cells { n, selected, tp, fp, tn, fn_ } = self.cells;
        let [n, selected, tp, fp, tn, fn_] =
            [n, selected, tp, fp, tn, fn_].map(|it| (it * factor).round());
        let scaled = |part: ScoreSum| {
            let people = (part.people * factor).round();
            ScoreSum {
                people,
                sum: if people > 0.0 { part.sum * people / part.people } else { 0.0 },
            }
        };
        Self {
            cells: Cells { n, selected, tp, fp, tn, fn_ },
            bins: self.bins.map(|bin| bin.map(scaled)),
        }
    }

    pub fn scored(&self, outcome: bool) -> ScoreSum {
        let parts = || self.bins.iter().map(|bin| bin[usize::from(outcome)]);
        ScoreSum {
            people: parts().map(|part| part.people).sum(),
            sum: parts().map(|part| part.sum).sum(),
        }
    }

    /// The positives and the people in a score bin.
    pub fn in_bin(&self, bin: usize) -> (f64, f64) {
        let [negative, positive] = self.bins[bin];
        (positive.people, positive.people + negative.people)
    }
}

pub fn by_group(cases: &Cases, groups: &[u16], group_count: usize) -> Vec<Tally> {
    let mut tallies = vec![Tally::default(); group_count];
    for (row, &group) in groups.iter().enumerate() {
        tallies[usize::from(group)].cells.add_case(cases, row);
    }
    let Some(scores) = &cases.scores else { return tallies };
    let known = |&row: &u32| cases.outcome(row as usize).map(|outcome| (row as usize, outcome));
    let total: f64 = scores.rows().iter().filter_map(known).map(|(row, _)| cases.weight(row)).sum();
    let mut below = 0.0;
    for (score, tied) in scores.levels() {
        // Tied scores all go to the bin in which the first of them falls.
        let bin = ((below * BINS as f64 / total + 1e-9) as usize).min(BINS - 1);
        for (row, outcome) in tied.iter().filter_map(known) {
            let cell = &mut tallies[usize::from(groups[row])].bins[bin][usize::from(outcome)];
            cell.people += cases.weight(row);
            cell.sum += cases.weight(row) * score;
            below += cases.weight(row);
        }
    }
    tallies
}
