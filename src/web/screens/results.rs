//! The results screen: progress, the views, and the downloads.

use leptos::prelude::*;

use super::{
    beside, employers, experiment, mitigate,
    publishing::{self, ABOUT_SINGLE_PEOPLE},
    reporting, share,
};
use crate::{
    present::{
        blocks::Block,
        form::{Filing, Form},
        tabs::View,
    },
    protocol::replies::Export,
    recipe::{Question, Recipe, Training, Tuning},
    web::{
        state::{App, navigation::Screen, samples::credit},
        transport::host::{Scroll, host},
        widgets::{
            blocks::{blocks, folded},
            fields::{button, group, keyed, note, nothing, row, when},
            notices::progress,
        },
    },
};

pub fn results(app: App) -> AnyView {
    // A compact Mitigate view is the threshold explorer alone.
    let is_mitigating =
        move || app.audit.shown(|shown| shown.view == View::Mitigate && shown.offers_tools());
    let is_reviewing =
        move || app.audit.shown(|shown| shown.view == View::Expected && shown.offers_tools());
    // The review shows its own figures in place of the audit's.
    let has_changed_list =
        move || is_reviewing() && app.audit.list_changes().with(|all| !all.is_empty());
    let body = Memo::new(move |_| {
        if (app.navigation.is_compact() && is_mitigating()) || has_changed_list() {
            Vec::new()
        } else if is_mitigating() && app.audit.is_comparison_stale() {
            vec![Block::Warning("The comparison of methods was made at another break-even or tolerance, and the report still holds it. Compare again to see it at these.".into())]
        } else {
            app.audit.shown(|shown| shown.blocks.clone())
        }
    });
    let credit = move || credit(app.source.sample()?);
    let is_full = move || !app.navigation.is_compact() && app.audit.shown(|_| true);
    let came_from = move || app.navigation.came_from().filter(|_| app.navigation.is_compact());
    let way_back = keyed(came_from, move |view| {
        view.map_or_else(nothing, |view| {
            button(format!("Back to {}", view.label()), "link", move || {
                app.navigation.choose_view(view)
            })
        })
    });
    let can_train = move || app.audit.ran_with(|ran| ran.outcome.is_some() && ran.count.is_none());
    let groups = move || {
        app.audit
            .shown(|shown| {
                Some(shown.classes.clone())
                    .filter(|classes| shown.offers_tools() && !classes.is_empty())
            })
            .filter(|_| can_train() && !app.navigation.is_compact())
    };
    view! {
        <section class="panel results">
            <h2 id="screen" tabindex="-1">{move || app.audit.shown(|shown| shown.title.clone()).unwrap_or("Results".into())}</h2>
            <p class="note">{move || app.audit.shown(|shown| shown.settings_line.clone())}" "{credit}</p>
            {when(move || app.audit.is_outdated(), move || outdated(app))}
            {when(move || app.navigation.is_compact(), move || audit_progress(app))}
            {when(move || was_quick_look(app), move || offer_full_audit(app))}
            {when(is_full, move || tabs(app))}
            {way_back}
            {when(is_mitigating, move || mitigate::tools(app))}
            {when(move || app.audit.shown(|shown| shown.view == View::Remedy), move || employers::budget(app))}
            {when(is_reviewing, move || employers::list_review(app))}
            {blocks(app, body.into(), app.navigation.selection())}
            {when(move || !app.navigation.is_compact() && app.audit.shown(|shown| shown.view == View::Adjusted && shown.has_rows), move || review(app))}
        </section>
        {keyed(groups, move |groups| groups.map_or_else(nothing, |groups| experiment::panel(app, groups)))}
        {when(is_full, move || downloads(app))}
    }
    .into_any()
}

fn outdated(app: App) -> AnyView {
    let restore = move || app.form.set(app.audit.recipe_to_keep());
    view! {
        <p class="warning" role="status">
            "The settings have changed since these results were made. Run the audit again, or "
            {button("go back to their settings", "link", restore)}"."
        </p>
    }
    .into_any()
}

