//! Copies without small groups: what must survive in them, and what no reader may work out.

use microlp::{ComparisonOp, OptimizationDirection, Problem};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

use crate::common::{Desk, assert_near, row, rows};

const CROSSED: &str = "--protected sex,race,sex*race --decision result --selected Hired --positive-is good --smallest-group 10";

fn case(name: &str) -> Desk {
    Desk::of_case(&format!("conclusions/{name}.csv"))
}

#[track_caller]
fn assert_no_small_group(report: &Value) {
    let sizes = [
        ("classes", "count"),
        ("groups", "n"),
        ("impact", "n"),
        ("comparisons", "people"),
        ("strata", "people"),
    ];
    for (table, size) in sizes {
        let is_small =
            |it: &&Value| it[size].as_f64().is_some_and(|people| people > 0.0 && people < 10.0);
        assert_eq!(rows(report, table, json!({})).into_iter().find(is_small), None);
    }
}

#[test]
fn a_few_blanks_hide_no_known_class() {
    let report = case("publish-blanks").audit(
        "--protected race --count n --decision hired --positive-is good --smallest-group 10",
    );
    assert_near(&row(&report, "impact", json!({"group": "Black"}))["ratio"], 0.6, 1e-12);
    assert_eq!(row(&report, "findings", json!({}))["group"], "Black");
    assert_no_small_group(&report);
}

#[test]
fn women_stay_women() {
    let report = case("publish-sex").audit(&format!("{CROSSED} --leave-out Withdrew"));
    let women = row(&report, "groups", json!({"group": "Female"}));
    assert_eq!((&women["selected"], &women["n"]), (&json!(159.0), &json!(717.0)));
    assert_near(&row(&report, "impact", json!({"group": "Female"}))["ratio"], 0.597, 5e-4);
    assert_no_small_group(&report);
}

#[test]
fn one_small_cell_leaves_its_attributes_whole() {
    let desk = case("publish-cell");
    let report = desk.audit(CROSSED);
    assert_near(
        &row(&report, "impact", json!({"group": "Female"}))["ratio"],
        (4.0 / 48.0) / (106.0 / 260.0),
        1e-12,
    );
    assert_eq!(row(&report, "findings", json!({"attribute": "sex"}))["group"], "Female");
    let html = desk.html(CROSSED);
    assert!(html.contains("fewer than 10 people") && !html.contains("Female × Black"));
}

#[test]
fn error_rates_and_strata_obey_the_size() {
    let flags = "--recipe recipe.json --protected race,race*sex --within c_charge_degree --smallest-group 10";
    let report = Desk::sample("compas").audit(flags);
    assert_no_small_group(&report);
    assert!(!rows(&report, "findings", json!({"criterion": "separation"})).is_empty());
    assert_eq!((&report["subgroups"], &report["curves"]), (&json!([]), &json!([])));
}

#[test]
fn trained_models_keep_their_findings() {
    let (desk, flags) = (
        Desk::sample("titanic"),
        "--recipe recipe.json --models lr --variants baseline --tuning none",
    );
    let topics = |report: &Value| {
        let all = rows(report, "findings", json!({"criterion": "independence"}));
        all.iter().map(|it| it["attribute"].to_string()).collect::<std::collections::BTreeSet<_>>()
    };
    let published = desk.audit(&format!("{flags} --smallest-group 10"));
    assert_eq!(topics(&published), topics(&desk.audit(flags)));
    assert!(!topics(&published).is_empty());
    assert_no_small_group(&published);
}

const SEXES: [&str; 3] = ["F", "M", "X"];
const RACES: [&str; 4] = ["a", "b", "c", "d"];

/// A sex, a race and whether hired.
type Cell = (&'static str, &'static str, bool);

fn is_in(class: &str, (sex, race, _): Cell) -> bool {
    class == sex || class == race || class == format!("{sex} × {race}")
}

