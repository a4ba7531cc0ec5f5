//! Files whose meaning is in doubt. Each gets the right conclusion, or a question before any result.

use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::{
    common::{Desk, assert_fields, assert_near, repeated, row, rows},
    simulations::{Random, normal},
};

const GOOD: &str = "--positive-is good";

fn case(name: &str) -> Desk {
    Desk::of_case(&format!("guesses/{name}.csv"))
}

/// Checks the question's words, and returns the report once it is answered.
#[track_caller]
fn answered(desk: &Desk, flags: &str, words: &[&str], answer: &str) -> Value {
    desk.refuses(&format!("audit data.csv {flags}"), words);
    desk.audit(&format!("{flags} {answer}"))
}

fn has_no_finding(report: &Value) -> bool {
    report["findings"] == json!([])
}

#[test]
fn codes_as_a_control_are_classes_unless_a_line_is_asked_for() {
    let (desk, flags) =
        (case("codes-as-slope"), format!("--protected sex --amount salary --adjust occ {GOOD}"));
    let report = desk.audit(&flags);
    assert_near(&row(&report, "regressions", json!({}))["adjusted"], 0.0, 1e-6);
    assert_eq!(row(&report, "shapes", json!({}))["form"], "classes");
    let straight = desk.audit(&format!("{flags} --linear occ"));
    assert_near(&row(&straight, "regressions", json!({}))["adjusted"], 9_999.0, 1.0);
}

#[test]
fn a_curved_control_agrees_with_statsmodels() {
    let (desk, expected) = Desk::of_fixture("adjusting");
    let report = desk.audit("--protected group --decision hired --adjust age");
    assert_eq!(row(&report, "shapes", json!({}))["form"], "curve");
    assert_fields(
        row(&report, "regressions", json!({"group": "c"})),
        &expected["curved_control"],
        1e-6,
    );
}

#[test]
fn strata_are_never_banded() {
    let stops = case("strata-codes-banded")
        .audit("--protected group --count stops --selected-count searched --within officer --positive-is bad");
    let mut officers: Vec<_> = rows(&stops, "findings", json!({"criterion": "stratum"}))
        .iter()
        .map(|it| it["stratum"].to_string())
        .collect();
    officers.sort();
    assert_eq!(officers, ["\"107\"", "\"123\""]);

    let desk = case("grades-banded");
    desk.edit_rows(|header, _| header[2] = "pay".into());
    let pay = desk.audit("--protected Gender --amount pay --pay-tables --within Grade");
    let categories = rows(&pay, "pay", json!({"figure": "median_pay"}));
    let categories: Vec<_> = categories.iter().filter(|it| !it["category"].is_null()).collect();
    assert_eq!(categories.len(), 12);
    categories.iter().for_each(|it| assert_near(&it["gap"], 0.0, 1e-9));
}

#[test]
fn totals_are_found_by_their_sums() {
    let flags = "--protected group --count pupils --selected-count suspended --positive-is bad";
    let first = answered(
        &case("total-row-first"),
        flags,
        &["Row 2", "“Statewide”", "--totals drop"],
        "--totals drop",
    );
    assert_fields(
        row(&first, "groups", json!({"group": "B"})),
        &json!({"n": 300, "selected": 72}),
        0.0,
    );
    assert!(has_no_finding(&first));
    let desk = case("total-row-first");
    desk.edit_rows(|_, rows| rows[2][2].clear());
    desk.refuses(&format!("audit data.csv {flags}"), &["“Statewide”"]);

    let flags = "--protected group --count people --selected-count stopped --positive-is bad";
    let all = answered(&case("all-as-a-group"), flags, &["“All”"], "--totals drop");
    assert_near(
        &row(&all, "claims", json!({"group": "B", "against": "A"}))["ratio"]["value"],
        1.3,
        1e-9,
    );

    let subtotals =
        answered(&case("subtotals"), "--protected sex --count n", &["“Totals”"], "--totals drop");
    for (class, people) in [("male", 200.0), ("female", 100.0)] {
        assert_near(&row(&subtotals, "classes", json!({"class": class}))["count"], people, 0.0);
    }
}

