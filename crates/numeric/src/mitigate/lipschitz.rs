//! Similar people get similar chances (Dwork et al. 2011).
//!
//! The program gives each representative a chance `p` of a positive decision, with
//! `|pᵢ − pⱼ| ≤ scale · distance(i, j)`. A representative stands for the training rows nearest to
//! it. Few of the pair constraints bind, so only those that a solution breaks are added.

use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};
use rand::seq::SliceRandom;

use super::{
    Grouped,
    program::{Terms, hold_together},
    similarity::Crowd,
};
use crate::{
    base::Reason,
    learn::encode::Matrix,
    measure::{Measured, random::Random},
};

const SLACK: f64 = 1e-7;

pub struct Representatives {
    /// Places among the training rows.
    pub rows: Vec<u32>,
    /// The negatives and positives that each one stands for.
    pub outcomes: Vec<[f64; 2]>,
    /// For each group, the share of it that each one stands for. Empty for an empty group.
    shares: Vec<Vec<f64>>,
    crowd: Crowd,
    distances: Vec<Vec<f32>>,
}

impl Representatives {
    /// Draws up to `most` training rows, no two of them alike.
    pub fn new(train: &Grouped, weights: &[f64], most: usize, random: &mut Random) -> Self {
        let x = &train.samples.x;
        let mut order: Vec<_> = (0..x.rows as u32).collect();
        order.shuffle(random);
        let mut rows = Vec::new();
        let mut crowd = Crowd::new(x, &rows, weights);
        let mut apart = Vec::new();
        for row in order {
            crowd.measure(x, row as usize, &mut apart);
            if rows.len() == most {
                break;
            } else if !apart.contains(&0.0) {
                rows.push(row);
                apart.push(0.0);
                crowd.admit(x, row as usize);
            }
        }
        let sizes = train.sizes();
        let mut outcomes = vec![[0.0; 2]; rows.len()];
        let mut shares = vec![Vec::new(); sizes.len()];
        for (row, &label) in train.samples.y.iter().enumerate() {
            crowd.measure(x, row, &mut apart);
            let least = apart.iter().fold(f32::INFINITY, |least, &next| next.min(least));
            let nearest = apart.iter().position(|&distance| distance == least).unwrap_or(0);
            outcomes[nearest][usize::from(label)] += 1.0;
            shares[train.group(row)].resize(rows.len(), 0.0);
            shares[train.group(row)][nearest] += 1.0 / sizes[train.group(row)];
        }
        let from = |&row: &u32| {
            crowd.measure(x, row as usize, &mut apart);
            apart.clone()
        };
        let distances = rows.iter().map(from).collect();
        Self { rows, outcomes, shares, crowd, distances }
    }

    /// The chances with the least expected loss, where a positive decision pays for itself on a
    /// share `break_even` of positives. With `parity`, groups' mean chances stay within it.
    pub fn solve(
        &self,
        scale: f64,
        break_even: f64,
        parity: Option<f64>,
    ) -> Result<Vec<f64>, Reason> {
        let gain = |cell: &[f64; 2]| cell[1] * (1.0 - break_even) - cell[0] * break_even;
        self.maximise(&self.outcomes.iter().map(gain).collect::<Vec<_>>(), scale, parity)
    }

    /// The most that two groups' mean chances can differ under the constraints.
    pub fn bias(&self, [a, b]: [usize; 2], scale: f64) -> Measured {
        let gains: Vec<_> =
            self.shares[a].iter().zip(&self.shares[b]).map(|(a, b)| a - b).collect();
        if gains.is_empty() {
            return Err(Reason::NoTrainingRows);
        }
        let chances = self.maximise(&gains, scale, None)?;
        Ok(gains.iter().zip(chances).map(|(gain, chance)| gain * chance).sum())
    }

    fn maximise(&self, gains: &[f64], scale: f64, parity: Option<f64>) -> Result<Vec<f64>, Reason> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let p: Vec<Variable> =
            gains.iter().map(|&gain| problem.add_var(gain, (0.0, 1.0))).collect();
        if let Some(tolerance) = parity {
            let mean = |shares: &Vec<f64>| -> Terms {
                p.iter().copied().zip(shares.iter().copied()).filter(|term| term.1 > 0.0).collect()
            };
            let means = self.shares.iter().filter(|shares| !shares.is_empty()).map(mean);
            hold_together(&mut problem, means.collect(), tolerance);
        }
        let limit = |i: usize, j: usize| scale * f64::from(self.distances[i][j]);
        let mut added = vec![vec![false; p.len()]; p.len()];
        loop {
            let solution = problem.solve().map_err(|_| Reason::Unsolved)?;
            let chances: Vec<_> = p.iter().map(|&p| solution[p].clamp(0.0, 1.0)).collect();
            let mut settled = true;
            for i in 0..p.len() {
                let excess = |j: usize| (chances[i] - chances[j]).abs() - limit(i, j);
                let ordered = |j: usize| if chances[i] > chances[j] { (i, j) } else { (j, i) };
                let broken = (0..p.len())
                    .filter(|&j| excess(j) > SLACK && !added[ordered(j).0][ordered(j).1]);
                if let Some(j) = broken.max_by(|&a, &b| excess(a).total_cmp(&excess(b))) {
                    let (high, low) = ordered(j);
                    let terms = [(p[high], 1.0), (p[low], -1.0)];
                    problem.add_constraint(terms, ComparisonOp::Le, limit(i, j));
                    (added[high][low], settled) = (true, false);
                }
            }
            if settled {
                return Ok(chances);
            }
        }
    }

    /// Any row's chance: midway between the least and the most that the representatives allow it.
    /// Both limits keep the bound between any two rows, and so does their mean.
    pub fn extend(&self, chances: &[f64], scale: f64, x: &Matrix) -> Vec<f64> {
        let mut apart = vec![0.0; self.rows.len()];
        let chance = |row| {
            self.crowd.measure(x, row, &mut apart);
            let (mut least, mut most) = (f64::MIN, f64::MAX);
            for (&chance, &distance) in chances.iter().zip(&apart) {
                let reach = scale * f64::from(distance);
                least = if chance - reach > least { chance - reach } else { least };
                most = if chance + reach < most { chance + reach } else { most };
            }
            ((least + most) / 2.0).clamp(0.0, 1.0)
        };
        (0..x.rows).map(chance).collect()
    }
}
