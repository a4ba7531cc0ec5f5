//! Files of other shapes than one row for each person: two tables, counts, and tick boxes.

use leptos::prelude::*;

use crate::{
    base::Problem,
    protocol::{keys::Keys, requests::ListKeys},
    recipe::{Question, Recipe},
    table::{GroupRate, Join, Many, ReadOptions, Summary},
    web::{
        state::{App, alerts::Editable},
        widgets::{
            asking::follow,
            fields::{
                Options, button, check, file_input, group, keyed, note, nothing, row, select,
                toggle, when, written,
            },
        },
    },
};

pub fn second_table(app: App) -> AnyView {
    let is_joined = move || app.form.answers().with(|recipe| recipe.read.join.is_some());
    vec![joining(app), when(is_joined, move || key(app))].into_any()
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
    let join = move || form.with(|r| r.read.join.clone().unwrap_or_default());
    let pair = move |place: usize| {
        let first = move |r: &Recipe| written(r.read.join.as_ref().and_then(|it| it.on.get(place)));
        let second =
            move |r: &Recipe| written(r.read.join.as_ref().and_then(|it| it.second_on.get(place)));
        let (label, other) = match place {
            0 => ("Join on".into(), "Its name in the second table".into()),
            _ => (
                format!("and on (key {})", place + 1),
                format!("Key {} in the second table", place + 1),
            ),
        };
        let own = form.select_field(
            String::clone(&label),
            Signal::derive(move || named("Choose…", keys.get().first)),
            first,
            move |r, name| {
                r.read.join.iter_mut().for_each(|join| set_key(join, place, name, name));
            },
        );
        let theirs = move || {
            form.select_field(
                String::clone(&other),
                Signal::derive(move || named("The same", keys.get().second)),
                second,
                move |r, name| {
                    let own = first(r);
                    r.read.join.iter_mut().for_each(|join| {
                        set_key(join, place, &own, if name.is_empty() { &own } else { name })
                    });
                },
            )
        };
        row(vec![own, when(move || place < join().on.len(), theirs)])
    };
    let sheet = move || {
        form.select_field(
            "Its sheet",
            Signal::derive(move || named("Automatic", keys.get().sheets)),
            |r| written(r.read.join.as_ref().and_then(|it| it.sheet.as_ref())),
            |r, name| {
                r.read
                    .join
                    .iter_mut()
                    .for_each(|join| join.sheet = (!name.is_empty()).then(|| name.into()));
            },
        )
    };
    view! {
        {when(move || keys.with(|it| it.sheets.len() > 1) && !join().same_file, sheet)}
        <For each=move || 0..=join().on.len() key=|place| *place children=pair />
        {many(app, keys)}
        {button("Undo the join", "link", move || form.edit(|r| r.read.join = None))}
    }
    .into_any()
}

fn many(app: App, keys: RwSignal<Keys>) -> AnyView {
    let ways = move || {
        let fixed = [
            ("", "There is one row for each key"),
            ("any", "Yes if any row says yes"),
            ("sum", "Add up its rows"),
        ];
        let latest = keys
            .get()
            .second
            .into_iter()
            .map(|name| (format!("latest {name}"), format!("The latest row by “{name}”")));
        fixed.into_iter().map(|(value, label)| (value.into(), label.into())).chain(latest).collect()
    };
    let read = |r: &Recipe| match r.read.join.as_ref().and_then(|it| it.many.as_ref()) {
        None => String::new(),
        Some(Many::Any) => "any".into(),
        Some(Many::Sum) => "sum".into(),
        Some(Many::Latest(name)) => format!("latest {name}"),
    };
    let write = |r: &mut Recipe, way: &str| {
        let many = match way {
            "any" => Some(Many::Any),
            "sum" => Some(Many::Sum),
            _ => way.strip_prefix("latest ").map(|name| Many::Latest(name.into())),
        };
        r.read.join.iter_mut().for_each(|join| join.many.clone_from(&many));
    };
    row(vec![app.form.answers().select_field(
        "Where a key has several rows there",
        Signal::derive(ways),
        read,
        write,
    )])
}

