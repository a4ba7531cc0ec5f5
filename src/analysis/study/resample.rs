//! Intervals for a mean rank correlation, by drawing whole datasets with replacement.

use rand::Rng;

use crate::{
    base::{Reason, collect::distinct},
    measure::{random::stream, ranks},
};

pub const DRAWS: usize = 1_000;
const FEWEST_DATASETS: usize = 4;

/// A dataset's number, and an attribute's balance and unfairness.
pub type Observation = (usize, [f64; 2]);

/// One run's attributes, sorted once: a draw only changes how often each of them counts.
pub struct Sorted {
    datasets: Vec<usize>,
    /// For each side, the attributes in rising order, with ties together.
    levels: [Vec<Vec<usize>>; 2],
    ranks: Vec<[f64; 2]>,
}

impl Sorted {
    pub fn new(run: &[Observation]) -> Self {
        let levels = [0, 1].map(|side| {
            let value = |at: usize| run[at].1[side];
            let mut order: Vec<_> = (0..run.len()).collect();
            order.sort_unstable_by(|&a, &b| value(a).total_cmp(&value(b)));
            order.chunk_by(|&a, &b| value(b) - value(a) < 1e-13).map(<[_]>::to_vec).collect()
        });
        let datasets = run.iter().map(|(dataset, _)| *dataset).collect();
        Self { datasets, levels, ranks: vec![[0.0; 2]; run.len()] }
    }

    /// Spearman's coefficient when each dataset is there `copies[dataset]` times.
    pub fn spearman(&mut self, copies: &[f64]) -> Option<f64> {
        let weight = |at: usize| copies[self.datasets[at]];
        let total: f64 = (0..self.datasets.len()).map(weight).sum();
        for (side, levels) in self.levels.iter().enumerate() {
            let mut below = -total / 2.0;
            for tied in levels {
                let size: f64 = tied.iter().map(|&at| weight(at)).sum();
                tied.iter().for_each(|&at| self.ranks[at][side] = below + size / 2.0);
                below += size;
            }
        }
        let (mut xx, mut xy, mut yy) = (0.0, 0.0, 0.0);
        for (at, [x, y]) in self.ranks.iter().enumerate() {
            xx += weight(at) * x * x;
            xy += weight(at) * x * y;
            yy += weight(at) * y * y;
        }
        (xx * yy > 0.0).then(|| xy / (xx * yy).sqrt())
    }
}

/// The middle 95% of the draws. Each draw keeps its datasets through all runs.
pub fn interval(runs: &[Vec<Observation>], seed: u64) -> Result<[f64; 2], Reason> {
    let datasets = distinct(runs.iter().flatten().map(|(dataset, _)| *dataset));
    if datasets.len() < FEWEST_DATASETS {
        return Err(Reason::TooFewDatasets);
    }
    let mut sorted: Vec<_> = runs.iter().map(|run| Sorted::new(run)).collect();
    let mut copies = vec![0.0; datasets.iter().max().map_or(0, |last| last + 1)];
    let mut random = stream(seed, "datasets", &[]);
    let means = ranks::sorted((0..DRAWS).filter_map(|_| {
        copies.fill(0.0);
        for _ in &datasets {
            copies[datasets[random.random_range(0..datasets.len() as u32) as usize]] += 1.0;
        }
        ranks::mean(sorted.iter_mut().filter_map(|run| run.spearman(&copies)))
    }));
    let ends = ranks::quantile(&means, 0.025).zip(ranks::quantile(&means, 0.975));
    ends.map(Into::into).ok_or(Reason::NoDrawCorrelates)
}
