//! The amount, and the controls.

use leptos::prelude::*;

use super::labels::desirability;
use crate::{
    base::{Kind, Topic},
    recipe::{Recipe, amount::Amount, columns::Columns, preview::Profile},
    web::{
        state::App,
        widgets::{
            blocks::folded,
            fields::{
                about, entries, group, keyed, named, note, nothing, optional, row, toggle, when,
                written,
            },
        },
    },
};

pub fn amounts(app: App) -> AnyView {
    let form = app.form.answers();
    let pick = form.select_field(
        "Amount column",
        app.column_options("Choose…"),
        |r| written(r.amount.as_ref().map(|it| &it.column)),
        |r, name| {
            r.amount =
                named(name).map(|column| Amount { column, ..r.amount.take().unwrap_or_default() })
        },
    );
    let options = when(move || form.with(|r| r.amount.is_some()), move || options(app));
    view! {
        {about(Topic::Amount, group("What is the amount?", vec![row(vec![pick]), about(Topic::Sexes, options)]))}
        {desirability(app, "Is more good or bad for the person?", ["Good, like pay", "Bad, like a price or an interest rate"])}
    }
    .into_any()
}

fn options(app: App) -> AnyView {
    let form = app.form.answers();
    let log = form.check_field(
        "Give adjusted gaps in per cent, by taking the logarithm",
        |r| r.amount.iter().any(|it| it.log),
        |r, is_on| r.amount.iter_mut().for_each(|it| it.log = is_on),
    );
    let has_tables = |r: &Recipe| r.amount.iter().any(Amount::has_pay_tables);
    let tables = form.check_field(
        "It is hourly pay: give the UK's and the EU's pay-gap figures",
        has_tables,
        |r, is_on| {
            r.amount
                .iter_mut()
                .for_each(|it| (it.pay_tables, it.bonus, it.full_pay) = (is_on, None, None));
        },
    );
    let sex = move |label: &'static str, classes: fn(&mut Amount) -> &mut Vec<String>| {
        form.text_field(
            label,
            "By their names",
            move |r| r.amount.clone().map(|mut it| classes(&mut it).join("; ")).unwrap_or_default(),
            move |r, text| {
                r.amount
                    .iter_mut()
                    .for_each(|it| *classes(it) = entries(text).map(String::from).collect());
                Ok(())
            },
        )
    };
    let bonus = move || {
        row(vec![
            sex("Classes that are women", |it| &mut it.women),
            sex("Classes that are men", |it| &mut it.men),
            form.select_field(
                "Bonus column",
                app.column_options("None"),
                |r| written(r.amount.as_ref().and_then(|it| it.bonus.as_ref())),
                |r, name| {
                    r.amount
                        .iter_mut()
                        .for_each(|it| (it.pay_tables, it.bonus) = (true, named(name)))
                },
            ),
        ])
    };
    let tolerance = form.text_field(
        "Largest gap that does not matter, in the amount's units",
        "Default",
        |r| written(r.amount.as_ref().and_then(|it| it.tolerance)),
        |r, text| optional(text).map(|size| r.amount.iter_mut().for_each(|it| it.tolerance = size)),
    );
    let per_year = form.text_field(
        "Times a year that it is paid",
        "such as 12, or 52 * [hours]",
        |r| written(r.amount.as_ref().and_then(|it| it.per_year.as_ref())),
        |r, text| {
            r.amount.iter_mut().for_each(|it| it.per_year = named(text.trim()));
            Ok(())
        },
    );
    vec![
        row(vec![log, tables]),
        row(vec![tolerance, per_year]),
        when(move || form.with(has_tables), bonus),
    ]
    .into_any()
}

pub fn controls(app: App) -> AnyView {
    let form = app.form.answers();
    let candidates = move || {
        let taken = app.form.settings();
        let taken = Recipe {
            adjust: Vec::new(),
            linear: Vec::new(),
            features: Vec::new(),
            filters: Vec::new(),
            within: Columns::default(),
            period: None,
            ..taken.clone()
        }
        .columns();
        let ticked = form.with(|r| r.adjust.clone());
        let is_offered = |it: &&Profile| ticked.contains(&it.name) || !taken.contains(&it.name);
        app.source.preview(|preview| {
            preview.columns.iter().filter(is_offered).map(|it| it.name.clone()).collect::<Vec<_>>()
        })
    };
    let chip = move |name: String| {
        let [read, write] = [name.clone(), name.clone()];
        let field = form.check_field(
            name,
            move |r| r.adjust.contains(&read),
            move |r, is_on| {
                toggle(&mut r.adjust, write.clone(), is_on);
                r.linear.retain(|name| *name != write);
            },
        );
        view! { <span class="chip">{field}</span> }
    };
    let chips = keyed(candidates, move |names| {
        view! { <div class="chips">{names.into_iter().map(chip).collect_view()}</div> }.into_any()
    });
    let hint = note(
        "Tick what may properly matter, such as grade or credit score. You get the raw and the adjusted gap side by side.",
    );
    about(Topic::Controls, group("Controls", vec![hint, chips, straight_lines(app)]))
}

fn straight_lines(app: App) -> AnyView {
    let form = app.form.answers();
    let numbers = move || {
        let ticked = form.with(|r| r.adjust.clone());
        let is_offered = |it: &&Profile| it.kind != Kind::Text && ticked.contains(&it.name);
        app.source.preview(|preview| {
            preview.columns.iter().filter(is_offered).map(|it| it.name.clone()).collect::<Vec<_>>()
        })
    };
    let field = move |name: String| {
        let [read, write] = [name.clone(), name.clone()];
        form.check_field(
            format!("Keep “{name}” as a straight line"),
            move |r| r.linear.contains(&read),
            move |r, is_on| toggle(&mut r.linear, write.clone(), is_on),
        )
    };
    keyed(numbers, move |names| match names.is_empty() {
        true => nothing(),
        false => folded("A number enters as a line, a curve or classes, as fits best", move || {
            row(names.iter().cloned().map(field).collect())
        }),
    })
}
