//! Several ways of deciding, compared on the same people.

use std::collections::BTreeMap;

use rand::Rng;

use super::{
    estimate::Test,
    laws::{Z_95, two_sided_normal_p},
    random::Random,
    ranks::Spread,
    scores::Scores,
    tally::Cases,
};
use crate::base::Reason;

/// For each row, its chance of being accepted when this share of the weight is, from the highest
/// merit down. People tied at the cut-off share the places that are left.
pub fn accept_top(merits: &[f64], cases: &Cases, share: f64) -> Vec<f64> {
    let weight = |&row: &u32| cases.weight(row as usize);
    let (ranked, mut chances) = (Scores::of_all(merits), vec![0.0; merits.len()]);
    let mut left = share * ranked.rows().iter().map(weight).sum::<f64>();
    for (_, tied) in ranked.levels().rev() {
        let size: f64 = tied.iter().map(weight).sum();
        tied.iter().for_each(|&row| chances[row as usize] = (left / size).clamp(0.0, 1.0));
        left -= size;
    }
    chances
}

/// A cell's weight, and how much of it each way of deciding accepts.
#[derive(Clone, Copy)]
pub struct Accepted<const WAYS: usize> {
    pub weight: f64,
    pub by_way: [f64; WAYS],
}

impl<const WAYS: usize> Accepted<WAYS> {
    pub const NONE: Self = Self { weight: 0.0, by_way: [0.0; WAYS] };

    pub fn add(&mut self, other: Self, times: f64) {
        self.weight += times * other.weight;
        self.by_way.iter_mut().zip(other.by_way).for_each(|(sum, more)| *sum += times * more);
    }

    pub fn rate(self, way: usize) -> f64 {
        self.by_way[way] / self.weight
    }
}

/// People who are alike are counted together, so a resample costs little however long the file.
pub struct Paired<const WAYS: usize> {
    /// A person's rows, each with its cell, and how many people have just these.
    kinds: Vec<(Vec<(usize, Accepted<WAYS>)>, f64)>,
    cell_count: usize,
}

impl<const WAYS: usize> Paired<WAYS> {
    /// Each row has a cell, and a chance of being accepted in each way.
    pub fn new(cases: &Cases, cells: &[usize], chances: [&[f64]; WAYS]) -> Self {
        let mut rows: Vec<_> = (0..cells.len()).collect();
        rows.sort_by_key(|&row| cases.person(row));
        let mut counts = BTreeMap::<Vec<_>, f64>::new();
        for own in rows.chunk_by(|&a, &b| cases.person(a) == cases.person(b)) {
            let key = |&row: &usize| {
                (
                    cells[row],
                    cases.survey_weight(row).to_bits(),
                    chances.map(|all| all[row].to_bits()),
                )
            };
            *counts.entry(own.iter().map(key).collect()).or_default() += cases.count(own[0]);
        }
        let restore = |(cell, weight, chances): (usize, u64, [u64; WAYS])| {
            let weight = f64::from_bits(weight);
            (
                cell,
                Accepted { weight, by_way: chances.map(|chance| weight * f64::from_bits(chance)) },
            )
        };
        Self {
            kinds: counts
                .into_iter()
                .map(|(rows, count)| (rows.into_iter().map(restore).collect(), count))
                .collect(),
            cell_count: cells.iter().max().map_or(0, |most| most + 1),
        }
    }

    fn totals(&self, mut times: impl FnMut(f64) -> f64) -> Vec<Accepted<WAYS>> {
        let mut cells = vec![Accepted::NONE; self.cell_count];
        for (rows, count) in &self.kinds {
            let times = times(*count);
            rows.iter().for_each(|&(cell, accepted)| cells[cell].add(accepted, times));
        }
        cells
    }

    pub fn observed(&self) -> Vec<Accepted<WAYS>> {
        self.totals(|count| count)
    }

