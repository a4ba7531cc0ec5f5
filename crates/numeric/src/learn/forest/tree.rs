//! Grows one tree at a time on a bootstrap sample, carrying the queried rows down with it.
//!
//! A branch that no queried row enters is never grown. Each node has a seed of its own, so what
//! is skipped has no effect on the rest, and a tree read at a depth is the tree limited to it.

use std::ops::Range;

use rand::{Rng, RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::Impurity;
use crate::learn::bins::{BINS, Binned, Candidate};

#[derive(Clone, Copy, PartialEq)]
pub struct Rules {
    pub tried: usize,
    pub class_weights: [f64; 2],
    pub criterion: Impurity,
}

/// Negatives in the low half and positives in the high half, so that one addition counts both.
type Counts = u64;

#[derive(Clone, Copy)]
struct Drawn {
    row: u32,
    times: u16,
    shift: u16,
}

impl Drawn {
    #[inline]
    fn counts(self) -> Counts {
        u64::from(self.times) << self.shift
    }
}

struct Node {
    drawn: Range<usize>,
    queried: Range<usize>,
    counts: Counts,
    depth: u32,
    seed: u64,
    /// Which of the first 128 candidates are known to be constant here.
    constant: u128,
}

/// Rows go left when their bin is within `low..=high`.
struct Cut {
    column: usize,
    low: u8,
    high: u8,
    left: Counts,
    purity: f64,
}

pub struct Grower<'a> {
    binned: &'a Binned,
    labels: &'a [bool],
    rules: Rules,
    depths: &'a [u32],
    /// For each queried row and depth, the sum of the trees' positive shares.
    votes: Vec<f32>,
    drawn: Vec<Drawn>,
    queried: Vec<u32>,
    order: Vec<u16>,
    swaps: Vec<usize>,
    histogram: [Counts; BINS],
    /// For each column, its candidates as a mask.
    column_masks: Vec<u128>,
}

fn bit(candidate: usize) -> u128 {
    1u128.checked_shl(candidate as u32).unwrap_or(0)
}

impl<'a> Grower<'a> {
    /// `depths` is in ascending order.
    pub fn new(binned: &'a Binned, labels: &'a [bool], rules: Rules, depths: &'a [u32]) -> Self {
        let mut column_masks = vec![0; binned.train.len()];
        for (index, &candidate) in binned.candidates.iter().enumerate() {
            if let Candidate::Category { column, .. } = candidate {
                column_masks[column] |= bit(index);
            }
        }
        Self {
            binned,
            labels,
            rules,
            depths,
            votes: vec![0.0; binned.query_rows * depths.len()],
            drawn: Vec::new(),
            queried: Vec::new(),
            order: (0..binned.candidates.len() as u16).collect(),
            swaps: Vec::new(),
            histogram: [0; BINS],
            column_masks,
        }
    }

    pub fn votes(&self, depth_index: usize) -> impl Iterator<Item = f32> {
        self.votes.iter().skip(depth_index).step_by(self.depths.len()).copied()
    }

    pub fn grow(&mut self, seed: u64) {
        let mut random = SplitMix64::seed_from_u64(seed);
        let counts = self.bootstrap(&mut random);
        self.queried.clear();
        self.queried.extend(0..self.binned.query_rows as u32);
        let (drawn, queried) = (0..self.drawn.len(), 0..self.queried.len());
        let mut pending =
            vec![Node { drawn, queried, counts, depth: 0, seed: random.next_u64(), constant: 0 }];
        while let Some(mut node) = pending.pop() {
            let mut random = SplitMix64::seed_from_u64(node.seed);
            let seeds = [random.next_u64(), random.next_u64()];
            let is_mixed = node.counts as u32 != 0 && node.counts >> 32 != 0;
            let may_split = is_mixed && node.depth < self.depths[self.depths.len() - 1];
            let cut = if may_split { self.best_cut(&mut node, &mut random) } else { None };
            self.vote(&node, cut.is_none());
            if let Some(cut) = cut {
                pending.extend(
                    self.children(&node, &cut, seeds)
                        .into_iter()
                        .filter(|child| !child.queried.is_empty()),
                );
            }
        }
    }

    fn bootstrap(&mut self, random: &mut SplitMix64) -> Counts {
        let rows = self.labels.len() as u32;
        self.drawn.clear();
        self.drawn.extend((0..rows).zip(self.labels).map(|(row, &label)| Drawn {
            row,
            times: 0,
            shift: 32 * u16::from(label),
        }));
        for _ in 0..rows {
            self.drawn[random.random_range(0..rows) as usize].times += 1;
        }
        let kept = partition(&mut self.drawn, |drawn| drawn.times > 0);
        self.drawn.truncate(kept);
        self.drawn.iter().map(|drawn| drawn.counts()).sum()
    }

    /// A node speaks for the depth at which it stands; a leaf also for all greater ones.
    #[inline]
    fn vote(&mut self, node: &Node, is_leaf: bool) {
        for (index, &depth) in self.depths.iter().enumerate() {
            if depth == node.depth || (is_leaf && depth > node.depth) {
                let [negative, positive] = self.rules.weigh(node.counts);
                let share = (positive / (negative + positive)) as f32;
                for &row in &self.queried[node.queried.clone()] {
                    self.votes[row as usize * self.depths.len() + index] += share;
                }
            }
        }
    }

