//! Where nobody is treated differently, at most 8% of audits may say otherwise (5% is nominal).

use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::common::{Desk, position, rows};

const AUDITS: u64 = 200;

#[track_caller]
fn assert_rare(mut raises_alarm: impl FnMut(&mut Random) -> bool) {
    let alarms = (0..AUDITS).filter(|&seed| raises_alarm(&mut Random::seed_from_u64(seed))).count();
    println!("{alarms} alarms in {AUDITS} audits");
    assert!(alarms as u64 * 100 <= AUDITS * 8, "{alarms} alarms in {AUDITS} audits");
}

fn shuffle(desk: &Desk, columns: &[&str], random: &mut Random) {
    desk.edit_rows(|header, rows| {
        let mut donors = rows.clone();
        donors.shuffle(random);
        for column in columns.iter().map(|name| position(header, name)) {
            rows.iter_mut()
                .zip(&donors)
                .for_each(|(row, donor)| row[column].clone_from(&donor[column]));
        }
    });
}

fn without_search(name: &str) -> Desk {
    let desk = Desk::sample(name);
    desk.edit_recipe(|recipe| recipe["explore"] = json!(false));
    desk
}

#[test]
fn compas_with_shuffled_groups() {
    let desk = without_search("compas");
    // The same decisions without their scores, whose shuffles take time and give no verdict.
    desk.edit_recipe(|recipe| {
        recipe["score"] = Value::Null;
        recipe["decision"] = json!({"column": "decile_score", "above": 4});
    });
    assert_rare(|random| {
        shuffle(&desk, &["race", "sex", "age_cat"], random);
        let report = desk.audit("--recipe recipe.json");
        !rows(&report, "comparisons", json!({"verdict": "disparity"})).is_empty()
            || report["findings"] != json!([])
    });
}

#[test]
fn a_statlog_model_with_shuffled_groups() {
    let desk = without_search("statlog");
    assert_rare(|random| {
        shuffle(&desk, &["status", "sex", "foreign_worker", "age"], random);
        let flags =
            "--recipe recipe.json --models lr --variants baseline --tuning none --threads 1";
        desk.audit(flags)["findings"] != json!([])
    });
}

/// The hidden subgroups among 2,000 applicants, of whom night workers in the north are hired at
/// this rate and the others at 60%.
fn subgroups(random: &mut Random, planted_rate: f64) -> Value {
    let mut data = String::from("sex,site,shift,age,hired\n");
    for _ in 0..2000 {
        let sex = ["F", "M"][random.random_range(0..2)];
        let site = ["north", "south", "east", "west"][random.random_range(0..4)];
        let shift = ["day", "evening", "night"][random.random_range(0..3)];
        let hired = random.random_bool(if (site, shift) == ("north", "night") {
            planted_rate
        } else {
            0.6
        });
        data += &format!("{sex},{site},{shift},{},{hired}\n", random.random_range(18..65));
    }
    Desk::with(data).audit("--protected sex --decision hired --selected true --positive-is good")["subgroups"].take()
}

#[test]
fn the_subgroup_search_on_random_decisions() {
    assert_rare(|random| subgroups(random, 0.6) != json!([]));
}

#[test]
fn a_planted_subgroup_is_found() {
    let found = subgroups(&mut Random::seed_from_u64(1), 0.15);
    let conditions = found[0]["conditions"].to_string();
    assert!(conditions.contains("north") && conditions.contains("night"), "{found}");
}
