//! Files that must be refused, with the cause, the place and the choices.

use super::{check, column_of, refused, shown, table};
use crate::base::limits;

const MARKS: [&str; 2] = ["The point marks decimals", "The comma marks decimals"];
const UNEVEN: [&str; 1] = ["Leave out rows of another length"];
const TOTALS: [&str; 2] = ["Leave out totals rows", "Keep them: they are data"];

#[test]
fn a_value_that_reads_two_ways() {
    refused(column_of(&["7", "1,234"]), "{}", &["Row 3, column “x”", "1234 or as 1.234"], &MARKS);
    refused(column_of(&["1.234", "2.500"]), "{}", &["Row 2, column “x”", "two ways"], &MARKS);
    refused("a,b\n1.234,\"2,5\"\n", "{}", &["Row 2, column “a”", "two ways"], &MARKS);
    refused(column_of(&["45%", "50"]), "{}", &["Row 3, column “x”", "no % sign"], &[]);
    let orders = ["The day comes first", "The month comes first"];
    refused(column_of(&["01/01/2024", "01/02/2024"]), "{}", &["Row 3", "two ways"], &orders);
}

#[test]
fn a_stray_value() {
    for (cells, noun) in [
        (["1", "2", "ten"], "number"),
        (["1", "2", "inf"], "number"),
        (["1.5", "2.5", "3,5"], "number"),
        (["2024-01-01", "2024-01-02", "2024-02-30"], "date"),
        (["13/01/2024", "14/01/2024", "01/15/2024"], "date"),
    ] {
        let message = format!("Row 4, column “x”: “{}” is not a {noun}", cells[2]);
        let missing = format!("Count “{}” as missing", cells[2]);
        refused(column_of(&cells), "{}", &[&message], &[&missing, "Take each value as a class"]);
    }
    let file = "a\n1\n2\n3+\n";
    check(&[
        (file, r#"{"missing": ["3+"]}"#, "a#: 1|2|_"),
        (file, r#"{"columns": {"a": {"kind": "text"}}}"#, "a: 1|2|3+"),
    ]);
}

#[test]
fn a_flaw_stays_in_its_column() {
    let file = table("a,b\n1,1\n2,2\nten,3\n");
    assert!(file.column("a").unwrap().require_amounts().is_err());
    assert_eq!(file.column("b").unwrap().require_amounts(), Ok(()));
}

#[test]
fn a_row_of_another_length() {
    let short = "a,b,c\nx,1,2\nx,3\nx,4,5\n";
    refused(short, "{}", &["Row 3 has 2 cells", "before column “c”"], &UNEVEN);
    refused("a,b\nx,1\nx,y,2\nx,3\n", "{}", &["Row 3 has 3 cells", "past column “b”"], &UNEVEN);
    refused("a,b,c\nx,1,\nx,y,2,\nx,3,4\n", "{}", &["Row 3 has 4 cells"], &UNEVEN);
    refused("id,sex,score\n1,F,2,5\n2,M,3,5\n", "{}", &["Row 2 has 4 cells"], &UNEVEN);
    refused("a,b,c\nx,1,2\nx,3,4\nTotal,10\n", "{}", &["Row 4", "totals row"], &UNEVEN);
    check(&[(short, r#"{"drop_uneven_rows": true}"#, "a: x|x; b#: 1|4; c#: 2|5")]);
}

#[test]
fn an_unclosed_quote() {
    for (file, place) in [
        ("a,b\n1,x\n2,\"y\n3,z\n", "Row 3, column “b”"),
        ("a,b\n1,x\n2,\"y", "Row 3, column “b”"),
        ("a,b\n1,\"x\n2,\"y\"\n3,\"z\"\n", "Row 2, column “b”"),
        ("a,\"b\n1,x\n2,y\n", "Row 1, column 2"),
        ("a,b,c\n1,x,1\n2,\",1\n3,y,0\n4,\",1\n", "Row 3, column “b”"),
    ] {
        refused(file, "{}", &[place, "never closed"], &[]);
    }
}

#[test]
fn a_totals_row() {
    let rows = "site,sex,n\nA,F,10\nA,M,20\nB,F,35\n";
    for (last, sign) in [
        ("Total,,65", "“site” says “Total”"),
        ("GRAND TOTAL:,all,65", "“site” says “GRAND TOTAL:”"),
        ("B,Total,35\nC,F,1", "“sex” says “Total”"),
        ("B total,,35\nC,F,1", "“site” says “B total”"),
        ("Average,,21.7", "“site” says “Average”"),
        (",,65", "“n” holds the sum"),
        ("Yhteensä,kaikki,65", "“n” holds the sum"),
    ] {
        refused(format!("{rows}{last}\n"), "{}", &["Row 5", "totals row", sign], &TOTALS);
    }
    for last in ["Total Rewards,F,4", "Average,M,4", "Toyota,,4"] {
        assert!(shown(format!("{rows}{last}\n"), "{}").is_ok(), "{last}");
    }
    check(&[
        ("a,n\nx,1\nTotal,1\n", r#"{"totals": "drop"}"#, "a: x|_; n#: 1|_"),
        ("a,n\nx,1\nTotal,1\n", r#"{"totals": "keep"}"#, "a: x|Total; n#: 1|1"),
    ]);
}

#[test]
fn a_file_that_is_not_a_table() {
    let noise: Vec<_> = (0..4000u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    for (file, cause) in [
        (&b""[..], "empty"),
        (b"\xef\xbb\xbf \n\n", "empty"),
        (b"sex,age\n", "no rows"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"<!DOCTYPE html>\n<p>a,b", "web page"),
        (b"[\n {\"a\": 1}]", "JSON"),
        (b"PK\x03\x04 and no more", "archive"),
        (&noise, "binary"),
    ] {
        refused(file, "{}", &[cause], &[]);
    }
}

#[test]
fn options_that_do_not_fit() {
    refused(b"a,b\nx,1\n\xff,2\n", r#"{"encoding": "utf-8"}"#, &["Row 3", "not UTF-8"], &[]);
    refused("a\n1\n", r#"{"encoding": "elvish"}"#, &["“elvish” is not an encoding"], &[]);
    refused("a\n1\n", r#"{"separator": "é"}"#, &["cannot separate"], &[]);
    refused("1,2\n3,4\n", r#"{"names": ["a"]}"#, &["names 1 column", "has 2"], &[]);
}

#[test]
fn limits_are_exact() {
    let wide = |columns: usize| {
        let names: Vec<_> = (0..columns).map(|n| format!("c{n}")).collect();
        format!("{}\n{}\n", names.join(","), vec!["1"; columns].join(","))
    };
    assert_eq!(table(&wide(limits::COLUMNS)).names().len(), 2000);
    refused(wide(limits::COLUMNS + 1), "{}", &["limit of 2,000"], &[]);
    assert_eq!(limits::check_file_size(600_000_000), Ok(()));
    assert!(limits::check_file_size(600_000_001).unwrap_err().message.contains("limit of 600 MB"));
}
