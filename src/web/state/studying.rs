//! The study's audits: those that are finished, and those that are still to be run.

use std::collections::VecDeque;

use futures::FutureExt;
use reactive_graph::{
    owner::{LocalStorage, StoredValue},
    prelude::*,
    signal::RwSignal,
};

use super::{
    activity::{Activity, Phase},
    alerts::{Alerts, Editable},
    auditing::report_from,
    samples::SAMPLES,
};
use crate::{
    base::Problem,
    exchange::study::Settings,
    present::{blocks::Selection, tabs::StudyView},
    protocol::requests::{BundledRecipe, Inspect, Open, Shelve, Start},
    recipe::Recipe,
    web::transport::{
        host::{Parcel, host},
        link::Link,
    },
};

/// What an audit of given decisions counts for on the progress bar.
const LEAST_SECONDS: f64 = 0.5;

/// Two reports may have one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntryId(u32);

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: EntryId,
    pub name: String,
    /// The sample that the study itself audited, which a later run of it replaces.
    sample: Option<&'static str>,
}

/// An audit that is ready to run.
#[derive(Clone)]
struct Waiting {
    data: Parcel,
    recipe: Recipe,
    sample: Option<&'static str>,
    seconds: f64,
    /// The worker that holds its half-finished audit.
    runner: Option<Link>,
}

/// Nothing leaves a list here until its work is done, so any cancellation or failure can be resumed.
#[derive(Default)]
struct Held {
    /// Each finished report's file, so that a failed worker loses none.
    reports: Vec<(EntryId, Parcel)>,
    shelf: Option<Link>,
    /// Samples to download, and whether each gets only a quick look.
    unfetched: VecDeque<(&'static str, bool)>,
    waiting: VecDeque<Waiting>,
    /// The samples whose entries followed the full protocol, which no quick look replaces.
    in_full: Vec<&'static str>,
    ids_used: u32,
}

#[derive(Clone, Copy)]
pub struct Studying {
    activity: Activity,
    entries: RwSignal<Vec<Entry>>,
    held: StoredValue<Held, LocalStorage>,
    current: RwSignal<Option<String>>,
    is_unsaved: RwSignal<bool>,
    settings: Editable<Settings>,
    view: RwSignal<StudyView>,
    selection: RwSignal<Selection>,
    alerts: Alerts,
}

impl Studying {
    pub fn new(activity: Activity, alerts: Alerts) -> Self {
        Self {
            activity,
            entries: RwSignal::new(Vec::new()),
            held: StoredValue::new_local(Held::default()),
            current: RwSignal::new(None),
            is_unsaved: RwSignal::new(false),
            settings: Editable::new(alerts, Settings::default()),
            view: RwSignal::new(StudyView::default()),
            selection: RwSignal::new(Selection::new()),
            alerts,
        }
    }

    pub fn activity(self) -> Activity {
        self.activity
    }

    pub fn entries(self) -> Vec<Entry> {
        self.entries.get()
    }

    /// The dataset that is being audited.
    pub fn current(self) -> Option<String> {
        self.current.get().filter(|_| self.activity.is_running())
    }

    pub fn is_unsaved(self) -> bool {
        self.is_unsaved.get()
    }

    pub fn mark_saved(self) {
        self.is_unsaved.set(false);
    }

    pub fn settings(self) -> Editable<Settings> {
        self.settings
    }

    pub fn view(self) -> StudyView {
        self.view.get()
    }

    pub fn choose_view(self, view: StudyView) {
        self.view.set(view);
    }

    pub fn selection(self) -> RwSignal<Selection> {
        self.selection
    }

    /// The worker that holds every finished report, made anew after a failure or a removal.
    pub fn shelf(self) -> Link {
        let mut held = self.held.write_value();
        let shelf = held.shelf.take().filter(|link| !link.has_failed()).unwrap_or_else(|| {
            let link = Link::start();
            for (entry, (_, report)) in self.entries.get_untracked().into_iter().zip(&held.reports)
            {
                link.tell(Shelve { name: entry.name }, report);
            }
            link
        });
        held.shelf.insert(shelf).clone()
    }

    /// Lists the report at once, and takes it off again if it is refused.
    fn shelve(
        self,
        name: String,
        sample: Option<&'static str>,
        report: Parcel,
    ) -> impl Future<Output = Result<(), Problem>> {
        let shelved = self.shelf().exchange(Shelve { name: name.clone() }, &report);
        let id = {
            let mut held = self.held.write_value();
            held.ids_used += 1;
            let id = EntryId(held.ids_used);
            held.reports.push((id, report));
            id
        };
        self.entries.update(|entries| entries.push(Entry { id, name: name.clone(), sample }));
        shelved.map(move |shelved| {
            shelved.map(drop).map_err(|problem| {
                self.remove(id);
                Problem::new(format!("{name}: {}", problem.message))
            })
        })
    }

