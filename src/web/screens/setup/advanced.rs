//! Settings that most audits leave alone.

use leptos::prelude::*;

use crate::{
    measure::gaps::Undefined,
    recipe::{Recipe, Risk},
    web::{
        state::App,
        widgets::fields::{entries, joined, number, options, row, written},
    },
};

pub fn settings(app: App) -> AnyView {
    let is_brief = |r: &Recipe| r.risk == Risk::DATA_BRIEF;
    let balance = vec![
        app.form.answers().text_field(
            "Flag an index under",
            "",
            move |r| written((!is_brief(r)).then_some(r.risk.others)),
            |r, text| number(text).map(|limit| r.risk = Risk::everywhere(limit)),
        ),
        app.form.answers().check_field(
            "Use the data-brief thresholds instead",
            is_brief,
            |r, is_on| r.risk = if is_on { Risk::DATA_BRIEF } else { Recipe::default().risk },
        ),
        app.form.answers().text_field(
            "Rényi and Hill orders",
            "renyi_2, hill_11",
            |r| joined(&r.indices),
            |r, text| {
                r.indices = entries(text).map(str::to_owned).collect();
                Ok(())
            },
        ),
    ];
    let undefined = options(&[("", "Leave the group out"), ("zero", "Count it as 0")]);
    let tests = vec![
        app.form.answers().text_field(
            "Tolerance",
            "",
            |r| r.tolerance.to_string(),
            |r, text| number(text).map(|tolerance| r.tolerance = tolerance),
        ),
        app.form.answers().text_field(
            "Shuffles",
            "",
            |r| r.draws.to_string(),
            |r, text| number(text).map(|draws| r.draws = draws),
        ),
        app.form.answers().text_field(
            "Seed",
            "",
            |r| r.seed.to_string(),
            |r, text| number(text).map(|seed| r.seed = seed),
        ),
        app.form.answers().select_field(
            "When a rate is undefined",
            undefined,
            |r| written((r.undefined == Undefined::Zero).then_some("zero")),
            |r, choice| {
                r.undefined = if choice == "zero" { Undefined::Zero } else { Undefined::Omit };
            },
        ),
    ];
    let searches = vec![
        app.form.answers().check_field(
            "Search for proxies and hidden subgroups",
            |r| r.explore,
            |r, is_on| r.explore = is_on,
        ),
        app.form.answers().check_field(
            "Try each finding in other ways",
            |r| r.checks,
            |r, is_on| r.checks = is_on,
        ),
    ];
    view! { <div class="inset">{row(balance)} {row(tests)} {row(searches)}</div> }.into_any()
}
