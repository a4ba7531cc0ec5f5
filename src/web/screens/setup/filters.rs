//! Row filters.

use leptos::prelude::*;

use crate::{
    base::{
        Kind, Scalar,
        text::{counted, fold, grouped},
    },
    protocol::requests::ListValues,
    recipe::{Filter, Recipe, preview::Values},
    web::{
        state::App,
        widgets::{
            asking::follow,
            fields::{
                button, check, group, keyed, live_field, note, options, row, select, written,
            },
        },
    },
};

/// A column of numbers with no more values than this is filtered by ticking them.
const FEW_NUMBERS: u32 = 6;

pub fn filters(app: App) -> AnyView {
    let columns = move || {
        app.form.answers().with(|recipe| {
            recipe.filters.iter().map(|filter| filter.column.clone()).collect::<Vec<_>>()
        })
    };
    let add = move |name: &str| {
        app.form.edit(|recipe| {
            recipe.filters.extend(
                (!name.is_empty()).then(|| Filter { column: name.into(), ..Filter::default() }),
            )
        })
    };
    keyed(columns, move |columns| {
        let each = columns
            .into_iter()
            .enumerate()
            .map(|(index, column)| filter(Slot { app, index }, column));
        let adder = select(
            "Add a filter on".into(),
            app.column_options("Choose…"),
            Signal::stored(String::new()),
            Box::new(add),
        );
        view! { <div class="inset">{each.collect_view()} {row(vec![adder])}</div> }.into_any()
    })
}

/// One of the recipe's filters.
#[derive(Clone, Copy)]
struct Slot {
    app: App,
    index: usize,
}

impl Slot {
    fn of(self, recipe: &Recipe) -> Filter {
        recipe.filters.get(self.index).cloned().unwrap_or_default()
    }

    fn get(self) -> Filter {
        self.app.form.answers().with(|recipe| self.of(recipe))
    }

    fn edit(self, change: impl FnOnce(&mut Filter)) {
        self.app
            .form
            .edit(|recipe| recipe.filters.get_mut(self.index).map(change).unwrap_or_default());
    }
}

fn filter(slot: Slot, column: String) -> AnyView {
    let (app, title) = (slot.app, format!("Rows by {column}"));
    // Whatever part of the filter is set stays on view, whatever this file's values are.
    let parts = move || {
        let (own, profile) = (slot.get(), app.source.profile(&column));
        let (kind, distinct) = profile.map_or((Kind::Text, 0), |it| (it.kind, it.distinct));
        let is_range = kind == Kind::Date || (kind == Kind::Number && distinct > FEW_NUMBERS);
        let has_list = !is_range || distinct <= FEW_NUMBERS || own.keep.len() + own.drop.len() > 0;
        (is_range || own.at_least.is_some() || own.at_most.is_some(), has_list)
    };
    let rule = keyed(parts, move |(has_range, has_list)| {
        view! { {has_range.then(|| range(slot))} {has_list.then(|| ticks(slot))} }.into_any()
    });
    let drops_missing = Signal::derive(move || slot.get().drop_missing);
    let missing = check(
        "Leave out missing values".into(),
        None,
        drops_missing,
        Box::new(move |is_on| slot.edit(|it| it.drop_missing = is_on)),
    );
    let remove = button("Remove this filter", "link", move || {
        app.form.edit(|recipe| drop(recipe.filters.remove(slot.index)))
    });
    let summary = view! { <p class="note">{move || format!("A row stays if {}.", slot.get().describe())}</p> }.into_any();
    group(title, vec![rule, summary, row(vec![missing, remove])])
}

fn range(slot: Slot) -> AnyView {
    let limit = move |label: &str, end: fn(&mut Filter) -> &mut Option<Scalar>| {
        slot.app.form.answers().text_field(
            label,
            "",
            move |r| written(end(&mut slot.of(r)).take()),
            move |r, text| {
                let limit = (!text.trim().is_empty()).then(|| Scalar::typed(text));
                r.filters
                    .get_mut(slot.index)
                    .into_iter()
                    .for_each(|filter| end(filter).clone_from(&limit));
                Ok(())
            },
        )
    };
    row(vec![
        limit("At least", |filter| &mut filter.at_least),
        limit("At most", |filter| &mut filter.at_most),
    ])
}

/// The ticks are saved as what the user said, so that a value that is new next time goes the right way.
fn ticks(slot: Slot) -> AnyView {
    let (app, first) = (slot.app, slot.get());
    let (keeps, search, found) = (
        RwSignal::new(first.drop.is_empty()),
        RwSignal::new(String::new()),
        RwSignal::new(Values::default()),
    );
    let read = Memo::new(move |_| app.form.answers().with(|recipe| recipe.read.clone()));
    follow(
        move || {
            Some((
                app.source.link(),
                ListValues { read: read.get(), column: first.column.clone(), search: search.get() },
            ))
        },
        move |values| found.set(values.unwrap_or_default()),
    );
    let meanings = options(&[("keep", "Keep only these"), ("drop", "Leave these out")]);
    let meaning = select(
        "The ticked values".into(),
        meanings,
        Signal::derive(move || if keeps.get() { "keep" } else { "drop" }.into()),
        Box::new(move |choice| {
            keeps.set(choice == "keep");
            slot.edit(|filter| std::mem::swap(&mut filter.keep, &mut filter.drop));
        }),
    );
    let value = move |(value, rows): (String, u32)| {
        let (label, key) = (format!("{value} ({})", grouped(rows.into())), fold(&value));
        let is_on = Signal::derive(move || {
            let Filter { keep, drop, .. } = slot.get();
            if keeps.get() { keep } else { drop }.iter().any(|it| fold(it) == key)
        });
        let set = move |is_on: bool| {
            slot.edit(|filter| {
                let list = if keeps.get_untracked() { &mut filter.keep } else { &mut filter.drop };
                list.retain(|other| fold(other) != fold(&value));
                list.extend(is_on.then(|| value.clone()));
            })
        };
        view! { <span class="chip">{check(label, None, is_on, Box::new(set))}</span> }
    };
    let list = keyed(
        move || found.get(),
        move |Values { commonest, others }| {
            let rest = (others > 0).then(|| {
                note(format!("Search for any of the {}.", counted(others as usize, "rarer value")))
            });
            view! { <div class="chips">{commonest.into_iter().map(value).collect_view()}</div> {rest} }.into_any()
        },
    );
    view! { {row(vec![meaning, live_field("Search the values", search)])} {list} }.into_any()
}
