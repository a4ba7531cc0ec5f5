//! Simulated files whose truth is known. `docs/methods.md` has the figures for more of them:
//! `EVENHAND_SIMULATIONS=2000 cargo test --test command simulations -- --nocapture`.

mod amounts;
mod comparing;

use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::common::{Desk, row, rows};

fn files() -> u64 {
    std::env::var("EVENHAND_SIMULATIONS").map_or(100, |count| count.parse().unwrap())
}

fn reports_of(command: &str, flags: &str, file: impl Fn(&mut Random) -> String) -> Vec<Value> {
    let arguments = format!("{command} data.csv {flags} --format json --threads 1");
    let report = |seed| Desk::with(file(&mut Random::seed_from_u64(seed))).printed(&arguments);
    (0..files()).map(|seed| serde_json::from_str(&report(seed)).unwrap()).collect()
}

fn reports(flags: &str, file: impl Fn(&mut Random) -> String) -> Vec<Value> {
    reports_of(
        "audit",
        &format!("{flags} --decision hired --selected true --positive-is good"),
        file,
    )
}

#[track_caller]
fn assert_rare(name: &str, share: f64) {
    println!("{name}: {share:.3}");
    assert!(share <= 0.05 + margin(0.05), "{name}: in {share} of the files");
}

fn share(reports: &[Value], holds: impl Fn(&Value) -> bool) -> f64 {
    reports.iter().filter(|report| holds(report)).count() as f64 / reports.len() as f64
}

/// Two and a half standard errors of a share of the files.
fn margin(share: f64) -> f64 {
    2.5 * (share * (1.0 - share) / files() as f64).sqrt()
}

#[track_caller]
fn assert_fair(name: &str, flags: &str, file: impl Fn(&mut Random) -> String) {
    let (reports, disparity) = (reports(flags, file), json!({"verdict": "disparity"}));
    let families: [(&[&str], &Value); 4] = [
        (&["comparisons"], &disparity),
        (&["impact"], &disparity),
        (&["adjusted", "strata"], &disparity),
        (&["subgroups"], &json!({})),
    ];
    for (tables, pattern) in families {
        let accused = share(&reports, |report| {
            tables.iter().any(|table| !rows(report, table, pattern.clone()).is_empty())
        });
        assert_rare(&format!("{name}, {}", tables[0]), accused);
    }
    println!(
        "{name}: any finding {:.3}",
        share(&reports, |report| report["findings"] != json!([]))
    );
}

fn pick<'a>(random: &mut Random, among: &[&'a str]) -> &'a str {
    among[random.random_range(0..among.len())]
}

fn normal(random: &mut Random) -> f64 {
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
        let found = share(&reports, |report| {
            !rows(report, "findings", json!({"attribute": "sex", "group": "F"})).is_empty()
        });
        println!("{flags}: found in {found:.3}");
        found
    };
    let without = power("--protected sex,race,cohort,sex*race");
    let with = power("--protected sex,race,cohort,sex*race --main sex:independence");
    assert!(with >= 0.75 && with > without, "{with} against {without}");
}
