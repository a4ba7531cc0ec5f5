//! Columns that the audit does not use: one that makes a gap is named, and others are not.

use super::*;

fn names(report: &Value) -> Option<&str> {
    report["margins"].as_array()?.iter().find_map(|it| it["unused_column"].as_str())
}

/// The grade sets pay. A club goes with sex and sets nothing, and two numbers follow from the pay.
fn payroll(random: &mut Random, grades_apart: f64, factor: f64) -> String {
    let line = |row: usize| {
        let is_woman = row.is_multiple_of(2);
        let lift = if is_woman { 0.0 } else { grades_apart };
        let grade = (3.0 + lift + normal(random)).round().clamp(1.0, 6.0);
        let own = if is_woman { factor } else { 1.0 };
        let pay = own * 20.0 * (0.08 * grade + 0.08 * normal(random)).exp();
        let club = if random.random_bool(0.85) == is_woman { "choir" } else { "chess" };
        let (sex, desk) = (["M", "F"][usize::from(is_woman)], random.random_range(0..12));
        let total = pay * random.random_range(1200.0..1800.0);
        let in_range = 100.0 * pay / (20.0 * (0.08 * grade).exp());
        format!("{sex},G{grade},{club},d{desk},{total:.0},{in_range:.0},{pay:.2}\n")
    };
    String::from("sex,tramo,club,desk,anual,compa,pay\n") + &(0..400).map(line).collect::<String>()
}

const PAY: &str = "--protected sex --amount pay --positive-is good";

#[test]
fn a_grade_that_makes_the_gap_is_named() {
    let reports = reports_of(files() / 5, "audit", PAY, |random| payroll(random, 1.2, 1.0));
    assert_at_least("an unused grade", 0.95, &each(&reports, |it| names(it) == Some("tramo")));
    let summary = reports[0]["summary"].as_str().unwrap();
    assert!(summary.contains("goes with differences in “tramo”"), "{summary}");
}

#[test]
fn no_column_is_named_for_a_gap_of_its_own() {
    let reports = reports_of(files() / 2, "audit", PAY, |random| payroll(random, 0.0, 0.95));
    assert_rare("a column that makes no gap", &each(&reports, |it| names(it).is_some()));
}

#[test]
fn a_job_that_makes_the_gap_is_named_until_it_is_used() {
    let lines = [
        ("F,clerk,yes", 30),
        ("F,clerk,no", 270),
        ("M,clerk,yes", 10),
        ("M,clerk,no", 90),
        ("F,driver,yes", 50),
        ("F,driver,no", 50),
        ("M,driver,yes", 150),
        ("M,driver,no", 150),
    ];
    let desk = Desk::with(crate::common::repeated("sex,opening,hired", &lines));
    let flags = "--protected sex --decision hired --positive-is good";
    for (more, named) in [
        ("", Some("opening")),
        ("--smallest-group 10", Some("opening")),
        ("--within opening", None),
    ] {
        assert_eq!(names(&desk.audit(&format!("{flags} {more}"))), named, "{more}");
    }
}
