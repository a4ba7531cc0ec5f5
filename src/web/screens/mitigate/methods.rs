//! The form that runs mitigations on the audit, and the downloads about single people.

use leptos::prelude::*;

use crate::{
    base::collect::distinct,
    present::blocks::Selection,
    protocol::{
        replies::Export,
        requests::{ListFeatures, ShowPairs},
    },
    recipe::{
        Recipe,
        mitigation::{Method, Mitigation},
    },
    web::{
        state::{App, alerts::Editable},
        widgets::{
            asking::{answered, follow},
            blocks::folded,
            fields::{button, entries, group, joined, keyed, note, nothing, number, row, toggle},
        },
    },
};

pub fn form(app: App, attribute: RwSignal<Option<String>>) -> AnyView {
    let (settings, features) = (app.form.answers(), RwSignal::new(Ok(Vec::new())));
    follow(
        move || Some((app.source.link(), ListFeatures {})),
        move |names| features.set(names.map_err(|problem| problem.message)),
    );
    let method = move |method: Method| {
        let field = app.audit.methods().check_field(
            method.label(),
            move |it| it.contains(&method),
            move |it, is_on| toggle(it, method, is_on),
        );
        view! { <div class="method">{field}<small>{method.explanation()}</small></div> }.into_any()
    };
    let learned = keyed(
        move || features.get(),
        move |features| match features {
            Err(why) => {
                note(format!("The methods that learn a model of their own need features. {why}"))
            }
            Ok(names) => view! {
                <div class="methods">{Method::LEARNED.map(method)}</div>
                {folded("What “similar” means", move || similarity(app, settings, &names))}
                {folded("Strengths to try", move || sweeps(settings))}
            }
            .into_any(),
        },
    );
    let start = move |_| {
        let mut settings = app.form.answers().get().mitigation;
        let learned = Method::LEARNED.into_iter().filter(|method| {
            app.audit.methods().get().contains(method) && features.with_untracked(Result::is_ok)
        });
        settings.methods = Method::THRESHOLDS.into_iter().chain(learned).collect();
        let ran = app.audit.ran().unwrap_or_default();
        let earlier = match &ran.mitigation {
            earlier if earlier.methods.is_empty() => Vec::new(),
            earlier if earlier.attributes.is_empty() => ran.attribute_names(),
            earlier => earlier.attributes.clone(),
        };
        settings.attributes = distinct(earlier.into_iter().chain(attribute.get_untracked()));
        app.audit.mitigate(settings);
    };
    let is_done = move || app.audit.ran_with(|ran| !ran.mitigation.methods.is_empty());
    view! {
        <div class="blocks">
            <h3 id="methods" tabindex="-1">"Compare every method"</h3>
            <p class="note">"The five threshold rules are always included, at the break-even and tolerance above. The results go into the report."</p>
            {learned}
            <div class="row">
                <button class="primary" disabled=move || app.audit.activity().is_running() on:click=start>
                    "Compare methods for "{move || attribute.get()}
                </button>
            </div>
            {keyed(move || (is_done() && !app.audit.activity().is_running(), features.with(Result::is_ok)), move |(is_done, has_features)| people(app, is_done, has_features))}
        </div>
    }
    .into_any()
}

fn similarity(app: App, settings: Editable<Recipe>, features: &[String]) -> AnyView {
    let weight = |name: &String| {
        let [read, write] = [name.clone(), name.clone()];
        settings.text_field(
            name,
            "",
            move |it| it.mitigation.weights.get(&read).unwrap_or(&1.0).to_string(),
            move |it, text| {
                number(text).map(|weight| _ = it.mitigation.weights.insert(write.clone(), weight))
            },
        )
    };
    let parity = settings.check_field(
        "Also require demographic parity",
        |it| it.mitigation.lipschitz_parity,
        |it, is_on| it.mitigation.lipschitz_parity = is_on,
    );
    let reset = button("Weigh all features alike", "link", move || {
        app.form.answers().edit(|it| it.mitigation.weights.clear())
    });
    view! {
        <div class="inset short">
            {note("Two people are as far apart as their features are, each by its weight. A weight of 0 says that a feature should make no difference.")}
            {row(features.iter().map(weight).collect())}
            {row(vec![parity, reset])}
        </div>
    }
    .into_any()
}

fn sweeps(settings: Editable<Recipe>) -> AnyView {
    macro_rules! numbers {
        ($label:literal, $field:ident) => {
            settings.text_field(
                $label,
                "",
                |it| joined(&it.mitigation.$field),
                |it, text| {
                    entries(text)
                        .map(number)
                        .collect::<Result<_, _>>()
                        .map(|values| it.mitigation.$field = values)
                },
            )
        };
    }
    let representatives = settings.text_field(
        "Representatives",
        "",
        |it| it.mitigation.representatives.to_string(),
        |it, text| number(text).map(|count| it.mitigation.representatives = count),
    );
    let groups = [
        (
            Method::Lfr,
            vec![
                numbers!("A_z, on parity", a_z),
                numbers!("A_x, on fidelity", a_x),
                numbers!("Prototypes", prototypes),
            ],
        ),
        (Method::Lipschitz, vec![numbers!("Scales", scales), representatives]),
        (Method::Regularised, vec![numbers!("η", etas)]),
    ];
    view! { <div class="inset">{groups.map(|(method, fields)| group(method.label(), vec![row(fields)]))}</div> }.into_any()
}

fn people(app: App, is_done: bool, has_features: bool) -> AnyView {
    let save = move |label: &str, name: &'static str, export: Box<dyn Fn() -> Export>| {
        button(label, "", move || app.save(export(), format!("evenhand-{name}.csv")))
    };
    let pairs = move || {
        let weights = Memo::new(move |_| Mitigation {
            weights: app.form.answers().get().mitigation.weights,
            ..Mitigation::default()
        });
        let question = move || Some((app.source.link(), ShowPairs { settings: weights.get() }));
        let all = save(
            "Save the similar pairs",
            "pairs",
            Box::new(move || Export::Pairs(weights.get_untracked())),
        );
        view! { {answered(app, RwSignal::new(Selection::new()), question)} {row(vec![all])} }
            .into_any()
    };
    let rows = move || {
        let has_representatives =
            app.audit.ran_with(|ran| ran.mitigation.methods.contains(&Method::Lipschitz));
        let rows = save(
            "Save each row's decision, weight, label and representation",
            "mitigated-rows",
            Box::new(|| Export::Mitigated { representatives: false }),
        );
        let representatives = has_representatives.then(|| {
            save(
                "Save the representatives",
                "representatives",
                Box::new(|| Export::Mitigated { representatives: true }),
            )
        });
        view! { {note("Results that are judged on test rows cover run 1's test rows, and the others the whole file. Their rates are at the foot of this view. These are about single people, so no report holds them.")} {row([rows].into_iter().chain(representatives).collect())} }.into_any()
    };
    view! {
        {if has_features { folded("Similar people who were treated differently", pairs) } else { nothing() }}
        {if is_done { folded("Results for each row", rows) } else { nothing() }}
    }
    .into_any()
}
