//! How far the scores have moved since the first period.

use super::ranks::weighted_quantile;

/// The population stability index of later scores, in the tenths of the first. Each score comes with
/// its weight, and the first are in ascending order. An empty tenth counts as half a row.
pub fn stability_index(first: &[(f64, f64)], later: &[(f64, f64)]) -> Option<f64> {
    let mut edges: Vec<_> =
        (1..10).filter_map(|tenth| weighted_quantile(first, f64::from(tenth) / 10.0)).collect();
    // A score that fills a whole tenth gets a bin of its own, or it would hide all that lie below it.
    let tied: Vec<_> = edges
        .windows(2)
        .filter(|pair| pair[0] == pair[1])
        .map(|pair| pair[0].next_down())
        .collect();
    edges.extend(tied);
    edges.sort_unstable_by(f64::total_cmp);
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
