//! The frame around every screen, and what the whole window listens for.

use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, File, FileList, HtmlInputElement};

use super::{
    browser, canvas, embed,
    fields::{button, keyed, nothing},
    files, lesson,
    progress::Phase,
    results, run, setup, share, start,
    state::{App, Origin, Screen},
    study,
};
use crate::{
    base::Problem,
    web::protocol::{Export, Form},
};

pub fn shell() -> impl IntoView {
    let app = App::new();
    canvas::watch_colour_scheme();
    files::follow_settings(app);
    run::follow_results(app);
    listen(app);
    share::follow_address(app);
    embed::serve_host(app);
    let screen = keyed(
        move || app.screen.get(),
        move |screen| match screen {
            Screen::Start => start::start(app),
            Screen::Setup => setup::setup(app),
            Screen::Results => results::results(app),
            Screen::Study => study::study(app),
            Screen::Lesson(each) => lesson::lesson(app, each),
        },
    );
    let is_full = move || !app.compact.get();
    view! {
        <div id="app" class:compact=app.compact>
            {keyed(is_full, move |is_full| if is_full { header(app) } else { nothing() })}
            <main>
                {keyed(is_full, move |is_full| if is_full { audit_bar(app) } else { view! { <h1 class="unseen">"Evenhand"</h1> }.into_any() })}
                {keyed(move || app.alert.get(), move |alert| alert.map_or_else(nothing, |alert| problem(app, alert, true)))}
                <p class="note loading" role="status">{move || (app.loading.get() > 0).then_some("Reading…")}</p>
                {screen}
            </main>
            {keyed(is_full, move |is_full| if is_full { footer() } else { nothing() })}
        </div>
    }
}

/// A message with a button for each choice that would settle it.
pub fn problem(app: App, Problem { message, remedies }: Problem, is_alert: bool) -> AnyView {
    let remedies = remedies.into_iter().map(|remedy| {
        button(remedy.label(), "", move || app.edit(|recipe| recipe.apply(remedy.clone())))
    });
    view! {
        <div class="problem" role=if is_alert { "alert" } else { "status" }>
            <p>{message}</p>
            <div class="row">{remedies.collect_view()}</div>
        </div>
    }
    .into_any()
}

pub fn file_input(
    id: &'static str,
    label: &'static str,
    accept: Option<&'static str>,
    takes_many: bool,
    open: Box<dyn Fn(File)>,
) -> AnyView {
    let chosen = move |event: web_sys::Event| {
        let input: HtmlInputElement = event_target(&event);
        input.files().iter().flat_map(listed).for_each(&open);
        // Choosing the same file again, after correcting it, must count as a change.
        input.set_value("");
    };
    view! { <label class="button"><input id=id class="unseen" type="file" accept=accept multiple=takes_many on:change=chosen />{label}</label> }.into_any()
}

fn listed(files: &FileList) -> Vec<File> {
    (0..files.length()).filter_map(|index| files.get(index)).collect()
}

fn header(app: App) -> AnyView {
    view! {
        <header>
            <h1>{button("Evenhand", "brand", move || app.show(Screen::Start))}</h1>
            <button class="tab" aria-current=move || (app.screen.get() == Screen::Study).then_some("page") on:click=move |_| app.show(Screen::Study)>"Study"</button>
            <nav aria-label="Open">
                <span class="note">"Open"</span>
                {file_input("data-file", "Data file", None, false, Box::new(move |file| files::open_data(app, file.clone().into(), file.name())))}
                {file_input("recipe-file", "Recipe file", Some(".json"), false, Box::new(move |file| files::open_recipe(app, file.into())))}
                {file_input("report-file", "Saved report", Some(".json"), false, Box::new(move |file| files::open_report(app, file.into())))}
            </nav>
        </header>
    }
    .into_any()
}

fn audit_bar(app: App) -> AnyView {
    let (has_file, has_results) =
        (move || app.file.with(Option::is_some), move || app.ran.with(Option::is_some));
    let step = move |label: &'static str, screen: Screen, is_open: Signal<bool>| {
        let current = move || (app.screen.get() == screen).then_some("step");
        view! { <button class="tab" aria-current=current disabled=move || !is_open.get() on:click=move |_| app.screen.set(screen)>{label}</button> }
    };
    let is_complete = move || {
        app.phase.get() == Phase::Complete
            && app.shown.with(|shown| shown.as_ref().is_some_and(|shown| shown.is_complete))
    };
    let can_download = move || is_complete() && !results::is_outdated(app);
    view! {
        <div class="bar" hidden=move || !(has_file() || has_results())>
            <strong class="name">{move || app.file.get().map_or("Saved report".into(), |file| file.name)}</strong>
            <nav aria-label="Steps">
                {step("Set up", Screen::Setup, Signal::derive(has_file))}
                {step("Results", Screen::Results, Signal::derive(has_results))}
            </nav>
            <div class="actions">
                <button class="primary" disabled=move || !has_file() on:click=move |_| run::start(app)>"Run audit"</button>
                <button disabled=move || !can_download() on:click=move |_| files::save(app, Export::Report(Form::Json), "evenhand-report.json".into())>"Download JSON"</button>
            </div>
            {keyed(move || app.screen.get() == Screen::Results, move |is_shown| if is_shown { results::progress(app) } else { nothing() })}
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

fn listen(app: App) {
    window_event_listener(ev::dragover, |event: DragEvent| event.prevent_default());
    window_event_listener(ev::drop, move |event: DragEvent| {
        event.prevent_default();
        let Some(dropped) = event
            .data_transfer()
            .and_then(|transfer| transfer.files())
            .filter(|_| !app.compact.get_untracked())
        else {
            return;
        };
        match app.screen.get_untracked() {
            Screen::Study => {
                listed(&dropped).into_iter().for_each(|file| app.study.add_file(app, file))
            }
            _ => listed(&dropped).into_iter().take(2).for_each(|file| files::open_any(app, file)),
        }
    });
    window_event_listener(ev::paste, move |event| {
        let is_typing = document()
            .active_element()
            .is_some_and(|active| active.matches("input[type=text], textarea").unwrap_or(false));
        let text = event
            .unchecked_ref::<web_sys::ClipboardEvent>()
            .clipboard_data()
            .and_then(|data| data.get_data("text/plain").ok());
        if let Some(text) = text.filter(|text| {
            !is_typing && !app.compact.get_untracked() && text.trim().contains(['\n', '\r'])
        }) {
            files::open_data(app, browser::file_of(&text), "Pasted cells".into());
        }
    });
    window_event_listener(ev::beforeunload, move |event| {
        let is_hosts = app.compact.get_untracked()
            || app.file.get_untracked().is_some_and(|file| file.origin == Origin::Host);
        let is_running = [app.phase, app.study.phase, app.experiment.phase]
            .iter()
            .any(|phase| phase.get_untracked() == Phase::Running);
        if !is_hosts
            && (is_running || app.unsaved.get_untracked() || app.study.unsaved.get_untracked())
        {
            event.prevent_default();
        }
    });
}
