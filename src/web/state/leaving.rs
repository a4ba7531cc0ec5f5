//! Putting the open file aside, and coming back to it.

use futures::FutureExt;

use super::{
    App,
    activity::Phase,
    auditing::report_from,
    data_file::{OpenFile, Origin, Sources},
    history::{Earlier, EarlierResults},
    navigation::Screen,
};

impl App {
    /// True if closing the page would lose something of the visitor's.
    pub fn has_work_to_lose(self) -> bool {
        let is_hosts = self.navigation.is_compact() || self.source.origin() == Some(Origin::Host);
        let others = [self.study.activity(), self.experiment.activity()];
        let is_elsewhere = others.iter().any(|it| it.is_running())
            || self.study.is_unsaved()
            || self.history.holds_unsaved_work();
        !is_hosts && (self.is_unsaved() || is_elsewhere)
    }

    fn is_unsaved(self) -> bool {
        self.audit.activity().is_running()
            || self.audit.is_unsaved()
            || ((self.source.is_open() || self.audit.has_results()) && self.form.is_unsaved())
    }

    /// Adds the open file to the history, if any work has been done on it.
    pub(super) fn put_aside(self) {
        let is_set_up = self.source.is_open() && !self.form.settings().columns().is_empty();
        if self.source.origin() == Some(Origin::Host) || !(is_set_up || self.audit.has_results()) {
            return;
        }
        let results = self.audit.ran().map(|ran| {
            let last_copy = self.source.kept_report();
            let report =
                report_from(&self.source.link(), None).map(|report| report.unwrap_or(last_copy));
            let phase = if self.audit.activity().is_complete() {
                Phase::Complete
            } else {
                Phase::Cancelled
            };
            EarlierResults { ran, phase, report: report.boxed_local().shared() }
        });
        self.history.keep(Earlier {
            file: self.source.file(),
            sources: self.source.sources(),
            answers: self.form.snapshot(),
            results,
            // An untouched sample is one click away in any case.
            is_unsaved: self.is_unsaved()
                && (self.source.sample().is_none() || self.form.is_unsaved()),
        });
    }

    /// Puts the old file aside, with everything that came of it.
    pub(super) fn replace_file(self, sources: Sources, file: Option<OpenFile>) {
        self.put_aside();
        self.audit.clear();
        self.source.replace(sources, file);
    }

    /// Swaps the open file for an earlier one.
    pub fn go_back_to(self, place: usize) {
        let Some(Earlier { file, sources, answers, results, is_unsaved }) = self.history.get(place)
        else {
            return;
        };
        self.opening.start(self.alerts.loading(async move {
            let report = match &results {
                Some(results) => Some(results.report.clone().await),
                None => None,
            };
            self.history.forget(place);
            self.replace_file(sources, file);
            self.form.restore(answers);
            match results.zip(report) {
                Some((EarlierResults { ran, phase, .. }, report)) => {
                    self.source.keep_report(report);
                    self.audit.adopt_report(ran, phase, is_unsaved);
                    self.navigation.show(Screen::Results);
                }
                None => self.navigation.show(Screen::Setup),
            }
            Ok(())
        }));
    }
}
