//! The Mitigate view: the threshold explorer, then the methods to try on the audit.

pub mod explorer;
mod methods;

use leptos::prelude::*;

use crate::web::{state::App, widgets::fields::when};

pub fn tools(app: App) -> AnyView {
    let attribute = RwSignal::new(None);
    let link = Box::new(move || {
        // A trained model's scores are final only when its run is.
        app.audit.activity().phase();
        Some(app.source.link())
    });
    let explorer =
        explorer::explorer(app, link, app.form.answers(), app.navigation.selection(), attribute);
    let has_methods = move || !app.navigation.is_compact() && attribute.with(Option::is_some);
    let methods = when(has_methods, move || methods::form(app, attribute));
    view! { {explorer} {methods} }.into_any()
}
