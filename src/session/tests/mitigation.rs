use serde_json::{Value, json};

use super::{audited, recipe, sample};
use crate::{
    learn::{Variant, family::Family},
    present::export::Form,
    protocol::{
        replies::Export,
        requests::{Explore, Mitigate},
    },
    recipe::{Recipe, mitigation::Method, saved::bundled},
    report::{
        caution::Caution,
        mitigation::{Accepts, MitigationRow},
    },
    session::Session,
};

fn everything() -> Value {
    let methods = [Method::THRESHOLDS, Method::LEARNED].concat();
    json!({"methods": methods, "scales": [8], "etas": [0, 3], "a_z": [0.3], "a_x": [0.05]})
}

fn trained_on_titanic() -> Recipe {
    recipe(json!({
        "protected": [{"column": "Sex"}],
        "intersections": [["Sex", "Pclass"]],
        "outcome": {"column": "Survived", "positive": ["1"]},
        "features": ["Fare", "SibSp", "Parch", "Embarked"],
        "training": {"models": ["lr"], "variants": ["baseline"], "runs": 2, "tuning": "none"},
        "mitigation": everything(),
    }))
}

#[test]
fn the_fico_sample_gives_the_published_shares() {
    let report = audited(&sample("fico"), &bundled("fico").unwrap());
    let expected = [0.9935, 1.0, 0.9935, 0.7047, 0.9290, 0.8042];
    assert_eq!(report.mitigations.len(), expected.len());
    for (row, share) in report.mitigations.iter().zip(expected) {
        assert!((row.utility_share.unwrap() - share).abs() < 0.001, "{row:?}");
        assert_eq!(row.needs_attribute, ![Method::None, Method::Blind].contains(&row.method));
    }
}

#[test]
fn when_positive_is_bad_opportunity_equalises_false_alarms() {
    let mut recipe = bundled("compas").unwrap();
    (recipe.draws, recipe.explore) = (0, false);
    recipe.mitigation.methods = vec![Method::Opportunity];
    let report = audited(&sample("compas"), &recipe);
    let [before, after] = [&report.mitigations[0], &report.mitigations[1]];
    assert!((before.fpr.unwrap() - 0.1985).abs() < 1e-4);
    assert!(after.fpr.unwrap() < 1e-7 && after.tpr.unwrap() > 0.01);
    assert!(report.policies.iter().all(|row| row.accepts != Accepts::AtLeast));
}

#[test]
fn plain_decisions_are_levelled_by_lot() {
    let counts = b"g,y,r,n\na,1,1,40\na,0,1,20\na,0,0,40\nb,1,1,20\nb,0,0,80\n";
    let recipe = recipe(json!({
        "protected": [{"column": "g"}], "count": "n", "positive_is": "good",
        "outcome": {"column": "y", "positive": ["1"]}, "decision": {"column": "r", "positive": ["1"]},
        "mitigation": {"methods": ["parity", "lfr"]}, "confirmed": [{"kind": "unseen", "column": "y"}],
    }));
    let report = audited(counts, &recipe);
    // Past 20%, each acceptance earns 1/6 in a and costs 1/2 in b. So a keeps a third of its 60.
    let parity = &report.mitigations[1];
    let losses = report.mitigated_groups.iter().filter(|row| row.is_at(parity));
    assert_eq!(
        losses.map(|row| [row.gained, row.lost].map(f64::round)).collect::<Vec<_>>(),
        [[0.0, 40.0], [0.0; 2]]
    );
    assert!((parity.randomised - 0.3).abs() < 1e-9);
    for words in ["worse off", "at random", "laws forbid", "widened the gap in true positive"] {
        assert!(parity.cautions.iter().any(|caution| caution.contains(words)), "{words}");
    }
    let mut saved = serde_json::to_value(parity).unwrap();
    assert_eq!(saved["caution_kinds"][0], "levels_down");
    saved.as_object_mut().unwrap().remove("caution_kinds");
    let older: MitigationRow = serde_json::from_value(saved).unwrap();
    let shown: Vec<_> = older.cautions_to_show().iter().map(Caution::sentence).collect();
    assert_eq!(shown, parity.cautions);
    assert!(report.notes.iter().any(|note| note.starts_with("Only the threshold rules")));
}

#[test]
fn the_report_is_the_same_in_any_order_and_after_the_audit() {
    let (bytes, mut recipe) = (sample("titanic"), trained_on_titanic());
    let together = audited(&bytes, &recipe);
    let settings = std::mem::take(&mut recipe.mitigation);
    let mut session = Session::started(&bytes, &recipe);
    assert!(session.finish(true).mitigations.is_empty());
    session.ask(Mitigate { settings });
    assert_eq!(session.finish(true), together);
    assert_eq!(together.mitigations.len(), 2 * 2 * 13);
    assert!(session.saved(Export::Report(Form::Html, None)).contains("Fair naive Bayes"));

    let mut lines = |export| -> Vec<Vec<String>> {
        session
            .saved(export)
            .lines()
            .map(|line| line.split(',').map(str::to_owned).collect())
            .collect()
    };
    let rows = lines(Export::Mitigated { representatives: false });
    for name in ["decision", "weight", "label", "prototype_10"] {
        let column = rows[0].iter().position(|each| each == name).unwrap();
        assert!(rows[1..].iter().any(|line| !line[column].is_empty()), "{name}");
    }
    assert_eq!(
        lines(Export::Mitigated { representatives: true })[0][6..],
        ["representative_chance", "stands_for"]
    );
    assert_eq!(lines(Export::Pairs(recipe.mitigation)).len(), 101);
}

