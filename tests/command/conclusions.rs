//! Ordinary files on which the conclusion is easy to get wrong. Each right answer is arithmetic on
//! the file's counts, or from the worked examples of 6 RCNY 5-301.

use serde_json::{Value, json};

use crate::common::{Desk, assert_near, repeated, row, rows};

const HIRED: &str = "--decision hired --selected yes --positive-is good";

fn case(name: &str) -> Desk {
    Desk::of_case(&format!("conclusions/{name}.csv"))
}

fn ratio<'a>(report: &'a Value, table: &str, group: &str) -> &'a Value {
    &row(report, table, json!({"group": group}))["ratio"]
}

fn finding_texts(report: &Value) -> String {
    rows(report, "findings", json!({})).iter().filter_map(|it| it["text"].as_str()).collect()
}

/// The cells of each line of the HTML report's tables that begins with this one.
fn lines_of(html: &str, first: &str) -> Vec<String> {
    let lines = html.split("<tr>").filter_map(|line| line.split("</tr>").next());
    lines
        .filter(|line| {
            line.contains(&format!(">{first}<")) || line.contains(&format!(">{first} *<"))
        })
        .map(str::to_owned)
        .collect()
}

#[test]
fn unknown_answers_set_no_standard() {
    let (desk, flags) = (case("unknown"), format!("--protected sex --count n {HIRED}"));
    let report = desk.audit(&flags);
    assert_near(ratio(&report, "impact", "Female"), 0.9, 1e-12);
    assert_near(ratio(&report, "impact", "Male"), 1.0, 1e-12);
    assert_eq!(report["findings"], json!([]));
    assert!(desk.html(&flags).contains("100 people of unknown category"));

    let as_group = desk.audit(&format!("{flags} --known Unknown"));
    assert_near(ratio(&as_group, "impact", "Female"), 0.45 / 0.7, 1e-12);
    let without_men = desk.audit(&format!("{flags} --unknown male"));
    assert_eq!(row(&without_men, "impact", json!({"group": "Male"}))["unknown"], true);
}

#[test]
fn a_small_group_may_set_the_standard() {
    let report = case("small-leader").audit(&format!("--protected sex --count n {HIRED}"));
    assert_near(ratio(&report, "impact", "Female"), 0.25, 1e-12);
    let finding = row(&report, "findings", json!({}));
    assert_eq!((&finding["group"], &finding["against"]), (&json!("Female"), &json!("Male")));
}

#[test]
fn findings_use_the_reference_that_was_named() {
    let lines = [
        ("a,yes", 60),
        ("a,no", 140),
        ("b,yes", 100),
        ("b,no", 100),
        ("c,yes", 300),
        ("c,no", 200),
    ];
    let report = Desk::with(repeated("g,hired", &lines))
        .audit(&format!("--protected g {HIRED} --reference g=b"));
    assert_near(&row(&report, "impact", json!({"group": "a"}))["reference_ratio"], 0.6, 1e-12);
    let finding = row(&report, "findings", json!({"group": "a", "against": "b"}));
    assert_near(&finding["ratio"], 0.6, 1e-12);
}

#[test]
fn no_ratio_is_rounded_up_to_four_fifths() {
    let html = case("rounding").html(&format!("--protected sex --count n {HIRED}"));
    assert!(
        lines_of(&html, "Female").iter().any(|it| it.contains(">0.796<") && it.contains(">yes<"))
    );
    assert!(!html.contains(">0.80<"));
}

#[test]
fn the_local_laws_example_of_selection_rates() {
    let (desk, flags) =
        (case("law-selection"), format!("--protected sex,race,sex*race --count n {HIRED}"));
    let report = desk.audit(&flags);
    assert_near(ratio(&report, "impact", "female × aian"), (7.0 / 17.0) / (215.0 / 412.0), 1e-12);
    assert!(
        rows(&report, "impact", json!({"unknown": false})).iter().all(|it| it["ratio"].is_f64())
    );
    let html = desk.html(&flags);
    for name in ["female × aian", "Female × Native American or Alaska Native"] {
        assert!(lines_of(&html, name).iter().any(|it| it.contains(">0.789<")), "{name}");
    }
    assert!(html.contains("250 people of unknown category"));
}

