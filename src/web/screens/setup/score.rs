//! The score, and the rule that makes a decision of it.

use leptos::prelude::*;

use super::wording::wording;
use crate::{
    recipe::{Direction, Recipe, Score},
    web::{
        state::App,
        widgets::fields::{
            as_percent, keyed, named, number, optional, options, row, when, written,
        },
    },
};

pub fn score(app: App) -> AnyView {
    let pick = app.form.answers().select_field(
        "Score column",
        app.column_options("None"),
        |r| written(r.score.as_ref().map(|score| &score.column)),
        |r, name| {
            r.score = named(name).map(|column| Score { column, ..Score::default() });
        },
    );
    row(vec![
        pick,
        when(
            move || app.form.answers().with(|recipe| recipe.score.is_some()),
            move || score_rule(app),
        ),
    ])
}

/// Each way of cutting a score: its direction, whether the threshold passes, and whether it is a share.
const RULES: [(&str, Direction, bool, bool); 6] = [
    ("above", Direction::High, false, false),
    ("at least", Direction::High, true, false),
    ("below", Direction::Low, false, false),
    ("at most", Direction::Low, true, false),
    ("in the top share", Direction::High, false, true),
    ("in the bottom share", Direction::Low, false, true),
];

fn score_rule(app: App) -> AnyView {
    let form = app.form.answers();
    let score = |r: &Recipe| r.score.clone().unwrap_or_default();
    let chosen = move |r: &Recipe| {
        let Score { direction, inclusive, top, .. } = score(r);
        written(
            RULES
                .iter()
                .find(|it| {
                    (it.1, it.2, it.3) == (direction, inclusive && top.is_none(), top.is_some())
                })
                .map(|it| it.0),
        )
    };
    let rule = form.select_field(
        "Positive when the score is",
        options(&RULES.map(|it| (it.0, it.0))),
        chosen,
        |r, name| {
            let Some((score, &(_, direction, inclusive, is_share))) =
                r.score.as_mut().zip(RULES.iter().find(|it| it.0 == name))
            else {
                return;
            };
            let (threshold, top) =
                if is_share { (None, score.top.or(Some(0.5))) } else { (score.threshold, None) };
            *score = Score {
                column: score.column.clone(),
                threshold,
                top,
                direction,
                inclusive,
                probability: score.probability,
                wording: None,
            };
        },
    );
    let amount = keyed(
        move || form.with(|r| score(r).top.is_some()),
        move |is_share| match is_share {
            true => form.text_field(
                "Share, %",
                "",
                move |r| written(score(r).top.map(as_percent)),
                |r, text| {
                    number::<f64>(text.trim_end_matches('%'))
                        .map(|it| r.score.iter_mut().for_each(|score| score.top = Some(it / 100.0)))
                },
            ),
            false => form.text_field(
                "Threshold",
                "",
                move |r| written(score(r).threshold),
                |r, text| {
                    optional(text)
                        .map(|it| r.score.iter_mut().for_each(|score| score.threshold = it))
                },
            ),
        },
    );
    let kinds = options(&[("", "If it looks like one"), ("true", "Yes"), ("false", "No")]);
    let probability = move || {
        form.select_field(
            "Is it a probability?",
            kinds,
            move |r| written(score(r).probability),
            |r, kind| r.score.iter_mut().for_each(|it| it.probability = kind.parse().ok()),
        )
    };
    vec![
        rule,
        amount,
        when(move || form.with(|r| r.outcome.is_some()), probability),
        wording(app, |r| r.score.as_mut().map(|it| &mut it.wording)),
    ]
    .into_any()
}
