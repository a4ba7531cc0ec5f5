use super::browser::{Tab, file};
use crate::{
    learn::family::Family,
    present::tabs::View,
    recipe::{format::Saved, saved::bundled},
    report::Report,
    web::state::{activity::Phase, navigation::Screen},
};

const HIRING: &str = "sex,hired\nF,yes\nF,no\nF,no\nM,yes\nM,yes\nM,no\n";
const HIRING_RECIPE: &str =
    r#"{"format": 1, "protected": [{"column": "sex"}], "decision": {"column": "hired"}}"#;

/// A tab in which Titanic's models are being trained, and some are finished.
fn in_mid_run() -> Tab {
    let mut tab = Tab::open();
    let mut recipe = bundled("titanic").unwrap();
    (recipe.training.runs, recipe.training.models) = (3, vec![Family::Lr]);
    tab.app.open_sample("titanic", Some(file(&recipe.to_json().unwrap())));
    tab.run_until(|app| app.audit.activity().share() > 0.7);
    assert!(tab.app.audit.activity().is_running());
    tab
}

fn undisturbed() -> Report {
    let mut tab = in_mid_run();
    tab.settle();
    tab.report()
}

#[test]
fn a_file_that_has_just_opened_is_not_inspected_again() {
    let mut tab = Tab::open();
    tab.app.open_data(file(HIRING), "hiring.csv".into());
    tab.settle();
    tab.app.follow_settings();
    assert!(!tab.step());
    assert_eq!(tab.app.source.column_names(), ["sex", "hired"]);
}

#[test]
fn cancel_ends_the_pool_and_continue_gives_the_same_report() {
    let expected = undisturbed();
    let mut tab = in_mid_run();
    assert_eq!(tab.worker_count(), 3);
    tab.app.audit.cancel();
    assert_eq!(tab.worker_count(), 1);
    tab.settle();
    assert!(tab.app.audit.activity().phase() == Phase::Cancelled && tab.app.has_work_to_lose());
    let partial = tab.report();
    assert!(!partial.complete && !partial.models.is_empty());
    tab.app.audit.resume();
    tab.settle();
    assert_eq!((tab.report(), tab.worker_count()), (expected, 1));
}

#[test]
fn a_dead_worker_is_replaced_and_nothing_is_lost() {
    let expected = undisturbed();
    for place in [0, 1] {
        let mut tab = in_mid_run();
        tab.crash_worker(place);
        tab.settle();
        let phase = tab.app.audit.activity().phase();
        assert!(
            matches!(&phase, Phase::Failed(cause) if cause.contains("out of memory")),
            "{phase:?}"
        );
        assert!(!tab.report().models.is_empty());
        tab.app.audit.resume();
        tab.settle();
        assert_eq!(tab.report(), expected);
    }
}

#[test]
fn a_new_file_during_a_run_leaves_nothing_of_the_old_audit() {
    let mut tab = in_mid_run();
    tab.app.audit.follow_results();
    tab.app.open_several(vec![(file(HIRING), "hiring.csv".into())]);
    tab.settle();
    assert!(!tab.app.audit.has_results() && !tab.app.audit.shown(|_| true));
    // The earlier file keeps the worker that holds its rows, and its pool is gone.
    assert_eq!((tab.app.audit.activity().phase(), tab.worker_count()), (Phase::Idle, 2));
    tab.app.open_several(vec![(file(HIRING_RECIPE), "recipe.json".into())]);
    tab.app.audit.start();
    tab.settle();
    assert_eq!(tab.report().data.rows, 6);
}

#[test]
fn a_stale_reply_is_never_shown() {
    let mut tab = in_mid_run();
    tab.settle();
    for view in [View::Gaps, View::Balance] {
        tab.app.navigation.choose_view(view);
        tab.app.audit.follow_results();
    }
    tab.run_until(|app| app.audit.shown(|_| true));
    assert_eq!(tab.app.audit.shown(|shown| Some(shown.view)), Some(View::Balance));
}

#[test]
fn a_cancel_before_the_start_is_answered_can_be_continued() {
    let mut tab = Tab::open();
    tab.app.open_several(vec![(file(HIRING), "hiring.csv".into())]);
    tab.app.open_several(vec![(file(HIRING_RECIPE), "recipe.json".into())]);
    tab.settle();
    tab.app.audit.start();
    tab.app.audit.cancel();
    tab.settle();
    assert!(tab.app.audit.has_results() && !tab.report().complete);
    tab.app.audit.resume();
    tab.settle();
    assert!(tab.report().complete);
}

#[test]
fn a_report_opens_under_the_recipe_button() {
    let report = undisturbed();
    let mut tab = Tab::open();
    tab.app.open_saved(file(&report.to_json().unwrap()), Saved::Recipe);
    tab.settle();
    assert_eq!((tab.app.navigation.screen(), tab.report()), (Screen::Results, report));
}

fn audited_hiring() -> (Tab, Report) {
    let mut tab = Tab::open();
    tab.app.open_several(vec![(file(HIRING), "hiring.csv".into())]);
    tab.app.open_several(vec![(file(HIRING_RECIPE), "recipe.json".into())]);
    tab.app.audit.start();
    tab.settle();
    let report = tab.report();
    (tab, report)
}

#[test]
fn a_file_that_fails_to_open_changes_nothing() {
    let (mut tab, report) = audited_hiring();
    tab.app.open_several(vec![(file(""), "empty.csv".into())]);
    tab.settle();
    assert_eq!(
        (tab.app.source.name(), tab.app.refused_file()),
        (Some("hiring.csv".into()), Some("empty.csv".into()))
    );
    assert!(tab.app.history.labels().is_empty());
    assert_eq!(tab.report(), report);
}

#[test]
fn the_last_five_files_come_back_with_their_results() {
    let (mut tab, report) = audited_hiring();
    for copy in 0..7 {
        tab.app.open_several(vec![(file(HIRING), format!("{copy}.csv"))]);
        tab.settle();
        if copy == 3 {
            tab.app.go_back_to(3, None);
            tab.settle();
            assert_eq!(tab.report(), report);
        }
    }
    assert_eq!((tab.app.history.labels().len(), tab.worker_count()), (5, 1));
}

#[test]
fn a_run_that_was_left_goes_on_from_where_it_stood() {
    let expected = undisturbed();
    let mut tab = in_mid_run();
    tab.app.open_several(vec![(file(HIRING), "hiring.csv".into())]);
    tab.settle();
    tab.app.go_back_to(0, None);
    tab.settle();
    tab.app.audit.resume();
    tab.run_until(|app| app.audit.activity().share() > 0.0);
    assert!(tab.app.audit.activity().share() > 0.7);
    tab.settle();
    assert_eq!(tab.report(), expected);
    assert!(!tab.app.has_work_to_lose());
}
