//! Which attributes, models and variants a study counts.

use leptos::prelude::*;

use crate::{
    exchange::study::{Scope, Settings},
    learn::{Variant, family::Family},
    web::{
        state::App,
        widgets::{
            blocks::folded,
            fields::{keyed, nothing, number, options, row, toggle},
        },
    },
};

const SCOPES: [(&str, &str); 4] = [
    ("all", "Every attribute"),
    ("base", "The base paper's"),
    ("extensive", "The thesis's extensive scope"),
    ("chosen", "Those that I tick"),
];

fn name_of(settings: &Settings) -> String {
    match settings.scope {
        Scope::All => "all",
        Scope::Base => "base",
        Scope::Extensive => "extensive",
        Scope::Chosen(_) => "chosen",
    }
    .into()
}

pub fn controls(app: App, attributes: Memo<Vec<String>>) -> AnyView {
    let settings = app.study.settings();
    let scope = settings.select_field("Scope", options(&SCOPES), name_of, move |it, name| {
        it.scope = match name {
            "base" => Scope::Base,
            "extensive" => Scope::Extensive,
            "chosen" => Scope::Chosen(attributes.get_untracked()),
            _ => Scope::All,
        };
    });
    let threshold = settings.text_field(
        "Higher risk under",
        "",
        |it| it.threshold.to_string(),
        |it, text| number(text).map(|limit| it.threshold = limit),
    );
    let given = settings.check_field(
        "Include given decisions",
        |it| it.given,
        |it, is_on| it.given = is_on,
    );
    let attribute = move |name: String| {
        let [read, write] = [name.clone(), name.clone()];
        let field = settings.check_field(
            name,
            move |it| matches!(&it.scope, Scope::Chosen(names) if names.contains(&read)),
            move |it, is_on| {
                if let Scope::Chosen(names) = &mut it.scope {
                    names.retain(|name| attributes.with_untracked(|all| all.contains(name)));
                    toggle(names, write.clone(), is_on);
                }
            },
        );
        view! { <span class="chip">{field}</span> }
    };
    let ticks = keyed(
        move || settings.with(|it| matches!(it.scope, Scope::Chosen(_))).then(|| attributes.get()),
        move |all| {
            all.map_or_else(nothing, |all| {
                view! { <div class="chips">{all.into_iter().map(attribute).collect_view()}</div> }
                    .into_any()
            })
        },
    );
    let models = move || {
        let model = |family: Family| {
            settings.check_field(
                family.label(),
                move |it| it.models.contains(&family),
                move |it, is_on| toggle(&mut it.models, family, is_on),
            )
        };
        let variant = |(label, variant)| {
            settings.check_field(
                label,
                move |it| it.variants.contains(&variant),
                move |it, is_on| toggle(&mut it.variants, variant, is_on),
            )
        };
        row(Family::ALL
            .iter()
            .copied()
            .map(model)
            .chain([("Baseline", Variant::Baseline), ("With SMOTE", Variant::Smote)].map(variant))
            .collect())
    };
    view! { {row(vec![scope, threshold, given])} {ticks} {folded("Models and variants", models)} }
        .into_any()
}
