//! Exact nearest neighbours by a k-d tree. Equal rows are stored once, and ties are all returned.

use std::ops::Range;

use wide::{CmpLe, f32x4};

use super::{
    distance::{Blocks, LANES, ONE_HOT_MISMATCH, Point, coordinate, to_array},
    encode::Matrix,
};

const LEAF_POINTS: usize = 4 * LANES;
/// Distances this close are tied: they differ only by rounding.
pub const TIE: f32 = 1.0 + 2e-5;

enum Node {
    /// Points up to `left_max` follow this node; points from `right_min` start at node `right`.
    Split {
        axis: usize,
        left_max: f32,
        right_min: f32,
        right: usize,
    },
    Leaf {
        first_block: usize,
        points: Range<usize>,
    },
}

pub struct Neighbours {
    nodes: Vec<Node>,
    blocks: Blocks,
    /// The rows in an order where equal ones stand together, and each distinct point's part of it.
    rows: Vec<u32>,
    points: Vec<Range<u32>>,
}

#[derive(Clone, Copy)]
pub struct Found {
    pub squared_distance: f32,
    pub point: u32,
    pub copies: u32,
}

/// A search's result, with working space that later searches reuse.
#[derive(Default)]
pub struct Search {
    /// Nearest first: the `k` nearest rows, and any tied with the last of them.
    pub found: Vec<Found>,
    point: Point,
    axis_gaps: Vec<f32>,
    k: u32,
    radius: f32,
}

impl Neighbours {
    pub fn new(matrix: &Matrix) -> Self {
        Self::among(matrix, (0..matrix.rows as u32).collect(), ONE_HOT_MISMATCH)
    }

