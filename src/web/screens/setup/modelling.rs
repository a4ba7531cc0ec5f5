//! Predicted numbers or classes, groups known only as probabilities, pairs and surveys.

use leptos::prelude::*;

use super::shapes::combiner;
use crate::{
    base::Topic,
    recipe::{
        Recipe,
        modelling::{Design, Prediction, Probabilities},
    },
    web::{
        state::App,
        widgets::fields::{
            about, button, entries, group, joined, keyed, named, note, row, written,
        },
    },
};

pub fn prediction(app: App) -> AnyView {
    let form = app.form.answers();
    let column = |label: &str, slot: fn(&mut Prediction) -> &mut String| {
        form.select_field(
            label,
            app.column_options("Choose…"),
            move |r| slot(&mut r.prediction.clone().unwrap_or_default()).clone(),
            move |r, name| *slot(r.prediction.get_or_insert_default()) = name.into(),
        )
    };
    let order = form.text_field(
        "Classes from the lowest, if they have an order",
        "low, medium, high",
        |r| joined(r.prediction.iter().flat_map(|it| &it.order)),
        |r, text| {
            r.prediction.get_or_insert_default().order = entries(text).map(String::from).collect();
            Ok(())
        },
    );
    about(
        Topic::Decision,
        group(
            "What is predicted?",
            vec![row(vec![
                column("Predicted column", |it| &mut it.column),
                column("True column", |it| &mut it.actual),
                order,
            ])],
        ),
    )
}

pub fn probabilities(app: App) -> AnyView {
    let labels = [
        "These columns each hold the chance of being in one group",
        "Name of the attribute",
        "Compare these groups",
    ];
    let combine = combiner(app, labels, |recipe, attribute, columns| {
        columns.iter().for_each(|column| recipe.remove_column(column));
        recipe.probabilities.retain(|it| it.attribute != attribute);
        recipe.probabilities.push(Probabilities { attribute, columns, reference: None });
    });
    let undo = move |name: String| {
        button(format!("Undo “{name}”"), "link", move || {
            app.form.edit(|recipe| recipe.probabilities.retain(|it| it.attribute != name))
        })
    };
    let made = move || {
        app.form
            .answers()
            .with(|r| r.probabilities.iter().map(|it| it.attribute.clone()).collect::<Vec<_>>())
    };
    vec![note("For a group that is estimated, as from surnames and places. Each row's chances must sum to 1."), combine, keyed(made, move |made| row(made.into_iter().map(undo).collect()))].into_any()
}

pub fn design(app: App) -> AnyView {
    let field = |label: &str, slot: fn(&mut Design) -> &mut Option<String>| {
        app.form.answers().select_field(
            label,
            app.column_options("None"),
            move |r: &Recipe| written(slot(&mut r.design.clone()).as_ref()),
            move |r, name| *slot(&mut r.design) = named(name),
        )
    };
    row(vec![
        field("Case that is shown once for each group", |it| &mut it.pair),
        field("Survey's strata", |it| &mut it.survey_strata),
        field("Survey's clusters", |it| &mut it.survey_clusters),
    ])
}
