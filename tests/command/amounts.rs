//! Amounts, controls and drivers: the engagements, the fixtures of statsmodels and SciPy, and bad input.

use serde_json::{Value, json};

use crate::common::*;

/// Half a unit in the fourth decimal.
const FOUR_DECIMALS: f64 = 5.1e-5;
const PAY: &str = "--protected sex --reference sex=Male --amount hourly_pay --positive-is good";

#[test]
fn the_pay_engagement() {
    let desk = Desk::of_case("engagements/pay.csv");
    let report = desk.audit(&format!("{PAY} --log --adjust grade,tenure --bonus bonus"));
    let women = || json!({"group": "Female"});
    assert_near(&row(&report, "amounts", women())["relative"], -0.2032, FOUR_DECIMALS);
    assert_fields(
        row(&report, "regressions", women()),
        &json!({"raw": -0.2185, "adjusted": -0.0391, "error": 0.0033}),
        FOUR_DECIMALS,
    );
    for (column, share) in [("grade", -0.1794), ("tenure", 0.0)] {
        assert_near(
            &row(&report, "drivers", json!({"column": column}))["contribution"],
            share,
            FOUR_DECIMALS,
        );
    }
    for (figure, gap) in [
        ("mean_pay", 0.2032),
        ("median_pay", 0.2371),
        ("mean_bonus", 0.2650),
        ("median_bonus", 0.2530),
    ] {
        assert_near(&row(&report, "pay", json!({"figure": figure}))["gap"], gap, FOUR_DECIMALS);
    }
    assert_fields(
        row(&report, "pay", json!({"figure": "bonus_share"})),
        &json!({"women": 0.620, "men": 0.717}),
        5e-4,
    );

    let raw = row(&report, "findings", json!({"criterion": "amount", "group": "Female"}));
    let text = raw["text"].as_str().unwrap();
    assert!(raw["headline"].as_str().unwrap().contains("(20.3%) lower for women than for men"));
    assert!(
        text.contains(
            "Among people alike in “grade” and “tenure”, most of it goes: the gap is 3.8%."
        ),
        "{text}"
    );
    row(
        &report,
        "findings",
        json!({"criterion": "adjusted", "group": "Female", "against": "Male"}),
    );
}

#[test]
fn the_mortgage_engagement() {
    let desk = Desk::of_case("engagements/mortgage.csv");
    let flags = "--protected race --reference race=White --adjust credit_score,dti,ltv";
    let approval =
        desk.audit(&format!("{flags} --decision action --selected Approved --positive-is good"));
    let interest = desk.audit(&format!("{flags} --amount interest_rate --positive-is bad"));
    for (report, group, figures) in [
        (&approval, "Black", json!({"raw": -0.2399, "adjusted": -0.0820, "odds_ratio": 0.6250})),
        (&approval, "Hispanic", json!({"raw": -0.1453, "adjusted": -0.0075, "odds_ratio": 0.9547})),
        (&interest, "Black", json!({"adjusted": 0.1245, "error": 0.0091})),
        (&interest, "Hispanic", json!({"adjusted": -0.0098, "error": 0.0078})),
    ] {
        assert_fields(row(report, "regressions", json!({"group": group})), &figures, FOUR_DECIMALS);
    }
    assert_near(&row(&approval, "regressions", json!({"group": "Hispanic"}))["p"], 0.51, 0.005);
    for report in [&approval, &interest] {
        assert_eq!(row(report, "regressions", json!({"verdict": "disparity"}))["group"], "Black");
        assert_eq!(row(report, "findings", json!({"criterion": "adjusted"}))["group"], "Black");
    }
}

#[test]
fn every_estimate_and_error_agrees_with_statsmodels() {
    let (desk, expected) = Desk::of_fixture("adjusting");
    for fit in expected["fits"].as_array().unwrap() {
        let flags = fit["flags"].as_str().unwrap();
        let report =
            desk.audit(&format!("--protected group --adjust merit,level --linear merit {flags}"));
        println!("{flags}");
        assert_fields(
            row(&report, "regressions", json!({"group": "c"})),
            &fit["regressions"],
            1e-6,
        );
        if let Some(p) = fit["p"].as_f64() {
            assert_near(
                &json!(
                    row(&report, "regressions", json!({"group": "c"}))["p"].as_f64().unwrap().ln()
                ),
                p.ln(),
                1e-4,
            );
        }
        let scale = &row(&report, "regressions", json!({"group": "c"}))["scale"];
        let drivers = rows(&report, "drivers", json!({"group": "c", "scale": scale}));
        assert_fields(drivers[0], fit.get("drivers").unwrap_or(&json!({})), 1e-8);
        let shares: f64 = drivers.iter().map(|it| it["contribution"].as_f64().unwrap()).sum();
        assert_near(
            &drivers[0]["raw"],
            shares + drivers[0]["unexplained"].as_f64().unwrap(),
            1e-10,
        );
    }
}

