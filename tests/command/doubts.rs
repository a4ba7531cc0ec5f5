//! Files that look ordinary, and would give a wrong conclusion if they were read as they stand.

use serde_json::json;

use crate::common::{Desk, accused, assert_near, parse_csv, repeated, row, rows};

fn lines(header: &str, count: usize, line: impl Fn(usize) -> String) -> Desk {
    Desk::with(format!("{header}\n{}", (0..count).map(|row| line(row) + "\n").collect::<String>()))
}

fn sex(row: usize) -> &'static str {
    ["F", "M"][row % 2]
}

/// Half of the women work half time. Pay and bonus are fair for the time worked.
fn part_timers() -> Desk {
    lines("sex,fte,salary,hourly,bonus", 400, |row| {
        let (time, level) =
            (if row % 4 == 0 { 0.5 } else { 1.0 }, (400 + row / 2 * 37 % 101) as f64);
        format!(
            "{},{time},{},{},{}",
            sex(row),
            100.0 * level * time,
            level / 20.0,
            8.0 * level * time
        )
    })
}

#[test]
fn pay_for_unequal_working_times_is_a_question() {
    let desk = part_timers();
    desk.refuses(
        "audit data.csv --protected sex --amount salary",
        &["“fte”", "salary at full time=[salary] / [fte]", "hours=salary"],
    );
    assert_eq!(
        desk.audit("--protected sex --derive full=[salary]/[fte] --amount full")["findings"],
        json!([])
    );
}

#[test]
fn a_bonus_is_compared_for_equal_time() {
    let report =
        part_timers().audit("--protected sex --amount hourly --bonus bonus --positive-is good");
    assert_near(&row(&report, "claims", json!({"quantity": "bonus"}))["difference"], 0.0, 1e-9);
}

#[test]
fn the_zero_rates_of_refused_loans_are_a_question() {
    let desk = lines("sex,rate", 600, |row| {
        format!(
            "{},{}",
            sex(row),
            if row % 6 == 0 { 0.0 } else { 5.0 + (row / 2 % 40) as f64 / 20.0 }
        )
    });
    desk.refuses(
        "audit data.csv --protected sex --amount rate --positive-is bad",
        &["“0”", "--missing-in"],
    );
}

#[test]
fn a_rank_is_a_question() {
    let desk = lines("sex,lugar", 200, |row| format!("{},{}", sex(row / 70), row + 1));
    desk.refuses(
        "audit data.csv --protected sex --score lugar --top 0.25 --positive-is good",
        &["1 is best", "--score-direction low"],
    );
}

#[test]
fn subtotals_of_amounts_are_found_in_any_language() {
    for label in ["IT Ergebnis", "IT Yhteensä"] {
        let people = "IT,F,10\nIT,M,12\nIT,F,11\nIT,M,13\n";
        let desk =
            Desk::with(format!("unit,sex,pay\n{people}{label},,46\n{people}{label},,46\n{people}"));
        desk.refuses("audit data.csv --protected sex --amount pay", &["Row 6", "--totals drop"]);
        assert_eq!(
            desk.audit("--protected sex --amount pay --totals drop")["data"]["rows_used"],
            12
        );
    }
}

#[test]
fn unmatched_rows_are_a_question_where_they_matter() {
    let flags = "audit data.csv --join offers.csv --on id --protected sex --decision offer --positive-is good";
    let desk = lines("id,sex", 1_200, |row| format!("{row},{}", sex(row)));
    let offers = |is_matched: fn(&usize) -> bool| {
        let line = |row: usize| format!("{row},{}\n", if row / 2 % 5 < 2 { "yes" } else { "no" });
        desk.write(
            "offers.csv",
            "id,offer\n".to_owned() + &(0..1_200).filter(is_matched).map(line).collect::<String>(),
        );
    };
    offers(|row| row % 2 == 1 || *row < 400);
    desk.refuses(flags, &["mean no", "--not-selected \"\"", "undecided=offer"]);
    offers(|row| *row < 1_100);
    assert!(desk.run(flags).status.success());
}

