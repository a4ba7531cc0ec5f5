//! The exact kernel SVM on more rows than a cache can hold, by decomposition (Joachims, 1999).
//!
//! It starts from a guess. Each round hands the rows that are furthest from optimal to SMO, and
//! holds the others still. The objective and the stopping rule are those of `smo`.

use super::{
    kernel::{KernelCache, KernelModel, add_similarities},
    smo::{self, Smo, Variable},
};
use crate::learn::encode::Samples;

/// The rows in a round. Their kernel matrix takes 64 MB at most.
pub const WORKING_ROWS: usize = 4_096;
const MOST_ROUNDS: usize = 1_000;
/// Other rows will move after a round, so it need only cut the violation to this share.
const ROUND_GOAL: f64 = 0.1;

/// `guess` is each row's `β`. A good one saves time, and any gives the same model.
pub fn solve(train: &Samples, bounds: [f64; 2], guess: &[f64], working_rows: usize) -> KernelModel {
    let mut variables = feasible(&train.y, bounds, guess);
    let moved: Vec<_> = (0..).zip(variables.iter().map(|v| v.beta)).collect();
    update_slopes(train, moved, &mut variables);
    let mut rows = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let violation = smo::violation(&variables);
        if violation < smo::TOLERANCE {
            break;
        }
        rows = next_rows(rows, &variables, working_rows);
        let start = rows.iter().map(|&row| variables[row as usize]);
        let tolerance = (violation * ROUND_GOAL).max(smo::TOLERANCE / 2.0);
        let betas = Smo::improve(start, tolerance, &mut KernelCache::among(&train.x, &rows));
        let change = |(row, beta): (u32, f64)| {
            (row, beta - std::mem::replace(&mut variables[row as usize].beta, beta))
        };
        let moved: Vec<_> = rows.iter().copied().zip(betas).map(change).collect();
        update_slopes(train, moved, &mut variables);
    }
    smo::model(&variables)
}

/// Free rows of the last round stay, the newest first, or two sets would keep undoing each other.
fn next_rows(mut last: Vec<u32>, variables: &[Variable], count: usize) -> Vec<u32> {
    last.retain(|&row| variables[row as usize].is_free());
    last.truncate(count / 2);
    let mut rows = furthest_from_optimal(variables, count - last.len());
    last.retain(|row| rows.binary_search(row).is_err());
    rows.append(&mut last);
    rows
}

/// The guess within its bounds, and with the heavier class's first rows emptied until `Σ β = 0`.
fn feasible(labels: &[bool], bounds: [f64; 2], guess: &[f64]) -> Vec<Variable> {
    let variable = |(&label, &beta): (&bool, &f64)| {
        let empty = Variable::new(label, bounds);
        Variable { beta: beta.clamp(empty.least, empty.most), ..empty }
    };
    let mut variables: Vec<_> = labels.iter().zip(guess).map(variable).collect();
    let mut excess: f64 = variables.iter().map(|v| v.beta).sum();
    for v in &mut variables {
        let taken = excess.clamp(v.beta.min(0.0), v.beta.max(0.0));
        v.beta -= taken;
        excess -= taken;
    }
    variables
}

/// The steepest rows that can rise and the shallowest that can fall, half of each.
fn furthest_from_optimal(variables: &[Variable], count: usize) -> Vec<u32> {
    let mut rows = Vec::new();
    for urge in [Variable::rise, |v: &Variable| -v.fall()] {
        let mut ranked: Vec<_> = variables.iter().map(urge).zip(0_u32..).collect();
        let half = (count / 2).min(ranked.len());
        ranked.select_nth_unstable_by(half - 1, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        rows.extend(ranked[..half].iter().map(|&(_, row)| row));
    }
    rows.sort_unstable();
    rows.dedup();
    rows
}

fn update_slopes(train: &Samples, moved: Vec<(u32, f64)>, variables: &mut [Variable]) {
    let mut drops = vec![0.0; variables.len()];
    add_similarities(&train.x, moved, &train.x, &mut drops);
    variables.iter_mut().zip(drops).for_each(|(v, drop)| v.slope -= drop);
}
