//! The usual formulas, written from a few choices.

use std::collections::BTreeMap;

use leptos::prelude::*;

use crate::{
    base::{
        Kind,
        vocabulary::{AGE, BIRTH},
    },
    recipe::Recipe,
    web::{
        state::{App, alerts::Editable},
        widgets::fields::{Options, keyed, nothing, number, options, row, select, toggle, written},
    },
};

/// Each with the name that it suggests, and its label.
const PRESETS: [(&str, &str); 8] = [
    ("", "A formula of my own"),
    ("hourly pay", "Pay for each hour"),
    ("full-time pay", "Pay for a full-time post"),
    ("total pay", "A sum of pay parts"),
    ("converted pay", "Pay in one currency"),
    ("age", "Age on a date"),
    ("tenure", "Tenure on a date"),
    ("constant", "The same number in every row"),
];
/// How many weeks' hours the pay is for.
const PAY_PERIODS: [(&str, &str); 3] =
    [("52", "a year"), ("52 / 12", "a month"), ("1", "a week, or those hours")];
const MOST_CURRENCIES: usize = 30;

#[derive(Clone, Default)]
struct Choices {
    first: String,
    second: String,
    text: String,
    parts: Vec<String>,
    rates: BTreeMap<String, f64>,
}

impl Choices {
    /// None until enough is chosen. `is_in_percent` is for the second column.
    fn formula(&self, preset: &str, is_in_percent: bool) -> Option<String> {
        let Self { first, second, text, parts, rates } = self;
        let has = |choices: &[&String]| choices.iter().all(|it| !it.is_empty());
        Some(match preset {
            "hourly pay" if has(&[first, second]) => format!(
                "[{first}] / ({} * [{second}])",
                if text.is_empty() { PAY_PERIODS[0].0 } else { text }
            ),
            "full-time pay" if has(&[first, second]) => {
                format!("[{first}] / [{second}]{}", if is_in_percent { " * 100" } else { "" })
            }
            "total pay" if !parts.is_empty() => format!("sum([{}])", parts.join("], [")),
            "converted pay" if has(&[first, second]) && !rates.is_empty() => {
                let cases: Vec<_> = rates
                    .iter()
                    .map(|(currency, rate)| {
                        format!("\"{}\", {rate}", currency.replace('"', "\"\""))
                    })
                    .collect();
                format!("[{first}] / switch([{second}], {})", cases.join(", "))
            }
            "age" | "tenure" if has(&[first, text]) => format!("years([{first}], \"{text}\")"),
            "constant" if has(&[text]) => text.clone(),
            _ => return None,
        })
    }
}

pub fn chooser(app: App, name: RwSignal<String>, formula: RwSignal<String>) -> AnyView {
    let preset = RwSignal::new(String::new());
    let choose = move |chosen: &str| {
        preset.set(chosen.into());
        name.set(chosen.into());
    };
    let born = untrack(|| births_without_ages(app));
    born.iter().for_each(|_| choose("age"));
    // Once a column is added the name is cleared, and so are these choices.
    let chosen = Memo::new(move |_| {
        if name.with(String::is_empty) && formula.with(String::is_empty) {
            String::new()
        } else {
            preset.get()
        }
    });
    let fields = keyed(
        move || chosen.get(),
        move |preset| {
            let choices = Editable::new(
                app.alerts,
                Choices {
                    first: born.clone().filter(|_| preset == "age").unwrap_or_default(),
                    ..Choices::default()
                },
            );
            let fields = fields(app, &preset, choices);
            Effect::new(move || {
                let made = choices.with(|it| {
                    let most = untrack(|| app.source.profile(&it.second))
                        .and_then(|it| it.range?[1].parse::<f64>().ok());
                    it.formula(&preset, most.is_some_and(|most| most > 2.0))
                });
                made.into_iter().for_each(|made| formula.set(made));
            });
            row(fields)
        },
    );
    vec![
        row(vec![select(
            "What to work out".into(),
            options(&PRESETS),
            chosen.into(),
            Box::new(choose),
        )]),
        fields,
    ]
    .into_any()
}

