//! Recipes and reports saved by each released format. Never edit those files: add the next format's.

use std::fs;

use serde_json::Value;

use crate::common::{Desk, in_checkout};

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

fn with_saved(name: &str) -> Desk {
    let desk = Desk::sample("titanic");
    fs::copy(in_checkout(&format!("tests/formats/{name}.json")), desk.path("saved.json")).unwrap();
    desk
}

#[test]
fn a_format_1_recipe_opens_whole() {
    let desk = with_saved("recipe-1");
    desk.printed("audit data.csv --recipe saved.json --save-recipe again.json");
    assert!(keeps(&desk.json("saved.json"), &desk.json("again.json")));
}

#[test]
fn format_1_reports_open_whole() {
    for name in ["report-1-given", "report-1-trained"] {
        let desk = with_saved(name);
        let again = serde_json::from_str(&desk.printed("show saved.json --format json")).unwrap();
        assert!(keeps(&desk.json("saved.json"), &again), "{name}");
        assert!(desk.printed("show saved.json --format html").contains("<h2>Mitigate</h2>"));
    }
}
