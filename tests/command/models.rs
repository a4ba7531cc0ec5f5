//! Models' and datasets' audits. `fixtures/make_models.py` and the cases' authors give the figures.

use serde_json::{Value, json};

use crate::common::{Desk, accused, assert_fields, assert_near, position, repeated, row, rows};

const AB: &str = "--protected group --reference group=a --positive-is good";

fn whole<'a>(report: &'a Value, group: &str, quantity: &str) -> &'a Value {
    let pattern = json!({"group": group, "quantity": quantity, "stratum": null, "period": null});
    rows(report, "claims", pattern).into_iter().find(|it| !it["p"].is_null()).unwrap()
}

#[track_caller]
fn assert_says(report: &Value, parts: &[&str]) {
    let summary = report["summary"].as_str().unwrap();
    assert!(parts.iter().all(|part| summary.contains(part)), "no {parts:?} in: {summary}");
}

#[test]
fn estimates_and_their_errors_agree_with_other_programs() {
    let (desk, expected) = Desk::of_fixture("models");
    for (kind, flags) in [
        ("scores", "--score chance --outcome outcome"),
        ("errors", "--prediction predicted --outcome actual"),
    ] {
        let report = desk.audit(&format!("{AB} {flags}"));
        for (quantity, expected) in expected[kind].as_object().unwrap() {
            let claim = whole(&report, "b", quantity);
            ["value", "against_value"]
                .iter()
                .for_each(|it| assert_near(&claim[it], expected[it].as_f64().unwrap(), 1e-6));
            let [low, high] = ["low", "high"].map(|end| claim[end].as_f64().unwrap());
            let z = 1.962 * (high + low).abs() / (high - low);
            assert_near(&json!(z / expected["z"].as_f64().unwrap()), 1.0, 0.003);
        }
    }
}

#[test]
fn pairs_surveys_and_strata_agree_with_other_programs() {
    let (desk, expected) = Desk::of_fixture("models");
    let audit = |flags: &str| desk.audit(&format!("{AB} {flags}"));
    assert_fields(
        whole(&audit("--amount rating --pair case"), "b", "mean"),
        &expected["paired_ratings"],
        1e-7,
    );
    assert_fields(
        whole(&audit("--decision hired --pair case"), "b", "independence"),
        &expected["paired_decisions"],
        1e-9,
    );
    let survey =
        audit("--decision hired --weight weight --survey-strata stratum --survey-clusters cluster");
    assert_fields(whole(&survey, "b", "independence"), &expected["survey"], 1e-7);
    let within = audit("--decision hired --within stratum");
    assert_near(
        &row(&within, "adjusted", json!({"group": "b"}))["rate_ratio"],
        expected["rate_ratio"].as_f64().unwrap(),
        1e-9,
    );
}

#[test]
fn a_numeric_prediction_has_errors_by_group() {
    let report = Desk::of_case("models/regression-error.csv")
        .audit("--protected group --prediction predicted --outcome actual");
    assert_fields(
        whole(&report, "B", "absolute_error"),
        &json!({"value": 9.54, "against_value": 1.62}),
        0.005,
    );
    assert_eq!(accused(&report), ["B"]);
}

#[test]
fn paired_ratings_show_what_unpaired_ones_cannot() {
    let desk = Desk::of_case("models/paired-ratings.csv");
    let flags = "--protected group --amount rating --pair template --positive-is good";
    let report = desk.audit(flags);
    assert_near(&whole(&report, "B", "mean")["difference"], -2.87, 0.005);
    assert!(whole(&report, "B", "mean")["p"].as_f64() < Some(1e-15));
    desk.edit_rows(|_, rows| drop(rows.remove(3)));
    desk.refuses(&format!("audit data.csv {flags}"), &["“t2”", "--drop"]);
}

#[test]
fn a_rare_event_leads_with_its_ratio_within_strata() {
    let report = Desk::of_case("models/age-standardised.csv").audit("--protected group --within age_band --selected-count deaths --count population --positive-is bad");
    assert_near(&row(&report, "adjusted", json!({"group": "B"}))["rate_ratio"], 2.0, 1e-9);
    assert_says(
        &report,
        &["On average within each “age_band”, people with group “B”", "2 times the rate"],
    );
}

