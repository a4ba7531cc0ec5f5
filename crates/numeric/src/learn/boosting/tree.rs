//! One boosted tree. Queried rows are split along with the training rows, so no tree is kept.

use std::ops::Range;

use wide::f32x4;

use crate::learn::bins::{Binned, Candidate};

const FEWEST_IN_A_LEAF: usize = 20;
/// A leaf with less curvature than this would take a wild step.
const LEAST_CURVATURE: f32 = 1e-3;

/// A gradient, a curvature and a count of rows, which one instruction adds up.
type Sums = f32x4;

/// The sums in each bin of each column.
type Histogram = Vec<Sums>;

#[derive(Clone, Copy)]
struct Split {
    gain: f32,
    column: usize,
    /// The first and the last of the bins that go left.
    bins: [u8; 2],
    left: Sums,
}

struct Leaf {
    /// Places in the grower's orders of training rows and of queried rows.
    rows: Range<usize>,
    queried: Range<usize>,
    sums: Sums,
    histogram: Histogram,
    best: Option<Split>,
}

pub struct Grower<'a> {
    binned: &'a Binned,
    /// Each column's places in a histogram, and whether its bins are in order.
    columns: Vec<(Range<usize>, bool)>,
    /// The training rows' bins, row by row.
    bins: Vec<u8>,
    fewest: f32,
    slopes: Vec<Sums>,
    rows: Vec<u32>,
    queried: Vec<u32>,
    spare: Vec<u32>,
    leaves: Vec<Leaf>,
}

/// Twice the fall in the loss if these rows take their own step.
fn worth(sums: Sums) -> f32 {
    let [gradient, curvature, ..] = sums.to_array();
    gradient * gradient / curvature
}

impl<'a> Grower<'a> {
    pub fn new(binned: &'a Binned, rows: usize) -> Self {
        let (mut columns, mut size) = (Vec::new(), 0);
        for (place, cells) in binned.train.iter().enumerate() {
            let bins = cells.iter().max().map_or(0, |&most| usize::from(most) + 1);
            let is_ordered = binned
                .candidates
                .iter()
                .any(|it| matches!(it, Candidate::Ordered { column } if *column == place));
            columns.push((size..size + bins, is_ordered));
            size += bins;
        }
        let mut bins = Vec::with_capacity(rows * columns.len());
        (0..rows).for_each(|row| bins.extend(binned.train.iter().map(|cells| cells[row])));
        Self {
            binned,
            columns,
            bins,
            // So that a tiny table can still be split once.
            fewest: FEWEST_IN_A_LEAF.min(rows / 2).max(1) as f32,
            slopes: Vec::new(),
            rows: Vec::new(),
            queried: Vec::new(),
            spare: vec![0; rows.max(binned.query_rows)],
            leaves: Vec::new(),
        }
    }

    /// `slopes` has each training row's gradient and curvature.
    pub fn grow(&mut self, slopes: impl Iterator<Item = [f32; 2]>, most_leaves: usize) {
        self.slopes.clear();
        self.slopes
            .extend(slopes.map(|[gradient, curvature]| Sums::new([gradient, curvature, 1.0, 0.0])));
        self.rows = (0..self.slopes.len() as u32).collect();
        self.queried = (0..self.binned.query_rows as u32).collect();
        let (rows, sums) =
            (0..self.rows.len(), self.slopes.iter().fold(Sums::ZERO, |all, &row| all + row));
        self.leaves =
            vec![self.leaf(rows.clone(), 0..self.queried.len(), sums, self.histogram(rows))];
        while self.leaves.len() < most_leaves {
            let splits = self
                .leaves
                .iter()
                .enumerate()
                .filter_map(|(place, leaf)| Some((place, leaf.best?)));
            let Some((place, split)) = splits.max_by(|a, b| a.1.gain.total_cmp(&b.1.gain)) else {
                break;
            };
            let parent = self.leaves.swap_remove(place);
            let children = self.divide(parent, split, self.leaves.len() + 2 == most_leaves);
            self.leaves.extend(children);
        }
    }

