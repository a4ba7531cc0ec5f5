//! Audits of existing decisions, on the inputs that trip other tools.

use serde_json::json;

use crate::common::{Desk, assert_near, position, repeated, row, rows};

const FLAGS: &str = "--protected g --outcome y --decision r";

#[test]
fn yes_and_no_give_the_same_gaps_as_ones_and_zeros() {
    let lines = [
        ("a,1,1", 9),
        ("a,1,0", 3),
        ("a,0,1", 2),
        ("a,0,0", 6),
        ("b,1,1", 2),
        ("b,1,0", 5),
        ("b,0,0", 13),
    ];
    let digits = repeated("g,y,r", &lines);
    let words = digits.replace('1', "yes").replace('0', "no");
    let report = Desk::with(digits).audit(&format!("{FLAGS} --positive 1"));
    assert_eq!(report["gaps"], Desk::with(words).audit(&format!("{FLAGS} --positive yes"))["gaps"]);
    assert_near(&row(&report, "gaps", json!({"measure": "independence"}))["value"], 0.45, 1e-12);
}

#[test]
fn a_group_without_positives_gives_a_perfect_classifier_no_gap() {
    let lines = [("a,1,1", 5), ("a,0,0", 5), ("b,1,1", 3), ("b,0,0", 7), ("c,0,0", 10)];
    let report = Desk::with(repeated("g,y,r", &lines)).audit(&format!("{FLAGS} --positive 1"));
    let gap = row(&report, "gaps", json!({"measure": "tpr"}));
    assert_eq!((&gap["value"], &gap["left_out"]), (&json!(0.0), &json!(["c"])));
}

#[test]
fn the_groups_add_up_to_the_total_with_the_missing_one() {
    let lines = [("a,1,1", 5), ("b,0,0", 7), (",1,0", 2), ("NA,0,1", 1), ("a,1,", 4)];
    let report = Desk::with(repeated("g,y,r", &lines)).audit(&format!("{FLAGS} --positive 1"));
    assert_eq!(row(&report, "groups", json!({"group": "(missing)"}))["n"], 3.0);
    let total: f64 =
        rows(&report, "groups", json!({})).iter().flat_map(|group| group["n"].as_f64()).sum();
    assert_eq!((total, &report["data"]["rows_used"]), (15.0, &json!(15)));
    assert_eq!(report["data"]["left_out"][0]["rows"], 4);
}

#[test]
fn outcomes_known_only_for_the_accepted_leave_independence_unchanged() {
    let desk = Desk::sample("compas");
    desk.edit_rows(|header, rows| {
        let (score, outcome) =
            (position(header, "decile_score"), position(header, "two_year_recid"));
        let flagged = rows.iter_mut().filter(|row| row[score].parse::<u8>().unwrap() > 4);
        flagged.for_each(|row| row[outcome].clear());
    });
    let report = desk.audit("--recipe recipe.json --protected race");
    let gap = |measure| row(&report, "gaps", json!({"measure": measure}));
    assert_near(&gap("independence")["value"], 0.2480, 1e-4);
    assert_near(&gap("npv")["value"], 0.1528, 1e-4);
    for measure in ["tpr", "fpr", "ppv", "oae"] {
        assert!(gap(measure)["value"].is_null() && gap(measure)["reason"].is_string(), "{measure}");
    }
}

#[test]
fn a_single_group_is_the_strongest_warning_and_no_error() {
    let data = repeated("g,y,r", &[("a,1,1", 5), ("a,0,0", 5), ("a,0,1", 2)]);
    let report = Desk::with(data).audit(&format!("{FLAGS} --positive 1"));
    let flagged = rows(&report, "balance", json!({"value": 0.0, "higher_risk": true}));
    assert_eq!(flagged.len(), 8);
    let gaps = rows(&report, "gaps", json!({}));
    assert!(
        !gaps.is_empty()
            && gaps.iter().all(|gap| gap["value"].is_null() && gap["reason"].is_string())
    );
}

#[test]
fn an_intersection_equals_an_audit_of_the_combined_column() {
    let desk = Desk::sample("compas");
    desk.edit_rows(|header, rows| {
        let (race, sex) = (position(header, "race"), position(header, "sex"));
        header.push("both".into());
        rows.iter_mut().for_each(|row| row.push(format!("{} {}", row[race], row[sex])));
    });
    let [crossed, combined] = ["race*sex", "both"].map(|attribute| {
        let report = desk.audit(&format!("--recipe recipe.json --protected {attribute}"));
        let fields = [
            ("balance", "value"),
            ("gaps", "value"),
            ("comparisons", "p_holm"),
            ("impact", "ratio"),
        ];
        let sorted = |(table, field): (&str, &str)| {
            let mut values: Vec<_> = rows(&report, table, json!({}))
                .iter()
                .flat_map(|row| row[field].as_f64())
                .collect();
            values.sort_by(f64::total_cmp);
            values
        };
        fields.map(sorted).concat()
    });
    assert!(crossed.len() > 50 && crossed.len() == combined.len());
    crossed
        .into_iter()
        .zip(combined)
        .for_each(|(one, other)| assert_near(&one.into(), other, 1e-12));
}

#[test]
fn a_saved_recipe_and_a_saved_report_give_the_same_audit_again() {
    let desk = Desk::sample("compas");
    let flags =
        "--protected sex --outcome two_year_recid --positive 1 --score decile_score --threshold 4";
    assert_eq!(desk.printed(&format!("audit data.csv {flags} --save-recipe saved.json")), "");
    let report = desk.audit(flags);
    assert_eq!(desk.audit("--recipe saved.json"), report);
    desk.write("report.json", report.to_string());
    assert_eq!(desk.printed("show report.json"), desk.printed(&format!("audit data.csv {flags}")));
}
