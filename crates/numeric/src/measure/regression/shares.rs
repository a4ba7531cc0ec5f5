//! Each control's share of a gap (Gelbach 2016), and how far a control stands in for a group.

use super::{
    design::{Design, Predictor},
    fit::Regression,
};
use crate::{
    base::Reason,
    measure::{Measured, ratio, square, tally::Cases},
};

/// Each group's total weight, and its weighted means.
pub struct Means {
    pub weight: f64,
    pub target: f64,
    terms: Vec<f64>,
}

pub fn means(
    design: &Design,
    cases: &Cases,
    y: &[f64],
    groups: &[u16],
    group_count: usize,
) -> Vec<Means> {
    let empty = |_| Means { weight: 0.0, target: 0.0, terms: vec![0.0; design.terms] };
    let mut all: Vec<_> = (0..group_count).map(empty).collect();
    for (row, &group) in groups.iter().enumerate() {
        let (own, weight) = (&mut all[usize::from(group)], cases.weight(row));
        own.weight += weight;
        own.target += weight * y[row];
        design.row(row).for_each(|(term, value)| own.terms[term] += weight * value);
    }
    for Means { weight, target, terms } in all.iter_mut().filter(|it| it.weight > 0.0) {
        terms.iter_mut().chain([target]).for_each(|sum| *sum /= *weight);
    }
    all
}

/// For each predictor of a least-squares fit. With the group's own coefficient, they add up to the raw gap.
pub fn contributions(fit: &Regression, [group, reference]: [&Means; 2]) -> Vec<f64> {
    let of_term =
        |term: usize| fit.coefficients[term] * (group.terms[term] - reference.terms[term]);
    fit.design.spans.iter().map(|span| span.clone().map(of_term).sum()).collect()
}

pub fn r_squared(fit: &Regression, cases: &Cases, y: &[f64]) -> Measured {
    let total = |term: &dyn Fn(usize) -> f64| {
        (0..y.len()).map(|row| cases.weight(row) * term(row)).sum::<f64>()
    };
    let mean = total(&|row| y[row]) / total(&|_| 1.0);
    let left = total(&|row| square(y[row] - fit.fitted[row]));
    ratio(left, total(&|row| square(y[row] - mean)), Reason::Constant).map(|share| 1.0 - share)
}

/// The share of the variance of being in one of two groups that a predictor explains, less what
/// its classes would explain by chance. `side` is None for everyone else.
pub fn telling_share(predictor: &Predictor, side: impl Fn(usize) -> Option<bool>) -> f64 {
    let share = match predictor {
        Predictor::Numbers(values) | Predictor::Curve(values, _) => {
            let pairs = || {
                values
                    .iter()
                    .enumerate()
                    .filter_map(|(row, value)| Some((usize::from(side(row)?), (*value)?)))
            };
            explained_by_class(pairs, 2)
        }
        Predictor::Classes(codes) => {
            let pairs = || {
                codes
                    .iter()
                    .enumerate()
                    .filter_map(|(row, &code)| Some((usize::from(code), f64::from(side(row)?))))
            };
            explained_by_class(pairs, predictor.class_sizes().len())
        }
    };
    if share.is_finite() { share } else { 0.0 }
}

/// The adjusted R² of values on their classes.
fn explained_by_class<Pairs: Iterator<Item = (usize, f64)>>(
    pairs: impl Fn() -> Pairs,
    class_count: usize,
) -> f64 {
    let mut sums = vec![[0.0; 2]; class_count];
    for (class, value) in pairs() {
        sums[class][0] += 1.0;
        sums[class][1] += value;
    }
    let [rows, total] = [0, 1].map(|part| sums.iter().map(|sum| sum[part]).sum::<f64>());
    let classes = sums.iter().filter(|sum| sum[0] > 0.0).count() as f64;
    let within: f64 =
        pairs().map(|(class, value)| square(value - sums[class][1] / sums[class][0])).sum();
    let overall: f64 = pairs().map(|(_, value)| square(value - total / rows)).sum();
    1.0 - (within / (rows - classes)) / (overall / (rows - 1.0))
}
