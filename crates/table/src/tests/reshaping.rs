//! Summary tables and select-all answers.

use super::{check, column_of, labels, options, refused, table};
use crate::Table;

const SELECTED: &str = r#"{"summary": {"selected": {"count": "n", "selected": "hired"}}}"#;

#[test]
fn a_summary_unfolds_into_rows_that_keep_their_numbers() {
    let file = "g,n,hired\nA,200,80\n\nB,5,5\nC,7,\n";
    let groups = r#"{"totals": "drop", "summary": {"groups": {"columns": ["F", "M"], "attribute": "sex", "count": "n"}}}"#;
    check(&[
        (file, SELECTED, "g: A|A|B|B|C|C; n#: 80|120|5|0|_|_; hired: yes|no|yes|no|yes|no"),
        (
            "r,F,M\nin,3,4\nTotal,3,4\n",
            groups,
            "r: in|in|_|_; F#: 3|3|_|_; M#: 4|4|_|_; sex: F|M|_|_; n#: 3|4|_|_",
        ),
    ]);
    let unfolded = Table::read(file.into(), &options(SELECTED)).unwrap();
    assert_eq!(unfolded.lines(), [2, 2, 4, 4, 5, 5]);
    assert!(unfolded.notes[1].to_string().starts_with("Row 5, column “hired”: an empty count"));
    assert_eq!(unfolded.gather(&[1], Some(&[1, 2]))[0].numbers, [5.0, 120.0]);
}

#[test]
fn impossible_counts_are_refused() {
    for (row, fault) in
        [("B,5,6", "6 is more than the 5"), ("B,5,-1", "negative"), ("B,5,40%", "like a rate")]
    {
        refused(
            format!("g,n,hired\nA,9,1\n{row}\n"),
            SELECTED,
            &["Row 3, column “hired”", fault],
            &[],
        );
    }
    refused("g,n\nA,9\n", &SELECTED.replace("hired", "N"), &["two counts"], &[]);
    let taken =
        r#"{"summary": {"groups": {"columns": ["F", "M"], "attribute": "g", "count": "n"}}}"#;
    refused("g,F,M\nA,1,2\n", taken, &["cannot be called “g”"], &[]);
}

fn rolled_up(cells: &[&str], how: &str) -> String {
    let json = format!(
        r#"{{"header": true, "separator": "\t", "columns": {{"x": {{"select_all": "{how}"}}}}}}"#
    );
    labels(&Table::read(column_of(cells).into(), &options(&json)).unwrap(), "x").join("|")
}

#[test]
fn listed_answers_become_one_class_each() {
    let cells = [
        "White;Asian",
        "Asian; White",
        "White;Hispanic",
        "White",
        "Decline",
        "NA",
        "White;Decline",
    ];
    for (how, expected) in [
        (
            "combinations",
            "Asian; White|Asian; White|Hispanic; White|White|Decline|_|Decline; White",
        ),
        ("two-or-more", "Two or more|Two or more|Two or more|White|Decline|_|White"),
        ("eeo-1", "Two or more races|Two or more races|Hispanic or Latino|White|Decline|_|White"),
    ] {
        assert_eq!(rolled_up(&cells, how), expected);
    }
}

#[test]
fn commas_and_denials_within_an_answer_are_not_second_answers() {
    for (cells, expected) in [
        (["White, not Hispanic", "Asian"], "White, not Hispanic|Asian"),
        (["Asian, White", "Asian"], "Two or more races|Asian"),
        (["Asian,White", "Black, African"], "Two or more races|Black, African"),
        (
            ["Not Hispanic or Latino;Asian", "Two or More Races (Not Hispanic)"],
            "Asian|Two or more races",
        ),
    ] {
        assert_eq!(rolled_up(&cells, "eeo-1"), expected);
    }
}

#[test]
fn tick_boxes_become_one_column() {
    let file = "White,Asian,Hispanic\n1,0,0\n1,1,\n1,0,1\n0,0,0\n";
    let boxes = r#""tick_boxes": {"race": ["white", "Asian", "Hispanic"]}"#;
    let read =
        |more: &str| Table::read(file.into(), &options(&format!("{{{boxes}{more}}}"))).unwrap();
    assert_eq!(labels(&read(""), "race"), ["White", "Asian; White", "Hispanic; White", "_"]);
    let rolled = read(r#", "columns": {"race": {"select_all": "eeo-1"}}"#);
    assert_eq!(labels(&rolled, "race"), ["White", "Two or more races", "Hispanic or Latino", "_"]);
    assert!(rolled.is_redundant(0) && !rolled.is_redundant(3));
    let remedy = ["Count “2” as missing in “Asian”"];
    refused(format!("{file}0,2,0\n"), &format!("{{{boxes}}}"), &["Row 6, column “Asian”"], &remedy);
}

#[test]
fn select_all_answers_are_recognised() {
    let looks_so =
        |cells: &[&str]| table(&column_of(cells)).column("x").unwrap().looks_like_select_all();
    assert!(looks_so(&["White", "Asian", "White", "White;Asian"]));
    assert!(!looks_so(&["Lee, Ann", "Lee, Bo", "Cy"]) && !looks_so(&["White", "Asian", "White"]));
}
