//! Files on which a mark, a summary or a verdict is easy to get wrong. Each right answer is
//! arithmetic on the file's rows.

use serde_json::{Value, json};

use crate::common::{Desk, assert_near, repeated, row, rows};

const GOOD: &str = "--positive-is good";

fn case(name: &str) -> Desk {
    Desk::of_case(&format!("verdicts/{name}.csv"))
}

fn summary(report: &Value) -> &str {
    report["summary"].as_str().unwrap()
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(parts.iter().all(|part| text.contains(part)), "no {parts:?} in: {text}");
}

fn exit_code(desk: &Desk, flags: &str) -> i32 {
    desk.run(&format!("audit data.csv {flags}")).status.code().unwrap()
}

#[test]
fn each_mark_says_whom_it_is_against() {
    let desk = case("higher-but-worse");
    let flags = format!("--protected group --count applicants --selected-count hired {GOOD}");
    let report = desk.audit(&flags);
    assert_ne!(
        row(&report, "claims", json!({"group": "B", "against": "A"}))["verdict"],
        "disparity"
    );
    for group in ["A", "B", "D"] {
        assert_eq!(
            row(&report, "claims", json!({"group": group, "against": "C"}))["verdict"],
            "disparity"
        );
    }
    assert_says(
        &desk.printed(&format!("audit data.csv {flags}")),
        &["A ▼ worse than C", "B ▼ worse than C", "C ▲ better than A"],
    );
}

#[test]
fn a_group_that_equals_its_reference_is_not_worse_than_it() {
    let desk = case("equal-but-worse");
    let flags = "--protected race --count n --selected-count flag --positive-is bad";
    assert_eq!(
        row(&desk.audit(flags), "claims", json!({"group": "Asian", "against": "White"}))["verdict"],
        "within_tolerance"
    );
    assert_says(
        &desk.printed(&format!("audit data.csv {flags}")),
        &["White ▼ worse than Black", "Asian ▼ worse than Black"],
    );
}

#[test]
fn a_ratio_whose_interval_crosses_four_fifths_is_not_cleared() {
    let desk = case("cleared");
    let flags = format!("--protected sex --count n --selected-count hired {GOOD}");
    let report = desk.audit(&flags);
    let women = row(&report, "impact", json!({"group": "Female", "verdict": "disparity"}));
    assert_near(&women["low"], 0.750, 5e-4);
    assert_near(&women["high"], 0.911, 5e-4);
    assert_eq!(exit_code(&desk, &format!("{flags} --fail-on finding")), 1);
}

#[test]
fn a_gap_that_is_small_beside_the_mean_but_not_beside_the_spread_is_a_finding() {
    let desk = case("already-logged");
    let flags = format!("--protected sex --reference sex=Male --amount log_salary {GOOD}");
    let report = desk.audit(&flags);
    assert_near(
        &row(&report, "claims", json!({"quantity": "mean", "verdict": "disparity"}))["difference"],
        -0.25,
        1e-4,
    );
    assert!(!summary(&report).contains('%'));
    assert_eq!(desk.audit(&format!("{flags} --amount-tolerance 0.5"))["findings"], json!([]));
}

#[test]
fn medians_are_judged() {
    let report = case("median-only").audit(&format!("--protected sex --amount pay {GOOD}"));
    assert_eq!(row(&report, "findings", json!({}))["group"], "Female");
    assert_says(summary(&report), &["median", "20.00 against 24.75"]);
}

#[test]
fn a_mean_and_a_median_that_disagree_are_both_said_of_one_group() {
    let report = case("mean-against-median").audit(&format!("--protected sex --amount pay {GOOD}"));
    assert_says(summary(&report), &["(20.3%) lower for women", "(16.1%) higher for women"]);
}

