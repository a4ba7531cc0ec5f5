//! The classes of the protected attributes.

use leptos::prelude::*;

use crate::{
    base::{Kind, Remedy, RollUp, text::quoted},
    recipe::{Attribute, Edge, Recipe, class::Class},
    web::{
        state::App,
        widgets::{
            blocks::folded,
            fields::{
                Applied, Options, as_percent, button, check, entries, group, joined, keyed, note,
                nothing, optional, options, row, select, toggle, written,
            },
        },
    },
};

type Write = Box<dyn Fn(&mut Attribute, &str) -> Applied>;

fn protected(app: App) -> Vec<String> {
    app.form
        .answers()
        .with(|recipe| recipe.protected.iter().map(|attribute| attribute.column.clone()).collect())
}

pub fn classes_of_each(app: App) -> AnyView {
    keyed(
        move || protected(app),
        move |names| {
            let each = names.iter().cloned().map(|name| match names.len() {
                1 => classes(app, name),
                _ => folded(format!("Classes of {name}"), move || classes(app, name.clone())),
            });
            let hint = names.is_empty().then(|| note("Tick a column first."));
            each.chain(hint).chain([intersections(app, names.clone())]).collect_view().into_any()
        },
    )
}

fn intersections(app: App, names: Vec<String>) -> AnyView {
    let pairs = names.iter().enumerate().flat_map(|(at, first)| {
        names[at + 1..].iter().map(move |second| vec![first.clone(), second.clone()])
    });
    let mut all = app.form.answers().get().intersections;
    all.extend(pairs.take(45).filter(|pair| !all.contains(pair)).collect::<Vec<_>>());
    let field = move |crossed: &Vec<String>| {
        let [read, write] = [crossed.clone(), crossed.clone()];
        app.form.answers().check_field(
            crossed.join(" × "),
            move |r| r.intersections.contains(&read),
            move |r, is_on| toggle(&mut r.intersections, write.clone(), is_on),
        )
    };
    if all.is_empty() {
        nothing()
    } else {
        folded("Intersections", move || row(all.iter().map(field).collect()))
    }
}

fn own<'a>(recipe: &'a mut Recipe, name: &str) -> Option<&'a mut Attribute> {
    recipe.protected.iter_mut().find(|attribute| attribute.column == name)
}

fn classes(app: App, name: String) -> AnyView {
    let name = StoredValue::new(name);
    let text = move |label: String,
                     hint,
                     read: Box<dyn Fn(Attribute) -> String + Send + Sync>,
                     write: Write| {
        app.form.answers().text_field(
            label,
            hint,
            move |r| read(r.attribute(&name.get_value())),
            move |r, text| {
                own(r, &name.get_value()).map_or(Ok(()), |attribute| write(attribute, text))
            },
        )
    };
    let labels = Memo::new(move |last: Option<&Vec<Class>>| {
        let found = app.source.draft(|draft| {
            draft
                .classes
                .iter()
                .find(|(attribute, _)| *attribute == name.get_value())
                .map(|(_, labels)| labels.clone())
        });
        found.or(last.cloned()).unwrap_or_default()
    });
    let among = move |none: &'static str| -> Signal<Options> {
        Signal::derive(move || {
            [(String::new(), none.into())]
                .into_iter()
                .chain(labels.get().into_iter().map(|class| (class.name, class.label)))
                .collect()
        })
    };
    let is_forced_text = move |r: &Recipe| {
        r.read
            .columns
            .get(&name.get_value())
            .is_some_and(|options| options.kind == Some(Kind::Text))
    };
    let is_amount = untrack(|| app.source.profile(&name.get_value()))
        .is_some_and(|profile| profile.range.is_some());
    let bands = is_amount.then(|| {
        let edges = text(
            "Band edges".into(),
            "such as <25, 40+",
            Box::new(|attribute| joined(attribute.bands.iter().map(edge_text))),
            Box::new(|attribute, text| {
                attribute.recut(entries(text).map(Edge::typed).collect());
                Ok(())
            }),
        );
        let as_classes = app.form.answers().check_field(
            "Take each value as a class",
            is_forced_text,
            move |r, is_on| {
                r.read.columns.entry(name.get_value()).or_default().kind =
                    is_on.then_some(Kind::Text);
                own(r, &name.get_value())
                    .into_iter()
                    .for_each(|attribute| attribute.recut(Vec::new()));
            },
        );
        row(vec![edges, as_classes])
    });
    let reference = app.form.answers().select_field(
        "Compare the others with",
        among("The largest class"),
        move |r| written(r.attribute(&name.get_value()).reference),
        move |r, class| {
            own(r, &name.get_value()).into_iter().for_each(|attribute| {
                attribute.reference = (!class.is_empty()).then(|| class.into())
            });
        },
    );
    let expected = text(
        "Classes expected but absent".into(),
        "",
        Box::new(|attribute| joined(attribute.expected)),
        Box::new(|attribute, text| {
            attribute.expected = entries(text).map(str::to_owned).collect();
            Ok(())
        }),
    );
    let unknown = move |class: Class| {
        let (label, answer) = (class.label, class.name);
        let own = answer.clone();
        let is_unknown = Signal::derive(move || {
            labels.with(|all| all.iter().any(|it| it.name == own && it.is_unknown))
        });
        check(
            label,
            None,
            is_unknown,
            Box::new(move |is_on| {
                app.form.edit(|r| r.count_as_unknown(Some(&name.get_value()), &answer, is_on))
            }),
        )
    };
    let names =
        move || labels.with(|all| all.iter().map(|it| it.label.clone()).collect::<Vec<_>>());
    let unknowns = keyed(names, move |_| row(labels.get().into_iter().map(unknown).collect()));
    view! {
    <div class="inset">
    {bands} {row(vec![reference, expected, listed_answers(app, name)])}
    {group("Counts as unknown: shown, but never a standard or a finding", vec![unknowns])}
    {merges(app, name, among("Choose…"))}
    {folded("Rename classes", move || renaming(app, name, labels))}
    {folded("Shares in the population", move || population(app, name, labels))}
    </div>
    }
    .into_any()
}

