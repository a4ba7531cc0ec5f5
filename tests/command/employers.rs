//! Pay, screening and layoffs, to the last page.

use std::{collections::BTreeMap, fs};

use serde_json::json;

use crate::common::{Desk, accused, assert_near, in_checkout, parse_csv, repeated, row, rows};

/// A case whose names have no spaces, since the tests' arguments are split there.
fn case(path: &str) -> Desk {
    let desk = Desk::of_case(path);
    desk.edit_rows(|header, _| {
        header.iter_mut().for_each(|name| name.retain(char::is_alphanumeric))
    });
    desk
}

/// The rows of a document's tables.
fn cells(html: &str) -> Vec<Vec<&str>> {
    html.split("<tr>")
        .skip(1)
        .map(|row| {
            row.split("</tr>")
                .next()
                .unwrap()
                .split("</td>")
                .filter_map(|cell| cell.rsplit_once('>').filter(|_| cell.contains("<td")))
                .map(|it| it.1)
                .collect()
        })
        .collect()
}

#[track_caller]
fn assert_row(html: &str, wanted: &[&str]) {
    let fits = |row: &Vec<&str>| {
        row.first() == wanted.first() && wanted.iter().all(|cell| row.contains(cell))
    };
    assert!(cells(html).iter().any(fits), "no {wanted:?} in {:?}", cells(html));
}

fn summary(desk: &Desk, flags: &str) -> String {
    desk.write("cover.json", fs::read(in_checkout("tests/cases/rules/cover.json")).unwrap());
    desk.printed(&format!(
        "audit data.csv --recipe cover.json --positive-is good --format ll144 {flags}"
    ))
}

const MAJORITY: &str = "--protected Gender --amount HourlyPay --positive-is good --linear Tenureyears --id EmployeeID --save-remedy raises.csv";

/// Each category's gap by statsmodels' fit, before the saved raises and after them.
fn refitted(desk: &Desk, scale: fn(f64) -> f64) -> BTreeMap<String, [f64; 2]> {
    let fits: BTreeMap<String, BTreeMap<String, f64>> =
        serde_json::from_slice(&fs::read(in_checkout("tests/fixtures/remedy.json")).unwrap())
            .unwrap();
    let by_id = |file: &str, column: usize| -> BTreeMap<String, f64> {
        let lines = parse_csv(&desk.read(file));
        lines[1..].iter().map(|line| (line[0].clone(), line[column].parse().unwrap())).collect()
    };
    let (pay, raises) = (by_id("data.csv", 5), by_id("raises.csv", 2));
    let gap = |weights: &BTreeMap<String, f64>, share: f64| {
        let raised = |id| pay[id] + share * raises.get(id).unwrap_or(&0.0);
        weights.iter().map(|(id, weight)| weight * scale(raised(id))).sum::<f64>()
    };
    fits.iter()
        .map(|(category, weights)| (category.clone(), [0.0, 1.0].map(|share| gap(weights, share))))
        .collect()
}

#[test]
fn a_remedy_raises_the_women_when_they_are_the_reference() {
    let desk = case("rules/women-in-majority.csv");
    let report = desk.audit(&format!("{MAJORITY} --adjust JobLevel,Department,Tenureyears"));
    assert_near(&report["regressions"][0]["cost"], 490.58, 0.005);
    let [before, after] = refitted(&desk, |pay| pay)[""];
    assert!(before < -0.5 && after.abs() < 1e-4, "{before} and {after}");
    assert_near(&row(&report, "remedy", json!({"group": "Female"}))["gaps"][0], before, 1e-6);
    let (staff, raises) = (parse_csv(&desk.read("data.csv")), parse_csv(&desk.read("raises.csv")));
    assert_eq!(raises[0], ["EmployeeID", "current", "raise"]);
    for raise in &raises[1..] {
        assert!(
            staff.iter().any(|it| it[0] == raise[0] && it[1] == "Female")
                && !raise[2].starts_with('-')
        );
    }
}