#[test]
fn codes_in_a_dataset_are_a_question() {
    let desk = lines("sex,income", 300, |row| {
        format!("{},{}", sex(row), if row % 8 == 0 { -999 } else { 900 + row as i32 })
    });
    desk.refuses("audit data.csv --job dataset --protected sex", &["“-999”", "--missing-in"]);
}

#[test]
fn the_latest_row_goes_by_its_time_and_zone() {
    for [later, earlier] in [
        ["2025-03-01 1:30 PM", "2025-03-01 9:15 AM"],
        ["2025-03-01T05:00:00-07:00", "2025-03-01T12:00:00+02:00"],
        ["2025-03-01 23:30:00-01", "2025-03-02 00:15:00Z"],
    ] {
        let desk = lines("id,sex", 40, |row| format!("{row},{}", sex(row)));
        let events = |row: usize| {
            let offer = if row.is_multiple_of(4) { "yes" } else { "no" };
            format!("{row},{later},{offer}\n{row},{earlier},no\n")
        };
        desk.write(
            "events.csv",
            "id,at,offer\n".to_owned() + &(0..40).map(events).collect::<String>(),
        );
        let report = desk.audit(
            "--join events.csv --on id --join-many latest=at --protected sex --decision offer",
        );
        assert_eq!(row(&report, "groups", json!({"group": "F"}))["selected"], 10.0, "{later}");
    }
}

#[test]
fn a_u_among_the_sexes_is_unknown() {
    let desk = lines("gender,area,hired", 300, |row| {
        format!("{0},{0},{1}", ["F", "M", "U"][row % 3], row % 2)
    });
    for (attribute, is_unknown) in [("gender", true), ("area", false)] {
        let report = desk.audit(&format!("--protected {attribute} --decision hired"));
        assert_eq!(row(&report, "classes", json!({"class": "U"}))["unknown"], is_unknown);
    }
}

#[test]
fn opposite_signals_are_marked_as_such() {
    // In each unit, 30 of 100 against 46 of 100: p is about 0.03.
    let desk = lines("sex,unit,hired", 400, |row| {
        let limit = if row % 2 == row / 200 { 30 } else { 46 };
        format!("{},u{},{}", sex(row), row / 200, u8::from(row % 200 / 2 < limit))
    });
    let html = desk.html("--protected sex --decision hired --within unit --positive-is good");
    assert!(html.contains("both ways"));
}

#[test]
fn the_median_of_a_few_people_is_not_shown() {
    let desk = lines("team,pay", 65, |row| {
        format!("{},{}", if row < 5 { "X" } else { "A" }, 51_203 + 1_117 * row * row)
    });
    let report = desk.audit("--protected team --amount pay");
    assert!(row(&report, "amounts", json!({"group": "X"}))["median"].is_null());
    assert!(!report.to_string().contains("55671"));
}

#[test]
fn a_gap_that_opens_at_a_stroke_has_not_reversed() {
    let desk = lines("sex,year,hired", 3_200, |row| {
        let (year, place) = (row / 400, row / 2 % 10);
        format!(
            "{},{},{}",
            sex(row),
            2017 + year,
            u8::from(place < if year >= 6 && row % 2 == 0 { 2 } else { 5 })
        )
    });
    let report = desk.audit("--protected sex --decision hired --period year --positive-is good");
    let trend =
        row(&report, "findings", json!({"criterion": "trend"}))["headline"].as_str().unwrap();
    assert!(
        trend.starts_with("The gap widened") && trend.contains("about as often as men in “2017”"),
        "{trend}"
    );
}

#[test]
fn no_curve_shows_a_few_peoples_scores() {
    let desk = lines("race,score", 201, |row| {
        format!("{},{}", if row == 200 { "c" } else { ["a", "b"][row % 2] }, row * 37 % 101)
    });
    let report = desk.audit("--protected race --score score --positive-is good");
    assert_eq!(
        rows(&report, "cutoffs", json!({})).iter().map(|it| &it["group"]).collect::<Vec<_>>(),
        ["a", "b"]
    );
}

