//! The same three people, as different programs save them.

use super::{check, table};
use crate::base::note::sentences;

const CLEAN: &str = "sex,age,hired\nF,30,yes\nM,41,no\nF,25,no\n";
const READ: &str = "sex: F|M|F; age#: 30|41|25; hired: yes|no|no";

#[track_caller]
fn same_as_clean(files: &[String]) {
    check(&files.iter().map(|file| (file, "{}", READ)).collect::<Vec<_>>());
}

#[test]
fn separators_and_line_endings() {
    for separator in [",", ";", "\t", "|", " ", ", ", " | ", "   ", ",\t"] {
        let file = CLEAN.replace(',', separator);
        same_as_clean(&["\n", "\r\n", "\r", "\r\r\n"].map(|end| file.replace('\n', end)));
    }
    same_as_clean(&[
        CLEAN.trim_end().into(),
        format!("{CLEAN}\u{1a}"),
        format!("sep=;\r\n{}", CLEAN.replace(',', ";")),
        format!("\u{feff}\"sep=^\"\n{}", CLEAN.replace(',', "^")),
        CLEAN.replace('\n', "\t\n"),
    ]);
}

#[test]
fn a_character_in_every_row_is_not_taken_for_the_separator() {
    let many = |header: &str, row: &str| format!("{header}\n{}", format!("{row}\n").repeat(40));
    for (header, row) in [
        ("id,tags", "1,a;b"),
        ("id,tags", "1,a|b"),
        ("id;tags", "1;2,5"),
        ("Report, 2024\nid;tags", "1;2,5"),
        ("id,tags", "1,\"a;b;c\""),
        ("id\ttags", "1\t{\"a\":1,\"b\":2}"),
        ("id,tags", "1,a b c d e"),
    ] {
        assert_eq!(table(&many(header, row)).names(), ["id", "tags"], "{row}");
    }
    check(&[
        ("score\n1,5\n2,25\n", "{}", "score#: 1.5|2.25"),
        (
            "race\nNative American\nAfrican American\n",
            "{}",
            "race: Native American|African American",
        ),
    ]);
}

#[test]
fn quotes() {
    check(&[
        ("a,b\n\"x\r\ny\",1\n\"p, \"\"q\"\"\",2\n", "{}", "a: x y|p, \"q\"; b#: 1|2"),
        ("a,b\n5'11\",1\n6\" x,2\n", "{}", "a: 5'11\"|6\" x; b#: 1|2"),
        ("\"a\", \"b\"\n\"x\", \"1\"\n", "{}", "a: x; b#: 1"),
        ("a,b\n=\"007\",1\n=\"012\",2\n", "{}", "a: 007|012; b#: 1|2"),
        ("\"first\nname\",b\nx,1\n", "{}", "first name: x; b#: 1"),
    ]);
}

