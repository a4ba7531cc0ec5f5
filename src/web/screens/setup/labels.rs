//! The decision, the score and the outcome.

use leptos::prelude::*;

use super::{score::score, wording::wording};
use crate::{
    base::{
        Scalar, Topic,
        text::{counted, fold},
    },
    recipe::{Desirability, Label, Recipe, preview::Profile, role},
    web::{
        state::App,
        widgets::{
            blocks::folded,
            fields::{
                about, check, group, keyed, note, nothing, options, row, toggle, when, written,
            },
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
    let asks_for = move |role| move || app.form.answers().with(|it| it.terms().asks_for(role));
    let has_outcome = move || {
        asks_for(role::Role::Outcome)() || app.form.answers().with(|it| it.outcome.is_some())
    };
    let has_score =
        move || asks_for(role::Role::Score)() || app.form.answers().with(|it| it.score.is_some());
    let meant_for = move || {
        group(
            "Who is this decision meant for?",
            vec![
                note(
                    "If you know what really happened, mark as positive the people whom it should pick: those who repaid, for a loan, and those who were readmitted, for a flag that brings care.",
                ),
                label(app, Role::Outcome, "Outcome column", "Not known"),
            ],
        )
    };
    vec![
        group(
            "What was decided?",
            vec![
                label(app, Role::Decision, "Decision column", "None"),
                when(has_score, move || about(Topic::Score, score(app))),
            ],
        ),
        desirability(
            app,
            "Is it good to get?",
            ["Good, like a job, a loan or extra care", "Bad, like being flagged as a risk"],
        ),
        when(has_outcome, meant_for),
    ]
    .into_any()
}

pub fn predicted(app: App) -> AnyView {
    view! {
        {group("What should the models predict?", vec![label(app, Role::Outcome, "Outcome column", "Choose…")])}
        {of_positive(app)}
    }
    .into_any()
}

pub fn of_dataset(app: App) -> AnyView {
    group("Does it have labels?", vec![label(app, Role::Outcome, "Label column", "None")])
}

fn of_positive(app: App) -> AnyView {
    desirability(
        app,
        "Is it good to be predicted so?",
        ["Good, like a job or a loan", "Bad, like being flagged as a risk"],
    )
}

pub fn desirability(app: App, question: &str, [good, bad]: [&str; 2]) -> AnyView {
    let answer = move |text: &str, side| {
        let is_chosen = Signal::derive(move || {
            app.form.answers().with(|recipe| recipe.desirability() == Some(side))
        });
        check(
            text.into(),
            Some("desirability"),
            is_chosen,
            Box::new(move |_| app.form.edit(|recipe| recipe.positive_is = Some(side))),
        )
    };
    let answers = vec![answer(good, Desirability::Good), answer(bad, Desirability::Bad)];
    group(question, vec![row(answers)])
}

fn label(app: App, role: Role, title: &'static str, none: &'static str) -> AnyView {
    let pick = app.form.answers().select_field(
        title,
        app.column_options(none),
        move |r| role.of(r).column,
        move |r, name| {
            *role.slot(r) =
                untrack(|| app.source.profile(name)).map(|column| column.likely_label(r.job));
            r.stages.take_if(|_| r.decision.is_some());
        },
    );
    let profile =
        move || app.source.profile(&app.form.answers().with(|recipe| role.of(recipe).column));
    let rule = keyed(profile, move |profile| {
        profile.map_or_else(nothing, |profile| rule(app, role, profile))
    });
    let topic = match role {
        Role::Decision => Topic::Decision,
        Role::Outcome => Topic::Outcome,
    };
    about(topic, view! { {row(vec![pick])} {rule} }.into_any())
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
                *label = Label {
                    column: label.column.clone(),
                    above,
                    below,
                    inclusive: label.inclusive,
                    ..Label::default()
                }
            });
            Ok(())
        })
    };
    let cut_off = profile.range.clone().filter(|_| profile.distinct > 2).map(|[least, most]| {
        row(vec![
            limit("Positive when above", true),
            limit("or when below", false),
            app.form.answers().check_field(
                "The cut-off itself is positive",
                move |r| role.of(r).inclusive,
                move |r, is_on| role.change(r, |label| label.inclusive = is_on),
            ),
            note(format!("Values run from {least} to {most}.")),
        ])
    });
    let is_long = profile.distinct > FEW_VALUES;
    let values = move || {
        row(profile
            .values
            .iter()
            .map(|(value, rows)| place(app, role, value, *rows, profile.distinct))
            .chain((profile.missing > 0).then(|| blanks(app, role, profile.missing)))
            .collect())
    };
    view! { <div class="inset">{cut_off} {if is_long { folded("Mark single values", values) } else { values() }} {wording(app, move |r| role.slot(r).as_mut().map(|it| &mut it.wording))}</div> }.into_any()
}

fn blanks(app: App, role: Role, rows: u32) -> AnyView {
    let sides = options(&[("", "Left out"), ("negative", "Negative")]);
    let read = move |r: &Recipe| {
        written(role.of(r).negative.contains(&String::new()).then_some("negative"))
    };
    app.form.answers().select_field(
        format!("Blank ({})", counted(rows as usize, "row")),
        sides,
        read,
        move |r, side| {
            role.change(r, |label| toggle(&mut label.negative, String::new(), !side.is_empty()));
        },
    )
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
        let is_last = label.negative.iter().all(String::is_empty)
            && !label.positive.is_empty()
            && label.positive.len() + label.left_out.len() + 1 == distinct as usize;
        written(placed.or(is_last.then_some("negative")))
    };
    let placing = read.clone();
    let is_open = move || app.form.answers().with(&placing).is_empty();
    let field = app.form.answers().select_field(title, sides, read, move |r, side| {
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
    });
    view! { <div class:unanswered=is_open>{field}</div> }.into_any()
}
