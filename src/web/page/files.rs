//! Taking in data, recipes, reports and samples.

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::File;

use super::{
    browser,
    link::{Fault, Link, Outcome},
    progress::Phase,
    run,
    state::{App, OpenFile, Origin, Screen, describe},
    workers,
};
use crate::{
    base::Problem,
    recipe::Recipe,
    table::ReadOptions,
    web::protocol::{Export, Form, Reply, Request},
};

/// A sample whose full audit is estimated at more than this, on one core, opens with the quick look.
const QUICK_LOOK_FROM_SECONDS: f64 = 40.0;

impl App {
    /// As `attempt`, and Run audit waits for it.
    pub fn load(self, task: impl Future<Output = Outcome<()>> + 'static) {
        self.alert.set(None);
        self.loading.update(|count| *count += 1);
        self.attempt(async move {
            let outcome = task.await;
            self.loading.update(|count| *count -= 1);
            outcome
        });
    }

    /// Forgets the old file and everything that came of it.
    pub fn replace_file(self, data: JsValue, file: Option<OpenFile>) {
        run::clear(self);
        workers::open(data);
        self.setup.set(None);
        self.unreadable.set(None);
        self.file.set(file);
    }
}

pub fn open_data(app: App, data: JsValue, name: String) {
    app.holds_visitors_data.set_value(true);
    let is_awaited = app.recipe_awaits_file.get_value();
    let is_users = app.file.get_untracked().is_none_or(|old| old.origin == Origin::Visitor);
    if !is_awaited {
        // How the last file was laid out says nothing about this one.
        app.recipe.update(|recipe| {
            let ReadOptions { missing, columns, .. } = recipe.read.clone();
            (recipe.title, recipe.read) =
                (None, ReadOptions { missing, columns, ..ReadOptions::default() });
        });
    }
    app.replace_file(data, Some(OpenFile { name, origin: Origin::Visitor }));
    app.screen.set(Screen::Setup);
    let kept = app.recipe.get_untracked();
    app.load(async move {
        // An unreadable file is reported by the set-up page, and the settings stay.
        let Ok((Reply::Setup(setup), _)) =
            workers::ask(Request::Inspect(Recipe { read: kept.read.clone(), ..Recipe::default() }))
                .await
        else {
            return Ok(());
        };
        app.recipe_awaits_file.set_value(false);
        let is_here =
            |name: &String| setup.preview.columns.iter().any(|column| column.name == *name);
        let fits = kept.columns().iter().chain(kept.read.columns.keys()).all(is_here);
        if !is_awaited && (!fits || !is_users) && app.recipe.get_untracked() == kept {
            app.put_aside.set((is_users && !kept.columns().is_empty()).then_some(kept));
            app.set_recipe(Recipe::default());
        }
        Ok(())
    });
}

pub async fn recipe_from(call: impl Future<Output = Outcome>) -> Outcome<Recipe> {
    match call.await? {
        (Reply::Recipe(recipe), _) => Ok(*recipe),
        _ => Err(Fault::Stale),
    }
}

/// Asks again if a new data file took the worker away in the meantime.
pub async fn read_recipe(file: &JsValue) -> Outcome<Recipe> {
    loop {
        match recipe_from(workers::data().call(&Request::ReadRecipe, file)).await {
            Err(Fault::Stale) => {}
            settled => return settled,
        }
    }
}

pub fn open_recipe(app: App, file: JsValue) {
    app.holds_visitors_data
        .update_value(|holds| *holds |= wasm_bindgen::JsCast::is_instance_of::<File>(&file));
    app.load(async move {
        app.set_recipe(read_recipe(&file).await?);
        let has_file = app.file.get_untracked().is_some();
        app.recipe_awaits_file.set_value(!has_file || app.wants_another_file());
        app.put_aside.set(None);
        if has_file {
            app.screen.set(Screen::Setup);
        }
        Ok(())
    });
}

impl App {
    /// True while the open file is a sample, or has not been read: a recipe is then for another.
    fn wants_another_file(self) -> bool {
        self.unreadable.get_untracked().is_some()
            || self.file.get_untracked().is_some_and(|file| file.origin != Origin::Visitor)
    }
}

