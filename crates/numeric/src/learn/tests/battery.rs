//! The same checks, run on every kind of classifier.

use super::{answers, encoded, made_up, widened};
use crate::{
    learn::{
        encode::{Features, Matrix, Samples},
        family::{Family, Grids, Setting},
        svm::{Kernel, SvmSetting},
    },
    measure::tests::assert_close,
};

struct Classifier {
    setting: Setting,
    low_rank: bool,
}

impl Classifier {
    fn all() -> impl Iterator<Item = Self> {
        let linear = Setting::Svm(SvmSetting { kernel: Kernel::Linear, ..SvmSetting::UNTUNED });
        let exact = Family::ALL.iter().copied().map(Setting::untuned).chain([linear]);
        let low_rank = Self { setting: Setting::untuned(Family::Svm), low_rank: true };
        exact.map(|setting| Self { setting, low_rank: false }).chain([low_rank])
    }

    fn values(&self, data: &(Samples, Matrix)) -> Vec<f32> {
        answers(&[self.setting], data, self.low_rank).remove(0).values
    }
}

fn numeric(columns: &[&[f64]]) -> Features {
    let known = |column: &&[f64]| column.iter().copied().map(Some).collect();
    Features { numeric: columns.iter().map(known).collect(), categorical: Vec::new() }
}

fn categorical(codes: &[u16]) -> Features {
    Features { numeric: Vec::new(), categorical: vec![codes.to_vec()] }
}

fn labels(text: &str) -> Vec<bool> {
    text.chars().map(|digit| digit == '1').collect()
}

#[test]
fn clear_cases_get_the_obvious_decision() {
    let apart = [0.0, 1.0, 2.0, 3.0, 10.0, 11.0, 12.0, 13.0, 1.5, 11.5];
    let cases = [
        ("one row", numeric(&[&[1.0, 5.0]]), "1", "1"),
        ("one class", numeric(&[&[1.0, 2.0, 3.0, 4.0]]), "00", "00"),
        ("no queries", numeric(&[&[1.0, 2.0]]), "01", ""),
        ("apart", numeric(&[&apart]), "00001111", "01"),
        ("a constant column too", numeric(&[&[7.0; 10], &apart]), "00001111", "01"),
        ("a repeated column", numeric(&[&apart, &apart]), "11110000", "10"),
        ("tiny units", numeric(&[&apart.map(|x| x * 1e-200)]), "00001111", "01"),
        ("huge units", numeric(&[&apart.map(|x| x * 1e200)]), "00001111", "01"),
        ("a far origin", numeric(&[&apart.map(|x| x + 1e12)]), "00001111", "01"),
        ("only a constant", numeric(&[&[7.0; 9]]), "11101101", "1"),
        ("only categories", categorical(&[4, 4, 4, 4, 2, 2, 2, 2, 2, 4]), "00001111", "10"),
    ];
    for (name, features, train, expected) in cases {
        let data = encoded(&features, &labels(train));
        for classifier in Classifier::all() {
            let boundary = classifier.setting.family().boundary();
            let found: Vec<_> = classifier.values(&data).iter().map(|&v| v > boundary).collect();
            assert_eq!(found, labels(expected), "{name}: {:?}", classifier.setting);
        }
    }
}

#[test]
fn awkward_cases_get_finite_answers_across_the_grid() {
    let cases = [
        (numeric(&[&[1.0, 2.0, 1.5]]), "01"),
        (numeric(&[&[1.0, 1.0, 1.0]]), "01"),
        (numeric(&[&[1.0, 2.0, 3.0, 4.0, f64::MAX]]), "0101"),
        (numeric(&[&[f64::MAX, f64::MAX, f64::MIN, 0.0, f64::MIN]]), "0101"),
        (
            Features { numeric: vec![[None; 4].into_iter().collect()], categorical: Vec::new() },
            "010",
        ),
        (categorical(&[0, 1, 0, 1, 9]), "0110"),
    ];
    for (features, train) in cases {
        let data = encoded(&features, &labels(train));
        for (family, low_rank) in Family::ALL.iter().copied().flat_map(|f| [(f, false), (f, true)])
        {
            for found in answers(&Grids::default().settings(family), &data, low_rank) {
                assert!(
                    matches!(found.values[..], [v] if v.is_finite()),
                    "{family:?} {features:?}"
                );
            }
        }
    }
}

#[test]
fn an_answer_repeats_and_does_not_depend_on_the_other_queries() {
    let (train, query) = made_up(1, 300, 2, 2);
    for classifier in Classifier::all() {
        let together = classifier.values(&(train.clone(), query.clone()));
        for row in [0, 17, 59] {
            let alone = classifier.values(&(train.clone(), query.select([row].into_iter())));
            assert_eq!(alone, [together[row]], "{:?}", classifier.setting);
        }
    }
}

#[test]
fn a_grid_gives_each_setting_the_answer_of_its_own_fit() {
    let data = made_up(2, 250, 3, 3);
    let tolerances = [
        (Family::Lr, 2e-3),
        (Family::Svm, 0.15),
        (Family::Knn, 0.0),
        (Family::Rf, 0.0),
        (Family::Gb, 0.0),
    ];
    for (family, tolerance) in tolerances {
        let grid = Grids::default().settings(family);
        for low_rank in [false, true].into_iter().filter(|&low| !low || family == Family::Svm) {
            for (&setting, shared) in grid.iter().zip(answers(&grid, &data, low_rank)) {
                let alone = Classifier { setting, low_rank }.values(&data);
                assert_close(&widened(&shared.values), &widened(&alone), tolerance);
            }
        }
    }
}

#[test]
fn the_low_rank_kernel_decides_as_the_exact_one_does() {
    let data = made_up(3, 2500, 3, 2);
    let [exact, low_rank] = [false, true].map(|low_rank| {
        Classifier { setting: Setting::untuned(Family::Svm), low_rank }.values(&data)
    });
    let differing = exact.iter().zip(&low_rank).filter(|(a, b)| *a * *b < 0.0).count();
    assert!(differing * 50 <= exact.len(), "{differing} of {}", exact.len());
}
