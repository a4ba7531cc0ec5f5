//! Workbooks: one that openpyxl wrote, and damaged ones.

use std::io::{Cursor, Write};

use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{check, refused, shown};

const WORKBOOK: &[u8] = include_bytes!("../../../tests/fixtures/applicants.xlsx");
const APPLICANTS: &str = "xl/worksheets/sheet3.xml";

/// The workbook with one part rewritten.
fn edited(name: &str, edit: impl Fn(String) -> String) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(WORKBOOK)).unwrap();
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).unwrap();
        let path = String::from_utf8(part.name_raw().to_vec()).unwrap();
        let text = std::io::read_to_string(&mut part).unwrap();
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        copy.start_file(&path, stored).unwrap();
        copy.write_all(if path == name { edit(text) } else { text }.as_bytes()).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

#[test]
fn the_first_visible_table_is_read_unless_a_sheet_is_named() {
    let applicants = "name: Ann \"A\" Lee|Bo|Cy; zip: 02134|10001|_; score#: 1.234|2.345|_; \
        share#: 0.45|0.5|1; applied@: 2024-01-02|2024-02-01|2024-03-04; hired: TRUE|FALSE|TRUE";
    check(&[
        (WORKBOOK, "{}", applicants),
        (WORKBOOK, r#"{"decimal": "comma"}"#, applicants),
        (WORKBOOK, r#"{"sheet": "old"}"#, "a#: 1; b#: 2"),
    ]);
}

#[test]
fn messages_give_the_sheet_s_own_rows_and_names() {
    let remedies = ["Count “ten” as missing", "Take each value as a class"];
    refused(WORKBOOK, r#"{"sheet": "Flawed"}"#, &["Row 5, column “age”"], &remedies);
    let sheets =
        ["Notes", "Applicants", "Flawed", "Old"].map(|name| format!("Read the sheet “{name}”"));
    let sheets = sheets.each_ref().map(String::as_str);
    refused(WORKBOOK, r#"{"sheet": "2025"}"#, &["no sheet “2025”"], &sheets);
}

#[test]
fn damage_is_refused() {
    for (from, to) in [
        ("r=\"B4\"", "r=\"ZZZZZZZZZZZZ4\""),
        ("r=\"B4\"", "r=\"B99999999999999\""),
        ("r=\"B5\"", "r=\"B1\""),
        ("</sheetData>", ""),
    ] {
        let file = edited(APPLICANTS, |xml| xml.replace(from, to));
        refused(file, "{}", &["not a readable .xlsx"], &[]);
    }
    for length in (4..WORKBOOK.len()).step_by(97) {
        assert!(shown(&WORKBOOK[..length], "{}").is_err());
    }
}

#[test]
fn a_small_file_cannot_unpack_past_the_limits() {
    let far = |cell: &str| {
        let row = format!("<row><c r=\"{cell}\"><v>1</v></c></row></sheetData>");
        edited(APPLICANTS, |xml| xml.replace("</sheetData>", &row))
    };
    refused(far("XFD9"), "{}", &["more columns than the limit"], &[]);
    refused(far("BXX1048576"), "{}", &["unpacked workbook", "limit of 500 MB"], &[]);

    const SIZE_IN_DIRECTORY: usize = 24;
    let mut boastful = WORKBOOK.to_vec();
    let entry = boastful.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    boastful[entry + SIZE_IN_DIRECTORY..][..4].copy_from_slice(&900_000_000u32.to_le_bytes());
    refused(&boastful, "{}", &["unpacked workbook", "limit of 500 MB"], &[]);
    boastful[entry + SIZE_IN_DIRECTORY..][..4].copy_from_slice(&1u32.to_le_bytes());
    refused(&boastful, "{}", &["not a readable .xlsx"], &[]);
}
