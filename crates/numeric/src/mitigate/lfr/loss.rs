//! The loss and its gradient, with the prototypes side by side in vector lanes.
//!
//! One-hot columns are never written out. A row's distances differ between prototypes only by a
//! linear function of the row, and its rebuilding error needs only the prototypes' inner products.

use wide::f32x4;

use super::LfrSetting;
use crate::{learn::encode::Matrix, measure::laws::sigmoid, mitigate::Grouped};

pub const LANES: usize = 12;
/// |t| is taken as √(t² + ROUNDING²), since a line search cannot settle on a sharp corner.
const ROUNDING: f64 = 0.01;
/// Sums are moved to double precision after this many rows.
const BATCH: usize = 256;

pub struct Parameters<'a> {
    /// Prototype by prototype.
    positions: &'a [f64],
    pub log_odds: &'a [f64],
    /// A column's weight in the distance is the square of this, so it is never negative.
    root_weights: &'a [f64],
}

impl<'a> Parameters<'a> {
    pub fn new(point: &'a [f64], prototypes: usize) -> Self {
        let width = (point.len() - prototypes) / (prototypes + 1);
        let (positions, rest) = point.split_at(prototypes * width);
        let (log_odds, root_weights) = rest.split_at(prototypes);
        Self { positions, log_odds, root_weights }
    }

    fn position(&self, k: usize, column: usize) -> f64 {
        self.positions[k * self.root_weights.len() + column]
    }

    fn weight(&self, column: usize) -> f64 {
        self.root_weights[column] * self.root_weights[column]
    }

    fn pack<const N: usize>(&self, spare: f32, value: &dyn Fn(usize) -> f64) -> Pack<N> {
        let lane = |k| if k < self.log_odds.len() { value(k) as f32 } else { spare };
        Pack(std::array::from_fn(|part| std::array::from_fn(|at| lane(4 * part + at)).into()))
    }

    fn by_column<const N: usize>(&self, value: &dyn Fn(usize, usize) -> f64) -> Vec<Pack<N>> {
        (0..self.root_weights.len()).map(|column| self.pack(0.0, &|k| value(k, column))).collect()
    }

    fn assign<const N: usize>(&self, x: &Matrix, mut visit: impl FnMut(usize, Pack<N>)) {
        let slopes =
            self.by_column(&|k, column| 2.0 * self.weight(column) * self.position(k, column));
        let reach =
            |k, column| self.weight(column) * self.position(k, column) * self.position(k, column);
        let base =
            self.pack(-1e30, &|k| -(0..x.width()).map(|column| reach(k, column)).sum::<f64>());
        (0..x.rows).for_each(|row| visit(row, base.plus_row(&slopes, x, row).softmax()));
    }
}

/// One number for each prototype.
#[derive(Clone, Copy)]
struct Pack<const N: usize>([f32x4; N]);

impl<const N: usize> Pack<N> {
    const ZERO: Self = Self([f32x4::ZERO; N]);

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        Self(std::array::from_fn(|part| join(self.0[part], other.0[part])))
    }

    #[inline(always)]
    fn plus(self, other: Self, times: f32) -> Self {
        self.zip(other, |a, b| a + b * times)
    }

    #[inline(always)]
    fn plus_row(self, columns: &[Self], x: &Matrix, row: usize) -> Self {
        let numbers = x.numbers(row).iter().zip(columns);
        let sum = numbers.fold(self, |sum, (&value, &column)| sum.plus(column, value));
        x.hot(row).fold(sum, |sum, column| sum.plus(columns[column], 1.0))
    }

    /// Lanes are added in a fixed order, so that every target gives the same bits.
    #[inline(always)]
    fn sum(self) -> f32 {
        let [a, b, c, d] = self.0[1..].iter().fold(self.0[0], |sum, &part| sum + part).to_array();
        (a + b) + (c + d)
    }

    #[inline(always)]
    fn dot(self, other: Self) -> f32 {
        self.zip(other, |a, b| a * b).sum()
    }

    #[inline(always)]
    fn softmax(self) -> Self {
        let [a, b, c, d] =
            self.0.iter().fold(self.0[0], |top, &part| top.fast_max(part)).to_array();
        let top = f32x4::splat(a.max(b).max(c.max(d)));
        // The floor keeps products clear of subnormal numbers, which are slow.
        let raised = self.zip(self, |part, _| (part - top).fast_max(f32x4::splat(-25.0)).exp());
        Self::ZERO.plus(raised, 1.0 / raised.sum())
    }

    #[inline(always)]
    fn lane(&self, k: usize) -> f32 {
        self.0[k / 4].as_array_ref()[k % 4]
    }
}