#[test]
fn each_sex_is_raised_only_where_its_own_finding_is() {
    let desk = lines("sex,job,level,pay", 900, |row| {
        let (job, level, noise) = (row / 300, row / 2 % 5, (row * 37 % 11) as f64 / 5.0);
        let gap = [[-4.0, 0.0], [0.0, -4.0], [0.0, -0.1]][job][row % 2];
        format!("{},j{job},{level},{}", sex(row), 30.0 + 2.0 * level as f64 + noise + gap)
    });
    let report =
        desk.audit("--protected sex --amount pay --adjust level --within job --positive-is good");
    assert_eq!(accused(&report), ["F", "M"]);
    let raised = rows(&report, "remedy", json!({}))
        .into_iter()
        .filter(|it| it["raised"] != 0.0 && it["category"].is_string());
    assert_eq!(
        raised.map(|it| [&it["group"], &it["category"]]).collect::<Vec<_>>(),
        [["F", "j0"], ["M", "j1"]]
    );
}

#[test]
fn joined_payments_are_asked_about() {
    let desk = lines("id,sex", 200, |row| format!("{row},{}", sex(row)));
    let paid = |row: usize| {
        if row.is_multiple_of(2) {
            format!("{row},400\n")
        } else {
            format!("{row},100\n").repeat(4)
        }
    };
    desk.write("paid.csv", "id,bonus\n".to_owned() + &(0..150).map(paid).collect::<String>());
    let flags = "audit data.csv --join paid.csv --on id --protected sex --amount bonus";
    desk.refuses(flags, &["225 repeated rows", "--join-many sum"]);
    desk.refuses(&format!("{flags} --join-many sum"), &["get nothing", "50 rows", "sum([bonus])"]);
    let doubled =
        flags.replace("--amount bonus", "--derive twice=2*[bonus] --amount twice --join-many");
    desk.refuses(&format!("{doubled} sum"), &["get nothing", "2*sum([bonus])"]);
    desk.refuses(&format!("{doubled} any"), &["added up", "--join-many sum"]);
}

#[test]
fn a_withheld_salary_is_no_zero() {
    let desk = lines("sex,salary,bonus", 400, |row| {
        format!(
            "{},{},50",
            sex(row),
            if row % 8 == 0 { String::new() } else { (1_000 + row / 2 % 50).to_string() }
        )
    });
    desk.refuses(
        "audit data.csv --protected sex --derive all=sum([salary],[bonus]) --amount all",
        &["“salary”", "--drop \"salary=\""],
    );
}

#[test]
fn a_control_in_two_units_is_a_question() {
    let desk = lines("sex,branch,dti,approved", 400, |row| {
        let (dti, is_north) = ((10 + row * 7 % 45) as f64, row % 3 == 0);
        format!(
            "{},{is_north},{},{}",
            sex(row),
            if is_north { dti / 100.0 } else { dti },
            dti < 35.0
        )
    });
    desk.refuses(
        "audit data.csv --protected sex --decision approved --adjust dti --within branch",
        &["“dti” in two units", "if([dti] <= 0.6, 100 * [dti], [dti])"],
    );
}

#[test]
fn working_time_is_found_under_any_name_and_with_blanks_for_full_posts() {
    let desk = lines("sex,BG,pay", 400, |row| {
        let (time, level) = (
            [("50", 0.5), ("", 1.0), ("", 1.0), ("", 1.0), ("80", 0.8), ("", 1.0)][row % 6],
            (400 + row / 2 * 37 % 101) as f64,
        );
        format!("{},{},{}", sex(row), time.0, 10.0 * level * time.1)
    });
    desk.refuses(
        "audit data.csv --protected sex --amount pay",
        &["“BG”", "[pay] / if(isblank([BG]), 100, [BG]) * 100"],
    );
}

