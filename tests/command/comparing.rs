//! Stages, periods, rival scores, cut-offs, alternatives, and two reports side by side.

use serde_json::json;

use crate::common::*;

const MODELS: &str = "--protected race --reference race=White --score champion_pd --threshold 0.2 --outcome default --positive 1 --positive-is bad";

#[test]
fn the_hiring_engagement_names_each_gap_at_its_stage() {
    let desk = Desk::of_case("engagements/applications.csv");
    std::fs::copy(in_checkout("tests/cases/engagements/candidates.csv"), desk.path("people.csv"))
        .unwrap();
    let report = desk.audit(
        "--join people.csv --on candidate_id --person candidate_id --protected gender,race_ethnicity --select-all race_ethnicity=eeo-1 \
         --stages screen,interview,offer --selected Pass --selected Yes --positive-is good --within job_family",
    );
    for (stage, group, selected, n) in [
        ("screen", "Black or African American", 487.0, 1565.0),
        ("interview", "Hispanic or Latino", 254.0, 769.0),
    ] {
        assert_fields(
            row(&report, "stages", json!({"stage": stage, "group": group})),
            &json!({"selected": selected, "n": n}),
            0.0,
        );
        let found = row(
            &report,
            "findings",
            json!({"attribute": "race_ethnicity", "subject": stage, "stratum": null}),
        );
        assert_eq!((&found["group"], &found["against"]), (&json!(group), &json!("White")));
    }
    assert!(rows(&report, "findings", json!({"subject": "offer"})).is_empty());
    row(
        &report,
        "findings",
        json!({"subject": "screen", "stratum": "Engineering", "group": "Female"}),
    );
}

/// Women fail the test and men the interview, so that 30 in 100 of each get through.
const LEVEL_AT_THE_END: [(&str, usize); 6] = [
    ("F,yes,yes,hired", 60),
    ("F,yes,no,interviewed", 20),
    ("F,no,,applied", 120),
    ("M,yes,yes,hired", 60),
    ("M,yes,no,interviewed", 90),
    ("M,no,,applied", 50),
];