pub fn open_report(app: App, file: JsValue) {
    app.holds_visitors_data.set_value(true);
    app.load(async move {
        // A worker of its own checks the report, so that a bad one loses nothing.
        let checker = Link::start();
        let recipe = recipe_from(checker.call(&Request::OpenReport, &file)).await;
        checker.end(Fault::Stale);
        let recipe = recipe?;
        app.replace_file(JsValue::UNDEFINED, None);
        workers::keep_report(file);
        app.set_recipe(recipe.clone());
        app.recipe_awaits_file.set_value(true);
        app.ran.set(Some(recipe));
        app.phase.set(Phase::Complete);
        app.screen.set(Screen::Results);
        Ok(())
    });
}

/// A dropped file may be data, a recipe or a report.
pub fn open_any(app: App, file: File) {
    if !file.name().to_lowercase().ends_with(".json") {
        return open_data(app, file.clone().into(), file.name());
    }
    app.load(async move {
        let head = file.slice_with_i32_and_i32(0, 200).map(JsValue::from).unwrap_or_default();
        let open = if browser::text_of(&head).await.contains("\"version\"") {
            open_report
        } else {
            open_recipe
        };
        open(app, file.into());
        Ok(())
    });
}

/// Loads a sample and runs it, with these settings or else its own.
pub fn open_sample(app: App, name: &'static str, settings: Option<Recipe>) {
    run::clear(app);
    let epoch = app.epoch.get_untracked();
    app.load(async move {
        let data = browser::sample(name).await?;
        app.still(epoch)?;
        app.replace_file(data, Some(OpenFile { name: format!("{name}.csv"), origin: Origin::Sample(name) }));
        app.recipe_awaits_file.set_value(false);
        app.put_aside.set(None);
        app.screen.set(Screen::Results);
        let recipe = match settings {
            Some(recipe) => recipe,
            None => {
                let recipe = recipe_from(workers::ask(Request::BundledRecipe(name.into()))).await?;
                let (reply, _) = workers::ask(Request::Inspect(recipe.clone())).await?;
                let is_long = matches!(reply, Reply::Setup(setup) if setup.draft.seconds[0] > QUICK_LOOK_FROM_SECONDS);
                if is_long { recipe.quick_look() } else { recipe }
            }
        };
        app.set_recipe(recipe);
        run::start(app);
        Ok(())
    });
}

pub fn save(app: App, export: Export, name: String) {
    let is_report = matches!(export, Export::Report(Form::Json | Form::Html));
    let on_saved = is_report.then(|| Callback::new(move |()| app.unsaved.set(false)));
    save_from(app, &workers::data(), export, name, on_saved);
}

pub fn save_from(
    app: App,
    link: &Link,
    export: Export,
    name: String,
    on_saved: Option<Callback<()>>,
) {
    let file = link.call(&Request::Export(export), workers::NOTHING);
    app.attempt(async move {
        browser::download(&file.await?.1, &name)
            .ok_or_else(|| Problem::new("The browser refused the download."))?;
        on_saved.and_then(|callback| callback.try_run(()));
        Ok(())
    });
}

/// Keeps the preview and the balance in step with the settings, one request at a time.
pub fn follow_settings(app: App) {
    let (in_flight, again) = (StoredValue::new(false), Trigger::new());
    let inspected = StoredValue::new(None);
    Effect::new(move || {
        again.track();
        let (settings, file, loading) = (app.settings.get(), app.file.get(), app.loading.get());
        let is_current = app.setup.with(Option::is_some) || app.unreadable.with(Option::is_some);
        let is_known = is_current && inspected.with_value(|last| last.as_ref() == Some(&settings));
        if file.is_none()
            || loading > 0
            || app.screen.get() != Screen::Setup
            || in_flight.get_value()
            || is_known
        {
            return;
        }
        in_flight.set_value(true);
        leptos::task::spawn_local(async move {
            match workers::ask(Request::Inspect(settings.clone())).await.map_err(describe) {
                Ok((Reply::Setup(setup), _)) => {
                    app.setup.set(Some(*setup));
                    app.unreadable.set(None);
                }
                Err(Some(problem)) => app.unreadable.set(Some(problem)),
                _ => {}
            }
            inspected.set_value(Some(settings));
            in_flight.set_value(false);
            again.notify();
        });
    });
}