#[test]
fn a_code_for_no_answer_is_a_question_where_it_matters() {
    let flags = format!("--protected sex --amount salary --adjust years {GOOD}");
    let control = answered(
        &case("code-in-control"),
        &flags,
        &["999999.4", "As it stands", "Otherwise", "--missing-in"],
        "--missing-in years=999999.4",
    );
    assert_near(&row(&control, "regressions", json!({}))["adjusted"], 261.0, 0.5);

    let marks: Vec<_> = (1..=5).map(|code| format!("--missing-in income=-{code}")).collect();
    let flags = format!("--protected sex --amount income {GOOD}");
    let negative = answered(&case("negative-codes"), &flags, &["“-1”", "“-5”"], &marks.join(" "));
    assert!(has_no_finding(&negative));

    let flags = format!("--protected sex --amount pay {GOOD}");
    let hidden =
        answered(&case("code-among-salaries"), &flags, &["99999"], "--missing-in pay=99999");
    assert_near(&row(&hidden, "findings", json!({"group": "Female"}))["ratio"], 0.89, 0.01);

    let kept = answered(
        &case("code-reverses"),
        &flags,
        &["8888", "--confirm \"codes=pay\""],
        "--confirm codes=pay",
    );
    assert_eq!(kept["recipe"]["confirmed"], json!([{"kind": "codes", "column": "pay"}]));
    assert_eq!(row(&kept, "assumptions", json!({"kind": "codes"}))["matters"], true);
}

#[test]
fn a_doubt_that_changes_nothing_is_a_line_of_the_report() {
    let line = |place: u32| {
        let years = if place < 4 { 999 } else { place * 7 % 30 };
        format!("{},{years},{}\n", ["F", "M"][place as usize % 2], 3_000 + place * 37 % 501)
    };
    let desk = Desk::with(format!("sex,years,pay\n{}", (0..600).map(line).collect::<String>()));
    let flags = format!("--protected sex --amount pay --adjust years {GOOD}");
    assert_eq!(
        row(&desk.audit(&flags), "assumptions", json!({"column": "years"}))["matters"],
        false
    );
    assert!(desk.html(&flags).contains("no main comparison moves by more than"));
}

#[test]
fn amounts_in_two_units_are_a_question() {
    let flags = format!("--protected sex --amount pay {GOOD}");
    let report = answered(
        &case("hourly-and-annual"),
        &flags,
        &["two clusters", "--within \"basis\""],
        "--within basis",
    );
    assert!(rows(&report, "findings", json!({"criterion": "adjusted"})).is_empty());
}

#[test]
fn refusals_are_known_in_several_languages() {
    let english =
        case("not-declared").audit(&format!("--protected sex,race --decision hired {GOOD}"));
    assert_near(&row(&english, "impact", json!({"group": "Female"}))["ratio"], 0.9, 1e-9);
    assert_near(&row(&english, "impact", json!({"unknown": true}))["n"], 40.0, 0.0);
    let spanish = case("no-consta")
        .audit(&format!("--protected sexo --count n --selected-count contratados {GOOD}"));
    assert!(has_no_finding(&spanish));
}

#[test]
fn the_pay_tables_find_the_women_and_the_men() {
    let mean = |desk: &Desk, flags: &str| {
        let report = desk.audit(&format!("{flags} --amount pay --pay-tables"));
        row(&report, "pay", json!({"figure": "mean_pay"})).clone()
    };
    let french = case("femme-homme");
    assert_near(&mean(&french, "--protected sexo")["gap"], 0.2, 5e-4);
    assert_near(&mean(&french, "--protected sexo --women Homme --men Femme")["gap"], -0.25, 1e-3);
    let spanish = Desk::with(french.read("data.csv").replace("Femme", "M").replace("Homme", "H"));
    assert_near(&mean(&spanish, "--protected sexo")["gap"], 0.2, 5e-4);
    assert_near(&mean(&case("w-and-m"), "--protected ethnicity,sex")["gap"], 0.2, 5e-4);
    assert_near(&mean(&case("f-and-female"), "--protected sex")["women_counted"], 103.0, 0.0);
}

