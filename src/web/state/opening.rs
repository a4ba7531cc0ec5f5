//! Taking in data, recipes, reports and samples. Nothing changes until a file is known to open.

use reactive_graph::prelude::*;

use super::{
    App,
    activity::Phase,
    data_file::{OpenFile, Origin, Sources},
    navigation::{Place, Screen},
};
use crate::{
    base::Problem,
    present::tabs::View,
    protocol::{
        replies::Setup,
        requests::{BundledRecipe, Inspect, ListKeys, ReadSaved},
    },
    recipe::{Recipe, format::Saved},
    table::{Join, ReadOptions},
    web::transport::{
        host::{Parcel, host},
        link::Link,
    },
};

/// A sample whose full audit is estimated at more than this, on one core, opens with the quick look.
const QUICK_LOOK_FROM_SECONDS: f64 = 40.0;

/// In a worker of its own, so that a bad file loses nothing.
async fn read_saved(file: &Parcel, expected: Saved) -> Result<(Saved, Recipe), Problem> {
    Ok(Link::start().exchange(ReadSaved { expected }, file).await?.0)
}

async fn read_recipe(file: &Parcel) -> Result<Recipe, Problem> {
    Ok(read_saved(file, Saved::Recipe).await?.1)
}

/// The first of these settings under which the file can be read, or else the last with its problem.
async fn try_reading(link: &Link, mut attempts: Vec<Recipe>) -> (Recipe, Result<Setup, Problem>) {
    loop {
        let recipe = attempts.remove(0);
        let read = link.ask(Inspect { recipe: recipe.clone() }).await;
        if read.is_ok() || attempts.is_empty() {
            return (recipe, read);
        }
    }
}

impl App {
    /// Files land in the order in which they were chosen, however long each takes to read.
    fn in_turn(self, work: impl Future<Output = Result<(), Problem>>) -> impl Future<Output = ()> {
        let turn = self.turn.get_value();
        self.refused.set(None);
        self.alerts.loading(async move {
            let _turn = turn.lock().await;
            work.await
        })
    }

