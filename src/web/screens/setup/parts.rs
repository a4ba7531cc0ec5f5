//! The group of settings that is open, and the way to each of the others.

use leptos::prelude::*;
use strum::VariantArray;

use super::{
    advanced, amounts, attributes, categories, comparing, filters, formulas, labels, modelling,
    people, reading, shapes, training,
};
use crate::{
    base::Topic,
    recipe::{Question, Recipe, role::Role},
    web::{
        state::{App, part::Part},
        transport::host::{Scroll, host},
        widgets::fields::{about, button, check, group, keyed, nothing, when},
    },
};

const OPEN_PART: &str = "setting-part";

/// Settings that wait for their second file must show where it goes.
fn shown(app: App) -> Option<Part> {
    let awaits_join =
        app.source.unreadable().is_some() && app.form.answers().with(|it| it.read.join.is_some());
    let has_bad_formula =
        app.source.unreadable().is_some_and(|it| it.about == Some(Topic::Formulas));
    app.alerts
        .open_part()
        .or(has_bad_formula.then_some(Part::Formulas))
        .or(awaits_join.then_some(Part::Join))
}

pub fn open(app: App) -> AnyView {
    keyed(
        move || shown(app),
        move |part| {
            let Some(part) = part else { return nothing() };
            let close = move || {
                app.alerts.open(None);
                host().focus("ready", Scroll::Stay);
            };
            view! {
                <div class="part">
                    <h3>{part.label()}{button("Done", "link", close)}</h3>
                    <div id=OPEN_PART tabindex="-1">{controls(app, part)}</div>
                </div>
            }
            .into_any()
        },
    )
}

pub fn menu(app: App) -> AnyView {
    let offered = move || {
        let (terms, question) = (app.form.answers().with(Recipe::terms), app.form.question());
        Part::VARIANTS
            .iter()
            .copied()
            .filter(|part| part.is_offered(terms, question))
            .collect::<Vec<_>>()
    };
    let entry = move |part: Part| {
        let open = move |_| {
            app.alerts.open(Some(part));
            host().focus(OPEN_PART, Scroll::Centre);
        };
        view! { <button aria-expanded=move || (shown(app) == Some(part)).to_string() on:click=open>{part.label()}</button> }
    };
    view! { <nav class="parts" aria-label="More settings"><For each=offered key=|part| part.label() children=entry /></nav> }.into_any()
}

fn controls(app: App, part: Part) -> AnyView {
    let question = move || app.form.question();
    match part {
        Part::Subject => subject(app),
        Part::Classes => about(Topic::Protected, attributes::classes_of_each(app)),
        Part::Alike => vec![
            about(Topic::Strata, people::within(app)),
            when(move || question() != Question::Models, move || amounts::controls(app)),
        ]
        .into_any(),
        Part::Probabilities => modelling::probabilities(app),
        Part::Categories => categories::placing(app),
        Part::Stages => about(Topic::Stages, comparing::stages(app)),
        Part::Comparing if untrack(question) == Question::Models => {
            about(Topic::Comparing, comparing::alternatives(app))
        }
        Part::Comparing => comparing::of_given(app),
        Part::Models => vec![training::settings(app), comparing::alternatives(app)].into_any(),
        Part::People => keyed(question, move |question| {
            people::rows(app, matches!(question, Question::Balance | Question::Decisions))
        }),
        Part::Filters => about(Topic::Filters, filters::filters(app)),
        Part::Formulas => about(Topic::Formulas, formulas::editor(app)),
        Part::Reading => vec![reading::preview(app), reading::choices(app)].into_any(),
        Part::Join => shapes::second_table(app),
        Part::Counts => shapes::counts(app),
        Part::TickBoxes => shapes::tick_boxes(app),
        Part::Advanced => vec![people::main_question(app), advanced::settings(app)].into_any(),
    }
}

fn subject(app: App) -> AnyView {
    let offered = move || {
        let terms = app.form.answers().with(Recipe::terms);
        let is_offered = |question: &&Question| {
            **question == app.form.question()
                || match question {
                    Question::Balance | Question::Models => terms.question == Question::Balance,
                    Question::Decisions => terms.asks_for(Role::Decision),
                    Question::Amounts => terms.asks_for(Role::Amount),
                    Question::Predictions => terms.asks_for(Role::Prediction),
                }
        };
        Question::VARIANTS.iter().filter(is_offered).copied().collect::<Vec<_>>()
    };
    let kind = move |question: Question| {
        let is_chosen = Signal::derive(move || app.form.question() == question);
        check(
            question.label().into(),
            Some("question"),
            is_chosen,
            Box::new(move |_| app.form.ask(question)),
        )
    };
    let kinds = keyed(offered, move |all| {
        if all.len() > 1 {
            group("Kind of audit", all.into_iter().map(kind).collect())
        } else {
            nothing()
        }
    });
    let details = keyed(
        move || app.form.question(),
        move |question| match question {
            Question::Balance => about(
                Topic::Decision,
                when(
                    move || app.form.answers().with(|it| it.terms().has_record),
                    move || labels::of_dataset(app),
                ),
            ),
            Question::Decisions => labels::given(app),
            Question::Amounts => amounts::amounts(app),
            Question::Models => labels::predicted(app),
            Question::Predictions => modelling::prediction(app),
        },
    );
    vec![kinds, details].into_any()
}
