//! The decision, the score and the outcome.

use leptos::prelude::*;

use crate::{
    base::{
        Scalar,
        text::{counted, fold},
    },
    recipe::{Desirability, Direction, Label, Recipe, Score, preview::Profile},
    web::{
        state::App,
        widgets::{
            blocks::folded,
            fields::{check, group, keyed, note, nothing, optional, options, row, toggle, written},
        },
    },
};

#[derive(Clone, Copy)]
enum Role {
    Decision,
    Outcome,
}

impl Role {
    fn of(self, recipe: &Recipe) -> Label {
        match self {
            Self::Decision => recipe.decision.clone(),
            Self::Outcome => recipe.outcome.clone(),
        }
        .unwrap_or_default()
    }

    fn slot(self, recipe: &mut Recipe) -> &mut Option<Label> {
        match self {
            Self::Decision => &mut recipe.decision,
            Self::Outcome => &mut recipe.outcome,
        }
    }

    /// A sample's wording describes its own rule, so it goes when the rule changes.
    fn change(self, recipe: &mut Recipe, change: impl FnOnce(&mut Label)) {
        if let Some(label) = self.slot(recipe) {
            label.wording = None;
            change(label);
        }
    }
}

pub fn given(app: App) -> AnyView {
    view! {
        {group("What was decided?", vec![label(app, Role::Decision, "Decision column", "None"), score(app)])}
        {group("What really happened? Leave this out if you do not know.", vec![label(app, Role::Outcome, "Outcome column", "Not known")])}
        {desirability(app)}
        {row(vec![within(app), count(app)])}
    }
    .into_any()
}

pub fn predicted(app: App) -> AnyView {
    view! {
        {group("What should the models predict?", vec![label(app, Role::Outcome, "Outcome column", "Choose…")])}
        {desirability(app)}
        {row(vec![within(app)])}
    }
    .into_any()
}

fn column(name: &str) -> Option<String> {
    (!name.is_empty()).then(|| name.to_owned())
}

pub fn count(app: App) -> AnyView {
    app.form.answers().select_field(
        "People in each row",
        app.column_options("One"),
        |r| written(r.count.as_ref()),
        |r, name| r.count = column(name),
    )
}

fn within(app: App) -> AnyView {
    app.form.answers().select_field(
        "Compare like with like, within",
        app.column_options("Nothing (such as job or site)"),
        |r| written(r.within.as_ref()),
        |r, name| r.within = column(name),
    )
}

fn desirability(app: App) -> AnyView {
    let answer = move |text: &str, side| {
        let is_chosen = Signal::derive(move || {
            app.form.answers().with(|recipe| recipe.positive_is == Some(side))
        });
        check(
            text.into(),
            Some("desirability"),
            is_chosen,
            Box::new(move |_| app.form.edit(|recipe| recipe.positive_is = Some(side))),
        )
    };
    let answers = vec![
        answer("Good, like a job or a loan", Desirability::Good),
        answer("Bad, like being flagged as a risk", Desirability::Bad),
    ];
    group("Is positive good or bad for the person?", vec![row(answers)])
}

fn label(app: App, role: Role, title: &'static str, none: &'static str) -> AnyView {
    let pick = app.form.answers().select_field(
        title,
        app.column_options(none),
        move |r| role.of(r).column,
        move |r, name| {
            *role.slot(r) =
                untrack(|| app.source.profile(name)).as_ref().map(Profile::likely_label);
        },
    );
    let profile =
        move || app.source.profile(&app.form.answers().with(|recipe| role.of(recipe).column));
    let rule = keyed(profile, move |profile| {
        profile.map_or_else(nothing, |profile| rule(app, role, profile))
    });
    view! { {row(vec![pick])} {rule} }.into_any()
}

