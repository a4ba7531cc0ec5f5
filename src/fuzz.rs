//! What the targets in `fuzz/` call. Any bytes may be refused; none may panic or hang.

use std::io::{Cursor, Write};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{
    analysis::{audit::Audit, balance, jobs::perform_all},
    base::{RollUp, Totals},
    present::{
        export::{Exportable, Form},
        finish::report_of,
    },
    recipe::{Question, Recipe, plan::Plan},
    report::{Report, results::Results},
    table::{Files, Formula, Join, ReadOptions, Summary, Table},
};

pub fn table(bytes: &[u8]) {
    let drop_uneven_rows = bytes.len().is_multiple_of(2);
    let options = ReadOptions { drop_uneven_rows, ..ReadOptions::default() };
    let Ok(table) = Table::read(bytes.to_vec(), &options) else { return };
    assert!(table.lines().is_sorted_by(|above, below| above < below));
    check_columns(&table);
}

fn check_columns(table: &Table) {
    table.totals_rows().ok();
    table.first_rows(5).rows();
    let all: Vec<_> = (0..table.names().len()).collect();
    for (index, column) in table.gather(&all, None).iter().enumerate() {
        assert_eq!(table.find(&column.name), Ok(index));
        assert_eq!(column.codes.len(), table.rows());
        assert!(column.numbers.iter().all(|number| number.is_finite()));
        column.is_identifier();
        column.looks_like_codes();
        column.looks_like_select_all();
        for code in 0..column.distinct().min(3) as u32 {
            column.code_of(&column.label(code));
        }
    }
}

/// Takes the parts' XML, separated by zero bytes: checksums would stop any change to an archive.
pub fn workbook(bytes: &[u8]) {
    const PARTS: [&str; 6] = [
        "xl/worksheets/sheet1.xml",
        "xl/sharedStrings.xml",
        "xl/styles.xml",
        "xl/workbook.xml",
        "xl/_rels/workbook.xml.rels",
        "_rels/.rels",
    ];
    table(&archive(&PARTS, bytes));
}

/// An .xls file as it is, or else the XML of an .ods file's content.
pub fn spreadsheet(bytes: &[u8]) {
    if bytes.starts_with(b"\xd0\xcf") {
        return table(bytes);
    }
    let parts = [b"application/vnd.oasis.opendocument.spreadsheet\0<manifest/>\0", bytes].concat();
    table(&archive(&["mimetype", "META-INF/manifest.xml", "content.xml"], &parts));
}

/// A join, a summary and select-all answers, in the mix that the first byte chooses. The rest is
/// two files, separated by a zero byte.
pub fn reshaping(bytes: &[u8]) {
    let Some((choices, files)) = bytes.split_first() else { return };
    let is_chosen = |bit: u8| choices >> bit & 1 == 1;
    let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
    let mut files = files.splitn(2, |&byte| byte == 0).map(<[u8]>::to_vec);
    let (data, second) = (files.next().unwrap_or_default(), files.next());
    let mut options = ReadOptions { totals: Some(Totals::Drop), ..ReadOptions::default() };
    let Ok(plain) = Table::read(data.clone(), &options) else { return };
    let on = names(if is_chosen(0) { &["id", "site"] } else { &["id"] });
    options.join = second.is_some().then(|| Join { on, ..Join::default() });
    options.summary = is_chosen(1).then(|| match is_chosen(2) {
        true => Summary::groups("group".into(), names(&["n", "hired"])),
        false => Summary::Selected { count: "n".into(), selected: "hired".into() },
    });
    options.tick_boxes.extend(is_chosen(3).then(|| ("ticked".into(), names(&["a", "b"]))));
    let roll_ups = [None, Some(RollUp::Combinations), Some(RollUp::TwoOrMore), Some(RollUp::Eeo1)];
    for column in ["race", "ticked"] {
        options.column_mut(column).select_all = roll_ups[usize::from(choices >> 4 & 3)];
    }
    let Ok(table) = Table::open(Files { data, second }, &options, &[]) else { return };
    let mut lines = table.lines();
    lines.dedup();
    assert_eq!(lines, plain.lines());
    check_columns(&table);
}

/// A formula over a few columns of each type.
pub fn formula(bytes: &[u8]) {
    let data = "n,m,t,d\n1,0,a,2024-02-29\n-2.5,,b,1999-12-31\n,1e9,,\n";
    let formula = Formula { name: "made".into(), formula: String::from_utf8_lossy(bytes).into() };
    let mut options = ReadOptions { formulas: vec![formula], ..ReadOptions::default() };
    options.rename_columns(|name| Some(name.to_lowercase()));
    Table::read(data.into(), &options).iter().for_each(check_columns);
}

fn archive(names: &[&str], parts: &[u8]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, part) in names.iter().zip(parts.split(|&byte| byte == 0)) {
        archive.start_file(*name, stored).unwrap();
        archive.write_all(part).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A recipe that is accepted also meets the start of the COMPAS sample.
pub fn recipe(bytes: &[u8]) {
    let Ok(mut recipe) = Recipe::from_json(bytes) else { return };
    assert_eq!(Recipe::from_json(recipe.to_json().unwrap().as_bytes()).as_ref(), Ok(&recipe));
    recipe.draws = recipe.draws.min(1_000);
    let rows = include_str!("../samples/compas.csv").split_inclusive('\n').take(40);
    let Ok(table) = Table::read(rows.collect::<String>().into(), &recipe.read) else { return };
    let Ok(plan) = Plan::new(&table, &recipe) else { return };
    let report = if plan.recipe.question() == Question::Models {
        Results::judged(&plan, balance::of_file(&plan)).into_report()
    } else {
        let mut audit = Audit::start(&table, plan);
        perform_all(&mut audit.scheduler).unwrap();
        report_of(&audit)
    };
    Report::from_json(report.to_json().unwrap().as_bytes()).unwrap();
}

pub fn report(bytes: &[u8]) {
    let Ok(report) = Report::from_json(bytes) else { return };
    for form in [Form::Text, Form::Html, Form::Table("gaps".into())] {
        report.export(&form).ok();
    }
}
