//! Each job's defaults, wording and sections, and the flags that choose rows and classes.

use serde_json::json;

use crate::common::{Desk, assert_near, repeated, row, rows};

fn decided(column: &str, [yes, no]: [&str; 2]) -> Desk {
    let line = |age: u32, value: &str| format!("{age},{value}");
    let lines =
        [(line(30, yes), 20), (line(30, no), 180), (line(42, yes), 60), (line(42, no), 140)];
    Desk::with(repeated(
        &format!("age,{column}"),
        &lines.each_ref().map(|(text, count)| (text.as_str(), *count)),
    ))
}

#[test]
fn an_employer_compares_ages_at_forty_and_knows_what_is_good() {
    let hiring = decided("result", ["Hired", "Rejected"])
        .audit("--job hiring --protected age --decision result --selected Hired");
    assert_eq!(row(&hiring, "findings", json!({}))["group"], "under 40");
    let layoffs = decided("selected", ["yes", "no"])
        .audit("--job layoffs --protected age --decision selected");
    assert_eq!(
        layoffs["summary"],
        "People aged 40 and over were let go more often than people aged under 40: 30% against 10%."
    );
}

#[test]
fn a_job_never_guesses_whether_an_unusual_value_is_good() {
    for (job, value) in [
        ("hiring", "Rejected"),
        ("hiring", "Not-selected"),
        ("layoffs", "Retained"),
        ("lending", "Denied"),
    ] {
        let command = format!(
            "audit data.csv --job {job} --protected age --decision result --selected {value}"
        );
        decided("result", [value, "Other"])
            .refuses(&command, &["good or bad", "--positive-is good"]);
    }
    decided("result", ["a", "b"])
        .refuses("audit data.csv --job pay --protected age", &["amounts", "--amount"]);
}

#[test]
fn only_hiring_has_local_law_tables_and_no_report_has_raw_json() {
    let desk = Desk::with(repeated(
        "sex,result",
        &[("F,Hired", 20), ("F,Rejected", 80), ("M,Hired", 40), ("M,Rejected", 60)],
    ));
    for (job, has_tables) in [("hiring", true), ("model", false)] {
        let html = desk.html(&format!(
            "--job {job} --protected sex --decision result --selected Hired --positive-is good"
        ));
        assert_eq!(html.contains("Local Law 144"), has_tables, "{job}");
        assert!(!html.contains("<pre>"));
    }
}

#[test]
fn the_layoffs_sample_names_its_planted_gap_and_explains_the_other() {
    let report = Desk::sample("layoffs").audit("--recipe recipe.json");
    let stratum = row(&report, "findings", json!({"criterion": "stratum"}));
    assert_eq!([&stratum["stratum"], &stratum["group"]], ["Engineering", "40 and over"]);
    assert_ne!(row(&report, "adjusted", json!({"attribute": "sex"}))["verdict"], "disparity");
}

#[test]
fn a_yes_or_no_column_is_worded_as_what_happened() {
    for (column, flags, words) in [
        ("default", "--decision default", "defaulted more often"),
        ("default", "--decision default --selected 0", "did not default"),
        ("vip", "--decision vip", "had “vip” more often"),
    ] {
        let summary = decided(column, ["1", "0"])
            .audit(&format!("--protected age --bands age=40 --positive-is bad {flags}"))["summary"]
            .to_string();
        assert!(summary.contains(words), "{summary}");
    }
}

#[test]
fn flags_filter_rows_and_form_classes() {
    let desk = Desk::with(repeated(
        "sex,site,age",
        &[
            ("F,North,30", 5),
            ("Frau,North,45", 3),
            ("M,North,55", 7),
            ("M,South,55", 9),
            ("M,,20", 2),
        ],
    ));
    let report = desk.audit("--protected sex,age --drop site=South --drop site= --merge sex=Women:F,Frau --bands age=40,50 --population sex=Women:0.5,M:0.5 --cover client=Acme");
    let sizes: Vec<_> = rows(&report, "classes", json!({}))
        .iter()
        .map(|it| format!("{} {}", it["class"].as_str().unwrap(), it["count"]))
        .collect();
    assert_eq!(
        sizes,
        ["Women 8.0", "M 7.0", "under 40 5.0", "40 to under 50 3.0", "50 and over 7.0"]
    );
    assert_near(&row(&report, "representation", json!({"class": "Women"}))["population"], 0.5, 0.0);
    assert_eq!(report["recipe"]["report"]["client"], "Acme");
    assert_eq!(
        desk.audit("--protected sex --keep site=North --at-least age=40 --at-most age=50")["data"]
            ["rows_used"],
        3
    );
    desk.refuses("audit data.csv --protected sex --bands age=40", &["--protected"]);
}

#[test]
fn unknown_answers_do_not_make_an_attribute_uneven() {
    let text = Desk::with(repeated("sex,x", &[("Women,1", 478), ("Men,1", 467), (",1", 8)]))
        .printed("audit data.csv --protected sex");
    assert!(text.contains("beside 8 unknown. That is even enough"), "{text}");
}
