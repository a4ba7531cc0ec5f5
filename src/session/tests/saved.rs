use super::{audited, sample};
use crate::{
    base::wire::json_value,
    recipe::{
        Recipe,
        saved::{Saved, bundled},
    },
    session::{Session, requests::ReadSaved},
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