#[test]
fn amounts_agree_with_scipy() {
    let (desk, expected) = Desk::of_fixture("adjusting");
    desk.write(
        "many.json",
        json!({"format": 1, "protected": [{"column": "group"}], "draws": 30_000}).to_string(),
    );
    let (report, expected) = (desk.audit("--recipe many.json --amount pay"), &expected["amounts"]);
    let own = row(&report, "amounts", json!({"group": "c"}));
    assert_fields(own, &expected["exact"], 1e-9);
    assert_fields(
        own,
        &json!({"low": expected["interval"][0], "high": expected["interval"][1]}),
        0.04,
    );
    let p = expected["p"].as_f64().unwrap();
    assert_near(&own["p"], p, 0.25 * p + 1e-4);
    let ends = &expected["median_interval"];
    assert_fields(
        row(&report, "claims", json!({"group": "c", "quantity": "median"})),
        &json!({"low": ends[0], "high": ends[1]}),
        0.12,
    );
    let weighted = desk.audit("--protected group --amount pay --weight weight");
    assert_near(
        &row(&weighted, "amounts", json!({"group": "c"}))["mean"],
        expected["weighted_mean"].as_f64().unwrap(),
        1e-9,
    );
}

#[test]
fn the_curve_along_a_number_agrees_with_statsmodels() {
    let (desk, expected) = Desk::of_fixture("adjusting");
    let (report, expected) = (desk.audit("--protected age --decision hired"), &expected["curve"]);
    let curve = row(&report, "continuous", json!({"attribute": "age"}));
    assert_near(&curve["gap"], expected["gap"].as_f64().unwrap(), 1e-8);
    assert_near(&json!(curve["p"].as_f64().unwrap() / expected["p"].as_f64().unwrap()), 1.0, 1e-6);
    for (place, name) in ["rate", "low", "high"].into_iter().enumerate() {
        assert_near(&curve[name][0], expected["first"][place].as_f64().unwrap(), 1e-7);
    }
    // Four terms fitted to noise in 900 rows move a rate by about 0.5 · √(4/900).
    assert_near(&curve["chance"], 0.035, 0.008);
}

#[test]
fn people_on_one_rate_are_spread_across_quartiles_and_the_unpaid_count_for_bonuses() {
    let lines =
        [("F,10,0,x", 3), ("M,10,50,x", 1), ("F,20,100,y", 1), ("M,21,300,y", 3), ("F,,200,y", 1)];
    let desk = Desk::with(repeated("sex,pay,bonus,job", &lines));
    let report = desk.audit("--protected sex --amount pay --bonus bonus --within job");
    let overall = |figure: &str| row(&report, "pay", json!({"figure": figure, "category": null}));
    for (figure, women) in [
        // Three women and a man on one rate fill two bands of two.
        ("lower_quartile", 1.0),
        ("lower_middle_quartile", 0.5),
        ("upper_middle_quartile", 0.5),
        ("upper_quartile", 0.0),
        ("bonus_share", 0.4),
    ] {
        assert_near(&overall(figure)["women"], women, 1e-12);
    }
    // Each job has only one person of one sex, whose pay that would be.
    assert!(rows(&report, "pay", json!({"category": "y"})).is_empty());
    let thrice = lines.map(|(line, times)| (line, 3 * times));
    let report = Desk::with(repeated("sex,pay,bonus,job", &thrice))
        .audit("--protected sex --amount pay --bonus bonus --within job");
    assert_near(
        &row(&report, "pay", json!({"figure": "mean_pay", "category": "y"}))["gap"],
        1.0 / 21.0,
        1e-12,
    );
    assert_near(&row(&report, "pay", json!({"figure": "mean_bonus"}))["women"], 150.0, 1e-12);
}

#[test]
fn paying_the_cost_closes_the_gap() {
    let desk = Desk::of_case("engagements/pay.csv");
    let flags = format!("{PAY} --log --adjust grade,tenure");
    let before = desk.audit(&flags);
    let women = row(&before, "amounts", json!({"group": "Female"}));
    let raise = before["regressions"][0]["cost"].as_f64().unwrap()
        / (women["n"].as_f64().unwrap() * women["mean"].as_f64().unwrap());
    desk.edit_rows(|header, rows| {
        let pay = position(header, "hourly_pay");
        for row in rows.iter_mut().filter(|row| row[1] == "Female") {
            row[pay] = (row[pay].parse::<f64>().unwrap() * (1.0 + raise)).to_string();
        }
    });
    assert_near(&desk.audit(&flags)["regressions"][0]["adjusted"], 0.0, 1e-9);
}

#[test]
fn the_list_for_review_leads_with_the_most_underpaid_whom_no_report_holds() {
    let desk = Desk::of_case("engagements/pay.csv");
    desk.edit_rows(|header, rows| rows[40][position(header, "hourly_pay")] = "1.77".into());
    let report = desk.audit(&format!("{PAY} --adjust grade --save-review review.csv"));
    assert_eq!(parse_csv(&desk.read("review.csv"))[1][..2], ["42", "1.77"]);
    assert!(!report.to_string().contains("1.77,"));
}

