//! A second table beside the first.

use super::{assert_problem, options, show};
use crate::{
    Files, Table,
    base::{Problem, note::sentences},
};

const ON_ID: &str = r#"{"header": true, "join": {"on": ["id"]}}"#;

fn join(first: &str, second: &str, json: &str) -> Result<Table, Problem> {
    Table::open(Files { data: first.into(), second: Some(second.into()) }, &options(json), &[])
}

fn joined(first: &str, second: &str, json: &str) -> Result<String, Problem> {
    show(&join(first, second, json)?)
}

#[test]
fn many_rows_meet_one_and_the_unmatched_are_counted_on_both_sides() {
    let second = "ID;age\nb;40\nz;ten\nA;30\nNA;1\n";
    let table = join("id,n\na,1\nb,2\nc,3\na,4\nNA,5\n", second, ON_ID).unwrap();
    assert_eq!(show(&table).unwrap(), "id: a|b|c|a|_; n#: 1|2|3|4|5; age#: 30|40|_|30|_");
    assert_eq!(
        sentences(&table.notes),
        [
            "A second table was joined on “id”: 3 of 5 rows found a match.",
            "Without a match in the second table, so missing its columns: 2 rows, starting with row 4.",
            "In the second table, without a match in the first, so not used: 2 rows, starting with row 3.",
        ]
    );
    assert_eq!(table.gather(&[2], Some(&[1, 3]))[0].codes, [1, 0]);
}

#[test]
fn keys_match_as_they_are_meant() {
    let two = r#"{"join": {"on": ["id", "n"], "second_on": ["key", "m"]}}"#;
    for (first, second, json, expected) in [
        ("id,n\n1.0,1\n2.0,1\n", "id,x\n2,5\n1,6\n", ON_ID, "x#: 6|5"),
        ("id,n\n007,1\n7,1\n", "id,x\n7,5\n", ON_ID, "x#: _|5"),
        ("id,n\naB,1\nab,1\n", "id,x\nab,5\naB,6\n", ON_ID, "x#: 6|5"),
        ("id,n\n1,11\n11,1\n", "key,m,x\n11,1,5\n1,11,6\n", two, "x#: 6|5"),
        ("id,n\n1,1\n", "id,x\n1,5\n1,5\n", ON_ID, "x#: 5"),
        ("id,n\n1,1\n", "id,N\n1,5\n", ON_ID, "n#: 1; N (joined)#: 5"),
    ] {
        let found = joined(first, second, json).unwrap();
        assert!(found.ends_with(expected), "{found}");
    }
}

#[test]
fn what_cannot_be_joined_is_refused() {
    let first = "id,n\n1,1\n2,1\n3,1\n";
    for (second, parts) in [
        ("id,x\nC1,5\nC2,6\n", &["share no value of “id”", "“1”", "“C1”"][..]),
        ("key,x\n1,5\n", &["In the second table", "no column “id”"]),
    ] {
        assert_problem(joined(first, second, ON_ID), parts, &[]);
    }
    let ways = ["Take yes if any of a key's rows says yes", "Add up each key's rows"];
    assert_problem(
        joined(first, "id,x\n1,5\n2,6\n1,7\n", ON_ID),
        &["rows 2 and 4", "key “1”", "“x”: “5” and “7”"],
        &ways,
    );
    let remedies = ["Count “ten” as missing", "Take each value as a class"];
    let stray = joined(first, "id,x\n3,ten\n2,6\n1,7\n", ON_ID);
    assert_problem(stray, &["Row 2 of the second table, column “x”"], &remedies);
    super::refused(first, ON_ID, &["joins a second file on “id”"], &[]);
    assert_problem(joined(first, first, "{}"), &["Name the column"], &[]);
}