/// The least and the most that a sum of cells can be, given every count in the report.
fn bounds(report: &Value, cells: &[Cell], wanted: &dyn Fn(Cell) -> bool) -> [f64; 2] {
    [OptimizationDirection::Minimize, OptimizationDirection::Maximize].map(|direction| {
        let mut problem = Problem::new(direction);
        let counts: Vec<_> = cells
            .iter()
            .map(|&cell| problem.add_var(f64::from(wanted(cell)), (0.0, 1e4)))
            .collect();
        let mut fix = |holds: &dyn Fn(Cell) -> bool, total: &Value| {
            let terms = cells
                .iter()
                .zip(&counts)
                .filter(|(cell, _)| holds(**cell))
                .map(|(_, &count)| (count, 1.0));
            problem.add_constraint(
                terms.collect::<Vec<_>>(),
                ComparisonOp::Eq,
                total.as_f64().unwrap(),
            );
        };
        fix(&|_| true, &report["data"]["rows"]);
        for group in rows(report, "groups", json!({})) {
            let class = group["group"].as_str().unwrap();
            fix(&|cell| is_in(class, cell), &group["n"]);
            fix(&|cell| is_in(class, cell) && cell.2, &group["selected"]);
        }
        problem.solve().unwrap().objective()
    })
}

#[test]
fn a_solver_pins_no_hidden_count_in_random_tables() {
    let (mut random, mut secrets) = (Random::seed_from_u64(1), 0);
    for _ in 0..60 {
        let scale = |random: &mut Random| [1, 3, 8, 8][random.random_range(0..4)];
        let sexes: Vec<_> = SEXES[..random.random_range(2..=3)]
            .iter()
            .map(|&sex| (sex, scale(&mut random)))
            .collect();
        let races: Vec<_> = RACES[..random.random_range(2..=4)]
            .iter()
            .map(|&race| (race, scale(&mut random)))
            .collect();
        let mut table: Vec<(Cell, u32)> = Vec::new();
        for (&(sex, one), &(race, other)) in
            sexes.iter().flat_map(|sex| races.iter().map(move |race| (sex, race)))
        {
            table.extend(
                [true, false]
                    .map(|hired| ((sex, race, hired), random.random_range(1..=one * other))),
            );
        }
        let line = |&((sex, race, hired), n): &(Cell, u32)| {
            format!("{sex},{race},{}\n", if hired { "Hired" } else { "No" }).repeat(n as usize)
        };
        let desk =
            Desk::with(format!("sex,race,result\n{}", table.iter().map(line).collect::<String>()));
        if !desk.run(&format!("audit data.csv {CROSSED}")).status.success() {
            continue;
        }
        let report = desk.audit(CROSSED);
        assert_no_small_group(&report);

        // People who were left out are in no total. Of the others, the reader knows every class.
        let size = |class: &str, table: &[(Cell, u32)]| {
            table.iter().filter(|it| is_in(class, it.0)).map(|it| it.1).sum::<u32>()
        };
        let is_left_out = |attribute, class| {
            rows(&report, "classes", json!({"class": class})).is_empty()
                && !rows(&report, "withheld", json!({"attribute": attribute, "why": "left_out"}))
                    .is_empty()
        };
        table
            .retain(|((sex, race, _), _)| !is_left_out("sex", *sex) && !is_left_out("race", *race));
        let cells: Vec<_> = table.iter().map(|it| it.0).collect();
        let classes = cells.iter().filter(|cell| cell.2).flat_map(|(sex, race, _)| {
            [sex.to_string(), race.to_string(), format!("{sex} × {race}")]
        });
        for class in classes.filter(|class| size(class, &table) < 10) {
            for only_hired in [false, true] {
                let [least, most] =
                    bounds(&report, &cells, &|cell| is_in(&class, cell) && (cell.2 || !only_hired));
                assert!(most - least > 0.5, "{class} is {least} in {table:?}");
                secrets += 1;
            }
        }
    }
    assert!(secrets > 100, "{secrets}");
}