#[test]
fn answers_roll_up_as_the_eeo_1_report_has_them() {
    let count = |name: &str, class: &str| {
        let report = case(name).audit("--protected race --select-all race=eeo-1");
        rows(&report, "classes", json!({"class": class})).first().map(|it| it["count"].clone())
    };
    assert_eq!(count("roll-up", "Two or more races"), None);
    assert_eq!(count("roll-up", "Hispanic or Latino"), Some(json!(8.0)));
    assert_eq!(count("slashes", "Two or more races"), Some(json!(188.0)));
    assert_eq!(count("slashes", "Hispanic or Latino"), Some(json!(100.0)));
}

#[test]
fn a_score_against_its_outcome_or_its_rival_is_a_question() {
    let (desk, score) = (
        case("opposite-ways"),
        format!("--protected race --score champion --threshold 660 {GOOD}"),
    );
    let outcome = format!("{score} --outcome defaulted");
    desk.refuses(
        &format!("audit data.csv {outcome} --positive 1"),
        &["backwards", "--positive \"0\""],
    );
    assert!(
        desk.audit(&format!("{outcome} --positive 0"))["models"][0]["auc"].as_f64() > Some(0.7)
    );
    desk.refuses(
        &format!("audit data.csv {score} --rival challenger_pd"),
        &["“challenger_pd”", "other way"],
    );

    let loans = [
        ("a,yes,1", 20),
        ("a,yes,0", 180),
        ("a,no,1", 60),
        ("a,no,0", 40),
        ("b,yes,0", 50),
        ("b,no,1", 30),
    ];
    Desk::with(repeated("g,approved,defaulted", &loans)).refuses(
        "audit data.csv --protected g --decision approved --outcome defaulted",
        &["backwards"],
    );
}

#[test]
fn outcomes_that_no_one_saw_are_a_question() {
    let flags = "--protected race --decision searched --outcome contraband --positive-is bad";
    let report = answered(
        &case("hit-rate-zeros"),
        flags,
        &["were not searched", "--outcome-seen selected"],
        "--outcome-seen selected",
    );
    assert!(rows(&report, "findings", json!({"criterion": "separation"})).is_empty());
    assert!(!rows(&report, "claims", json!({"measure": "ppv"})).is_empty());
}

#[test]
fn the_furthest_stage_is_one_that_was_reached() {
    let desk = case("furthest-stage");
    desk.edit_rows(|header, _| header[1] = "furthest".into());
    let report = desk.audit(&format!("--protected Gender --count n --stages furthest --stage-order Screen,Interview,Offer,Hired {GOOD}"));
    let women = row(&report, "stages", json!({"group": "Female", "stage": "Interview"}));
    assert_fields(women, &json!({"selected": 282, "n": 832}), 0.0);
    assert_eq!(row(&report, "findings", json!({"criterion": "stage"}))["subject"], "Interview");
}

#[test]
fn periods_follow_the_seasons_or_the_users_order() {
    let flags = format!("--protected sex --count n --decision hired --period p {GOOD}");
    let seasons = case("newest-first").audit(&flags);
    assert_eq!(seasons["periods"][0]["period"], "Spring 2023");

    let period = |(label, hired): (&str, u32)| {
        format!(
            "{label},F,1,{hired}\n{label},F,0,{}\n{label},M,1,500\n{label},M,0,500\n",
            1_000 - hired
        )
    };
    let desk = Desk::with(format!(
        "p,sex,hired,n\n{}",
        [("After", 490), ("Pilot", 380), ("Before", 260)].map(period).concat()
    ));
    let report = answered(
        &desk,
        &flags,
        &["In which order", "--period-order \"Before,Pilot,After\""],
        "--period-order Before,Pilot,After",
    );
    assert!(report["summary"].as_str().unwrap().contains("the gap closed"));
}

