//! Putting the open file aside, and coming back to it.

use futures::FutureExt;
use reactive_graph::prelude::*;

use super::{
    App,
    activity::Phase,
    auditing::report_from,
    data_file::{OpenFile, Origin, Sources},
    history::{Earlier, EarlierResults},
    navigation::{Place, Screen},
};
use crate::recipe::Question;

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

    /// An untouched sample that has finished is one click away in any case.
    fn is_unsaved(self) -> bool {
        let is_finished_sample =
            self.source.sample().is_some() && self.audit.activity().is_complete();
        let has_own_settings =
            (self.source.is_open() || self.audit.has_results()) && self.form.is_unsaved();
        has_own_settings
            || (!is_finished_sample
                && (self.audit.activity().is_running() || self.audit.is_unsaved()))
    }

    /// Run audit. Results that other settings made can be gone back to.
    pub fn run(self) {
        let is_replacing = self.audit.is_outdated()
            && self.audit.activity().is_complete()
            && !self.alerts.is_loading();
        if is_replacing && !self.audit.ran_with(|ran| self.history.ends_with(ran)) {
            let mut earlier = self.as_it_stands(false);
            earlier.answers.replace(self.audit.recipe_to_keep());

            self.history.keep(earlier);
        }
        self.audit.start();
    }

    /// Adds the open file to the history, if any work has been done on it.
    pub(super) fn put_aside(self, is_left: bool) {
        let is_set_up = self.source.is_open() && !self.form.settings().columns().is_empty();
        if self.source.origin() != Some(Origin::Host) && (is_set_up || self.audit.has_results()) {
            self.history.keep(self.as_it_stands(is_left));
        }
    }

    /// The worker goes along only when the file `is_left`, since it would otherwise work on.
    fn as_it_stands(self, is_left: bool) -> Earlier {
        let results = self.audit.ran().map(|ran| {
            let (link, last_copy) = (self.source.link(), self.source.kept_report());
            let report = report_from(&link, None).map(|report| report.unwrap_or(last_copy));
            let phase = if self.audit.activity().is_complete() {
                Phase::Complete
            } else {
                Phase::Cancelled
            };
            EarlierResults {
                ran,
                phase,
                link: is_left.then_some(link),
                report: report.boxed_local().shared(),
            }
        });
        Earlier {
            file: self.source.file(),
            sources: self.source.sources(),
            answers: self.form.snapshot(),
            results,
            place: self.navigation.place(),
            is_unsaved: self.is_unsaved(),
        }
    }

    /// Puts the old file aside, with everything that came of it.
    pub(super) fn replace_file(self, sources: Sources, file: Option<OpenFile>) {
        self.put_aside(true);
        self.offered_join.set(None);
        self.alerts.open(None);
        self.audit.clear();
        self.source.replace(sources, file);
    }

    /// Swaps the open file for an earlier one.
    pub fn go_back_to(self, entry: usize, to: Option<Place>) {
        let Some(Earlier { file, sources, answers, results, place, is_unsaved }) =
            self.history.get(entry)
        else {
            return;
        };
        self.opening.start(self.alerts.loading(async move {
            let report = match &results {
                Some(results) => Some(results.report.clone().await),
                None => None,
            };
            self.history.forget(entry);
            self.replace_file(sources, file);
            self.form.restore(answers);
            self.navigation.return_to(to.unwrap_or(place));
            match results.zip(report) {
                Some((EarlierResults { ran, phase, link, .. }, report)) => {
                    // An audit that trains nothing is made again in a moment, and then has its rows.
                    let is_made_again = link.is_none()
                        && self.source.is_open()
                        && ran.question() != Question::Models
                        && ran.mitigation.methods.is_empty();
                    link.into_iter().for_each(|link| self.source.adopt_worker(link));
                    self.source.keep_report(report);
                    self.audit.adopt_report(ran, phase, is_unsaved);
                    self.navigation.show(Screen::Results);
                    if is_made_again && !self.audit.is_outdated() {
                        drop(self.audit.start_and_report());
                    }
                }
                None => self.navigation.show(Screen::Setup),
            }
            Ok(())
        }));
    }
}
