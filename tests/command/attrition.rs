//! Candidates who pass a stage, and then withdraw or still wait.

use serde_json::{Value, json};

use crate::common::{Desk, row, rows};

/// Of 2,000 of each sex, `screened` in ten pass the screen, `withdrawn` in ten of those leave, and
/// half of the rest get an offer. Women come first.
fn audit(screened: [usize; 2], withdrawn: [usize; 2]) -> Value {
    let line = |row: usize| {
        let (sex, place) = (row % 2, row / 2);
        let stages = match place {
            _ if place % 10 >= screened[sex] => "Fail,",
            _ if place / 10 % 10 < withdrawn[sex] => "Pass,Withdrew",
            _ => ["Pass,Pass", "Pass,Fail"][place / 100 % 2],
        };
        format!("{},{stages}\n", ["F", "M"][sex])
    };
    Desk::with("sex,screen,offer\n".to_owned() + &(0..4_000).map(line).collect::<String>()).audit(
        "--protected sex --stages screen,offer --selected Pass --not-selected Fail --leave-out Withdrew --positive-is good",
    )
}

fn bottom_line(report: &Value) -> &Value {
    &row(report, "claims", json!({"quantity": "independence", "stage": null, "to_reference": true}))
        ["verdict"]
}

#[test]
fn uneven_withdrawals_make_no_finding() {
    let report = audit([5, 5], [4, 0]);
    assert!(rows(&report, "findings", json!({})).is_empty() && bottom_line(&report).is_null());
    assert!(report["summary"].as_str().unwrap().contains("Go by the single stages"));
}

#[test]
fn uneven_withdrawals_clear_no_gap() {
    // The bottom lines are 20.0% and 20.6%, although men pass the screen far more often.
    let report = audit([4, 7], [0, 7]);
    assert!(bottom_line(&report).is_null());
    assert_eq!(row(&report, "findings", json!({"criterion": "stage"}))["group"], "F");
}

#[test]
fn even_withdrawals_leave_the_bottom_line_judged() {
    assert_eq!(bottom_line(&audit([3, 5], [3, 3])), "disparity");
}

#[test]
fn offers_that_are_turned_down_are_a_question() {
    // Two in five of each sex get an offer, and half of those women decline it.
    let line = |row: usize| {
        let step = ["Applied", "Applied", "Interview", "Offer", "Hired"][row / 2 % 5];
        format!(
            "{},{}\n",
            ["F", "M"][row % 2],
            if row % 2 == 1 && step == "Offer" { "Hired" } else { step }
        )
    };
    let desk = Desk::with("sex,step\n".to_owned() + &(0..1_000).map(line).collect::<String>());
    let flags =
        "--protected sex --stages step --positive-is good --stage-order Applied,Interview,Offer";
    desk.refuses(
        &format!("audit data.csv {flags},Hired"),
        &["follows “Offer”", "--selected \"Hired\"", "offers=step"],
    );
    let report = desk.audit(&format!("{flags} --selected Hired"));
    assert_eq!(row(&report, "groups", json!({"group": "F"}))["selected"], 200.0);
    assert!(rows(&report, "findings", json!({})).is_empty());
}
