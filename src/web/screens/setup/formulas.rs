//! A new column from a formula, with its values shown as it is typed.

use leptos::prelude::*;

use super::presets;
use crate::{
    base::{Problem, vocabulary::AGE},
    present::blocks::Selection,
    protocol::requests::TryFormula,
    table::Formula,
    web::{
        state::App,
        widgets::{
            asking::follow,
            blocks::blocks,
            fields::{button, keyed, live_field, note, row, when},
        },
    },
};

const HELP: &str = "Put columns in square brackets. There are + − * / ^, comparisons, if, switch, and, or, not, isblank, sum, min, max, round, abs, exp, log and years.";

pub fn editor(app: App) -> AnyView {
    let (name, formula) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let is_begun = move || formula.with(|text| !text.trim().is_empty());
    let trial = move || {
        let name =
            Some(name.get()).filter(|it| !it.trim().is_empty()).unwrap_or("the new column".into());
        let read = app.form.answers().get().read;
        is_begun().then(|| {
            (
                app.source.link(),
                TryFormula { read, formula: Formula { name, formula: formula.get() } },
            )
        })
    };
    let tried = RwSignal::new(Ok(Vec::new()));
    follow(trial, move |found| tried.set(found));
    let selection = RwSignal::new(Selection::default());
    let preview = move || {
        keyed(
            move || tried.get(),
            move |tried| {
                match tried {
                Ok(shown) => {
                    view! { <div class="preview">{blocks(app, Signal::stored(shown), selection)}</div> }.into_any()
                }
                Err(problem) => view! { <p class="invalid">{problem.message}</p> }.into_any(),
            }
            },
        )
    };
    let add = move || {
        let is_taken = app.source.profile(name.get().trim()).is_some()
            && app
                .form
                .answers()
                .with(|it| it.read.formulas.iter().all(|own| own.name != name.get().trim()));
        if name.with(|it| it.trim().is_empty()) || is_taken {
            return app
                .alerts
                .raise(Problem::new("Give the new column a name that the file does not use."));
        }
        if let Err(problem) = tried.get() {
            return app.alerts.raise(problem);
        }
        app.form.edit(|recipe| {
            recipe.derive(&name.get(), &formula.get());
            // An age is worked out in order to be audited.
            if AGE.is(&name.get()) {
                recipe.protect(name.get().trim(), true);
            }
        });
        [name, formula].iter().for_each(|field| field.set(String::new()));
    };
    view! {
        {made(app, name, formula)}
        {presets::chooser(app, name, formula)}
        <div class="row formula">{live_field("Name of the new column", name)}{live_field("Formula", formula)}</div>
        {when(is_begun, move || row(vec![button("Add the column", "primary", add)]))}
        <div role="status">{when(is_begun, preview)}</div>
        {note(HELP)}
    }.into_any()
}

fn made(app: App, name: RwSignal<String>, formula: RwSignal<String>) -> AnyView {
    let line = move |made: Formula| {
        let (edited, removed) = (made.clone(), made.name.clone());
        let edit = move || {
            name.set(edited.name.clone());
            formula.set(edited.formula.clone());
        };
        view! {
            <p class="made">
                <code>{format!("{} = {}", made.name, made.formula)}</code>
                {button(format!("Change “{}”", made.name), "link", edit)}
                {button(format!("Remove “{}”", made.name), "link", move || app.form.edit(|recipe| recipe.forget_formula(&removed)))}
            </p>
        }
    };
    keyed(
        move || app.form.answers().with(|it| it.read.formulas.clone()),
        move |all| all.into_iter().map(line).collect_view().into_any(),
    )
}
