//! The study screen: gather audits, choose a scope, and read the comparison.

mod scope;

use std::sync::Arc;

use leptos::prelude::*;
use strum::VariantArray;

use crate::{
    base::text::listed,
    exchange::study::StudyTable,
    present::{blocks::Block, tabs::StudyView},
    protocol::{
        replies::{Export, StudyShown},
        requests::ShowStudy,
    },
    web::{
        state::{App, auditing::report_from, studying::Entry},
        widgets::{
            asking::follow,
            blocks::blocks,
            downloads,
            fields::{button, files_input, keyed, note, nothing, row, when},
            notices::progress,
        },
    },
};

pub fn study(app: App) -> AnyView {
    let (audits, shown) = (app.study, RwSignal::new(None::<StudyShown>));
    let question = move || {
        let request = ShowStudy {
            settings: audits.settings().get(),
            view: audits.view(),
            selection: audits.selection().get(),
        };
        (!audits.entries().is_empty()).then(|| (audits.shelf(), request))
    };
    follow(question, move |answer| match answer {
        Ok(study) => shown.set(Some(study)),
        Err(problem) => app.alerts.raise(problem),
    });
    let has_results = move || shown.with(Option::is_some) && !audits.entries().is_empty();
    view! {
        {sources(app, shown)}
        {when(has_results, move || results(app, shown))}
    }
    .into_any()
}

fn sources(app: App, shown: RwSignal<Option<StudyShown>>) -> AnyView {
    let audits = app.study;
    let add_open_audit = move || {
        let name = app.source.name().unwrap_or("Saved report".into());
        audits.add_report(name, report_from(&app.source.link(), Some(app.form.finishing())));
    };
    let has_open_audit = move || app.audit.activity().is_complete();
    let actions = vec![
        button("Run the samples", "primary", move || audits.run_samples(false)),
        button("Take a quick look", "", move || audits.run_samples(true)),
        files_input(
            "study-files",
            "Add reports or datasets",
            None,
            true,
            Box::new(move |files| {
                app.source.note_visitors_data();
                files.into_iter().for_each(|(file, name)| audits.add_file(file, name));
            }),
        ),
        keyed(has_open_audit, move |has| {
            if has { button("Add the open audit", "", add_open_audit) } else { nothing() }
        }),
    ];
    let chip = move |Entry { id, name, .. }| {
        let label = format!("Remove {name}");
        view! { <span class="chip">{name}<button class="link remove" aria-label=label on:click=move |_| audits.remove(id)>"×"</button></span> }
    };
    let absent = move || {
        let absent = shown
            .with(|shown| shown.as_ref().map(|shown| shown.absent.clone()))
            .filter(|absent| !absent.is_empty() && !audits.activity().is_running())?;
        Some(note(format!(
            "Absent from the thesis's datasets: {}. Drop a data file on this page to add it. The juvenile, maths and bank data cannot be bundled.",
            listed(&absent)
        )))
    };
    let current = move || audits.current().map(|name| format!("Auditing {name}…"));
    view! {
        <section class="panel">
            <h2 id="screen" tabindex="-1">"Does imbalance predict unfairness?"</h2>
            <p>"A study compares audits of many datasets, to see whether a balance index, measured before any training, warns of the gaps that follow. It repeats the analyses of F. D'Asaro's thesis (Politecnico di Torino, 2021), and asks how much of the warning is only the noise of small groups."</p>
            {row(actions)}
            {note("The samples take some minutes with the full protocol. A quick look is one untuned run of each.")}
            {progress(audits.activity(), "Cancelled. The finished audits are kept.", Callback::new(move |()| audits.cancel()), Callback::new(move |()| audits.resume()))}
            <p class="note" role="status">{current}</p>
            <div class="chips" role="group" aria-label="Audits in the study">{move || audits.entries().into_iter().map(chip).collect_view()}</div>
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
    let tab = move |&view: &StudyView| view! { <button class="tab" aria-current=move || (audits.view() == view).then_some("page") on:click=move |_| audits.choose_view(view)>{view.label()}</button> };
    let export = move |form| Some((audits.shelf(), Export::Study(audits.settings().get(), form)));
    view! {
        <section class="panel">
            {scope::controls(app, attributes)}
            <nav class="tabs" aria-label="Views of the study">{StudyView::VARIANTS.iter().map(tab).collect_view()}</nav>
            {blocks(app, body.into(), audits.selection())}
        </section>
        <section class="panel keep">
            <h2 class="minor">"Keep"</h2>
            {downloads::of(app, "study", StudyTable::VARIANTS.iter().map(Into::into).collect(), Callback::new(move |()| audits.mark_saved()), Arc::new(export))}
        </section>
    }
    .into_any()
}