#[test]
fn a_spoilt_file_gets_the_clean_conclusion_or_a_question() {
    type Spoiler = fn(usize, &str, f64) -> f64;
    let spoilers: [Spoiler; 4] = [
        |place, sex, pay| {
            if sex == "F" && place % 7 == 0 { -((1 + place % 3) as f64) } else { pay }
        },
        |place, sex, pay| if sex == "F" && place % 9 == 0 { 9_999.0 } else { pay },
        |place, sex, pay| if sex == "M" && place % 11 == 0 { 123_456.0 } else { pay },
        |place, sex, pay| {
            if place % if sex == "F" { 3 } else { 8 } == 0 { pay / 160.0 } else { pay }
        },
    ];
    let conclusion = |people: &[(&str, f64)], spoil: Spoiler| {
        let line = |(place, &(sex, pay)): (usize, &(&str, f64))| {
            format!("{sex},{:.2}\n", spoil(place, sex, pay))
        };
        let desk = Desk::with(format!(
            "sex,pay\n{}",
            people.iter().enumerate().map(line).collect::<String>()
        ));
        let output =
            desk.run(&format!("audit data.csv --protected sex --amount pay {GOOD} --format json"));
        let report: Value = serde_json::from_slice(&output.stdout).ok()?;
        Some(report["findings"][0]["group"].clone())
    };
    for seed in 0..10 {
        let (mut random, gap) = (Random::seed_from_u64(seed), f64::from(seed as u32 % 2) * 300.0);
        let person = |_| {
            let is_woman = random.random_bool(0.5);
            (
                if is_woman { "F" } else { "M" },
                3_000.0 - gap * f64::from(is_woman) + 400.0 * normal(&mut random),
            )
        };
        let people: Vec<_> = (0..500).map(person).collect();
        let clean = conclusion(&people, |_, _, pay| pay).expect("a clean file gets no question");
        for (kind, spoil) in spoilers.into_iter().enumerate() {
            assert!(
                conclusion(&people, spoil).is_none_or(|it| it == clean),
                "seed {seed}, spoiler {kind}"
            );
        }
    }
}

#[test]
fn suppressed_counts_give_bounds() {
    let flags = "--protected group --count enrolled --selected-count suspended --positive-is bad";
    let desk = case("suppressed-counts");
    let report = desk.audit(flags);
    // From 24 to 24 + 17 × 4, of 800.
    assert_eq!(
        row(&report, "claims", json!({"group": "B", "against": "A"}))["sides"][0]["bounds"],
        json!([0.03, 0.115])
    );
    assert!(
        has_no_finding(&report) && report["summary"].as_str().unwrap().contains("3.0% to 11.5%")
    );

    desk.edit_rows(|_, rows| {
        rows.iter_mut().filter(|row| row[3] == "8").for_each(|row| row[3] = "30".into())
    });
    let report = desk.audit(flags);
    assert_near(&row(&report, "findings", json!({"group": "B"}))["rate"], 90.0 / 800.0, 1e-9);
    desk.edit_rows(|_, rows| rows.push(["State", "A", "8000", "400"].map(String::from).into()));
    desk.refuses(&format!("audit data.csv {flags}"), &["“State”"]);
}

#[test]
fn a_workbook_is_read_as_it_is_shown() {
    let book = |name: &str| Desk::of_case(&format!("guesses/{name}.xlsx"));
    let rates = |report: &Value, groups: [&str; 2]| {
        groups.map(|group| row(report, "impact", json!({"group": group}))["rate"].clone())
    };
    let merged = book("merged-cells").audit(&format!(
        "--protected sex --decision result --selected Hired --count people {GOOD}"
    ));
    assert_eq!(rates(&merged, ["Women", "Men"]), [0.2, 0.6]);

    let visible = answered(
        &book("hidden-rows"),
        &format!("--protected sex --decision hired {GOOD}"),
        &["hidden rows", "Otherwise", "--confirm hidden"],
        "--drop-hidden-rows",
    );
    assert_eq!(rates(&visible, ["Female", "Male"]), [0.2, 0.5]);

    let bonuses = book("bonus-as-date").audit("--protected sex --amount pay --bonus bonus");
    assert_near(&row(&bonuses, "pay", json!({"figure": "mean_bonus"}))["gap"], 0.498, 5e-4);
    assert_fields(
        row(&bonuses, "pay", json!({"figure": "bonus_share"})),
        &json!({"women": 1, "men": 1}),
        0.0,
    );
}

#[test]
fn a_key_on_which_the_tables_disagree_is_a_question() {
    let desk = case("two-keys");
    desk.write(
        "second.csv",
        case("two-keys-second").read("data.csv").replace("Candidate ID", "Candidate"),
    );
    desk.edit_rows(|header, _| header[1] = "Candidate".into());
    let flags = "--protected Gender --decision Status --selected Hired --leave-out Withdrew --join second.csv";
    desk.refuses(
        &format!("audit data.csv {flags} --on ID"),
        &["pair the right rows", "--on \"Candidate\""],
    );
    assert!(
        rows(
            &desk.audit(&format!("{flags} --on Candidate")),
            "assumptions",
            json!({"kind": "key"})
        )
        .is_empty()
    );
}

