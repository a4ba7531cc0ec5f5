//! Scores in rank order, and the curves drawn from them.

use super::{Measured, ratio, tally::Cases};

#[derive(Clone, Debug)]
pub struct Scores {
    /// The rows that have a score, from the least to the most likely positive.
    order: Vec<u32>,
    values: Vec<f64>,
    pub high_is_positive: bool,
}

impl Scores {
    pub fn new(scores: impl Iterator<Item = Option<f64>>, high_is_positive: bool) -> Self {
        let mut order = Vec::with_capacity(scores.size_hint().0);
        let mut values = Vec::with_capacity(order.capacity());
        for (row, score) in scores.enumerate() {
            order.extend(score.map(|_| row as u32));
            values.push(score.unwrap_or_default());
        }
        order.sort_unstable_by(|&a, &b| {
            values[a as usize].total_cmp(&values[b as usize]).then(a.cmp(&b))
        });
        if !high_is_positive {
            order.reverse();
        }
        Self { order, values, high_is_positive }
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

    /// Each distinct score with its rows, from the least to the most likely positive.
    pub fn levels(&self) -> impl DoubleEndedIterator<Item = (f64, &[u32])> {
        let tied = self.order.chunk_by(|&a, &b| self.value(a) == self.value(b));
        tied.map(|rows| (self.value(rows[0]), rows))
    }

    /// The median, taking each row for the people that it counts.
    pub fn median(&self, cases: &Cases) -> Option<f64> {
        let weight = |&row: &u32| cases.weight(row as usize);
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

/// Walks down the scores, calling `visit(group, score, [negatives, positives])` with the people
/// at or beyond each score that the group has.
pub fn sweep(
    cases: &Cases,
    group_of: impl Fn(usize) -> usize,
    group_count: usize,
    mut visit: impl FnMut(usize, f64, [f64; 2]),
) {
    let mut reached = vec![[0.0; 2]; group_count];
    let mut is_touched = vec![false; group_count];
    let mut touched = Vec::new();
    for (score, rows) in cases.scores.iter().flat_map(|scores| scores.levels().rev()) {
        for row in rows.iter().map(|&row| row as usize) {
            let Some(outcome) = cases.outcome(row) else { continue };
            let group = group_of(row);
            reached[group][usize::from(outcome)] += cases.weight(row);
            if !std::mem::replace(&mut is_touched[group], true) {
                touched.push(group);
            }
        }
        for group in touched.drain(..) {
            is_touched[group] = false;
            visit(group, score, reached[group]);
        }
    }
}

pub struct Roc {
    pub auc: Measured,
    /// False and true positive rates, thinned for drawing. The area uses every point.
    pub points: Vec<[f64; 2]>,
}

/// `totals` has each group's negatives and positives among the scored rows.
pub fn roc_curves(
    cases: &Cases,
    group_of: impl Fn(usize) -> usize,
    totals: &[[f64; 2]],
) -> Vec<Roc> {
    const STEP: f64 = 0.04;
    let mut last = vec![[0.0; 2]; totals.len()];
    let mut areas = vec![0.0; totals.len()];
    let mut points = vec![vec![[0.0; 2]]; totals.len()];
    sweep(cases, group_of, totals.len(), |group, _, reached| {
        areas[group] += (reached[0] - last[group][0]) * (reached[1] + last[group][1]) / 2.0;
        last[group] = reached;
        let point = [0, 1].map(|side| (reached[side] / totals[group][side] * 1e4).round() / 1e4);
        let kept = points[group][points[group].len() - 1];
        if point[0] - kept[0] + point[1] - kept[1] >= STEP || (point == [1.0; 2] && kept != point) {
            points[group].push(point);
        }
    });
    let curve = |((area, points), [negatives, positives]): ((f64, _), &[f64; 2])| {
        let auc = ratio(area, negatives * positives, "only one outcome occurs");
        Roc { points: if auc.is_ok() { points } else { Vec::new() }, auc }
    };
    areas.into_iter().zip(points).zip(totals).map(curve).collect()
}

pub fn auc(cases: &Cases) -> Measured {
    let mut totals = [0.0; 2];
    sweep(cases, |_| 0, 1, |_, _, reached| totals = reached);
    roc_curves(cases, |_| 0, &[totals])[0].auc
}
