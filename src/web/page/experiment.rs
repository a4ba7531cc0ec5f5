//! The imbalance experiment, on the audited file. It has a data worker of its own.

use leptos::prelude::*;

use super::{
    asking::answered,
    downloads,
    fields::{Options, button, keyed, nothing, row, select},
    link::{Fault, Link},
    progress::{Meter, Phase},
    state::App,
    workers::{self, Team},
};
use crate::{
    analysis::experiment::{Pick, report::TABLES},
    learn::Family,
    present::blocks::Selection,
    report::Model,
    web::protocol::{Export, Request},
};

#[derive(Clone, Copy)]
pub struct Bench {
    pub phase: RwSignal<Phase>,
    meter: Meter,
    link: StoredValue<Option<Link>, LocalStorage>,
    /// The attribute, the group and the model.
    choices: [RwSignal<String>; 3],
    selection: RwSignal<Selection>,
}

impl Bench {
    pub fn new() -> Self {
        Self {
            phase: RwSignal::new(Phase::Idle),
            meter: Meter::new(),
            link: StoredValue::new_local(None),
            choices: [(); 3].map(|()| RwSignal::new(String::new())),
            selection: RwSignal::new(Selection::new()),
        }
    }

    /// Ends the work, and forgets its results.
    pub fn clear(self) {
        workers::end_pool(Team::Experiment);
        self.link
            .try_update_value(Option::take)
            .flatten()
            .into_iter()
            .for_each(|link| link.end(Fault::Stale));
        self.phase.set(Phase::Idle);
    }

    fn start(self, app: App, pick: Pick, family: Family) {
        let Some(mut recipe) = app.ran.get_untracked() else { return };
        recipe.training.models = vec![family];
        self.clear();
        let link = Link::on(&workers::open_file());
        self.link.set_value(Some(link.clone()));
        self.phase.set(Phase::Running);
        self.meter.start_from(0.0);
        leptos::task::spawn_local(async move {
            let work = async {
                let started =
                    link.call(&Request::StartExperiment(recipe, pick), workers::NOTHING).await?;
                workers::run_jobs(
                    Team::Experiment,
                    &link,
                    started,
                    app.pool_size.get_untracked(),
                    Box::new(move |status| self.meter.advance(status.progress)),
                )
                .await
            };
            let outcome = work.await;
            if self.link.with_value(|current| current.as_ref() == Some(&link)) {
                self.phase.set(Phase::after(outcome));
            }
        });
    }
}

/// `classes` has each attribute with its classes.
pub fn panel(app: App, classes: Vec<(String, Vec<String>)>) -> AnyView {
    let (bench, classes) = (app.experiment, StoredValue::new(classes));
    let plain = |names: Vec<String>| -> Options {
        names.into_iter().map(|name| (name.clone(), name)).collect()
    };
    // A choice that the list no longer has falls back to its first entry.
    let among = move |options: Signal<Options>, choice: RwSignal<String>| {
        Signal::derive(move || {
            options.with(|all| {
                all.iter()
                    .find(|(value, _)| *value == choice.get())
                    .or(all.first())
                    .map(|(value, _)| value.clone())
                    .unwrap_or_default()
            })
        })
    };
    let attributes =
        Signal::stored(plain(classes.get_value().into_iter().map(|(name, _)| name).collect()));
    let attribute = among(attributes, bench.choices[0]);
    let groups = Signal::derive(move || {
        plain(
            classes
                .get_value()
                .into_iter()
                .find(|(name, _)| *name == attribute.get())
                .map(|(_, all)| all)
                .unwrap_or_default(),
        )
    });
    let group = among(groups, bench.choices[1]);
    let models = Signal::stored(
        Family::ALL
            .map(Model::from)
            .map(|model| (model.name().into(), model.label().into()))
            .to_vec(),
    );
    let model = among(models, bench.choices[2]);
    let start = Callback::new(move |()| {
        let family = Family::ALL
            .into_iter()
            .find(|&family| Model::from(family).name() == model.get_untracked());
        bench.start(
            app,
            Pick { attribute: Some(attribute.get_untracked()), group: group.get_untracked() },
            family.unwrap_or(Family::Lr),
        );
    });
    let fields = [
        ("The group's attribute", attributes, attribute),
        ("Group", groups, group),
        ("Model to retrain", models, model),
    ];
    let fields = fields.into_iter().zip(bench.choices).map(|((label, options, chosen), choice)| {
        select(label.into(), options, chosen, Box::new(move |value| choice.set(value.into())))
    });
    let results = keyed(
        move || bench.phase.get() == Phase::Complete,
        move |is_complete| {
            let link = move || bench.link.get_value();
            let question =
                Box::new(move || Some((link()?, Request::ShowExperiment(bench.selection.get()))));
            let export = move |form| Some((link()?, Export::Experiment(form)));
            match is_complete {
            true => view! { {answered(app, bench.selection, question)} {downloads::of(app, "experiment", &TABLES, Callback::new(|()| ()), std::sync::Arc::new(export))} }.into_any(),
            false => nothing(),
        }
        },
    );
    view! {
        <section class="panel">
            <h2 class="minor">"Would more data from a group help?"</h2>
            <p class="note">"The imbalance experiment retrains a model with less and less of one group, from half of the training rows to almost none. The training size and the test rows stay the same."</p>
            {row(fields.chain([button("Run the experiment", "", move || start.run(()))]).collect())}
            {bench.meter.view(bench.phase, "Cancelled.", Callback::new(move |()| bench.clear()), start)}
            {results}
        </section>
    }
    .into_any()
}
