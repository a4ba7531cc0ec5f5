//! Table 8.1 of D'Asaro's thesis, reproduced independently to four decimals.

use serde_json::json;

use crate::common::{Desk, assert_near, published, row};

/// Gini, Shannon, Simpson, IIR; independence; tpr with undefined rates as zero, and omitted.
type Published<'a> = (&'a str, [f64; 7]);

fn check(desk: &Desk, table: &[Published]) {
    let omit = desk.audit("--recipe recipe.json");
    let zero = desk.audit("--recipe recipe.json --undefined zero");
    for (attribute, expected) in table {
        let indices = ["gini", "shannon", "simpson", "iir"]
            .map(|index| row(&omit, "balance", json!({"attribute": attribute, "index": index})));
        let gaps =
            [(&omit, "independence"), (&zero, "tpr"), (&omit, "tpr")].map(|(report, measure)| {
                row(report, "gaps", json!({"attribute": attribute, "measure": measure}))
            });
        for (found, expected) in indices.iter().chain(&gaps).zip(expected) {
            assert_near(&found["value"], *expected, 1e-4);
        }
    }
}

#[test]
fn compas() {
    check(
        &Desk::sample("compas"),
        &[
            ("race", [0.7312, 0.6212, 0.3120, 0.0035, 0.2480, 0.2880, 0.2880]),
            ("sex", [0.6165, 0.7023, 0.4456, 0.2351, 0.0502, 0.0250, 0.0250]),
            ("age_cat", [0.8715, 0.8912, 0.6933, 0.3661, 0.2817, 0.2117, 0.2117]),
        ],
    );
}

#[test]
fn compas_race_in_full_with_chance_levels() {
    let report = Desk::sample("compas").audit("--recipe recipe.json");
    assert_eq!(
        (&report["data"]["rows"], &report["data"]["rows_used"]),
        (&json!(7214), &json!(6172))
    );
    for (index, value) in
        [("renyi_10", 0.4112), ("renyi_100", 0.3747), ("hill_11", 0.2151), ("hill_100", 0.1914)]
    {
        let found = row(&report, "balance", json!({"attribute": "race", "index": index}));
        assert_near(&found["value"], value, 1e-4);
    }
    for (measure, gap, chance) in [
        ("independence", 0.2480, 0.069),
        ("tpr", 0.2880, 0.111),
        ("fpr", 0.1985, 0.082),
        ("ppv", 0.0639, 0.107),
        ("npv", 0.1528, 0.100),
        ("oae", 0.0767, 0.066),
    ] {
        let found = row(&report, "gaps", json!({"attribute": "race", "measure": measure}));
        assert_near(&found["value"], gap, 1e-4);
        assert_near(&found["chance"], chance, 0.005);
    }
}

#[test]
#[ignore = "needs the published datasets, in the folder that EVENHAND_DATA names"]
fn juvenile_justice() {
    let desk = Desk::with(published("juvenile/reference/reincidenciaJusticiaMenors.csv"));
    desk.use_recipe("juvenile");
    check(
        &desk,
        &[
            ("V1_sexe", [0.4401, 0.5460, 0.2821, 0.1440, 0.0215, 0.1169, 0.1169]),
            ("V2_estranger", [0.9489, 0.9628, 0.9027, 0.6312, 0.0314, 0.0370, 0.0370]),
            ("V3_nacionalitat", [0.6135, 0.4427, 0.0434, 0.0019, 0.4136, 0.4256, 0.3599]),
            ("V4_nacionalitat_agrupat", [0.7092, 0.6783, 0.3279, 0.0285, 0.1300, 0.0596, 0.0596]),
            ("V5_edat_fet_agrupat", [0.6626, 0.5999, 0.3957, 0.0086, 0.0606, 0.4112, 0.0096]),
            ("V8_edat_fet", [0.8982, 0.8334, 0.6382, 0.0167, 0.0493, 0.3110, 0.1123]),
        ],
    );
}

#[test]
fn berkeley_admissions_reverse_within_departments() {
    let men = [(512, 825), (353, 560), (120, 325), (138, 417), (53, 191), (22, 373)];
    let women = [(89, 108), (17, 25), (202, 593), (131, 375), (94, 393), (24, 341)];
    let mut data = String::from("sex,dept,admitted,people\n");
    for (sex, counts) in [("Men", men), ("Women", women)] {
        for (dept, (admitted, applied)) in ('A'..).zip(counts) {
            data +=
                &format!("{sex},{dept},yes,{admitted}\n{sex},{dept},no,{}\n", applied - admitted);
        }
    }
    let flags = "--protected sex --decision admitted --selected yes --count people --within dept";
    let report = Desk::with(data).audit(flags);
    let women = json!({"group": "Women", "measure": "independence"});
    let pooled = row(&report, "comparisons", women.clone());
    assert_near(&pooled["difference"], -0.1416, 1e-4);
    assert_eq!(pooled["verdict"], "disparity");
    let adjusted = row(&report, "adjusted", women);
    assert_near(&adjusted["difference"], 0.0184, 1e-4);
    assert_near(&adjusted["p"], 0.2169, 1e-4);
    assert!(report["findings"][0]["text"].as_str().unwrap().contains("dept"));
}
