//! Copies without small groups: what must survive in them, and what no reader may work out.

mod cases;
mod markers;
mod solver;

use std::io::{Cursor, Read};

use serde_json::{Value, json};

use crate::common::{Desk, assert_near, row, rows};

const CROSSED: &str = "--protected sex,race,sex*race --decision result --selected Hired --positive-is good --smallest-group 10";

fn case(name: &str) -> Desk {
    Desk::of_case(&format!("conclusions/{name}.csv"))
}

#[track_caller]
fn assert_no_small_group(report: &Value) {
    let sizes = [
        ("classes", "count"),
        ("groups", "n"),
        ("impact", "n"),
        ("comparisons", "people"),
        ("strata", "people"),
    ];
    for (table, size) in sizes {
        let is_small =
            |it: &&Value| it[size].as_f64().is_some_and(|people| people > 0.0 && people < 10.0);
        assert_eq!(rows(report, table, json!({})).into_iter().find(is_small), None);
    }
}

/// Every form in which a report can be saved, with its name. A workbook is unpacked.
fn exports(desk: &Desk, command: &str) -> Vec<(String, String)> {
    let json = desk.printed(&format!("{command} --format json"));
    let mut report: Value = serde_json::from_str(&json).unwrap();
    report["recipe"]["report"]["every_table"] = json!(true);
    for field in ["auditor", "date", "source", "distribution_date"] {
        report["recipe"]["report"][field] = json!("given");
    }

    desk.write("copy.json", report.to_string());
    let is_table = |(_, rows): &(&String, &Value)| rows[0].is_object();
    let tables = report.as_object().unwrap().iter().filter(is_table);
    let forms = ["--format html", "--format text", "--all", "--format ll144"].map(String::from);
    let mut all = vec![("json".into(), json)];
    for form in forms.into_iter().chain(tables.map(|(name, _)| format!("--table {name}"))) {
        let output = desk.run(&format!("show copy.json {form}"));
        assert!(output.status.success() || form.ends_with("ll144"), "{form}");
        all.push((form, String::from_utf8([output.stdout, output.stderr].concat()).unwrap()));
    }
    let workbook = desk.run("show copy.json --format xlsx").stdout;
    let mut parts = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    for place in 0..parts.len() {
        let mut text = String::new();
        parts.by_index(place).unwrap().read_to_string(&mut text).unwrap();
        all.push((format!("part {place} of the workbook"), text));
    }
    all
}

#[track_caller]
fn assert_nowhere(desk: &Desk, command: &str, secrets: &[&str]) {
    for (form, text) in exports(desk, command) {
        let text = text.to_lowercase();
        // A chart's coordinates may spell any number.
        let lines = || text.lines().filter(|line| !line.starts_with("<poly"));
        for secret in secrets {
            let line = lines().find(|line| line.contains(&secret.to_lowercase()));
            assert!(line.is_none(), "{secret} is in {form}, after {command}");
        }
    }
}

/// As `docs/privacy.md` states it: 1, 2 or 5 times a power of ten.
fn unit_from(size: f64) -> f64 {
    let power = 10_f64.powf(size.log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .map(|it| it * power)
        .into_iter()
        .find(|&it| it >= size * (1.0 - 1e-9))
        .unwrap()
}

/// What one side of a published claim is rounded to. `claim` is the audit's own.
fn unit_of_side(published: &Value, claim: &Value, place: usize) -> f64 {
    let gap = unit_of_gap(published);
    let people = published["sides"][place]["people"].as_f64().unwrap_or(f64::MAX);
    let side = &claim["sides"][place];

    let unit = unit_from(match claim["measure"].as_str().unwrap() {
        "mean" | "median" | "score" => {
            side["value"].as_f64().unwrap_or(0.0).abs().max(1e-9) / people.min(1_000.0)
        }
        "mean_error" | "absolute_error" => gap.max(1e-9),
        "log_mean" | "bonus" | "observed_to_expected" | "slope" | "brier" | "auc" => {
            1.0 / people.min(1_000.0)
        }
        "trend" => 0.01,
        _ => (2.1 / people).clamp(0.001, 0.5),
    });
    // One large amount makes a mean's unit coarser, which then shows in the gap's.
    let shown = published["sides"][place]["value"].as_f64().zip(side["value"].as_f64());
    let is_coarser = shown.is_some_and(|(shown, own)| (shown - own).abs() > unit / 2.0 + 1e-9);
    if claim["measure"] == "mean" && is_coarser { gap } else { unit }
}

fn unit_of_gap(published: &Value) -> f64 {
    published["rounded_to"].as_f64().unwrap_or(0.0)
}

#[test]
fn a_few_blanks_hide_no_known_class() {
    let report = case("publish-blanks").audit(
        "--protected race --count n --decision hired --positive-is good --smallest-group 10",
    );
    assert_near(&row(&report, "impact", json!({"group": "Black"}))["ratio"], 0.6, 1e-12);
    assert_eq!(row(&report, "findings", json!({}))["group"], "Black");
    assert_no_small_group(&report);
}

#[test]
fn women_stay_women() {
    let report = case("publish-sex").audit(&format!("{CROSSED} --leave-out Withdrew"));
    let women = row(&report, "groups", json!({"group": "Female"}));
    assert_eq!((&women["selected"], &women["n"]), (&json!(159.0), &json!(717.0)));
    assert_near(&row(&report, "impact", json!({"group": "Female"}))["ratio"], 0.597, 5e-4);
    assert_no_small_group(&report);
}

#[test]
fn one_small_cell_leaves_its_attributes_whole() {
    let desk = case("publish-cell");
    let report = desk.audit(CROSSED);
    assert_near(
        &row(&report, "impact", json!({"group": "Female"}))["ratio"],
        (4.0 / 48.0) / (106.0 / 260.0),
        1e-12,
    );
    assert_eq!(row(&report, "findings", json!({"attribute": "sex"}))["group"], "Female");
    let html = desk.html(CROSSED);
    assert!(html.contains("fewer than 10 people") && !html.contains("Female × Black"));
}

#[test]
fn error_rates_and_strata_obey_the_size() {
    let flags = "--recipe recipe.json --protected race,race*sex --within c_charge_degree --smallest-group 10";
    let report = Desk::sample("compas").audit(flags);
    assert_no_small_group(&report);
    assert!(!rows(&report, "findings", json!({"criterion": "separation"})).is_empty());
    assert_eq!((&report["subgroups"], &report["curves"]), (&json!([]), &json!([])));
}

#[test]
fn trained_models_keep_their_findings() {
    let (desk, flags) = (
        Desk::sample("titanic"),
        "--recipe recipe.json --models lr --variants baseline --tuning none",
    );
    let topics = |report: &Value| {
        let all = rows(report, "findings", json!({"criterion": "independence"}));
        all.iter().map(|it| it["attribute"].to_string()).collect::<std::collections::BTreeSet<_>>()
    };
    let published = desk.audit(&format!("{flags} --smallest-group 10"));
    assert_eq!(topics(&published), topics(&desk.audit(flags)));
    assert!(!topics(&published).is_empty());
    assert_no_small_group(&published);
}
