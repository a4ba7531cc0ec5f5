//! Bad input exits with 2 and one message that names the cause.

use serde_json::json;

use crate::common::{Desk, repeated};

const GIVEN: &str = "audit data.csv --protected sex --decision y --selected yes";
const TRAIN: &str = "audit data.csv --protected sex --outcome y --positive yes --features x";

fn people(outcomes: &[&str], count: usize) -> Desk {
    let line = |n: usize| {
        format!("P{n},{},{},{}\n", ["F", "M", "M"][n % 3], n % 7, outcomes[n % outcomes.len()])
    };
    Desk::with((0..count).map(line).fold("id,sex,x,y\n".to_owned(), |text, line| text + &line))
}

#[test]
fn a_set_up_that_does_not_fit_the_file() {
    let desk = people(&["yes", "no"], 100);
    Desk::with("").refuses(GIVEN, &["empty"]);
    desk.refuses("audit absent.csv --protected sex", &["absent.csv"]);
    desk.refuses("audit data.csv --protected sx", &["“sx”", "“sex”"]);
    desk.refuses("audit data.csv --protected id", &["“id”", "identif"]);
    desk.refuses(
        "audit data.csv --protected sex --decision y --selected hired",
        &["“hired”", "“y”"],
    );
    people(&["yes"], 100).refuses(TRAIN, &["only one class"]);
    people(&["yes", "no"], 6).refuses(TRAIN, &["fold"]);
    let three = people(&["yes", "no", "withdrew"], 99);
    three.refuses(TRAIN, &["“withdrew”"]);
    assert_eq!(
        three.audit("--protected sex --decision y --selected yes --leave-out withdrew")["data"]["rows_used"],
        66
    );
}

#[test]
fn a_recipe_whose_columns_or_values_are_not_in_the_file() {
    let desk = people(&["yes", "no"], 100);
    for (recipe, name) in [
        (json!({"filters": [{"column": "site", "keep": ["a"]}]}), "“site”"),
        (json!({"filters": [{"column": "sex", "keep": ["Woman"]}]}), "“Woman”"),
        (json!({"protected": [{"column": "sex", "reference": "Woman"}]}), "“Woman”"),
        (json!({"read": {"columns": {"zip": {"kind": "text"}}}}), "“zip”"),
    ] {
        desk.write("recipe.json", recipe.to_string());
        desk.edit_recipe(|recipe| recipe["format"] = json!(1));
        desk.refuses(&format!("{GIVEN} --recipe recipe.json"), &[name]);
    }
}

#[test]
fn a_bad_cell_stops_only_an_audit_that_uses_it_and_the_hint_settles_it() {
    let desk =
        Desk::with(repeated("sex,score,y", &[("F,1,yes", 20), ("M,9,no", 20), ("M,nine,no", 1)]));
    desk.printed(GIVEN);
    let scored = "audit data.csv --protected sex --score score --threshold 5";
    desk.refuses(scored, &["Row 42", "“score”", "--missing \"nine\""]);
    desk.printed(&format!("{scored} --missing nine"));

    let desk = Desk::with(repeated("sex,y", &[("F,yes", 20), ("M,no", 20), ("Total,40", 1)]));
    desk.refuses(GIVEN, &["Row 42", "--totals drop"]);
    assert_eq!(desk.audit("--protected sex --totals drop")["data"]["rows_used"], 40);
}

#[test]
fn a_damaged_later_or_out_of_range_recipe() {
    let desk = people(&["yes", "no"], 100);
    for (recipe, cause) in [
        ("", "damaged"),
        (r#"{"format": 1, "seed": "#, "damaged"),
        (r#"{"format": 1, "protectd": []}"#, "protectd"),
        (&"[".repeat(100_000), "damaged"),
        (r#"{"format": 2, "protected": 7}"#, "format 2"),
        (r#"{"format": 1, "training": {"runs": 0}}"#, "runs is out of range"),
        (r#"{"format": 1, "training": {"runs": 1000000}}"#, "runs is out of range"),
        (r#"{"format": 1, "training": {"grids": {"lr": {"c": [-1]}}}}"#, "range"),
        (r#"{"format": 1, "training": {"grids": {"knn": {"k": [0]}}}}"#, "range"),
    ] {
        desk.write("recipe.json", recipe);
        desk.refuses(&format!("{TRAIN} --recipe recipe.json"), &[cause]);
    }
}

#[test]
fn a_damaged_or_later_report() {
    let desk = people(&["yes", "no"], 100);
    let report = desk.printed(&format!("{GIVEN} --format json"));
    for (text, cause) in [
        (&report[..report.len() / 2], "damaged"),
        (&report.replace("\"gaps\":[", "\"gaps\":[7,"), "damaged"),
        (r#"{"format": 1}"#, "damaged"),
        (&report.replacen("\"format\":1", "\"format\":2", 1), "format 2"),
    ] {
        desk.write("report.json", text);
        desk.refuses("show report.json", &["report", cause]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn past_a_limit_the_refusal_needs_little_memory_or_time() {
    use crate::common::{BINARY, assert_refusal};

    let capped = |desk: &Desk, arguments: &str, parts: &[&str]| {
        let script = format!("ulimit -v 300000 && ulimit -t 5 && exec \"$0\" {arguments}");
        let mut shell = std::process::Command::new("sh");
        assert_refusal(
            &shell.args(["-c", &script, BINARY]).current_dir(desk.path("")).output().unwrap(),
            parts,
        );
    };
    let desk = people(&["yes", "no"], 100);
    // A sparse file, which takes no room on disk.
    std::fs::File::create(desk.path("huge")).unwrap().set_len(601_000_000).unwrap();
    capped(&desk, "audit huge --protected sex", &["limit of 600 MB"]);
    capped(&desk, "audit data.csv --recipe huge", &["limit of 5 MB"]);
    capped(&desk, "show huge", &["limit of 300 MB"]);

    let wide = Desk::with(format!("{}z\n", "a,".repeat(500_000)).repeat(5));
    capped(&wide, "audit data.csv --protected a", &["limit of 2,000"]);
    let classes: String = (0..60_000).map(|n| format!("c{},d{}\n", n % 5000, n % 499)).collect();
    capped(&Desk::with(format!("g,h\n{classes}")), "audit data.csv --protected g", &["“g”", "500"]);

    let mut workbook = include_bytes!("../fixtures/applicants.xlsx").to_vec();
    let size = workbook.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    workbook[size..size + 4].copy_from_slice(&4_000_000_000u32.to_le_bytes());
    capped(&Desk::with(workbook), "audit data.csv --protected zip", &["limit of 500 MB"]);
}