#[test]
fn one_executive_erases_no_gap() {
    let report =
        case("one-executive").audit(&format!("--protected sex --amount pay --adjust grade {GOOD}"));
    assert_says(summary(&report), &["lower for women", "43,874 against 51,121"]);
    assert!(!summary(&report).contains("vanishes"));
}

#[test]
fn a_group_of_whom_no_one_is_hired_takes_the_penalised_likelihood_ratio() {
    let report = case("none-hired")
        .audit(&format!("--protected sex --decision hired --adjust score {GOOD}"));
    let adjusted = row(&report, "regressions", json!({"verdict": "disparity"}));
    assert_near(&adjusted["p"], 0.0002, 5e-5);
    assert!(adjusted["high"].as_f64().unwrap() < 0.0);
}

#[test]
fn a_small_group_with_no_dismissals_is_not_dismissed_more_often() {
    let lines = [
        ("A,x,yes", 2),
        ("A,x,no", 7998),
        ("A,y,yes", 4),
        ("A,y,no", 7996),
        ("B,x,no", 2),
        ("B,y,no", 2),
    ];
    let desk = Desk::with(repeated("race,site,fired", &lines));
    let flags = "--protected race --decision fired --adjust site --positive-is bad";
    // Either may be the reference.
    for (reference, group, gap) in [("A", "B", -3.0 / 8000.0), ("B", "A", 3.0 / 8000.0)] {
        let report = desk.audit(&format!("{flags} --reference race={reference}"));
        let pattern = json!({"group": group, "verdict": "inconclusive", "odds_ratio": null});
        let adjusted = row(&report, "regressions", pattern);
        assert_near(&adjusted["adjusted"], gap, 1e-6);
        assert!(adjusted["low"].as_f64() < Some(0.0) && adjusted["high"].as_f64() > Some(0.0));
    }
}

#[test]
fn a_gap_that_closes_accuses_no_one() {
    let report = case("closing-gap").audit(&format!(
        "--protected race --decision decision --selected Approved --count n --period quarter {GOOD}"
    ));
    assert!(rows(&report, "findings", json!({"group": "White"})).is_empty());
    assert!(rows(&report, "findings", json!({"criterion": "trend"})).is_empty());
    assert_says(summary(&report), &["the gap closed"]);
}

#[test]
fn two_events_make_no_trend() {
    let report = case("two-events")
        .audit("--protected race --decision fired --count n --period year --positive-is bad");
    let asian = row(&report, "trends", json!({"group": "Asian", "verdict": null}));
    assert_says(asian["reason"].as_str().unwrap(), &["ten people"]);
    assert_eq!(report["findings"], json!([]));
}

#[test]
fn a_changing_mix_of_jobs_is_no_trend() {
    let desk = case("mix-over-time");
    let flags = format!("--protected sex --decision hired --count n --period year {GOOD}");
    row(&desk.audit(&flags), "findings", json!({"criterion": "trend"}));
    for allowance in ["--within job", "--adjust job"] {
        assert_eq!(
            desk.audit(&format!("{flags} {allowance}"))["findings"],
            json!([]),
            "{allowance}"
        );
    }
}

#[test]
fn tied_scores_hide_no_drift() {
    let report = case("drift-with-ties")
        .audit(&format!("--protected sex --score score --period period {GOOD}"));
    let expected = 0.75 * (0.8_f64 / 0.05).ln() + 0.75 * (0.95_f64 / 0.2).ln();
    assert_near(
        &row(&report, "periods", json!({"period": "2", "group": "Female"}))["drift"],
        expected,
        1e-9,
    );
}

#[test]
fn a_higher_price_is_worse() {
    let report = case("co-pay").audit("--protected sex --amount co_pay --positive-is bad");
    assert_says(summary(&report), &["(32.3%) higher for women", "women are worse off"]);
}

#[test]
fn every_positive_value_is_named_or_counted() {
    let flags = "--protected group --decision search --positive-is bad --selected bag --selected car --selected coat --selected home --selected van";
    assert_says(
        summary(&case("five-positives").audit(flags)),
        &["“bag”", "“car”", "“coat”", "“home”", "“van”"],
    );
}

