//! Stages, periods, rival scores and the search for alternatives.

use leptos::prelude::*;

use crate::{
    base::{
        Kind, Topic,
        collect::distinct,
        text::{fold, quoted},
    },
    recipe::{
        Direction, Recipe,
        comparing::{Period, Rival, Stages},
    },
    web::{
        state::App,
        widgets::fields::{
            about, as_percent, entries, group, joined, keyed, named, note, number, optional,
            options, row, toggle, when, written,
        },
    },
};

const MOST_STAGES: usize = 20;
const MOST_RIVALS: usize = 7;

/// One selector for each column of a list, and one more.
fn column_list(
    app: App,
    title: &'static str,
    most: usize,
    read: fn(&Recipe) -> Vec<String>,
    write: fn(&mut Recipe, Vec<String>),
) -> AnyView {
    let form = app.form.answers();
    let field = move |place: usize| {
        form.select_field(
            format!("{title} {}", place + 1),
            app.column_options("None"),
            move |r| written(read(r).get(place)),
            move |r, name| {
                let mut columns = read(r);
                columns.splice(place.min(columns.len())..columns.len().min(place + 1), named(name));
                write(r, columns);
            },
        )
    };
    let places = move || 0..form.with(|r| read(r).len() + 1).min(most);
    view! { <div class="row"><For each=places key=|place| *place children=field /></div> }
        .into_any()
}

fn stage_columns(recipe: &Recipe) -> Vec<String> {
    recipe.stages.iter().flat_map(|it| it.columns.clone()).collect()
}

pub fn stages(app: App) -> AnyView {
    let form = app.form.answers();
    let columns = column_list(app, "Stage", MOST_STAGES, stage_columns, |r, columns| {
        let before = r.stages.take().unwrap_or_default();
        let order = if columns.len() == 1 { before.order.clone() } else { Vec::new() };
        r.stages = (!columns.is_empty()).then_some(Stages { columns, order, ..before });
        r.decision.take_if(|_| r.stages.is_some());
    });
    let values = move || {
        let columns = form.with(stage_columns);
        let values = columns
            .iter()
            .filter_map(|name| app.source.profile(name))
            .filter(|it| it.kind != Kind::Date)
            .flat_map(|it| it.values)
            .map(|(value, _)| value);
        (columns.len(), distinct(values))
    };
    let placing = keyed(values, move |(columns, values)| match columns {
        0 => note(
            "Name each stage's column in order, in place of one decision. Or name the one column that holds the furthest stage reached.",
        ),
        1 => furthest(app, &values),
        _ => row(values.into_iter().map(|value| place(app, value)).collect()),
    });
    let names = Signal::derive(move || {
        let stages = form.with(|r| r.stages.clone().unwrap_or_default());
        let all = if stages.order.is_empty() { stages.columns } else { stages.order };
        [(String::new(), "The first".into())]
            .into_iter()
            .chain(all.into_iter().map(|it| (it.clone(), it)))
            .collect()
    });
    let automated = move || {
        row(vec![form.select_field(
            "The stage that a tool decides",
            names,
            |r| written(r.stages.as_ref().and_then(|it| it.automated.as_ref())),
            |r, name| r.stages.iter_mut().for_each(|it| it.automated = named(name)),
        )])
    };
    group(
        "Stages",
        vec![columns, placing, when(move || form.with(|r| r.stages.is_some()), automated)],
    )
}

fn furthest(app: App, values: &[String]) -> AnyView {
    let list = move |label: &str, slot: fn(&mut Stages) -> &mut Vec<String>| {
        app.form.answers().text_field(
            label,
            "",
            move |r| joined(slot(&mut r.stages.clone().unwrap_or_default()).iter()),
            move |r, text| {
                r.stages
                    .iter_mut()
                    .for_each(|it| *slot(it) = entries(text).map(str::to_owned).collect());
                Ok(())
            },
        )
    };
    let fields = vec![
        list("Its values, from first to last", |it| &mut it.order),
        list("Values to leave out", |it| &mut it.left_out),
    ];
    vec![
        row(fields),
        note(format!(
            "Name a second stage, or put this column's values in order. It has {}.",
            quoted(values)
        )),
    ]
    .into_any()
}