    /// `mismatch` is what two different categories add to a squared distance.
    pub fn among(matrix: &Matrix, mut rows: Vec<u32>, mismatch: f32) -> Self {
        let key = |row: u32| (matrix.codes(row as usize), matrix.numbers(row as usize));

        rows.sort_by(|&a, &b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
        let mut points: Vec<Range<u32>> = Vec::new();
        for equal in rows.chunk_by(|&a, &b| key(a) == key(b)) {
            let start = points.last().map_or(0, |last| last.end);
            points.push(start..start + equal.len() as u32);
        }
        let count = points.len();
        let mut tree =
            Self { nodes: Vec::new(), blocks: Blocks::new(matrix, mismatch), rows, points };
        tree.build(matrix, 0..count);
        tree.fill_blocks(matrix);
        tree
    }

    /// Once the leaves are known, since blocks that had to grow would be in memory twice.
    fn fill_blocks(&mut self, matrix: &Matrix) {
        let blocks_of = |node: &Node| match node {
            Node::Leaf { points, .. } => points.len().div_ceil(LANES),
            Node::Split { .. } => 0,
        };
        self.blocks.reserve(self.nodes.iter().map(blocks_of).sum());
        for node in &mut self.nodes {
            if let Node::Leaf { first_block, points } = node {
                *first_block = self.blocks.count;
                let firsts =
                    self.points[points.clone()].iter().map(|it| self.rows[it.start as usize]);
                self.blocks.extend(matrix, &firsts.collect::<Vec<_>>());
            }
        }
    }

    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    pub fn rows_at(&self, point: u32) -> &[u32] {
        let range = &self.points[point as usize];
        &self.rows[range.start as usize..range.end as usize]
    }

    fn build(&mut self, matrix: &Matrix, range: Range<usize>) {
        let Some(axis) = self.widest_axis(matrix, range.clone()) else {
            return self.nodes.push(Node::Leaf { first_block: 0, points: range });
        };
        let value =
            |point: &Range<u32>| coordinate(matrix, self.rows[point.start as usize] as usize, axis);
        let points = &mut self.points[range.clone()];
        points.sort_by(|a, b| value(a).total_cmp(&value(b)));
        // Equal values stay on one side, so cut at whichever end of the median's run is more central.
        let median = value(&points[points.len() / 2]);
        let (low, high) = (
            points.partition_point(|p| value(p) < median),
            points.partition_point(|p| value(p) <= median),
        );
        let cut = if low > points.len() - high {
            low
        } else if high < points.len() {
            high
        } else {
            low
        };
        let (left_max, right_min) = (value(&points[cut - 1]), value(&points[cut]));
        let node = self.nodes.len();
        self.nodes.push(Node::Leaf { first_block: 0, points: 0..0 });
        self.build(matrix, range.start..range.start + cut);
        self.nodes[node] = Node::Split { axis, left_max, right_min, right: self.nodes.len() };
        self.build(matrix, range.start + cut..range.end);
    }

    /// The axis along which a sample of pairs lie farthest apart; none for a leaf.
    fn widest_axis(&self, matrix: &Matrix, range: Range<usize>) -> Option<usize> {
        if range.len() <= LEAF_POINTS {
            return None;
        }
        let row =
            |place: usize| self.rows_at((range.start + place % range.len()) as u32)[0] as usize;
        let spread = |axis: usize| -> f32 {
            let pairs = (0..range.len())
                .step_by(range.len() / 32)
                .map(|place| (row(place), row(place * 7 + range.len() / 2)));
            let steps =
                pairs.map(|(a, b)| coordinate(matrix, a, axis) - coordinate(matrix, b, axis));
            // Capping a step keeps a few outliers from drawing the cut to an axis that parts few rows.
            steps.map(|step| self.axis_cost(axis, step).min(4.0)).sum()
        };
        let spreads = (0..self.blocks.axes)
            .map(|axis| (spread(axis), axis))
            .filter(|(spread, _)| *spread > 0.0);
        spreads.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, axis)| axis)
    }

    #[inline]
    fn axis_cost(&self, axis: usize, step: f32) -> f32 {
        match axis < self.blocks.numeric_axes || step == 0.0 {
            true => step * step,
            false => self.blocks.mismatch,
        }
    }

    pub fn search(&self, matrix: &Matrix, row: usize, k: usize, search: &mut Search) {
        search.point.load(matrix, row);
        search.found.clear();
        search.axis_gaps.clear();
        search.axis_gaps.resize(self.blocks.axes, 0.0);
        (search.k, search.radius) = (k as u32, f32::INFINITY);
        self.visit(0, -search.point.unseen * self.blocks.mismatch / 2.0, search);
    }

    /// The `k` rows nearest to one of the tree's own rows, not counting itself.
    pub fn others(&self, matrix: &Matrix, row: usize, k: usize, search: &mut Search) -> Vec<u32> {
        self.search(matrix, row, k + 1, search);
        let rows = search.found.iter().flat_map(|found| self.rows_at(found.point));
        rows.copied().filter(|&other| other as usize != row).take(k).collect()
    }

    /// `floor` is a lower bound on the squared distance to any point under the node.
    fn visit(&self, node: usize, floor: f32, search: &mut Search) {
        match self.nodes[node] {
            Node::Leaf { first_block, ref points } => {
                self.scan(first_block, points.clone(), search)
            }
            Node::Split { axis, left_max, right_min, right } => {
                let value = search.point.coordinates[axis];
                let mut sides = [
                    (node + 1, (value - left_max).max(0.0)),
                    (right, (right_min - value).max(0.0)),
                ];
                if sides[1].1 < sides[0].1 {
                    sides.swap(0, 1);
                }
                let before = search.axis_gaps[axis];
                for (child, step) in sides {
                    let gap = self.axis_cost(axis, step).max(before);
                    if floor + (gap - before) <= search.radius * TIE {
                        search.axis_gaps[axis] = gap;
                        self.visit(child, floor + (gap - before), search);
                    }
                }
                search.axis_gaps[axis] = before;
            }
        }
    }

    fn scan(&self, first_block: usize, points: Range<usize>, search: &mut Search) {
        for (block, start) in (first_block..).zip(points.clone().step_by(LANES)) {
            let lanes = self.blocks.distances(block, &search.point);
            let nearest = lanes[0].fast_min(lanes[1]).fast_min(lanes[2].fast_min(lanes[3]));
            if nearest.cmp_le(f32x4::splat(search.radius)).none() {
                continue;
            }
            for (point, squared_distance) in (start..points.end).zip(to_array(lanes)) {
                if squared_distance <= search.radius {
                    search.admit(Found {
                        squared_distance,
                        point: point as u32,
                        copies: self.points[point].len() as u32,
                    });
                }
            }
        }
    }
}

impl Search {
    fn admit(&mut self, new: Found) {
        let place =
            self.found.partition_point(|found| found.squared_distance <= new.squared_distance);
        self.found.insert(place, new);
        let mut rows = 0;
        let kth = self.found.iter().find(|found| {
            rows += found.copies;
            rows >= self.k
        });
        if let Some(kth) = kth {
            self.radius = kth.squared_distance * TIE;
            while self.found.pop_if(|found| found.squared_distance > self.radius).is_some() {}
        }
    }
}