#[test]
fn two_rates_have_one_precision() {
    let report = case("rounding-at-ten")
        .audit(&format!("--protected group --count sent --selected-count called {GOOD}"));
    assert_says(summary(&report), &["6.5% against 9.7%"]);
}

/// Berkeley's graduate admissions of 1973, as in R's `UCBAdmissions`.
#[test]
fn a_gap_that_the_strata_explain_is_said_to_vanish() {
    let data = "sex,department,n,admitted\nMen,A,825,512\nMen,B,560,353\nMen,C,325,120\nMen,D,417,138\nMen,E,191,53\nMen,F,373,22\n\
        Women,A,108,89\nWomen,B,25,17\nWomen,C,593,202\nWomen,D,375,131\nWomen,E,393,94\nWomen,F,341,24\n";
    let report = Desk::with(data).audit(&format!(
        "--protected sex --count n --selected-count admitted --within department {GOOD}"
    ));
    let pooled = row(&report, "findings", json!({"criterion": "independence", "group": "Women"}));
    assert_says(
        pooled["headline"].as_str().unwrap(),
        &[
            "30% against 45%",
            "vanishes on average within each “department”, except in department “A”",
        ],
    );
    assert_says(summary(&report), &["in department “A”", "45% against 30%, but the gap vanishes"]);
    assert_near(
        &row(&report, "claims", json!({"quantity": "adjusted"}))["difference"],
        0.0184,
        5e-5,
    );
}

#[test]
fn controls_and_stages_honour_the_strata() {
    // Each job passes both sexes alike, and women mostly apply for the hard one.
    let cell = |sex: &str, job: &str, people: usize, passing: usize| {
        (0..people)
            .map(|person| {
                let result = if person % 10 < passing { "yes,yes" } else { "no," };
                format!("{sex},{job},{},{result}\n", person / 10 % 5)
            })
            .collect::<String>()
    };
    let data = [
        cell("F", "hard", 800, 2),
        cell("F", "easy", 200, 7),
        cell("M", "hard", 200, 2),
        cell("M", "easy", 800, 7),
    ]
    .concat();
    let report = Desk::with(format!("sex,job,years,first,second\n{data}")).audit(&format!(
        "--protected sex --stages first,second --within job --adjust years {GOOD}"
    ));
    for stage in [json!(null), json!("first")] {
        let adjusted = row(
            &report,
            "claims",
            json!({"allowing_for": "controls", "stage": stage, "stratum": null}),
        );
        assert_near(&adjusted["difference"], 0.0, 1e-6);
    }
    assert!(rows(&report, "findings", json!({})).iter().all(|it| {
        ["vanishes", "no clear gap is left"]
            .iter()
            .any(|fate| it["headline"].as_str().unwrap().contains(fate))
    }));
}

#[test]
fn an_executive_in_a_third_group_hides_no_like_with_like_gap() {
    let person = |place: u32| {
        let (race, share) = [("a", 1.0), ("b", 0.93), ("c", 1.0)][place as usize % 3];
        let level = place / 3 % 4;
        format!(
            "{race},L{level},{}\n",
            share * f64::from(40_000 + 10_000 * level + place * 37 % 3_000)
        )
    };
    let data =
        format!("race,level,pay\nc,L3,6500000\n{}", (0..900).map(person).collect::<String>());
    let report = Desk::with(data)
        .audit(&format!("--protected race --amount pay --adjust level --reference race=a {GOOD}"));
    let finding = row(&report, "findings", json!({"criterion": "adjusted"}));
    assert_eq!(finding["group"], "b");
    assert_near(&finding["ratio"], 0.93, 0.005);
}