#[test]
fn a_remedy_closes_each_category_or_spends_its_budget() {
    let (desk, flags) = (
        case("rules/women-in-majority.csv"),
        format!("{MAJORITY} --adjust JobLevel,Tenureyears --within Department --per-year 2000"),
    );
    let cost =
        row(&desk.audit(&flags), "remedy", json!({"category": null}))["cost"].as_f64().unwrap();
    // This pay multiplies, so its categories are fitted in logarithms.
    for (category, [before, after]) in refitted(&desk, f64::ln).into_iter().skip(1) {
        assert!((after - before.max(0.0)).abs() < 1e-5, "{category}: {before} and {after}");
    }
    let spent = || {
        parse_csv(&desk.read("raises.csv"))[1..]
            .iter()
            .map(|it| it[3].parse::<f64>().unwrap())
            .sum::<f64>()
    };
    assert!((spent() - cost).abs() < 0.1);
    assert!(desk.html(&format!("{flags} --budget 100000")).contains("does not close the gap"));
    assert!((spent() - 100_000.0).abs() < 0.1);
}

#[test]
fn a_repeated_id_and_a_category_too_small_get_a_way_out() {
    let desk = case("rules/women-in-majority.csv");
    desk.edit_rows(|_, staff| staff.iter_mut().take(9).for_each(|it| it[2] = "Legal".into()));
    let flags = format!("{MAJORITY} --adjust JobLevel,Tenureyears --within Department");
    assert!(row(&desk.audit(&flags), "remedy", json!({"category": "Legal"}))["reason"].is_string());
    assert!(desk.html(&flags).contains("Merge it with a like one"));
    desk.edit_rows(|_, staff| staff[3][0] = staff[0][0].clone());
    desk.refuses(
        &format!("audit data.csv {flags}"),
        &["Rows 2 and 5 have the same id", "--person"],
    );
}

#[test]
fn the_list_for_review_has_ids_controls_and_only_those_under_the_prediction() {
    let desk = case("rules/women-in-majority.csv");
    desk.audit(&format!("{MAJORITY} --adjust JobLevel,Tenureyears --save-review review.csv"));
    let list = parse_csv(&desk.read("review.csv"));
    assert!(list[0].ends_with(&["EmployeeID", "JobLevel", "Tenureyears"].map(String::from)));
    assert!(list[1..].iter().all(|line| line[3].starts_with('-')));
}

#[test]
fn the_eu_marks_a_category_by_its_total_pay() {
    let desk = case("rules/variable-pay.csv");
    desk.edit_rows(|_, staff| {
        staff.extend(vec![["Male", "Drivers", "30000", "0"].map(String::from).to_vec(); 4])
    });
    let html = desk.printed(
        "audit data.csv --protected sex --amount pay --bonus bonus --within category --format eu",
    );
    assert_row(&html, &["Sales", "0.0%", "16.0%", "yes"]);
    ["(a)", "(b)", "(c)", "(d)", "(e)", "(f)"].iter().for_each(|item| assert_row(&html, &[item]));
    assert!(html.contains("men and no women, which have no gap: “Drivers”"));
}

#[test]
fn the_uk_report_has_whole_people_and_says_what_it_lacks() {
    let html = case("rules/no-bonus.csv")
        .printed("audit data.csv --protected sex --amount pay --bonus bonus --format uk");
    assert!(html.contains("No woman got a bonus"));
    let report = case("rules/quartiles.csv").audit("--protected sex --amount pay --pay-tables");
    let bands: Vec<_> = report["pay"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["figure"].as_str().unwrap().ends_with("quartile"))
        .collect();
    let counts: Vec<_> = bands
        .iter()
        .flat_map(|it| [&it["women_counted"], &it["men_counted"]])
        .map(|it| it.as_f64().unwrap())
        .collect();
    assert!(counts.iter().all(|count| count.fract() == 0.0));
    assert_eq!(json!(counts.iter().sum::<f64>() as u64), report["data"]["rows"]);
}

