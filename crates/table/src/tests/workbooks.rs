//! Workbooks: those that other programs wrote, and damaged ones.

use std::io::{Cursor, Write};

use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{check, labels, options, refused, shown};
use crate::Table;

const WORKBOOK: &[u8] = include_bytes!("../../../../tests/fixtures/applicants.xlsx");
const XLS: &[u8] = include_bytes!("../../../../tests/fixtures/hiring.xls");
const ODS: &[u8] = include_bytes!("../../../../tests/fixtures/hiring.ods");
const APPLICANTS: &str = "xl/worksheets/sheet3.xml";

/// The workbook with one part rewritten.
fn edited(name: &str, edit: impl Fn(String) -> String) -> Vec<u8> {
    rewritten(WORKBOOK, name, edit)
}

fn rewritten(workbook: &[u8], name: &str, edit: impl Fn(String) -> String) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(workbook)).unwrap();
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
fn xls_and_ods_are_read_alike_and_their_sheets_join() {
    let applications = "id#: 1|2|1; score#: 1.234|0.3|_; \
        applied@: 2024-01-02|2024-02-01|2024-03-04; hired: TRUE|FALSE|TRUE";
    let joined = format!("{applications}; sex: F|M|F; zip: 02134|10001|02134");
    for file in [XLS, ODS] {
        check(&[
            (file, "{}", applications),
            (file, r#"{"join": {"on": ["id"], "same_file": true, "sheet": "people"}}"#, &joined),
            (file, r#"{"join": {"on": ["id"], "same_file": true}}"#, &joined),
        ]);
        assert_eq!(Table::read(file.into(), &options("{}")).unwrap().lines(), [4, 5, 6]);
        let sheets = ["Join the sheet “Applications”", "Join the sheet “People”"];
        let json = r#"{"join": {"on": ["id"], "same_file": true, "sheet": "x"}}"#;
        refused(file, json, &["In the second table", "no sheet “x”"], &sheets);
    }
}

#[test]
fn stored_numbers_keep_their_value_beside_written_ones() {
    let written = "<c r=\"C6\" t=\"inlineStr\"><is><t>7,5</t></is></c>";
    let file =
        edited(APPLICANTS, |xml| xml.replace("<c r=\"C6\" t=\"e\"><v>#N/A</v></c>", written));
    let table = Table::read(file, &options("{}")).unwrap();
    assert_eq!(labels(&table, "score"), ["1.234", "2.345", "7.5"]);
}

#[test]
fn a_formula_of_zero_counts_among_calculated_ones() {
    let file = edited(APPLICANTS, |xml| {
        xml.replace("<v>1.234</v>", "<f>A1</f><v>0</v>")
            .replace("<v>2.345</v>", "<f>A1</f><v>2</v>")
    });
    assert_eq!(labels(&Table::read(file, &options("{}")).unwrap(), "score"), ["0", "2", "_"]);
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
    let found_by_fuzzing = include_bytes!("../../../../tests/fixtures/text-cut-short.xls");
    refused(found_by_fuzzing, "{}", &["list of texts is cut short"], &[]);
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
    let tall = "<row><c><v>1</v></c></row>".repeat(60_000);
    refused(
        edited(APPLICANTS, |xml| {
            xml.replace(
                "</sheetData>",
                &format!("<row><c r=\"BXX7\"><v>1</v></c></row>{tall}</sheetData>"),
            )
        }),
        "{}",
        &["more cells than the limit"],
        &[],
    );
    let repeated = |rows: &str| {
        rewritten(ODS, "content.xml", |xml| {
            let row = format!(
                "<table:table-row table:number-rows-repeated=\"{rows}\"><table:table-cell \
            table:number-columns-repeated=\"1000\" office:value-type=\"string\"><text:p>\
            <text:s text:c=\"30000\"/></text:p></table:table-cell></table:table-row>"
            );
            xml.replacen("<table:table-row", &(row + "<table:table-row"), 1)
        })
    };
    refused(repeated("1000000"), "{}", &["more cells than the limit"], &[]);
    refused(repeated("100"), "{}", &["unpacked workbook", "limit of 500 MB"], &[]);

    const SIZE_IN_DIRECTORY: usize = 24;
    let mut boastful = WORKBOOK.to_vec();
    let entry = boastful.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    boastful[entry + SIZE_IN_DIRECTORY..][..4].copy_from_slice(&900_000_000u32.to_le_bytes());
    refused(&boastful, "{}", &["unpacked workbook", "limit of 500 MB"], &[]);
    boastful[entry + SIZE_IN_DIRECTORY..][..4].copy_from_slice(&1u32.to_le_bytes());
    refused(&boastful, "{}", &["not a readable .xlsx"], &[]);
}