pub fn audit_progress(app: App) -> AnyView {
    let (cancel, resume) =
        (Callback::new(move |()| app.audit.cancel()), Callback::new(move |()| app.audit.resume()));
    progress(
        app.audit.activity(),
        "Cancelled. The results so far are kept, and are provisional.",
        cancel,
        resume,
    )
}

fn was_quick_look(app: App) -> bool {
    let is_quick =
        |ran: &Recipe| ran.question() == Question::Models && *ran == ran.clone().quick_look();
    app.audit.activity().is_complete() && app.source.is_open() && app.audit.ran_with(is_quick)
}

fn offer_full_audit(app: App) -> AnyView {
    let in_full = move || {
        app.form.edit(|recipe| {
            (recipe.training.runs, recipe.training.tuning) =
                (Training::default().runs, Tuning::Full)
        });
        app.navigation.switch_to(Screen::Setup);
        host().focus("ready", Scroll::IntoView);
    };
    view! { <p class="note">"This is a quick look. "{button("Set up the full five tuned runs", "link", in_full)}</p> }.into_any()
}

fn tabs(app: App) -> AnyView {
    let tab = move |view: View| {
        let current =
            move || (app.audit.shown(|shown| Some(shown.view)) == Some(view)).then_some("page");
        view! { <button class="tab" aria-current=current on:click=move |_| app.navigation.choose_view(view)>{view.label()}</button> }
    };
    view! {
        <nav class="tabs" aria-label="Views">
            <For each=move || app.audit.shown(|shown| shown.views.clone()) key=|view| view.label() children=tab />
        </nav>
    }
    .into_any()
}

fn downloads(app: App) -> AnyView {
    let save = move |label: &str, class, export: Box<dyn Fn() -> Export>, name: String| {
        button(label, class, move || app.save(export(), name.clone()))
    };
    let table = move |name: String| {
        button(format!("{name}.csv"), "link", move || app.save_report(Form::Table(name.clone())))
    };
    let tables = move || {
        keyed(
            move || app.audit.shown(|shown| shown.tables.clone()),
            move |names| row(names.into_iter().map(table).collect()),
        )
    };
    let rows = move || {
        let about = note(format!(
            "Each row's score and decision, by its row number in your file. {ABOUT_SINGLE_PEOPLE}"
        ));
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
                button("Save the report as HTML", "primary", move || app.save_report(Form::Html)),
                button("Save the tables as a workbook", "", move || app.save_report(Form::Workbook)),
                button("Save the recipe", "", move || app.save_recipe(app.audit.recipe_to_keep())),
            ])}
            {employers::pay_reports(app)}
            {when(move || app.audit.shown(|shown| shown.views.contains(&View::Record)), move || row(vec![button("Save the data record", "", move || app.save_report(Form::Filing(Filing::DataRecord)))]))}
            {publishing::panel(app)}
            {reporting::panel(app)}
            {folded("Tables as CSV", move || view! { {tables()} {rows()} }.into_any())}
            {folded("Set beside an earlier report", move || beside::panel(app))}
            {folded("Share", move || share::panel(app))}
        </section>
    }
    .into_any()
}

fn review(app: App) -> AnyView {
    let save = move || {
        button("Save the list for review", "", move || {
            app.save(Export::Review, "evenhand-review.csv".into())
        })
    };
    let pairs = move || {
        folded("Matched pairs for file review", move || {
            let about = format!(
                "Each refused person beside an accepted one of the reference group, who is no stronger on the controls. {ABOUT_SINGLE_PEOPLE}"
            );
            vec![
                note(about),
                button("Save the matched pairs", "", move || {
                    app.save(Export::MatchedPairs, "evenhand-pairs.csv".into())
                }),
            ]
            .into_any()
        })
    };
    let list = folded("People who got furthest less than predicted", move || {
        vec![note(format!("The hundred people who are furthest under what the controls predict, with their ids and controls. A large difference is a reason to look, not a fault. {ABOUT_SINGLE_PEOPLE}")), save()].into_any()
    });
    vec![list, when(move || app.audit.ran_with(|ran| ran.inputs().decisions), pairs)].into_any()
}
