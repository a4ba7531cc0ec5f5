//! Files of other shapes than one row for each person, through the flags and through recipes.

use std::fs;

use serde_json::{Value, json};

use crate::common::{BINARY, Desk, assert_near, in_checkout, row, rows};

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
    assert_eq!(report["data"]["joined_sha256"].as_str().map(str::len), Some(64));
    desk.refuses("audit data.csv --recipe recipe.json", &["second file", "--join FILE"]);
}

#[test]
fn the_hiring_findings_name_both_jobs_that_differ() {
    let desk = Desk::with(case("engagements/applications.csv"));
    desk.write("candidates.csv", case("engagements/candidates.csv"));
    let report = desk.audit(
        "--join candidates.csv --on candidate_id --person candidate_id --within job_family \
--protected gender --decision screen --selected Pass --positive-is good",
    );
    let worse_off = |job| &row(&report, "findings", json!({"stratum": job}))["group"];
    assert_eq!([worse_off("Engineering"), worse_off("Support")], ["Female", "Male"]);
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

#[test]
fn blanks_may_be_negative() {
    let (desk, flags) =
        (Desk::of_case("files/ticks.csv"), "--protected Sex --decision Hired --selected X");
    let report = desk.audit(&format!("{flags} --not-selected="));
    let total = |field| {
        rows(&report, "groups", json!({})).iter().filter_map(|it| it[field].as_f64()).sum::<f64>()
    };
    assert_eq!((total("selected"), total("n")), (143.0, 600.0));
    desk.refuses(&format!("audit data.csv {flags}"), &["mean no", "--not-selected"]);
}

#[test]
fn several_values_may_be_negative() {
    let flags = "--protected race --decision action --selected 1 --selected 2 --leave-out 4 --not-selected 3 --positive-is good";
    let desk = Desk::of_case("files/several-negatives.csv");
    assert_groups(
        &desk.audit(&format!("{flags} --not-selected 7")),
        &[("A", 40.0, 1.0), ("B", 40.0, 20.0 / 32.0)],
    );
    desk.refuses(&format!("audit data.csv {flags}"), &["not placed", "“7”"]);
}

#[test]
fn codes_are_classes() {
    let report =
        Desk::of_case("files/codes.csv").audit("--protected applicant_race --decision approved");
    assert_eq!(rows(&report, "classes", json!({})).len(), 12);
    let third = row(&report, "groups", json!({"group": "3"}));
    assert_eq!((&third["selected"], &third["n"]), (&json!(10.0), &json!(40.0)));
}

#[test]
fn a_name_may_hold_a_comma_or_a_star() {
    let attributes = |desk: Desk, names: &str| {
        let arguments = ["audit", "data.csv", "--format", "json", "--protected", names];
        let output =
            std::process::Command::new(BINARY).args(arguments).current_dir(desk.path("")).output();
        let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        rows(&report, "balance", json!({"index": "gini"}))
            .iter()
            .map(|it| it["attribute"].clone())
            .collect::<Vec<_>>()
    };
    let age = "Age (years, completed)";
    assert_eq!(
        attributes(Desk::of_case("files/comma-in-name.csv"), &format!("{age},hired")),
        [age, "hired"]
    );
    assert_eq!(
        attributes(Desk::with("sex*,\"a,b\"\nF,x\nM,y\n"), "sex*,a,b,sex**a,b"),
        ["sex*", "a,b", "sex**a,b"]
    );
}

#[test]
fn next_quarters_file_may_lack_a_value_but_not_bring_a_new_decision() {
    let recipe = json!({
        "format": 1,
        "filters": [{"column": "job", "keep": ["Engineer", "Analyst"]}],
        "protected": [{"column": "sex", "merge": {"Other": ["X"]}}],
        "decision": {"column": "result", "positive": ["Hired"], "negative": ["Rejected"], "left_out": ["Withdrew"]},
    });
    let data = "sex,job,result\nF,Engineer,Hired\nM,Engineer,Rejected\nM,Pilot,Hired\n";
    let desk = Desk::with(data);
    desk.write("recipe.json", recipe.to_string());
    let report = desk.audit("--recipe recipe.json");
    assert_eq!(report["data"]["rows_used"], 2);
    assert_eq!(report["notes"].to_string().matches("but no row has it").count(), 3);
    desk.write("data.csv", format!("{data}F,Engineer,Pending\n"));
    desk.refuses(
        "audit data.csv --recipe recipe.json",
        &["not placed", "Pending", "--not-selected"],
    );
}

#[test]
fn a_renamed_column_is_known_by_its_content_and_none_in_use_is_offered() {
    let desk = Desk::with("Age,Background,Site\n30,White,x\n50,Black,y\n");
    desk.refuses(
        "audit data.csv --protected Race,Age",
        &["no column “Race”", "Did you mean “Background”"],
    );
}

#[test]
fn a_table_that_does_not_exist_is_refused_before_the_file_is_read() {
    Desk::with("").refuses("audit absent.csv --protected sex --table gapz", &["no table “gapz”"]);
}
