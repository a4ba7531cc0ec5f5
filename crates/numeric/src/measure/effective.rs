//! What weighted rows, or several rows of one person, are worth in independent people.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{share::Share, square, tally::Cases};

/// A rate as it was counted, and as it is tested.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observed {
    pub counted: Share,
    /// The same rate, among so many independent people.
    pub effective: Share,
}

impl Observed {
    pub fn plain(share: Share) -> Self {
        Self { counted: share, effective: share }
    }

    pub fn rate(self) -> f64 {
        self.counted.rate()
    }

    /// The rate of the others.
    pub fn complement(self) -> Self {
        Self { counted: self.counted.complement(), effective: self.effective.complement() }
    }
}

/// Sums over people, from which both effective sizes follow.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    weight: f64,
    hits: f64,
    weight_squared: f64,
    hits_squared: f64,
    product: f64,
}

impl Moments {
    /// Adds so many people, each with this total weight, of which `hits` is in rows that are hits.
    fn add(&mut self, people: f64, weight: f64, hits: f64) {
        self.weight += people * weight;
        self.hits += people * hits;
        self.weight_squared += people * weight * weight;
        self.hits_squared += people * hits * hits;
        self.product += people * weight * hits;
    }

    pub fn kish(self) -> f64 {
        square(self.weight) / self.weight_squared
    }

    /// Kish's size over the summed weight.
    pub fn worth(self) -> f64 {
        self.weight / self.weight_squared
    }

    /// The smaller of Kish's size and the one that gives the linearised variance.
    pub fn observed(self) -> Option<Observed> {
        let counted = Share::new((self.hits, self.weight))?;
        let p = counted.rate();
        let residuals = self.hits_squared - 2.0 * p * self.product + p * p * self.weight_squared;
        let by_variance = p * (1.0 - p) * square(self.weight) / residuals;
        let people = if by_variance > 0.0 { by_variance.min(self.kish()) } else { self.kish() };
        Some(Observed { counted, effective: Share { hits: p * people, people } })
    }
}

/// `sort` gives a row's key and whether it is a hit, or None if it is in no denominator.
pub fn moments_by<Key: Ord + Copy>(
    cases: &Cases,
    rows: usize,
    sort: impl Fn(usize) -> Option<(Key, bool)>,
) -> BTreeMap<Key, Moments> {
    let entry = |row| sort(row).map(|(key, is_hit)| (key, cases.person(row), row, is_hit));
    let mut entries: Vec<_> = (0..rows).filter_map(entry).collect();
    entries.sort_unstable();
    let mut all = BTreeMap::<_, Moments>::new();
    for own in entries.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (key, _, first_row, _) = own[0];
        let (mut weight, mut hits) = (0.0, 0.0);
        for &(_, _, row, is_hit) in own {
            weight += cases.survey_weight(row);
            hits += if is_hit { cases.survey_weight(row) } else { 0.0 };
        }
        all.entry(key).or_default().add(cases.count(first_row), weight, hits);
    }
    all
}