#[test]
fn a_level_bottom_line_hides_no_stage_however_the_stages_are_written() {
    let desk = Desk::with(repeated("sex,test,talk,furthest", &LEVEL_AT_THE_END));
    for (flags, [first, second]) in [
        ("--stages test,talk", ["test", "talk"]),
        ("--stages furthest --stage-order applied,interviewed,hired", ["applied", "interviewed"]),
    ] {
        let report =
            desk.audit(&format!("--protected sex --reference sex=M --positive-is good {flags}"));
        for (stage, ratio) in
            [(json!(first), 0.4 / 0.75), (json!(second), 0.75 / 0.4), (json!(null), 1.0)]
        {
            assert_near(
                &row(&report, "stages", json!({"stage": stage, "group": "F"}))["ratio"],
                ratio,
                1e-12,
            );
        }
        assert_eq!(row(&report, "findings", json!({"subject": first}))["group"], "F");
        assert_eq!(row(&report, "findings", json!({"subject": second}))["group"], "M");
        assert_eq!(report["findings"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn a_blank_after_a_pass_is_undecided_and_a_pass_after_a_failure_is_refused() {
    let with = |line| {
        Desk::with(repeated("sex,test,talk,furthest", &[&LEVEL_AT_THE_END[..], &[line]].concat()))
    };
    let report = with(("F,yes,,", 10)).audit("--protected sex --stages test,talk");
    for (stage, n) in [(json!("test"), 210.0), (json!("talk"), 80.0), (json!(null), 200.0)] {
        assert_eq!(row(&report, "stages", json!({"stage": stage, "group": "F"}))["n"], n);
    }
    let desk = with(("F,no,yes,withdrew", 1));
    desk.refuses(
        "audit data.csv --protected sex --stages test,talk",
        &["row 402 fails “test”", "order of the stages"],
    );
    desk.refuses(
        "audit data.csv --protected sex --stages furthest --stage-order applied,interviewed,hired",
        &["“withdrew”"],
    );
}

#[test]
fn the_two_model_engagement() {
    let desk = Desk::of_case("engagements/models.csv");
    let report = desk.audit(&format!("{MODELS} --rival challenger_pd --period quarter --features utilization,delinquencies,tenure,zip_risk,device_score,likes_jazz"));
    for (score, pooled, auc, quarters, drivers) in [
        (
            "champion_pd",
            0.608,
            0.7417,
            [0.633, 0.555, 0.618, 0.624],
            [("zip_risk", 0.0675), ("utilization", 0.0339)],
        ),
        (
            "challenger_pd",
            0.673,
            0.7470,
            [0.890, 0.686, 0.598, 0.518],
            [("device_score", 0.0475), ("utilization", 0.0336)],
        ),
    ] {
        let own = || json!({"score": score, "group": "Black"});
        assert_near(&row(&report, "rivals", own())["ratio"], pooled, 5.1e-4);
        assert_near(&row(&report, "rivals", own())["auc"], auc, 5.1e-5);
        for (period, ratio) in rows(&report, "periods", own()).into_iter().zip(quarters) {
            assert_near(&period["ratio"], ratio, 5.1e-4);
        }
        let share = |column: &str| {
            &row(&report, "drivers", json!({"target": score, "group": "Black", "column": column}))["contribution"]
        };
        drivers.into_iter().for_each(|(column, size)| assert_near(share(column), size, 5.1e-5));
        assert_near(share("likes_jazz"), 0.0, 0.001);
    }
    let p = |score: &str| &row(&report, "trends", json!({"score": score, "group": "Black"}))["p"];
    assert_near(p("champion_pd"), 0.85, 0.005);
    assert_near(p("challenger_pd"), 0.0, 1e-12);
    assert_eq!(row(&report, "findings", json!({"criterion": "trend"}))["subject"], "challenger_pd");
}

#[test]
fn the_trend_the_drift_and_delongs_test_agree_with_their_fixtures() {
    let (desk, expected) = Desk::of_fixture("adjusting");
    let report = desk.audit("--protected group --decision hired --score first --rival second --outcome outcome --period time");
    for trend in expected["trends"].as_array().unwrap() {
        let report = desk.audit(&format!(
            "--protected group --decision hired --period time {}",
            trend["flags"].as_str().unwrap()
        ));
        assert_fields(
            row(&report, "trends", json!({"group": "c"})),
            &json!({"slope": trend["slope"], "p": trend["p"]}),
            1e-6,
        );
    }
    assert_fields(
        row(&report, "rivals", json!({"group": "c", "score": "second"})),
        &expected["delong"],
        1e-9,
    );
    assert_near(
        &row(&report, "periods", json!({"group": "c", "score": "first", "period": "3"}))["drift"],
        expected["drift"].as_f64().unwrap(),
        1e-9,
    );
}

#[test]
fn dates_are_cut_into_periods() {
    let lines = [("a,1,2025-04-01", 3), ("b,0,2025-03-31", 2), ("a,0,2024-12-31", 4), ("b,1,", 1)];
    let desk = Desk::with(repeated("group,hired,day", &lines));
    for (by, expected) in [
        ("month", "2024-12 2025-03 2025-04"),
        ("quarter", "2024 Q4 2025 Q1 2025 Q2"),
        ("year", "2024 2025 2025"),
    ] {
        let report = desk
            .audit(&format!("--protected group --decision hired --period day --period-by {by}"));
        let periods: Vec<_> = rows(&report, "periods", json!({}))
            .iter()
            .map(|it| it["period"].as_str().unwrap())
            .collect();
        assert_eq!(periods.join(" "), expected);
        assert!(report["notes"].to_string().contains("missing in 1 row"));
    }
}

#[test]
fn a_laxer_cut_off_alone_is_not_fairer() {
    let desk = Desk::of_case("engagements/models.csv");
    desk.edit_rows(|header, rows| {
        let [champion, challenger] =
            ["champion_pd", "challenger_pd"].map(|name| position(header, name));
        rows.iter_mut().for_each(|row| row[challenger] = row[champion].clone());
    });
    let report = desk.audit(&format!("{MODELS} --rival challenger_pd=0.4"));
    let rival = row(&report, "rivals", json!({"score": "challenger_pd", "group": "Black"}));
    assert!(rival["low"].as_f64().unwrap() > 0.1);
    assert_near(&rival["matched_difference"], 0.0, 1e-9);
    assert_eq!(rival["verdict"], "cannot_tell");
}

#[test]
fn the_cut_off_curve_needs_no_outcomes() {
    let desk = Desk::with(repeated(
        "group,score",
        &[("a,3", 18), ("a,2", 6), ("a,1", 6), ("b,3", 9), ("b,2", 3), ("b,1", 18)],
    ));
    let curve = |side: &str| {
        row(
            &desk.audit(&format!("--protected group --score score --positive-is {side}")),
            "cutoffs",
            json!({"group": "b"}),
        )
        .clone()
    };
    let good = curve("good");
    assert_eq!(
        [&good["thresholds"], &good["accepted"], &good["ratios"]],
        [&json!([3.0, 2.0, 1.0]), &json!([0.45, 0.6, 1.0]), &json!([0.5, 0.5, 1.0])]
    );
    assert_eq!(curve("bad")["rates"], json!([0.6, 0.7, 1.0]));
}

#[test]
fn two_reports_are_set_side_by_side() {
    let desk = Desk::of_case("engagements/models.csv");
    desk.write("old.json", desk.audit(MODELS).to_string());
    desk.write("new.json", desk.audit(&MODELS.replace("champion", "challenger")).to_string());
    let text = desk.printed("compare old.json new.json");
    let line = |start: &str| {
        text.lines()
            .find(|line| line.trim_start().starts_with(start))
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>()
    };
    assert_eq!(line("score › column")[3..], ["champion_pd", "challenger_pd"]);
    assert_eq!([line("race       Black")[2], line("race       Black")[6]], ["0.602", "0.673"]);
    desk.refuses("compare old.json data.csv", &["not an Evenhand report"]);
}

#[test]
fn a_published_copy_rounds_every_count_in_a_slice() {
    let desk = Desk::with(repeated(
        "sex,test,talk,furthest",
        &[&LEVEL_AT_THE_END[..], &[("X,yes,no,", 4), ("X,no,,", 8)]].concat(),
    ));
    let report =
        desk.audit("--protected sex --stages test,talk --positive-is good --smallest-group 10");
    assert!(
        rows(&report, "stages", json!({}))
            .iter()
            .flat_map(|it| [&it["n"], &it["selected"]])
            .all(|count| count.as_f64().is_some_and(|it| it % 10.0 == 0.0))
    );
    assert!(rows(&report, "stages", json!({"group": "X", "stage": "talk"})).is_empty());
    assert!(!rows(&report, "findings", json!({"criterion": "stage"})).is_empty());
}
