//! Files of other shapes than one row for each person, through the flags and through recipes.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Desk, assert_near, in_checkout, row};

fn case(path: &str) -> Vec<u8> {
    fs::read(in_checkout(&format!("tests/cases/{path}"))).unwrap()
}

#[track_caller]
fn assert_groups(report: &Value, expected: &[(&str, f64, f64)]) {
    for &(group, people, ratio) in expected {
        assert_near(&row(report, "groups", json!({"group": group}))["n"], people, 0.0);
        assert_near(&row(report, "impact", json!({"group": group}))["ratio"], ratio, 1e-12);
    }
}

#[test]
fn the_hiring_files_are_joined_and_rolled_up() {
    let desk = Desk::with(case("engagements/applications.csv"));
    desk.write("candidates.csv", case("engagements/candidates.csv"));
    desk.printed(
        "audit data.csv --join candidates.csv --on candidate_id --select-all race_ethnicity=eeo-1 \
         --protected race_ethnicity --decision screen --selected Pass --save-recipe recipe.json",
    );
    let report = desk.audit("--recipe recipe.json --join candidates.csv");
    let people = |class| row(&report, "classes", json!({"class": class}))["count"].clone();
    let classes = ["Decline to self-identify", "Hispanic or Latino", "Two or more races", "White"];
    assert_eq!(classes.map(people), [982.0, 1663.0, 368.0, 4027.0]);
    let counts =
        report["classes"].as_array().unwrap().iter().map(|row| row["count"].as_f64().unwrap());
    assert_eq!(counts.sum::<f64>(), 10_018.0);
    desk.refuses("audit data.csv --recipe recipe.json", &["second file", "--join FILE"]);
}

#[test]
fn a_second_sheet_is_joined() {
    let desk = Desk::with(fs::read(in_checkout("tests/fixtures/hiring.ods")).unwrap());
    let report = desk.audit("--join-sheet People --on id --protected sex");
    assert_eq!(row(&report, "classes", json!({"class": "F"}))["count"], 2.0);
    desk.refuses("audit data.csv --on id --protected sex", &["need --join"]);
    desk.refuses("audit data.csv --join-sheet People --protected sex", &["needs --on"]);
}

#[test]
fn a_summary_table_is_audited_from_its_counts() {
    let desk = Desk::with(case("files/summary.csv"));
    let flags = "--protected group --positive-is good --selected-count hired";
    let report = desk.audit(&format!("{flags} --count applicants"));
    assert_groups(&report, &[("A", 200.0, 1.0), ("B", 150.0, 0.5), ("C", 50.0, 0.9)]);
    desk.refuses(&format!("audit data.csv {flags}"), &["needs --count"]);
}

#[test]
fn each_group_may_have_a_column_of_counts() {
    let desk = Desk::with("result,Women,Men\nhired,20,60\nrejected,80,90\n");
    let report = desk.audit(
        "--group-counts sex=Women,Men --protected sex --decision result --selected hired --positive-is good",
    );
    assert_groups(&report, &[("Women", 100.0, 0.5), ("Men", 150.0, 1.0)]);
}

#[test]
fn a_survey_export_gives_its_own_rates() {
    let desk = Desk::with(case("files/survey-three-headers.csv"));
    let report = desk.audit("--protected Q1 --decision Q3 --selected Yes --positive-is good");
    assert_groups(&report, &[("Woman", 20.0, 6.0 / 14.0), ("Man", 20.0, 1.0)]);
}

#[test]
fn the_flags_that_messages_name_settle_them() {
    let desk = Desk::with(case("files/pounds.csv"));
    desk.refuses("audit data.csv --protected sex --score g", &["--encoding windows-1252"]);
    desk.audit("--protected sex --score g --encoding windows-1252");
    let desk = Desk::with(case("files/sentinel.csv"));
    let report = desk.audit("--protected age --missing-in age=8888");
    assert_eq!(row(&report, "classes", json!({"class": "(missing)"}))["count"], 20.0);
}