#[test]
fn strata_with_their_own_units_are_never_pooled_raw() {
    let desk = lines("sex,system,rate", 600, |row| {
        let (is_old, rate) = (
            row / 2 % 10 < [7, 2][row % 2],
            6.0 + (row * 7 % 23) as f64 / 20.0 + [0.4, 0.0][row % 2],
        );
        format!("{},{is_old},{}", sex(row), if is_old { rate / 100.0 } else { rate })
    });
    let report = desk.audit("--protected sex --amount rate --within system --positive-is bad");
    assert_eq!(accused(&report), ["F"]);
    assert!(
        row(&report, "claims", json!({"quantity": "mean", "stratum": null}))["verdict"].is_null()
    );
}

#[test]
fn a_formula_that_looks_in_vain_is_a_question() {
    let desk = lines("sex,basis,pay", 40, |row| {
        format!("{},{},{}", sex(row), ["Part time", "Full time"][row % 3 % 2], 100 + row)
    });
    desk.refuses(
        "audit data.csv --protected sex --derive full=if([basis]=2,2*[pay],[pay]) --amount full",
        &["no row has “2” in “basis”", "absent=basis"],
    );
}

#[test]
fn a_code_for_no_answer_is_no_high_value_in_a_search() {
    let desk = lines("sex,fico,approved", 2_000, |row| {
        let has_code = row % 11 == 0;
        format!(
            "{},{},{}",
            sex(row),
            if has_code { 9_999 } else { 500 + row * 37 % 301 },
            !has_code && row % 7 > 0
        )
    });
    let report = desk.audit("--protected sex --decision approved --positive-is good");
    let conditions = report["subgroups"][0]["conditions"].to_string();
    assert!(conditions.contains("fico") && !conditions.contains("over"), "{conditions}");
}

#[test]
fn a_gap_that_arises_in_one_department_is_said_to() {
    for (cut_departments, is_said) in [(1, true), (4, false)] {
        let desk = lines("sex,department,pay", 1_200, |row| {
            let department = row / 2 % 4;
            let cut = if row % 2 == 0 && department < cut_departments { 90 } else { 0 };
            format!(
                "{},d{department},{}",
                sex(row),
                1_000 + 50 * department + row / 2 * 37 % 101 - cut
            )
        });
        let report =
            desk.audit("--protected sex --amount pay --adjust department --positive-is good");
        let text = row(&report, "findings", json!({"criterion": "adjusted"}))["text"].to_string();
        assert_eq!(text.contains("between the classes of “department”"), is_said, "{text}");
    }
}

#[test]
fn an_initial_beside_its_word_is_not_called_women() {
    let desk = lines("sex,hired", 400, |row| {
        format!("{},{}", ["F", "M", "Female", "M"][row % 4], u8::from(row % 4 != 0))
    });
    let report =
        desk.audit("--protected sex --decision hired --positive-is good --confirm spelling=sex");
    assert!(
        report["summary"].as_str().unwrap().starts_with("People with sex “F”"),
        "{}",
        report["summary"]
    );
}

#[test]
fn working_time_is_found_under_any_name_and_for_any_period() {
    for (name, full) in [("Std Hrs/Pay Period", 60.0), ("x7", 80.0), ("x7", 2_080.0)] {
        let desk = lines(&format!("sex,{name},salary"), 400, |row| {
            let share = if row % 4 == 0 { 0.5 } else { 1.0 };
            format!("{},{},{}", sex(row), share * full, share * (400 + row / 2 * 37 % 101) as f64)
        });
        desk.refuses("audit data.csv --protected sex --amount salary", &[name, "hours=salary"]);
    }
}

#[test]
fn a_control_that_is_not_known_for_some_is_a_question() {
    // Pay goes by service alone, of which men have more. It is not known for a third of each sex.
    for (unknown, flag) in [("", "incomplete=service"), ("999", "codes=service")] {
        let desk = lines("sex,service,pay", 1_800, |row| {
            let service = row / 6 % 10 + 3 * (row % 2);
            let shown = if row / 2 % 3 == 0 { unknown.into() } else { service.to_string() };
            format!("{},{shown},{}", sex(row), 1_000 + 20 * service + row / 60 * 37 % 101)
        });
        let flags = "--protected sex --amount pay --adjust service --positive-is good";
        desk.refuses(&format!("audit data.csv {flags}"), &["--drop", flag]);
        let report = desk.audit(&format!("{flags} --missing-in service=999 --drop service="));
        assert_near(&row(&report, "regressions", json!({}))["adjusted"], 0.0, 1e-6);
    }
}

