//! Files of other shapes than one row for each person: two tables, counts, and tick boxes.

use leptos::prelude::*;

use crate::{
    base::Problem,
    recipe::{Question, Recipe},
    session::{keys::Keys, requests::ListKeys},
    table::{Join, ReadOptions, Summary},
    web::{
        state::{App, alerts::Editable},
        widgets::{
            asking::follow,
            blocks::folded,
            fields::{
                Options, button, check, file_input, group, keyed, note, nothing, row, select,
                toggle, when, written,
            },
        },
    },
};

pub fn shapes(app: App) -> AnyView {
    // Settings that wait for their second file must show where it goes.
    let is_joined = move || app.form.answers().with(|recipe| recipe.read.join.is_some());
    let second_table = keyed(is_joined, move |is_joined| match is_joined {
        true => group("A second table", vec![joining(app), key(app)]),
        false => folded("Join a second table", move || joining(app)),
    });
    view! {
        {second_table}
        {folded("A table of counts", move || counts(app))}
        {folded("A column for each answer", move || tick_boxes(app))}
    }
    .into_any()
}

fn named(none: &str, names: Vec<String>) -> Options {
    [(String::new(), none.into())]
        .into_iter()
        .chain(names.into_iter().map(|it| (it.clone(), it)))
        .collect()
}

fn joining(app: App) -> AnyView {
    let file = file_input(
        "second-file",
        "Second file",
        None,
        false,
        Box::new(move |file, name| app.join(Some((file, name)), None)),
    );
    let others = move || {
        app.source.preview(|it| {
            it.sheets
                .iter()
                .filter(|name| Some(*name) != it.sheet.as_ref())
                .cloned()
                .collect::<Vec<_>>()
        })
    };
    let sheet = keyed(others, move |others| {
        if others.is_empty() {
            return nothing();
        }
        let chosen = move || {
            app.form.answers().with(|r| {
                written(r.read.join.clone().filter(|it| it.same_file).and_then(|it| it.sheet))
            })
        };
        let choose = move |name: &str| {
            if !name.is_empty() {
                app.join(None, Some(name.into()));
            }
        };
        select(
            "or a sheet of this workbook".into(),
            Signal::stored(named("Choose…", others)),
            Signal::derive(chosen),
            Box::new(choose),
        )
    });
    let name = move || app.source.file().and_then(|file| file.second_name).map(note);
    view! {
        {note("Demographics are often kept apart from decisions. Each row here gains the columns of the second table's row with the same key.")}
        <div class="row">{file}{name}{sheet}</div>
    }
    .into_any()
}

fn key(app: App) -> AnyView {
    let (form, keys) = (app.form.answers(), RwSignal::new(Keys::default()));
    let tables = Memo::new(move |_| {
        let read = form.get().read;
        let join =
            read.join.clone().map(|join| Join { on: Vec::new(), second_on: Vec::new(), ..join });
        (app.source.file(), ReadOptions { join, ..read })
    });
    follow(
        move || Some((app.source.link(), ListKeys { read: tables.get().1 })),
        move |found| keys.set(found.unwrap_or_default()),
    );
    let field = move |label: &str,
                      none: &'static str,
                      names: fn(Keys) -> Vec<String>,
                      slot: fn(&mut Join) -> &mut Vec<String>| {
        let read = move |r: &Recipe| {
            r.read.join.clone().map(|mut join| slot(&mut join).join(", ")).unwrap_or_default()
        };
        form.select_field(
            label,
            Signal::derive(move || named(none, names(keys.get()))),
            read,
            move |r, name| {
                r.read.join.iter_mut().for_each(|join| {
                    *slot(join) = (!name.is_empty()).then(|| name.into()).into_iter().collect()
                });
            },
        )
    };
    row(vec![
        field("Join on", "Choose…", |keys| keys.first, |join| &mut join.on),
        field(
            "Its name in the second table",
            "The same",
            |keys| keys.second,
            |join| &mut join.second_on,
        ),
        button("Undo the join", "link", move || form.edit(|r| r.read.join = None)),
    ])
}

