//! Links. Everything that one says is in its fragment, which no server sees.

use leptos::{ev, prelude::*};
use web_sys::UrlSearchParams;

use super::trail;
use crate::{
    base::Problem,
    present::{lessons::Lesson, tabs::View},
    web::{
        browser,
        state::{App, navigation::Screen, samples::Sample},
    },
};

pub fn follow(app: App) {
    let has_arrived = RwSignal::new(true);
    let obey = move || {
        has_arrived.set(true);
        if let Some(problem) =
            trail::fragment().and_then(|fragment| obey_fragment(app, &fragment).err())
        {
            app.alerts.raise(problem);
        }
    };
    untrack(obey);
    window_event_listener(ev::hashchange, move |_| {
        if trail::own_entry().is_none() {
            obey();
        }
    });
    trail::keep(app, has_arrived);
}

fn obey_fragment(app: App, fragment: &UrlSearchParams) -> Result<(), Problem> {
    let unknown = |what: &str, name: &str| {
        Problem::new(format!("The link names a {what}, “{name}”, that Evenhand does not have."))
    };
    let navigation = app.navigation;
    navigation.set_compact(fragment.get("compact").is_some_and(|value| value != "0"));
    if let Some(size) = fragment.get("workers").and_then(|size| size.parse::<usize>().ok()) {
        app.set_pool_size(size.clamp(1, 32));
    }
    if let Some(key) = fragment.get("lesson") {
        let lesson = Lesson::ALL.iter().find(|lesson| lesson.text().key == key);
        app.alerts.clear();
        navigation.lesson_choices().set(trail::choices_in(fragment));
        navigation.switch_to(Screen::Lesson(*lesson.ok_or_else(|| unknown("lesson", &key))?));
        return Ok(());
    }
    if fragment.get("view").is_some_and(|name| name == "study") {
        navigation.switch_to(Screen::Study);
        return Ok(());
    }
    navigation.choose_view(
        fragment.get("view").and_then(|name| View::named(&name)).unwrap_or(View::Findings),
    );
    navigation.selection().set(trail::choices_in(fragment));
    let recipe = fragment.get("recipe").map(|json| browser::file_of(&json));
    match fragment.get("sample") {
        Some(name) => app.open_sample(
            Sample::named(&name).ok_or_else(|| unknown("sample", &name))?.name,
            recipe,
        ),
        None => recipe.into_iter().for_each(|recipe| app.open_linked_recipe(recipe)),
    }
    Ok(())
}
