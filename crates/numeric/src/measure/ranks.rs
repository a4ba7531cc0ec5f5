//! Summaries of a handful of figures: mean and spread, quantiles, boxes, rank correlation.

use super::{Measured, ratio, square};
use crate::base::Reason;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub mean: f64,
    /// The sample standard deviation, which one value does not have.
    pub sd: Option<f64>,
    pub least: f64,
    pub most: f64,
    pub count: usize,
}

impl Spread {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let values: Vec<_> = values.into_iter().collect();
        let count = values.len();
        let least = values.iter().copied().reduce(f64::min)?;
        let most = values.iter().copied().reduce(f64::max)?;
        let mean = (values.iter().sum::<f64>() / count as f64).clamp(least, most);
        let squares: f64 = values.iter().map(|value| square(value - mean)).sum();
        Some(Self {
            mean,
            sd: (count > 1).then(|| (squares / (count - 1) as f64).sqrt()),
            least,
            most,
            count,
        })
    }
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    Spread::of(values).map(|spread| spread.mean)
}

pub fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// Linear interpolation between order statistics, as NumPy does by default.
pub fn quantile(sorted: &[f64], share: f64) -> Option<f64> {
    let position = sorted.len().checked_sub(1)? as f64 * share;
    let (below, above) = (sorted[position.floor() as usize], sorted[position.ceil() as usize]);
    Some(below + (above - below) * position.fract())
}

/// The first of the ascending values at which this share of the weight is reached. Where it is
/// reached exactly, the mean of that value and the next, as for a median.
pub fn weighted_quantile(sorted: &[(f64, f64)], share: f64) -> Option<f64> {
    let everyone: f64 = sorted.iter().map(|(_, weight)| weight).sum();
    let first_past = |slack: f64| {
        let mut reached = 0.0;
        let found = sorted.iter().find(|(_, weight)| {
            reached += weight;
            reached > (share + slack) * everyone
        });
        found.or(sorted.last()).map(|&(value, _)| value)
    };
    Some(first_past(-1e-12)?.midpoint(first_past(1e-12)?))
}

#[derive(Clone, Debug, PartialEq)]
pub struct BoxStats {
    pub quartiles: [f64; 3],
    /// The farthest values within one and a half box lengths.
    pub whiskers: [f64; 2],
    pub outliers: Vec<f64>,
}

impl BoxStats {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let values = sorted(values);
        let quartiles =
            [quantile(&values, 0.25)?, quantile(&values, 0.5)?, quantile(&values, 0.75)?];
        let reach = 1.5 * (quartiles[2] - quartiles[0]);
        let (inside, outliers): (Vec<f64>, _) = values
            .iter()
            .partition(|&&value| (quartiles[0] - reach..=quartiles[2] + reach).contains(&value));
        let whiskers = [inside.first()?.min(quartiles[0]), inside.last()?.max(quartiles[2])];
        Some(Self { quartiles, whiskers, outliers })
    }
}

/// Ranks around zero. Values that differ only by rounding are tied, and share their mean rank.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
    let mut ranks = vec![0.0; values.len()];
    let mut below = 0;
    for tied in order.chunk_by(|&a, &b| values[b] - values[a] < 1e-13) {
        for &at in tied {
            ranks[at] = below as f64 + (tied.len() as f64 - values.len() as f64) / 2.0;
        }
        below += tied.len();
    }
    ranks
}

pub fn spearman(pairs: &[(f64, f64)]) -> Measured {
    let (x, y): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
    let (x, y) = (centred_ranks(&x), centred_ranks(&y));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    ratio(dot(&x, &y), (dot(&x, &x) * dot(&y, &y)).sqrt(), Reason::ConstantSide)
}