fn lists(stages: &mut Stages) -> [(&'static str, &mut Vec<String>); 3] {
    [("passed", &mut stages.passed), ("failed", &mut stages.failed), ("out", &mut stages.left_out)]
}

fn place(app: App, value: String) -> AnyView {
    let sides = options(&[
        ("", "Failed, if nothing else is"),
        ("passed", "Passed"),
        ("failed", "Failed"),
        ("out", "Left out"),
    ]);
    let (title, key) = (format!("“{value}” means"), fold(&value));
    let read = move |r: &Recipe| {
        let mut stages = r.stages.clone().unwrap_or_default();
        written(
            lists(&mut stages)
                .into_iter()
                .find(|(_, values)| values.iter().any(|it| fold(it) == key))
                .map(|(side, _)| side),
        )
    };
    app.form.answers().select_field(title, sides, read, move |r, side| {
        for (name, values) in r.stages.iter_mut().flat_map(lists) {
            values.retain(|other| fold(other) != fold(&value));
            toggle(values, value.clone(), name == side);
        }
    })
}

fn period(app: App) -> AnyView {
    let form = app.form.answers();
    let column = |r: &Recipe| written(r.period.as_ref().map(|it| &it.column));
    let pick = form.select_field("Period column", app.column_options("None"), column, |r, name| {
        r.period = named(name).map(|column| Period { column, ..Period::default() })
    });
    let length = move || {
        let lengths = options(&[
            ("", "As suits their span"),
            ("month", "Month"),
            ("quarter", "Quarter"),
            ("year", "Year"),
        ]);
        form.select_field(
            "Cut the dates by",
            lengths,
            |r| written(r.period.as_ref().and_then(|it| it.by).map(<&str>::from)),
            |r, by| {
                r.period.iter_mut().for_each(|it| it.by = by.parse().ok());
            },
        )
    };
    let order = move || {
        form.text_field(
            "The periods in order, if their labels do not say",
            "Before, Pilot, After",
            |r| r.period.iter().map(|it| it.order.join("; ")).collect(),
            |r, text| {
                r.period
                    .iter_mut()
                    .for_each(|it| it.order = entries(text).map(String::from).collect());
                Ok(())
            },
        )
    };
    row(vec![
        pick,
        when(
            move || app.source.profile(&form.with(column)).is_some_and(|it| it.kind == Kind::Text),
            order,
        ),
        when(
            move || app.source.profile(&form.with(column)).is_some_and(|it| it.kind == Kind::Date),
            length,
        ),
    ])
}

fn rivals(app: App) -> AnyView {
    let form = app.form.answers();
    let read = |r: &Recipe| r.rivals.iter().map(|it| it.column.clone()).collect::<Vec<_>>();
    let columns = column_list(app, "Rival score", MOST_RIVALS, read, |r, columns| {
        let rival = |column: String| {
            r.rivals
                .iter()
                .find(|it| it.column == column)
                .cloned()
                .unwrap_or(Rival { column, ..Rival::default() })
        };
        r.rivals = columns.into_iter().map(rival).collect();
    });
    let direction = move |(place, name): (usize, String)| {
        let read = move |r: &Recipe| {
            written(r.rivals.get(place).and_then(|it| it.direction).map(|it| it == Direction::High))
        };
        let write = move |r: &mut Recipe, is_high: &str| {
            r.rivals.get_mut(place).into_iter().for_each(|it| {
                it.direction = is_high
                    .parse()
                    .ok()
                    .map(|is_high| if is_high { Direction::High } else { Direction::Low })
            })
        };
        form.select_field(
            format!("Positive end of {name}"),
            options(&[("", "As the score's"), ("true", "High"), ("false", "Low")]),
            read,
            write,
        )
    };
    let threshold = move |(place, name): (usize, String)| {
        form.text_field(
            format!("Threshold of {name}"),
            "as the score's",
            move |r| written(r.rivals.get(place).and_then(|it| it.threshold)),
            move |r, text| {
                optional(text).map(|limit| {
                    r.rivals.get_mut(place).into_iter().for_each(|it| it.threshold = limit)
                })
            },
        )
    };
    vec![
        columns,
        keyed(
            move || form.with(read),
            move |names| {
                row(names
                    .into_iter()
                    .enumerate()
                    .flat_map(|it| [threshold(it.clone()), direction(it)])
                    .collect())
            },
        ),
    ]
    .into_any()
}

pub fn alternatives(app: App) -> AnyView {
    let form = app.form.answers();
    let tick = form.check_field(
        "Search for less discriminatory alternatives",
        |r| r.alternatives.is_some(),
        |r, is_on| r.alternatives = is_on.then(Default::default),
    );
    let terms = move || {
        row(vec![
            form.text_field(
                "Accepted loss of AUC",
                "",
                |r| written(r.alternatives.map(|it| it.accepted_loss)),
                |r, text| {
                    number(text).map(|loss| {
                        r.alternatives.iter_mut().for_each(|it| it.accepted_loss = loss)
                    })
                },
            ),
            form.text_field(
                "Share accepted, %",
                "as now",
                |r| written(r.alternatives.and_then(|it| it.acceptance).map(as_percent)),
                |r, text| {
                    optional::<f64>(text.trim_end_matches('%')).map(|share| {
                        r.alternatives
                            .iter_mut()
                            .for_each(|it| it.acceptance = share.map(|it| it / 100.0))
                    })
                },
            ),
        ])
    };
    vec![row(vec![tick]), when(move || form.with(|r| r.alternatives.is_some()), terms)].into_any()
}

/// For decisions or scores that are in the file.
pub fn of_given(app: App) -> AnyView {
    let form = app.form.answers();
    let parts = vec![
        period(app),
        when(move || form.with(|r| r.score.is_some()), move || rivals(app)),
        when(
            move || form.with(|r| r.score.is_some() && r.outcome.is_some()),
            move || alternatives(app),
        ),
        when(
            move || form.with(|r| r.alternatives.is_some()),
            move || super::training::features(app),
        ),
        when(
            move || form.with(|r| r.score.is_none()),
            || {
                note(
                    "With a score, you can also set rival scores beside it. With outcomes too, you can search for fairer models.",
                )
            },
        ),
    ];
    about(Topic::Comparing, parts.into_any())
}
