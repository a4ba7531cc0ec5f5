//! Who the rows are, whom they are compared among, and the main question.

use leptos::prelude::*;

use crate::{
    base::Topic,
    measure::gaps::Measure,
    recipe::{MainQuestion, Question, Recipe},
    web::{
        state::App,
        widgets::fields::{
            about, button, group, keyed, named, note, nothing, options, row, when, written,
        },
    },
};

/// `can_count` is false where each row must be one case.
pub fn rows(app: App, can_count: bool) -> AnyView {
    let form = app.form.answers();
    let count = can_count.then(|| {
        form.select_field(
            "People in each row",
            app.column_options("One"),
            |r| written(r.count.as_ref()),
            |r, name| r.count = named(name),
        )
    });
    let weight = form.select_field(
        "Survey weight",
        app.column_options("None"),
        |r| written(r.weight.as_ref()),
        |r, name| r.weight = named(name),
    );
    let person = form.select_field(
        "Person column",
        app.column_options("Each row is another person"),
        |r| written(r.person.as_ref()),
        |r, name| {
            r.person = named(name);
            r.one_row_each = r.one_row_each.filter(|_| r.person.is_some());
        },
    );
    let repeats = when(
        move || form.with(|r| r.person.is_some()),
        move || {
            let all = options(&[
                ("", "Use them all, allowing for it"),
                ("first", "Keep the first"),
                ("last", "Keep the last"),
            ]);
            form.select_field(
                "A person's rows",
                all,
                |r| written(r.one_row_each.map(<&str>::from)),
                |r, kept| r.one_row_each = kept.parse().ok(),
            )
        },
    );
    let likely = move || {
        app.source
            .preview(|it| it.repeats.likely_person.clone())
            .filter(|_| form.with(|r| r.person.is_none() && r.count.is_none()))
    };
    let offer = keyed(likely, move |likely| {
        let Some(name) = likely else { return nothing() };
        let text = format!("“{name}” repeats, so some people seem to have several rows.");
        let take = button("Use it as the person column", "", move || {
            form.edit(|r| r.person = Some(name.clone()))
        });
        view! { <div class="offer"><p>{text}</p>{take}</div> }.into_any()
    });
    about(
        Topic::People,
        group(
            "Who are the rows?",
            vec![
                row(count.into_iter().chain([weight, person, repeats]).collect()),
                super::modelling::design(app),
                offer,
            ],
        ),
    )
}

/// One selector for each column of the strata, and one more.
pub fn within(app: App) -> AnyView {
    const MOST_COLUMNS: usize = 4;
    let form = app.form.answers();
    let field = move |place: usize| {
        let (label, none) = match place {
            0 => ("Compare like with like, within".to_owned(), "Nothing (such as job or site)"),
            1 => ("and within".into(), "Nothing more"),
            _ => (format!("and within (column {})", place + 1), "Nothing more"),
        };
        form.select_field(
            label,
            app.column_options(none),
            move |r| written(r.within.get(place)),
            move |r, name| {
                let columns = &mut r.within.0;
                columns.splice(place.min(columns.len())..columns.len().min(place + 1), named(name));
            },
        )
    };
    let places = move || 0..form.with(|r| r.within.len() + 1).min(MOST_COLUMNS);
    view! { <div class="row"><For each=places key=|place| *place children=field /></div> }
        .into_any()
}

pub fn main_question(app: App) -> AnyView {
    let form = app.form.answers();
    let attributes = Signal::derive(move || {
        let names = form.with(Recipe::attribute_names).into_iter().map(|name| (name.clone(), name));
        [(String::new(), "None: all weigh the same".to_owned())].into_iter().chain(names).collect()
    });
    let attribute = form.select_field(
        "Main question",
        attributes,
        |r| written(r.main.as_ref().map(|it| &it.attribute)),
        |r, name| {
            let measure = r.main.as_ref().map(|it| it.measure).unwrap_or_default();
            r.main = named(name).map(|attribute| MainQuestion { attribute, measure });
        },
    );
    let measure = when(
        move || form.with(|r| r.main.is_some()) && app.form.question() != Question::Amounts,
        move || {
            let rates = options(&Measure::RATES.map(|it| (it.name(), it.label())));
            form.select_field(
                "Its rate",
                rates,
                |r| written(r.main.as_ref().map(|it| it.measure.name())),
                |r, name| {
                    r.main
                        .iter_mut()
                        .for_each(|main| main.measure = name.parse().unwrap_or_default());
                },
            )
        },
    );
    let about = note(
        "Each further attribute makes a true gap harder to find. A main question, named before you see any result, keeps half of the 5% allowed for false alarms.",
    );
    view! { {row(vec![attribute, measure])} {about} }.into_any()
}