    /// Poisson's bootstrap: each person is drawn a number of times whose mean is 1.
    pub fn resamples(&self, draws: u32, random: &mut Random) -> Vec<Vec<Accepted<WAYS>>> {
        let mut draw =
            |count: f64| rand_distr::Poisson::new(count).map_or(0.0, |law| random.sample(law));
        (0..draws).map(|_| self.totals(&mut draw)).collect()
    }
}

/// A difference's interval and p, both by the spread of its resamples. It fails if
/// the difference is undefined in over a fiftieth of them.
pub fn test_of(difference: f64, resampled: impl Iterator<Item = f64>) -> Result<Test, Reason> {
    let all: Vec<_> = resampled.collect();
    let defined: Vec<_> = all.iter().copied().filter(|it| it.is_finite()).collect();
    let error = Spread::of(defined.iter().copied()).and_then(|it| it.sd).ok_or(Reason::TestsOff)?;
    if !difference.is_finite() || defined.len() * 50 < all.len() * 49 {
        return Err(Reason::TooFewAccepted);
    }

    let p = if error > 1e-12 { two_sided_normal_p(difference / error) } else { 1.0 };
    Ok(Test::new([difference - Z_95 * error, difference + Z_95 * error], p))
}

/// An AUC, and each row's placement: the share of the other class that it is ranked rightly against.
pub struct Placements {
    pub auc: f64,
    by_row: Vec<f64>,
}

/// The weight, and the people, of the rows whose outcome is negative and positive.
fn class_totals(cases: &Cases, rows: usize, size: fn(&Cases, usize) -> f64) -> [f64; 2] {
    [false, true].map(|side| {
        (0..rows).filter(|&row| cases.outcome(row) == Some(side)).map(|row| size(cases, row)).sum()
    })
}

impl Placements {
    /// A higher score leans to a positive outcome. None unless both outcomes occur.
    pub fn new(scores: &[f64], cases: &Cases) -> Option<Self> {
        let totals = Some(class_totals(cases, scores.len(), Cases::weight))
            .filter(|it| it[0] > 0.0 && it[1] > 0.0)?;
        let (mut below, mut by_row, mut auc) = ([0.0; 2], vec![0.0; scores.len()], 0.0);
        for (_, tied) in Scores::of_all(scores).levels() {
            let known = || {
                tied.iter()
                    .map(|&row| row as usize)
                    .filter_map(|row| Some((row, usize::from(cases.outcome(row)?))))
            };
            let mut here = [0.0; 2];
            known().for_each(|(row, side)| here[side] += cases.weight(row));
            let [negatives, positives] =
                [0, 1].map(|side| (below[side] + here[side] / 2.0) / totals[side]);
            known().for_each(|(row, side)| by_row[row] = [1.0 - positives, negatives][side]);
            auc += negatives * here[1] / totals[1];
            below = [below[0] + here[0], below[1] + here[1]];
        }
        Some(Self { auc, by_row })
    }

    /// The error of this AUC less the other, by DeLong's method. A person's rows are summed first.
    pub fn error_against(&self, other: &Self, cases: &Cases) -> f64 {
        let rows = self.by_row.len();
        let [weights, sizes] =
            [Cases::weight, Cases::count].map(|size| class_totals(cases, rows, size));
        let mut people = vec![[0.0; 2]; cases.person_count(rows)];
        for row in 0..rows {
            let Some(side) = cases.outcome(row).map(usize::from) else { continue };
            let excess = (self.by_row[row] - other.by_row[row]) - (self.auc - other.auc);
            let unbiased = (sizes[side] / (sizes[side] - 1.0).max(1.0)).sqrt();
            let [pull, alike] = &mut people[cases.person(row)];
            *pull += excess * unbiased * cases.survey_weight(row) / weights[side];
            *alike = cases.count(row);
        }
        people.iter().map(|[pull, alike]| alike * pull * pull).sum::<f64>().sqrt()
    }

    pub fn p_against(&self, other: &Self, cases: &Cases) -> f64 {
        let error = self.error_against(other, cases);
        if error > 1e-12 { two_sided_normal_p((self.auc - other.auc) / error) } else { 1.0 }
    }
}
