//! Each class beside its category under Local Law 144.

use leptos::prelude::*;
use strum::VariantArray;

use crate::{
    base::vocabulary::declines,
    recipe::categories::Category,
    web::{
        state::App,
        widgets::fields::{group, keyed, note, row},
    },
};

const MOST_CLASSES: u32 = 30;

pub fn placing(app: App) -> AnyView {
    let attributes = move || {
        let names = app
            .form
            .answers()
            .with(|recipe| recipe.protected.iter().map(|it| it.column.clone()).collect::<Vec<_>>());
        let profiles = names
            .iter()
            .filter_map(|name| app.source.profile(name))
            .filter(|it| it.distinct <= MOST_CLASSES);
        profiles
            .map(|it| (it.name, it.values.into_iter().map(|(value, _)| value).collect::<Vec<_>>()))
            .collect::<Vec<_>>()
    };
    let of_attribute = move |(name, classes): (String, Vec<String>)| {
        group(
            name.clone(),
            vec![row(classes.into_iter().map(|class| field(app, name.clone(), class)).collect())],
        )
    };
    vec![
        note("The summary counts people by the rule's categories. Race and ethnicity may be one column or two; a Hispanic person is of that category, whatever their race."),
        keyed(attributes, move |all| all.into_iter().map(of_attribute).collect_view().into_any()),
    ].into_any()
}

fn field(app: App, attribute: String, class: String) -> AnyView {
    let usual = Category::named_by(&class).map_or(
        if declines(&class) { "Unknown" } else { "As its name suggests, if it does" },
        Category::label,
    );
    let all = Category::VARIANTS.iter().map(|it| (<&str>::from(it).into(), it.label().into()));
    let options = Signal::stored([(String::new(), usual.into())].into_iter().chain(all).collect());
    let (own_attribute, own_class) = (attribute.clone(), class.clone());
    app.form.answers().select_field(
        format!("Category of “{class}”"),
        options,
        move |recipe| {
            recipe
                .attribute(&own_attribute)
                .categories
                .get(&own_class)
                .map(<&str>::from)
                .unwrap_or_default()
                .into()
        },
        move |recipe, chosen| {
            for own in recipe.protected.iter_mut().filter(|it| it.column == attribute) {
                own.categories.remove(&class);
                own.categories.extend(chosen.parse().map(|category| (class.clone(), category)));
            }
        },
    )
}