#[test]
fn the_headline_and_the_uk_table_count_the_same_people() {
    let lines = [
        ("F,18,100,yes", 20),
        ("F,19,0,yes", 20),
        ("F,0,100,yes", 7),
        ("F,5,100,no", 3),
        ("M,20,200,yes", 30),
        ("M,22,0,yes", 30),
    ];
    let report = Desk::with(repeated("sex,pay,bonus,full", &lines))
        .audit("--protected sex --amount pay --bonus bonus --full-pay full");
    assert_near(
        &row(&report, "amounts", json!({"group": "F"}))["relative"],
        18.5 / 21.0 - 1.0,
        1e-12,
    );
    assert_near(
        &row(&report, "pay", json!({"figure": "mean_pay"}))["gap"],
        1.0 - 18.5 / 21.0,
        1e-12,
    );
    assert_near(
        &row(&report, "pay", json!({"figure": "bonus_share"}))["women"],
        30.0 / 50.0,
        1e-12,
    );
}

#[test]
fn the_summary_takes_race_and_ethnicity_together_whatever_the_columns_are_called() {
    let desk = case("rules/race-and-ethnicity.csv");
    desk.edit_rows(|header, _| *header = ["q1", "q2", "q3", "hired"].map(String::from).into());
    let html = summary(&desk, "--protected q1,q2,q3 --decision hired");
    for category in ["Black or African American", "Hispanic or Latino", "Female × White"] {
        assert_row(&html, &[category]);
    }
    let report = desk.audit("--protected q1,q2,q3 --decision hired --positive-is good");
    let hispanic = row(&report, "local_law", json!({"category": "Hispanic or Latino"}));
    assert_eq!(hispanic["classes"].as_array().unwrap().len(), 1, "no race makes anyone Hispanic");
}

#[test]
fn the_most_selected_category_is_the_standard_unless_it_is_excluded() {
    let (desk, flags) =
        (case("rules/under-two-percent.csv"), "--protected sex,race --decision hired");
    let html = summary(&desk, flags);
    assert_row(&html, &["Black or African American", "0.579"]);
    assert_row(&html, &["White", "0.643"]);
    assert_row(&html, &["Native Hawaiian or Pacific Islander *", "1.000"]);
    let html = summary(&desk, &format!("{flags} --cover exclusion-reason=Few"));
    assert_row(&html, &["Black or African American", "0.900"]);
    assert_row(&html, &["Native Hawaiian or Pacific Islander *", "left out"]);
}

#[test]
fn a_class_that_fits_no_category_is_named_until_it_is_placed() {
    let desk = Desk::with(repeated(
        "sex,race,hired",
        &[("F,White,yes", 9), ("M,White,no", 9), ("F,Filipina,yes", 9), ("M,Filipina,no", 9)],
    ));
    let flags = "--protected sex,race --decision hired";
    assert!(summary(&desk, flags).contains("categories fits “Filipina”"));
    let placed = summary(&desk, &format!("{flags} --category race=Filipina:asian"));
    assert!(!placed.contains("categories fits"));
    assert_row(&placed, &["Asian", "18", "50.0%"]);
}

#[test]
fn each_job_has_its_own_median() {
    let report = case("rules/median-by-job.csv")
        .audit("--protected sex --score score --within job --positive-is good");
    for (category, rate) in [("Female", 0.320), ("Male", 0.679)] {
        assert_near(
            &row(&report, "local_law", json!({"job": "Clerk", "category": category}))["rate"],
            rate,
            5e-4,
        );
    }
    assert_eq!(
        row(&report, "claims", json!({"quantity": "scoring", "stratum": "Clerk"}))["verdict"],
        "disparity"
    );
}

#[test]
fn the_shortfall_is_also_counted_to_the_overall_rate() {
    let report =
        case("rules/shortfall.csv").audit("--protected sex --decision hired --positive-is good");
    let women = row(&report, "impact", json!({"group": "Female"}));
    assert_near(&women["shortfall"], 40.0, 1e-9);
    assert_near(&women["shortfall_to_overall"], 20.0, 1e-9);
}