#[test]
fn a_reversed_gap_keeps_its_own_ratio_and_the_gate_says_why_it_fails() {
    let data =
        "sex,job,n,hired\nF,easy,1800,1152\nM,easy,500,360\nF,hard,300,51\nM,hard,2200,440\n";
    let (desk, flags) = (
        Desk::with(data),
        format!("--protected sex --count n --selected-count hired --within job {GOOD}"),
    );
    let report = desk.audit(&flags);
    let finding = row(&report, "findings", json!({"criterion": "independence"}));
    assert!(finding["group"] == "F" && finding["ratio"].as_f64() > Some(0.8), "{finding}");
    assert_says(summary(&report), &["Before comparing like with like", "57% against 30%"]);
    let gate = desk.run(&format!("audit data.csv {flags} --fail-below 0.8"));
    assert_eq!(gate.status.code(), Some(1));
    assert_says(&String::from_utf8_lossy(&gate.stderr), &["30% against 57%, but the gap reverses"]);
}

#[test]
fn a_gap_that_has_closed_is_not_said_without_that() {
    let year = |(year, hired): (u32, u32)| format!("F,{year},1000,{hired}\nM,{year},1000,500\n");
    let years: String = [(2020, 200), (2021, 300), (2022, 400), (2023, 500)].map(year).concat();
    let report = Desk::with(format!("sex,year,n,hired\n{years}"))
        .audit(&format!("--protected sex --count n --selected-count hired --period year {GOOD}"));
    assert_says(summary(&report), &["35% against 50%", "the gap closed"]);
}

#[test]
fn a_setting_is_honoured_or_refused() {
    let desk = case("co-pay");
    row(
        &desk.audit("--protected sex --amount co_pay --log"),
        "claims",
        json!({"quantity": "log_mean", "verdict": "disparity"}),
    );
    for (flags, part) in [
        ("--amount co_pay --models rf", "trains nothing"),
        ("--score co_pay --top 0.5 --inclusive", "--inclusive needs"),
        ("--score co_pay --inclusive", "--inclusive needs"),
        ("--within co_pay", "need something to compare"),
    ] {
        desk.refuses(&format!("audit data.csv --protected sex {flags}"), &[part]);
    }
}

#[test]
fn a_gate_judges_amounts_and_signals_and_never_passes_on_nothing() {
    let pay = "--protected sex --amount co_pay --positive-is bad";
    assert_eq!(
        ["0.8", "0.7"]
            .map(|limit| exit_code(&case("co-pay"), &format!("{pay} --fail-below {limit}"))),
        [1, 0]
    );
    case("co-pay")
        .refuses("audit data.csv --protected sex --fail-on finding", &["nothing to judge"]);
    let unanimous = Desk::with(repeated("g,hired", &[("a,yes", 50), ("b,yes", 50)]));
    unanimous.refuses(
        "audit data.csv --protected g --decision hired --fail-on finding",
        &["same decision"],
    );

    // Fisher's p for b is 0.035, and there are two more groups.
    let desk = Desk::with("g,n,hired\na,400,200\nb,300,125\nc,300,148\nd,300,147\n");
    let flags = format!("--protected g --count n --selected-count hired {GOOD}");
    assert_eq!(
        ["finding", "signal"].map(|gate| exit_code(&desk, &format!("{flags} --fail-on {gate}"))),
        [0, 1]
    );
    let text = desk.printed(&format!("audit data.csv {flags}"));
    assert_says(&text, &["significant by itself; one of 3 comparisons"]);
    assert!(!text.contains("chance could explain"));
}

#[test]
fn a_trained_models_claims_use_every_row_and_its_summary_one_side() {
    for tuning in ["none", "full"] {
        let report = Desk::sample("titanic").audit(&format!(
            "--recipe recipe.json --models lr --variants baseline --runs 1 --tuning {tuning}"
        ));
        let selected = row(
            &report,
            "claims",
            json!({"quantity": "independence", "group": "female", "against": "male"}),
        );
        assert_eq!(
            [&selected["sides"][0]["people"], &selected["sides"][1]["people"]],
            [312.0, 577.0]
        );
        assert_eq!(summary(&report).matches("women").count(), 1, "{}", summary(&report));
    }
}

