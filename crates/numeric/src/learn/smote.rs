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
    let Samples { x, y } = samples;
    let smaller: Vec<_> = (0..x.rows as u32).filter(|&row| y[row as usize] == class).collect();
    if smaller.is_empty() || counts[0] == counts[1] {
        return None;
    }
    let spread = mismatch_cost(x, &smaller);
    let mut neighbours = NeighbourLists::new(x, &smaller, spread.unwrap_or(1.0));
    for _ in 0..counts[0].abs_diff(counts[1]) {
        let base = smaller[random.random_range(0..smaller.len() as u32) as usize];
        let near = neighbours.of(x, base as usize);
        let (other, step) = (*near.choose(random).unwrap_or(&base), random.random::<f32>());
        for axis in 0..x.numeric_width {
            let [from, to] = [base, other].map(|row| x.numbers(row as usize)[axis]);
            x.numbers.push(from + step * (to - from));
        }
        for feature in 0..x.code_width() {
            let code = |&row: &u32| x.codes(row as usize)[feature];
            let codes: Vec<_> = near.iter().map(code).collect();
            x.codes.push(commonest(&codes, random).unwrap_or(code(&base)));
        }
        x.rows += 1;
        y.push(class);
    }
    if smaller.len() <= NEIGHBOURS {
        Some(Shortcut::FewNeighbours)
    } else if x.numeric_width == 0 {
        Some(Shortcut::AllCategorical)
    } else if spread.is_none() {
        Some(Shortcut::NoSpread)
    } else {
        None
    }
}

/// Each row's neighbours, found when first asked for. Classes that are nearly level need few.
pub(super) struct NeighbourLists {
    tree: Neighbours,
    search: Search,
    found: Vec<Option<Vec<u32>>>,
}

impl NeighbourLists {
    pub fn new(x: &Matrix, rows: &[u32], mismatch: f32) -> Self {
        let tree = Neighbours::among(x, rows.to_vec(), mismatch);
        Self { tree, search: Search::default(), found: vec![None; x.rows] }
    }

    pub fn of(&mut self, x: &Matrix, row: usize) -> &[u32] {
        self.found[row]
            .get_or_insert_with(|| self.tree.others(x, row, NEIGHBOURS, &mut self.search))
    }
}

/// The square of the numeric features' median standard deviation, unless that is nothing.
pub(super) fn mismatch_cost(x: &Matrix, rows: &[u32]) -> Option<f32> {
    let deviation = |axis: usize| {
        let values = || rows.iter().map(|&row| f64::from(x.numbers(row as usize)[axis]));
        let mean = values().sum::<f64>() / rows.len() as f64;
        (values().map(|value| square(value - mean)).sum::<f64>() / rows.len() as f64).sqrt()
    };
    let median = ranks::quantile(&ranks::sorted((0..x.numeric_width).map(deviation)), 0.5)?;
    (median > 1e-9).then_some(square(median) as f32)
}

/// Ties are broken at random, so that no category gains from its place in the alphabet.
fn commonest(codes: &[u16], random: &mut Random) -> Option<u16> {
    let votes = |code: u16| codes.iter().filter(|&&other| other == code).count();
    let most = codes.iter().map(|&code| votes(code)).max()?;
    let leaders: Vec<_> = codes.iter().copied().filter(|&code| votes(code) == most).collect();
    leaders.choose(random).copied()
}
