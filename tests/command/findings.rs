//! Verdicts, impact ratios and the sentences made from them.

use serde_json::{Value, json};

use crate::common::{Desk, assert_near, repeated, row};

fn hiring(lines: &[(&str, usize)]) -> Value {
    Desk::with(repeated("g,hired", lines))
        .audit("--protected g --decision hired --selected 1 --positive-is good")
}

#[test]
fn compas_verdicts_and_their_finding() {
    let desk = Desk::sample("compas");
    let report = desk.audit("--recipe recipe.json");
    let compared =
        |group, measure| row(&report, "comparisons", json!({"group": group, "measure": measure}));
    let race = compared("African-American", "fpr");
    assert_eq!((&race["reference"], &race["verdict"]), (&json!("Caucasian"), &json!("disparity")));
    assert_near(&race["rate"], 0.42, 0.005);
    assert_near(&race["reference_rate"], 0.22, 0.005);
    assert_eq!(compared("Female", "fpr")["verdict"], "within_tolerance");
    assert_eq!(compared("Female", "ppv")["verdict"], "disparity");

    let says_so = |finding: &&Value| {
        let text = finding["text"].as_str().unwrap();
        ["42%", "22%", "African-American", "Caucasian"].iter().all(|part| text.contains(part))
    };
    assert!(
        report["findings"].as_array().unwrap().iter().any(|finding| says_so(&finding)),
        "{}",
        report["findings"]
    );
    let text = desk.printed("audit data.csv --recipe recipe.json");
    let squeezed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(squeezed.contains(report["findings"][0]["text"].as_str().unwrap()));
}

#[test]
fn one_percent_against_four_is_a_disparity() {
    let report = hiring(&[("a,1", 50), ("a,0", 4950), ("b,1", 200), ("b,0", 4800)]);
    assert_eq!(
        row(&report, "comparisons", json!({"measure": "independence"}))["verdict"],
        "disparity"
    );
}

#[test]
fn forty_eight_of_eighty_against_twelve_of_forty() {
    let report = hiring(&[("a,1", 48), ("a,0", 32), ("b,1", 12), ("b,0", 28)]);
    let impact = row(&report, "impact", json!({"group": "b"}));
    assert_near(&impact["ratio"], 0.5, 1e-12);
    assert_near(&impact["z"].as_f64().map(f64::abs).into(), 3.1, 0.01);
}

#[test]
fn one_hired_person_does_not_set_the_standard() {
    let lines = [("a,1", 60), ("a,0", 140), ("b,1", 300), ("b,0", 200), ("c,1", 1)];
    for report in [hiring(&lines[..4]), hiring(&lines)] {
        let impact = row(&report, "impact", json!({"group": "a"}));
        assert_near(&impact["ratio"], 0.5, 1e-12);
        assert_eq!((&impact["highest"], &impact["finding"]), (&json!("b"), &json!(true)));
        assert_ne!(report["findings"], json!([]));
    }
}