#[test]
fn a_survey_with_one_answer_keeps_its_header() {
    for flags in ["", "--header-rows 3"] {
        assert_near(
            &row(
                &case("survey-one-answer").audit(&format!("--protected Q1 {flags}")),
                "classes",
                json!({"class": "2"}),
            )["count"],
            1.0,
            0.0,
        );
    }
}

#[test]
fn a_feature_that_gives_the_outcome_away_is_a_question() {
    let desk = case("leak");
    let flags = format!("--protected race --outcome repaid {GOOD}");
    desk.refuses(
        &format!("alternatives data.csv {flags} --score model_score --threshold 0.5"),
        &["“days_past_due”"],
    );
    let report = answered(
        &desk,
        &format!("{flags} --models lr --runs 1 --tuning none"),
        &["known before the decision", "--not-features"],
        "--not-features days_past_due",
    );
    assert!(report["models"][0]["auc"].as_f64() < Some(0.95));
}

#[test]
fn currencies_weights_and_repeated_people_are_questions() {
    let line = |place: usize| {
        format!(
            "{},{},{}\n",
            ["F", "M"][place % 2],
            ["EUR", "PLN"][usize::from(place.is_multiple_of(5))],
            3_000 + place * 7 % 400
        )
    };
    let desk = Desk::with(format!("sex,paid_in,pay\n{}", (0..200).map(line).collect::<String>()));
    answered(&desk, "--protected sex --amount pay", &["one currency"], "--within paid_in");

    let line = |place: usize| {
        format!(
            "p{},{},{},150\n",
            place / 10,
            ["F", "M"][place / 10 % 2],
            u8::from(place / 20 < [7, 11][place / 10 % 2])
        )
    };
    let desk = Desk::with(format!(
        "applicant_id,sex,hired,wgt\n{}",
        (0..400).map(line).collect::<String>()
    ));
    let flags = format!("--protected sex --decision hired {GOOD}");
    assert!(has_no_finding(&answered(&desk, &flags, &["one person"], "--person applicant_id")));
    desk.edit_rows(|_, rows| *rows = rows.iter().step_by(10).cloned().collect());
    desk.refuses(&format!("audit data.csv {flags} --count wgt"), &["survey weight"]);
}

#[test]
fn an_answer_is_unknown_in_one_attribute_alone() {
    let desk = Desk::with(repeated("sex,race", &[("F,Other", 5), ("Other,A", 5), ("M,A", 5)]));
    let report = desk.audit("--protected sex,race --unknown sex=Other");
    assert_eq!(row(&report, "classes", json!({"unknown": true}))["attribute"], "sex");
}

#[test]
fn a_new_value_in_the_next_file_is_a_question() {
    let desk = Desk::with(repeated("sex,result", &[("F,Hired", 5), ("M,Rejected", 5)]));
    desk.printed("audit data.csv --protected sex --decision result --selected Hired --save-recipe recipe.json");
    desk.write("data.csv", repeated("sex,result", &[("F,Hired", 5), ("M,Pending", 5)]));
    desk.refuses("audit data.csv --recipe recipe.json", &["not placed", "“Pending”"]);
}

