//! Back, Forward and a reload. The address says where the user is, and nothing of a user's file:
//! for such a file, the selectors of each entry of the history are kept in memory alone.

use std::{collections::BTreeMap, time::Duration};

use leptos::{ev, prelude::*};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use crate::{
    present::{blocks::Selection, lessons::Lesson, tabs::View},
    protocol::requests::BriefRecipe,
    web::{
        browser,
        state::{
            App,
            navigation::{Place, Screen},
            samples::Sample,
        },
        transport::host::Scroll,
        widgets::asking::follow,
    },
};

/// Any other key in a fragment is a selector's.
const KEYS: [&str; 6] = ["sample", "recipe", "view", "compact", "workers", "lesson"];
/// Browsers ignore a page that rewrites its entry too often, as a drag would.
const PAUSE: Duration = Duration::from_millis(200);

type Parts = Vec<(String, String)>;

pub fn fragment() -> Option<UrlSearchParams> {
    UrlSearchParams::new_with_str(window().location().hash().ok()?.trim_start_matches('#')).ok()
}

pub fn choices_in(fragment: &UrlSearchParams) -> Selection {
    let keys = fragment.keys().into_iter().filter_map(|key| key.ok()?.as_string());
    keys.filter(|key| !KEYS.contains(&key.as_str()))
        .filter_map(|key| Some((key.clone(), fragment.get(&key)?)))
        .collect()
}

/// What the page wrote into this entry of the history. A link's entry has nothing at first.
pub fn own_entry() -> Option<UrlSearchParams> {
    UrlSearchParams::new_with_str(&window().history().ok()?.state().ok()?.as_string()?).ok()
}

/// A change in these is a new entry.
fn stop(app: App) -> Parts {
    let part = |key: &str, value: &str| (key.to_owned(), value.to_owned());
    let in_file = |view: &str| {
        app.source
            .sample()
            .map(|name| part("sample", name))
            .into_iter()
            .chain([part("view", view)])
            .collect()
    };
    match app.navigation.screen() {
        Screen::Start => Vec::new(),
        Screen::Study => vec![part("view", "study")],
        Screen::Lesson(lesson) => vec![part("lesson", lesson.text().key)],
        Screen::Setup => in_file("setup"),
        Screen::Results => in_file(&app.navigation.view().label().to_lowercase()),
    }
}

fn choices(app: App) -> Selection {
    match app.navigation.screen() {
        Screen::Lesson(_) => app.navigation.lesson_choices().get(),
        Screen::Results => app.navigation.selection().get(),
        Screen::Start | Screen::Study | Screen::Setup => Selection::new(),
    }
}

#[derive(Clone, Copy)]
struct Trail {
    app: App,
    /// The name of the entry that the user is at.
    entry: StoredValue<String>,
    choices: StoredValue<BTreeMap<String, Selection>>,
    /// A sample's settings, once they are not its own.
    recipe: RwSignal<Option<String>>,
    pause: StoredValue<Option<TimeoutHandle>>,
}

impl Trail {
    /// The entry's state, and its address.
    fn write(self) -> Option<(JsValue, String)> {
        let (app, old) = (self.app, fragment()?);
        let mut state = stop(app);
        let mut address = state.clone();
        let is_sample = state.iter().any(|(key, _)| key == "sample");
        if is_sample || matches!(app.navigation.screen(), Screen::Lesson(_)) {
            address.extend(choices(app));
        }
        let linked =
            old.get("recipe").filter(|_| old.get("sample").as_deref() == app.source.sample());
        address.extend(
            self.recipe.get().or(linked).filter(|_| is_sample).map(|json| ("recipe".into(), json)),
        );
        address.extend(
            ["workers", "compact"].into_iter().filter_map(|key| Some((key.into(), old.get(key)?))),
        );
        let focus = document().active_element().map(|it| it.id()).unwrap_or_default();
        let top = window().scroll_y().ok()?.to_string();
        state.extend(
            [("entry", self.entry.get_value()), ("top", top), ("focus", focus)]
                .map(|(key, value)| (key.into(), value)),
        );
        Some((browser::fragment_of(&state).into(), format!("#{}", browser::fragment_of(&address))))
    }

    fn rewrite(self) {
        // A link that has yet to be followed, or whose settings wait for a file, keeps its address.
        let is_settled = untrack(|| {
            !self.app.alerts.is_loading()
                && own_entry().is_some()
                && self.app.navigation.screen() != Screen::Start
        });
        if let Some(((state, address), history)) =
            untrack(|| self.write()).zip(window().history().ok()).filter(|_| is_settled)
        {
            history.replace_state_with_url(&state, "", Some(&address)).ok();
        }
    }

    fn rewrite_soon(self) {
        let next = set_timeout_with_handle(move || self.rewrite(), PAUSE).ok();
        std::mem::replace(&mut *self.pause.write_value(), next)
            .into_iter()
            .for_each(|earlier| earlier.clear());
    }

