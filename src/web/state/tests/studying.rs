use serde_json::Value;

use super::browser::{Tab, file};
use crate::{
    exchange::study::Scope,
    present::form::Form,
    protocol::replies::Export,
    web::{
        state::{App, activity::Phase},
        transport::host::Parcel,
    },
};

fn names(app: App) -> Vec<String> {
    app.study.entries().into_iter().map(|entry| entry.name).collect()
}

/// The report on a file in which this many of four men are hired.
fn hiring_report(tab: &mut Tab, hired: usize) -> Parcel {
    let data = format!(
        "sex,hired\nF,yes\nF,no\n{}{}",
        "M,yes\n".repeat(hired),
        "M,no\n".repeat(4 - hired)
    );
    tab.app.open_several(vec![(file(&data), "hiring.csv".into())]);
    let recipe =
        r#"{"format": 1, "protected": [{"column": "sex"}], "decision": {"column": "hired"}}"#;
    tab.app.open_several(vec![(file(recipe), "recipe.json".into())]);
    tab.app.audit.start();
    tab.settle();
    file(&tab.report().to_json().unwrap())
}

fn datasets(tab: &mut Tab) -> Vec<Value> {
    let json = tab.download(|app| {
        let export = Export::Study(app.study.settings().get(), Form::Json);
        app.alerts.download(&app.study.shelf(), export, String::new(), || ());
    });
    serde_json::from_slice::<Value>(&json).unwrap()["datasets"].as_array().unwrap().clone()
}

#[test]
fn every_sample_is_audited_after_a_failed_download_and_a_cancel_and_no_report_is_lost() {
    let mut tab = Tab::open();
    let own = hiring_report(&mut tab, 3);
    tab.app.study.add_file(own, "COMPAS.json".into());
    tab.is_offline = true;
    tab.app.study.run_samples(true);
    tab.settle();
    assert_eq!(tab.app.study.activity().phase(), Phase::Failed("offline".into()));

    tab.is_offline = false;
    tab.app.study.resume();
    (0..9).for_each(|_| assert!(tab.step()));
    tab.app.study.cancel();
    tab.settle();
    assert_eq!(names(tab.app), ["COMPAS"]);

    tab.app.study.resume();
    tab.settle();
    assert!(tab.app.study.activity().is_complete());
    assert_eq!(names(tab.app).len(), 8);
    assert_eq!(names(tab.app).iter().filter(|name| *name == "COMPAS").count(), 2);
}

#[test]
fn of_two_reports_with_one_name_the_chosen_one_is_removed() {
    let mut tab = Tab::open();
    for hired in [1, 3] {
        let report = hiring_report(&mut tab, hired);
        tab.app.study.add_file(report, "report.json".into());
    }
    let both = datasets(&mut tab);
    tab.app.study.remove(tab.app.study.entries()[1].id);
    assert_eq!(datasets(&mut tab), both[..1]);
}

#[test]
fn removing_a_ticked_dataset_leaves_the_others() {
    let mut tab = Tab::open();
    for (hired, name) in [(1, "a.json"), (3, "b.json")] {
        let report = hiring_report(&mut tab, hired);
        tab.app.study.add_file(report, name.into());
    }
    tab.settle();
    tab.app
        .study
        .settings()
        .edit(|it| it.scope = Scope::Chosen(vec!["a: sex".into(), "b: sex".into()]));
    tab.app.study.remove(tab.app.study.entries()[0].id);
    assert_eq!(datasets(&mut tab).iter().map(|it| &it["dataset"]).collect::<Vec<_>>(), ["b"]);
}
