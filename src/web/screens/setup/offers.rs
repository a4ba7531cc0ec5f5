//! What the file itself suggests: a second table, counts, earlier settings, or a known recipe.

use leptos::prelude::*;

use super::presets::births_without_ages;
use crate::{
    base::Remedy,
    recipe::{Question, Recipe, role::Role},
    table::ReadOptions,
    web::{
        state::{App, part::Part},
        transport::host::{Scroll, host},
        widgets::fields::{button, keyed, nothing},
    },
};

pub fn all(app: App) -> AnyView {
    vec![join(app), counts(app), ages(app), prices(app), recipes(app), merges(app)].into_any()
}

fn offer(text: String, label: &str, take: impl Fn() + 'static) -> AnyView {
    let press = move || {
        take();
        // The offer is about to go, with its button.
        host().focus("ready", Scroll::Stay);
    };
    view! { <div class="offer"><p>{text}</p>{button(label, "", press)}</div> }.into_any()
}

fn join(app: App) -> AnyView {
    let accept = move || {
        app.accept_join();
        app.alerts.open(Some(Part::Join));
    };
    keyed(
        move || app.offered_join(),
        move |name| {
            name.map_or_else(nothing, |name| {
                offer(format!("“{name}” came with this file."), "Join the two", accept)
            })
        },
    )
}

fn counts(app: App) -> AnyView {
    let likely = move || {
        app.source.preview(|it| it.likely_counts.clone()).filter(|(count, _)| {
            app.form.answers().with(|it| it.count.is_none() && it.role_of(count).is_none())
        })
    };
    keyed(likely, move |likely| {
        let Some((count, selected)) = likely else { return nothing() };
        let part = selected
            .as_ref()
            .map(|name| format!(", and “{name}” how many of them were selected"))
            .unwrap_or_default();
        let text = format!(
            "This looks like a table of counts: “{count}” says how many people each row has{part}."
        );
        offer(text, "Read it as counts", move || match &selected {
            Some(selected) => {
                app.form.ask(Question::Decisions);
                app.form.edit(|recipe| recipe.count_selected(count.clone(), selected.clone()));
            }
            None => app.form.edit(|recipe| recipe.count = Some(count.clone())),
        })
    })
}

/// For a job that cuts at an age, where the file has only dates of birth.
fn ages(app: App) -> AnyView {
    let born =
        move || births_without_ages(app).filter(|_| app.alerts.open_part() != Some(Part::Formulas));
    keyed(born, move |born| {
        born.map_or_else(nothing, |name| {
            offer(
                format!("“{name}” holds dates of birth, and the audit needs ages."),
                "Work out the ages",
                move || app.alerts.open(Some(Part::Formulas)),
            )
        })
    })
}

/// An audit asks one question, so a lender's prices would otherwise go unseen.
fn prices(app: App) -> AnyView {
    let price = move || {
        app.form
            .answers()
            .with(|recipe| app.source.preview(|it| it.amount_beside_decision(recipe).cloned()))
    };
    keyed(price, move |column| {
        let Some(column) = column else { return nothing() };
        let name = &column.name;
        let text = format!("“{name}” is not part of this audit: prices need a run of their own.");
        offer(text, "Audit the prices instead", move || {
            app.form.give_role(&column, Some(Role::Amount))
        })
    })
}

/// Until a column has a role.
fn recipes(app: App) -> AnyView {
    let found = move || {
        let is_blank = app.form.answers().with(|recipe| recipe.columns().is_empty());
        is_blank.then(|| {
            (app.form.put_aside(), app.source.preview(|preview| preview.known_recipe.clone()))
        })
    };
    let taking = move |recipe: Recipe| {
        move || {
            let read = app.form.answers().get().read;
            let columns =
                read.columns.clone().into_iter().chain(recipe.read.columns.clone()).collect();
            app.form.set(Recipe { read: ReadOptions { columns, ..read }, ..recipe.clone() });
        }
    };
    keyed(found, move |found| {
        let (put_aside, known) = found.unwrap_or_default();
        let earlier = put_aside.map(|recipe| {
            offer(
                "Your earlier settings name columns that this file lacks, so they were put aside."
                    .into(),
                "Restore them",
                taking(recipe),
            )
        });
        let known = known.map(|recipe| {
            offer(
                format!(
                    "This looks like the {} data, for which there is a recipe.",
                    recipe.title.clone().unwrap_or_default()
                ),
                "Use that recipe",
                taking(recipe),
            )
        });
        earlier.into_iter().chain(known).collect_view().into_any()
    })
}

fn merges(app: App) -> AnyView {
    keyed(
        move || app.source.draft(|draft| draft.offers.clone()),
        move |offers| {
            let choice =
                |remedy: Remedy| button(remedy.label(), "", move || app.apply(remedy.clone()));
            let has_any = !offers.is_empty();
            has_any.then(|| view! { <div class="offer"><p>"Some values may mean something else. They stay as they are unless you choose."</p>{offers.into_iter().map(choice).collect_view()}</div> }).into_any()
        },
    )
}
