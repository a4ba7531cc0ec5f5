//! Back and Forward. The address names a screen, a view, a lesson or a sample, and nothing of a user's file.

use leptos::{ev, prelude::*};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use crate::{
    present::{lessons::Lesson, views::View},
    web::browser,
    web::state::{App, navigation::Screen, samples::Sample},
};

pub fn fragment() -> Option<UrlSearchParams> {
    UrlSearchParams::new_with_str(window().location().hash().ok()?.trim_start_matches('#')).ok()
}

/// The place that the page wrote into this entry of the history. A link's entry has none at first.
pub fn own_entry() -> Option<UrlSearchParams> {
    UrlSearchParams::new_with_str(&window().history().ok()?.state().ok()?.as_string()?).ok()
}

fn place(app: App) -> String {
    let sample = app.source.sample().map(|name| format!("sample={name}&")).unwrap_or_default();
    match app.navigation.screen() {
        Screen::Start => String::new(),
        Screen::Study => "view=study".into(),
        Screen::Lesson(lesson) => format!("lesson={}", lesson.text().key),
        Screen::Setup => format!("{sample}view=setup"),
        Screen::Results => format!("{sample}view={}", app.navigation.view().label().to_lowercase()),
    }
}

/// A link's settings stay in the address for as long as its sample does.
fn address(place: &str) -> Option<String> {
    let (old, new) = (fragment()?, UrlSearchParams::new_with_str(place).ok()?);
    let is_same_sample = old.get("sample").is_some_and(|name| Some(name) == new.get("sample"));
    for key in ["workers", "compact"].into_iter().chain(is_same_sample.then_some("recipe")) {
        old.get(key).into_iter().for_each(|value| new.set(key, &value));
    }
    Some(format!("#{}", String::from(new.to_string())))
}

/// `has_arrived` is set when the browser, and not the page, has changed the entry.
pub fn keep(app: App, has_arrived: RwSignal<bool>) {
    // A frame shares its host's Back button.
    if browser::is_framed() {
        return;
    }
    Effect::new(move |recorded: Option<Option<String>>| {
        let (place, recorded, history) = (place(app), recorded.flatten(), window().history().ok()?);
        let is_arrival = has_arrived.get();
        if app.alerts.is_loading() {
            return recorded;
        }
        let state = JsValue::from(&place);
        if is_arrival {
            has_arrived.update_untracked(|it| *it = false);
            history.replace_state(&state, "").ok();
        } else if recorded.as_ref() != Some(&place) {
            history.push_state_with_url(&state, "", address(&place).as_deref()).ok();
        }
        Some(place)
    });
    window_event_listener(ev::popstate, move |_| {
        if let Some(entry) = own_entry() {
            has_arrived.set(true);
            return_to(app, &entry);
        }
    });
}

fn return_to(app: App, entry: &UrlSearchParams) {
    let (view, sample) = (
        entry.get("view"),
        entry.get("sample").and_then(|name| Sample::named(&name)).map(|it| it.name),
    );
    let lesson =
        entry.get("lesson").and_then(|key| Lesson::ALL.iter().find(|it| it.text().key == key));
    let screen = match (lesson, view.as_deref()) {
        (Some(&lesson), _) => return app.navigation.show(Screen::Lesson(lesson)),
        (None, None) => return app.navigation.show(Screen::Start),
        (None, Some("study")) => return app.navigation.show(Screen::Study),
        (None, Some("setup")) => Screen::Setup,
        (None, Some(_)) => Screen::Results,
    };
    view.and_then(|name| View::named(&name))
        .into_iter()
        .for_each(|view| app.navigation.choose_view(view));
    match (app.history.place_of(sample), sample) {
        _ if sample == app.source.sample() && (app.source.is_open() || app.audit.has_results()) => {
            let has_screen = if screen == Screen::Setup {
                app.source.is_open()
            } else {
                app.audit.has_results()
            };
            if has_screen {
                app.navigation.show(screen);
            }
        }
        (Some(place), _) => app.go_back_to(place),
        (None, Some(name)) => app.open_sample(name, None),
        (None, None) => app.navigation.show(Screen::Start),
    }
}