#[test]
fn a_table_of_counts_gets_the_clean_conclusion_or_a_question_wherever_its_totals_stand() {
    const NAMES: [[&str; 5]; 3] = [
        ["sex", "F", "M", "Unknown", "Total"],
        ["sexo", "Mujer", "Hombre", "No consta", "Nacional"],
        ["Geschlecht", "weiblich", "männlich", "Keine Angabe", ""],
    ];
    for seed in 0..18 {
        let mut random = Random::seed_from_u64(seed);
        let [sex, groups @ .., everywhere] = NAMES[seed as usize % 3];
        let rates = [if seed % 2 == 0 { 0.3 } else { 0.15 }, 0.3, 0.6];
        let mut sums = [[0; 2]; 3];
        let mut lines = Vec::new();
        for (region, group) in (1..=4).flat_map(|region| (0..3).map(move |group| (region, group))) {
            let people = random.random_range(100..300);
            let hired = (0..people).filter(|_| random.random_bool(rates[group])).count();
            sums[group] = [sums[group][0] + people, sums[group][1] + hired];
            lines.push(format!("r{region},{},{people},{hired}\n", groups[group]));
        }
        let conclusion = |lines: &[String], answer: &str| {
            let desk = Desk::with(format!("region,{sex},n,k\n{}", lines.concat()));
            let output = desk.run(&format!("audit data.csv --protected {sex} --count n --selected-count k {GOOD} --format json {answer}"));
            serde_json::from_slice::<Value>(&output.stdout)
                .ok()
                .map(|report| report["summary"].clone())
        };
        let clean = conclusion(&lines, "").expect("a clean file gets no question");
        assert_eq!(clean.as_str().unwrap().contains("less often"), seed % 2 == 1, "{clean}");
        for (group, [people, hired]) in groups.iter().zip(sums) {
            lines.insert(
                random.random_range(0..=lines.len()),
                format!("{everywhere},{group},{people},{hired}\n"),
            );
        }
        assert_eq!(
            (conclusion(&lines, ""), conclusion(&lines, "--totals drop")),
            (None, Some(clean)),
            "seed {seed}"
        );
    }
}

#[test]
fn subtotals_are_found_when_their_rows_leave_another_attribute_open() {
    for open in ["", "All"] {
        let mut lines = vec!["school,race,sex,pupils,suspended".to_owned()];
        for (school, size) in [("A", 110), ("B", 170), ("C", 230)] {
            let cells = [
                ("Black,F", size, 20),
                ("Black,M", size + 7, 25),
                ("White,F", 2 * size, 11),
                ("White,M", 2 * size + 3, 16),
            ];
            lines.extend(cells.map(|(who, all, some)| format!("{school},{who},{all},{some}")));
            lines.push(format!("{school},Everyone here,{open},{},72", 6 * size + 10));
        }
        let flags =
            "--protected race,sex --count pupils --selected-count suspended --positive-is bad";
        let report =
            answered(&Desk::with(lines.join("\n")), flags, &["totals row"], "--totals drop");
        assert_eq!(row(&report, "groups", json!({"group": "Black"}))["n"], 1_041.0);
        assert_eq!(rows(&report, "groups", json!({})).len(), 4);
    }
}

#[test]
fn two_spellings_of_a_class_are_a_question_where_they_change_the_result() {
    let lines = [
        ("F,yes", 40),
        ("F,no", 160),
        ("Female,yes", 110),
        ("Female,no", 40),
        ("M,yes", 172),
        ("M,no", 228),
    ];
    let flags = format!("--protected sex --decision hired {GOOD}");
    let report = answered(
        &Desk::with(repeated("sex,hired", &lines)),
        &flags,
        &["is “Female” the same as “F”?", "--merge"],
        "--merge sex=F:Female",
    );
    assert!(has_no_finding(&report));
}

#[test]
fn controls_that_multiply_pay_make_no_gap_by_being_added() {
    let mut random = Random::seed_from_u64(1);
    let line = |row: usize| {
        let is_woman = row.is_multiple_of(2);
        let is_senior = random.random_bool(0.4);
        // Senior women work short hours, and junior men do.
        let is_short = random.random_bool(if is_woman == is_senior { 0.7 } else { 0.1 });
        let pay = if is_senior { 60.0 } else { 20.0 }
            * if is_short { 20.0 } else { 40.0 }
            * (0.05 * normal(&mut random)).exp();
        format!("{},{is_senior},{is_short},{pay:.2}\n", if is_woman { "F" } else { "M" })
    };
    let desk =
        Desk::with("sex,senior,short,pay\n".to_owned() + &(0..1_500).map(line).collect::<String>());
    let flags = format!("--protected sex --amount pay --adjust senior,short {GOOD}");
    let report = desk.audit(&flags);
    let in_units = row(&report, "regressions", json!({"verdict": null, "cost": null}));
    assert!(in_units["adjusted"].as_f64().unwrap().abs() > 50.0);
    assert_near(&row(&report, "claims", json!({"measure": "log_mean"}))["difference"], 0.0, 0.01);
    assert_eq!(report["remedy"], json!([]));
}
