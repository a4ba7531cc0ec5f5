//! Scores in rank order.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scores {
    /// The rows that have a score, from the least to the most likely positive.
    order: Vec<u32>,
    /// Where each run of tied scores begins in that order, and where the last ends. To compare
    /// scores on every walk would wait on memory at each step.
    edges: Vec<u32>,
    values: Vec<f64>,
    pub high_is_positive: bool,
}

impl Scores {
    pub fn new(scores: impl Iterator<Item = Option<f64>>, high_is_positive: bool) -> Self {
        let mut ranked = Vec::with_capacity(scores.size_hint().0);
        let mut values = Vec::with_capacity(ranked.capacity());
        for (row, score) in (0..).zip(scores) {
            ranked.extend(score.map(|score| (score, row)));
            values.push(score.unwrap_or_default());
        }
        ranked.sort_unstable_by(|a: &(f64, u32), b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        if !high_is_positive {
            ranked.reverse();
        }
        let mut edges = vec![0];
        for tied in ranked.chunk_by(|a, b| a.0 == b.0) {
            edges.push(edges[edges.len() - 1] + tied.len() as u32);
        }
        let order = ranked.iter().map(|&(_, row)| row).collect();
        Self { order, edges, values, high_is_positive }
    }

    pub fn of_all(scores: &[f64]) -> Self {
        Self::new(scores.iter().copied().map(Some), true)
    }

    pub fn rows(&self) -> &[u32] {
        &self.order
    }

    /// Meaningful only for the rows in `rows()`.
    pub fn value(&self, row: u32) -> f64 {
        self.values[row as usize]
    }

    /// Of a positive outcome, where a score of `certainty` stands for a sure thing.
    pub fn chance(&self, row: u32, certainty: f64) -> f64 {
        let share = self.value(row) / certainty;
        if self.high_is_positive { share } else { 1.0 - share }
    }

    pub fn by_row(&self) -> Vec<Option<f64>> {
        let mut has_score = vec![false; self.values.len()];
        self.order.iter().for_each(|&row| has_score[row as usize] = true);
        has_score.into_iter().zip(&self.values).map(|(has, &value)| has.then_some(value)).collect()
    }

    /// Each distinct score with its rows, from the least to the most likely positive.
    pub fn levels(&self) -> impl DoubleEndedIterator<Item = (f64, &[u32])> {
        let tied =
            self.edges.windows(2).map(|ends| &self.order[ends[0] as usize..ends[1] as usize]);
        tied.map(|rows| (self.value(rows[0]), rows))
    }

    /// The median, taking each row for the people that it counts.
    pub fn median(&self, people: impl Fn(usize) -> f64) -> Option<f64> {
        let weight = |&row: &u32| people(row as usize);
        let half = self.order.iter().map(weight).sum::<f64>() / 2.0;
        let first_past = |past: &dyn Fn(f64) -> bool| {
            let mut below = 0.0;
            let row = self.order.iter().find(|row| {
                below += weight(row);
                past(below)
            });
            row.map(|&row| self.value(row))
        };
        Some((first_past(&|below| below >= half)? + first_past(&|below| below > half)?) / 2.0)
    }
}