fn columns_of(app: App, kind: Kind) -> Vec<String> {
    app.source.preview(|it| {
        it.columns.iter().filter(|it| it.kind == kind).map(|it| it.name.clone()).collect()
    })
}

fn fields(app: App, preset: &str, choices: Editable<Choices>) -> Vec<AnyView> {
    let of_kind = |kind| {
        Signal::stored(
            [(String::new(), "Choose…".into())]
                .into_iter()
                .chain(columns_of(app, kind).into_iter().map(|it| (it.clone(), it)))
                .collect::<Options>(),
        )
    };
    let first = |label: &str, kind| {
        choices.select_field(
            label,
            of_kind(kind),
            |it| it.first.clone(),
            |it, name| it.first = name.into(),
        )
    };
    let second = |label: &str, kind| {
        choices.select_field(
            label,
            of_kind(kind),
            |it| it.second.clone(),
            |it, name| (it.second, it.rates) = (name.into(), BTreeMap::new()),
        )
    };
    let text = |label: &str, hint| {
        choices.text_field(
            label,
            hint,
            |it| it.text.clone(),
            |it, text| {
                it.text = text.trim().into();
                Ok(())
            },
        )
    };
    let pay = || first("Pay", Kind::Number);
    match preset {
        "hourly pay" => {
            let period = |it: &Choices| {
                if it.text.is_empty() { PAY_PERIODS[0].0.into() } else { it.text.clone() }
            };
            vec![
                pay(),
                choices.select_field(
                    "It is the pay for",
                    options(&PAY_PERIODS),
                    period,
                    |it, weeks| it.text = weeks.into(),
                ),
                second("Hours a week", Kind::Number),
            ]
        }
        "full-time pay" => vec![pay(), second("Share of a full-time post", Kind::Number)],
        "total pay" => {
            let part = |name: String| {
                let [read, write] = [name.clone(), name.clone()];
                choices.check_field(
                    name,
                    move |it| it.parts.contains(&read),
                    move |it, is_on| toggle(&mut it.parts, write.clone(), is_on),
                )
            };
            columns_of(app, Kind::Number).into_iter().map(part).collect()
        }
        "converted pay" => vec![pay(), second("Currency", Kind::Text), rates(app, choices)],
        "age" => vec![first("Date of birth", Kind::Date), text("On this date", "2026-03-31")],
        "tenure" => vec![first("Date of joining", Kind::Date), text("On this date", "2026-03-31")],
        "constant" => vec![text("The number", "100000")],
        _ => Vec::new(),
    }
}

fn rates(app: App, choices: Editable<Choices>) -> AnyView {
    let field = move |(currency, _): (String, u32)| {
        let (label, read) = (format!("{currency} for one of the common unit"), currency.clone());
        choices.text_field(
            label,
            "1, if it is that unit",
            move |it| written(it.rates.get(&read)),
            move |it, text| number(text).map(|rate| it.rates.extend([(currency.clone(), rate)])),
        )
    };
    keyed(
        move || choices.with(|it| it.second.clone()),
        move |column| {
            app.source.profile(&column).map_or_else(nothing, |it| {
                it.values.into_iter().take(MOST_CURRENCIES).map(field).collect_view().into_any()
            })
        },
    )
}

/// The column of dates of birth, where the job compares ages and the file has none.
pub fn births_without_ages(app: App) -> Option<String> {
    let is_wanted = !app.form.answers().with(Recipe::terms).ages.is_empty();
    app.source.preview(|preview| {
        let born = preview.columns.iter().find(|it| it.kind == Kind::Date && BIRTH.is_in(&it.name));
        born.filter(|_| is_wanted && !preview.columns.iter().any(|it| AGE.is_in(&it.name)))
            .map(|it| it.name.clone())
    })
}
