//! Invented worlds for each quantity. With no gap, a file may get a finding at most 5% of the time.

use rand::Rng;
use serde_json::{Value, json};

use crate::{
    common::rows,
    simulations::{Random, assert_at_least, assert_rare, each, files, normal, pick, reports_of},
};

/// One person, before anything is decided about them.
pub struct Person {
    /// In the group that a planted gap is against.
    pub is_planted: bool,
    pub site: usize,
    pub year: usize,
    pub merit: f64,
}

pub struct World {
    pub name: &'static str,
    pub flags: &'static str,
    pub columns: &'static str,
    /// A person's cells, where the planted group bears this much of a gap: 0 or 1.
    pub cells: fn(&Person, f64, &mut Random) -> String,
    /// What the planted gap must be found in.
    pub claim: fn() -> Value,
}

pub const EVERYONE: &str = "--protected sex,race,sex*race --reference sex=M --positive-is good";

fn passes(log_odds: f64, random: &mut Random) -> u8 {
    random.random_bool(1.0 / (1.0 + (-log_odds).exp())).into()
}

pub const WORLDS: [World; 17] = [
    World {
        name: "calibration",
        flags: "--score chance --outcome ill --period year",
        columns: "chance,ill",
        cells: |it, gap, random| {
            format!(
                "{:.3},{}",
                1.0 / (1.0 + (0.7 - it.merit).exp()),
                passes(it.merit - 0.7 + 1.1 * gap, random)
            )
        },
        claim: || json!({"quantity": "observed_to_expected", "period": null}),
    },
    World {
        name: "ranking",
        flags: "--score chance --outcome ill --within site",
        columns: "chance,ill",
        cells: |it, gap, random| {
            format!(
                "{:.3},{}",
                1.0 / (1.0 + (-1.5 * it.merit).exp()),
                passes((1.5 - 1.4 * gap) * it.merit, random)
            )
        },
        claim: || json!({"quantity": "auc", "stratum": null}),
    },
    World {
        name: "a biased prediction",
        flags: "--prediction guess --outcome truth --within site --period year",
        columns: "guess,truth",
        cells: |it, gap, random| {
            format!("{:.2},{:.2}", 5.0 + it.merit + normal(random) - 0.45 * gap, 5.0 + it.merit)
        },
        claim: || json!({"quantity": "mean_error", "stratum": null, "period": null}),
    },
    World {
        name: "a noisy prediction with skewed errors",
        flags: "--prediction guess --outcome truth",
        columns: "guess,truth",
        cells: |it, gap, random| {
            format!(
                "{:.2},{:.2}",
                5.0 + it.merit + (1.0 + gap) * ((0.6 * normal(random)).exp() - 1.2),
                5.0 + it.merit
            )
        },
        claim: || json!({"quantity": "absolute_error"}),
    },
    World {
        name: "ordered classes",
        flags: "--prediction guess --outcome truth",
        columns: "guess,truth",
        cells: |it, gap, random| {
            let class =
                |level: f64| ["low", "medium", "high"][(level + 1.5).clamp(0.0, 2.0) as usize];
            format!("{},{}", class(it.merit + 0.4 * normal(random) - 0.45 * gap), class(it.merit))
        },
        claim: || json!({"quantity": "under_called"}),
    },
    World {
        name: "missing values",
        flags: "--job dataset --outcome label",
        columns: "income,label",
        cells: |it, gap, random| {
            format!(
                "{},{}",
                ["", "10"][usize::from(passes(2.0 - 1.3 * gap, random))],
                passes(it.merit, random)
            )
        },
        claim: || json!({"quantity": "missing"}),
    },
    World {
        name: "bonuses",
        flags: "--amount pay --bonus bonus",
        columns: "pay,bonus",
        cells: |it, gap, random| {
            format!(
                "{:.0},{:.0}",
                5_000.0 + 400.0 * it.merit,
                f64::from(passes(1.0, random)) * (7.0 + 0.5 * normal(random) - 0.25 * gap).exp()
            )
        },
        claim: || json!({"quantity": "bonus"}),
    },
    World {
        name: "a survey with strata and clusters",
        flags: "--decision hired --survey-strata site --survey-clusters area",
        columns: "area,hired",
        cells: |it, gap, random| {
            format!("a{},{}", random.random_range(0..15), passes(it.merit - 1.1 * gap, random))
        },
        claim: || json!({"quantity": "independence"}),
    },
    World {
        name: "selection",
        flags: "--decision hired --within site --adjust merit --period year",
        columns: "hired",
        cells: |it, gap, random| passes(it.merit - 0.3 * it.site as f64 - gap, random).to_string(),
        claim: || json!({"quantity": "independence", "stratum": null}),
    },
    World {
        name: "errors",
        flags: "--decision hired --outcome good --within site",
        columns: "good,hired",
        cells: |it, gap, random| {
            let good = passes(it.merit, random);
            format!(
                "{good},{}",
                passes(if good == 1 { 1.2 - 1.4 * gap } else { 1.4 * gap - 1.2 }, random)
            )
        },
        claim: || json!({"quantity": "tpr", "stratum": null}),
    },
    World {
        name: "scores",
        flags: "--score mark --within site --adjust merit",
        columns: "mark",
        cells: |it, gap, random| {
            format!("{:.1}", 50.0 + 5.0 * it.merit + 8.0 * normal(random) - 6.0 * gap)
        },
        claim: || json!({"quantity": "scoring", "stratum": null}),
    },
    World {
        name: "pay",
        flags: "--amount pay --log --within site --adjust merit",
        columns: "pay",
        cells: |it, gap, random| {
            format!(
                "{:.2}",
                (3.0 + 0.2 * it.site as f64 + 0.1 * it.merit + 0.2 * normal(random) - 0.08 * gap)
                    .exp()
            )
        },
        claim: || json!({"quantity": "adjusted", "stratum": null}),
    },
    World {
        name: "pay with unequal spreads",
        flags: "--amount pay",
        columns: "pay",
        cells: |it, gap, random| {
            format!(
                "{:.0}",
                5_000.0 + if it.is_planted { 1_200.0 } else { 400.0 } * normal(random)
                    - 400.0 * gap
            )
        },
        claim: || json!({"quantity": "mean"}),
    },
    World {
        name: "pay in a few steps, with executives",
        flags: "--amount pay",
        columns: "pay",
        cells: |_, gap, random| {
            let step = (2.0 * normal(random) - 2.0 * gap).round();
            (if random.random_bool(0.004) {
                9_000.0 + 100.0 * normal(random)
            } else {
                100.0 + 5.0 * step
            })
            .to_string()
        },
        claim: || json!({"quantity": "median"}),
    },
    World {
        name: "stages",
        flags: "--stages first,second --within site --period year",
        columns: "first,second",
        cells: |it, gap, random| match passes(1.0 + it.merit, random) {
            1 => format!("1,{}", passes(0.5 - 1.2 * gap, random)),
            _ => "0,".into(),
        },
        claim: || json!({"quantity": "independence", "stage": "second", "stratum": null}),
    },
    World {
        name: "a trend while hiring slows",
        flags: "--decision hired --period year --within site",
        columns: "hired",
        cells: |it, gap, random| {
            passes(1.0 - (0.4 + 0.8 * gap) * it.year as f64, random).to_string()
        },
        claim: || json!({"quantity": "trend"}),
    },
    World {
        name: "a trend in hundreds of tiny strata",
        flags: "--decision hired --period year --within desk",
        columns: "desk,hired",
        cells: |it, gap, random| {
            let desk = random.random_range(0..60);
            format!(
                "d{desk},{}",
                passes(f64::from(desk % 5 - 2) / 2.0 + gap * (2.0 - 1.5 * it.year as f64), random)
            )
        },
        claim: || json!({"quantity": "trend"}),
    },
];

