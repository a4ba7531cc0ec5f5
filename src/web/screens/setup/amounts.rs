//! The amount, and the controls.

use leptos::prelude::*;

use super::{labels::desirability, people};
use crate::{
    base::Topic,
    recipe::{Recipe, amount::Amount, columns::Columns, preview::Profile},
    web::{
        state::App,
        widgets::fields::{about, group, keyed, named, note, row, toggle, when, written},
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
        {about(Topic::Amount, group("What is the amount?", vec![row(vec![pick]), options]))}
        {desirability(app, "Is more good or bad for the person?", ["Good, like pay", "Bad, like a price or an interest rate"])}
        {controls(app)}
        {people::details(app, false)}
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
            r.amount.iter_mut().for_each(|it| (it.pay_tables, it.bonus) = (is_on, None));
        },
    );
    let bonus = move || {
        row(vec![form.select_field(
            "Bonus column",
            app.column_options("None"),
            |r| written(r.amount.as_ref().and_then(|it| it.bonus.as_ref())),
            |r, name| {
                r.amount.iter_mut().for_each(|it| (it.pay_tables, it.bonus) = (true, named(name)))
            },
        )])
    };
    vec![row(vec![log, tables]), when(move || form.with(has_tables), bonus)].into_any()
}

pub fn controls(app: App) -> AnyView {
    let form = app.form.answers();
    let candidates = move || {
        let taken = app.form.settings();
        let taken = Recipe {
            adjust: Vec::new(),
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
            move |r, is_on| toggle(&mut r.adjust, write.clone(), is_on),
        );
        view! { <span class="chip">{field}</span> }
    };
    let chips = keyed(candidates, move |names| {
        view! { <div class="chips">{names.into_iter().map(chip).collect_view()}</div> }.into_any()
    });
    let hint = note(
        "Tick what may properly matter, such as grade or credit score. You get the raw and the adjusted gap side by side.",
    );
    about(Topic::Controls, group("Controls", vec![hint, chips]))
}
