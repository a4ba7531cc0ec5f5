//! ROC curves and the areas under them.

use super::{Measured, ratio, scores::Scores, tally::Cases};
use crate::base::Reason;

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
        let point = [0, 1].map(|side| reached[side] / totals[group][side]);
        let kept = points[group][points[group].len() - 1];
        let is_end = kept != [1.0; 2] && point.iter().all(|&rate| rate > 1.0 - 1e-9);
        if point[0] - kept[0] + point[1] - kept[1] >= STEP || is_end {
            points[group].push(point.map(|rate| (rate * 1e4).round() / 1e4));
        }
    });
    let curve = |((area, points), [negatives, positives]): ((f64, _), &[f64; 2])| {
        let auc = ratio(area, negatives * positives, Reason::OneOutcome);
        Roc { points: if auc.is_ok() { points } else { Vec::new() }, auc }
    };
    areas.into_iter().zip(points).zip(totals).map(curve).collect()
}

pub fn auc(cases: &Cases) -> Measured {
    let mut totals = [0.0; 2];
    for row in cases.scores.iter().flat_map(Scores::rows).rev().map(|&row| row as usize) {
        cases.outcome(row).into_iter().for_each(|it| totals[usize::from(it)] += cases.weight(row));
    }
    roc_curves(cases, |_| 0, &[totals])[0].auc
}
