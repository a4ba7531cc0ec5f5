use serde_json::json;

use super::{audited, recipe, sample};
use crate::{
    base::wire::json_value,
    protocol::requests::ReadSaved,
    recipe::{
        Recipe,
        saved::{Saved, bundled},
    },
    report::Report,
    session::Session,
};

fn identify(json: &str, expected: Saved) -> Result<Saved, String> {
    let read = Session::default().exchange(ReadSaved { expected }, json.as_bytes());
    read.map(|((found, _), _)| found).map_err(|problem| problem.message)
}

#[test]
fn json_is_opened_as_what_it_is_whatever_the_order_of_its_keys() {
    let recipe = bundled("compas").unwrap();
    let mut report = json_value(&audited(&sample("compas"), &recipe)).unwrap();
    report.sort_all_objects();
    let titled = Recipe { title: Some("version".into()), ..recipe };
    for expected in [Saved::Recipe, Saved::Report] {
        assert_eq!(identify(&report.to_string(), expected), Ok(Saved::Report));
        assert_eq!(identify(&titled.to_json().unwrap(), expected), Ok(Saved::Recipe));
    }
    let refusal = Recipe::from_json(report.to_string().as_bytes()).unwrap_err();
    assert_eq!(refusal.message, "The file is an Evenhand report, not a recipe.");
}

#[test]
fn other_json_is_named() {
    for (json, words) in [
        (r#"{"format": 1, "recipe": {}, "trials": []}"#, "an imbalance experiment"),
        (r#"{"format": 1, "settings": {}, "absent": []}"#, "result of a study"),
        (r#"{"format": 1, "sha256": "", "runs": []}"#, "a list of splits"),
        (r#"{"name": "package", "version": "1.0.0"}"#, "no format number"),
        ("[1, 2]", "some other program"),
    ] {
        let message = identify(json, Saved::Report).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_report_too_large_to_reopen_is_thinned_or_refused() {
    let settings = recipe(json!({
        "format": 1, "protected": [{"column": "Sex"}], "within": "Pclass", "positive_is": "good",
        "outcome": {"column": "Survived", "positive": ["1"]}, "features": ["Age", "Fare"],
        "training": {"models": ["lr", "knn"], "runs": 2, "tuning": "none"},
    }));
    let whole = audited(&sample("titanic"), &settings);
    let limit = whole.to_json().unwrap().len() as u64 - 1;
    let json = whole.to_json_within(limit).unwrap();
    let thinned = Report::from_json(json.as_bytes()).unwrap();
    assert!(json.len() as u64 <= limit && thinned.notes.concat().contains("single strata"));
    let of_headline =
        whole.strata.iter().filter(|row| Some((row.model, row.variant)) == whole.headline());
    assert_eq!(thinned.strata, of_headline.cloned().collect::<Vec<_>>());
    assert_eq!(
        (thinned.findings, thinned.adjusted),
        (whole.findings.clone(), whole.adjusted.clone())
    );
    assert!(whole.to_json_within(1_000).unwrap_err().message.contains("could not be reopened"));
}
