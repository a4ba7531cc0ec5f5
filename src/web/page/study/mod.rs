//! The study screen: gather audits, choose a scope, and read the comparison.

mod audits;
mod scope;

use std::{rc::Rc, sync::Arc};

use leptos::prelude::*;

use super::{
    asking::follow,
    blocks::blocks,
    downloads,
    fields::{button, keyed, note, nothing, row},
    progress::Phase,
    shell::file_input,
    state::{App, describe},
    workers,
};
use crate::{
    analysis::study::report::TABLES,
    base::text::listed,
    present::{blocks::Block, views::study::NAMES},
    web::protocol::{Export, Form, Reply, Request, StudyShown},
};
pub use audits::Audits;

pub fn study(app: App) -> AnyView {
    let (audits, shown) = (app.study, RwSignal::new(None::<StudyShown>));
    let question = move || {
        let request = Request::ShowStudy(
            audits.settings.get(),
            audits.view.get().into(),
            audits.selection.get(),
        );
        audits.names.with(|names| !names.is_empty()).then(|| (audits.shelf(), request))
    };
    follow(
        Box::new(question),
        Rc::new(move |answer| match answer.map_err(describe) {
            Ok(Reply::Study(study)) => shown.set(Some(study)),
            Err(Some(problem)) => app.alert.set(Some(problem)),
            _ => {}
        }),
    );
    let has_results =
        move || shown.with(Option::is_some) && audits.names.with(|names| !names.is_empty());
    view! {
        {sources(app, shown)}
        {keyed(has_results, move |has_results| if has_results { results(app, shown) } else { nothing() })}
    }
    .into_any()
}

fn sources(app: App, shown: RwSignal<Option<StudyShown>>) -> AnyView {
    let audits = app.study;
    let add_open_audit = move || {
        let name = app.file.get_untracked().map_or("Saved report".into(), |file| file.name);
        let report = workers::ask(Request::Export(Export::Report(Form::Json)));
        app.load(async move { audits.add_report(name, report.await?.1).await });
    };
    let has_open_audit = move || app.phase.get() == Phase::Complete;
    let actions = vec![
        button("Run the samples", "primary", move || audits.run_samples(app, false)),
        button("Take a quick look", "", move || audits.run_samples(app, true)),
        file_input(
            "study-files",
            "Add reports or datasets",
            None,
            true,
            Box::new(move |file| audits.add_file(app, file)),
        ),
        keyed(has_open_audit, move |has| {
            if has { button("Add the open audit", "", add_open_audit) } else { nothing() }
        }),
    ];
    let chip = move |name: String| {
        let (label, key) = (format!("Remove {name}"), name.clone());
        view! { <span class="chip">{name}<button class="link remove" aria-label=label on:click=move |_| audits.remove(&key)>"×"</button></span> }
    };
    let absent = move || {
        let absent = shown
            .with(|shown| shown.as_ref().map(|shown| shown.absent.clone()))
            .filter(|absent| !absent.is_empty() && audits.phase.get() != Phase::Running)?;
        Some(note(format!(
            "Absent from the thesis's datasets: {}. Drop a data file on this page to add it. The juvenile, maths and bank data cannot be bundled.",
            listed(&absent)
        )))
    };
    let current = move || {
        (audits.phase.get() == Phase::Running && audits.current.with(|name| !name.is_empty()))
            .then(|| format!("Auditing {}…", audits.current.get()))
    };
    view! {
        <section class="panel">
            <h2 id="screen" tabindex="-1">"Does imbalance predict unfairness?"</h2>
            <p>"A study compares audits of many datasets, to see whether a balance index, measured before any training, warns of the gaps that follow. It repeats the analyses of F. D'Asaro's thesis (Politecnico di Torino, 2021), and asks how much of the warning is only the noise of small groups."</p>
            {row(actions)}
            {note("The samples take some minutes with the full protocol. A quick look is one untuned run of each.")}
            {audits.meter.view(audits.phase, "Cancelled. The finished audits are kept.", Callback::new(move |()| audits.cancel()), Callback::new(move |()| audits.resume(app)))}
            <p class="note" role="status">{current}</p>
            <div class="chips" role="group" aria-label="Audits in the study">{move || audits.names.get().into_iter().map(chip).collect_view()}</div>
            {absent}
        </section>
    }
    .into_any()
}

fn results(app: App, shown: RwSignal<Option<StudyShown>>) -> AnyView {
    let audits = app.study;
    let body = Memo::new(move |_| {
        let found = shown.get().map_or(Ok(Vec::new()), |shown| shown.blocks);
        found.unwrap_or_else(|problem| vec![Block::Warning(problem.message)])
    });
    let attributes = Memo::new(move |_| {
        shown.with(|shown| shown.as_ref().map(|shown| shown.attributes.clone()).unwrap_or_default())
    });
    let tab = move |name: &'static str| view! { <button class="tab" aria-current=move || (audits.view.get() == name).then_some("page") on:click=move |_| audits.view.set(name)>{name}</button> };
    let export =
        move |form| Some((audits.shelf(), Export::Study(audits.settings.get_untracked(), form)));
    view! {
        <section class="panel">
            {scope::controls(app, attributes)}
            <nav class="tabs" aria-label="Views of the study">{NAMES.map(tab)}</nav>
            {blocks(app, body.into(), audits.selection)}
        </section>
        <section class="panel keep">
            <h2 class="minor">"Keep"</h2>
            {downloads::of(app, "study", &TABLES, Callback::new(move |()| audits.unsaved.set(false)), Arc::new(export))}
        </section>
    }
    .into_any()
}
