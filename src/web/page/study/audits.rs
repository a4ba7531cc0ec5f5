//! The study's audits: those that are finished, and those that are waiting to be run.

use std::collections::VecDeque;

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::File;

use crate::{
    analysis::study::Settings,
    base::Problem,
    present::blocks::Selection,
    recipe::Recipe,
    web::{
        page::{
            browser,
            files::recipe_from,
            link::{Fault, Link, Outcome},
            progress::{Meter, Phase},
            start::SAMPLES,
            state::App,
            workers::{self, NOTHING, Team},
        },
        protocol::{Export, Form, Reply, Request},
    },
};

/// What an audit of given decisions counts for on the progress bar.
const LEAST_SECONDS: f64 = 0.5;

#[derive(Clone)]
struct Waiting {
    file: JsValue,
    recipe: Recipe,
    seconds: f64,
    /// The worker that holds its half-finished audit.
    runner: Option<Link>,
}

#[derive(Clone, Copy)]
pub struct Audits {
    /// Each finished report's name. `reports` has their files, so that a failed worker loses none.
    pub names: RwSignal<Vec<String>>,
    reports: StoredValue<Vec<JsValue>, LocalStorage>,
    shelf: StoredValue<Option<Link>, LocalStorage>,
    waiting: StoredValue<VecDeque<Waiting>, LocalStorage>,
    pub current: RwSignal<String>,
    pub phase: RwSignal<Phase>,
    pub meter: Meter,
    turn: StoredValue<u32>,
    pub unsaved: RwSignal<bool>,
    pub settings: RwSignal<Settings>,
    pub view: RwSignal<&'static str>,
    pub selection: RwSignal<Selection>,
}

impl Audits {
    pub fn new() -> Self {
        Self {
            names: RwSignal::new(Vec::new()),
            reports: StoredValue::new_local(Vec::new()),
            shelf: StoredValue::new_local(None),
            waiting: StoredValue::new_local(VecDeque::new()),
            current: RwSignal::new(String::new()),
            phase: RwSignal::new(Phase::Idle),
            meter: Meter::new(),
            turn: StoredValue::new(0),
            unsaved: RwSignal::new(false),
            settings: RwSignal::new(Settings::default()),
            view: RwSignal::new(crate::present::views::study::NAMES[0]),
            selection: RwSignal::new(Selection::new()),
        }
    }

    /// The worker that holds every finished report, replaced if the last one has ended.
    pub fn shelf(self) -> Link {
        if let Some(link) = self.shelf.get_value().filter(|link| !link.has_ended()) {
            return link;
        }
        let link = Link::start();
        for (name, report) in self.names.get_untracked().into_iter().zip(self.reports.get_value()) {
            drop(link.call(&Request::Shelve(name), &report));
        }
        self.shelf.set_value(Some(link.clone()));
        link
    }

    pub async fn add_report(self, name: String, report: JsValue) -> Outcome<()> {
        loop {
            match self.shelf().call(&Request::Shelve(name.clone()), &report).await {
                // Another report was removed meanwhile.
                Err(Fault::Stale) => {}
                Err(Fault::Refused(problem)) => {
                    return Err(Problem::new(format!("{name}: {}", problem.message)).into());
                }
                settled => break settled.map(drop)?,
            }
        }
        self.reports.update_value(|reports| reports.push(report));
        self.names.update(|names| names.push(name));
        Ok(())
    }

    pub fn remove(self, name: &str) {
        let Some(place) = self.names.with_untracked(|names| names.iter().position(|it| it == name))
        else {
            return;
        };
        self.shelf.get_value().into_iter().for_each(|link| link.end(Fault::Stale));
        self.reports.update_value(|reports| drop(reports.remove(place)));
        self.names.update(|names| drop(names.remove(place)));
    }

    /// A saved report, or the data file of one of the thesis's datasets.
    pub fn add_file(self, app: App, file: File) {
        app.holds_visitors_data.set_value(true);
        app.load(async move {
            let name = file.name();
            if name.to_lowercase().ends_with(".json") {
                return self.add_report(name[..name.len() - 5].into(), file.into()).await;
            }
            let link = Link::on(&file);
            let queued = async {
                let Reply::Setup(setup) = link.call(&Request::Inspect(Recipe::default()), NOTHING).await?.0 else { return Ok(()) };
                let unknown = || Problem::new(format!("“{name}” is none of the thesis's datasets. Audit it first, then add that audit here."));
                self.enqueue(&link, file.into(), setup.preview.known_recipe.ok_or_else(unknown)?).await
            };
            let queued = queued.await;
            link.end(Fault::Stale);
            queued.map(|()| self.resume(app))
        });
    }