#[test]
fn the_local_laws_example_of_scoring_rates() {
    let (desk, flags) =
        (case("law-scoring"), "--protected sex,race,sex*race --score score --positive-is good");
    let (report, html) = (desk.audit(flags), desk.html(flags));
    for (group, category, expected, shown) in [
        ("hisp", "Hispanic or Latino", 1.0, ">1.000<"),
        ("white", "White", 0.375 / (18.0 / 28.0), ">0.583<"),
    ] {
        assert_near(ratio(&report, "scoring", group), expected, 1e-12);
        for name in [group, category] {
            assert!(lines_of(&html, name).iter().any(|it| it.contains(shown)), "{name}");
        }
    }
}

#[test]
fn the_median_is_of_everyone_who_was_scored() {
    let report = case("median").audit(&format!("--protected sex --score score {HIRED}"));
    assert_eq!(ratio(&report, "scoring", "M"), 0.0);
    assert_eq!(row(&report, "scoring", json!({"group": "F"}))["n"], 150.0);
}

#[test]
fn a_score_with_no_threshold_gets_its_finding() {
    let report = case("score-only").audit("--protected sex --score score --positive-is good");
    let text =
        row(&report, "findings", json!({"criterion": "scoring", "group": "F"}))["text"].to_string();
    assert!(text.contains("25%") && text.contains("75%"), "{text}");
}

#[test]
fn a_score_with_no_threshold_is_compared_within_strata() {
    let lines = [("F,a,90", 10), ("M,a,90", 90), ("F,b,10", 90), ("M,b,10", 10)];
    let report = Desk::with(repeated("sex,job,score", &lines))
        .audit("--protected sex --score score --positive-is good --within job");
    assert_eq!(row(&report, "scoring_adjusted", json!({}))["difference"], 0.0);
}

#[test]
fn a_sparse_stratum_takes_the_exact_test() {
    let report =
        case("sparse-stratum").audit(&format!("--protected g --count n --within job {HIRED}"));
    assert_near(&row(&report, "adjusted", json!({}))["p"], 61.0 / 496.0, 1e-9);
    assert_eq!(report["findings"], json!([]));
}

#[test]
fn opposite_gaps_are_both_named() {
    let flags = "--protected sex --count n --within job --decision result --selected Hired --positive-is good";
    let report = case("reversal").audit(flags);
    for (stratum, worse_off) in [("A", "F"), ("B", "M")] {
        assert_eq!(row(&report, "findings", json!({"stratum": stratum}))["group"], worse_off);
    }
    assert_near(&row(&report, "adjusted", json!({}))["homogeneity_p"], 0.0, 1e-9);
    assert!(!finding_texts(&report).replace("On average within each", "").contains("within each"));
}

#[test]
fn strata_cross_several_columns() {
    let report = case("two-strata").audit(&format!("--protected sex --within job*site {HIRED}"));
    assert_near(&row(&report, "adjusted", json!({}))["difference"], 0.0, 1e-12);
    assert_eq!(rows(&report, "strata", json!({})).len(), 4);
}

#[test]
fn five_thousand_strata_are_allowed() {
    let data: String =
        (0..5_000).map(|job| format!("F,j{job},no\nM,j{job},yes\nF,j{job},yes\n")).collect();
    let report = Desk::with(format!("sex,job,hired\n{data}"))
        .audit(&format!("--protected sex --within job {HIRED}"));
    assert_near(&row(&report, "adjusted", json!({}))["difference"], 0.5, 1e-9);
}