#[test]
fn the_screening_engagement() {
    let desk = case("engagements/screening.csv");
    let flags = "--job hiring --protected Gender,RaceEthnicity --score FitScore --stages AIScreen,Interview,Offer --selected Advance --selected Pass --selected Yes --not-selected Fail --not-selected Reject --not-selected No --leave-out Withdrew --within Requisition --positive-is good";
    let report = desk.audit(flags);
    assert_eq!(accused(&report), ["Black or African American", "Female"]);
    let rate = |category: &str| {
        let own = rows(
            &report,
            "local_law",
            json!({"job": "Customer Service Rep", "category": category, "stage": null}),
        );
        own[0]["rate"].clone()
    };
    assert_near(&rate("Black or African American"), 0.344, 5e-4);
    assert_near(&rate("White"), 0.551, 5e-4);
    for (by, people) in [("race", 1_435.0), ("sex", 1_021.0)] {
        let unknown =
            rows(&report, "local_law", json!({"by": by, "category": null, "stage": "AIScreen"}));
        assert_eq!(unknown.iter().map(|it| it["n"].as_f64().unwrap()).sum::<f64>(), people);
    }
}

#[test]
fn the_layoffs_engagement() {
    let desk = Desk::of_case("engagements/layoffs.xlsx");
    let recipe = json!({
        "format": 1, "job": "layoffs", "within": "Department", "id": "Emp ID",
        "read": {"formulas": [{"name": "age", "formula": "years([Date of Birth], \"2026-03-31\")"}]},
        "protected": [{"column": "age"}, {"column": "Gender"}, {"column": "Race"}],
        "decision": {"column": "Selected for RIF", "positive": ["X"], "negative": [""]},
    });
    desk.write("recipe.json", recipe.to_string());
    let report = desk.audit("--recipe recipe.json --save-ages ages.csv");
    let older = row(&report, "claims", json!({"group": "40 and over", "allowing_for": "strata"}));
    assert_eq!(older["sides"][0]["hits"], 38.0);
    assert_near(&older["expected"], 29.25, 0.005);
    assert_near(&older["p"], 0.0042, 5e-5);
    assert_near(
        &row(&report, "claims", json!({"attribute": "Gender", "allowing_for": "strata"}))["p"],
        0.30,
        0.005,
    );
    let planted = row(&report, "claims", json!({"group": "50 and over", "stratum": "Engineering"}));
    assert_eq!(
        [&planted["sides"][0]["hits"], &planted["sides"][0]["people"], &planted["verdict"]],
        [&json!(17.0), &json!(26.0), &json!("disparity")]
    );
    assert!(
        accused(&report).iter().all(|group| group.ends_with("and over")),
        "{:?}",
        accused(&report)
    );
    let ages = parse_csv(&desk.read("ages.csv"));
    let planted = ages
        .iter()
        .filter(|it| it[0] == "Engineering" && it[1].parse().is_ok_and(|age: u32| age >= 50));
    assert_eq!(
        planted.fold([0, 0], |sum, it| [0, 1]
            .map(|side| sum[side] + it[2 + side].parse::<u32>().unwrap())),
        [17, 9]
    );
}

const GEHALT: &str = r#"--job pay --protected Geschlecht --derive rate=switch([Währung],"PLN",4.3,1) --derive hourly=[Grundgehalt]/[rate]/(52*[Wochenstunden]) --derive extra=[Bonus]/[rate] --amount hourly --log --bonus extra --adjust Stufe,Land,Betriebszugehörigkeit --within Jobfamilie --positive-is good"#;

#[test]
fn the_pay_engagement() {
    let report = Desk::of_case("engagements/gehalt.csv").audit(GEHALT);
    assert_eq!(accused(&report), ["weiblich"]);
    let planted = row(
        &report,
        "claims",
        json!({"group": "weiblich", "stratum": "Vertrieb", "measure": "log_mean"}),
    );
    assert_near(&planted["difference"], -0.09, 0.005);
    let remedy = row(&report, "remedy", json!({"category": "Vertrieb"}));
    assert_eq!([&remedy["people"], &remedy["yearly"]], [&json!(243.0), &json!(true)]);
    assert_near(&remedy["cost"], 950_000.0 * 0.09 / 0.08, 60_000.0);
    let summary = report["summary"].as_str().unwrap();
    assert!(summary.contains("“Vertrieb”") && summary.contains("“extra”"), "{summary}");
}

#[test]
fn no_one_is_proposed_for_a_list_by_their_group() {
    Desk::sample("layoffs").refuses(
        "mitigate data.csv --recipe recipe.json --method parity",
        &["itself discrimination"],
    );
}
