//! The buttons that save a study or an experiment in each of its forms.

use std::sync::Arc;

use leptos::prelude::*;

use super::{
    blocks::folded,
    fields::{button, row},
};
use crate::{
    present::form::Form,
    protocol::replies::Export,
    web::{state::App, transport::link::Link},
};

type Exporter = Arc<dyn Fn(Form) -> Option<(Link, Export)> + Send + Sync>;

/// `on_kept` is told when the whole of it has been saved.
pub fn of(
    app: App,
    what: &'static str,
    tables: Vec<&'static str>,
    on_kept: Callback<()>,
    source: Exporter,
) -> AnyView {
    let save = move |label: String, class, form: Form| {
        let (source, is_whole) = (source.clone(), form.is_whole());
        let name = form.file_name(what);
        button(label, class, move || {
            let Some((link, export)) = source(form.clone()) else { return };
            let on_saved = move || {
                if is_whole {
                    on_kept.try_run(());
                }
            };
            app.alerts.download(&link, export, name.clone(), on_saved);
        })
    };
    let whole = [("HTML", Form::Html), ("JSON", Form::Json)]
        .map(|(name, form)| save(format!("Save the {what} as {name}"), "", form));
    let tables = move || {
        row(tables
            .iter()
            .map(|name| save(format!("{name}.csv"), "link", Form::Table((*name).into())))
            .collect())
    };
    view! { <div class="keep">{row(whole.into())} {folded(format!("The {what}'s tables as CSV"), tables)}</div> }.into_any()
}