#[test]
fn weights_are_not_people() {
    let (desk, flags) = (case("weights"), "--protected sex --decision approved --positive-is good");
    let report = desk.audit(&format!("{flags} --weight person_weight"));
    assert_near(&row(&report, "impact", json!({"group": "F"}))["rate"], 0.4475, 5e-5);
    assert_near(&row(&report, "impact", json!({"group": "M"}))["rate"], 0.54, 5e-5);
    assert_eq!(row(&report, "comparisons", json!({}))["verdict"], "inconclusive");
    desk.refuses(
        &format!("audit data.csv {flags} --count person_weight"),
        &["named like a survey weight", "--weight"],
    );
}

#[test]
fn repeated_people_are_pointed_out_and_may_be_kept_once() {
    let data: String = (0..200)
        .map(|row| {
            format!(
                "c{},{},{}\n",
                row / 4,
                ["F", "M"][row / 4 % 2],
                ["yes", "no"][usize::from(row % 4 > 0)]
            )
        })
        .collect();
    let (desk, flags) =
        (Desk::with(format!("candidate_id,sex,hired\n{data}")), format!("--protected sex {HIRED}"));
    assert!(desk.audit(&flags)["notes"].to_string().contains("“candidate_id” repeats"));
    let all = desk.audit(&format!("{flags} --person candidate_id"));
    assert_near(&row(&all, "comparisons", json!({}))["effective"], 25.0, 1e-9);
    let first = desk.audit(&format!("{flags} --person candidate_id --one-row-each first"));
    assert_eq!(rows(&first, "groups", json!({"n": 25.0, "selected": 25.0})).len(), 2);
}

#[test]
fn a_pass_mark_may_itself_pass() {
    let (desk, flags) = (case("pass-mark"), "--protected sex --score mark --positive-is good");
    for rule in ["--threshold 70 --inclusive", "--top 0.75"] {
        let report = desk.audit(&format!("{flags} {rule}"));
        assert_eq!(
            rows(&report, "groups", json!({"n": 40.0, "selected": 30.0})).len(),
            2,
            "{rule}"
        );
    }
    let notes = desk.audit(&format!("{flags} --threshold 70"))["notes"].to_string();
    assert!(notes.contains("25 people") && notes.contains("exactly on the threshold"), "{notes}");
}

#[test]
fn population_shares_and_head_counts_reach_the_findings() {
    for population in [json!({"A": 0.95, "B": 0.05}), json!({"A": 19_000, "B": 1_000})] {
        let desk = case("population");
        let recipe = json!({"format": 1, "count": "stops", "protected": [{"column": "group", "population": population}]});
        desk.write("recipe.json", recipe.to_string());
        let text = finding_texts(&desk.audit("--recipe recipe.json"));
        assert!(
            text.contains("8 times its share") && text.contains("12.7 times the rate"),
            "{text}"
        );
    }
}

#[test]
fn one_decision_for_everyone_leads_the_report() {
    let (desk, flags) = (
        case("constant"),
        "--protected g --outcome y --decision pred --positive 1 --positive-is good",
    );
    assert_eq!(desk.audit(flags)["findings"], json!([]));
    let text = desk.printed(&format!("audit data.csv {flags}"));
    assert!(
        text.lines().take(10).any(|line| line.contains("Everyone got the same decision")),
        "{text}"
    );
}

#[test]
fn a_column_has_one_role() {
    let desk = case("same-column");
    desk.refuses(
        "audit data.csv --protected y --outcome y --decision pred",
        &["“y”", "attribute", "outcome"],
    );
    desk.refuses(
        "audit data.csv --protected pred --outcome y --decision y",
        &["“y”", "outcome", "decision"],
    );
}

