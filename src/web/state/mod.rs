//! What the page knows: a few stores, each with its fields to itself. Screens read them and call them.

pub mod activity;
pub mod alerts;
pub mod auditing;
pub mod data_file;
pub mod experimenting;
pub mod navigation;
mod opening;
pub mod questionnaire;
pub mod samples;
pub mod studying;
#[cfg(test)]
mod tests;

use reactive_graph::{prelude::*, signal::RwSignal};

use super::transport::task::Task;
use crate::{present::export::Form, session::replies::Export};
use activity::Activity;
use alerts::Alerts;
use auditing::Auditing;
use data_file::{DataFile, Origin};
use experimenting::Experimenting;
use navigation::{Navigation, Screen};
use questionnaire::Questionnaire;
use studying::Studying;

#[derive(Clone, Copy)]
pub struct App {
    pub alerts: Alerts,
    pub navigation: Navigation,
    pub form: Questionnaire,
    pub source: DataFile,
    pub audit: Auditing,
    pub experiment: Experimenting,
    pub study: Studying,
    /// The file, sample or report that is on its way in.
    opening: Task,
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
            opening: Task::new(),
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
            self.source.inspect(settings);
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
        let on_saved = move || {
            if is_whole {
                self.audit.mark_saved();
            }
        };
        self.alerts.download(
            &self.source.link(),
            Export::Report(form, self.form.smallest_group()),
            name,
            on_saved,
        );
    }

    /// True if closing the page would lose something of the visitor's.
    pub fn has_work_to_lose(self) -> bool {
        let is_hosts = self.navigation.is_compact() || self.source.origin() == Some(Origin::Host);
        let activities = [self.audit.activity(), self.study.activity(), self.experiment.activity()];
        let is_running = activities.iter().any(|activity| activity.is_running());
        !is_hosts && (is_running || self.audit.is_unsaved() || self.study.is_unsaved())
    }
}