    pub fn remove(self, id: EntryId) {
        self.held.update_value(|held| {
            held.reports.retain(|(other, _)| *other != id);
            held.shelf = None;
        });
        self.entries.update(|entries| entries.retain(|entry| entry.id != id));
    }

    pub fn add_report(
        self,
        name: String,
        report: impl Future<Output = Result<Parcel, Problem>> + 'static,
    ) {
        self.alerts.load(async move { self.shelve(name, None, report.await?).await });
    }

    /// A saved report, or the data file of one of the thesis's datasets.
    pub fn add_file(self, file: Parcel, name: String) {
        if let Some((stem, _)) =
            name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("json"))
        {
            return self.add_report(stem.into(), std::future::ready(Ok(file)));
        }
        self.alerts.load(async move {
            let link = Link::on(&file);
            let known = link.ask(Inspect { recipe: Recipe::default() }).await?.preview.known_recipe;
            let recipe = known.ok_or_else(|| Problem::new(format!("“{name}” is none of the thesis's datasets. Audit it first, then add that audit here.")))?;
            self.enqueue(&link, file, recipe, None).await?;
            self.resume();
            Ok(())
        });
    }

    pub fn run_samples(self, is_quick: bool) {
        self.held.update_value(|held| {
            held.waiting.retain(|waiting| waiting.sample.is_none());
            let samples = SAMPLES.iter().filter(|sample| sample.is_in_thesis);
            let is_kept = |name| {
                is_quick
                    && held.in_full.contains(&name)
                    && self.entries.get_untracked().iter().any(|it| it.sample == Some(name))
            };
            held.unfetched = samples
                .filter(|sample| !is_kept(sample.name))
                .map(|sample| (sample.name, is_quick))
                .collect();
        });
        self.resume();
    }

    /// The shortest go first, so that results fill in soon. `link` has the file open.
    async fn enqueue(
        self,
        link: &Link,
        data: Parcel,
        recipe: Recipe,
        sample: Option<&'static str>,
    ) -> Result<(), Problem> {
        // A study reads no proxies, hidden subgroups or checks.
        let recipe = Recipe { explore: false, checks: false, ..recipe };
        let draft = link.ask(Inspect { recipe: recipe.clone() }).await?.draft;
        draft.problem.map_or(Ok(()), Err)?;
        let seconds = draft.seconds[0].max(LEAST_SECONDS);
        let waiting = &mut self.held.write_value().waiting;
        let place =
            waiting.iter().position(|other| other.runner.is_none() && other.seconds > seconds);
        waiting.insert(
            place.unwrap_or(waiting.len()),
            Waiting { data, recipe, sample, seconds, runner: None },
        );
        Ok(())
    }

    pub fn cancel(self) {
        self.activity.interrupt(Phase::Cancelled);
    }

    pub fn resume(self) {
        self.current.set(None);
        self.activity.run(async move {
            self.fetch_samples().await?;
            self.audit_waiting().await
        });
    }

    async fn fetch_samples(self) -> Result<(), Problem> {
        let mut inspector = None;
        while let Some((name, is_quick)) =
            self.held.with_value(|held| held.unfetched.front().copied())
        {
            let data = host().sample(name).await?;
            let link = inspector.get_or_insert_with(Link::start);
            link.tell(Open {}, &data);
            let recipe = link.ask(BundledRecipe { name: name.into() }).await?;
            self.enqueue(
                link,
                data,
                if is_quick { recipe.quick_look() } else { recipe },
                Some(name),
            )
            .await?;
            self.held.write_value().unfetched.pop_front();
        }
        Ok(())
    }

    async fn audit_waiting(self) -> Result<(), Problem> {
        let total: f64 =
            self.held.with_value(|held| held.waiting.iter().map(|it| it.seconds).sum());
        let mut done = 0.0;
        while let Some(next) = self.held.with_value(|held| held.waiting.front().cloned()) {
            let title = next.recipe.title.clone().unwrap_or_default();
            self.current.set(Some(title.clone()));
            let is_full = next.recipe != next.recipe.clone().quick_look();
            let runner = next.runner.filter(|link| !link.has_failed()).unwrap_or_else(|| {
                let link = Link::on(&next.data);
                link.tell(Start { recipe: next.recipe }, &Parcel::NONE);
                link
            });
            self.held.write_value().waiting[0].runner = Some(runner.clone());
            self.activity
                .run_jobs(&runner, |status| (done + next.seconds * status.progress) / total)
                .await?;
            let report = report_from(&runner, None).await?;
            self.held.write_value().waiting.pop_front();
            let is_redone = |entry: &Entry| entry.sample.is_some() && entry.sample == next.sample;
            self.entries
                .get_untracked()
                .into_iter()
                .filter(is_redone)
                .for_each(|entry| self.remove(entry.id));
            self.is_unsaved.set(true);
            self.held.update_value(|held| {
                held.in_full.retain(|&name| Some(name) != next.sample);
                held.in_full.extend(next.sample.filter(|_| is_full));
            });
            self.shelve(title, next.sample, report).await?;
            done += next.seconds;
        }
        Ok(())
    }
}
