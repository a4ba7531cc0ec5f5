//! Rivals, periods and alternatives, where the truth is known.

use super::{assert_at_least, each, files, *};

#[test]
fn equal_rivals_and_flat_periods() {
    let flags = "--protected group --score first --rival second --threshold 0 --outcome good --period wave --positive-is good";
    let all = reports_of(files(), "audit", flags, |random| {
        let line = |_| {
            let group = pick(random, &["a", "a", "b", "c"]);
            let merit = normal(random) - if group == "b" { 0.5 } else { 0.0 };
            let [first, second, truth] = [(); 3].map(|()| merit + 0.6 * normal(random));
            format!(
                "{group},{},{first:.3},{second:.3},{}\n",
                random.random_range(1..5),
                truth > 0.0
            )
        };
        "group,wave,first,second,good\n".to_owned() + &(0..1200).map(line).collect::<String>()
    });
    let has = |table: &'static str, holds: fn(&Value) -> bool| {
        move |report: &Value| rows(report, table, json!({})).into_iter().any(holds)
    };
    assert_rare(
        "equal rivals",
        &each(&all, has("rivals", |it| it["verdict"] == "fairer" || it["verdict"] == "less_fair")),
    );
    assert_rare(
        "equal AUCs",
        &each(&all, has("rivals", |it| it["auc_p"].as_f64().is_some_and(|p| p < 0.05))),
    );
    assert_rare("flat periods", &each(&all, has("trends", |it| it["verdict"] == "disparity")));
}

const SEARCH: &str = "--protected group --outcome good --positive-is good --models lr --variants baseline --tuning none --runs 1";

/// `bias` is how far the recorded outcome leans against one group, which `area` then gives away.
fn applicants(random: &mut Random, count: usize, bias: f64) -> String {
    let line = |row: usize| {
        let (is_b, skill) = (f64::from(row % 2 == 1), normal(random));
        let area = if bias > 0.0 { 3.0 * is_b } else { 0.0 } + normal(random);
        format!(
            "{},{skill:.2},{area:.2},{}\n",
            ["a", "b"][row % 2],
            1.5 * skill - bias * is_b + normal(random) > 0.0
        )
    };
    "group,skill,area,good\n".to_owned() + &(0..count).map(line).collect::<String>()
}

#[test]
fn a_search_with_nothing_to_find() {
    let all = reports_of(files(), "alternatives", SEARCH, |random| applicants(random, 400, 0.0));
    assert_rare(
        "nothing to find",
        &each(&all, |report| {
            !rows(report, "alternatives", json!({"verdict": "fairer"})).is_empty()
        }),
    );
}

/// Not in every file: by chance, dropping it can overshoot on the training rows.
#[test]
fn a_planted_proxy_is_dropped() {
    let all = reports_of(files(), "alternatives", SEARCH, |random| applicants(random, 6_000, 0.5));
    let found = |pattern: Value| {
        each(&all, |report| !rows(report, "alternatives", pattern.clone()).is_empty())
    };
    assert_at_least(
        "the proxy is dropped",
        0.93,
        &found(json!({"chosen": true, "dropped": ["area"]})),
    );
    assert_at_least(
        "the choice is fairer",
        0.8,
        &found(json!({"chosen": true, "verdict": "fairer"})),
    );

    let is_named = |report: &&Value| {
        !rows(report, "alternatives", json!({"dropped": ["area"], "verdict": "fairer"})).is_empty()
    };
    let report = all.iter().find(is_named).unwrap();
    assert_eq!(
        row(report, "alternatives", json!({"chosen": true}))["acceptance"],
        row(report, "alternatives", json!({"baseline": true}))["acceptance"]
    );
    let text = Desk::with(report.to_string()).printed("show data.csv");
    assert!(text.contains("fairer beyond chance") && text.contains("without “area”"), "{text}");
}
