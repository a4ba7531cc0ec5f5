//! Expected values come from `tests/fixtures/make_learn.py`.

use serde_json::Value;

use super::{all_rows, answers, dense, encoded, neighbour_lists, widened};
use crate::{
    learn::{
        encode::{Features, Matrix, Samples},
        family::Setting,
        logistic::{LrSetting, Objective, Penalty, margins},
        neighbours::{Neighbours, Search},
        smote::{mismatch_cost, oversample},
        svm::{
            Kernel, SvmSetting, kernel::KernelCache, linear::DualDescent, platt::Platt, smo::Smo,
            working_set,
        },
    },
    measure::{
        random::stream,
        tests::{assert_close, field},
    },
};

fn fixture() -> Value {
    serde_json::from_str(include_str!("../../../../../tests/fixtures/learn.json")).unwrap()
}

fn numeric_columns(fixture: &Value) -> Vec<Vec<Option<f64>>> {
    field(&fixture["features"], "numeric")
}

fn data() -> (Samples, Matrix) {
    let fixture = fixture();
    let numeric = numeric_columns(&fixture).into_iter().map(|column| column.into_iter().collect());
    let features = Features {
        numeric: numeric.collect(),
        categorical: field(&fixture["features"], "categorical"),
    };
    encoded(&features, &field::<Vec<_>>(&fixture, "labels"))
}

fn fits() -> Vec<(Setting, Value)> {
    let fits: Vec<Value> = field(&fixture(), "fits");
    fits.into_iter().map(|fit| (field(&fit, "setting"), fit)).collect()
}

#[test]
fn encoding_imputes_standardises_and_ignores_new_categories() {
    let (_, query) = data();
    for (row, expected) in field::<Vec<Vec<f64>>>(&fixture(), "encoded_query").iter().enumerate() {
        assert_close(&dense(&query, row), expected, 1e-5);
    }
}

#[test]
fn every_model_answers_as_scikit_learn_does() {
    let data = data();
    for (setting, fit) in fits() {
        let tolerance = match setting {
            Setting::Lr(_) => 1e-3,
            Setting::Svm(SvmSetting { kernel: Kernel::Rbf, .. }) => 5e-3,
            // A hinge objective within 0.1% leaves the margins this loose.
            Setting::Svm(_) => 0.08,
            Setting::Knn(_) => 1e-5,
            // Four standard errors of the two forests' votes.
            Setting::Rf(_) => 0.05,
            // Rounding settles near ties between splits.
            Setting::Gb(_) => 2e-3,
        };
        let found = &answers(&[setting], &data, false)[0];
        assert!(!found.stopped_early, "{setting:?}");
        assert_close(&widened(&found.values), &field::<Vec<_>>(&fit, "values"), tolerance);
    }
}

#[test]
fn solvers_reach_the_same_coefficients_and_objectives() {
    let (train, _) = data();
    for (setting, fit) in fits() {
        let check_weights = |found: &[f64], tolerance| {
            assert_close(found, &field::<Vec<_>>(&fit, "weights"), tolerance)
        };
        let check_objective = |found: f64, tolerance| {
            assert_close(&[found / field::<f64>(&fit, "objective")], &[1.0], tolerance)
        };
        match setting {
            Setting::Lr(LrSetting { c, penalty, class_weight }) => {
                let weights = class_weight.of(train.class_counts());
                let row_weights: Vec<_> =
                    train.y.iter().map(|&y| weights[usize::from(y)]).collect();
                let objective =
                    Objective { samples: &train, row_weights: &row_weights, c, penalty };
                let found = objective.minimise(None).weights;
                check_objective(objective.value(&found, &margins(&found, &train.x)), 1e-6);
                // Under L1, a constant can move freely between one-hot columns and the intercept.
                let unique = if penalty == Penalty::L1 { 3 } else { found.len() };
                assert_close(&found[..unique], &field::<Vec<_>>(&fit, "weights")[..unique], 1e-3);
            }
            Setting::Svm(SvmSetting { c, kernel, class_weight }) => {
                let bounds = class_weight.of(train.class_counts()).map(|weight| weight * c);
                if kernel == Kernel::Rbf {
                    let found = Smo::new(&train.y).solve(bounds, &mut KernelCache::new(&train.x));
                    check_weights(&[found.coefficients, vec![found.intercept]].concat(), 0.03);
                } else {
                    let mut solver = DualDescent::new(&train.x, &train.y, stream(1, "test", &[]));
                    let found = solver.solve(bounds);
                    check_objective(found.objective, 1e-3);
                    check_weights(&widened(&found.weights), 0.05);
                }
            }
            Setting::Knn(_) | Setting::Rf(_) | Setting::Gb(_) => {}
        }
    }
}

#[test]
fn decomposition_reaches_the_exact_svm_from_any_guess() {
    let (train, _) = data();
    let mut checked = 0;
    for (setting, fit) in fits() {
        let Setting::Svm(SvmSetting { c, kernel: Kernel::Rbf, class_weight }) = setting else {
            continue;
        };
        let bounds = class_weight.of(train.class_counts()).map(|weight| weight * c);
        let (expected, rows) = (field::<Vec<f64>>(&fit, "weights"), train.y.len());
        let guesses =
            [vec![0.0; rows], vec![1e3; rows], expected.iter().map(|b| b * 3.0).collect()];
        for (guess, working_rows) in guesses.iter().zip([16, 4, 2 * rows]) {
            let found = working_set::solve(&train, bounds, guess, working_rows);
            assert!(found.converged, "{setting:?}");
            assert_close(&[found.coefficients, vec![found.intercept]].concat(), &expected, 0.03);
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn nearest_neighbours() {
    let (train, query) = data();
    let (tree, mut search) = (Neighbours::new(&train.x), Search::default());
    for (row, expected) in field::<Vec<Vec<u32>>>(&fixture(), "neighbours").iter().enumerate() {
        tree.search(&query, row, expected.len(), &mut search);
        let found: Vec<_> = search.found.iter().map(|found| tree.rows_at(found.point)[0]).collect();
        assert_eq!(&found, expected);
    }
}

#[test]
fn smote_uses_the_neighbours_of_imbalanced_learn() {
    let (mut train, _) = data();
    let expected = &fixture()["smote"];
    let smaller = train.x.select((0..train.x.rows).filter(|&row| train.y[row]));
    let mismatch = mismatch_cost(&smaller, &all_rows(&smaller)).unwrap();
    assert_close(&[f64::from(mismatch).sqrt()], &[field(expected, "median_deviation")], 1e-6);
    let numeric = Matrix { codes: Vec::new(), offsets: vec![3], ..smaller.clone() };
    assert_eq!(neighbour_lists(&numeric, 1.0), field::<Vec<Vec<u32>>>(expected, "numeric"));
    assert_eq!(neighbour_lists(&smaller, mismatch), field::<Vec<Vec<u32>>>(expected, "mixed"));
    assert_eq!(oversample(&mut train, &mut stream(1, "test", &[])), None);
    assert_eq!(train.x.rows, field::<usize>(expected, "rows"));
}

#[test]
fn platt_scaling() {
    let fixture = fixture();
    let labels: Vec<bool> = field(&fixture, "labels");
    let numeric = numeric_columns(&fixture);
    let values: Vec<_> = numeric[0].iter().map(|value| value.unwrap() as f32).collect();
    let (held_out, others) = values.split_at(labels.len());
    let platt = Platt::fit(held_out, &labels);
    let found: Vec<_> = others.iter().map(|&value| platt.probability(value)).collect();
    assert_close(&found, &field::<Vec<_>>(&fixture, "platt"), 1e-4);
}