#[test]
fn encodings() {
    let text = "país;año\nEspaña;Sí\nPerú;No\nMéxico;Sí\n";
    let marked = format!("\u{feff}{text}");
    let files = [
        text.into(),
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.chars().map(|c| c as u8).collect::<Vec<_>>(),
    ];
    check(&files.map(|file| (file, "{}", "país: España|Perú|México; año: Sí|No|Sí")));
    check(&[(b"a,b\n\xe8,1\n", r#"{"encoding": "windows-1250"}"#, "a: č; b#: 1")]);
}

#[test]
fn titles_comments_blanks_and_footnotes() {
    same_as_clean(&[
        format!("Applicants\n{CLEAN}"),
        format!("Applicants, 2024\nExported by HR\n\n{CLEAN}"),
        format!("Applicants,,\n,,\n{CLEAN},,\n,,\n"),
        format!("# sex, age, and outcome\n#by HR\n{CLEAN}"),
        format!("\n\n{}", CLEAN.replace("no\n", "no\n\n  \n")),
        CLEAN.replace('\n', ",,,\n"),
        CLEAN.replacen('\n', ",\n", 1),
        CLEAN.replace("no\n", "no,\n").replace("yes\n", "yes,\n"),
        CLEAN.replace("M,", "# checked\nM,"),
        CLEAN.replace("M,", "sex,age,hired\nM,"),
        CLEAN.replacen('\n', "\n---|---|---\n", 1).replace(',', "|"),
        format!("{CLEAN}Total applicants: 3,,\nFor HR only,,\n"),
        format!("{CLEAN}Source: HR\n"),
        CLEAN.replacen('\n', "\n,-,\n", 1),
        CLEAN.replacen('\n', "\n,(years),\n", 1),
        CLEAN.replacen('\n', "\nYour sex?,How old are you?,Were you hired?\n", 1),
        CLEAN.replacen('\n', "\nResponse,Open-Ended Response,Response\n", 1),
        format!("{CLEAN}\nSource: the HR system\n(3 rows)\n"),
        format!("{CLEAN},,\n\"Source: HR, 2024\",,\n").replace('\n', "\r\n"),
    ]);
    let notes = table(&format!("Applicants\n\n{CLEAN}\nSource: HR\n")).notes;
    assert_eq!(
        sentences(&notes),
        ["Skipped 2 lines above the table.", "Skipped the footnotes under the table, from row 8."]
    );
}

#[test]
fn people_are_not_taken_for_footers_or_for_units() {
    for (file, rows) in [
        (format!("{CLEAN}Prefer not to say,,\n"), 4),
        (format!("{CLEAN}Other: none,1,no\nOther: none,,\n"), 5),
        (format!("{CLEAN}Other: none,,\nF,1,no\n"), 5),
        (CLEAN.replacen('\n', "\nOther,refused,withdrew\n", 1), 4),
        (CLEAN.replacen('\n', "\n,unknown,\n", 1), 4),
    ] {
        assert_eq!(table(&file).rows(), rows, "{file}");
    }
    check(&[
        (
            "a,b\nx,y\n1,2\n",
            r#"{"header_rows": 2, "header": true, "skip_lines": 0}"#,
            "a#: 1; b#: 2",
        ),
        (
            "a,b\ncm,\n1,2\n3,4\n",
            r#"{"header_rows": 1, "missing": ["cm"]}"#,
            "a#: _|1|3; b#: _|2|4",
        ),
    ]);
}

#[test]
fn headers() {
    check(&[
        ("F,30\nM,41\nF,25\n", "{}", "column 1: F|M|F; column 2#: 30|41|25"),
        ("F,no\nM,no\nF,no\n", "{}", "column 1: F|M|F; column 2: no|no|no"),
        ("F,30\nM,41\n", r#"{"names": ["sex", "age"]}"#, "sex: F|M; age#: 30|41"),
        ("F,yes\nM,no\n", r#"{"names": ["sex", "hired"]}"#, "sex: F|M; hired: yes|no"),
        ("sex,hired\nF,yes\nM,no\n", "{}", "sex: F|M; hired: yes|no"),
        ("# of children,age\n2,30\n0,41\n", "{}", "# of children#: 2|0; age#: 30|41"),
        ("2023,2024\n1,2\n", r#"{"header": true}"#, "2023#: 1; 2024#: 2"),
        ("X1,X2\nage,pay\n1,2\n", r#"{"skip_lines": 1}"#, "age#: 1; pay#: 2"),
        ("a:b\n1:2\n", r#"{"separator": ":"}"#, "a#: 1; b#: 2"),
        (",sex\n0,F\n1,M\n2,F\n", "{}", "column 1#: 0|1|2; sex: F|M|F"),
        (
            "\"sex\" \"age\"\n\"1\" \"F\" 30\n\"2\" \"M\" 41\n",
            "{}",
            "column 1#: 1|2; sex: F|M; age#: 30|41",
        ),
    ]);
    assert!(table(",sex,age\n0,F,30\n1,M,41\n").is_redundant(0));
    assert!(!table(CLEAN).is_redundant(0));
}

#[test]
fn names_match_loosely_but_columns_are_never_merged() {
    let file = table("Anne\u{301}e  fin,score,score,Sex,sex\n1,5,5,F,F\n2,6,6,M,F\n");
    assert_eq!(file.find(" ANNÉE\u{a0}FIN"), Ok(0));
    assert_eq!(file.find("score"), Ok(1));
    assert!(file.is_redundant(2));
    let ambiguous = file.find("sex").unwrap_err();
    assert!(ambiguous.message.contains("ambiguous"));
    assert_eq!(ambiguous.remedies.len(), 2);
    assert_eq!(file.find("sex (2)"), Ok(4));
    assert!(file.find("scor").unwrap_err().message.contains("Did you mean “score”?"));
}

#[test]
fn rows_keep_the_numbers_that_an_editor_shows() {
    let file = "Title\n\na,b\nx,1\n\n\"y\nz\",2\nx,3\nx,4";
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(table(&file.replace('\n', end)).lines(), [4, 6, 8, 9]);
    }
}