#[test]
fn an_intersection_is_mitigated_by_its_name_and_needs_a_column_that_is_a_feature() {
    let mut recipe = trained_on_titanic();
    recipe.features.push("Sex".into());
    recipe.mitigation.methods = vec![Method::Blind, Method::Reweighing];
    recipe.mitigation.attributes = vec!["Sex*Pclass".into()];
    let report = audited(&sample("titanic"), &recipe);
    assert_eq!(report.mitigations.len(), 2 * 3);
    assert!(
        report.mitigations.iter().all(|row| row.attribute == "Sex*Pclass" && row.needs_attribute)
    );
}

#[test]
fn odd_groups_are_explained() {
    let line = |row: usize| {
        let (group, x) = (["a", "b", "c"][row % 3], row % 7);
        format!("all,{group},{x},{}\n", u8::from(group != "c" && x + row % 2 > 3))
    };
    let text = "one,g,x,y\n".to_owned() + &(0..90).map(line).collect::<String>();
    let recipe = recipe(json!({
        "protected": [{"column": "one"}, {"column": "g"}], "features": ["x"], "training": {"runs": 1},
        "outcome": {"column": "y", "positive": ["1"]}, "score": {"column": "x", "threshold": 3},
        "mitigation": everything(),
    }));
    let report = audited(text.as_bytes(), &recipe);
    assert!(report.notes.iter().any(|note| note.contains("“one” has only one group")));
    assert!(report.notes.iter().any(|note| note.contains("never occurs for “c”")));
    assert_eq!(report.mitigations.len(), 2 * 13);
    for row in &report.mitigations {
        assert!(
            row.accuracy.is_some() && row.discrimination.is_some() == (row.attribute == "g"),
            "{row:?}"
        );
    }
}

#[test]
fn without_outcomes_for_both_decisions_nothing_is_claimed() {
    let recipe = recipe(json!({
        "protected": [{"column": "g"}], "mitigation": {"methods": ["odds"]},
        "outcome": {"column": "y", "positive": ["1"]}, "decision": {"column": "r", "positive": ["1"]},
    }));
    let report = audited(b"g,y,r\na,1,1\na,0,1\na,,0\nb,1,1\nb,,0\n", &recipe);
    assert!(report.mitigations.is_empty());
    assert!(report.notes.last().unwrap().contains("known only for people who were selected"));
}

#[test]
fn the_explorer_agrees_with_the_report_and_accounts_for_everyone_moved() {
    for name in ["fico", "compas"] {
        let mut recipe = bundled(name).unwrap();
        (recipe.draws, recipe.explore) = (0, false);
        recipe.mitigation.methods = Method::THRESHOLDS.into();
        let mut session = Session::started(&sample(name), &recipe);
        let report = session.finish(false);
        let by_race = report.mitigations.iter().filter(|row| row.attribute == "race");
        for (row, rule) in by_race.filter_map(|row| Some((row, row.method.rule()?))) {
            let found = session.ask(Explore {
                attribute: "race".into(),
                rule: Some(rule),
                settings: recipe.mitigation.clone(),
            });
            let share = format!("{:.1}%", 100.0 * row.utility_share.unwrap());
            assert_eq!(found.profit_share(&Default::default()), share);
            for group in &found.groups {
                let mut rows = report.mitigated_groups.iter();
                let counted = rows.find(|it| it.is_at(row) && it.group == group.name).unwrap();
                assert!((counted.gained - group.solved.gained).abs() < 1e-6, "{counted:?}");
                assert!((counted.lost - group.solved.lost).abs() < 1e-6, "{counted:?}");
                assert_eq!(group.steps.last().unwrap().accepted, group.everyone);
            }
        }
    }
}

#[test]
fn the_unmitigated_model_decides_at_the_break_even() {
    let mut recipe = bundled("titanic").unwrap().quick_look();
    (recipe.training.models, recipe.training.variants) =
        (vec![Family::Lr], vec![Variant::Baseline]);
    (recipe.mitigation.methods, recipe.mitigation.etas) = (vec![Method::Regularised], vec![0.0]);
    recipe.mitigation.break_even = 0.85;
    // With no penalty, that remedy is the same model.
    let report = audited(&sample("titanic"), &recipe);
    let [unmitigated, same] = [Method::None, Method::Regularised]
        .map(|method| report.mitigations.iter().find(|row| row.method == method).unwrap());
    assert_eq!(
        (unmitigated.accuracy, unmitigated.discrimination),
        (same.accuracy, same.discrimination)
    );
    assert!(!same.caution_kinds.iter().any(|caution| matches!(caution, Caution::Widened(_))));
}

#[test]
fn the_explorer_spreads_its_bins_past_an_outlier_and_says_which_groups_it_omits() {
    let line = |row: u32| {
        format!(
            "g{},{},{}\n",
            row % 10,
            if row == 0 { 1_000_000 } else { row },
            row.is_multiple_of(3)
        )
    };
    let data = "group,score,good\n".to_owned() + &(0..1000).map(line).collect::<String>();
    let settings = recipe(
        json!({"protected": [{"column": "group"}], "score": {"column": "score", "threshold": 500}, "outcome": {"column": "good"}}),
    );
    let mut session = Session::started(data.as_bytes(), &settings);
    let found = session.ask(Explore {
        attribute: "group".into(),
        rule: None,
        settings: settings.mitigation,
    });
    assert!(found.scene.bars.iter().all(|&bar| bar < 1000.0) && found.scene.bars.len() > 20);
    assert_eq!(found.policy(&found.groups[0].solved.lottery), "at least 501");
    assert!(found.legend().contains("8 largest of 10 groups"));
}
