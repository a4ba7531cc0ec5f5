//! The Mitigate view: the threshold explorer, then the methods to try on the audit.

pub mod explorer;
mod methods;

use leptos::prelude::*;

use super::{state::App, workers};

pub fn tools(app: App) -> AnyView {
    let attribute = RwSignal::new(None);
    let link = Box::new(move || {
        // A trained model's scores are final only when its run is.
        app.phase.track();
        Some(workers::data())
    });
    let explorer = explorer::explorer(app, link, app.mitigation, app.selection, attribute);
    let methods = move || (!app.compact.get() && attribute.with(Option::is_some)).then_some(());
    let methods = super::fields::keyed(methods, move |shown| {
        shown.map_or_else(super::fields::nothing, |()| methods::form(app, attribute))
    });
    view! { {explorer} {methods} }.into_any()
}
