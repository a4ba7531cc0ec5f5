//! Numbers, dates, words and gaps within a column.

use super::{check, column_of, labels, options, table};
use crate::{
    Table,
    base::{Kind, Scalar, note::sentences, text::resembles},
    sentinels,
};

#[track_caller]
fn check_cells(cases: &[(&[&str], &str)]) {
    let written = |(cells, read): &(&[&str], &str)| {
        (column_of(cells), format!("k: {}; x{read}", vec!["a"; cells.len()].join("|")))
    };
    let cases: Vec<_> = cases.iter().map(written).collect();
    let header = r#"{"header": true}"#;
    check(&cases.iter().map(|(file, read)| (file, header, read.as_str())).collect::<Vec<_>>());
}

#[test]
fn numbers() {
    check_cells(&[
        (&["1.0", "1", "-0", ".5", "+2", "1e3", "1.5E-2"], "#: 1|1|0|0.5|2|1000|0.015"),
        (&["1,5", "1,234", "-,25"], "#: 1.5|1.234|-0.25"),
        (&["1.234", "1.234,5", "1.234.567"], "#: 1234|1234.5|1234567"),
        (&["1,234", "1,234.5", "12,34,567"], "#: 1234|1234.5|1234567"),
        (&["1.234", "0.125"], "#: 1.234|0.125"),
        (&["1 234,5", "2\u{a0}000", "3\u{202f}000", "4'000"], "#: 1234.5|2000|3000|4000"),
        (&["$1,200", "-$5", "$-6", "($30)", "USD 7"], "#: 1200|-5|-6|-30|7"),
        (&["1.200 €", "3.000 €"], "#: 1200|3000"),
        (&["52,000", "950"], "#: 52000|950"),
        (&["−3", "4-", "'5"], "#: -3|-4|5"),
        (&["１２", "３．５", "１，２００", "－４"], "#: 12|3.5|1200|-4"),
        (&["45%", "7,5 %", "100%"], "#: 0.45|0.075|1"),
    ]);
}

