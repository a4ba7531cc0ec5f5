//! The choice to hide small groups, made when saving.

use leptos::prelude::*;

use crate::web::{
    state::App,
    widgets::{
        blocks::list,
        fields::{keyed, note, optional, row, written},
    },
};

pub const ABOUT_SINGLE_PEOPLE: &str = "These are about single people. No report holds them, and they are outside the published copy: a smallest group hides no one here.";

const SHOWS_THE_COPY: &str = "This page and every saved report now show the copy for publication. The threshold explorer and the imbalance experiment read every row, so they are closed. The recipe, and the downloads about single people, are outside the copy.";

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
            let Some(hidden) = hidden else {
                return note(
                    "For a report that leaves the building, set a size. Smaller groups are then hidden, here and in every saved report, with no new run.",
                );
            };
            let changes = match hidden.is_empty() {
                true => note("No group is under that size, and every count is exact."),
                false => view! { <div class="note">{list(hidden)}</div> }.into_any(),
            };
            vec![note(SHOWS_THE_COPY), changes].into_any()
        },
    );
    view! { {row(vec![size])} <div role="status">{hidden}</div> }.into_any()
}
