//! The choice to hide small groups, made when saving.

use leptos::prelude::*;

use crate::web::{
    state::App,
    widgets::{
        blocks::list,
        fields::{keyed, note, optional, row, written},
    },
};

pub fn panel(app: App) -> AnyView {
    let size = app.form.answers().text_field(
        "Smallest group to publish",
        "Any size",
        |r| written(r.smallest_group),
        |r, text| optional(text).map(|size| r.smallest_group = size),
    );
    let hidden = keyed(
        move || app.audit.shown(|shown| shown.hidden.clone()),
        |hidden| {
            match hidden {
        None => note("For a report that leaves the building, set a size. Smaller groups are then hidden, here and in every saved report, with no new run."),
        Some(hidden) if hidden.is_empty() => note("No group is under that size. This page and every saved report show the copy for publication."),
        Some(hidden) => view! {
            <p class="note">"This page and every saved report now show the copy for publication. It hides:"</p>
            <div class="note">{list(hidden)}</div>
        }.into_any(),
    }
        },
    );
    view! { {row(vec![size])} <div role="status">{hidden}</div> }.into_any()
}