#[test]
fn other_columns_or_the_user_settle_the_decimal_mark() {
    check(&[
        ("a;b\n1.234;2,5\n", "{}", "a#: 1234; b#: 2.5"),
        ("a;b\n1,234;2.5\n", "{}", "a#: 1234; b#: 2.5"),
        ("a,b\n1.234,2\n", "{}", "a#: 1.234; b#: 2"),
        ("a,b\n1.234,10.100.200.100\n", "{}", "a#: 1.234; b#: 10100200100"),
        ("a;b\n1,234;2\n", r#"{"decimal": "comma"}"#, "a#: 1.234; b#: 2"),
        ("a;b\n1,234;2,5\n", r#"{"columns": {"A": {"decimal": "point"}}}"#, "a#: 1234; b#: 2.5"),
    ]);
    let notes = |file| sentences(&table(file).column("a").unwrap().notes);
    assert_eq!(notes("a;b\n1.234;2,5\n1.234;1\n1.234;1\n"), ["In “a”, “1.234” was read as 1234."]);
    assert_eq!(notes("a;b\n$1;1\n€2;1\n"), ["“a” mixes $ and €. Nothing was converted."]);
}

#[test]
fn codes_stay_text() {
    check_cells(&[
        (&["02134", "10001", "2134"], ": 02134|10001|2134"),
        (&["12345678901234567", "12345678901234568"], ": 12345678901234567|12345678901234568"),
    ]);
    check(&[("a\n01\n10\n", r#"{"columns": {"a": {"kind": "number"}}}"#, "a#: 1|10")]);
}

#[test]
fn classes_stay_as_they_are_typed() {
    let as_text = r#"{"header": true, "columns": {"a": {"kind": "text"}}}"#;
    check(&[("a\n1.1\n1.10\n$5\n", as_text, "a: 1.1|1.10|$5")]);
    let file = Table::read("a\n10.0\n2.0\n".into(), &options(as_text)).unwrap();
    let column = file.column("a").unwrap();
    assert_eq!((column.label(0), column.code_of("10")), ("2.0".into(), Some(1)));
    check_cells(&[
        (&["1", "1,5", "2", "2,5", "5"], "#: 1|1.5|2|2.5|5"),
        (&["1", "1,2,3"], ": 1|1,2,3"),
    ]);
}

#[test]
fn long_values_are_cut_and_stay_distinct() {
    let long = ["a", "b"].map(|end| "x".repeat(100_000) + end);
    let column = table(&column_of(&long)).column("x").unwrap();
    assert!(column.words.iter().all(|word| word.len() < 120));
    assert_ne!(column.words[0], column.words[1]);
    for (code, value) in (0..).zip(&long) {
        assert_eq!(column.code_of(value), Some(code));
        assert_eq!(column.code_of(&column.label(code)), Some(code));
    }
}

#[test]
fn sentinels_are_patterned_and_far_from_the_rest() {
    for (numbers, expected) in [
        (&[1.0, 2.0, 5.0, 98.0, 99.0][..], &[98.0, 99.0][..]),
        (&[-9.0, -8.0, 18.0, 70.0, 88.0, 999.0], &[-9.0, -8.0, 999.0]),
        (&[-1.0, 18.0, 70.0], &[-1.0]),
        (&[18.0, 70.0, 99.0], &[]),
        (&[-1.0, 0.0, 1.0], &[]),
        (&[-9.0, -3.0, 4.0, 5000.0], &[]),
        (&[99.0], &[]),
    ] {
        assert_eq!(sentinels::among(numbers), expected);
    }
}

#[test]
fn dates() {
    check_cells(&[
        (
            &["2024-01-31", "2024/2/1", "2024-02-29T23:59:00Z"],
            "@: 2024-01-31|2024-02-01|2024-02-29",
        ),
        (&["31/01/2024", "01/02/2024"], "@: 2024-01-31|2024-02-01"),
        (&["1/31/2024 9:05 PM", "1/2/2024"], "@: 2024-01-31|2024-01-02"),
        (&["31.01.24", "01.02.65"], "@: 2024-01-31|1965-02-01"),
        (&["5 March 2024", "Tue, Mar 5th, 2024"], "@: 2024-03-05|2024-03-05"),
        (&["05-Mar-24", "05mar2024"], "@: 2024-03-05|2024-03-05"),
    ]);
    check(&[
        ("a\n01/02/2024\n", r#"{"dates": "month-first"}"#, "a@: 2024-01-02"),
        ("a\n20240131\n", r#"{"columns": {"a": {"kind": "date"}}}"#, "a@: 2024-01-31"),
    ]);
    let column = table("a\n1970-01-01\n").column("a").unwrap();
    assert_eq!(column.amount(&Scalar::typed("1970-02-01")), Ok(31.0));
    assert!(column.amount(&Scalar::typed("01/02/1970")).is_err());
}

#[test]
fn spellings_of_one_value_are_merged_with_a_note() {
    for cells in [
        ["Male", "Male", "MALE"],
        ["Male", "Male", " Male"],
        ["Male", "Male", "Male\u{a0}"],
        ["Sí", "Sí", "Si\u{301}"],
        ["Weiß", "Weiß", "WEISS"],
        ["Male", "Male", "Ｍａｌｅ"],
        ["New York", "New York", "new\u{a0} york"],
    ] {
        let column = table(&column_of(&cells)).column("x").unwrap();
        assert_eq!(column.words, [cells[0]]);
        assert!(column.notes[0].to_string().contains("merged"), "{cells:?}");
    }
    assert!(table("a, b\n1, F\n2, M\n").column("b").unwrap().notes.is_empty());
}

#[test]
fn similar_values_are_kept_apart() {
    check_cells(&[(&["Female", "Femal", "F"], ": Female|Femal|F")]);
    assert!(resembles("Femal", "Female") && resembles("F", "Female"));
    assert!(!resembles("Male", "Female") && !resembles("Grade 1", "Grade 2"));
}

#[test]
fn missing_marks_can_be_edited() {
    check_cells(&[
        (&["1", "", "NA", "n/a", "NaN", "NULL", "#N/A", " ? "], "#: 1|_|_|_|_|_|_|_"),
        (&["None", "unknown", "NA"], ": None|unknown|_"),
    ]);
    let mut regions = table(&column_of(&["NA", "EU", "-", ""]));
    assert_eq!(labels(&regions, "x"), ["_", "EU", "-", "_"]);
    assert!(regions.adopt(&options(r#"{"missing": ["-"]}"#)));
    assert_eq!(labels(&regions, "x"), ["NA", "EU", "_", "_"]);
    assert!(!regions.adopt(&options(r#"{"header": false}"#)));
}

#[test]
fn stray_words_never_turn_numbers_into_classes() {
    let numbers = |count: u32| (0..count).map(|n| format!("{n}.5"));
    let files = [
        numbers(1000).chain(["l2", "ten", "3..5"].map(String::from)).collect::<Vec<_>>(),
        numbers(1000).chain(vec!["not asked".into(); 3000]).collect(),
        numbers(70_000).chain(vec!["not asked".into(); 70_000]).collect(),
    ];
    for cells in files {
        let column = table(&column_of(&cells)).column("x").unwrap();
        assert_eq!(column.kind, Kind::Number);
        assert!(column.require_amounts().is_err() && column.words.len() <= 3);
    }
}

#[test]
fn no_note_quotes_what_fewer_than_three_rows_hold() {
    for (others, cell) in
        [("100\n200\n300\n", "99999"), ("1,5\n", "73.519"), ("31/01/2001\n", "17/03/61")]
    {
        let notes = |rows: usize| {
            let cells = others.repeat(3) + &format!("{cell}\n").repeat(rows);
            let file = format!("a;b\n{}", cells.replace('\n', ";x\n"));
            sentences(&table(&file).column("a").unwrap().notes).concat()
        };
        assert!(notes(3).contains(cell), "{cell}: {}", notes(3));
        assert!(!notes(2).is_empty() && !notes(2).contains(cell), "{cell}: {}", notes(2));
    }
}
