//! Trained models: their quality, and what must not change them.

use serde_json::{Value, json};

use crate::common::{Desk, parse_csv, position, rows};

/// The thesis's mean macro F1 and AUC for lr, svm, knn and rf: baseline, then SMOTE.
type Thesis<'a> = &'a [(&'a str, [f64; 4], [f64; 4])];

/// scikit-learn misses the thesis's figure for that cell too, on our splits: `./dev bench students`.
const PEERS_STUDENTS_AUC: f64 = 0.723;

fn assert_quality(sample: &str, thesis: Thesis) {
    let desk = Desk::sample(sample);
    desk.edit_recipe(|recipe| (recipe["explore"], recipe["draws"]) = (json!(false), json!(0)));
    let variants: Vec<_> = thesis.iter().map(|(variant, ..)| *variant).collect();
    let report = desk.audit(&format!("--recipe recipe.json --variants {}", variants.join(",")));
    let mut misses = Vec::new();
    for (variant, f1, auc) in thesis {
        for (at, model) in ["lr", "svm", "knn", "rf"].into_iter().enumerate() {
            let runs = rows(&report, "models", json!({"model": model, "variant": variant}));
            assert_eq!(runs.len(), 5);
            for (field, published) in [("f1_macro", f1[at]), ("auc", auc[at])] {
                let mean = runs.iter().map(|run| run[field].as_f64().unwrap()).sum::<f64>() / 5.0;
                let is_excused = (sample, model, *variant, field)
                    == ("students", "lr", "smote", "auc")
                    && mean >= PEERS_STUDENTS_AUC - 0.02;
                if mean < published - 0.05 && !is_excused {
                    misses
                        .push(format!("{model} {variant} {field}: {mean:.3} against {published}"));
                }
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn statlog_models_match_the_thesis() {
    assert_quality(
        "statlog",
        &[
            ("baseline", [0.628, 0.597, 0.596, 0.613], [0.737, 0.741, 0.636, 0.732]),
            ("smote", [0.646, 0.646, 0.583, 0.629], [0.731, 0.739, 0.647, 0.714]),
        ],
    );
}

#[test]
fn student_models_match_the_thesis() {
    assert_quality(
        "students",
        &[
            ("baseline", [0.655, 0.554, 0.558, 0.592], [0.785, 0.767, 0.625, 0.813]),
            ("smote", [0.663, 0.651, 0.562, 0.643], [0.784, 0.751, 0.681, 0.825]),
        ],
    );
}

#[test]
fn titanic_models_match_the_thesis() {
    assert_quality(
        "titanic",
        &[
            ("baseline", [0.682, 0.676, 0.665, 0.676], [0.744, 0.748, 0.714, 0.728]),
            ("smote", [0.687, 0.673, 0.648, 0.656], [0.745, 0.742, 0.694, 0.715]),
        ],
    );
}

#[test]
fn communities_models_match_the_thesis() {
    assert_quality(
        "communities",
        &[("baseline", [0.811, 0.810, 0.774, 0.807], [0.889, 0.894, 0.856, 0.890])],
    );
}

fn small_statlog() -> Desk {
    let desk = Desk::sample("statlog");
    desk.edit_rows(|_, rows| rows.truncate(200));
    desk
}

#[test]
fn the_report_depends_on_the_seed_and_not_on_the_threads() {
    let desk = small_statlog();
    let report = |flags| desk.audit(&format!("--recipe recipe.json --runs 2 {flags}"));
    let alone = report("--threads 1");
    assert!(alone == report("--threads 5"));
    assert_ne!(alone["models"], report("--seed 2")["models"]);
}

#[test]
fn changing_test_rows_changes_no_fitted_model() {
    let desk = small_statlog();
    let flags = "--recipe recipe.json --runs 1 --save-splits splits.json --save-rows rows.csv";
    let fitted = || {
        let report = desk.audit(flags);
        let choice = |model: &&Value| (model["params"].clone(), model["cv_f1"].clone());
        let choices: Vec<_> = rows(&report, "models", json!({})).iter().map(choice).collect();
        (choices, parse_csv(&desk.read("rows.csv")).split_off(1))
    };
    let (choices, scores) = fitted();
    let test: Vec<usize> =
        serde_json::from_value(desk.json("splits.json")["runs"][0]["test"].take()).unwrap();
    let changed = &test[..test.len() / 2];
    desk.edit_rows(|header, rows| {
        for &row in changed {
            rows[row][position(header, "credit_amount")] = "9000000".into();
            rows[row][position(header, "duration")].clear();
            rows[row][position(header, "purpose")] = "a new purpose".into();
        }
    });
    let (new_choices, new_scores) = fitted();
    assert_eq!((choices.len(), &choices), (8, &new_choices));
    assert_ne!(scores, new_scores);
    // The other test rows show the models themselves: they must score exactly as before.
    let is_untouched =
        |line: &Vec<String>| !changed.contains(&(line[0].parse::<usize>().unwrap() - 2));
    let untouched = |scores: Vec<_>| scores.into_iter().filter(is_untouched).collect::<Vec<_>>();
    assert_eq!(untouched(scores), untouched(new_scores));
}
