//! The frame around every screen.

use leptos::prelude::*;

use super::{history, lesson, results, setup, start, study};
use crate::{
    base::Problem,
    present::form::Form,
    recipe::format::Saved,
    web::{
        browser,
        state::{App, navigation::Screen},
        transport::host::ALERT,
        widgets::{
            fields::{button, file_input, files_input, keyed, nothing, when},
            notices::problem,
        },
    },
};

pub fn shell(app: App) -> impl IntoView {
    let screen = keyed(
        move || app.navigation.screen(),
        move |screen| match screen {
            Screen::Start => start::start(app),
            // A compact frame has no set-up: its host's mistake shows as an error alone.
            Screen::Setup => when(move || !app.navigation.is_compact(), move || setup::setup(app)),
            Screen::Results => results::results(app),
            Screen::Study => study::study(app),
            Screen::Lesson(each) => lesson::lesson(app, each),
        },
    );
    let is_full = move || !app.navigation.is_compact();
    view! {
        <div id="app" class:compact=move || app.navigation.is_compact()>
            {when(is_full, move || header(app))}
            <main>
                {keyed(is_full, move |is_full| if is_full { audit_bar(app) } else { view! { <h1 class="unseen">"Evenhand"</h1> }.into_any() })}
                {when(is_full, move || history::earlier_files(app))}
                <p class="note loading" role="status">{move || app.alerts.is_loading().then_some("Reading…")}</p>
                {screen}
                {keyed(move || app.alerts.current(), move |found| found.map_or_else(nothing, |found| alert(app, found)))}
            </main>
            {when(is_full, footer)}
        </div>
    }
}

/// It keeps to the foot of the window, so a refusal is never off screen.
fn alert(app: App, found: Problem) -> AnyView {
    let anyway = app.refused_file().map(|name| {
        button(format!("Open {name} anyway, and say how to read it"), "", move || {
            app.open_refused_file()
        })
    });
    view! {
        <div id=ALERT tabindex="-1">
            {problem(app, found, true)}
            <div class="row">{anyway}{button("Dismiss", "link", move || app.alerts.clear())}</div>
        </div>
    }
    .into_any()
}

fn header(app: App) -> AnyView {
    view! {
        <header>
            <h1>{button("Evenhand", "brand", move || app.navigation.show(Screen::Start))}</h1>
            <button class="tab" aria-current=move || (app.navigation.screen() == Screen::Study).then_some("page") on:click=move |_| app.navigation.show(Screen::Study)>"Study"</button>
            <nav aria-label="Open">
                <span class="note">"Open"</span>
                {files_input("data-file", "Data file", None, true, Box::new(move |files| app.open_several(files)))}
                {file_input("recipe-file", "Recipe file", Some(".json"), Box::new(move |file, _| app.open_saved(file, Saved::Recipe)))}
                {file_input("report-file", "Saved report", Some(".json"), Box::new(move |file, _| app.open_saved(file, Saved::Report)))}
            </nav>
        </header>
    }
    .into_any()
}

fn audit_bar(app: App) -> AnyView {
    let (has_file, has_results) = (move || app.source.is_open(), move || app.audit.has_results());
    let step = move |label: &'static str, screen: Screen, is_open: Signal<bool>| {
        let current = move || (app.navigation.screen() == screen).then_some("step");
        view! { <button class="tab" aria-current=current disabled=move || !is_open.get() on:click=move |_| app.navigation.switch_to(screen)>{label}</button> }
    };
    let can_download = move || app.audit.is_complete() && !app.audit.is_outdated();
    view! {
        <div class="bar" hidden=move || !(has_file() || has_results())>
            <strong class="name">{move || app.source.name().unwrap_or("Saved report".into())}</strong>
            <nav aria-label="Steps">
                {step("Set up", Screen::Setup, Signal::derive(has_file))}
                {step("Results", Screen::Results, Signal::derive(has_results))}
            </nav>
            <div class="actions">
                {when(move || app.navigation.screen() != Screen::Setup, move || setup::run_button(app))}
                <button disabled=move || !can_download() on:click=move |_| app.save_report(Form::Json)>"Download JSON"</button>
            </div>
            {when(move || matches!(app.navigation.screen(), Screen::Results | Screen::Setup), move || results::audit_progress(app))}
        </div>
    }
    .into_any()
}

fn footer() -> AnyView {
    let single_file = browser::single_file_url().map(|url| view! { <a href=url download="evenhand.html">"Evenhand as one file, for use offline"</a> });
    view! {
        <footer>
            <details>
                <summary>"Privacy"</summary>
                <p>"Your file is read and audited in this tab, and is gone when you close it. Nothing of it is sent, stored, or put in the address bar. The browser keeps only the app and its samples, so that they work offline."</p>
                <p>"A content security policy blocks every other connection, in the workers too. To check, watch your browser's network panel during an audit, or turn the network off first."</p>
            </details>
            {single_file}
        </footer>
    }
    .into_any()
}