/// An empty name takes that key away.
fn set_key(join: &mut Join, place: usize, first: &str, second: &str) {
    let theirs = if join.second_on.is_empty() { &join.on } else { &join.second_on };
    let mut pairs: Vec<_> = join.on.iter().cloned().zip(theirs.iter().cloned()).collect();
    pairs.splice(
        place.min(pairs.len())..pairs.len().min(place + 1),
        (!first.is_empty()).then(|| (first.into(), second.into())),
    );
    (join.on, join.second_on) = pairs.into_iter().unzip();
    if join.on == join.second_on {
        join.second_on.clear();
    }
}

/// A name for a new column, the columns that it is made of, and a button that makes it.
pub fn combiner(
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
        app.form.edit(|recipe| make(recipe, name, columns));
        chosen.set(Vec::new());
    };
    group(legend, vec![chips, row(vec![name_field, button(action, "", press)])])
}

pub fn counts(app: App) -> AnyView {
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
        recipe.count_groups(name.clone(), columns);
        recipe.protect(&name, true);
    });
    let undo = when(
        move || form.with(|r| r.read.summary.is_some()),
        move || {
            button("Read the rows as they are", "link", move || form.edit(Recipe::forget_summary))
        },
    );
    view! { <div class="inset">{row(vec![all, of_whom])}{groups}{group_rates(app)}{undo}</div> }
        .into_any()
}

fn group_rates(app: App) -> AnyView {
    let draft = Editable::new(app.alerts, (String::new(), vec![GroupRate::default(); 2]));
    let line = move |place: usize| {
        let column = |label: &str, slot: fn(&mut GroupRate) -> &mut String| {
            draft.select_field(
                format!("{label} of group {}", place + 1),
                app.column_options("Choose…"),
                move |it| slot(&mut it.1[place].clone()).clone(),
                move |it, name| *slot(&mut it.1[place]) = name.into(),
            )
        };
        let name = draft.text_field(
            format!("Name of group {}", place + 1),
            "",
            move |it| it.1[place].group.clone(),
            move |it, text| {
                it.1[place].group = text.trim().into();
                Ok(())
            },
        );
        row(vec![
            name,
            column("People", |it| &mut it.count),
            column("Selected people", |it| &mut it.selected),
        ])
    };
    let attribute = draft.text_field(
        "What the groups differ in",
        "such as race",
        |it| it.0.clone(),
        |it, text| {
            it.0 = text.trim().into();
            Ok(())
        },
    );
    let press = move || {
        let (attribute, mut groups) = draft.get();
        groups.retain(|it| *it != GroupRate::default());
        if attribute.is_empty()
            || groups.len() < 2
            || groups
                .iter()
                .any(|it| [&it.group, &it.count, &it.selected].contains(&&String::new()))
        {
            return app.alerts.raise(Problem::new(
                "Name the attribute and at least two groups, and choose both columns of each.",
            ));
        }
        app.form.ask(Question::Decisions);
        app.form.edit(|recipe| {
            recipe.forget_summary();
            recipe.count_rates(attribute.clone(), groups);
            recipe.protect(&attribute, true);
        });
    };
    let lines = view! { <For each=move || 0..draft.with(|it| it.1.len()) key=|place| *place children=line /> }.into_any();
    let another =
        button("Another group", "link", move || draft.edit(|it| it.1.push(GroupRate::default())));
    group(
        "Or each group has two columns of its own",
        vec![lines, another, row(vec![attribute, button("Read them as rates", "", press)])],
    )
}

pub fn tick_boxes(app: App) -> AnyView {
    let labels = [
        "These columns each say whether one answer was ticked",
        "Name of the question",
        "Combine them",
    ];
    let combine = combiner(app, labels, |recipe, name, columns| {
        recipe.protect(&name, true);
        recipe.read.tick_boxes.insert(name, columns);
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
