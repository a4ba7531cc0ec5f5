//! Small files through one helper: `shown` writes out how a file was read.

mod cases;
mod dialects;
mod joins;
mod messages;
mod preparing;
mod random;
mod real;
mod reshaping;
mod values;
mod workbooks;

use super::{MISSING, ReadOptions, Table};
use crate::base::{Kind, Problem};

pub fn table(text: &str) -> Table {
    Table::read(text.into(), &ReadOptions::default()).unwrap()
}

fn options(json: &str) -> ReadOptions {
    serde_json::from_str(json).unwrap()
}

/// Each row's value, with `_` for a missing one.
fn labels(table: &Table, name: &str) -> Vec<String> {
    let column = table.column(name).unwrap();
    let label = |&code: &u32| if code == MISSING { "_".into() } else { column.label(code) };
    column.codes.iter().map(label).collect()
}

/// `sex: F|M; age#: 30|41; born@: 1990-01-31|_`, or the first problem of any column.
fn shown(bytes: impl AsRef<[u8]>, json: &str) -> Result<String, Problem> {
    show(&Table::read(bytes.as_ref().to_vec(), &options(json))?)
}

fn show(table: &Table) -> Result<String, Problem> {
    table.totals_rows()?;
    let show = |name: &String| {
        let column = table.column(name)?;
        column.flaw.clone().map_or(Ok(()), Err)?;
        let mark = match column.kind {
            Kind::Text => "",
            Kind::Number => "#",
            Kind::Date => "@",
        };
        Ok(format!("{name}{mark}: {}", labels(table, name).join("|")))
    };
    Ok(table.names().iter().map(show).collect::<Result<Vec<_>, _>>()?.join("; "))
}

/// Checks every case before failing. A case is a file, its options and how it must be read.
#[track_caller]
fn check<T: AsRef<[u8]>>(cases: &[(T, &str, &str)]) {
    let wrong = cases.iter().filter_map(|(file, json, expected)| {
        let found = shown(file, json).unwrap_or_else(|problem| problem.message);
        let file = String::from_utf8_lossy(file.as_ref());
        (found != *expected).then(|| format!("{file:?}\n   found {found}\n  wanted {expected}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "\n{wrong}");
}

/// The message must hold each part, and the remedies must be exactly these.
#[track_caller]
fn refused(file: impl AsRef<[u8]>, json: &str, parts: &[&str], remedies: &[&str]) {
    assert_problem(shown(file, json), parts, remedies);
}

#[track_caller]
fn assert_problem(read: Result<String, Problem>, parts: &[&str], remedies: &[&str]) {
    let problem = read.expect_err("the file was read");
    for part in parts {
        assert!(problem.message.contains(part), "no {part:?} in {:?}", problem.message);
    }
    assert_eq!(problem.remedies.iter().map(|remedy| remedy.label()).collect::<Vec<_>>(), remedies);
}

/// A tab-separated file whose second column, `x`, holds these cells.
fn column_of(cells: &[impl AsRef<str>]) -> String {
    cells.iter().fold("k\tx\n".into(), |file, cell| file + "a\t" + cell.as_ref() + "\n")
}