    /// Tries `rules.tried` random candidates, and more for as long as none of them varies.
    fn best_cut(&mut self, node: &mut Node, random: &mut SplitMix64) -> Option<Cut> {
        let mut best: Option<Cut> = None;
        for place in 0..self.order.len() {
            if place >= self.rules.tried && best.is_some() {
                break;
            }
            let pick = random.random_range(place as u32..self.order.len() as u32) as usize;
            self.order.swap(place, pick);
            self.swaps.push(pick);
            let candidate = usize::from(self.order[place]);
            if node.constant & bit(candidate) != 0 {
                continue;
            }
            let cut = match self.binned.candidates[candidate] {
                Candidate::Ordered { column } => self.cut_ordered(node, column),
                Candidate::Category { column, code } => self.cut_category(node, column, code),
            };
            match cut {
                None => node.constant |= bit(candidate),
                Some(cut) if best.as_ref().is_none_or(|best| cut.purity > best.purity) => {
                    best = Some(cut)
                }
                Some(_) => {}
            }
        }
        while let Some(pick) = self.swaps.pop() {
            self.order.swap(self.swaps.len(), pick);
        }
        best
    }

    fn cut_category(&self, node: &mut Node, column: usize, code: u8) -> Option<Cut> {
        let codes = &self.binned.train[column];
        let matching =
            |drawn: &Drawn| drawn.counts() * u64::from(codes[drawn.row as usize] == code);
        let left: Counts = self.drawn[node.drawn.clone()].iter().map(matching).sum();
        if left == node.counts {
            node.constant |= self.column_masks[column];
        }
        (left != 0 && left != node.counts).then(|| Cut {
            column,
            low: code,
            high: code,
            left,
            purity: self.rules.purity(left, node.counts - left),
        })
    }

    fn cut_ordered(&mut self, node: &Node, column: usize) -> Option<Cut> {
        let (bins, drawn) = (&self.binned.train[column], &self.drawn[node.drawn.clone()]);
        let mut occupied = [0u64; BINS / 64];
        if drawn.len() < BINS {
            for drawn in drawn {
                let bin = usize::from(bins[drawn.row as usize]);
                self.histogram[bin] += drawn.counts();
                occupied[bin / 64] |= 1 << (bin % 64);
            }
        } else {
            for drawn in drawn {
                self.histogram[usize::from(bins[drawn.row as usize])] += drawn.counts();
            }
            for (word, counts) in occupied.iter_mut().zip(self.histogram.chunks(64)) {
                *word =
                    counts.iter().rev().fold(0, |word, &count| word << 1 | u64::from(count != 0));
            }
        }
        let (mut left, mut previous) = (0, 0);
        let (mut best_purity, mut best_left, mut best_high) = (f64::NEG_INFINITY, 0, 0);
        for (word_index, mut word) in occupied.into_iter().enumerate() {
            while word != 0 {
                let bin = word_index * 64 + word.trailing_zeros() as usize;
                word &= word - 1;
                if left != 0 {
                    let purity = self.rules.purity(left, node.counts - left);
                    if purity > best_purity {
                        (best_purity, best_left, best_high) = (purity, left, (previous + bin) / 2);
                    }
                }
                left += std::mem::take(&mut self.histogram[bin % BINS]);
                previous = bin;
            }
        }
        (best_left != 0).then_some(Cut {
            column,
            low: 0,
            high: best_high as u8,
            left: best_left,
            purity: best_purity,
        })
    }

    fn children(&mut self, node: &Node, cut: &Cut, seeds: [u64; 2]) -> [Node; 2] {
        let goes_left = |bin: u8| bin.wrapping_sub(cut.low) <= cut.high - cut.low;
        let (train, query) = (&self.binned.train[cut.column], &self.binned.query[cut.column]);
        let drawn = node.drawn.start
            + partition(&mut self.drawn[node.drawn.clone()], |drawn| {
                goes_left(train[drawn.row as usize])
            });
        let queried = node.queried.start
            + partition(&mut self.queried[node.queried.clone()], |row| {
                goes_left(query[row as usize])
            });
        let child = |drawn, queried, counts, seed, constant| Node {
            drawn,
            queried,
            counts,
            depth: node.depth + 1,
            seed,
            constant,
        };
        let single_category = node.constant | self.column_masks[cut.column];
        [
            child(
                node.drawn.start..drawn,
                node.queried.start..queried,
                cut.left,
                seeds[0],
                single_category,
            ),
            child(
                drawn..node.drawn.end,
                queried..node.queried.end,
                node.counts - cut.left,
                seeds[1],
                node.constant,
            ),
        ]
    }
}

/// Moves the items that pass to the front and counts them, without a branch to mispredict.
#[inline]
#[expect(clippy::manual_swap, reason = "the item is needed again, and `swap` would reload it")]
fn partition<T: Copy>(items: &mut [T], passes: impl Fn(T) -> bool) -> usize {
    let mut kept = 0;
    for place in 0..items.len() {
        let item = items[place];
        items[place] = items[kept];
        items[kept] = item;
        kept += usize::from(passes(item));
    }
    kept
}

impl Rules {
    #[inline]
    fn weigh(&self, counts: Counts) -> [f64; 2] {
        [
            f64::from(counts as u32) * self.class_weights[0],
            f64::from((counts >> 32) as u32) * self.class_weights[1],
        ]
    }

    /// Rises as the two sides' weighted impurity falls.
    #[inline]
    fn purity(&self, left: Counts, right: Counts) -> f64 {
        let ([a, b], [c, d]) = (self.weigh(left), self.weigh(right));
        match self.criterion {
            Impurity::Gini => -(a * b * (c + d) + c * d * (a + b)) / ((a + b) * (c + d)),
            Impurity::Entropy => {
                let term = |x: f64| if x > 0.0 { x * libm::log(x) } else { 0.0 };
                term(a) + term(b) - term(a + b) + term(c) + term(d) - term(c + d)
            }
        }
    }
}
