//! Formulas, numbered dates, packed files and joins to many rows.

use std::io::{Cursor, Write};

use evenhand_base::{Problem, Remedy};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{check, labels, options, show, shown, table};
use crate::{Files, Formula, ReadOptions, Table};

const STAFF: &str = "pay,hours,cur,born,Bonus [EUR]\n100,40,EUR,1986-03-31,5\n90,0,pln,1986-04-01,\n,20,,2000-02-29,7\n";

fn made(formula: &str) -> Result<String, Problem> {
    let formulas = vec![Formula { name: "x".into(), formula: formula.into() }];
    let table = Table::read(STAFF.into(), &ReadOptions { formulas, ..ReadOptions::default() })?;
    table.column("x").map(|_| labels(&table, "x").join("|"))
}

#[test]
fn formulas_give_what_arithmetic_gives() {
    for (formula, expected) in [
        ("=[pay] / [HOURS]", "2.5|_|_"),
        ("1 + 2 * 3 ^ 2 - -4 / 8", "19.5|19.5|19.5"),
        ("0.1 + 0.2", "0.3|0.3|0.3"),
        ("2 ^ -1 * 4", "2|2|2"),
        ("sum([pay]; [Bonus [EUR]])", "105|90|7"),
        ("[pay] + [Bonus [EUR]]", "105|_|_"),
        ("max([pay], 95) - min([hours], 10)", "90|95|_"),
        ("round(log(exp(2)) + log10([pay]), 2)", "4|3.95|_"),
        ("if([cur] = \"PLN\", [pay] / 4.5, [pay])", "100|20|_"),
        ("switch([cur], \"EUR\", 1)", "1|_|_"),
        ("if([hours] >= 35, \"full\", \"part\")", "full|part|part"),
        ("if([hours] > 0, [hours], \"\")", "40|_|20"),
        ("or([pay] > 95, [hours] = 20)", "yes|no|yes"),
        ("and([pay] > 95, not(isblank([hours])))", "yes|no|_"),
        ("years([born], \"2026-03-31\") >= 40", "yes|no|no"),
        ("years([born], \"2026-02-28\") < 26", "no|no|yes"),
        ("[born] + 1", "1986-04-01|1986-04-02|2000-03-01"),
        ("[born] - \"1986-03-30\"", "1|2|5084"),
    ] {
        assert_eq!(made(formula).as_deref(), Ok(expected), "{formula}");
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    for (formula, expected) in [
        ("[pay] / ", "at its end: a value is needed"),
        ("([pay] / 2", "at its end: an operator, a comma or a closing bracket"),
        ("2 * [huors]", "at character 5, “[huors]”: the file has no column “huors”"),
        ("2 * [cur]", "at character 5, “[cur]”: this is text, where a number is needed"),
        ("yeers([born], 1)", "Did you mean “years”?"),
        ("years([born], \"01/02/2026\")", "at character 15"),
        ("if([pay] > 1, 2)", "a value for yes and a value for no"),
        ("[x] + 1", "no column “x”"),
        (&"(".repeat(5_000), "too long"),
    ] {
        let message = made(formula).unwrap_err().message;
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_division_by_zero_and_a_value_that_never_occurs_are_noted() {
    let notes = |formula: &str| {
        let made = table(STAFF).try_formula("x", formula).unwrap().pop().unwrap();
        made.notes.iter().map(ToString::to_string).collect::<String>()
    };
    assert!(notes("[pay] / [hours]").contains("no value in 1 row"));
    assert!(notes("[cur] = \"PNL\"").contains("“PNL”"));
}

#[test]
fn dates_may_be_written_as_numbers() {
    check(&[
        ("hired,n\n20250131,1\n20241201,2\n", "{}", "hired@: 2025-01-31|2024-12-01; n#: 1|2"),
        (
            "start date,pay\n45688,45688\n45627,45627\n",
            "{}",
            "start date@: 2025-01-31|2024-12-01; pay#: 45688|45627",
        ),
        (
            "when,n\n45688,1\n",
            r#"{"columns": {"when": {"kind": "date"}}}"#,
            "when@: 2025-01-31; n#: 1",
        ),
        ("pay,n\n20000000,1\n20250131,2\n", "{}", "pay#: 20000000|20250131; n#: 1|2"),
    ]);
}

#[test]
fn a_keys_several_rows_become_one() {
    let joined = |many: &str| {
        let second = "id,day,sum,flag\n1,2025-01-02,10,no\n1,2025-03-01,5,yes\n1,2025-02-01,1,no\n2,2025-01-09,7,no\n";
        let files = Files { data: "id,sex\n1,F\n2,M\n3,F\n".into(), second: Some(second.into()) };
        show(&Table::open(
            files,
            &options(&format!(r#"{{"join": {{"on": ["id"], "many": {many}}}}}"#)),
            &[],
        )?)
    };
    assert!(joined("null").unwrap_err().remedies.contains(&Remedy::JoinSum));
    assert!(joined(r#""sum""#).unwrap().contains("sum#: 16|7|_"));
    assert!(joined(r#""any""#).unwrap().contains("flag: yes|no|_; has a match: yes|yes|no"));
    assert!(
        joined(r#"{"latest": "day"}"#)
            .unwrap()
            .contains("day@: 2025-03-01|2025-01-09|_; sum#: 5|7|_")
    );
}

#[test]
fn a_zip_of_several_tables_offers_the_choice() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [("a.csv", "x,y\n1,2\n"), ("b.csv", "x,y\n3,4\n"), ("notes.pdf", "%PDF")] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let bytes = zip.finish().unwrap().into_inner();
    assert_eq!(
        shown(&bytes, "{}").unwrap_err().remedies,
        ["a.csv", "b.csv"].map(|name| Remedy::Sheet(name.into()))
    );
    assert_eq!(shown(&bytes, r#"{"sheet": "b.csv"}"#).unwrap(), "x#: 3; y#: 4");
}
