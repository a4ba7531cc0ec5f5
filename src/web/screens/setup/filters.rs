//! Row filters.

use leptos::prelude::*;

use crate::{
    base::Scalar,
    recipe::{Filter, Recipe},
    web::{
        state::App,
        widgets::fields::{button, group, keyed, row, select, toggle, written},
    },
};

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
        let each =
            columns.into_iter().enumerate().map(|(index, column)| filter(app, index, column));
        let adder = select(
            "Add a filter on".into(),
            app.column_options("Choose…"),
            Signal::stored(String::new()),
            Box::new(add),
        );
        view! { <div class="inset">{each.collect_view()} {row(vec![adder])}</div> }.into_any()
    })
}

fn filter(app: App, index: usize, column: String) -> AnyView {
    let own = move |recipe: &Recipe| recipe.filters.get(index).cloned().unwrap_or_default();
    let change = move |recipe: &mut Recipe, change: &dyn Fn(&mut Filter)| {
        recipe.filters.get_mut(index).into_iter().for_each(change)
    };
    let limit = move |label: &str, end: fn(&mut Filter) -> &mut Option<Scalar>| {
        app.form.answers().text_field(
            label,
            "",
            move |r| written(end(&mut own(r)).take()),
            move |r, text| {
                change(r, &|filter| {
                    *end(filter) = (!text.trim().is_empty()).then(|| Scalar::typed(text))
                });
                Ok(())
            },
        )
    };
    let value = move |(value, _): (String, u32)| {
        let [read, write] = [value.clone(), value.clone()];
        let stays = move |filter: Filter| {
            !filter.drop.contains(&read) && (filter.keep.is_empty() || filter.keep.contains(&read))
        };
        app.form.answers().check_field(
            value,
            move |r| stays(own(r)),
            move |r, is_on| {
                change(r, &|filter| {
                    if is_on && !filter.keep.is_empty() {
                        toggle(&mut filter.keep, write.clone(), true);
                    }
                    toggle(&mut filter.drop, write.clone(), !is_on);
                });
            },
        )
    };
    let title = format!("Keep rows where {column} is");
    let rule = keyed(
        move || app.source.profile(&column),
        move |profile| match profile {
            Some(profile) if profile.range.is_none() || profile.distinct <= 6 => {
                row(profile.values.into_iter().map(value).collect())
            }
            _ => row(vec![
                limit("At least", |filter| &mut filter.at_least),
                limit("At most", |filter| &mut filter.at_most),
            ]),
        },
    );
    let missing = app.form.answers().check_field(
        "Leave out missing values",
        move |r| own(r).drop_missing,
        move |r, is_on| change(r, &|filter| filter.drop_missing = is_on),
    );
    let remove = button("Remove this filter", "link", move || {
        app.form.edit(|recipe| drop(recipe.filters.remove(index)))
    });
    group(title, vec![rule, row(vec![missing, remove])])
}
