//! What a mitigation is judged by. Decisions are chances, so figures are expected values.

use crate::base::Reason;
use serde::{Deserialize, Serialize};

use super::Grouped;
use crate::{
    learn::{
        encode::{Matrix, Samples},
        logistic,
        neighbours::{Neighbours, Search, TIE},
    },
    measure::{Measured, ratio, tally::Cells},
};

const NEIGHBOURS: usize = 5;
/// Only this many of the largest groups are ever guessed.
const GUESSED_GROUPS: usize = 8;

pub fn add_expected(cells: &mut Cells, chance: f64, outcome: Option<bool>, people: f64) {
    cells.add(Some(true), outcome, people * chance);
    cells.add(Some(false), outcome, people * (1.0 - chance));
}

pub fn cells_by_group(rows: &Grouped, chances: &[f64]) -> Vec<Cells> {
    let mut cells = vec![Cells::default(); rows.group_count];
    for (row, (&chance, &label)) in chances.iter().zip(&rows.samples.y).enumerate() {
        add_expected(&mut cells[rows.group(row)], chance, Some(label), 1.0);
    }
    cells
}

/// The rarer decision's share over the rarer outcome's.
pub fn variety(all: &Cells) -> Measured {
    let decisions = ratio(all.selected.min(all.n - all.selected), all.n, Reason::NoOne)?;
    let outcomes = (all.tp + all.fn_).min(all.tn + all.fp);
    ratio(decisions * all.known(), outcomes, Reason::OneOutcome)
}

pub fn collapsed(all: &Cells) -> bool {
    variety(all).is_ok_and(|variety| variety < 0.25)
}

/// Each row's nearest other rows. Those tied for the last place share it.
#[derive(Serialize, Deserialize)]
pub struct Vicinity {
    /// The rows at each distinct point.
    rows_at: Vec<Vec<u32>>,
    /// For each distinct point: nearby points, itself included, and the weight of each row there.
    near: Vec<Vec<(u32, f64)>>,
    rows: usize,
}

impl Vicinity {
    pub fn new(x: &Matrix) -> Self {
        let (tree, mut search) = (Neighbours::new(x), Search::default());
        let k = NEIGHBOURS.min(x.rows.saturating_sub(1)) as f64;
        let near = |point: u32| {
            tree.search(x, tree.rows_at(point)[0] as usize, NEIGHBOURS + 1, &mut search);
            let last = search.found.last().map_or(0.0, |found| found.squared_distance);
            let is_tied = |distance: f32| distance * TIE >= last;
            let mut others = [0.0; 2];
            for found in &search.found {
                others[usize::from(is_tied(found.squared_distance))] +=
                    f64::from(found.copies) - f64::from(found.point == point);
            }
            let shared = (k - others[0]) / others[1];
            let weight = |distance| if is_tied(distance) { shared / k } else { 1.0 / k };
            search.found.iter().map(|found| (found.point, weight(found.squared_distance))).collect()
        };
        let points = 0..tree.point_count() as u32;
        let rows_at = points.clone().map(|point| tree.rows_at(point).to_vec()).collect();
        Self { rows_at, near: points.map(near).collect(), rows: x.rows }
    }

    /// 1 − mean |decision − mean decision of the nearest others|.
    pub fn consistency(&self, chances: &[f64]) -> Measured {
        if self.rows < 2 {
            return Err(Reason::UnderTwoRows);
        }
        let at = |point: usize| self.rows_at[point].iter().map(|&r| chances[r as usize]);
        let sums: Vec<f64> = (0..self.near.len()).map(|point| at(point).sum()).collect();
        let mut disagreement = 0.0;
        for (point, near) in self.near.iter().enumerate() {
            let around: f64 =
                near.iter().map(|&(other, weight)| weight * sums[other as usize]).sum();
            let own_weight = near.iter().find(|near| near.0 as usize == point).map_or(0.0, |n| n.1);
            for chance in at(point) {
                let others = around - own_weight * chance;
                disagreement += chance * (1.0 - others) + (1.0 - chance) * others;
            }
        }
        Ok(1.0 - disagreement / self.rows as f64)
    }
}

/// The accuracy of always guessing the largest training group.
pub fn majority_floor(train: &Grouped, test: &Grouped) -> Measured {
    let hits = train.by_size().first().map_or(0.0, |&largest| test.sizes()[largest]);
    ratio(hits, test.rows() as f64, Reason::NoTestRows)
}

/// sAcc: how often logistic regression, one group against the rest, names a test row's group from
/// `views`, which describe the training rows and the test rows.
pub fn group_accuracy(train: &Grouped, test: &Grouped, views: [&Matrix; 2]) -> Measured {
    let mut groups = train.by_size();
    groups.truncate(GUESSED_GROUPS);
    // Of two groups, the second's margin is the first's with the sign changed.
    let other = if groups.len() == 2 { groups.pop() } else { None };
    let mut guesses = vec![(if other.is_some() { 0.0 } else { f64::MIN }, other); test.rows()];
    let mut samples = Samples { x: views[0].clone(), y: Vec::new() };
    for group in groups {
        samples.y = (0..train.rows()).map(|row| train.group(row) == group).collect();
        let model = logistic::fit(&samples, &vec![1.0; train.rows()]);
        for (guess, margin) in guesses.iter_mut().zip(logistic::margins(&model.weights, views[1])) {
            if margin > guess.0 {
                *guess = (margin, Some(group));
            }
        }
    }
    let hits = (0..test.rows()).filter(|&row| guesses[row].1 == Some(test.group(row))).count();
    ratio(hits as f64, test.rows() as f64, Reason::NoTestRows)
}
