use serde_json::json;

use super::{audited, recipe, sample};
use crate::{
    analysis::experiment::{Pick, SHARES},
    base::collect::distinct,
    learn::{Variant, family::Family},
    protocol::requests::{Rehearse, Start, StartExperiment},
    recipe::{Recipe, saved::bundled},
    session::Session,
};

fn titanic() -> Recipe {
    let mut recipe = bundled("titanic").unwrap();
    (recipe.training.runs, recipe.training.models) = (2, vec![Family::Lr, Family::Knn]);
    recipe
}

#[test]
fn jobs_that_were_out_at_a_cancel_are_done_after_it() {
    let mut session = Session::started(&sample("titanic"), &titanic());
    let (mut worker, out) = (session.recruit(), session.take_all());
    out.iter().step_by(2).for_each(|job| session.have_done(&mut worker, job));
    assert!(!session.saved_report().complete);
    assert_eq!(session.finish(true), audited(&sample("titanic"), &titanic()));
}

#[test]
fn tests_shuffles_and_searches_are_jobs_too() {
    let mut session = Session::started(&sample("compas"), &bundled("compas").unwrap());
    let before = session.saved_report();
    assert!(!before.complete && !before.balance.is_empty());
    assert!(before.gaps.is_empty() && before.comparisons.is_empty() && before.proxies.is_empty());
    let after = session.finish(false);
    assert!(after.complete && !after.gaps.is_empty() && !after.proxies.is_empty());
}

#[test]
fn a_quick_look_judges_the_model_of_its_findings_before_it_starts_the_slow_ones() {
    let recipe = Recipe { explore: false, ..bundled("adult").unwrap().quick_look() };
    let mut session = Session::started(&sample("adult"), &recipe);
    let (mut worker, mut jobs) = (session.recruit(), session.take_all());
    assert_eq!(jobs.len(), 1);
    while session.audit().unwrap().results().part.models.is_empty() {
        jobs.drain(..).for_each(|job| session.have_done(&mut worker, &job));
        jobs = session.take_all();
    }
    let report = session.saved_report();
    assert_eq!(report.deciders(), [(Family::Lr.into(), Variant::Baseline)]);
    assert!(!report.complete && !report.findings.is_empty());
}

#[test]
fn a_refused_start_leaves_the_results() {
    let mut session = Session::started(&sample("compas"), &bundled("compas").unwrap());
    let report = session.finish(false);
    assert!(session.exchange(Start { recipe: titanic() }, &[]).is_err());
    assert_eq!(session.saved_report(), report);
}

#[test]
fn the_experiment_cross_validates_as_often_as_the_recipe_says() {
    let folds_with = |repeats| {
        let mut recipe = bundled("compas").unwrap();
        (recipe.training.runs, recipe.training.repeats) = (1, repeats);
        let mut session = Session::started(&sample("compas"), &recipe);
        let pick = Pick { attribute: Some("race".into()), group: "Caucasian".into() };
        session.ask(StartExperiment { recipe, pick });
        distinct(session.take_all().into_iter().map(|(_, job)| job)).len()
    };
    assert_eq!([1, 3].map(folds_with), [SHARES.len() * 5, SHARES.len() * 15]);
}

#[test]
fn training_that_cannot_fit_in_a_worker_is_refused_at_once() {
    let line =
        |row: usize| format!("{},{},{}\n", row % 2, row % 7, u8::from(row.is_multiple_of(97)));
    let data = "sex,x,good\n".to_owned() + &(0..1_700_000).map(line).collect::<String>();
    let settings = |model: &str| {
        recipe(json!({
            "format": 1, "protected": [{"column": "sex"}], "outcome": {"column": "good", "positive": ["1"]},
            "training": {"models": [model], "runs": 1},
        }))
    };
    let mut session = Session::started(data.as_bytes(), &settings("lr"));
    let refusal = session.exchange(Start { recipe: settings("svm") }, &[]).unwrap_err();
    assert!(refusal.message.contains("about 3.6 GB"), "{}", refusal.message);
}

#[test]
fn a_rehearsal_runs_through_and_leaves_nothing_behind() {
    let mut session = Session::default();
    assert!(session.exchange(Rehearse {}, &[]).is_ok());
    assert!(session.report().is_err());
}