fn awkward() -> Desk {
    let line = |row: usize| {
        let (sex, team) = [("F", "x"), ("M", "y"), ("F", "z"), ("M", "w")][row % 4];
        let (years, pay) = (row * 7 % 11, 10 + row * 13 % 17);
        let site = if row == 5 { "lone" } else { ["n", "s", "e"][row % 3] };
        format!(
            "{sex},{},{team},{site},{years},{},{pay},{},{},1,k{}\n",
            u8::from(sex == "F"),
            years * 12,
            pay * 2000,
            pay - 10,
            row % 30
        )
    };
    Desk::with(
        "sex,is_woman,team,site,years,months,pay,annual,extra,one,kind\n".to_owned()
            + &(0..48).map(line).collect::<String>(),
    )
}

#[test]
fn bad_input_names_the_column_and_the_way_out() {
    let desk = awkward();
    for (flags, parts) in [
        ("--amount extra --log", &["Row 2", "“extra”", "without the logarithm"][..]),
        ("--amount pay --adjust sex", &["“sex”", "a control"]),
        ("--amount pay --adjust pay", &["“pay”", "a control"]),
        ("--amount pay --adjust is_woman", &["“is_woman” says the same as “sex”", "Leave it out"]),
        ("--amount pay --adjust annual", &["“annual” says the same as “pay”"]),
        ("--amount pay --adjust years,months", &["“months” follows from “years”", "Leave one"]),
        ("--amount pay --adjust one", &["“one” is the same for everyone"]),
        ("--amount pay --adjust kind", &["31 terms", "Leave out “kind”"]),
        ("--amount pay --adjust team", &["do not overlap in “team”", "coarser"]),
        ("--amount team", &["“team” must hold numbers"]),
        ("--amount pay --decision is_woman", &["audited by itself"]),
        ("--adjust years", &["Controls need"]),
        ("--log", &["need --amount"]),
    ] {
        desk.refuses(&format!("audit data.csv --protected sex {flags}"), parts);
    }
    desk.refuses("audit data.csv --protected site --amount pay --pay-tables", &["women with men"]);
}

#[test]
fn a_gap_that_shows_on_two_scales_names_its_place_once() {
    let mut lines = String::from("sex,unit,grade,pay\n");
    for row in 0..1_200 {
        let (sex, unit, grade) = (row % 2, row / 2 % 3, row / 6 % 5);
        let gap = if (sex, unit) == (0, 0) { -0.08 } else { 0.0 };
        let pay =
            40_000.0 * (0.2 * f64::from(grade) + gap + 0.003 * f64::from(row * 37 % 41)).exp();
        lines += &format!("{},u{unit},g{grade},{pay:.0}\n", if sex == 0 { "F" } else { "M" });
    }
    let report = Desk::with(lines)
        .audit("--job pay --protected sex --amount pay --within unit --adjust grade");
    let summary = report["summary"].as_str().unwrap();
    assert_eq!(summary.matches("“u0”").count(), 1, "{summary}");
}

#[test]
fn one_person_is_named_and_never_judged() {
    let as_control = awkward().audit("--protected sex --amount pay --adjust site");
    assert!(as_control["notes"].to_string().contains("“site” has a class with one person"));
    assert!(as_control["regressions"][0]["error"].as_f64().unwrap() > 0.0);
    let as_group = awkward().audit("--protected site --amount pay --adjust years");
    for table in ["amounts", "regressions"] {
        let lone = row(&as_group, table, json!({"group": "lone"}));
        assert!(
            lone["verdict"].is_null() && lone["reason"].as_str().unwrap().contains("one person")
        );
    }
}

#[test]
fn a_control_that_stands_in_for_the_group_is_pointed_out() {
    let line = |row: usize| {
        format!("{},{},{}\n", ["a", "b"][row % 2], row % 2 * 9 + row % 5, 20 + row * 7 % 13)
    };
    let desk = Desk::with("group,area,pay\n".to_owned() + &(0..200).map(line).collect::<String>());
    let cautions =
        desk.audit("--protected group --amount pay --adjust area")["regressions"][0]["cautions"]
            .to_string();
    assert!(
        cautions.contains("told from “area”") && cautions.contains("barely overlap"),
        "{cautions}"
    );
}

#[test]
fn a_published_copy_holds_no_small_group_and_no_small_cell() {
    let desk = Desk::of_case("engagements/pay.csv");
    desk.edit_rows(|_, rows| rows.iter_mut().take(3).for_each(|row| row[1] = "Nonbinary".into()));
    let report = desk
        .audit(&format!("{PAY} --adjust grade --pay-tables --within grade --smallest-group 40"));
    assert!(!report.to_string().contains("Nonbinary"));
    let women: &Value = row(&report, "amounts", json!({"group": "Female"}));
    assert_near(&women["relative"], -0.203, 0.005);
    // Only 30 women are in the top grade.
    assert!(rows(&report, "amount_strata", json!({"stratum": "G5", "group": "Female"})).is_empty());
    assert!(rows(&report, "pay", json!({"category": "G5"})).is_empty());
    row(&report, "findings", json!({"criterion": "adjusted"}));
}