#[test]
fn a_gap_within_strata_is_not_said_without_the_controls_that_remove_it() {
    // Promotion follows tenure alone, and group b has less of it.
    let cell = |(group, tenure, people, promoted): (&str, &str, u32, u32)| {
        ["x", "y"].map(|dept| format!("{group},{dept},{tenure},{people},{promoted}\n")).concat()
    };
    let cells = [
        ("a", "long", 800, 400),
        ("a", "short", 200, 20),
        ("b", "long", 200, 100),
        ("b", "short", 800, 80),
    ];
    let report =
        Desk::with(format!("g,dept,tenure,n,up\n{}", cells.map(cell).concat())).audit(&format!(
            "--protected g --count n --selected-count up --within dept --adjust tenure {GOOD}"
        ));
    assert!(
        ["vanishes", "no clear gap"].iter().any(|it| summary(&report).contains(it)),
        "{}",
        summary(&report)
    );
    assert!(
        rows(&report, "findings", json!({}))
            .iter()
            .all(|it| it["headline"].as_str().unwrap().contains(", but "))
    );
}

#[test]
fn a_trend_is_the_same_whichever_group_is_the_reference() {
    let year = |(year, hired): (u32, u32)| format!("F,{year},1000,{hired}\nM,{year},1000,700\n");
    let years: String = [(2020, 690), (2021, 580), (2022, 460), (2023, 340)].map(year).concat();
    let desk = Desk::with(format!("sex,year,n,hired\n{years}"));
    for reference in ["F", "M"] {
        let report = desk.audit(&format!("--protected sex --reference sex={reference} --count n --selected-count hired --period year {GOOD}"));
        // 340 of 1,000 against 700 of 1,000.
        assert_says(summary(&report), &["0.49 times as often in “2023”"]);
    }
}

#[test]
fn error_rates_honour_the_controls() {
    // Each district flags the innocent of both groups alike, and group b lives in the harsh one.
    let cell = |(group, district, people, flagged): (&str, &str, u32, u32)| {
        format!(
            "{group},{district},0,1,{flagged}\n{group},{district},0,0,{}\n{group},{district},1,1,80\n{group},{district},1,0,20\n",
            people - flagged
        )
    };
    let cells = [
        ("a", "harsh", 200, 60),
        ("a", "mild", 800, 40),
        ("b", "harsh", 800, 240),
        ("b", "mild", 200, 10),
    ];
    let report = Desk::with(format!("g,district,guilty,flagged,n\n{}", cells.map(cell).concat()))
        .audit("--protected g --count n --decision flagged --outcome guilty --positive-is bad --adjust district");
    let adjusted = row(&report, "claims", json!({"measure": "fpr", "allowing_for": "controls"}));
    assert_near(&adjusted["difference"], 0.0, 1e-6);
    let finding = row(&report, "findings", json!({"criterion": "separation"}));
    assert_says(
        finding["headline"].as_str().unwrap(),
        &["25% against 10%, but", "alike in “district”"],
    );
}

#[test]
fn a_ratio_within_strata_allows_for_the_references_few_events() {
    let data = "g,job,n,hired\na,x,500,7\na,y,500,7\nb,x,400,24\nb,y,400,24\n";
    let report = Desk::with(data)
        .audit(&format!("--protected g --count n --selected-count hired --within job {GOOD}"));
    let interval = &row(&report, "claims", json!({"allowing_for": "strata"}))["ratio"]["interval"];
    // Katz: 4.286 × exp(±1.96 × √(1/48 − 1/800 + 1/14 − 1/1000)).
    assert_near(&interval[0], 2.38, 0.1);
    assert_near(&interval[1], 7.72, 0.3);
}