    /// Of two tables, the larger is opened, and the other offered as a join.
    pub fn open_several(self, files: Vec<(Parcel, String)>) {
        let (saved, mut tables): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|(_, name)| name.to_lowercase().ends_with(".json"));
        tables.sort_by(|a, b| host().size_of(&b.0).total_cmp(&host().size_of(&a.0)));
        let mut tables = tables.into_iter();
        saved.into_iter().take(1).for_each(|(file, _)| self.open_saved(file, Saved::Recipe));
        if let Some((data, name)) = tables.next() {
            self.take_data(data, name, false, tables.next());
        }
    }

    pub fn offered_join(self) -> Option<String> {
        self.offered_join.with(|offered| offered.as_ref().map(|(_, name)| name.clone()))
    }

    pub fn accept_join(self) {
        self.offered_join.get().into_iter().for_each(|second| self.join(Some(second), None));
    }

    pub fn open_data(self, data: Parcel, name: String) {
        self.take_data(data, name, false, None);
    }

    /// The name of a file that could not be read, and was therefore not opened.
    pub fn refused_file(self) -> Option<String> {
        self.refused.with(|refused| refused.as_ref().map(|(_, name)| name.clone()))
    }

    /// Opens that file after all, so that the user can say how to read it.
    pub fn open_refused_file(self) {
        if let Some((data, name)) = self.refused.get() {
            self.take_data(data, name, true, None);
        }
    }

    fn take_data(
        self,
        data: Parcel,
        name: String,
        even_if_unreadable: bool,
        companion: Option<(Parcel, String)>,
    ) {
        self.source.note_visitors_data();
        self.opening.start(self.in_turn(async move {
            // A corrected copy of the open file is read in the same way. Any file may join the same second one.
            let open = self.source.file().filter(|open| open.origin == Origin::Visitor);
            let attempts =
                self.form.for_next_file(open.as_ref().is_some_and(|open| open.name == name));
            let mut sources = Sources { data, second: self.source.sources().second };
            let link = sources.start_worker();
            let (recipe, setup) = try_reading(&link, attempts).await;
            let has_work = self.audit.has_results()
                || (self.source.is_open() && self.source.unreadable().is_none());
            if let Err(problem) = &setup
                && has_work
                && !even_if_unreadable
            {
                self.refused.set(Some((sources.data, name.clone())));
                return Err(Problem::new(format!(
                    "“{name}” was not opened, and nothing has changed. {}",
                    problem.message
                )));
            }
            let are_users = self.source.origin().is_none_or(|origin| origin == Origin::Visitor);
            let second_name =
                open.and_then(|open| open.second_name).filter(|_| recipe.read.join.is_some());
            if second_name.is_none() {
                sources.second = Parcel::NONE;
            }
            self.replace_file(
                sources,
                Some(OpenFile { name, second_name, origin: Origin::Visitor }),
            );
            self.source.adopt_worker(link);
            self.offered_join.set(companion);
            self.navigation.return_to(Place::default());
            self.form.meet_file(
                recipe.clone(),
                setup.as_ref().ok().map(|it| &it.preview),
                are_users,
            );
            if self.form.settings() == recipe {
                self.source.note_inspection(recipe, setup);
            }
            self.navigation.switch_to(Screen::Setup);
            Ok(())
        }));
    }

    /// Joins a second file, or else this sheet of the open workbook, on the likeliest key.
    pub fn join(self, second: Option<(Parcel, String)>, sheet: Option<String>) {
        self.opening.start(self.in_turn(async move {
            let Some(open) = self.source.file() else { return Ok(()) };
            let (second, second_name) = second.unzip();
            let read = self.form.settings().read;
            let earlier = read
                .join
                .clone()
                .filter(|join| join.same_file == second.is_none() && sheet.is_none());
            let mut join =
                earlier.unwrap_or(Join { same_file: second.is_none(), sheet, ..Join::default() });
            let sources = Sources { second: second.unwrap_or_default(), ..self.source.sources() };
            let link = sources.start_worker();
            let keys = link
                .ask(ListKeys { read: ReadOptions { join: Some(join.clone()), ..read } })
                .await?;
            if join.on.is_empty() {
                join.on.extend(keys.likeliest);
            }
            if self.audit.has_results() {
                self.put_aside(true);
            }
            self.form.stop_awaiting();
            self.offered_join.set(None);
            self.audit.clear();
            self.source.replace(sources, Some(OpenFile { second_name, ..open }));
            self.source.adopt_worker(link);
            self.form.edit(|recipe| recipe.read.join = Some(join));
            Ok(())
        }));
    }

    /// Opens a file of JSON as what it is. `expected` only words a refusal.
    pub fn open_saved(self, file: Parcel, expected: Saved) {
        self.source.note_visitors_data();
        self.reading_json.add(self.in_turn(async move {
            match read_saved(&file, expected).await? {
                (Saved::Recipe, recipe) => self.take_recipe(recipe),
                (Saved::Report, recipe) => self.take_report(file, recipe),
            }
            Ok(())
        }));
    }

    pub fn open_linked_recipe(self, file: Parcel) {
        self.reading_json.add(self.in_turn(async move {
            read_recipe(&file).await.map(|recipe| self.take_recipe(recipe))
        }));
    }

    fn take_recipe(self, recipe: Recipe) {
        if self.form.is_unsaved() {
            self.put_aside(false);
        }
        // Beside a sample, or a file that could not be read, a recipe is meant for another file.
        let has_its_file =
            self.source.origin() == Some(Origin::Visitor) && self.source.unreadable().is_none();
        self.form.load(recipe, !has_its_file);
        if self.source.is_open() {
            self.navigation.switch_to(Screen::Setup);
        }
    }

    fn take_report(self, file: Parcel, recipe: Recipe) {
        self.replace_file(Sources::default(), None);
        self.source.keep_report(file);
        self.form.load(recipe.clone(), true);
        self.audit.adopt_report(recipe, Phase::Complete, false);
        self.navigation.return_to(Place::default());
        self.navigation.switch_to(Screen::Results);
    }

    /// Loads a sample and runs it, with the settings in this file or else its own.
    pub fn open_sample(self, name: &'static str, settings: Option<Parcel>) {
        self.opening.start(self.in_turn(async move {
            let linked = match settings {
                Some(file) => Some(read_recipe(&file).await?),
                None => None,
            };
            let sources = Sources::of(host().sample(name).await?);
            let link = sources.start_worker();
            let recipe = match linked {
                Some(recipe) => recipe,
                None => own_recipe(&link, name).await?,
            };
            self.replace_file(
                sources,
                Some(OpenFile::new(format!("{name}.csv"), Origin::Sample(name))),
            );
            self.source.adopt_worker(link);
            self.navigation.switch_to(Screen::Results);
            self.form.load(recipe, false);
            drop(self.audit.start_and_report());
            Ok(())
        }));
    }

    /// Audits the data of the page that embeds this one. The only report that comes back is that
    /// of the run begun here, on that data.
    pub async fn audit_for_host(
        self,
        data: Parcel,
        recipe: Parcel,
        view: Option<View>,
    ) -> Result<Parcel, Problem> {
        let number = self.messages.get_value() + 1;
        self.messages.set_value(number);
        let interrupted = || Problem::new("The audit was interrupted.");
        let recipe = read_recipe(&recipe).await?;
        // A file or recipe that the visitor is opening must land first, or it would be mixed with the host's.
        self.alerts.loaded().await;
        if self.messages.get_value() != number {
            return Err(interrupted());
        }
        self.replace_file(
            Sources::of(data),
            Some(OpenFile::new("Data from this site".into(), Origin::Host)),
        );
        self.form.load(recipe, false);
        view.into_iter().for_each(|view| self.navigation.choose_view(view));
        self.audit.start_and_report().await.map_err(|_| interrupted())?
    }
}

async fn own_recipe(link: &Link, sample: &str) -> Result<Recipe, Problem> {
    let recipe = link.ask(BundledRecipe { name: sample.into() }).await?;
    let [seconds, _] = link.ask(Inspect { recipe: recipe.clone() }).await?.draft.seconds;
    Ok(if seconds > QUICK_LOOK_FROM_SECONDS { recipe.quick_look() } else { recipe })
}
