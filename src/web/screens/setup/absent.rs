//! The columns that the settings name and the file lacks, each to be mapped or removed.

use leptos::prelude::*;

use crate::{
    base::Remedy,
    recipe::preview::AbsentColumn,
    web::{
        state::App,
        transport::host::{Scroll, host},
        widgets::fields::{button, keyed, nothing, select},
    },
};

pub fn table(app: App) -> AnyView {
    keyed(
        move || app.source.draft(|draft| draft.absent.clone()),
        move |all| {
            if all.is_empty() {
                return nothing();
            }
            view! {
            <section class="panel" id="setting-columns" tabindex="-1">
                <h2 class="minor">"Some columns are not in this file"</h2>
                <table class="absent" aria-label="Missing columns">
                    <thead><tr><th scope="col">"The settings name"</th><th scope="col">"In this file"</th></tr></thead>
                    <tbody>{all.into_iter().map(|column| line(app, column)).collect_view()}</tbody>
                </table>
            </section>
        }
        .into_any()
        },
    )
}

fn line(app: App, AbsentColumn { name, suggestion, unused }: AbsentColumn) -> AnyView {
    let name = StoredValue::new(name);
    let settle = move |column: Option<String>| {
        let instead_of = name.get_value();
        app.form.edit(|recipe| match column {
            Some(column) => recipe.apply(Remedy::UseColumn { instead_of, column }),
            None => recipe.remove_column(&instead_of),
        });
        host().focus("screen", Scroll::Stay);
    };
    let choices = [(String::new(), "Choose…".into())]
        .into_iter()
        .chain(unused.into_iter().map(|it| (it.clone(), it)));
    let pick = select(
        format!("Column for {}", name.get_value()),
        Signal::stored(choices.collect()),
        Signal::stored(String::new()),
        Box::new(move |column| settle(Some(column.into()))),
    );
    let suggested = suggestion.map(|column| {
        button(format!("Use “{column}”"), "primary", move || settle(Some(column.clone())))
    });
    let remove = button(format!("Do without {}", name.get_value()), "link", move || settle(None));
    view! { <tr><th scope="row">{name.get_value()}</th><td><div class="row">{suggested}{pick}{remove}</div></td></tr> }.into_any()
}
