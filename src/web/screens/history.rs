//! The way back to earlier files.

use leptos::prelude::*;

use crate::web::{
    state::App,
    widgets::fields::{button, keyed, nothing},
};

pub fn earlier_files(app: App) -> AnyView {
    keyed(
        move || app.history.labels(),
        move |labels| {
            if labels.is_empty() {
                return nothing();
            }
            let entry = |(place, [name, about]): (usize, [String; 2])| {
                view! { <span>{button(format!("Back to {name}"), "link", move || app.go_back_to(place, None))}" "<small>{about}</small></span> }
            };
            view! { <nav class="earlier" aria-label="Earlier files">{labels.into_iter().enumerate().map(entry).collect_view()}</nav> }.into_any()
        },
    )
}
