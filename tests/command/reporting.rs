//! The overview, and the forms in which a report is saved.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::common::{Desk, assert_near, in_checkout, repeated, row, rows};

const HIRED: &str = "--decision hired --selected 1 --positive-is good";

#[test]
fn every_headlines_figures_are_those_of_its_table() {
    let (mut random, mut checked) = (Random::seed_from_u64(15), 0);
    for audit in 0..30 {
        let rates: Vec<[f64; 2]> = (0..3)
            .map(|_| [random.random_range(0.05..0.6), random.random_range(0.4..0.95)])
            .collect();
        let line = |_| {
            let (group, outcome, job) =
                (random.random_range(0..3), random.random_range(0..2), random.random_range(0..2));
            format!(
                "g{group},j{job},{outcome},{}\n",
                u8::from(random.random_bool(rates[group][outcome]))
            )
        };
        let desk = Desk::with("g,job,y,r\n".to_owned() + &(0..900).map(line).collect::<String>());
        let side = ["good", "bad"][audit % 2];
        let report = desk.audit(&format!(
            "--protected g --outcome y --decision r --positive 1 --positive-is {side} --within job"
        ));
        for finding in rows(&report, "findings", json!({})) {
            let headline = finding["headline"].as_str().unwrap();
            // Naming a stratum takes three words.
            let most_words = if finding["stratum"].is_null() { 20 } else { 23 };
            let gap = headline.split(", but ").next().unwrap().split(", though ").next().unwrap();
            assert!(gap.split_whitespace().count() <= most_words, "{headline}");
            let Some(rates) = finding["rate"].as_f64().zip(finding["against_rate"].as_f64()) else {
                continue;
            };
            for (field, rate) in [("group", rates.0), ("against", rates.1)] {
                assert_near(&rate_in_table(&report, finding, &finding[field]), rate, 1e-9);
            }
            // The sentence counts those who were wrongly passed over, to spare a double negative.
            let rates =
                if finding["measure"] == "npv" { (1.0 - rates.0, 1.0 - rates.1) } else { rates };
            let times = format!("{:.1} times", rates.0 / rates.1);
            assert!(headline.contains(&times) || !headline.contains(" times"), "{headline}");
            assert!(
                !headline.contains(if rates.0 > rates.1 { "less often" } else { "more often" }),
                "{headline}"
            );
            let percents =
                headline.split(' ').filter_map(|word| word.strip_suffix('%')?.parse::<f64>().ok());
            percents
                .zip([rates.0, rates.1])
                .for_each(|(shown, rate)| assert_near(&shown.into(), 100.0 * rate, 0.5001));
            checked += 1;
        }
    }
    assert!(checked > 60, "{checked}");
}

fn rate_in_table(report: &Value, finding: &Value, group: &Value) -> Value {
    let table = if finding["stratum"].is_null() { "comparisons" } else { "strata" };
    let all =
        rows(report, table, json!({"measure": finding["measure"], "stratum": finding["stratum"]}));
    all.iter()
        .find(|it| it["group"] == *group)
        .map_or(&all[0]["reference_rate"], |it| &it["rate"])
        .clone()
}

#[test]
fn the_terminal_gives_a_screen_unless_asked_for_everything() {
    let (desk, command) = (Desk::sample("hiring"), "audit data.csv --recipe recipe.json");
    let brief = desk.printed(command);
    assert!(
        brief.lines().count() <= 45
            && brief.contains("Black people")
            && brief.contains("Engineering"),
        "{brief}"
    );
    assert!(desk.printed(&format!("{command} --all")).contains("people of unknown category"));
}

