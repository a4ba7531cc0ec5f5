//! The study and the imbalance experiment.

use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::common::{Desk, assert_near, published, row, rows};

fn json_of(desk: &Desk, arguments: &str) -> Value {
    serde_json::from_str(&desk.printed(&format!("{arguments} --format json"))).unwrap()
}

#[test]
fn where_all_are_treated_alike_balance_predicts_the_gap_and_not_the_excess() {
    const PEOPLE: usize = 2_000;
    let (desk, mut random) = (Desk::with(""), Random::seed_from_u64(1));
    let names: Vec<_> = (0..40).map(|attribute| format!("a{attribute}")).collect();
    for dataset in 0..5 {
        let column = |attribute: usize| {
            let share = 0.005 * 100f64.powf((attribute * 5 + dataset) as f64 / 199.0);
            let few = (share * PEOPLE as f64).round() as usize;
            let mut column: Vec<_> =
                (0..PEOPLE).map(|row| if row < few { "few" } else { "most" }).collect();
            column.shuffle(&mut random);
            column
        };
        let columns: Vec<_> = (0..names.len()).map(column).collect();
        let line = |row: usize| {
            let cells: Vec<_> = columns.iter().map(|column| column[row]).collect();
            format!("{},{}\n", cells.join(","), random.random_bool(0.4))
        };
        desk.write(
            "data.csv",
            format!("{},hired\n", names.join(",")) + &(0..PEOPLE).map(line).collect::<String>(),
        );
        let flags = format!("--protected {} --decision hired --selected true", names.join(","));
        desk.write(&format!("{dataset}.json"), desk.audit(&flags).to_string());
    }
    let study = json_of(&desk, "study 0.json 1.json 2.json 3.json 4.json");
    let against = |what| row(&study, "correlations", json!({"index": "iir", "against": what}));
    assert_eq!(
        (&against("gap")["attributes"], &against("gap")["datasets"]),
        (&json!(200), &json!(5))
    );
    assert!(against("gap")["mean"].as_f64().unwrap() < -0.35);
    assert!(against("chance")["high"].as_f64().unwrap() < -0.9);
    assert_near(&against("excess")["mean"], 0.0, 0.35);
    assert!(
        study["findings"].to_string().contains("do not show that it warns of more than the noise")
    );
}

#[test]
fn too_few_attributes_give_no_correlation() {
    let desk = Desk::sample("compas");
    desk.write("compas.json", desk.audit("--recipe recipe.json").to_string());
    let study = json_of(&desk, "study compas.json compas.json");
    let all = rows(&study, "correlations", json!({"index": "gini"}));
    assert!(
        all.len() == 8 * 3 && all.iter().all(|row| row["mean"].is_null() && row["attributes"] == 3)
    );
    assert!(study["absent"].as_array().unwrap().contains(&json!("Adult")));
    desk.refuses("study recipe.json", &["recipe.json", "an Evenhand recipe, not a report"]);
}

/// The expected values are scikit-learn's on other splits, which move them by up to the tolerances.
#[test]
#[ignore = "needs the published datasets, in the folder that EVENHAND_DATA names"]
fn the_base_papers_correlations() {
    let desk = Desk::with("");
    let unbundled = [
        ("juvenile", "juvenile/reference/reincidenciaJusticiaMenors.csv"),
        ("maths-students", "student/reference/student-mat.csv"),
    ];
    let mut audits = ["compas", "credit-default", "statlog", "adult", "students"]
        .map(Desk::sample)
        .into_iter()
        .collect::<Vec<_>>();
    for (name, path) in unbundled {
        audits.push_mut(Desk::with(published(path))).use_recipe(name);
    }
    let study = |undefined: &str| {
        let flags =
            format!("--recipe recipe.json --models lr --variants baseline --undefined {undefined}");
        for (number, audit) in audits.iter().enumerate() {
            desk.write(&format!("{number}.json"), audit.audit(&flags).to_string());
        }
        json_of(&desk, "study 0.json 1.json 2.json 3.json 4.json 5.json 6.json --scope base")
    };
    let (omit, zero) = (study("omit"), study("zero"));
    for (study, measure, against, expected, tolerance) in [
        (&omit, "independence", "gap", [-0.04, -0.14, -0.19, -0.52], 0.15),
        (&zero, "tpr", "gap", [-0.31, -0.48, -0.48, -0.78], 0.15),
        (&omit, "tpr", "gap", [-0.24, -0.39, -0.45, -0.64], 0.15),
        (&omit, "tpr", "chance", [-0.32, -0.47, -0.52, -0.61], 0.15),
        (&omit, "tpr", "excess", [0.13, 0.10, 0.06, -0.15], 0.25),
    ] {
        for (index, expected) in ["gini", "shannon", "simpson", "iir"].into_iter().zip(expected) {
            let found = row(
                study,
                "correlations",
                json!({"index": index, "measure": measure, "against": against}),
            );
            // In some runs, none of Statlog's few native workers is a positive test row.
            let lacks_one = measure == "tpr" && std::ptr::eq(study, &omit);
            assert_eq!(found["attributes"], if lacks_one { 28 } else { 29 });
            assert_near(&found["mean"], expected, tolerance);
        }
    }
}

/// A quarter of the people succeed by their `y`, and the rest by their `x`.
fn two_rules(people: usize) -> Desk {
    let mut random = Random::seed_from_u64(1);
    let line = |person: usize| {
        let (x, y): (f64, f64) = random.random();
        let (group, succeeds) =
            if person.is_multiple_of(4) { ("few", y > 0.5) } else { ("most", x > 0.5) };
        format!("{group},{x:.4},{y:.4},{succeeds}\n")
    };
    Desk::with("g,x,y,ok\n".to_owned() + &(0..people).map(line).collect::<String>())
}

const EXPERIMENT: &str =
    "experiment data.csv --protected g --outcome ok --positive true --group few";

#[test]
fn a_minority_with_its_own_rule_is_served_worse_as_its_share_falls() {
    let report = json_of(&two_rules(4_000), EXPERIMENT);
    let gap = |share: f64| {
        let runs = rows(&report, "gaps", json!({"share": share, "measure": "oae"}));
        runs.iter().map(|run| run["value"].as_f64().unwrap()).sum::<f64>() / runs.len() as f64
    };
    let gaps = [0.5, 0.35, 0.2, 0.05].map(gap);
    assert!(gaps.is_sorted() && gaps[0] < 0.1 && gaps[3] > 0.4, "{gaps:?}");
    assert!(report["findings"][0].as_str().unwrap().contains("would probably"));
}

#[test]
fn the_experiment_refuses_a_group_that_is_too_small() {
    two_rules(400).refuses(EXPERIMENT, &["“few” has", "needs 200"]);
}