    fn follow_recipe(self) {
        let app = self.app;
        let changed = Memo::new(move |before: Option<&Option<_>>| {
            let sample = app.source.sample()?;
            let was_changed =
                before.is_some_and(|it| it.as_ref().is_some_and(|(name, _)| *name == sample));
            app.audit
                .recipe_to_share()
                .filter(|_| was_changed || app.form.is_unsaved())
                .map(|recipe| (sample, recipe))
        });
        let question = move || {
            let changed = changed.get();
            if changed.is_none() {
                self.recipe.set(None);
            }
            changed.map(|(_, recipe)| (app.source.link(), BriefRecipe { recipe }))
        };
        follow(question, move |json| self.recipe.set(json.ok()));
    }
}

fn fresh_name() -> String {
    js_sys::Math::random().to_string()
}

/// `has_arrived` is set when the browser, and not the page, has changed the entry.
pub fn keep(app: App, has_arrived: RwSignal<bool>) {
    // A frame shares its host's Back button.
    if browser::is_framed() {
        return;
    }
    let trail = Trail {
        app,
        entry: StoredValue::new(String::new()),
        choices: StoredValue::default(),
        recipe: RwSignal::new(None),
        pause: StoredValue::new(None),
    };
    own_entry().iter().for_each(|entry| resume(app, entry));
    trail.follow_recipe();
    Effect::new(move |recorded: Option<Option<Parts>>| {
        let (stop, recorded, history) = (stop(app), recorded.flatten(), window().history().ok()?);
        let (is_arrival, choices) = (has_arrived.get(), choices(app));
        trail.recipe.track();
        if app.alerts.is_loading() {
            return recorded;
        }
        if is_arrival {
            has_arrived.update_untracked(|it| *it = false);
            trail
                .entry
                .set_value(own_entry().and_then(|it| it.get("entry")).unwrap_or_else(fresh_name));
            history.replace_state(&untrack(|| trail.write())?.0, "").ok();
        } else if recorded.as_ref() != Some(&stop) {
            trail.entry.set_value(fresh_name());
            let (state, address) = untrack(|| trail.write())?;
            history.push_state_with_url(&state, "", Some(&address)).ok();
        } else {
            trail.rewrite_soon();
        }
        trail.choices.write_value().insert(trail.entry.get_value(), choices);
        Some(stop)
    });
    window_event_listener(ev::scroll, move |_| trail.rewrite_soon());
    window_event_listener(ev::focusin, move |_| trail.rewrite_soon());
    window_event_listener(ev::beforeunload, move |_| trail.rewrite());
    window_event_listener(ev::popstate, move |_| {
        if let Some(entry) = own_entry() {
            let kept = entry
                .get("entry")
                .and_then(|name| trail.choices.with_value(|all| all.get(&name).cloned()));
            has_arrived.set(true);
            return_to(
                app,
                &entry,
                kept.or_else(|| fragment().as_ref().map(choices_in)).unwrap_or_default(),
            );
            resume(app, &entry);
        }
    });
}

/// The scroll and the focus, once the results are drawn.
fn resume(app: App, entry: &UrlSearchParams) {
    let top = entry
        .get("top")
        .and_then(|top| top.parse().ok())
        .filter(|_| entry.get("view").is_some_and(|name| View::named(&name).is_some()));
    if let Some((focus, top)) = entry.get("focus").zip(top) {
        app.navigation.resume_at(focus, Scroll::To(top));
    }
}

fn return_to(app: App, entry: &UrlSearchParams, selection: Selection) {
    let view = entry.get("view");
    let sample = entry.get("sample").and_then(|name| Sample::named(&name)).map(|it| it.name);
    let lesson =
        entry.get("lesson").and_then(|key| Lesson::ALL.iter().find(|it| it.text().key == key));
    let screen = match (lesson, view.as_deref()) {
        (Some(&lesson), _) => return app.navigation.begin_lesson(lesson, selection),
        (None, None) => return app.navigation.show(Screen::Start),
        (None, Some("study")) => return app.navigation.show(Screen::Study),
        (None, Some("setup")) => Screen::Setup,
        (None, Some(_)) => Screen::Results,
    };
    let place = view.and_then(|name| View::named(&name)).map(|view| Place { view, selection });
    let is_open =
        sample == app.source.sample() && (app.source.is_open() || app.audit.has_results());
    if let Some(earlier) = app.history.place_of(sample).filter(|_| !is_open) {
        return app.go_back_to(earlier, place);
    }
    place.into_iter().for_each(|place| app.navigation.return_to(place));
    let has_screen =
        if screen == Screen::Setup { app.source.is_open() } else { app.audit.has_results() };
    match sample {
        _ if is_open && has_screen => app.navigation.show(screen),
        _ if is_open => {}
        Some(name) => app.open_sample(
            name,
            fragment().and_then(|it| it.get("recipe")).map(|json| browser::file_of(&json)),
        ),
        None => app.navigation.show(Screen::Start),
    }
}
