//! Change over periods: in a gap, and in the scores.

use super::{
    estimate::Test,
    ranks::weighted_quantile,
    regression::{design::Design, fit::Regression, spline::unfolded},
    share::Share,
};
use crate::base::Reason;

/// The group × time term of a logistic regression, in log odds a period, with its test. Each of the
/// two groups has its shares by the period's rank.
pub fn trend(groups: [&[(usize, Share)]; 2]) -> Result<(f64, Test), Reason> {
    if groups.iter().any(|periods| periods.len() < 2) {
        return Err("a group has people in only one period");
    }
    let cells = || {
        groups.into_iter().zip([1.0, 0.0]).flat_map(|(periods, is_own)| {
            periods.iter().map(move |&(rank, share)| (is_own, rank as f64, share))
        })
    };
    let (cases, y) = unfolded(cells().map(|cell| cell.2));
    let mut design = Design::of(y.len(), &[]);
    let mut add = |term: fn(f64, f64) -> f64| {
        design.add_numbers(cells().flat_map(|(is_own, time, _)| [term(is_own, time); 2]))
    };
    add(|is_own, _| is_own);
    add(|_, time| time);
    let term = add(|is_own, time| is_own * time);
    let fit = Regression::logistic(&design, &cases, &y)?;
    let (slope, precision) = (fit.coefficients[term], fit.precision_of_term(term));
    Ok((
        slope,
        Test {
            interval: precision.interval(slope),
            p: precision.p(slope),
            is_within_tolerance: false,
            is_main: false,
        },
    ))
}

/// The population stability index of later scores, in the tenths of the first. Each score comes with
/// its weight, and the first are in ascending order. An empty tenth counts as half a row.
pub fn stability_index(first: &[(f64, f64)], later: &[(f64, f64)]) -> Option<f64> {
    let mut edges: Vec<_> =
        (1..10).filter_map(|tenth| weighted_quantile(first, f64::from(tenth) / 10.0)).collect();
    edges.dedup();
    let shares = |scores: &[(f64, f64)]| {
        let (mut bins, everyone) =
            (vec![0.0; edges.len() + 1], scores.iter().map(|it| it.1).sum::<f64>());
        scores.iter().for_each(|(score, weight)| {
            bins[edges.partition_point(|edge| edge < score)] += weight / everyone
        });
        bins
    };
    let term = |(before, after): (f64, f64)| {
        if before + after == 0.0 {
            return 0.0;
        }
        let [before, after] = [(before, first), (after, later)]
            .map(|(share, all)| if share > 0.0 { share } else { 0.5 / all.len() as f64 });
        (after - before) * libm::log(after / before)
    };
    (!first.is_empty() && !later.is_empty())
        .then(|| shares(first).into_iter().zip(shares(later)).map(term).sum())
}
