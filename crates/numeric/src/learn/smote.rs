//! SMOTE and SMOTE-NC: fills the smaller outcome class up to the larger with rows between neighbours.

use rand::{Rng, seq::IndexedRandom};

use super::{
    encode::{Matrix, Samples},
    neighbours::{Neighbours, Search},
};
use crate::measure::{random::Random, ranks, square};

pub const NEIGHBOURS: usize = 5;

/// How SMOTE made do, where the rows did not suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Shortcut {
    FewNeighbours,
    AllCategorical,
    NoSpread,
}

/// Appends the synthetic rows, and returns a note if the data forced a departure from the method.
pub fn oversample(samples: &mut Samples, random: &mut Random) -> Option<Shortcut> {
    let counts = samples.class_counts();
    let class = counts[1] < counts[0];
    let smaller = samples.x.select((0..samples.x.rows).filter(|&row| samples.y[row] == class));
    if smaller.rows == 0 || counts[0] == counts[1] {
        return None;
    }
    let spread = mismatch_cost(&smaller);
    let mut neighbours = NeighbourLists::new(&smaller, spread.unwrap_or(1.0));
    for _ in 0..counts[0].abs_diff(counts[1]) {
        let base = random.random_range(0..smaller.rows as u32);
        let near = neighbours.of(base as usize);
        let (other, step) = (*near.choose(random).unwrap_or(&base), random.random::<f32>());
        let ends = smaller.numbers(base as usize).iter().zip(smaller.numbers(other as usize));
        samples.x.numbers.extend(ends.map(|(from, to)| from + step * (to - from)));
        for (feature, &own) in smaller.codes(base as usize).iter().enumerate() {
            let codes: Vec<_> =
                near.iter().map(|&row| smaller.codes(row as usize)[feature]).collect();
            samples.x.codes.push(commonest(&codes, random).unwrap_or(own));
        }
        samples.x.rows += 1;
        samples.y.push(class);
    }
    if smaller.rows <= NEIGHBOURS {
        Some(Shortcut::FewNeighbours)
    } else if smaller.numeric_width == 0 {
        Some(Shortcut::AllCategorical)
    } else if spread.is_none() {
        Some(Shortcut::NoSpread)
    } else {
        None
    }
}

/// Each row's neighbours, found when first asked for. Classes that are nearly level need few.
pub(super) struct NeighbourLists<'a> {
    rows: &'a Matrix,
    tree: Neighbours,
    search: Search,
    found: Vec<Option<Vec<u32>>>,
}

impl<'a> NeighbourLists<'a> {
    pub fn new(rows: &'a Matrix, mismatch: f32) -> Self {
        let tree = Neighbours::with_mismatch(rows, mismatch);
        Self { rows, tree, search: Search::default(), found: vec![None; rows.rows] }
    }

    pub fn of(&mut self, row: usize) -> &[u32] {
        self.found[row]
            .get_or_insert_with(|| self.tree.others(self.rows, row, NEIGHBOURS, &mut self.search))
    }
}

/// The square of the numeric features' median standard deviation, unless that is nothing.
pub(super) fn mismatch_cost(rows: &Matrix) -> Option<f32> {
    let deviation = |axis: usize| {
        let values = || (0..rows.rows).map(|row| f64::from(rows.numbers(row)[axis]));
        let mean = values().sum::<f64>() / rows.rows as f64;
        (values().map(|value| square(value - mean)).sum::<f64>() / rows.rows as f64).sqrt()
    };
    let median = ranks::quantile(&ranks::sorted((0..rows.numeric_width).map(deviation)), 0.5)?;
    (median > 1e-9).then_some(square(median) as f32)
}

/// Ties are broken at random, so that no category gains from its place in the alphabet.
fn commonest(codes: &[u16], random: &mut Random) -> Option<u16> {
    let votes = |code: u16| codes.iter().filter(|&&other| other == code).count();
    let most = codes.iter().map(|&code| votes(code)).max()?;
    let leaders: Vec<_> = codes.iter().copied().filter(|&code| votes(code) == most).collect();
    leaders.choose(random).copied()
}