/// Sums of packs over many rows.
struct Sums<const N: usize> {
    batch: Vec<Pack<N>>,
    totals: Vec<Vec<f64>>,
}

impl<const N: usize> Sums<N> {
    fn new(count: usize) -> Self {
        Self { batch: vec![Pack::ZERO; count], totals: vec![vec![0.0; 4 * N]; count] }
    }

    #[inline(always)]
    fn add(&mut self, slot: usize, pack: Pack<N>, times: f32) {
        self.batch[slot] = self.batch[slot].plus(pack, times);
    }

    #[inline(always)]
    fn add_row(&mut self, x: &Matrix, row: usize, pack: Pack<N>) {
        x.numbers(row)
            .iter()
            .enumerate()
            .for_each(|(column, &value)| self.add(column, pack, value));
        x.hot(row).for_each(|column| self.add(column, pack, 1.0));
    }

    #[inline(never)]
    fn settle(&mut self) {
        for (pack, totals) in self.batch.iter_mut().zip(&mut self.totals) {
            totals.iter_mut().enumerate().for_each(|(k, total)| *total += f64::from(pack.lane(k)));
            *pack = Pack::ZERO;
        }
    }
}

/// Row by row, the membership of each prototype.
pub fn memberships(parameters: &Parameters, x: &Matrix) -> Vec<f32> {
    let mut all = Vec::new();
    parameters.assign::<{ LANES / 2 }>(x, |_, shares| {
        all.extend((0..parameters.log_odds.len()).map(|k| shares.lane(k)));
    });
    all
}

/// `scratch` keeps its memory from one call to the next.
pub fn evaluate(
    train: &Grouped,
    setting: LfrSetting,
    point: &[f64],
    scratch: &mut Vec<f32x4>,
) -> (f64, Vec<f64>) {
    let parameters = Parameters::new(point, setting.prototypes);
    match setting.prototypes <= LANES {
        true => evaluate_packed::<{ LANES / 4 }>(train, setting, &parameters, scratch),
        false => evaluate_packed::<{ LANES / 2 }>(train, setting, &parameters, scratch),
    }
}

/// L_z, the mean over pairs of groups of Σₖ |difference in mean membership|, and its slope in one
/// member's memberships for each group.
fn parity_loss(usage: &[Vec<f64>], sizes: &[f64], prototypes: usize) -> (f64, Vec<Vec<f64>>) {
    let present: Vec<_> = (0..sizes.len()).filter(|&group| sizes[group] > 0.0).collect();
    let pairs = (present.len() * present.len().saturating_sub(1) / 2) as f64;
    let (mut loss, mut slopes) = (0.0, vec![vec![0.0; prototypes]; sizes.len()]);
    for (place, &a) in present.iter().enumerate() {
        for (&b, k) in present[..place].iter().flat_map(|b| (0..prototypes).map(move |k| (b, k))) {
            let difference = usage[a][k] / sizes[a] - usage[b][k] / sizes[b];
            let size = (difference * difference + ROUNDING * ROUNDING).sqrt();
            loss += size / pairs;
            slopes[a][k] += difference / size / pairs / sizes[a];
            slopes[b][k] -= difference / size / pairs / sizes[b];
        }
    }
    (loss, slopes)
}

