//! Thresholds, fair representations, the Lipschitz program, and the rest.

#[cfg(feature = "engine")]
pub mod bayes;
pub mod curve;
#[cfg(feature = "engine")]
mod descent;
#[cfg(feature = "engine")]
pub mod lfr;
#[cfg(feature = "engine")]
pub mod lipschitz;
pub mod policy;
#[cfg(feature = "engine")]
mod program;
#[cfg(feature = "engine")]
pub mod rebalance;
#[cfg(feature = "engine")]
pub mod regularised;
#[cfg(feature = "engine")]
pub mod similarity;
#[cfg(test)]
mod tests;
#[cfg(feature = "engine")]
pub mod thresholds;
#[cfg(feature = "engine")]
pub mod yardsticks;

use rand::seq::index;

use crate::{base::order::Arrange, learn::encode::Samples, measure::random::Random};

/// The most that a fair representation can have.
pub const MOST_PROTOTYPES: usize = 24;

/// Rows with their outcomes and groups. A group may have no rows.
#[derive(Clone, Debug)]
pub struct Grouped {
    pub samples: Samples,
    pub groups: Vec<u16>,
    pub group_count: usize,
}

impl Grouped {
    pub fn rows(&self) -> usize {
        self.groups.len()
    }

    pub fn group(&self, row: usize) -> usize {
        self.groups[row].into()
    }

    /// Each group's negatives and positives.
    pub fn counts(&self) -> Vec<[f64; 2]> {
        let mut counts = vec![[0.0; 2]; self.group_count];
        for (row, &label) in self.samples.y.iter().enumerate() {
            counts[self.group(row)][usize::from(label)] += 1.0;
        }
        counts
    }

    pub fn sizes(&self) -> Vec<f64> {
        self.counts().iter().map(|[negatives, positives]| negatives + positives).collect()
    }

    /// The groups that have rows, largest first.
    pub fn by_size(&self) -> Vec<usize> {
        let sizes = self.sizes();
        let mut groups: Vec<_> = (0..sizes.len()).filter(|&group| sizes[group] > 0.0).collect();
        groups.arrange_by_key(|&group| std::cmp::Reverse(sizes[group] as u64));
        groups
    }

    pub fn select(&self, rows: &[u32]) -> Self {
        let rows = || rows.iter().map(|&row| row as usize);
        let y = rows().map(|row| self.samples.y[row]).collect();
        Self {
            samples: Samples { x: self.samples.x.select(rows()), y },
            groups: rows().map(|row| self.groups[row]).collect(),
            group_count: self.group_count,
        }
    }
}

/// At most `most` of `0..count`, in ascending order.
pub fn sample(count: usize, most: usize, random: &mut Random) -> Vec<u32> {
    let chosen = index::sample(random, count, most.min(count));
    let mut rows: Vec<_> = chosen.iter().map(|row| row as u32).collect();
    rows.sort_unstable();
    rows
}
