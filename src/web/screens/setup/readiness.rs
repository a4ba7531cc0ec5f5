//! What is still open, and Run.

use leptos::prelude::*;

use crate::{
    base::{
        Problem,
        text::{counted, grouped},
    },
    web::{
        state::App,
        widgets::{
            blocks::{folded, list},
            fields::{button, keyed, note, row},
            notices::{duration, problem},
        },
    },
};

const LONG_RUN_SECONDS: f64 = 10.0;

/// It is offered only once the results would have what they need.
pub fn run_button(app: App) -> AnyView {
    let is_ready = move || app.source.is_open() && app.form.check().is_ok();
    view! { <button class="primary" disabled=move || !is_ready() on:click=move |_| app.run()>"Run audit"</button> }.into_any()
}

pub fn panel(app: App) -> AnyView {
    let obstacle = move || {
        app.source
            .draft(|draft| draft.problem.clone())
            .filter(|it| !it.remedies.is_empty())
            .or(app.form.check().err())
            .or_else(|| app.source.draft(|draft| draft.problem.clone()))
    };
    let state = keyed(obstacle, move |obstacle| {
        obstacle.map_or_else(|| estimate(app), |obstacle| question(app, obstacle))
    });
    view! {
        <div id="ready" tabindex="-1">{state}</div>
        {row(vec![run_button(app), button("Save the recipe", "", move || app.save_recipe(app.form.settings()))])}
    }.into_any()
}

fn question(app: App, obstacle: Problem) -> AnyView {
    let is_blank = app.form.answers().with(|recipe| recipe.protected.is_empty());
    let way = obstacle
        .about
        .filter(|_| obstacle.remedies.is_empty() && !is_blank)
        .map(|topic| button("Show the setting", "link", move || app.alerts.go_to(topic)));
    view! { <div class="open-question" class:gentle=is_blank>{problem(app, obstacle, false)}{way}</div> }.into_any()
}

fn estimate(app: App) -> AnyView {
    keyed(
        move || app.source.draft(|draft| (draft.rows_used, draft.notes.clone(), draft.seconds)),
        move |(rows, notes, seconds)| {
            let [full, quick] = seconds.map(|seconds| seconds / app.pool_size() as f64);
            let time = if full > 2.0 {
                format!(" It will take roughly {}.", duration(full))
            } else {
                String::new()
            };
            let look = move || {
                app.form.edit(|recipe| *recipe = recipe.clone().quick_look());
                app.run();
            };
            let quick_look = (full > LONG_RUN_SECONDS && quick < full).then(|| {
                row(vec![
                    button("Take a quick look", "", look),
                    note(format!("One run and no tuning: roughly {}.", duration(quick))),
                ])
            });
            let notes = (!notes.is_empty())
                .then(|| folded(counted(notes.len(), "note"), move || list(notes.clone())));
            rows.map(|rows| view! { <p>{format!("The audit will use {} rows.{time}", grouped(rows.into()))}</p><div class="note">{notes}</div>{quick_look} }).into_any()
        },
    )
}