fn evaluate_packed<const N: usize>(
    train: &Grouped,
    LfrSetting { prototypes, parity, fidelity }: LfrSetting,
    at: &Parameters,
    scratch: &mut Vec<f32x4>,
) -> (f64, Vec<f64>) {
    let (x, width, n) = (&train.samples.x, train.samples.x.width(), train.rows() as f64);
    let ends_batch = |row: usize| (row + 1).is_multiple_of(BATCH) || row + 1 == x.rows;
    let mut usage = Sums::<N>::new(train.group_count);
    scratch.clear();
    at.assign(x, |row, shares| {
        scratch.extend(shares.0);
        usage.add(train.group(row), shares, 1.0);
        if ends_batch(row) {
            usage.settle();
        }
    });
    let (unevenness, pulls) = parity_loss(&usage.totals, &train.sizes(), prototypes);
    let pulls: Vec<Pack<N>> =
        pulls.iter().map(|pull| at.pack(0.0, &|k| parity * n * pull[k])).collect();

    let columns = at.by_column::<N>(&|k, column| at.position(k, column));
    let inner =
        |j, k| (0..width).map(|column| at.position(j, column) * at.position(k, column)).sum();
    let gram: Vec<Pack<N>> = (0..prototypes).map(|j| at.pack(0.0, &|k| inner(j, k))).collect();
    let label_chances = [-1.0, 1.0].map(|sign| at.pack(0.0, &|k| sigmoid(sign * at.log_odds[k])));
    // Sums over rows of: the slope in each softmax input, times each column and then alone; the
    // memberships times each column; the memberships times each other; the slope in each prediction.
    let [mut pushes, mut rebuilt, mut overlaps, mut errors] =
        [width + 1, width, prototypes, 1].map(Sums::<N>::new);
    let (mut total, mut likelihood) = (0.0, 1.0);
    for (row, &shares) in scratch.as_chunks::<N>().0.iter().enumerate() {
        let (shares, label) = (Pack(shares), train.samples.y[row]);
        let along = Pack::ZERO.plus_row(&columns, x, row);
        let mut copy = Pack::ZERO;
        for (k, &products) in gram.iter().enumerate() {
            copy = copy.plus(products, shares.lane(k));
            overlaps.add(k, shares, shares.lane(k));
        }
        let length = x.numbers(row).iter().map(|v| v * v).sum::<f32>() + x.hot(row).count() as f32;
        total += fidelity * f64::from(length + shares.dot(copy.plus(along, -2.0)));

        let chances = label_chances[usize::from(label)];
        let chance = shares.dot(chances) + 1e-9;
        // One logarithm serves many rows.
        likelihood *= f64::from(chance);
        if likelihood < 1e-200 || row + 1 == x.rows {
            total -= libm::log(std::mem::replace(&mut likelihood, 1.0));
        }
        let slope = pulls[train.group(row)]
            .plus(copy.plus(along, -1.0), 2.0 * fidelity as f32)
            .plus(chances, -1.0 / chance);
        let mean = shares.dot(slope);
        let push = shares.zip(slope, |share, slope| share * (slope - mean));
        pushes.add_row(x, row, push);
        pushes.add(width, push, 1.0);
        rebuilt.add_row(x, row, shares);
        errors.add(0, shares, if label { -1.0 } else { 1.0 } / chance);
        if ends_batch(row) {
            [&mut pushes, &mut rebuilt, &mut overlaps, &mut errors]
                .into_iter()
                .for_each(Sums::settle);
        }
    }

    let mut gradient = vec![0.0; prototypes * width + prototypes + width];
    for k in 0..prototypes {
        for column in 0..width {
            let position = at.position(k, column);
            let (pushed, alone) = (pushes.totals[column][k], pushes.totals[width][k]);
            let copied: f64 =
                (0..prototypes).map(|j| overlaps.totals[j][k] * at.position(j, column)).sum();
            gradient[k * width + column] = 2.0 * at.weight(column) * (pushed - position * alone)
                + 2.0 * fidelity * (copied - rebuilt.totals[column][k]);
            gradient[prototypes * width + prototypes + column] +=
                2.0 * at.root_weights[column] * position * (2.0 * pushed - position * alone);
        }
        let own = sigmoid(at.log_odds[k]);
        gradient[prototypes * width + k] = errors.totals[0][k] * own * (1.0 - own);
    }
    gradient.iter_mut().for_each(|slope| *slope /= n);
    (parity * unevenness + total / n, gradient)
}