impl World {
    pub fn file(&self, gap: f64, random: &mut Random) -> String {
        let line = |_| {
            let person = Person {
                is_planted: random.random_bool(0.35),
                site: random.random_range(0..3),
                year: random.random_range(0..4),
                merit: normal(random),
            };
            let sex = if person.is_planted { "F" } else { "M" };
            let race = pick(random, &["a", "a", "b", "c"]);
            let cells = (self.cells)(&person, if person.is_planted { gap } else { 0.0 }, random);
            format!(
                "{sex},{race},s{},{},{:.2},{cells}\n",
                person.site,
                2021 + person.year,
                person.merit
            )
        };
        format!(
            "sex,race,site,year,merit,{}\n{}",
            self.columns,
            (0..700).map(line).collect::<String>()
        )
    }

    fn reports(&self, files: u64, gap: f64) -> Vec<Value> {
        reports_of(files, "audit", &format!("{EVERYONE} {}", self.flags), |random| {
            self.file(gap, random)
        })
    }
}

#[test]
fn fair_files_rarely_get_a_finding() {
    let mut everything = Vec::new();
    for world in WORLDS {
        let found: Vec<_> = world
            .reports(files() / 2, 0.0)
            .iter()
            .map(|report| report["findings"] != json!([]))
            .collect();
        assert_rare(world.name, &found);
        everything.extend(found);
    }
    assert_rare("every world", &everything);
}

#[test]
fn planted_gaps_are_found_in_their_own_quantity() {
    for world in WORLDS {
        let is_found = |report: &Value| {
            let mut pattern = (world.claim)();
            pattern["group"] = json!("F");
            pattern["verdict"] = json!("disparity");
            !rows(report, "claims", pattern).is_empty()
                && !rows(report, "findings", json!({"group": "F"})).is_empty()
        };
        assert_at_least(world.name, 0.8, &each(&world.reports(files() / 10, 1.0), is_found));
    }
}
