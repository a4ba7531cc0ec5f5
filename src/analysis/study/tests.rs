use proptest::{collection::vec, prelude::*};

use super::{resample::Sorted, risk::Sides};
use crate::measure::ranks;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn weighing_datasets_equals_copying_them(
        points in vec((0..4usize, 0..6u8, 0..6u8), 5..20),
        copies in vec(0..4usize, 4),
    ) {
        let run: Vec<_> = points.iter().map(|&(set, x, y)| (set, [x, y].map(f64::from))).collect();
        let copied = run.iter().flat_map(|&(set, [x, y])| vec![(x, y); copies[set]]);
        let copied: Vec<_> = copied.collect();
        let weights: Vec<_> = copies.iter().map(|&count| count as f64).collect();
        let varies = |side: fn(&(f64, f64)) -> f64| copied.iter().any(|it| side(it) != side(&copied[0]));
        let (found, expected) = (Sorted::new(&run).spearman(&weights), ranks::spearman(&copied).ok());
        prop_assert_eq!(expected.is_some(), varies(|pair| pair.0) && varies(|pair| pair.1));
        prop_assert_eq!(found.is_some(), expected.is_some());
        prop_assert!(found.zip(expected).is_none_or(|(found, expected)| (found - expected).abs() <= 1e-12));
    }
}

#[test]
fn separation_counts_pairs_and_needs_three_a_side() {
    // Of nine pairs the first side is larger in six, and one ties.
    let sides = Sides([vec![0.2, 0.4, 0.5], vec![0.1, 0.3, 0.4]]);
    assert_eq!(sides.separation(), Some(6.5 / 9.0));
    let thin = Sides([vec![0.2, 0.4], vec![0.1, 0.3, 0.4]]);
    assert!(thin.separation().is_none() && thin.boxes()[0].is_none());
}
