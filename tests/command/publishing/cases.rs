//! Files in which a copy has changed a result, or given a person away.

use serde_json::json;

use super::{
    assert_nowhere, exports,
    solver::{Layout, Reader},
};
use crate::common::{Desk, assert_near, in_checkout, repeated, row, rows};

const HIDING: &str = "--positive-is good --smallest-group 10";

fn case(name: &str) -> Desk {
    Desk::of_case(&format!("publishing/{name}.csv"))
}

#[test]
fn no_one_is_left_out_of_a_published_ratio() {
    let (desk, flags) = (case("ratio-moves"), super::CROSSED);
    let report = desk.audit(flags);
    let women = row(&report, "impact", json!({"group": "Female"}));
    assert_near(&women["ratio"], 0.778, 0.005);

    assert_near(&report["data"]["rows_used"], 266.0, 5.0);
    assert_eq!(report["data"]["rows_used"], report["data"]["rows"]);
    let all = exports(&desk, &format!("audit data.csv {flags}"));
    let (_, summary) = all.iter().find(|(form, _)| form.ends_with("ll144")).unwrap();
    assert!(summary.contains("0.78") && !summary.contains("0.817"));
}

#[test]
fn no_pay_follows_from_two_tables_or_from_a_regression() {
    let layouts = [
        ("pay-by-subtraction", "--protected sex,race", &["sex", "race"][..], "87.65"),
        (
            "one-director",
            "--protected sex --within grade --bonus bonus",
            &["sex", "grade"],
            "97.31",
        ),
    ];
    for (name, flags, columns, pay) in layouts {
        let (desk, flags) =
            (case(name), format!("{flags} --amount pay --pay-tables --positive-is good"));
        assert_nowhere(&desk, &format!("audit data.csv {flags} --smallest-group 10"), &[pay]);
        let reader = Reader::new(&desk, &flags, Layout { columns, results: &["pay"] });
        assert!(reader.assert_no_result_is_pinned(20.0) > 0);
    }
}

#[test]
fn no_decision_follows_from_the_stages() {
    let desk = case("one-director-stages");
    let flags = "--protected sex --stages screened,offered --within job --positive-is good";
    let layout = Layout { columns: &["sex", "job"], results: &["screened", "offered"] };
    assert!(Reader::new(&desk, flags, layout).assert_no_result_is_pinned(0.99) > 0);
    let copy = desk.audit(&format!("{flags} --smallest-group 10"));
    let hers = json!({"group": "Women", "stratum": "Director"});
    assert!(rows(&copy, "stage_strata", hers).is_empty());
}

/// Two large races in two units, and then these rows.
fn with_a_few(few: &[(&str, usize)]) -> Desk {
    let many = [
        ("White,x,yes", 90),
        ("White,x,no", 60),
        ("White,y,yes", 40),
        ("White,y,no", 110),
        ("Black,x,yes", 60),
        ("Black,x,no", 90),
        ("Black,y,yes", 30),
        ("Black,y,no", 120),
    ];
    Desk::with(repeated("race,unit,hired", &[&many, few].concat()))
}

#[test]
fn whether_a_table_has_ratios_does_not_tell_how_a_hidden_person_fared() {
    for decision in ["yes", "no"] {
        let desk = with_a_few(&[(&format!("Asian,x,{decision}"), 1)]);
        let copy = desk.audit(&format!("--job hiring --protected race --decision hired {HIDING}"));
        let black = row(&copy, "local_law", json!({"category": "Black or African American"}));
        assert!(black["to_highest"].is_null());
        assert_near(&black["to_highest_large"]["ratio"], 90.0 / 130.0, 0.02);
    }
}

#[test]
fn no_caution_tells_that_a_hidden_class_all_got_one_decision() {
    let (desk, flags) =
        (with_a_few(&[("Asian,x,no", 3)]), "--protected race --decision hired --adjust unit");
    assert!(desk.html(&format!("{flags} --positive-is good")).contains("Firth"));
    assert_nowhere(&desk, &format!("audit data.csv {flags} {HIDING}"), &["Firth"]);
}

#[test]
fn a_copy_gives_no_other_cost_than_the_remedy() {
    let html = Desk::sample("pay").html("--recipe recipe.json --smallest-group 10");
    assert!(html.contains("Adjusted") && !html.contains("would rise by"));
}

#[test]
fn a_lone_intersection_has_no_name_and_no_row() {
    let command = format!(
        "mitigate data.csv --protected sex*race --score score --threshold 0.5 --outcome good --rival rival --period q --method parity,odds {HIDING}"
    );
    assert_nowhere(&case("lone-intersection"), &command, &["Nonbinary"]);
}

#[test]
fn a_note_does_not_name_a_hidden_class_in_short() {
    let desk = case("long-label");
    let data = desk.read("data.csv");
    let longest = data.lines().max_by_key(|line| line.len()).unwrap().trim_matches('"');
    let command = format!("audit data.csv --protected race --decision hired {HIDING}");
    assert_nowhere(&desk, &command, &[&longest[..20]]);
}

#[test]
fn the_embedded_recipe_names_no_small_class() {
    let desk = case("named-in-recipe");
    let recipe = in_checkout("tests/cases/publishing/named-in-recipe.json");
    desk.write("recipe.json", std::fs::read(recipe).unwrap());
    assert_nowhere(&desk, "audit data.csv --recipe recipe.json", &["Yanomami", "Sami\"", "Sami”"]);
}

