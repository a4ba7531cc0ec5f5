//! Amounts and adjusted gaps, where the truth is known.

use super::{assert_at_least, assert_at_most, each, files, *};

fn skewed_pay(random: &mut Random, few: usize, spread: f64, factor: f64) -> String {
    let line = |row: usize| {
        let (group, factor) = if row < few { ("few", factor) } else { ("many", 1.0) };
        format!(
            "{group},{:.2},{:.3}\n",
            normal(random),
            factor * 20.0 * (spread * normal(random)).exp()
        )
    };
    "group,years,pay\n".to_owned() + &(0..few + 300).map(line).collect::<String>()
}

fn has_finding(criterion: &'static str) -> impl Fn(&Value) -> bool {
    move |report| !rows(report, "findings", json!({"criterion": criterion})).is_empty()
}

#[test]
fn skewed_pay_with_a_group_of_ten() {
    let all =
        reports_of(files(), "audit", "--protected group --amount pay --adjust years", |random| {
            skewed_pay(random, 10, 0.8, 1.0)
        });
    assert_rare("skewed pay, raw", &each(&all, has_finding("amount")));
    assert_rare("skewed pay, adjusted", &each(&all, has_finding("adjusted")));
}

#[test]
fn skewed_pay_with_uneven_weights_and_repeated_people() {
    let all = reports_of(
        files(),
        "audit",
        "--protected group --amount pay --adjust years --weight w --person who",
        |random| {
            let mut data = String::from("who,group,years,w,pay\n");
            for person in 0..200 {
                let (group, own, weight) = (
                    if person < 25 { "few" } else { "many" },
                    normal(random),
                    (0.7 * normal(random)).exp(),
                );
                for _ in 0..random.random_range(1..4) {
                    data += &format!(
                        "p{person},{group},{:.2},{weight:.2},{:.2}\n",
                        normal(random),
                        20.0 * (0.6 * own + 0.2 * normal(random)).exp()
                    );
                }
            }
            data
        },
    );
    assert_rare("weighted and repeated, raw", &each(&all, has_finding("amount")));
    assert_rare("weighted and repeated, adjusted", &each(&all, has_finding("adjusted")));
}

#[test]
fn only_the_controls_differ() {
    let file = |random: &mut Random| {
        let line = |row: usize| {
            let (group, shift) = [("a", 0.0), ("a", 0.0), ("b", -0.8), ("c", -0.4)][row % 4];
            let (merit, grade) = (normal(random) + shift, random.random_range(0..4));
            let pay = 20.0 * (0.2 * merit + 0.1 * f64::from(grade) + 0.3 * normal(random)).exp();
            format!(
                "{group},{merit:.3},g{grade},{pay:.2},{}\n",
                random.random_bool(1.0 / (1.0 + (-1.5 * merit).exp()))
            )
        };
        "group,merit,grade,pay,hired\n".to_owned() + &(0..600).map(line).collect::<String>()
    };
    for (target, raw) in [("--amount pay --log", "amount"), ("--decision hired", "independence")] {
        let all = reports_of(
            files(),
            "audit",
            &format!("--protected group --adjust merit,grade {target}"),
            file,
        );
        assert_at_least(&format!("the raw gap, {target}"), 0.95, &each(&all, has_finding(raw)));
        assert_rare(
            &format!("only the controls differ, {target}"),
            &each(&all, has_finding("adjusted")),
        );
    }
}

#[test]
fn intervals_cover_the_truth_for_a_group_of_fifty() {
    let (spread, factor) = (0.5_f64, 0.9_f64);
    let all = reports_of(
        files(),
        "audit",
        "--protected group --amount pay --log --adjust years",
        |random| skewed_pay(random, 50, spread, factor),
    );
    let mean = 20.0 * (spread * spread / 2.0).exp();
    let mut all_covered = Vec::new();
    for (table, ends, truth) in [
        ("amounts", ["low", "high"], (factor - 1.0) * mean),
        ("amounts", ["mean_low", "mean_high"], factor * mean),
        ("amounts", ["median_low", "median_high"], factor * 20.0),
        ("regressions", ["low", "high"], factor.ln()),
    ] {
        let covered = each(&all, |report| {
            let [low, high] =
                ends.map(|end| row(report, table, json!({"group": "few"}))[end].as_f64().unwrap());
            (low..=high).contains(&truth)
        });
        assert_at_least(&format!("{table} {ends:?} covers"), 0.945, &covered);
        all_covered.extend(covered);
    }
    // An interval that always covers is too wide to say anything.
    assert_at_most("every interval covers", 0.97, &all_covered);
}
