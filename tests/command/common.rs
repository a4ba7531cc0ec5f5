//! Runs the `evenhand` command as a user would, in a folder of its own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_evenhand");

pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A dataset that may not be bundled.
pub fn published(path: &str) -> Vec<u8> {
    fs::read(Path::new(&std::env::var_os("EVENHAND_DATA").unwrap()).join(path)).unwrap()
}

pub struct Desk(tempfile::TempDir);

impl Desk {
    /// A folder that holds `data.csv`.
    pub fn with(data: impl AsRef<[u8]>) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("data.csv", data);
        desk
    }

    /// A file of `tests/cases` as `data.csv`.
    pub fn of_case(path: &str) -> Self {
        Self::with(fs::read(in_checkout(&format!("tests/cases/{path}"))).unwrap())
    }

    /// A fixture's rows as `data.csv`, and what other programs found in them.
    pub fn of_fixture(name: &str) -> (Self, Value) {
        let read = |ending: &str| {
            fs::read(in_checkout(&format!("tests/fixtures/{name}.{ending}"))).unwrap()
        };
        (Self::with(read("csv")), serde_json::from_slice(&read("json")).unwrap())
    }

    /// A bundled sample as `data.csv`, and its recipe as `recipe.json`.
    pub fn sample(name: &str) -> Self {
        let desk = Self::with(fs::read(in_checkout(&format!("samples/{name}.csv"))).unwrap());
        desk.use_recipe(name);
        desk
    }

    pub fn use_recipe(&self, name: &str) {
        fs::copy(in_checkout(&format!("samples/recipes/{name}.json")), self.path("recipe.json"))
            .unwrap();
    }

    pub fn edit_recipe(&self, edit: impl FnOnce(&mut Value)) {
        let mut recipe = self.json("recipe.json");
        edit(&mut recipe);
        self.write("recipe.json", recipe.to_string());
    }

    /// Rewrites `data.csv`, given its header and its rows.
    pub fn edit_rows(&self, edit: impl FnOnce(&mut Vec<String>, &mut Vec<Vec<String>>)) {
        let mut rows = parse_csv(&self.read("data.csv"));
        let mut header = rows.remove(0);
        edit(&mut header, &mut rows);
        let mut writer = csv::Writer::from_path(self.path("data.csv")).unwrap();
        [header].iter().chain(&rows).for_each(|row| writer.write_record(row).unwrap());
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).output().unwrap()
    }

    #[track_caller]
    pub fn printed(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The JSON report on `data.csv`.
    #[track_caller]
    pub fn audit(&self, flags: &str) -> Value {
        serde_json::from_str(&self.printed(&format!("audit data.csv --format json {flags}")))
            .unwrap()
    }

    #[track_caller]
    pub fn html(&self, flags: &str) -> String {
        self.printed(&format!("audit data.csv --format html {flags}"))
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, parts: &[&str]) {
        assert_refusal(&self.run(arguments), parts);
    }
}

/// Exit code 2, no report, and one message that holds each part.
#[track_caller]
pub fn assert_refusal(output: &Output, parts: &[&str]) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "wanted {parts:?}, found: {message}");
    assert!(output.stdout.is_empty() && message.lines().count() == 1, "{message}");
    assert!(parts.iter().all(|part| message.contains(part)), "no {parts:?} in: {message}");
}

pub fn parse_csv(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

/// A header, then each line as often as it says.
pub fn repeated(header: &str, lines: &[(&str, usize)]) -> String {
    lines.iter().fold(format!("{header}\n"), |text, (line, times)| {
        text + &format!("{line}\n").repeat(*times)
    })
}

pub fn position(header: &[String], name: &str) -> usize {
    header.iter().position(|column| column == name).unwrap()
}

/// The rows of a report's table that have all of the pattern's fields.
pub fn rows<'a>(report: &'a Value, table: &str, pattern: Value) -> Vec<&'a Value> {
    let fits =
        |row: &&Value| pattern.as_object().unwrap().iter().all(|(key, value)| row[key] == *value);
    report[table].as_array().unwrap().iter().filter(fits).collect()
}

#[track_caller]
pub fn row<'a>(report: &'a Value, table: &str, pattern: Value) -> &'a Value {
    let found = rows(report, table, pattern.clone());
    assert_eq!(found.len(), 1, "rows of {table} like {pattern}");
    found[0]
}

#[track_caller]
pub fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    let is_near = found.as_f64().is_some_and(|found| (found - expected).abs() <= tolerance);
    assert!(is_near, "found {found}, expected {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_fields(found: &Value, expected: &Value, tolerance: f64) {
    for (name, value) in expected.as_object().unwrap() {
        assert_near(&found[name], value.as_f64().unwrap(), tolerance);
    }
}

/// The groups that findings name over the whole file or in a stratum, with nothing to explain them.
pub fn accused(report: &Value) -> Vec<&str> {
    let findings = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| !it["headline"].as_str().unwrap().contains(", but "));
    let mut groups: Vec<_> = findings.map(|it| it["group"].as_str().unwrap()).collect();
    groups.sort_unstable();
    groups.dedup();
    groups
}