#[test]
fn a_comment_stays_with_its_claim_and_its_data() {
    const COMMENT: &str = "Spoke to the recruiter.";
    let desk = case("comment-moves");
    let flags = "--protected race --decision result --selected Hired --positive-is good";
    let mut report = desk.audit(flags);
    let finding = row(&report, "findings", json!({"criterion": "independence"}));
    assert!(finding["group"].as_str().unwrap().contains("American Indian"));
    let [claim, hash] =
        [&finding["claim"], &report["data"]["sha256"]].map(|it| it.as_str().unwrap());
    let key = format!("{claim}@{}", &hash[..12]);
    report["recipe"]["report"]["comments"] = json!({key: COMMENT});
    desk.write("recipe.json", report["recipe"].to_string());
    assert!(desk.html("--recipe recipe.json").contains(COMMENT));

    assert!(desk.html("--recipe recipe.json --smallest-group 2").contains(COMMENT));
    let hiding = "audit data.csv --recipe recipe.json --smallest-group 10";
    assert_nowhere(&desk, hiding, &[COMMENT, "American Indian"]);
    desk.edit_rows(|_, rows| drop(rows.pop()));
    assert!(!desk.html("--recipe recipe.json").contains(COMMENT));
}

#[test]
fn with_no_size_set_no_amount_is_shown_for_fewer_than_three() {
    let others = (0..90).map(|it| {
        format!("{},{},{},0\n", ["Women", "Men"][it % 2], ["A", "B", "C"][it % 3], 20 + it % 17)
    });
    let lone =
        "Other,A,7731.77,0\nWomen,Board,5913.13,4271.19\nMen,Board,3301.5,0\nMen,Board,3303.5,0\n";
    let desk = Desk::with(format!("sex,grade,pay,bonus\n{lone}{}", others.collect::<String>()));
    let command = "audit data.csv --protected sex --amount pay --bonus bonus --within grade --positive-is good";
    let secrets = ["7731.7", "7,73", "5913.1", "5,913", "4271.1", "4,271", "3302.5", "3,30"];
    assert_nowhere(&desk, command, &secrets);
    assert!(exports(&desk, command)[0].1.contains("Other"));
}

#[test]
fn a_copy_clears_nothing_that_it_withholds() {
    let data = |hired: u32| {
        format!(
            "sex,job,n,hired\nF,clerk,5000,2500\nM,clerk,5000,2500\nF,welder,9,{hired}\nM,welder,30,29\n"
        )
    };
    let flags = format!("--protected sex --count n --selected-count hired --within job {HIDING}");
    let [shut_out, fair] =
        [0, 9].map(|hired| Desk::with(data(hired)).audit(&flags)["summary"].to_string());
    assert!(shut_out.contains("withholds") && !shut_out.contains("rule out"), "{shut_out}");
    assert_eq!(shut_out, fair);
}

#[test]
fn rounding_makes_no_false_absolutes() {
    let line = |place: u32| {
        let (sex, less) = if place.is_multiple_of(2) { ("Women", 1_200) } else { ("Men", 0) };
        format!(
            "{sex},{},{}\n",
            50_500 - less + place * 7 % 100,
            u8::from(sex == "Men" || place == 0)
        )
    };
    let desk =
        Desk::with(format!("sex,pay,hired\nX,50000,1\n{}", (0..40).map(line).collect::<String>()));
    let pay = desk.audit(&format!("--protected sex --amount pay {HIDING}"))["summary"].to_string();
    assert!(pay.contains("under 2,500 lower for women"), "{pay}");
    let hiring = desk.audit(&format!("--protected sex --decision hired {HIDING}"));
    let women = row(&hiring, "impact", json!({"group": "Women"}));
    assert!(women["rate"].as_f64() > Some(0.0) && women["ratio"].as_f64() > Some(0.0), "{women}");
}

#[test]
fn an_executives_pay_does_not_follow_from_the_other_grades() {
    let line = |place: u32| {
        format!(
            "{},G{},{}\n",
            ["Women", "Men"][place as usize % 2],
            place / 2 % 4,
            18 + place * 7 % 13
        )
    };
    let desk = Desk::with(format!(
        "sex,grade,pay\nMen,Board,987.65\n{}",
        (0..340).map(line).collect::<String>()
    ));
    let flags = "--protected sex --amount pay --within grade --positive-is good";
    let layout = Layout { columns: &["sex", "grade"], results: &["pay"] };
    assert!(Reader::new(&desk, flags, layout).assert_no_result_is_pinned(987.65 / 4.0) > 0);
    let copy = desk.audit(&format!("{flags} --smallest-group 10"));
    let overall =
        |measure| rows(&copy, "claims", json!({"measure": measure, "stratum": null})).len();
    assert_eq!([overall("mean"), overall("median")], [0, 1]);
}

#[test]
fn withheld_error_rates_leave_no_trace() {
    let data =
        "g,y,r,n\na,1,1,80\na,1,0,70\na,0,1,30\na,0,0,300\nb,1,1,2\nb,1,0,4\nb,0,0,15\nc,0,0,1\n";
    let copy = Desk::with(data)
        .audit(&format!("--protected g --count n --decision r --outcome y {HIDING}"));
    let measures: Vec<_> =
        rows(&copy, "claims", json!({"group": "b"})).iter().map(|it| &it["measure"]).collect();
    assert_eq!(measures, ["independence"]);
    assert!(rows(&copy, "gaps", json!({})).iter().all(|it| it["left_out"] == json!([])));
}

#[test]
fn a_copy_with_no_comparison_does_not_deny_the_audits() {
    let copy = Desk::with("g,n,hired\na,200,160\nb,9,0\n")
        .audit(&format!("--protected g --count n --selected-count hired {HIDING}"));
    assert!(copy["summary"].as_str().unwrap().starts_with("This copy can show no comparison."));
    assert_eq!(copy["data"]["sha256"], "withheld");
}
