//! Features, models and grids.

use std::collections::BTreeSet;

use leptos::prelude::*;

use crate::{
    base::Topic,
    learn::{
        Variant,
        family::{Family, Grids},
        grid::Knob,
    },
    recipe::{Recipe, Tuning},
    web::{
        state::App,
        widgets::{
            blocks::folded,
            fields::{
                NOT_A_NUMBER, about, check, entries, group, joined, keyed, note, number, options,
                row, toggle,
            },
        },
    },
};

pub fn settings(app: App) -> AnyView {
    let model = |family: Family| {
        app.form.answers().check_field(
            family.label(),
            move |r| r.training.models.contains(&family),
            move |r, is_on| toggle(&mut r.training.models, family, is_on),
        )
    };
    let variant = |(label, variant)| {
        app.form.answers().check_field(
            label,
            move |r| r.training.variants.contains(&variant),
            move |r, is_on| toggle(&mut r.training.variants, variant, is_on),
        )
    };
    let protocol = vec![
        app.form.answers().text_field(
            "Runs",
            "",
            |r| r.training.runs.to_string(),
            |r, text| number(text).map(|runs| r.training.runs = runs),
        ),
        app.form.answers().select_field(
            "Tuning",
            options(&[("full", "Full grid"), ("none", "None")]),
            |r| if r.training.tuning == Tuning::Full { "full" } else { "none" }.into(),
            |r, tuning| {
                r.training.tuning = if tuning == "full" { Tuning::Full } else { Tuning::None };
            },
        ),
    ];
    let variants = [
        ("Baseline", Variant::Baseline),
        ("With SMOTE, which evens out the outcomes", Variant::Smote),
    ];
    view! {
        {about(Topic::Features, features(app))}
        {group("Models", vec![row(Family::ALL.iter().copied().map(model).collect()), row(variants.map(variant).into()), row(protocol), folded("Grids", move || grids(app))])}
    }
    .into_any()
}

pub fn features(app: App) -> AnyView {
    // Until the user picks, the plan's own choice is shown.
    let chosen = Memo::new(move |_| {
        Some(app.form.answers().with(|recipe| recipe.features.clone()))
            .filter(|named| !named.is_empty())
            .unwrap_or_else(|| app.source.draft(|draft| draft.features.clone()))
    });
    let ticked = Memo::new(move |_| chosen.get().into_iter().collect::<BTreeSet<_>>());
    let chip = move |(name, objection): (String, Option<String>)| {
        let [read, write] = [name.clone(), name.clone()];
        let set = move |is_on| {
            let mut features = chosen.get_untracked();
            toggle(&mut features, write.clone(), is_on);
            app.form.edit(|recipe| recipe.features = features);
        };
        let field = check(
            name,
            None,
            Signal::derive(move || ticked.with(|ticked| ticked.contains(&read))),
            Box::new(set),
        );
        view! { <span class="chip">{field}{objection.map(|text| view! { <small>{text}</small> })}</span> }
    };
    let columns = move || {
        let outcome = app
            .form
            .answers()
            .with(|recipe| recipe.outcome.as_ref().map(|label| label.column.clone()));
        app.source.preview(|preview| {
            preview
                .columns
                .iter()
                .filter(|column| Some(&column.name) != outcome.as_ref())
                .map(|column| (column.name.clone(), column.objection.clone()))
                .collect::<Vec<_>>()
        })
    };
    let chips = keyed(columns, move |columns| {
        view! { <div class="chips">{columns.into_iter().map(chip).collect_view()}</div> }.into_any()
    });
    group(
        "Features",
        vec![
            note(
                "Protected attributes are left out unless you tick them. With nothing ticked, every usable column is taken.",
            ),
            chips,
        ],
    )
}

fn grids(app: App) -> AnyView {
    let validation = vec![
        app.form.answers().text_field(
            "Folds",
            "",
            |r| r.training.folds.to_string(),
            |r, text| number(text).map(|folds| r.training.folds = folds),
        ),
        app.form.answers().text_field(
            "Repeats",
            "",
            |r| r.training.repeats.to_string(),
            |r, text| number(text).map(|repeats| r.training.repeats = repeats),
        ),
        app.form.answers().check_field(
            "Never approximate the RBF kernel (slow above 5,000 rows)",
            |r| r.training.exact_kernel,
            |r, is_on| r.training.exact_kernel = is_on,
        ),
    ];
    let family = |&family: &Family| {
        let knobs = Grids::default().knobs(family).into_iter().map(|it| knob(app, family, it));
        group(family.label(), vec![row(knobs.collect())])
    };
    view! { <div class="inset">{row(validation)} {Family::ALL.iter().map(family).collect_view()}</div> }.into_any()
}

/// The values to try for one parameter: ticked where they are words, and otherwise typed.
fn knob(app: App, family: Family, Knob { key, label, words, .. }: Knob) -> AnyView {
    let tried = move |recipe: &Recipe| {
        let own = recipe.training.grids.knobs(family).into_iter().find(|knob| knob.key == key);
        own.map(|knob| knob.tried).unwrap_or_default()
    };
    if words.is_empty() {
        return app.form.answers().text_field(
            label,
            "",
            move |recipe| joined(tried(recipe)),
            move |recipe, text| {
                let values: Vec<_> = entries(text).map(str::to_owned).collect();
                recipe.training.grids.set(family, key, &values).ok_or(NOT_A_NUMBER)
            },
        );
    }
    let tick = |&word: &&'static str| {
        app.form.answers().check_field(
            word,
            move |recipe| tried(recipe).iter().any(|it| it == word),
            move |recipe, is_on| {
                let mut values = tried(recipe);
                toggle(&mut values, word.to_owned(), is_on);
                recipe.training.grids.set(family, key, &values);
            },
        )
    };
    group(label, vec![row(words.iter().map(tick).collect())])
}
