//! Simulated files whose truth is known. A test run draws enough to catch a gross fault, and
//! `./dev bench simulations` enough to hold each share to about a point.

mod amounts;
mod comparing;
mod unused;

use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
pub use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::common::{Desk, row, rows};

pub fn files() -> u64 {
    std::env::var("EVENHAND_SIMULATIONS").map_or(100, |count| count.parse().unwrap())
}

pub fn reports_of(
    files: u64,
    command: &str,
    flags: &str,
    file: impl Fn(&mut Random) -> String,
) -> Vec<Value> {
    let arguments = format!("{command} data.csv {flags} --format json --threads 1");
    let report = |seed| Desk::with(file(&mut Random::seed_from_u64(seed))).printed(&arguments);
    (0..files).map(|seed| serde_json::from_str(&report(seed)).unwrap()).collect()
}

fn reports(flags: &str, file: impl Fn(&mut Random) -> String) -> Vec<Value> {
    reports_of(
        files(),
        "audit",
        &format!("{flags} --decision hired --selected true --positive-is good"),
        file,
    )
}

/// The exact chance of this many hits or more, if each has this chance.
fn chance_of_as_many(hits: usize, trials: usize, chance: f64) -> f64 {
    let log_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    let exactly = |hits: usize| {
        let ways = log_factorial(trials) - log_factorial(hits) - log_factorial(trials - hits);
        (ways + hits as f64 * chance.ln() + (trials - hits) as f64 * (1.0 - chance).ln()).exp()
    };
    (hits..=trials).map(exactly).sum()
}

/// Fails on a count that a true share of `most` would reach in under one run in fifty.
#[track_caller]
fn assert_at_most(name: &str, most: f64, results: &[bool]) {
    let hits = results.iter().filter(|&&is_hit| is_hit).count();
    assert!(
        chance_of_as_many(hits, results.len(), most) >= 0.02,
        "{name}: {hits} of {}",
        results.len()
    );
}

fn print_share(name: &str, results: &[bool]) {
    println!("{name}: {:.3} of {}", share(results), results.len());
}

#[track_caller]
pub fn assert_rare(name: &str, results: &[bool]) {
    print_share(name, results);
    assert_at_most(name, 0.05, results);
}

#[track_caller]
pub fn assert_at_least(name: &str, least: f64, results: &[bool]) {
    print_share(name, results);
    assert_at_most(
        &format!("{name}, missed"),
        1.0 - least,
        &results.iter().map(|is_hit| !is_hit).collect::<Vec<_>>(),
    );
}

pub fn each(reports: &[Value], holds: impl Fn(&Value) -> bool) -> Vec<bool> {
    reports.iter().map(holds).collect()
}

fn share(results: &[bool]) -> f64 {
    results.iter().filter(|&&is_hit| is_hit).count() as f64 / results.len() as f64
}

#[track_caller]
fn assert_fair(name: &str, flags: &str, file: impl Fn(&mut Random) -> String) {
    let accuses = |report: &Value| {
        let disparities = rows(report, "claims", json!({"verdict": "disparity"}));
        !disparities.is_empty()
            || report["findings"] != json!([])
            || report["subgroups"] != json!([])
    };
    assert_rare(name, &each(&reports(flags, file), accuses));
}

pub fn pick<'a>(random: &mut Random, among: &[&'a str]) -> &'a str {
    among[random.random_range(0..among.len())]
}

pub fn normal(random: &mut Random) -> f64 {
    random.sample(StandardNormal)
}

#[test]
fn five_rows_a_person() {
    assert_fair("five rows a person", "--protected sex,race --person id --within job", |random| {
        let mut data = String::from("id,sex,race,city,age,job,hired\n");
        for id in 0..300 {
            let (sex, race) = (pick(random, &["F", "M"]), pick(random, &["a", "a", "b", "c"]));
            let (city, age) = (pick(random, &["n", "s", "e", "w"]), random.random_range(20..60));
            let merit = 2.0 * normal(random);
            for _ in 0..5 {
                let (job, hired) = (pick(random, &["x", "y", "z"]), merit + normal(random) > 0.5);
                data += &format!("p{id},{sex},{race},{city},{age},{job},{hired}\n");
            }
        }
        data
    });
}

#[test]
fn uneven_weights() {
    assert_fair("uneven weights", "--protected race --weight w --within job", |random| {
        let line = |row: usize| {
            let race = if row < 30 { "c" } else { pick(random, &["a", "a", "b"]) };
            let (job, weight) = (pick(random, &["x", "y"]), 100.0 * normal(random).exp());
            format!("{race},{job},{weight:.2},{}\n", random.random_bool(0.3))
        };
        "race,job,w,hired\n".to_owned() + &(0..500).map(line).collect::<String>()
    });
}

#[test]
fn rare_events_in_small_strata() {
    assert_fair("rare events in small strata", "--protected race --within job", |random| {
        let line = |row: usize| {
            let race = if random.random_bool(0.1) { "b" } else { "a" };
            format!("{race},j{},{}\n", row / 10, random.random_bool(0.03))
        };
        "race,job,hired\n".to_owned() + &(0..400).map(line).collect::<String>()
    });
}

#[test]
fn a_declined_group_that_is_treated_differently() {
    assert_fair("declined group", "--protected sex --within job", |random| {
        let line = |_| {
            let sex = pick(random, &["F", "F", "M", "M", "Prefer not to say"]);
            let hired = random.random_bool(if sex.len() > 1 { 0.7 } else { 0.4 });
            format!("{sex},{},{hired}\n", pick(random, &["x", "y"]))
        };
        "sex,job,hired\n".to_owned() + &(0..1000).map(line).collect::<String>()
    });
}

#[test]
fn the_main_question_keeps_its_power_among_other_attributes() {
    let power = |flags: &str| {
        let reports = reports(flags, |random| {
            let line = |row: usize| {
                let (sex, rate) = [("F", 0.4), ("M", 0.5)][row % 2];
                let (race, age) = (
                    pick(random, &["a", "b", "c", "d", "e"]),
                    pick(random, &["young", "middle", "old"]),
                );
                format!("{sex},{race},{age},{}\n", random.random_bool(rate))
            };
            "sex,race,cohort,hired\n".to_owned() + &(0..1000).map(line).collect::<String>()
        });
        each(&reports, |report| {
            !rows(report, "findings", json!({"attribute": "sex", "group": "F"})).is_empty()
        })
    };
    let without = power("--protected sex,race,cohort,sex*race");
    let with = power("--protected sex,race,cohort,sex*race --main sex:independence");
    print_share("ten points", &without);
    assert_at_least("ten points, as the main question", 0.8, &with);
    assert!(share(&with) > share(&without));
}