/// A name for a new column, the columns that it is made of, and a button that makes it.
fn combiner(
    app: App,
    labels: [&'static str; 3],
    make: fn(&mut Recipe, String, Vec<String>),
) -> AnyView {
    let [legend, name_label, action] = labels;
    let (name, chosen) =
        (Editable::new(app.alerts, String::new()), RwSignal::new(Vec::<String>::new()));
    let chip = move |column: String| {
        let [read, write] = [column.clone(), column.clone()];
        let is_on = Signal::derive(move || chosen.with(|all| all.contains(&read)));
        let field = check(
            column,
            None,
            is_on,
            Box::new(move |is_on| chosen.update(|all| toggle(all, write.clone(), is_on))),
        );
        view! { <span class="chip">{field}</span> }
    };
    let chips = keyed(
        move || app.source.column_names(),
        move |all| {
            view! { <div class="chips">{all.into_iter().map(chip).collect_view()}</div> }.into_any()
        },
    );
    let name_field = name.text_field(name_label, "such as race", String::clone, |name, text| {
        *name = text.trim().into();
        Ok(())
    });
    let press = move || {
        let (name, columns) = (name.get(), chosen.get());
        if name.is_empty() || columns.len() < 2 {
            return app
                .alerts
                .raise(Problem::new("Tick at least two columns, and give the new one a name."));
        }
        app.form.edit(|recipe| {
            make(recipe, name.clone(), columns);
            recipe.protect(&name, true);
        });
        chosen.set(Vec::new());
    };
    group(legend, vec![chips, row(vec![name_field, button(action, "", press)])])
}

fn counts(app: App) -> AnyView {
    let form = app.form.answers();
    let selected = |r: &Recipe| written(r.read.summary.as_ref().and_then(Summary::decision_column));
    let recount = move |r: &mut Recipe, count: String, selected: String| {
        r.forget_summary();
        r.count = (!count.is_empty()).then(|| count.clone());
        if !count.is_empty() && !selected.is_empty() {
            r.count_selected(count, selected);
        }
    };
    let all = form.select_field(
        "How many people",
        app.column_options("Choose…"),
        |r| written(r.count.as_ref()),
        move |r, name| recount(r, name.into(), selected(r)),
    );
    let of_whom = when(
        move || form.with(|r| r.count.is_some()),
        move || {
            select(
                "Of whom were selected".into(),
                app.column_options("Choose…"),
                Signal::derive(move || form.with(selected)),
                Box::new(move |name| {
                    app.form.ask(Question::Decisions);
                    form.edit(|r| recount(r, written(r.count.as_ref()), name.into()));
                }),
            )
        },
    );
    let labels = [
        "Or each of these columns counts one group",
        "Name of the groups' attribute",
        "Read them as groups",
    ];
    let groups = combiner(app, labels, |recipe, name, columns| {
        recipe.forget_summary();
        recipe.count_groups(name, columns);
    });
    let undo = when(
        move || form.with(|r| r.read.summary.is_some()),
        move || {
            button("Read the rows as they are", "link", move || form.edit(Recipe::forget_summary))
        },
    );
    view! { <div class="inset">{row(vec![all, of_whom])}{groups}{undo}</div> }.into_any()
}

fn tick_boxes(app: App) -> AnyView {
    let labels = [
        "These columns each say whether one answer was ticked",
        "Name of the question",
        "Combine them",
    ];
    let combine = combiner(app, labels, |recipe, name, columns| {
        drop(recipe.read.tick_boxes.insert(name, columns))
    });
    let undo = move |name: String| {
        button(format!("Undo “{name}”"), "link", move || {
            app.form.edit(|recipe| {
                recipe.read.tick_boxes.remove(&name);
                recipe.remove_column(&name);
            })
        })
    };
    let made =
        move || app.form.answers().with(|r| r.read.tick_boxes.keys().cloned().collect::<Vec<_>>());
    view! { <div class="inset">{combine}{keyed(made, move |made| row(made.into_iter().map(undo).collect()))}</div> }.into_any()
}
