//! The file's columns: which are protected, with their balance, and what part the others play.

use leptos::prelude::*;

use crate::{
    base::{
        numbers::people,
        text::{counted, fold, shorten},
    },
    exchange::outline::EarlyWarning,
    recipe::{
        Recipe,
        jobs::terms::Terms,
        preview::{PROFILED_ROWS, Profile},
        role::Role,
    },
    web::{
        state::App,
        widgets::fields::{Options, keyed, live_field, note, nothing, select, when, written},
    },
};

/// Of a wider file, the others are found by a search.
const COLUMNS_LISTED: usize = 40;
const BARS_DRAWN: usize = 5;

pub fn list(app: App) -> AnyView {
    let search = RwSignal::new(String::new());
    let width = move || app.source.preview(|it| it.columns.len());
    let listed = move || {
        let (wanted, used) = (fold(&search.get()), app.form.answers().with(Recipe::columns));
        app.source.preview(|preview| {
            let found = preview
                .columns
                .iter()
                .filter(|it| wanted.is_empty() || fold(&it.name).contains(&wanted));
            let shown = found
                .enumerate()
                .filter(|(place, it)| *place < COLUMNS_LISTED || used.contains(&it.name));
            shown.map(|(_, it)| (it.name.clone(), examples(it))).collect::<Vec<_>>()
        })
    };
    let size = move || {
        app.source.preview(|it| {
            let [rows, columns] =
                [counted(it.rows as usize, "row"), counted(it.columns.len(), "column")];
            match it.rows as usize > PROFILED_ROWS {
                true => format!(
                    "{rows} and {columns}, with examples from the first {}",
                    counted(PROFILED_ROWS, "row")
                ),
                false => format!("{rows} and {columns}"),
            }
        })
    };
    view! {
        <section class="panel columns">
            <h2 class="minor">"Which columns are protected?"</h2>
            <p class="note">{size}". Tick those that people are compared by, and give the others their roles."</p>
            {when(move || width() > COLUMNS_LISTED, move || live_field("Find a column", search))}
            <div class="column-list" role="group" aria-label="Protected attributes">
                <For each=listed key=Clone::clone children=move |(name, examples)| line(app, name, examples) />
            </div>
        </section>
    }.into_any()
}

fn examples(column: &Profile) -> String {
    match column.range.as_ref().filter(|_| column.distinct > 3) {
        Some([least, most]) => format!("{least} to {most}"),
        None => {
            let values: Vec<_> =
                column.values.iter().take(3).map(|(value, _)| shorten(value, 24)).collect();
            values.join(", ") + if column.distinct > 3 { ", …" } else { "" }
        }
    }
}

fn line(app: App, name: String, examples: String) -> AnyView {
    let name = StoredValue::new(name);
    let tick = app.form.answers().check_field(
        name.get_value(),
        move |recipe| name.with_value(|name| recipe.protected.iter().any(|it| it.column == *name)),
        move |recipe, is_on| recipe.protect(&name.get_value(), is_on),
    );
    let warning = move || {
        app.source.draft(|draft| {
            name.with_value(|name| draft.warnings.iter().find(|it| it.attribute == *name).cloned())
        })
    };
    view! {
        <div class="column">
            {tick}
            <small>{examples}</small>
            {role(app, name)}
            {keyed(warning, |warning| warning.map_or_else(nothing, balance))}
        </div>
    }
    .into_any()
}

fn role(app: App, name: StoredValue<String>) -> AnyView {
    let form = app.form.answers();
    let own = Memo::new(move |_| form.with(|recipe| recipe.role_of(&name.get_value())));
    // A role that another job gave stays on view.
    let roles = Memo::new(move |_| {
        let terms = form.with(Recipe::terms);
        let other = Terms::ANY
            .roles
            .iter()
            .filter(|(role, _)| own.get() == Some(*role) && !terms.asks_for(*role));
        terms.roles.iter().chain(other).copied().collect::<Vec<_>>()
    });
    let key = |role: Role| <&str>::from(role).to_owned();
    let options = Signal::derive(move || -> Options {
        [(String::new(), "–".into())]
            .into_iter()
            .chain(roles.get().into_iter().map(|(role, label)| (key(role), label.into())))
            .collect()
    });
    let choose = move |chosen: &str| {
        let role = roles.get().into_iter().map(|(role, _)| role).find(|&role| key(role) == chosen);
        app.source
            .profile(&name.get_value())
            .iter()
            .for_each(|column| app.form.give_role(column, role));
    };
    let field = select(
        format!("Role of {}", name.get_value()),
        options,
        Signal::derive(move || written(own.get().map(key))),
        Box::new(choose),
    );
    view! { <div class="role" class:given=move || own.get().is_some()>{field}</div> }.into_any()
}

fn balance(EarlyWarning { classes, unknown, is_flagged, text, .. }: EarlyWarning) -> AnyView {
    let longest = classes.first().map_or(0.0, |(_, count)| *count).max(unknown).max(1.0);
    let bar = |label: String, count: f64, class: String| {
        view! {
            <span>{label}</span><span class="track"><span class=class style=format!("width:{:.1}%", 100.0 * count / longest)></span></span><span>{people(count)}</span>
        }
    };
    // The smallest class is the warning, so it is the middle ones that make way.
    let hidden = classes.len().saturating_sub(BARS_DRAWN);
    let drawn = classes
        .iter()
        .enumerate()
        .filter(|(rank, _)| rank + 1 < BARS_DRAWN || rank + 1 == classes.len());
    let bars: Vec<_> = drawn
        .map(|(rank, (class, count))| {
            bar(shorten(class, 22), *count, format!("group-{}", rank % 8))
        })
        .chain((unknown > 0.0).then(|| bar("Unknown".into(), unknown, "unknown".into())))
        .collect();
    view! {
        <div class="early" class:flagged=is_flagged>
            <div><div class="bars">{bars}</div>{(hidden > 0).then(|| note(format!("and {} between", counted(hidden, "more group"))))}</div>
            <p role="status">{text}</p>
        </div>
    }.into_any()
}
