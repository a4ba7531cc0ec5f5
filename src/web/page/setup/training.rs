//! Features, models and grids.

use leptos::prelude::*;

use crate::{
    learn::{
        Family, Variant,
        grid::{ClassWeight, Criterion, Grids, Kernel, MaxFeatures, Penalty, Votes},
    },
    recipe::{Recipe, Tuning},
    report::Model,
    web::page::{
        blocks::folded,
        fields::{check, entries, group, joined, keyed, note, number, options, row, toggle},
        state::App,
    },
};

pub fn settings(app: App) -> AnyView {
    let model = |family: Family| {
        app.form().check_field(
            Model::from(family).label(),
            move |r| r.training.models.contains(&family),
            move |r, is_on| toggle(&mut r.training.models, family, is_on),
        )
    };
    let variant = |(label, variant)| {
        app.form().check_field(
            label,
            move |r| r.training.variants.contains(&variant),
            move |r, is_on| toggle(&mut r.training.variants, variant, is_on),
        )
    };
    let protocol = vec![
        app.form().text_field(
            "Runs",
            "",
            |r| r.training.runs.to_string(),
            |r, text| number(text).map(|runs| r.training.runs = runs),
        ),
        app.form().select_field(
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
        {features(app)}
        {group("Models", vec![row(Family::ALL.map(model).into()), row(variants.map(variant).into()), row(protocol), folded("Grids", move || grids(app))])}
    }
    .into_any()
}

fn features(app: App) -> AnyView {
    // Until the user picks, the plan's own choice is shown.
    let chosen = Memo::new(move |_| {
        Some(app.recipe.with(|recipe| recipe.features.clone()))
            .filter(|named| !named.is_empty())
            .unwrap_or_else(|| app.draft(|draft| draft.features.clone()))
    });
    let chip = move |(name, objection): (String, Option<String>)| {
        let [read, write] = [name.clone(), name.clone()];
        let set = move |is_on| {
            let mut features = chosen.get_untracked();
            toggle(&mut features, write.clone(), is_on);
            app.edit(|recipe| recipe.features = features);
        };
        let field = check(
            name,
            None,
            Signal::derive(move || chosen.with(|chosen| chosen.contains(&read))),
            Box::new(set),
        );
        view! { <span class="chip">{field}{objection.map(|text| view! { <small>{text}</small> })}</span> }
    };
    let columns = move || {
        let outcome =
            app.recipe.with(|recipe| recipe.outcome.as_ref().map(|label| label.column.clone()));
        app.preview(|preview| {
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
    macro_rules! numbers {
        ($label:literal, $family:ident.$field:ident) => {
            app.form().text_field(
                $label,
                "",
                |r| joined(&r.training.grids.$family.$field),
                |r, text| {
                    entries(text)
                        .map(number)
                        .collect::<Result<_, _>>()
                        .map(|values| r.training.grids.$family.$field = values)
                },
            )
        };
    }
    macro_rules! choices {
        ($label:literal, $kind:ty, $family:ident.$field:ident) => {
            choices(app, $label, <$kind>::ALL, <$kind>::name, |grids| &mut grids.$family.$field)
        };
    }
    let depth_text = |r: &Recipe| {
        joined(
            r.training
                .grids
                .rf
                .depth
                .iter()
                .map(|depth| depth.map_or("unlimited".into(), |depth| depth.to_string())),
        )
    };
    let depths = app.form().text_field("Depth", "", depth_text, |r, text| {
        let depth = |entry: &str| (entry != "unlimited").then(|| number(entry)).transpose();
        entries(text)
            .map(depth)
            .collect::<Result<_, _>>()
            .map(|depths| r.training.grids.rf.depth = depths)
    });
    let families = [
        (
            Model::Lr,
            vec![
                numbers!("C", lr.c),
                choices!("Penalty", Penalty, lr.penalty),
                choices!("Class weight", ClassWeight, lr.class_weight),
            ],
        ),
        (
            Model::Svm,
            vec![
                numbers!("C", svm.c),
                choices!("Kernel", Kernel, svm.kernel),
                choices!("Class weight", ClassWeight, svm.class_weight),
            ],
        ),
        (Model::Knn, vec![numbers!("k", knn.k), choices!("Votes", Votes, knn.weights)]),
        (
            Model::Rf,
            vec![
                numbers!("Trees", rf.trees),
                depths,
                choices!("Features", MaxFeatures, rf.features),
                choices!("Class weight", ClassWeight, rf.class_weight),
                choices!("Impurity", Criterion, rf.criterion),
            ],
        ),
    ];
    let validation = vec![
        app.form().text_field(
            "Folds",
            "",
            |r| r.training.folds.to_string(),
            |r, text| number(text).map(|folds| r.training.folds = folds),
        ),
        app.form().text_field(
            "Repeats",
            "",
            |r| r.training.repeats.to_string(),
            |r, text| number(text).map(|repeats| r.training.repeats = repeats),
        ),
        app.form().check_field(
            "Never approximate the RBF kernel (slow above 5,000 rows)",
            |r| r.training.exact_kernel,
            |r, is_on| r.training.exact_kernel = is_on,
        ),
    ];
    view! { <div class="inset">{row(validation)} {families.into_iter().map(|(model, fields)| group(model.label(), vec![row(fields)])).collect_view()}</div> }.into_any()
}

fn choices<T: Copy + PartialEq + Send + Sync>(
    app: App,
    label: &str,
    all: &'static [T],
    name: fn(T) -> &'static str,
    tried: fn(&mut Grids) -> &mut Vec<T>,
) -> AnyView {
    let field = |&value: &T| {
        app.form().check_field(
            name(value),
            move |r| tried(&mut r.training.grids.clone()).contains(&value),
            move |r, is_on| toggle(tried(&mut r.training.grids), value, is_on),
        )
    };
    group(label, vec![row(all.iter().map(field).collect())])
}
