//! Links. Everything that one says is in its fragment, which no server sees.

use leptos::{ev, prelude::*};
use web_sys::UrlSearchParams;

use super::{
    blocks::list,
    browser,
    fields::{button, keyed, note, nothing},
    files,
    link::Outcome,
    start::SAMPLES,
    state::{App, Origin, Screen},
    workers,
};
use crate::{
    base::Problem,
    present::{lessons::Lesson, views::View},
    recipe::Recipe,
    web::protocol::{Export, Request},
};

/// Any other key in a fragment is a selector's.
const KEYS: [&str; 6] = ["sample", "recipe", "view", "compact", "workers", "lesson"];

pub fn view_named(name: &str) -> Option<View> {
    View::ALL.iter().copied().find(|view| view.label().eq_ignore_ascii_case(name))
}

pub fn follow_address(app: App) {
    obey_fragment(app);
    window_event_listener(ev::hashchange, move |_| _ = obey_fragment(app));
}

fn obey_fragment(app: App) -> Option<()> {
    let fragment =
        UrlSearchParams::new_with_str(window().location().hash().ok()?.trim_start_matches('#'))
            .ok()?;
    app.compact.set(fragment.get("compact").is_some_and(|value| value != "0"));
    if let Some(size) = fragment.get("workers").and_then(|size| size.parse::<usize>().ok()) {
        app.pool_size.set(size.clamp(1, 32));
    }
    if let Some(key) = fragment.get("lesson") {
        let lesson = Lesson::ALL.into_iter().find(|lesson| lesson.text().key == key);
        app.alert.set(lesson.is_none().then(|| {
            Problem::new(format!("The link names a lesson, “{key}”, that Evenhand does not have."))
        }));
        return lesson.map(|lesson| app.screen.set(Screen::Lesson(lesson)));
    }
    if fragment.get("view").is_some_and(|name| name == "study") {
        app.screen.set(Screen::Study);
        return None;
    }
    app.view.set(fragment.get("view").and_then(|name| view_named(&name)).unwrap_or(View::Findings));
    let keys = fragment
        .keys()
        .into_iter()
        .filter_map(|key| key.ok()?.as_string())
        .filter(|key| !KEYS.contains(&key.as_str()));
    app.selection.set(keys.filter_map(|key| Some((key.clone(), fragment.get(&key)?))).collect());
    let recipe = fragment.get("recipe").map(|json| browser::file_of(&json));
    let Some(name) = fragment.get("sample") else {
        return recipe.map(|recipe| files::open_recipe(app, recipe));
    };
    app.load(async move {
        let sample = SAMPLES.iter().find(|sample| sample.name == name);
        let sample = sample.ok_or_else(|| {
            Problem::new(format!("The link names a sample, “{name}”, that Evenhand does not have."))
        })?;
        let settings = match recipe {
            Some(recipe) => Some(files::read_recipe(&recipe).await?),
            None => None,
        };
        files::open_sample(app, sample.name, settings);
        Ok(())
    });
    Some(())
}

pub fn address(fragment: &str) -> String {
    format!(
        "{}#{fragment}",
        window().location().href().unwrap_or_default().split('#').next().unwrap_or_default()
    )
}

/// A link and a snippet for it, ready to copy.
pub fn snippets(link: String, can_be_compact: bool) -> AnyView {
    let source = html_escape::encode_double_quoted_attribute(&link).into_owned()
        + if can_be_compact { "&amp;compact=1" } else { "" };
    let frame = format!(
        "<iframe src=\"{source}\" title=\"Evenhand\" width=\"100%\" height=\"720\" style=\"border:0\"></iframe>"
    );
    let field = |label: &'static str, id: &'static str, text: String| {
        let select =
            |event: web_sys::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
        view! { <div class="field wide"><label for=id>{label}</label><input id=id type="text" readonly value=text on:focus=select /></div> }
    };
    view! { {field("Link", "share-link", link)} {field("Embed code", "share-frame", frame)} }
        .into_any()
}

async fn link(app: App, mut recipe: Recipe, sample: Option<&str>) -> Outcome<String> {
    if recipe.mitigation.methods.is_empty() {
        let explored = app.mitigation.get_untracked();
        (recipe.mitigation.break_even, recipe.mitigation.tolerance) =
            (explored.break_even, explored.tolerance);
    }
    let (_, json) = workers::ask(Request::Export(Export::BriefRecipe(recipe))).await?;
    let mut parts: Vec<(String, String)> =
        sample.map(|name| ("sample".into(), name.into())).into_iter().collect();
    parts.push(("view".into(), app.view.get_untracked().label().to_lowercase()));
    // A selector's value can be a class from the user's file.
    parts.extend(app.selection.get_untracked().into_iter().filter(|_| sample.is_some()));
    parts.push(("recipe".into(), browser::text_of(&json).await));
    let encoded = parts.iter().map(|(key, value)| {
        format!("{}={}", js_sys::encode_uri_component(key), js_sys::encode_uri_component(value))
    });
    Ok(address(&encoded.collect::<Vec<_>>().join("&")))
}

pub fn panel(app: App) -> AnyView {
    let sample = move || {
        app.file
            .get()
            .and_then(|file| if let Origin::Sample(name) = file.origin { Some(name) } else { None })
    };
    keyed(
        move || (app.ran.get(), sample(), app.view.get(), app.selection.get()),
        move |(recipe, sample, ..)| {
            let Some(recipe) = recipe else { return nothing() };
            let (made, words) = (RwSignal::new(None), recipe.users_words());
            let make = move || {
                let recipe = recipe.clone();
                app.attempt(async move {
                    link(app, recipe, sample).await.map(|link| drop(made.try_set(Some(link))))
                });
            };
            let consent = match sample {
            Some(_) => {
                make();
                note("The link opens this sample with these settings, at this view.")
            }
            None => view! {
                <p>"A link carries the settings only, and no rows. These names and values from your file are part of the settings:"</p>
                {list(words)}
                {button("Make the link", "", make)}
            }
            .into_any(),
        };
            view! { {consent} {move || made.get().map(|link| snippets(link, sample.is_some()))} }
                .into_any()
        },
    )
}
