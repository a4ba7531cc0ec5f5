//! Lenders' audits: groups known as probabilities, prices, matched pairs and alternatives.

use serde_json::{Value, json};

use crate::common::{Desk, accused, assert_fields, assert_near, parse_csv, position, row, rows};

const LENDING: &str =
    "--job lending --protected sex --probabilities race=p_white,p_black,p_hispanic,p_api";
const BOOKED: &str = "--protected race --score model_score --threshold 0.7 --inclusive --outcome repaid --positive-is good";

fn claim<'a>(report: &'a Value, group: &str, quantity: &str) -> &'a Value {
    row(report, "claims", json!({"group": group, "quantity": quantity, "stratum": null}))
}

fn alternatives(desk: &Desk, flags: &str) -> Value {
    serde_json::from_str(&desk.printed(&format!("alternatives data.csv {flags} --format json")))
        .unwrap()
}

#[test]
fn probable_groups_agree_with_statsmodels() {
    let (desk, expected) = Desk::of_fixture("models");
    let report = desk.audit("--probabilities race=p_a,p_b --decision approved --adjust chance --linear chance --positive-is good");
    let (raw, expected) = (claim(&report, "p_b", "independence"), |name: &str| {
        expected["probable"][name].as_f64().unwrap()
    });
    assert_near(&raw["difference"], expected("difference"), 1e-9);
    assert_near(&raw["high"], expected("difference") + 1.96 * expected("error"), 0.003);
    assert_near(&raw["by_weighting"], expected("by_weighting"), 1e-9);
    assert_near(&claim(&report, "p_b", "adjusted")["odds_ratio"], expected("odds_ratio"), 1e-6);
}

#[test]
fn approvals_and_prices_in_the_lending_engagement() {
    let desk = Desk::of_case("engagements/lending.csv");
    let approvals = desk.audit(&format!("{LENDING} --decision action --selected Originated --leave-out Withdrawn --adjust fico,dti,ltv --linear fico,dti,ltv --id loan_id --save-pairs pairs.csv"));
    assert!(approvals["summary"].as_str().unwrap().starts_with("Black people were approved less often than White people, by an estimated 7.7 to 26.1 points."));
    assert_near(&claim(&approvals, "p_black", "adjusted")["odds_ratio"], 0.50, 0.005);
    assert_eq!(accused(&approvals), ["p_black"]);

    let pairs = parse_csv(&desk.read("pairs.csv"));
    let [refused, accepted] =
        ["refused index", "accepted index"].map(|name| position(&pairs[0], name));
    let index = |cell: &String| cell.parse::<f64>().unwrap();
    assert!(
        pairs.len() > 100
            && pairs[1..].iter().all(|pair| index(&pair[refused]) >= index(&pair[accepted]))
    );
    assert!(!approvals.to_string().contains(&pairs[1][0]));

    let prices =
        desk.audit(&format!("{LENDING} --amount apr --adjust fico,ltv,product --loan loan_amount"));
    assert!(prices["summary"].as_str().unwrap().contains("15.3 basis points"));
    assert_eq!(accused(&prices), ["p_hispanic"]);
}

#[test]
fn the_champion_is_fairer_and_no_less_accurate_without_its_proxy() {
    let flags = format!(
        "{LENDING} --score pd_champion --threshold 0.15 --outcome default_24m --positive-is bad"
    );
    let report = alternatives(&Desk::of_case("engagements/lending.csv"), &flags);
    let chosen = row(
        &report,
        "alternatives",
        json!({"chosen": true, "verdict": "fairer", "drops_nothing_useful": true}),
    );
    assert_eq!(chosen["name"], "The score “pd_champion” without “zip_index”");
    assert!(rows(&report, "findings", json!({"group": "p_api"})).is_empty());
}

#[test]
fn ratios_are_over_all_applicants_and_no_protected_column_is_a_feature() {
    let report = alternatives(&Desk::of_case("models/booked-only.csv"), BOOKED);
    assert_fields(
        row(&report, "alternatives", json!({"baseline": true})),
        &json!({"ratio": 0.584, "acceptance": 0.572}),
        0.002,
    );
    let dropped = rows(&report, "alternatives", json!({}))
        .iter()
        .map(|it| it["dropped"].to_string())
        .collect::<String>();
    assert!(
        dropped.contains("area_index") && !dropped.contains("sex") && !dropped.contains("\"age")
    );
}

#[test]
fn a_feature_that_gives_the_outcome_away_is_asked_about() {
    Desk::of_case("models/leak.csv").refuses(
        &format!("alternatives data.csv {BOOKED}"),
        &["“days_past_due”", "--not-features"],
    );
}

#[test]
fn a_rival_has_its_own_direction_and_scale() {
    let (desk, _) = Desk::of_fixture("models");
    let flags = "--protected group --score chance --threshold 0.3 --outcome outcome --positive-is bad --derive points=800-500*[chance] --rival points";
    desk.refuses(&format!("audit data.csv {flags}"), &["--rival-direction \"points=low\""]);
    let report = desk.audit(&format!("{flags} --rival-direction points=low"));
    let rivals = rows(&report, "rivals", json!({}));
    assert!(
        !rivals.is_empty()
            && rivals.iter().all(|it| it["verdict"] != "fairer" && it["verdict"] != "less_fair")
    );
    assert!(!rows(&report, "rival_cutoffs", json!({"score": "points"})).is_empty());
}
