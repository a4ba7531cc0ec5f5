//! The results screen: progress, the views, and the downloads.

use leptos::prelude::*;

use super::{
    blocks::{blocks, folded},
    experiment,
    fields::{button, group, keyed, note, nothing, row},
    files, mitigate,
    progress::Phase,
    run, share,
    start::credit,
    state::{App, Origin},
};
use crate::{
    present::views::View,
    recipe::{Mode, Recipe, Training, Tuning},
    web::protocol::{Export, Form, Shown},
};

/// True if the settings have changed since the results were made.
pub fn is_outdated(app: App) -> bool {
    app.file.with(Option::is_some)
        && app.ran.with(|ran| {
            ran.as_ref().is_some_and(|ran| app.settings.with(|settings| settings != ran))
        })
}

fn shown<T: Default>(app: App, read: impl FnOnce(&Shown) -> T) -> T {
    app.shown.with(|shown| shown.as_ref().map(read).unwrap_or_default())
}

pub fn results(app: App) -> AnyView {
    // A compact Mitigate view is the threshold explorer alone.
    let is_mitigating = move || shown(app, |shown| shown.view == View::Mitigate && shown.has_rows);
    let body = Memo::new(move |_| {
        if app.compact.get() && is_mitigating() {
            Vec::new()
        } else {
            shown(app, |shown| shown.blocks.clone())
        }
    });
    let credit =
        move || if let Origin::Sample(name) = app.file.get()?.origin { credit(name) } else { None };
    let is_full = move || !app.compact.get() && app.shown.with(Option::is_some);
    let can_train = move || {
        app.ran.with(|ran| {
            ran.as_ref().is_some_and(|ran| ran.outcome.is_some() && ran.count.is_none())
        })
    };
    let groups = move || {
        shown(app, |shown| {
            Some(shown.classes.clone()).filter(|classes| shown.has_rows && !classes.is_empty())
        })
        .filter(|_| can_train() && !app.compact.get())
    };
    view! {
        <section class="panel">
            <h2 id="screen" tabindex="-1">{move || shown(app, |shown| shown.title.clone()).unwrap_or("Results".into())}</h2>
            <p class="note">{move || shown(app, |shown| shown.settings_line.clone())}" "{credit}</p>
            {keyed(move || is_outdated(app), move |is_outdated| if is_outdated { outdated(app) } else { nothing() })}
            {keyed(move || app.compact.get(), move |is_compact| if is_compact { progress(app) } else { nothing() })}
            {keyed(move || was_quick_look(app), move |was_quick| if was_quick { offer_full_audit(app) } else { nothing() })}
            {keyed(is_full, move |is_full| if is_full { tabs(app) } else { nothing() })}
            {keyed(is_mitigating, move |is_mitigating| if is_mitigating { mitigate::tools(app) } else { nothing() })}
            {blocks(app, body.into(), app.selection)}
        </section>
        {keyed(groups, move |groups| groups.map_or_else(nothing, |groups| experiment::panel(app, groups)))}
        {keyed(is_full, move |is_full| if is_full { downloads(app) } else { nothing() })}
    }
    .into_any()
}

fn outdated(app: App) -> AnyView {
    let restore = move || app.ran.get_untracked().into_iter().for_each(|ran| app.set_recipe(ran));
    view! {
        <p class="warning" role="status">
            "The settings have changed since these results were made. Run the audit again, or "
            {button("go back to their settings", "link", restore)}"."
        </p>
    }
    .into_any()
}

pub fn progress(app: App) -> AnyView {
    let (cancel, resume) =
        (Callback::new(move |()| run::cancel(app)), Callback::new(move |()| run::resume(app)));
    app.meter.view(
        app.phase,
        "Cancelled. The results so far are kept, and are provisional.",
        cancel,
        resume,
    )
}

fn was_quick_look(app: App) -> bool {
    let is_quick = |ran: &Recipe| ran.mode() == Mode::Training && *ran == ran.clone().quick_look();
    app.phase.get() == Phase::Complete
        && app.file.with(Option::is_some)
        && app.ran.with(|ran| ran.as_ref().is_some_and(is_quick))
}

fn offer_full_audit(app: App) -> AnyView {
    let in_full = move || {
        app.edit(|recipe| {
            (recipe.training.runs, recipe.training.tuning) =
                (Training::default().runs, Tuning::Full)
        });
        app.screen.set(super::state::Screen::Setup);
        super::browser::focus("ready", true);
    };
    view! { <p class="note">"This is a quick look. "{button("Set up the full five tuned runs", "link", in_full)}</p> }.into_any()
}

fn tabs(app: App) -> AnyView {
    let tab = move |view: View| {
        let current =
            move || (shown(app, |shown| Some(shown.view)) == Some(view)).then_some("page");
        view! { <button class="tab" aria-current=current on:click=move |_| app.view.set(view)>{view.label()}</button> }
    };
    view! {
        <nav class="tabs" aria-label="Views">
            <For each=move || shown(app, |shown| shown.views.clone()) key=|view| view.label() children=tab />
        </nav>
    }
    .into_any()
}

fn downloads(app: App) -> AnyView {
    let save = move |label: &str, class, export: Box<dyn Fn() -> Export>, name: String| {
        button(label, class, move || files::save(app, export(), name.clone()))
    };
    let table = move |name: String| {
        let key = name.clone();
        save(
            &format!("{name}.csv"),
            "link",
            Box::new(move || Export::Report(Form::Table(key.clone()))),
            format!("evenhand-{name}.csv"),
        )
    };
    let tables = move || {
        keyed(
            move || shown(app, |shown| shown.tables.clone()),
            move |names| row(names.into_iter().map(table).collect()),
        )
    };
    let rows = move || {
        let about = note(
            "Each row's score and decision, by its row number in your file. These are about single people, so no report holds them.",
        );
        group(
            "Rows",
            vec![
                about,
                save(
                    "Save each row's decision",
                    "",
                    Box::new(|| Export::Rows),
                    "evenhand-rows.csv".into(),
                ),
            ],
        )
    };
    view! {
        <section class="panel keep">
            <h2 class="minor">"Keep and share"</h2>
            {row(vec![
                save("Save the report as HTML", "", Box::new(|| Export::Report(Form::Html)), "evenhand-report.html".into()),
                save("Save the recipe", "", Box::new(move || Export::Recipe(app.ran.get_untracked().unwrap_or_default())), "evenhand-recipe.json".into()),
            ])}
            {note("If the report will leave the building, first set a smallest group size under Set up, Advanced.")}
            {folded("Tables as CSV", move || view! { {tables()} {rows()} }.into_any())}
            {folded("Share", move || share::panel(app))}
        </section>
    }
    .into_any()
}
