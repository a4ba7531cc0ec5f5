//! The imbalance experiment's panel.

use std::sync::Arc;

use leptos::prelude::*;

use crate::{
    exchange::experiment::{Pick, TABLES},
    learn::family::Family,
    present::blocks::Selection,
    protocol::{replies::Export, requests::ShowExperiment},
    web::{
        state::App,
        widgets::{
            asking::answered,
            downloads,
            fields::{Options, button, row, select, when},
            notices::progress,
        },
    },
};

/// A selector that falls back to its first option when the list no longer has the chosen one.
fn chooser(app: App, label: &'static str, options: Signal<Options>) -> (AnyView, Signal<String>) {
    let choices = app.experiment.choices;
    let chosen = Signal::derive(move || {
        let all = options.get();
        let found = all
            .iter()
            .find(|(value, _)| choices.with(|it| it.get(label) == Some(value)))
            .or(all.first());
        found.map(|(value, _)| value.clone()).unwrap_or_default()
    });
    (
        select(
            label.into(),
            options,
            chosen,
            Box::new(move |value| choices.update(|it| drop(it.insert(label.into(), value.into())))),
        ),
        chosen,
    )
}

fn plain<'a>(names: impl IntoIterator<Item = &'a String>) -> Options {
    names.into_iter().map(|name| (name.clone(), name.clone())).collect()
}

/// `classes` has each attribute with its classes.
pub fn panel(app: App, classes: Vec<(String, Vec<String>)>) -> AnyView {
    let attributes = Signal::stored(plain(classes.iter().map(|(name, _)| name)));
    let (attribute_field, attribute) = chooser(app, "The group's attribute", attributes);
    let groups = Signal::derive(move || {
        plain(classes.iter().filter(|(name, _)| *name == attribute.get()).flat_map(|(_, all)| all))
    });
    let (group_field, group) = chooser(app, "Group", groups);
    let models = Family::ALL.iter().map(|family| (family.name().into(), family.label().into()));
    let (model_field, model) = chooser(app, "Model to retrain", Signal::stored(models.collect()));
    // A result must not stand under another group's name.
    let asked = Memo::new(move |_| (attribute.get(), group.get(), model.get()));
    Effect::watch(move || asked.get(), move |_, _, _| app.experiment.clear(), false);
    let start = Callback::new(move |()| {
        let Some(mut recipe) = app.audit.ran() else { return };
        recipe.training.models = model.get().parse().into_iter().collect();
        let pick = Pick { attribute: Some(attribute.get()), group: group.get() };
        app.experiment.start(&app.source.sources(), recipe, pick);
    });
    let (activity, cancel) =
        (app.experiment.activity(), Callback::new(move |()| app.experiment.clear()));
    view! {
        <section class="panel">
            <h2 class="minor">"Would more data from a group help?"</h2>
            <p class="note">"The imbalance experiment retrains a model with less and less of one group, from half of the training rows to almost none. The training size and the test rows stay the same."</p>
            {row(vec![attribute_field, group_field, model_field, button("Run the experiment", "", move || start.run(()))])}
            {progress(activity, "Cancelled.", cancel, start)}
            {when(move || activity.is_complete(), move || results(app))}
        </section>
    }
    .into_any()
}

fn results(app: App) -> AnyView {
    let selection = RwSignal::new(Selection::new());
    let question =
        move || Some((app.experiment.link()?, ShowExperiment { selection: selection.get() }));
    let export = move |form| Some((app.experiment.link()?, Export::Experiment(form)));
    let tables = TABLES.to_vec();
    view! {
        {answered(app, selection, question)}
        {downloads::of(app, "experiment", tables, Callback::new(|()| ()), Arc::new(export))}
    }
    .into_any()
}