#[test]
fn a_raise_at_full_time_costs_only_the_time_that_is_worked() {
    // Every woman gets 100 less for a full post, and half of them work half time.
    let desk = lines("sex,grade,fte,salary", 400, |row| {
        let (grade, time) = (row / 4 % 5, if row % 4 == 0 { 0.5 } else { 1.0 });
        let full = 3000 + 200 * grade + row / 20 % 4 * 10 - 100 * (1 - row % 2);
        format!("{},G{grade},{time},{}", sex(row), full as f64 * time)
    });
    let flags = "--protected sex --derive full=[salary]/[fte] --amount full --adjust grade --positive-is good";
    let monthly = 100.0 * (100.0 + 100.0 / 2.0);
    for (times, cost) in [("", 1.0), ("--per-year 12", 12.0), ("--per-year 12*[fte]", 12.0)] {
        let report = desk.audit(&format!("{flags} {times} --save-remedy raises.csv"));
        assert_near(&report["remedy"][0]["cost"], cost * monthly, 1.0);
        let raises = parse_csv(&desk.read("raises.csv"));
        let paid: f64 = raises[1..].iter().map(|line| line[3].parse::<f64>().unwrap()).sum();
        assert_near(&json!(paid), cost * monthly, 1.0);
    }
}

#[test]
fn a_price_in_per_cent_is_given_in_basis_points_too() {
    let desk = lines("sex,tier,apr", 600, |row| {
        let rate = 5.0 + (row / 2 % 3) as f64 + (row / 6 % 5) as f64 / 50.0;
        format!("{},T{},{}", sex(row), row / 2 % 3, rate * [1.05, 1.0][row % 2])
    });
    let report = desk.audit("--protected sex --amount apr --adjust tier --log --positive-is bad");
    // 5% of the men's geometric mean, which is 5.98.
    assert!(
        report["summary"].as_str().unwrap().contains("29.9 basis points"),
        "{}",
        report["summary"]
    );
}

#[test]
fn a_rounded_logarithm_is_given_in_whole_per_cent() {
    let desk = lines("sex,grade,pay", 240, |row| {
        let pay = 3000 + 400 * (row / 2 % 3) + 10 * (row / 6 % 5);
        format!("{},G{},{}", sex(row), row / 2 % 3, pay as f64 * [0.94, 1.0][row % 2])
    });
    let copy = desk.audit(
        "--protected sex --amount pay --adjust grade --log --positive-is good --smallest-group 10",
    );
    assert!(copy["summary"].to_string().contains("about 6%"), "{}", copy["summary"]);
}

#[test]
fn a_finding_on_a_handful_of_people_says_so() {
    let desk = lines("race,hired", 404, |row| match row {
        ..4 => "B,no".into(),
        _ => format!("A,{}", if row % 10 == 0 { "no" } else { "yes" }),
    });
    let report = desk.audit("--protected race --decision hired --positive-is good");
    for text in [&report["summary"], &report["findings"][0]["certainty"]] {
        assert!(text.as_str().unwrap().contains("only 4 people"), "{text}");
    }
}

#[test]
fn a_group_that_withdrew_far_more_often_is_pointed_out() {
    let summary = |withdrawn: usize, flags: &str| {
        let lines = [
            ("A,yes", 600),
            ("A,no", 300),
            ("A,Withdrawn", 100),
            ("B,yes", 200),
            ("B,no", 100),
            ("B,Withdrawn", withdrawn),
        ];
        let flags = format!(
            "--protected race --decision approved --selected yes --leave-out Withdrawn --positive-is good {flags}"
        );
        Desk::with(repeated("race,approved", &lines)).audit(&flags)["summary"].to_string()
    };
    assert!(summary(100, "").contains("25% against 10%"));
    assert!(summary(100, "--smallest-group 10").contains("dropped more often"));
    assert!(!summary(35, "").contains("dropped"));
}

