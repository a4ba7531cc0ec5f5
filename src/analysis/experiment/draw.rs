//! Training rows with a chosen share of the group: no row twice, and each side at its own base rate.

use rand::seq::SliceRandom;

use crate::{measure::random::stream, work::dataset::Dataset};

pub struct Pools {
    pub run: u32,
    pub test: Vec<u32>,
    /// The group's rows and the rest's, each as negatives and positives. They are shuffled once,
    /// so a smaller draw is part of a larger one and shares differ by as little as they can.
    sides: [[Vec<u32>; 2]; 2],
}

impl Pools {
    pub fn new(dataset: &Dataset, is_member: &[bool], run: u32) -> Self {
        let split = dataset.split(run);
        let mut rows = split.train;
        rows.shuffle(&mut stream(dataset.seed, "experiment", &[run.into()]));
        let mut sides: [[Vec<u32>; 2]; 2] = Default::default();
        for row in rows {
            let (side, label) = (!is_member[row as usize], dataset.labels[row as usize]);
            sides[usize::from(side)][usize::from(label)].push(row);
        }
        Self { run, test: split.test, sides }
    }

    pub fn available(&self, side: usize) -> usize {
        self.sides[side].iter().map(Vec::len).sum()
    }

    pub fn size(&self) -> usize {
        (2 * self.available(0)).min(self.available(1))
    }

    /// How many rows the group gets, and how many the rest.
    pub fn counts(&self, share: f64) -> [usize; 2] {
        let group = ((self.size() as f64 * share) as usize).max(1);
        [group, self.size() - group]
    }

    pub fn rows(&self, share: f64) -> Vec<u32> {
        let mut rows = Vec::new();
        for (side, count) in self.counts(share).into_iter().enumerate() {
            let [negatives, positives] = &self.sides[side];
            let base_rate = positives.len() as f64 / self.available(side) as f64;
            let taken = (count as f64 * base_rate).round() as usize;
            rows.extend(positives.iter().take(taken).chain(negatives.iter().take(count - taken)));
        }
        rows.sort_unstable();
        rows
    }
}
