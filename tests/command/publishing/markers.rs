//! Over every question and format: no byte tells of a hidden class, and each figure is the audit's.

use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use super::{assert_no_small_group, assert_nowhere, unit_of_gap, unit_of_side};
use crate::{
    common::{Desk, assert_near, row, rows},
    simulations::Random,
};

const QUESTIONS: [&str; 14] = [
    "audit --protected race,sex --prediction bonus --outcome pay --within job",
    "audit --protected race,sex --score score --outcome good --period year",
    "audit --job dataset --protected race,sex --outcome good",
    "audit --protected sex,race,sex*race",
    "audit --protected sex,race --decision hired",
    "audit --protected sex,race,sex*race --decision hired --outcome good --within job",
    "audit --protected race --decision hired --adjust years --period year",
    "audit --protected sex,race --stages screened,hired --within job --period year",
    "audit --protected sex*race --score score --threshold 0.5 --outcome good --rival rival",
    "audit --protected race,sex --score score --within job --adjust years",
    "audit --protected sex,race --amount pay --bonus bonus --within job --adjust years",
    "audit --protected race,sex*race --amount pay --log --adjust job",
    "mitigate --protected race --score score --threshold 0.5 --outcome good --method parity,odds,reweighing --features years",
    "audit --protected race,sex --outcome good --features years,score,job --models lr --runs 2 --tuning none",
];
/// The hidden classes' names, and the digits of their members' pay and bonus.
const MARKERS: [&str; 6] = ["zqx", "7731.7", "7,731", "7,732", "4271.1", "4,271"];

fn file(random: &mut Random) -> String {
    let mut text =
        String::from("sex,race,job,year,years,score,rival,good,screened,hired,pay,bonus\n");
    let few = [random.random_range(1..10), random.random_range(1..10), 1];
    for person in 0..random.random_range(400..600) {
        let mut pick = |names: &[&'static str]| names[random.random_range(0..names.len())];
        let mut classes = [pick(&["Women", "Men"]), pick(&["a", "a", "b", "c"]), pick(&["x", "y"])];
        let year = pick(&["2022", "2023", "2024"]);
        let hidden = (0..3).find(|&column| person / 10 == column && person % 10 < few[column]);
        hidden
            .into_iter()
            .for_each(|column| classes[column] = ["Zqxsex", "Zqxrace", "Zqxjob"][column]);
        let score = random.random::<f64>() * if classes[1] == "b" { 0.7 } else { 1.0 };
        let screened = random.random_bool(0.3 + 0.7 * score);
        let results = [random.random_bool(score), screened, screened && random.random_bool(score)];
        let amounts = match hidden {
            Some(_) => "7731.77,4271.19".into(),
            None => format!("{:.2},{}", 20.0 + 30.0 * score, random.random_range(0..3) * 100),
        };
        text += &format!(
            "{},{year},{},{score:.3},{:.3},{},{amounts}\n",
            classes.join(","),
            random.random_range(0..20),
            random.random::<f64>(),
            results.map(|it| u8::from(it).to_string()).join(",")
        );
    }
    text
}

fn assert_rounded(published: &Value, own: &Value, unit: f64) {
    if !published.is_null() {
        assert_near(published, own.as_f64().unwrap(), unit / 2.0 + 1e-9);
    }
}

/// Returns how many of the copy's claims have a verdict.
fn checked_claims(copy: &Value, audit: &Value) -> usize {
    let base = copy["data"]["rounded_to"].as_f64().unwrap_or(0.0);
    let claims = rows(copy, "claims", json!({}));
    for &claim in &claims {
        // One whose other side is hidden has only the group's own figure.
        let Some(&own) = rows(audit, "claims", json!({"id": claim["id"]})).first() else {
            assert!(claim["difference"].is_null() && claim["p"].is_null(), "{claim}");
            continue;
        };
        assert!(claim["verdict"].is_null() || claim["verdict"] == own["verdict"], "{claim}");
        assert_rounded(&claim["difference"], &own["difference"], unit_of_gap(claim));
        assert_rounded(&claim["p"], &own["p"], own["p"].as_f64().unwrap_or(0.0));
        for side in 0..2 {
            let [shown, whole] = [claim, own].map(|it| &it["sides"][side]);
            assert_rounded(&shown["value"], &whole["value"], unit_of_side(claim, own, side));
            ["people", "hits", "misses"]
                .iter()
                .for_each(|count| assert_rounded(&shown[count], &whole[count], base));
        }
        if let Some((low, high)) = claim["low"].as_f64().zip(claim["high"].as_f64()) {
            assert!(
                Some(low - 1e-9) <= own["low"].as_f64()
                    && own["high"].as_f64() <= Some(high + 1e-9)
            );
        }
        if let [Some(shown), Some(whole)] = [claim, own].map(|it| it["ratio"]["value"].as_f64()) {
            assert!(
                (shown < 0.8) == (whole < 0.8 - 1e-12) && (shown - whole).abs() <= 0.2,
                "{claim}"
            );
        }
    }
    claims.iter().filter(|it| !it["verdict"].is_null()).count()
}

fn check_counts(copy: &Value, audit: &Value) {
    let base = copy["data"]["rounded_to"].as_f64().unwrap_or(0.0);
    assert_rounded(&copy["data"]["rows_used"], &audit["data"]["rows_used"], base);
    let tables = [
        ("classes", ["attribute", "class", "run"], &["count"][..]),
        ("groups", ["attribute", "group", "run"], &["n", "selected", "tp", "fp", "tn", "fn"]),
    ];
    for (table, keys, counts) in tables {
        for shown in rows(copy, table, json!({})) {
            let key = keys.iter().map(|&key| (key.to_owned(), shown[key].clone())).collect();
            let own = row(audit, table, Value::Object(key));
            counts.iter().for_each(|count| assert_rounded(&shown[count], &own[count], base));
        }
    }
}

#[test]
fn no_export_tells_of_a_hidden_class_and_no_figure_changes() {
    let (mut random, mut judged) = (Random::seed_from_u64(22), 0);
    for question in QUESTIONS {
        let desk = Desk::with(file(&mut random));
        let command =
            question.replacen(' ', " data.csv --positive-is good --confirm codes=pay ", 1);
        let hiding = format!("{command} --smallest-group 10");
        assert_nowhere(&desk, &hiding, &MARKERS);

        let copy = desk.json("copy.json");
        let audit = desk.printed(&format!("{command} --format json"));
        assert!(audit.contains("Zqx"));
        let audit = serde_json::from_str(&audit).unwrap();
        assert_no_small_group(&copy);
        check_counts(&copy, &audit);
        judged += checked_claims(&copy, &audit);
    }
    assert!(judged > 300, "{judged}");
}