#[test]
fn a_merge_shows_in_the_label_and_the_notes() {
    let desk = Desk::with(repeated("g,hired", &[("a,yes", 5), ("b,no", 5), ("c,no", 5)]));
    desk.write(
        "recipe.json",
        json!({"format": 1, "protected": [{"column": "g", "merge": {"a": ["b"]}}]}).to_string(),
    );
    let report = desk.audit("--recipe recipe.json");
    assert_eq!(row(&report, "classes", json!({"class": "a + b"}))["count"], 10.0);
    assert!(report["notes"].to_string().contains("were merged"));
}

#[test]
fn a_column_that_restates_the_decision_makes_no_subgroup() {
    let lines = [
        ("F,yes,made", 100),
        ("F,yes,none", 200),
        ("F,no,", 300),
        ("M,yes,made", 100),
        ("M,yes,none", 200),
        ("M,no,", 300),
    ];
    let report =
        Desk::with(repeated("sex,hired,offer", &lines)).audit(&format!("--protected sex {HIRED}"));
    assert_eq!(report["subgroups"], json!([]));
}

#[test]
fn a_difference_and_its_two_rates_come_from_the_same_runs() {
    let desk = Desk::sample("statlog");
    desk.edit_recipe(|recipe| recipe["report"] = json!({"every_table": true}));
    let text = desk.html("--recipe recipe.json --models lr --variants baseline --tuning none");
    let number = |cell: &str| cell.replace('−', "-").trim_end_matches('%').parse::<f64>().ok();
    let (mut reference, mut checked) = (0.0, 0);
    for table in text.split("<table>").filter(|it| it.contains("Difference, points")) {
        for line in
            table.split("</table>").next().unwrap().split("<tr>").filter(|it| it.contains("<td"))
        {
            let cells: Vec<_> =
                line.split("</td>").filter_map(|cell| cell.rsplit('>').next()).collect();
            match (number(cells[1]), number(cells[4])) {
                (Some(rate), None) if line.contains(">reference<") => reference = rate,
                (Some(rate), Some(difference)) => {
                    let own = line
                        .split("the reference had ")
                        .nth(1)
                        .and_then(|it| number(it.split('<').next()?));
                    assert!((rate - own.unwrap_or(reference) - difference).abs() <= 1.05, "{line}");
                    checked += 1;
                }
                _ => {}
            }
        }
    }
    assert!(checked > 10, "{checked}");
}

#[test]
fn a_hidden_subgroup_has_no_condition_that_adds_nothing() {
    // Support loses more people, and its older staff most. Race has no part.
    let mut lines = String::from("race,unit,age,let_go\n");
    for row in 0..4_800 {
        let (race, unit, is_older) = (row % 4, row / 4 % 3, row / 12 % 2 == 0);
        let tenths = [[3, 8], [1, 1], [1, 1]][unit][usize::from(is_older)];
        let [unit, age] =
            [["Support", "Sales", "Works"][unit], if is_older { "old" } else { "young" }];
        lines += &format!("r{race},{unit},{age},{}\n", u8::from(row / 24 % 10 < tenths));
    }
    let report = Desk::with(lines).audit("--protected race --decision let_go --positive-is bad");
    let found = report["subgroups"].to_string();
    assert!(found.contains("unit is Support") && !found.contains("race is"), "{found}");
}

#[test]
fn an_exception_that_runs_against_the_raw_gap_says_so() {
    let lines = [
        ("F,Support,1", 88),
        ("F,Support,0", 158),
        ("M,Support,1", 27),
        ("M,Support,0", 20),
        ("F,Ops,1", 12),
        ("F,Ops,0", 76),
        ("M,Ops,1", 9),
        ("M,Ops,0", 162),
        ("F,Sales,1", 26),
        ("F,Sales,0", 194),
        ("M,Sales,1", 36),
        ("M,Sales,0", 270),
    ];
    let report = Desk::with(repeated("sex,unit,let_go", &lines))
        .audit("--protected sex --decision let_go --positive-is bad --within unit");
    let summary = report["summary"].as_str().unwrap();
    assert!(summary.contains("in unit “Support” (the other way)"), "{summary}");
}