    /// Moves the margins of the training rows and of the queried rows by the tree.
    pub fn apply(&self, rate: f32, margins: &mut [f32], values: &mut [f32]) {
        for leaf in &self.leaves {
            let [gradient, curvature, ..] = leaf.sums.to_array();
            let step = -rate * gradient / curvature.max(LEAST_CURVATURE);
            self.rows[leaf.rows.clone()].iter().for_each(|&row| margins[row as usize] += step);
            self.queried[leaf.queried.clone()].iter().for_each(|&row| values[row as usize] += step);
        }
    }

    fn histogram(&self, rows: Range<usize>) -> Histogram {
        let width = self.columns.len();
        let mut histogram = vec![Sums::ZERO; self.columns.last().map_or(0, |(span, _)| span.end)];
        for row in self.rows[rows].iter().map(|&row| row as usize) {
            let slope = self.slopes[row];
            for (&bin, (span, _)) in self.bins[row * width..][..width].iter().zip(&self.columns) {
                histogram[span.start + usize::from(bin)] += slope;
            }
        }
        histogram
    }

    fn leaf(
        &self,
        rows: Range<usize>,
        queried: Range<usize>,
        sums: Sums,
        histogram: Histogram,
    ) -> Leaf {
        let can_split = !histogram.is_empty() && rows.len() as f32 >= 2.0 * self.fewest;
        let best = can_split.then(|| self.best_split(&histogram, sums)).flatten();
        Leaf { rows, queried, sums, histogram, best }
    }

    fn best_split(&self, histogram: &Histogram, all: Sums) -> Option<Split> {
        let is_sound = |sums: Sums| {
            sums.as_array_ref()[2] >= self.fewest && sums.as_array_ref()[1] >= LEAST_CURVATURE
        };
        // A gain within rounding of the whole is none.
        let (mut best, mut most) = (None, worth(all) * (1.0 + 1e-5) + 1e-10);
        for (column, (span, is_ordered)) in self.columns.iter().enumerate() {
            let mut left = Sums::ZERO;
            for (bin, &sums) in (0..=u8::MAX).zip(&histogram[span.clone()]) {
                left = if *is_ordered { left + sums } else { sums };
                let right = all - left;
                let reached = worth(left) + worth(right);
                if reached > most && is_sound(left) && is_sound(right) {
                    most = reached;
                    let bins = [if *is_ordered { 0 } else { bin }, bin];
                    best = Some(Split { gain: reached - worth(all), column, bins, left });
                }
            }
        }
        best
    }

    /// Only the smaller child is counted. The larger one has what is left of the parent's histogram.
    fn divide(&mut self, parent: Leaf, split: Split, is_last: bool) -> [Leaf; 2] {
        let Split { column, bins, left, .. } = split;
        let [left_rows, right_rows] = partition(
            &mut self.rows,
            parent.rows,
            &self.binned.train[column],
            bins,
            &mut self.spare,
        );
        let [left_queried, right_queried] = partition(
            &mut self.queried,
            parent.queried,
            &self.binned.query[column],
            bins,
            &mut self.spare,
        );
        let mut sides =
            [(left_rows, left_queried, left), (right_rows, right_queried, parent.sums - left)];
        sides.sort_by_key(|side| side.0.len());
        let [small, large] = sides;
        let (counted, mut rest) = if is_last {
            Default::default()
        } else {
            (self.histogram(small.0.clone()), parent.histogram)
        };
        rest.iter_mut().zip(&counted).for_each(|(sums, &less)| *sums -= less);
        [self.leaf(small.0, small.1, small.2, counted), self.leaf(large.0, large.1, large.2, rest)]
    }
}

/// Puts first the rows whose cell is among the bins. It keeps their order, and has no branch to mispredict.
fn partition(
    order: &mut [u32],
    span: Range<usize>,
    cells: &[u8],
    [first, last]: [u8; 2],
    spare: &mut [u32],
) -> [Range<usize>; 2] {
    let (rows, mut lefts, mut rights) = (&mut order[span.clone()], 0, 0);
    for place in 0..rows.len() {
        let row = rows[place];
        let goes_left = cells[row as usize].wrapping_sub(first) <= last - first;
        (rows[lefts], spare[rights]) = (row, row);
        lefts += usize::from(goes_left);
        rights += usize::from(!goes_left);
    }
    rows[lefts..].copy_from_slice(&spare[..rights]);
    [span.start..span.start + lefts, span.start + lefts..span.end]
}
