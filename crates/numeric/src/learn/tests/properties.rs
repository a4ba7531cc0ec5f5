use proptest::prelude::*;

use super::{all_rows, answers, dense, made_up, neighbour_lists, widened};
use crate::{
    learn::{
        encode::{Matrix, Samples},
        family::{Family, Grids},
        logistic,
        neighbours::{Neighbours, Search, TIE},
        smote::{mismatch_cost, oversample},
        split::Split,
    },
    measure::{
        laws::sigmoid,
        random::stream,
        square,
        tests::{assert_close, seeded},
    },
};

fn tables(most_rows: usize) -> impl Strategy<Value = (Samples, Matrix)> {
    let shapes = (any::<u64>(), 3..most_rows, 0..4usize, 0..4usize);
    shapes.prop_filter_map("no columns", |(seed, rows, numeric, categorical)| {
        (numeric + categorical > 0).then(|| made_up(seed, rows, numeric, categorical))
    })
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| square(a - b)).sum::<f64>().sqrt()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_tree_finds_what_brute_force_finds((train, query) in tables(900), k in 1..30usize) {
        let (tree, mut search) = (Neighbours::new(&train.x), Search::default());
        let points: Vec<_> = (0..train.x.rows).map(|row| dense(&train.x, row)).collect();
        for row in 0..query.rows.min(25) {
            let here = dense(&query, row);
            let all: Vec<_> = points.iter().map(|point| square(distance(point, &here))).collect();
            let kth = crate::measure::ranks::sorted(all.clone())[k.min(all.len()) - 1];
            let is_near = |&row: &u32| all[row as usize] <= kth * f64::from(TIE);
            let expected: Vec<_> = (0..all.len() as u32).filter(is_near).collect();
            tree.search(&query, row, k, &mut search);
            let mut found: Vec<_> =
                search.found.iter().flat_map(|found| tree.rows_at(found.point)).copied().collect();
            found.sort_unstable();
            prop_assert_eq!(found, expected);
        }
    }

    #[test]
    fn row_order_never_changes_the_neighbours_vote((train, query) in tables(400)) {
        let x = train.x.select((0..train.x.rows).rev());
        let reversed = Samples { x, y: train.y.iter().rev().copied().collect() };
        let grid = Grids::default().settings(Family::Knn);
        let [one, other] = [train, reversed].map(|train| answers(&grid, &(train, query.clone()), false));
        for (one, other) in one.iter().zip(other) {
            assert_close(&widened(&one.values), &widened(&other.values), 1e-6);
        }
    }

    #[test]
    fn smote_evens_the_classes_with_rows_between_neighbours((train, _) in tables(120)) {
        let counts = train.class_counts();
        prop_assume!(!counts.contains(&0));
        let mut filled = train.clone();
        oversample(&mut filled, &mut stream(1, "test", &[]));
        prop_assert_eq!(filled.class_counts(), [counts[0].max(counts[1]); 2]);
        prop_assert_eq!(&filled.x.select(0..train.x.rows), &train.x);
        let class = counts[1] < counts[0];
        let smaller = train.x.select((0..train.x.rows).filter(|&row| train.y[row] == class));
        let mut lists = neighbour_lists(&smaller, mismatch_cost(&smaller, &all_rows(&smaller)).unwrap_or(1.0));
        if smaller.rows == 1 {
            lists[0].push(0);
        }
        let numbers = |row: usize| widened(smaller.numbers(row));
        for row in train.x.rows..filled.x.rows {
            let new = widened(filled.x.numbers(row));
            let explains = |(base, near): (usize, &Vec<u32>)| {
                let is_between = |&other: &u32| {
                    let (from, to) = (numbers(base), numbers(other as usize));
                    distance(&from, &new) + distance(&new, &to) < distance(&from, &to) + 1e-5
                };
                let is_commonest = |(feature, &code): (usize, &u16)| {
                    let codes = near.iter().map(|&other| smaller.codes(other as usize)[feature]);
                    let votes = |code| codes.clone().filter(|&other| other == code).count();
                    codes.clone().all(|other| votes(other) <= votes(code))
                };
                near.iter().any(is_between) && filled.x.codes(row).iter().enumerate().all(is_commonest)
            };
            prop_assert!(lists.iter().enumerate().any(explains));
        }
    }

    #[test]
    fn splits_and_folds_are_stratified_partitions(
        labels in proptest::collection::vec(any::<bool>(), 20..300),
        seed in any::<u64>(),
    ) {
        let positives = |rows: &[u32]| rows.iter().filter(|&&row| labels[row as usize]).count() as f64;
        let joined = |parts: &[Vec<u32>]| {
            let mut rows = parts.concat();
            rows.sort_unstable();
            rows
        };
        let (split, all) = (Split::new(&labels, None, seed, 1), (0..labels.len() as u32).collect::<Vec<_>>());
        prop_assert_eq!(&joined(&[split.train.clone(), split.test.clone()]), &all);
        assert_close(&[positives(&split.test)], &[0.3 * positives(&all)], 0.501);
        prop_assert_ne!(&split.test, &Split::new(&labels, None, seed, 2).test);
        let folds: Vec<_> = (0..5).map(|index| split.fold(index, 5)).collect();
        for (fit, validate) in &folds {
            prop_assert_eq!(&joined(&[fit.clone(), validate.clone()]), &split.train);
            assert_close(&[positives(validate)], &[positives(&split.train) / 5.0], 0.999);
        }
        let validated: Vec<_> = folds.into_iter().map(|fold| fold.1).collect();
        prop_assert_eq!(joined(&validated), split.train);
    }
}

/// At the minimum, each weight's penalty balances the slope of the loss along its column.
#[test]
fn a_wide_logistic_fit_reaches_the_minimum() {
    for (rows, numeric, categorical) in [(150, 301, 0), (600, 170, 5), (400, 1, 40)] {
        let (train, _) = made_up(3, rows, numeric, categorical);
        let model = logistic::fit(&train, &vec![1.0; train.x.rows]);
        let mut slopes = [&model.weights[..train.x.width()], &[0.0]].concat();
        for (row, margin) in logistic::margins(&model.weights, &train.x).into_iter().enumerate() {
            let error = sigmoid(margin) - f64::from(train.y[row]);
            let cells = dense(&train.x, row).into_iter().chain([1.0]);
            slopes.iter_mut().zip(cells).for_each(|(slope, cell)| *slope += error * cell);
        }
        assert!(model.converged);
        assert_close(&slopes, &vec![0.0; slopes.len()], 1e-3);
    }
}
