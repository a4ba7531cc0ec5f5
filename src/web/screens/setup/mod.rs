//! The set-up screen: the file's columns with their roles, and beside them the audit as a sentence.

mod absent;
mod advanced;
mod amounts;
mod attributes;
mod categories;
mod columns;
mod comparing;
mod filters;
mod formulas;
mod labels;
mod modelling;
mod offers;
mod parts;
mod people;
mod presets;
mod readiness;
mod reading;
mod score;
mod shapes;
mod training;
mod wording;

pub use readiness::run_button;

use leptos::prelude::*;
use strum::VariantArray;

use crate::{
    exchange::outline::Phrase,
    recipe::jobs::{Job, terms::Terms},
    web::{
        state::App,
        widgets::{
            fields::{button, check, keyed, nothing, when},
            notices::problem,
        },
    },
};

pub fn setup(app: App) -> AnyView {
    let unreadable = move || app.source.unreadable().filter(|_| app.alerts.current().is_none());
    let is_read = move || app.source.setup(|_| true);
    view! {
        {keyed(unreadable, move |fault| fault.map_or_else(nothing, |fault| problem(app, fault, true)))}
        <h2 id="screen" class="unseen" tabindex="-1">"Set up"</h2>
        {absent::table(app)}
        {when(is_read, move || jobs(app))}
        <div class="setup">
            {when(is_read, move || columns::list(app))}
            <section class="panel plan" aria-label="The audit">
                {sentence(app)}
                {offers::all(app)}
                {parts::open(app)}
                {readiness::panel(app)}
                {parts::menu(app)}
            </section>
        </div>
    }.into_any()
}

fn jobs(app: App) -> AnyView {
    let chip = move |job: Option<Job>| {
        let is_chosen = Signal::derive(move || {
            app.form
                .answers()
                .with(|it| it.job == job && (job.is_some() || !it.columns().is_empty()))
        });
        let choose = move |_| {
            app.source
                .preview(|preview| Some(preview.clone()))
                .iter()
                .for_each(|preview| app.form.choose_job(job, preview));
        };
        let title = job.map_or(&Terms::ANY, Job::terms).title;
        view! { <span class="chip">{check(title.into(), Some("job"), is_chosen, Box::new(choose))}</span> }
    };
    let all = Job::VARIANTS.iter().copied().map(Some).chain([None]);
    view! {
        <div class="chips job-chips" role="radiogroup" aria-labelledby="job-question">
            <strong id="job-question">"What is this file about?"</strong>
            {all.map(chip).collect_view()}
        </div>
    }
    .into_any()
}

fn sentence(app: App) -> AnyView {
    let phrase = move |Phrase { text, topic }| match topic {
        Some(topic) => button(text, "link phrase", move || app.alerts.go_to(topic)),
        None => text.into_any(),
    };
    keyed(
        move || app.source.draft(|draft| draft.sentence.clone()),
        move |phrases| {
            view! { <p class="sentence">{phrases.into_iter().map(phrase).collect_view()}</p> }
                .into_any()
        },
    )
}