#[test]
fn a_published_copy_does_not_tell_whether_a_hidden_class_got_loans() {
    let flag = |rate: &str| {
        let desk = lines("race,apr", 404, |row| match row {
            ..4 => format!("C,{rate}"),
            _ => format!("{},{}", ["A", "B"][row % 2], 6.0 + (row / 2 % 9) as f64 / 8.0),
        });
        let flags = "--protected race --amount apr --positive-is bad --smallest-group 10";
        desk.audit(flags)["data"]["withholds_claims"].clone()
    };
    assert_eq!([flag(""), flag("6.5")], [true, true]);
}

#[test]
fn layoffs_without_ages_say_so() {
    let desk = lines("sex,age,selected", 400, |row| {
        format!("{},{},{}", sex(row), 20 + row % 43, if row % 7 == 0 { "yes" } else { "no" })
    });
    for (attributes, is_said) in [("sex", true), ("sex,age", false)] {
        let report =
            desk.audit(&format!("--job layoffs --decision selected --protected {attributes}"));
        assert_eq!(report["summary"].to_string().contains("older workers"), is_said);
    }
}

#[test]
fn a_coarsely_rounded_rate_is_written_as_its_range() {
    let lines = [("A,yes,1", 5), ("A,no,1", 200), ("A,yes,2", 5), ("A,no,2", 200)];
    let few = [("B,yes,1", 3), ("B,no,1", 4), ("B,yes,2", 2), ("B,no,2", 5)];
    let report = Desk::with(repeated("race,fired,grade", &[lines, few].concat())).audit(
        "--protected race --decision fired --adjust grade --positive-is bad --smallest-group 10",
    );
    // It is 5 of 14.
    assert!(report["summary"].to_string().contains("25% to 75% against"), "{}", report["summary"]);
}

#[test]
fn a_published_grid_says_that_it_may_lack_a_stratum() {
    let lines = [
        ("F,a,yes", 50),
        ("F,a,no", 50),
        ("M,a,yes", 50),
        ("M,a,no", 50),
        ("F,c,yes", 90),
        ("F,c,no", 90),
        ("M,c,yes", 90),
        ("M,c,no", 90),
        ("F,b,no", 8),
        ("M,b,yes", 60),
        ("M,b,no", 5),
    ];
    let desk = Desk::with(repeated("sex,unit,hired", &lines));
    let command =
        "audit data.csv --protected sex --decision hired --within unit --positive-is good";
    for (flags, is_said) in [("", false), ("--smallest-group 10", true)] {
        assert_eq!(
            desk.printed(&format!("{command} {flags}")).contains("(of those shown)"),
            is_said
        );
    }
}

#[test]
fn a_data_record_asks_about_cells_that_it_cannot_read() {
    let desk = lines("sex,pressure", 800, |row| {
        let pressure = if row % 8 == 0 { "n/d".into() } else { (100 + row * 7 % 61).to_string() };
        format!("{},{pressure}", sex(row))
    });
    desk.refuses("audit data.csv --job dataset --protected sex", &["“pressure”", "--missing"]);
    let report = desk.audit("--job dataset --protected sex --missing n/d");
    assert_near(
        &row(&report, "claims", json!({"quantity": "missing", "verdict": "disparity"}))["p"],
        0.0,
        1e-9,
    );
}

#[test]
fn a_data_record_names_a_signal_in_the_labels() {
    // Fisher's p is 0.029, and the second attribute takes half of the 5%.
    let desk = lines("sex,race,label", 800, |row| {
        let is_positive = row / 2 < [140, 171][row % 2];
        format!("{},{},{}", sex(row), ["A", "B"][row / 2 % 2], u8::from(is_positive))
    });
    let record =
        desk.printed("audit data.csv --protected sex,race --outcome label --format record");
    assert!(record.contains("Worth a closer look"), "{record}");
}