#[test]
fn a_finding_can_fail_a_pipeline() {
    let code = |hired: usize, gate: &str| {
        let desk = Desk::with(repeated(
            "g,hired",
            &[("a,1", 500), ("a,0", 500), ("b,1", hired), ("b,0", 1000 - hired)],
        ));
        let output = desk.run(&format!("audit data.csv --protected g {HIRED} {gate}"));
        assert!(!output.stdout.is_empty());
        output.status.code().unwrap()
    };
    assert_eq!(
        [code(490, "--fail-on finding"), code(420, "--fail-on finding"), code(300, "")],
        [0, 1, 0]
    );
    assert_eq!([code(420, "--fail-below 0.8"), code(300, "--fail-below 0.8")], [0, 1]);
    Desk::with("g,hired\na,1\nb,0\n").refuses(
        "audit data.csv --protected g --decision hired --fail-below 0.8",
        &["--positive-is"],
    );
}

#[test]
fn a_workbook_keeps_numbers_as_numbers_and_text_as_text() {
    let desk = Desk::with(repeated("g,hired", &[("=1+1,1", 3), ("=1+1,0", 1), ("b,0", 4)]));
    let bytes = desk.run(&format!("audit data.csv --protected g {HIRED} --format xlsx")).stdout;
    let mut book = Xlsx::new(Cursor::new(bytes)).unwrap();
    let sheet = book.worksheet_range("impact").unwrap();
    let first = sheet.rows().nth(1).unwrap();
    assert_eq!(first[4..7], [Data::String("=1+1".into()), Data::Float(4.0), Data::Float(0.75)]);
    assert!(book.worksheet_formula("impact").unwrap().is_empty());
}

#[test]
fn the_cover_comments_and_choice_of_sections_reach_the_report() {
    let desk = Desk::sample("titanic");
    desk.edit_recipe(|recipe| {
        let attribute = recipe["protected"][0]["column"].as_str().unwrap().to_owned();
        recipe["report"] = json!({
            "client": "<Line & Co>", "omit": ["proxies"], "models": ["knn-baseline"],
            "names": {&attribute: "a plain name"}, "comments": {format!("{attribute}/sufficiency"): "Under review"},
        });
    });
    let html = desk
        .html("--recipe recipe.json --models lr,knn --variants baseline --tuning none --runs 2");
    for part in [
        "&lt;Line &amp; Co&gt;",
        "data.csv",
        "Comment: Under review",
        "a plain name",
        "Gaps: Nearest",
        "Contents",
    ] {
        assert!(html.to_lowercase().contains(&part.to_lowercase()), "{part}");
    }
    assert!(!html.contains(">Proxies</h2>"));
}

#[test]
fn the_public_summary_of_the_hiring_engagement() {
    let desk = Desk::of_case("engagements/applications.csv");
    desk.write(
        "candidates.csv",
        std::fs::read(in_checkout("tests/cases/engagements/candidates.csv")).unwrap(),
    );
    let command = "audit data.csv --join candidates.csv --on candidate_id --select-all race_ethnicity=eeo-1 \
        --protected gender,race_ethnicity,gender*race_ethnicity --decision screen --selected Pass --score aedt_score --positive-is good";
    desk.refuses(
        &format!("{command} --format ll144"),
        &["date of the audit", "source of the data", "distribution date"],
    );
    let entered = json!({"auditor": "The audit team", "date": "2026-01-15", "source": "Simulated", "distribution_date": "2024-06-01", "exclusion_reason": "Too few to judge."});
    desk.write("recipe.json", json!({"format": 1, "protected": [], "report": entered}).to_string());
    let summary = desk.printed(&format!("{command} --recipe recipe.json --format ll144"));
    for part in [
        "982 people of unknown category",
        ">1,565<",
        ">487<",
        "median score",
        "2024-06-01",
        "5-301 allows",
        "Too few to judge.",
        ">left out<",
    ] {
        assert!(summary.contains(part), "{part}");
    }
    assert_eq!(summary.matches(" rate by ").count(), 6);
    let report: Value =
        serde_json::from_str(&desk.printed(&format!("{command} --format json"))).unwrap();
    assert_near(&row(&report, "impact", json!({"group": "White"}))["rate"], 1832.0 / 4027.0, 1e-12);
}