fn listed_answers(app: App, name: StoredValue<String>) -> AnyView {
    let ways = [("", "Take each as it is written")]
        .into_iter()
        .chain(RollUp::ALL.map(|it| (it.name(), it.label())));
    app.form.answers().select_field(
        "Where people gave several answers",
        options(&ways.collect::<Vec<_>>()),
        move |r| {
            written(
                r.read
                    .columns
                    .get(&name.get_value())
                    .and_then(|it| it.select_all)
                    .map(RollUp::name),
            )
        },
        move |r, how| {
            r.read.column_mut(&name.get_value()).select_all =
                RollUp::ALL.into_iter().find(|it| it.name() == how);
            own(r, &name.get_value()).into_iter().for_each(|attribute| attribute.recut(Vec::new()));
        },
    )
}

fn population(app: App, name: StoredValue<String>, classes: Memo<Vec<Class>>) -> AnyView {
    let form = app.form.answers();
    let are_counts = RwSignal::new(form.with(|r| r.attribute(&name.get_value()).has_head_counts()));
    let unit = check(
        "Give head counts, not per cent".into(),
        None,
        are_counts.into(),
        Box::new(move |is_on| {
            form.edit(|r| {
                own(r, &name.get_value()).into_iter().for_each(|it| it.population.clear())
            });
            are_counts.set(is_on);
        }),
    );
    let size = move |class: String, are_counts: bool| {
        let (read, scale) = (class.clone(), if are_counts { 1.0 } else { 100.0 });
        let shown = move |r: &Recipe| {
            written(
                r.attribute(&name.get_value())
                    .population
                    .get(&read)
                    .map(|&it| if are_counts { it } else { as_percent(it) }),
            )
        };
        form.text_field(
            format!("{class}, {}", if are_counts { "people" } else { "%" }),
            "",
            shown,
            move |r, text| {
                let size = optional::<f64>(text.trim_end_matches('%'))?;
                if !are_counts && size > Some(100.0) {
                    return Err("Not applied. A share is at most 100%.");
                }
                if let Some(attribute) = own(r, &name.get_value()) {
                    attribute.population.remove(&class);
                    attribute.population.extend(size.map(|size| (class.clone(), size / scale)));
                }
                Ok(())
            },
        )
    };
    let known = move || {
        (
            classes
                .get()
                .into_iter()
                .filter(|it| !it.is_unknown)
                .map(|it| it.name)
                .collect::<Vec<_>>(),
            are_counts.get(),
        )
    };
    let sizes = keyed(known, move |(names, are_counts)| {
        row(names.into_iter().map(|name| size(name, are_counts)).collect())
    });
    view! { {unit} {sizes} }.into_any()
}

fn merges(app: App, name: StoredValue<String>, classes: Signal<Options>) -> AnyView {
    let [value, into] = [(); 2].map(|()| RwSignal::new(String::new()));
    let pick = move |label: &str, signal: RwSignal<String>| {
        select(
            label.into(),
            classes,
            signal.into(),
            Box::new(move |class| signal.set(class.into())),
        )
    };
    let merge = move || {
        let (merged, into) = (value.get_untracked(), into.get_untracked());
        if !merged.is_empty() && !into.is_empty() && merged != into {
            app.form.edit(|recipe| {
                recipe.apply(Remedy::Merge { column: name.get_value(), value: merged, into })
            });
            value.set(String::new());
        }
    };
    let undo = move |(into, members): (String, Vec<String>)| {
        let label = format!("Undo merging {} into “{into}”", quoted(&members));
        button(label, "link", move || {
            app.form.edit(|r| {
                own(r, &name.get_value())
                    .into_iter()
                    .for_each(|attribute| drop(attribute.merge.remove(&into)))
            })
        })
    };
    let made = keyed(
        move || app.form.answers().with(|r| r.attribute(&name.get_value()).merge),
        move |made| row(made.into_iter().map(undo).collect()),
    );
    view! { {row(vec![pick("Merge the class", value), pick("into", into), button("Merge", "", merge)])} {made} }.into_any()
}

fn edge_text(edge: &Edge) -> String {
    match edge {
        Edge::Below(limit) => format!("<{limit}"),
        Edge::UpTo(limit) => format!("<={limit}"),
    }
}

fn renaming(app: App, name: StoredValue<String>, classes: Memo<Vec<Class>>) -> AnyView {
    let field = move |(first, class): (String, String)| {
        // The field stays while its class's name changes.
        let current = StoredValue::new(class);
        app.form.answers().text_field(
            format!("Name for “{first}”"),
            "",
            move |_| current.get_value(),
            move |recipe, text| {
                let new = Some(text.trim()).filter(|it| !it.is_empty()).unwrap_or(&first);
                let old = std::mem::replace(&mut *current.write_value(), new.into());
                own(recipe, &name.get_value())
                    .into_iter()
                    .for_each(|attribute| attribute.rename(&old, new));
                Ok(())
            },
        )
    };
    let all = move || {
        classes
            .get()
            .into_iter()
            .filter(|it| !it.is_missing)
            .map(|it| (it.originals().swap_remove(0), it.name))
            .collect::<Vec<_>>()
    };
    view! { <div class="row"><For each=all key=|(first, _)| first.clone() children=field /></div> }
        .into_any()
}
