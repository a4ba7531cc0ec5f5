//! Typed formats, and tables that are prepared in place.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Desk, assert_near, in_checkout, repeated, row, rows};

fn in_format(name: &str) -> Vec<u8> {
    fs::read(in_checkout(&format!("tests/fixtures/formats/{name}"))).unwrap()
}

fn formats() -> impl Iterator<Item = String> {
    let files = fs::read_dir(in_checkout("tests/fixtures/formats")).unwrap();
    files.map(|file| file.unwrap().file_name().into_string().unwrap())
}

#[test]
fn every_format_gives_the_report_of_its_csv() {
    let audit = |name: &str| {
        let mut report = Desk::with(in_format(name))
            .audit("--protected sex,site --amount pay --adjust grade --at-least joined=2020-03-01");
        let notes = report["notes"].as_array_mut().unwrap();
        let skipped = notes
            .extract_if(.., |note| note.as_str().unwrap().contains("were skipped: “tags”"))
            .count();
        assert_eq!(skipped, usize::from(name.contains("nested")), "{name}");
        report["data"]["sha256"].take();
        report
    };
    let expected = audit("plain.csv");
    assert_eq!(expected["findings"][0]["group"], "Female");
    for name in formats() {
        assert!(audit(&name) == expected, "{name}");
    }
}

#[test]
fn a_damaged_file_is_refused_by_the_name_of_its_format() {
    for (name, format) in [
        ("polars-zstd.parquet", "Parquet"),
        ("polars.arrow", "Arrow"),
        ("pandas-118.dta", "Stata"),
        ("pyreadstat.sav", "SPSS"),
        ("pyreadstat.xpt", "SAS transport"),
        ("polars.jsonl", "JSON Lines"),
        ("plain.csv.gz", "gzip"),
        ("plain.zip", "zip"),
    ] {
        let whole = in_format(name);
        Desk::with(&whole[..whole.len() * 2 / 3 + 3])
            .refuses("audit data.csv --protected sex", &[format]);
    }
}

fn mean_gap(report: &Value, quantity: &str) -> Value {
    let claims = rows(report, "claims", json!({"quantity": quantity, "stratum": null}));
    let claim = claims
        .iter()
        .find(|it| {
            ["Female", "weiblich"]
                .iter()
                .any(|group| it["group"] == *group || it["against"] == *group)
                && it["group"] != "divers"
        })
        .unwrap();
    let [own, other] = [&claim["value"], &claim["against_value"]].map(|it| it.as_f64().unwrap());
    json!(1.0 - own.min(other) / own.max(other))
}

#[test]
fn pay_for_a_full_time_post_has_no_gap() {
    let desk = Desk::of_case("tables/part-time.csv");
    let flags = "--protected sex --derive full=[salary]/[fte] --amount full";
    assert_eq!(desk.audit(flags)["findings"], json!([]));
    assert!(desk.html(flags).contains("[salary]/[fte]"));
    assert!(
        desk.printed("audit data.csv --protected sex --amount salary --confirm hours=salary")
            .contains("once “fte” brings everyone to full time")
    );
}

#[test]
fn the_pay_engagement_gives_its_hourly_gaps() {
    let report = Desk::of_case("engagements/gehalt.csv").audit(r#"--protected Geschlecht --derive euros=[Grundgehalt]/switch([Währung],"PLN",4.3,1) --derive hourly=[euros]/(52*[Wochenstunden]) --amount hourly"#);
    assert_near(&mean_gap(&report, "mean"), 0.1962, 5e-5);
    assert_near(&mean_gap(&report, "median"), 0.18995, 5e-5);
}

#[test]
fn each_group_may_have_a_count_and_a_denominator() {
    let report = Desk::of_case("tables/wide-rates.csv").audit("--protected race --group-rates race=A:a_suspended/a_pupils,B:b_suspended/b_pupils --positive-is bad");
    row(&report, "groups", json!({"group": "A", "n": 1600.0, "selected": 80.0}));
    row(&report, "groups", json!({"group": "B", "n": 300.0, "selected": 45.0}));
}

#[test]
fn a_denominator_may_be_constant_and_a_label_written_once() {
    let desk = Desk::with("sex,site,stopped\nF,North,10\n,South,20\nM,North,35\n,South,45\n");
    let flags =
        "--protected sex --derive all=200 --count all --selected-count stopped --positive-is bad";
    desk.refuses(
        &format!("audit data.csv {flags}"),
        &["repeat the label above", "--fill-down \"sex\""],
    );
    row(
        &desk.audit(&format!("{flags} --fill-down sex")),
        "groups",
        json!({"group": "M", "n": 400.0, "selected": 80.0}),
    );
}

#[test]
fn a_tick_box_may_hold_its_answer() {
    let report = Desk::of_case("tables/text-ticks.csv")
        .audit("--protected race --tick-boxes race=Q3_1,Q3_2,Q3_3,Q3_4");
    let white = rows(&report, "classes", json!({}))
        .into_iter()
        .filter(|it| it["class"].as_str().unwrap().contains("White"));
    assert_eq!(white.map(|it| it["count"].as_f64().unwrap()).sum::<f64>(), 550.0);
}

#[test]
fn a_blank_among_ticks_or_dates_fails_the_stage() {
    for case in ["ticked", "dated"] {
        let report = Desk::of_case(&format!("tables/{case}-stages.csv"))
            .audit("--protected Gender --stages Screen,Interview,Offer --positive-is good");
        for (group, people) in
            [("Female", [1384.0, 832.0, 282.0, 136.0]), ("Male", [1616.0, 998.0, 502.0, 275.0])]
        {
            for (stage, pair) in ["Screen", "Interview", "Offer"].iter().zip(people.windows(2)) {
                row(
                    &report,
                    "stages",
                    json!({"group": group, "stage": stage, "n": pair[0], "selected": pair[1]}),
                );
            }
        }
    }
}

#[test]
fn age_0_among_adults_is_a_question() {
    let lines: Vec<_> = (19..70)
        .flat_map(|age| {
            [(format!("{age},yes"), if age < 40 { 12 } else { 8 }), (format!("{age},no"), 20)]
        })
        .chain([("0,no".into(), 300)])
        .collect();
    let desk = Desk::with(repeated(
        "age,hired",
        &lines.iter().map(|(line, times)| (line.as_str(), *times)).collect::<Vec<_>>(),
    ));
    desk.refuses(
        "audit data.csv --job hiring --protected age --decision hired",
        &["does “0” stand for no answer"],
    );
}

#[test]
fn a_class_that_sums_some_others_is_a_total() {
    let desk = Desk::with(
        "race,applied,denied\nWhite,9100,1310\nBlack,2300,640\nAsian,1250,205\nMinority,3550,845\nOther,410,77\n",
    );
    desk.refuses(
        "audit data.csv --protected race --count applied --selected-count denied --positive-is bad",
        &["“Minority”", "--totals drop"],
    );
}

#[test]
fn the_shape_of_a_control_shows_no_lone_extreme() {
    let shape = |chief: u32| {
        let staff = (0..399).map(|row| {
            format!(
                "{},{},{}\n",
                ["F", "M"][row % 2],
                1 + row % 5,
                30_000 + 4_000 * (row % 5) * (row % 5) + 37 * (row % 11)
            )
        });
        let data = format!("sex,grade,pay\n{}M,9,{chief}\n", staff.collect::<String>());
        let report = Desk::with(data).audit("--protected sex --amount pay --adjust grade");
        report["shapes"][0]["x"].as_array().unwrap().last().unwrap().clone()
    };
    assert_eq!(shape(987_650), 5.0);
}