fn rule(app: App, role: Role, profile: Profile) -> AnyView {
    const FEW_VALUES: u32 = 12;
    let limit = move |title: &str, is_above: bool| {
        let read =
            move |r: &Recipe| written(if is_above { role.of(r).above } else { role.of(r).below });
        app.form.answers().text_field(title, "", read, move |r, text| {
            let limit = (!text.trim().is_empty()).then(|| Scalar::typed(text));
            let (above, below) = if is_above { (limit, None) } else { (None, limit) };
            role.change(r, |label| {
                *label = Label { column: label.column.clone(), above, below, ..Label::default() }
            });
            Ok(())
        })
    };
    let cut_off = profile.range.clone().filter(|_| profile.distinct > 2).map(|[least, most]| {
        row(vec![
            limit("Positive when above", true),
            limit("or when below", false),
            note(format!("Values run from {least} to {most}.")),
        ])
    });
    let is_long = profile.distinct > FEW_VALUES;
    let values = move || {
        row(profile
            .values
            .iter()
            .map(|(value, rows)| place(app, role, value, *rows, profile.distinct))
            .collect())
    };
    view! { <div class="inset">{cut_off} {if is_long { folded("Mark single values", values) } else { values() }}</div> }.into_any()
}

/// The selector that marks one value as positive, negative or left out.
fn place(app: App, role: Role, value: &str, rows: u32, distinct: u32) -> AnyView {
    let sides = options(&[
        ("positive", "Positive"),
        ("negative", "Negative"),
        ("out", "Left out"),
        ("", "Not placed"),
    ]);
    let (key, value) = (fold(value), value.to_owned());
    let title = format!("{value} ({})", counted(rows as usize, "row"));
    let read = move |r: &Recipe| {
        let label = role.of(r);
        let lists = [
            ("positive", &label.positive),
            ("negative", &label.negative),
            ("out", &label.left_out),
        ];
        let placed = lists
            .iter()
            .find(|(_, values)| values.iter().any(|value| fold(value) == key))
            .map(|(side, _)| *side);
        // The one value left over is the negative one.
        let is_last = label.negative.is_empty()
            && !label.positive.is_empty()
            && label.positive.len() + label.left_out.len() + 1 == distinct as usize;
        written(placed.or(is_last.then_some("negative")))
    };
    app.form.answers().select_field(title, sides, read, move |r, side| {
        role.change(r, |label| {
            (label.above, label.below) = (None, None);
            for (name, values) in [
                ("positive", &mut label.positive),
                ("negative", &mut label.negative),
                ("out", &mut label.left_out),
            ] {
                values.retain(|other| fold(other) != fold(&value));
                toggle(values, value.clone(), name == side);
            }
        });
    })
}

fn score(app: App) -> AnyView {
    let pick = app.form.answers().select_field(
        "Score column",
        app.column_options("None"),
        |r| written(r.score.as_ref().map(|score| &score.column)),
        |r, name| {
            r.score = column(name).map(|column| Score { column, ..Score::default() });
        },
    );
    let rule = keyed(
        move || app.form.answers().with(|recipe| recipe.score.is_some()),
        move |has_score| {
            if !has_score {
                return nothing();
            }
            let is_low = |r: &Recipe| {
                r.score.as_ref().is_some_and(|score| score.direction == Direction::Low)
            };
            vec![
                app.form.answers().select_field(
                    "Positive when the score is",
                    options(&[("", "above"), ("low", "below")]),
                    move |r| written(is_low(r).then_some("low")),
                    |r, side| {
                        r.score.iter_mut().for_each(|score| {
                            (score.direction, score.wording) =
                                (if side == "low" { Direction::Low } else { Direction::High }, None)
                        });
                    },
                ),
                app.form.answers().text_field(
                    "Threshold",
                    "",
                    |r| written(r.score.as_ref().and_then(|score| score.threshold)),
                    |r, text| {
                        optional(text).map(|threshold| {
                            r.score.iter_mut().for_each(|score| score.threshold = threshold)
                        })
                    },
                ),
            ]
            .into_any()
        },
    );
    row(vec![pick, rule])
}