    pub fn run_samples(self, app: App, is_quick: bool) {
        self.cancel();
        self.waiting
            .try_update_value(std::mem::take)
            .into_iter()
            .flatten()
            .filter_map(|it| it.runner)
            .for_each(|link| link.end(Fault::Stale));
        let (turn, link) = (self.turn.get_value(), Link::start());
        self.phase.set(Phase::Running);
        self.meter.start_from(0.0);
        leptos::task::spawn_local(async move {
            let queued = async {
                for sample in SAMPLES.iter().filter(|sample| sample.is_in_thesis()) {
                    let file = browser::sample(sample.name).await?;
                    drop(link.call(&Request::Open, &file));
                    let recipe = recipe_from(
                        link.call(&Request::BundledRecipe(sample.name.into()), NOTHING),
                    )
                    .await?;
                    self.enqueue(&link, file, if is_quick { recipe.quick_look() } else { recipe })
                        .await?;
                }
                Ok(())
            };
            let queued = queued.await;
            link.end(Fault::Stale);
            match queued {
                _ if self.turn.get_value() != turn => {}
                Ok(()) => self.resume(app),
                failed => self.phase.set(Phase::after(failed)),
            }
        });
    }

    /// The shortest go first, so that results fill in soon. `link` has the file open.
    async fn enqueue(self, link: &Link, file: JsValue, recipe: Recipe) -> Outcome<()> {
        // A study reads neither proxies nor hidden subgroups.
        let recipe = Recipe { explore: false, ..recipe };
        let Reply::Setup(setup) = link.call(&Request::Inspect(recipe.clone()), NOTHING).await?.0
        else {
            return Ok(());
        };
        setup.draft.problem.map_or(Ok(()), Err)?;
        let seconds = setup.draft.seconds[0].max(LEAST_SECONDS);
        self.waiting.update_value(|waiting| {
            let place =
                waiting.iter().position(|other| other.runner.is_none() && other.seconds > seconds);
            waiting.insert(
                place.unwrap_or(waiting.len()),
                Waiting { file, recipe, seconds, runner: None },
            );
        });
        Ok(())
    }

    pub fn cancel(self) {
        workers::end_pool(Team::Study);
        self.turn.update_value(|turn| *turn += 1);
        self.phase.set(Phase::Cancelled);
    }

    pub fn resume(self, app: App) {
        self.cancel();
        self.phase.set(Phase::Running);
        self.meter.start_from(0.0);
        let turn = self.turn.get_value();
        leptos::task::spawn_local(async move {
            let outcome = self.work(app, turn).await;
            if self.turn.get_value() == turn {
                self.phase.set(Phase::after(outcome));
            }
        });
    }

    async fn work(self, app: App, turn: u32) -> Outcome<()> {
        let still = move || if self.turn.get_value() == turn { Ok(()) } else { Err(Fault::Stale) };
        let (total, mut done) =
            (self.waiting.with_value(|all| all.iter().map(|it| it.seconds).sum::<f64>()), 0.0);
        while let Some(Waiting { file, recipe, seconds, runner }) =
            self.waiting.with_value(|all| all.front().cloned())
        {
            let title = recipe.title.clone().unwrap_or_default();
            self.current.set(title.clone());
            let (link, first) = match runner.filter(|link| !link.has_ended()) {
                Some(link) => (link, Request::Resume),
                None => (Link::on(&file), Request::Start(recipe)),
            };
            self.waiting.update_value(|all| all[0].runner = Some(link.clone()));
            let started = link.call(&first, NOTHING).await?;
            still()?;
            let on_status = Box::new(move |status: crate::web::protocol::Status| {
                self.meter.advance((done + seconds * status.progress) / total)
            });
            workers::run_jobs(
                Team::Study,
                &link,
                started,
                app.pool_size.get_untracked(),
                on_status,
            )
            .await?;
            let (_, report) =
                link.call(&Request::Export(Export::Report(Form::Json)), NOTHING).await?;
            still()?;
            link.end(Fault::Stale);
            self.waiting.update_value(|all| drop(all.pop_front()));
            self.remove(&title);
            self.add_report(title, report).await?;
            self.unsaved.set(true);
            still()?;
            done += seconds;
        }
        Ok(())
    }
}
