//! What the targets in `fuzz/` call. Any bytes may be refused; none may panic or hang.

use std::io::{Cursor, Write};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{
    analysis::{audit::Audit, balance::opening, jobs::perform_all},
    present::{
        export::{Exportable, Form},
        finish::report_of,
    },
    recipe::{Question, Recipe, plan::Plan},
    report::Report,
    table::{ReadOptions, Table},
};

pub fn table(bytes: &[u8]) {
    let drop_uneven_rows = bytes.len().is_multiple_of(2);
    let options = ReadOptions { drop_uneven_rows, ..ReadOptions::default() };
    let Ok(table) = Table::read(bytes.to_vec(), &options) else { return };
    table.totals_rows().ok();
    assert!(table.lines().is_sorted_by(|above, below| above < below));
    let all: Vec<_> = (0..table.names().len()).collect();
    for (index, column) in table.gather(&all, None).iter().enumerate() {
        assert_eq!(table.find(&column.name), Ok(index));
        assert_eq!(column.codes.len(), table.rows());
        assert!(column.numbers.iter().all(|number| number.is_finite()));
        column.is_identifier();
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
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, part) in PARTS.into_iter().zip(bytes.split(|&byte| byte == 0)) {
        archive.start_file(name, stored).unwrap();
        archive.write_all(part).unwrap();
    }
    table(&archive.finish().unwrap().into_inner());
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
        opening(&plan)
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
