//! Cross-examination: what becomes of a finding under other readings, and what would end it.

use serde_json::{Value, json};

use crate::common::{Desk, assert_fields, assert_near, repeated, row, rows};

fn lead(report: &Value, criterion: &str) -> Value {
    row(report, "findings", json!({"criterion": criterion})).clone()
}

fn checks_of<'a>(report: &'a Value, finding: &Value) -> Vec<&'a Value> {
    rows(report, "checks", json!({"claim": finding["claim"]}))
}

#[test]
fn checks_and_margins_agree_with_statsmodels() {
    let (desk, expected) = Desk::of_fixture("checks");
    let flags = "--protected sex --reference sex=M --positive-is good --adjust grade,tenure --linear tenure";
    for (target, name) in [("--amount pay", "amount"), ("--decision promoted", "decision")] {
        let (report, expected) = (desk.audit(&format!("{flags} {target}")), &expected[name]);
        let claim = &lead(&report, "adjusted")["claim"];
        let without = row(
            &report,
            "checks",
            json!({"claim": claim, "check": "without_control", "subject": "grade"}),
        );
        assert_near(&without["difference"], expected["without_grade"].as_f64().unwrap(), 1e-6);
        let margin = row(&report, "margins", json!({"claim": claim}));
        assert_fields(margin, &expected["margin"], 1e-6);
        assert_eq!(margin["strongest_control"], "grade");
    }
    let report = desk.audit(&format!("{flags} --amount pay"));
    let margin = row(&report, "margins", json!({"claim": lead(&report, "adjusted")["claim"]}));
    (0..2).for_each(|part| {
        assert_near(
            &margin["strongest_shares"][part],
            expected["strongest_shares"][part].as_f64().unwrap(),
            1e-6,
        )
    });
}

#[test]
fn the_decisions_that_would_end_a_finding_do_end_it() {
    let audit = |hired: usize| {
        let lines = [("F,yes", hired), ("F,no", 300 - hired), ("M,yes", 200), ("M,no", 200)];
        Desk::with(repeated("sex,hired", &lines))
            .audit("--protected sex --decision hired --positive-is good")
    };
    let margin = audit(90)["margins"][0].clone();
    // Four-fifths of 50% of 300 is 120.
    assert_near(&margin["decisions_to_four_fifths"], 30.0, 0.0);
    let needed = margin["decisions_to_end"].as_f64().unwrap() as usize;
    let p = |hired: usize| audit(hired)["claims"][0]["p"].as_f64().unwrap();
    assert!(p(90 + needed) >= 0.05 && p(90 + needed - 1) < 0.05);
}

#[test]
fn a_finding_says_under_which_reading_it_fails() {
    let lines =
        [("F,yes", 30), ("F,no", 70), ("M,yes", 100), ("M,no", 100), (",yes", 45), (",no", 5)];
    let desk = Desk::with(repeated("sex,hired", &lines));
    let flags = "--protected sex --decision hired --positive-is good";
    let report = desk.audit(flags);
    let finding = lead(&report, "independence");
    // 75 of 150 against 100 of 200.
    let failed = row(&report, "checks", json!({"holds": false}));
    assert_eq!(failed["check"], "unknown_in_group");
    assert_near(&failed["difference"], 0.0, 1e-9);
    let sentence = "It holds under 2 of 3 other readings. No clear gap is left if all of unknown class are “F”.";
    assert_eq!(finding["survival"], sentence);
    assert!(desk.html(flags).contains(sentence));
    assert_eq!(desk.audit(&format!("{flags} --no-checks"))["checks"], json!([]));
}

#[test]
fn a_comparison_with_no_finding_names_the_reading_that_gives_one() {
    let line = |place: u32| {
        let is_woman = place.is_multiple_of(2);
        let is_senior = place % 20 < if is_woman { 4 } else { 16 };
        format!(
            "{},{},{},{}\n",
            if is_woman { "F" } else { "M" },
            if is_senior { "B" } else { "A" },
            ["x", "y", "z"][place as usize % 3],
            3_000 + 900 * u32::from(is_senior) + place * 37 % 201
        )
    };
    let desk =
        Desk::with(format!("sex,grade,site,pay\n{}", (0..600).map(line).collect::<String>()));
    let text = desk.printed(
        "audit data.csv --protected sex --amount pay --adjust grade,site --positive-is good",
    );
    assert!(text.contains("but there would be one without the control “grade”."), "{text}");
}

#[test]
fn bands_models_and_trends_have_checks_of_their_own() {
    let kinds = |report: &Value, finding: &Value| {
        checks_of(report, finding)
            .iter()
            .map(|it| it["check"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let line = |place: u32| {
        let age = 18 + place % 50;
        format!("{age},{}\n", u32::from(place / 50 % 10 < if age > 45 { 2 } else { 6 }))
    };
    let report = Desk::with(format!("age,hired\n{}", (0..1_000).map(line).collect::<String>()))
        .audit("--protected age --decision hired --positive-is good");
    assert_eq!(
        kinds(&report, &report["findings"][0]),
        ["lower_edges", "higher_edges", "without_influential_rows"]
    );

    let report = Desk::sample("titanic")
        .audit("--recipe recipe.json --models lr,knn --runs 2 --tuning none");
    let found = kinds(&report, &report["findings"][0]);
    assert_eq!(
        ["other_model", "other_run"].map(|kind| found.iter().filter(|it| *it == kind).count()),
        [3, 1]
    );

    let year = |place: u32| {
        format!(
            "{0},F,1,{1}\n{0},F,0,{2}\n{0},M,1,500\n{0},M,0,500\n",
            2020 + place,
            [500, 500, 500, 300][place as usize],
            [500, 500, 500, 700][place as usize]
        )
    };
    let report = Desk::with(format!("year,sex,hired,n\n{}", (0..4).map(year).collect::<String>()))
        .audit("--protected sex --count n --decision hired --period year --positive-is good");
    assert!(
        lead(&report, "trend")["survival"]
            .as_str()
            .unwrap()
            .ends_with("No clear trend is left without “2023”.")
    );
}

#[test]
fn a_published_copy_tells_only_whether_each_check_held() {
    let desk = Desk::of_fixture("checks").0;
    let flags = "--protected sex --positive-is good --amount pay --adjust grade,tenure";
    let [full, copy] =
        ["", "--smallest-group 10"].map(|size| desk.audit(&format!("{flags} {size}")));
    assert_eq!(lead(&full, "adjusted")["survival"], lead(&copy, "adjusted")["survival"]);
    assert_eq!(
        rows(&copy, "checks", json!({"difference": null, "p": null})).len(),
        full["checks"].as_array().unwrap().len()
    );
    assert_eq!(copy["margins"], json!([]));
}
