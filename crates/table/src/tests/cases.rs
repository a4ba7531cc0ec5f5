//! The small files under `tests/cases/files`, each of which stands for a kind of misreading.

use super::{assert_problem, labels, options, show};
use crate::{
    Files, Table,
    base::{Kind, Remedy, note::sentences},
};

fn open(name: &str, json: &str, wanted: &[&str]) -> Table {
    let path = format!("{}/../../tests/cases/files/{name}", env!("CARGO_MANIFEST_DIR"));
    let files = Files { data: std::fs::read(path).unwrap(), second: None };
    let wanted: Vec<_> = wanted.iter().map(|&name| name.into()).collect();
    Table::open(files, &options(json), &wanted).unwrap()
}

fn case(name: &str) -> Table {
    open(name, "{}", &[])
}

/// `F 10, M 12`
fn tally(table: &Table, name: &str) -> String {
    let column = table.column(name).unwrap();
    let counts = (0..).zip(column.counts(0..table.rows() as u32));
    counts
        .map(|(code, count)| format!("{} {count}", column.label(code)))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn a_survey_tool_s_header_rows_are_skipped() {
    let table = case("survey-three-headers.csv");
    assert_eq!(tally(&table, "Q1"), "Man 20, Woman 20");
    assert_eq!(table.line_of(0), 4);
    assert!(table.notes[0].to_string().contains("2 further header rows"));
}

#[test]
fn a_footer_is_nobody_and_a_total_rewards_manager_is_somebody() {
    for (name, rows) in [("footer.xlsx", 600), ("total-in-a-name.csv", 22)] {
        let table = case(name);
        assert_eq!((table.rows(), table.totals_rows()), (rows, Ok(&[][..])));
    }
}

#[test]
fn a_cover_sheet_is_passed_over() {
    for (wanted, sheet) in [(&["sex", "hired"][..], "Staff"), (&[], "Staff"), (&["form"], "About")]
    {
        assert_eq!(open("cover-sheet.xlsx", "{}", wanted).sheet.unwrap(), sheet);
    }
    assert_eq!(
        sentences(&case("cover-sheet.xlsx").notes),
        ["The sheet “Staff” was read. The workbook also has “About”."]
    );
    let cover = open("cover-sheet.xlsx", r#"{"sheet": "About"}"#, &["sex"]);
    let found = cover.find("sex").map(|index| index.to_string());
    assert_problem(found, &["no column “sex”", "also has “Staff”"], &["Read the sheet “Staff”"]);
}

#[test]
fn a_hidden_sheet_is_read_only_by_name() {
    assert_eq!(tally(&open("hidden-sheet.xlsx", "{}", &["g", "code"]), "g"), "F 20, M 20");
    assert_eq!(open("hidden-sheet.xlsx", r#"{"sheet": "Lists"}"#, &[]).rows(), 3);
}

#[test]
fn uncalculated_formulas_bar_their_column_alone() {
    let table = case("uncalculated.xlsx");
    assert_problem(show(&table), &["Row 2, column “g”", "asks to be recalculated"], &[]);
    assert_eq!(table.column("score").unwrap().numbers.len(), 40);
}

#[test]
fn a_workbook_s_numbers_have_15_digits() {
    assert_eq!(tally(&case("float-noise.xlsx"), "g"), "0.3 40");
}

#[test]
fn points_and_errors_are_missing() {
    let table = case("statistics-marks.xlsx");
    assert_eq!(tally(&table, "sex"), "F 10, M 10");
    assert!(table.column("sex").unwrap().notes[0].to_string().contains("#NULL!"));
}

#[test]
fn a_guessed_encoding_is_named_when_numbers_fail() {
    let guessed = case("pounds.csv");
    assert_problem(show(&guessed), &["“g”", guessed.encoding], &["Read the file as windows-1252"]);
    let told = open("pounds.csv", r#"{"encoding": "windows-1252"}"#, &[]);
    assert_eq!(labels(&told, "g")[..2], ["20000", "21000"]);
}

#[test]
fn lists_of_codes_stay_as_typed() {
    for json in ["{}", r#"{"columns": {"race": {"kind": "text"}}}"#] {
        let table = open("select-all.csv", json, &[]);
        let mut cells = labels(&table, "race");
        cells.sort();
        assert_eq!(cells.join(" "), "1 1 1 1,2 1,2 1,20 1,20 2 2 2 2,3");
        assert!(table.column("race").unwrap().looks_like_select_all());
    }
}

#[test]
fn codes_are_told_from_amounts() {
    let codes = case("codes.csv").column("applicant_race").unwrap();
    assert!(codes.looks_like_codes() && codes.distinct() == 12);
    let looks_so = |file: &str| super::table(file).gather(&[0], None)[0].looks_like_codes();
    assert!(looks_so("q7\n1\n2\n4\n21\n22\n41\n"));
    assert!(!looks_so("priors\n0\n1\n2\n4\n21\n22\n41\n") && !looks_so("age\n20\n21\n35\n"));
}

#[test]
fn a_sentinel_is_pointed_out_and_can_be_missing_in_one_column() {
    let age = case("sentinel.csv").column("age").unwrap();
    assert!(age.notes[0].to_string().contains("“8888” in 20 rows"));
    assert_eq!(
        age.offers,
        [Remedy::MissingIn { column: "age".into(), marks: vec!["8888".into()] }]
    );
    let json = r#"{"columns": {"age": {"missing": ["8888", "no"]}}}"#;
    let table = open("sentinel.csv", json, &[]);
    let age = table.column("age").unwrap();
    assert_eq!((age.kind, age.numbers.last(), age.notes.len()), (Kind::Number, Some(&69.0), 0));
    assert_eq!(tally(&table, "approved"), "no 70, yes 50");
}

#[test]
fn nobody_is_born_in_the_future() {
    let born = |json| tally(&open("birth-years.csv", json, &[]), "date_of_birth");
    assert_eq!(born("{}"), "1935-02-20 5, 1938-02-20 15, 1985-02-20 15, 1990-02-20 5");
    assert_eq!(
        born(r#"{"latest_year": 1936}"#),
        "1838-02-20 15, 1885-02-20 15, 1890-02-20 5, 1935-02-20 5"
    );
}
