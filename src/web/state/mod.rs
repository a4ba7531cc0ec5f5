//! What the page knows: a few stores, each with its fields to itself. Screens read them and call them.

pub mod activity;
pub mod alerts;
pub mod auditing;
pub mod data_file;
pub mod experimenting;
mod history;
mod leaving;
pub mod navigation;
mod opening;
pub mod part;
pub mod questionnaire;
pub mod samples;
pub mod studying;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use activity::Activity;
use alerts::Alerts;
use auditing::Auditing;
use data_file::DataFile;
use experimenting::Experimenting;
use futures::lock::Mutex;
use history::History;
use navigation::{Navigation, Screen};
use questionnaire::Questionnaire;
use reactive_graph::{
    owner::{LocalStorage, StoredValue},
    prelude::*,
    signal::RwSignal,
};
use studying::Studying;

use super::transport::{host::Parcel, task::Task};
use crate::{base::Remedy, present::form::Form, protocol::replies::Export, recipe::Recipe};

#[derive(Clone, Copy)]
pub struct App {
    pub alerts: Alerts,
    pub navigation: Navigation,
    pub form: Questionnaire,
    pub source: DataFile,
    pub audit: Auditing,
    pub experiment: Experimenting,
    pub study: Studying,
    pub history: History,
    /// The file, sample or report that is on its way in.
    opening: Task,
    /// Recipes and reports on their way in, which no other file cancels.
    reading_json: Task,
    turn: StoredValue<Rc<Mutex<()>>, LocalStorage>,
    /// The file that last failed to open, with its name.
    refused: RwSignal<Option<(Parcel, String)>, LocalStorage>,
    /// A second table that came with the open one.
    offered_join: RwSignal<Option<(Parcel, String)>, LocalStorage>,
    /// How many audits the embedding page has asked for. Only the latest is made.
    messages: StoredValue<u32>,
    pool_size: RwSignal<usize>,
}

impl App {
    pub fn new(workers: usize) -> Self {
        let (alerts, pool_size) = (Alerts::new(), RwSignal::new(workers));
        let (navigation, form) = (Navigation::new(alerts), Questionnaire::new(alerts));
        let (source, activity) = (DataFile::new(), || Activity::new(pool_size.read_only()));
        let experiment = Experimenting::new(activity());
        Self {
            alerts,
            navigation,
            form,
            source,
            audit: Auditing::new(activity(), alerts, navigation, form, source, experiment),
            experiment,
            study: Studying::new(activity(), alerts),
            history: History::new(),
            opening: Task::new(),
            reading_json: Task::new(),
            turn: StoredValue::new_local(Rc::default()),
            refused: RwSignal::new_local(None),
            offered_join: RwSignal::new_local(None),
            messages: StoredValue::new(0),
            pool_size,
        }
    }

    pub fn pool_size(self) -> usize {
        self.pool_size.get_untracked()
    }

    pub fn set_pool_size(self, workers: usize) {
        self.pool_size.set(workers);
    }

    /// Keeps the preview and the balance in step with the settings. For an effect.
    pub fn follow_settings(self) {
        let settings = self.form.settings();
        if !self.alerts.is_loading() && self.navigation.screen() == Screen::Setup {
            self.form.respell(&self.source.column_names());
            self.source.inspect(settings);
        }
    }

    /// With no set-up screen to go on from, a compact frame runs again at once.
    pub fn apply(self, remedy: Remedy) {
        self.form.edit(|recipe| recipe.apply(remedy));
        if self.navigation.is_compact() {
            self.audit.start();
        }
    }

    /// Downloads something of the open file's.
    pub fn save(self, export: Export, name: String) {
        self.alerts.download(&self.source.link(), export, name, || ());
    }

    /// Downloads the report, without small groups if a size is set.
    pub fn save_report(self, form: Form) {
        if let Err(problem) = self.alerts.check_entries() {
            return self.alerts.raise(problem);
        }
        let (name, is_whole) = (form.file_name("report"), form.is_whole());
        let mut finishing = self.form.finishing();
        if form.is_document() {
            finishing.report.file_name = self.source.name().or(finishing.report.file_name);
        }
        let on_saved = move || {
            if is_whole {
                self.audit.mark_saved();
                self.form.mark_saved(self.audit.recipe_to_keep());
            }
        };
        self.alerts.download(
            &self.source.link(),
            Export::Report(form, Some(finishing)),
            name,
            on_saved,
        );
    }

    pub fn save_recipe(self, recipe: Recipe) {
        let export = Export::Recipe(recipe.clone().into());
        self.alerts.download(
            &self.source.link(),
            export,
            "evenhand-recipe.json".into(),
            move || self.form.mark_saved(recipe),
        );
    }
}
