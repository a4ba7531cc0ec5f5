//! Recipes and reports saved by each released format. Never edit those files: add the next format's.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Desk, in_checkout, rows};

/// True if `later` has everything in `saved`. Later releases may add fields.
fn keeps(saved: &Value, later: &Value) -> bool {
    match (saved, later) {
        (Value::Object(fields), _) => fields
            .iter()
            .all(|(name, field)| later.get(name).is_some_and(|other| keeps(field, other))),
        (Value::Array(items), Value::Array(others)) => {
            items.len() == others.len() && items.iter().zip(others).all(|(a, b)| keeps(a, b))
        }
        _ => saved == later,
    }
}

fn with_saved(name: &str, sample: &str) -> Desk {
    let desk = Desk::sample(sample);
    fs::copy(in_checkout(&format!("tests/formats/{name}.json")), desk.path("saved.json")).unwrap();
    desk
}

#[test]
fn format_1_recipes_open_whole() {
    for (name, sample) in [("recipe-1", "titanic"), ("recipe-1b", "pay")] {
        let desk = with_saved(name, sample);
        desk.printed("audit data.csv --recipe saved.json --save-recipe again.json");
        assert!(keeps(&desk.json("saved.json"), &desk.json("again.json")), "{name}");
    }
}

#[test]
fn format_1_reports_open_whole() {
    for (name, section) in [
        ("1-given", "Mitigate"),
        ("1-trained", "Mitigate"),
        ("1b-balance", "Balance"),
        ("1b-population", "Balance"),
        ("1b-decisions", "Adjusted"),
        ("1b-amounts", "Amounts"),
        ("1b-stages", "Stages"),
        ("1b-comparing", "Alternatives"),
        ("1b-trained", "Mitigate"),
        ("1b-published", "Impact"),
    ] {
        let desk = with_saved(&format!("report-{name}"), "titanic");
        let saved = desk.json("saved.json");
        desk.write("again.json", desk.printed("show saved.json --format json"));
        let again = desk.json("again.json");
        assert!(keeps(&saved, &again), "{name}");
        let html = desk.printed("show saved.json --format html");
        assert!(html.contains(&format!("<h2>{section}</h2>")), "{name}");
        assert_eq!(desk.printed("show again.json --format html"), html, "{name}");

        // Each finding is still shown, from a claim with the verdict that it had.
        for finding in rows(&saved, "findings", json!({})) {
            let disparities = rows(
                &again,
                "claims",
                json!({"attribute": finding["attribute"], "verdict": "disparity"}),
            );
            let is_its = |claim: &&Value| {
                finding["group"].is_null()
                    || [&claim["group"], &claim["against"]].contains(&&finding["group"])
            };
            assert!(disparities.iter().any(is_its), "{name}: {finding}");
        }
        assert_eq!(html.contains("<article"), saved["findings"] != json!([]), "{name}");
    }
}

#[test]
fn a_label_answers_to_its_stored_number() {
    let desk =
        Desk::with(std::fs::read(in_checkout("tests/fixtures/formats/pyreadstat.sav")).unwrap());
    let classes = |flags: &str| {
        desk.audit(&format!("--protected sex {flags}"))["classes"].as_array().unwrap().len()
    };
    assert_eq!(classes("--drop sex=1"), classes("") - 1);
    assert_eq!(classes("--derive first=[sex]=1 --drop first=yes"), classes("") - 1);
}