#[test]
fn a_risk_in_per_cent_is_judged_as_a_probability_and_a_mark_is_not() {
    let (desk, expected) = Desk::of_fixture("models");
    desk.edit_rows(|header, rows| {
        let chance = position(header, "chance");
        header.extend(["Risk_%".into(), "mark".into()]);
        for row in rows {
            let per_cent = (100.0 * row[chance].parse::<f64>().unwrap()).to_string();
            row.extend([per_cent.clone(), per_cent]);
        }
    });
    let audit = |score: &str| desk.audit(&format!("{AB} --outcome outcome --score {score}"));
    for report in [audit("Risk_%"), audit("mark --is-probability")] {
        for (quantity, expected) in expected["scores"].as_object().unwrap() {
            let value = expected["value"].as_f64().unwrap();
            assert_near(&whole(&report, "b", quantity)["value"], value, 1e-6);
        }
    }
    let unsure = audit("mark");
    assert!(rows(&unsure, "claims", json!({"quantity": "observed_to_expected"})).is_empty());
    assert!(unsure["notes"].to_string().contains("its calibration is not judged"));
}

#[test]
fn bad_input_gets_the_way_out() {
    let (desk, _) = Desk::of_fixture("models");
    let refuses =
        |flags: &str, parts: &[&str]| desk.refuses(&format!("audit data.csv {AB} {flags}"), parts);
    refuses("--score rating --outcome outcome --is-probability", &["outside 0 to 1"]);
    refuses("--decision hired --survey-strata stratum --survey-clusters stratum", &["“stratum”"]);
    refuses(
        "--decision hired --derive alone=[stratum]*2 --survey-strata stratum --survey-clusters alone",
        &["needs two clusters", "Merge"],
    );
    refuses("--decision hired --probabilities race=p_a,chance", &["Row 2", "must sum to 1"]);
    Desk::with(repeated(
        "g,called,truth",
        &[("a,cat,cat", 20), ("b,dog,dog", 20), ("b,bird,dog", 2)],
    ))
    .refuses(
        "audit data.csv --protected g --prediction called --outcome truth",
        &["“bird”", "--drop"],
    );
}

#[test]
fn the_hospital_engagement() {
    let desk = Desk::of_case("engagements/hospital.csv");
    let audit = |flags: &str| desk.audit(&format!("--job model --protected race,sex {flags}"));
    let risk = audit(
        "--score readmit_prob --outcome readmitted --positive-is good --period discharge_date",
    );
    assert_fields(
        whole(&risk, "Black", "observed_to_expected"),
        &json!({"value": 1.657, "against_value": 1.004}),
        5e-4,
    );
    for (period, auc) in [("2025 Q3", 0.56), ("2025 Q4", 0.49)] {
        assert_near(
            &row(
                &risk,
                "claims",
                json!({"group": "Hispanic", "quantity": "auc", "period": period}),
            )["value"],
            auc,
            0.005,
        );
    }
    assert_says(&risk, &["1.66 times as often", "There is a break: the AUC", "2025 Q3 onwards"]);
    assert_eq!(accused(&risk), ["Black", "Hispanic"]);

    let stay = audit("--prediction pred_los --outcome actual_los");
    assert_says(&stay, &["0.6885 too low for women, against 0.0050 too low for men"]);
    assert_eq!(accused(&stay), ["F"]);

    let triage = audit("--prediction triage_model --outcome triage_true");
    assert_says(&triage, &["Asian people were put in too low a class", "20.0% against 7.9%"]);
    assert_eq!(accused(&triage), ["Asian"]);
}

#[test]
fn the_training_set_engagement() {
    let desk = Desk::of_case("engagements/training-set.parquet");
    let flags = "--protected sex,age,origin --outcome label --population sex=female:0.51,male:0.49";
    let report = desk.audit(&format!("--job dataset {flags}"));
    assert_eq!((&report["models"], &report["data"]["duplicates"]), (&json!([]), &json!(900)));
    assert_says(
        &report,
        &[
            "39.4% against 2.9%",
            "own labels",
            "30% of the file and 51% of the population",
            "“part_time” gives sex away",
            "aged 60 and over",
            "900 rows",
        ],
    );
    let record = desk.printed(&format!("audit data.csv {flags} --format record"));
    for part in ["article 10(2)(f)", "no certificate", "39.4% against 2.9%", ">845<"] {
        assert!(record.contains(part), "{part}");
    }
}

#[test]
fn the_simulated_samples_name_what_was_planted() {
    for (sample, planted) in [
        ("loans", &["p_black"][..]),
        ("readmissions", &["Black"]),
        ("training-set", &["Women", "migrant"]),
    ] {
        assert_eq!(accused(&Desk::sample(sample).audit("--recipe recipe.json")), planted);
    }
}
