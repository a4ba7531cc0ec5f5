//! Starting, cancelling and resuming an audit, and keeping its view up to date.

use std::{cell::Cell, pin::pin};

use futures::{
    FutureExt, StreamExt,
    channel::{mpsc, oneshot},
    future::{self, select},
};
use reactive_graph::{prelude::*, signal::RwSignal};

use super::{
    activity::{Activity, Pace, Phase},
    alerts::{Alerts, Editable},
    data_file::DataFile,
    experimenting::Experimenting,
    navigation::{Navigation, Screen},
    questionnaire::Questionnaire,
};
use crate::{
    base::Problem,
    present::form::Form,
    protocol::{
        replies::{Export, Shown, Status},
        requests::{Mitigate, Resume, Save, Show, Start},
    },
    recipe::{
        Recipe,
        mitigation::{Method, Mitigation},
        presentation::{Finishing, Presentation},
    },
    web::transport::{
        host::{Parcel, host},
        link::Link,
        task::Task,
    },
};

/// How often the page takes a copy of the results, in case the data worker fails.
const SECONDS_BETWEEN_COPIES: f64 = 5.0;
const SECONDS_BETWEEN_REDRAWS: f64 = 0.5;

/// Gets the report as JSON, or why there is none. It is dropped if the audit is interrupted.
type Listener = oneshot::Sender<Result<Parcel, Problem>>;

#[derive(Clone, Copy)]
pub struct Auditing {
    activity: Activity,
    /// The settings that made the results.
    ran: RwSignal<Option<Recipe>>,
    /// Changes whenever the audit has something new to show.
    result_count: RwSignal<u32>,
    shown: RwSignal<Option<Shown>>,
    is_unsaved: RwSignal<bool>,
    /// The places that have changed sides on a list under review. They are in no recipe and no report.
    list_changes: RwSignal<Vec<u32>>,
    /// The methods that are ticked. They join the recipe when they are run.
    methods: Editable<Vec<Method>>,
    /// Requests that change the worker. Cancel spares them, or the page would lose track of it.
    changing: Task,
    waiting: Task,
    copying: Task,
    showing: Task,
    alerts: Alerts,
    navigation: Navigation,
    form: Questionnaire,
    source: DataFile,
    experiment: Experimenting,
}

impl Auditing {
    pub fn new(
        activity: Activity,
        alerts: Alerts,
        navigation: Navigation,
        form: Questionnaire,
        source: DataFile,
        experiment: Experimenting,
    ) -> Self {
        Self {
            activity,
            ran: RwSignal::new(None),
            result_count: RwSignal::new(0),
            shown: RwSignal::new(None),
            is_unsaved: RwSignal::new(false),
            methods: Editable::new(alerts, Method::LEARNED.into()),
            list_changes: RwSignal::default(),
            changing: Task::new(),
            waiting: Task::new(),
            copying: Task::new(),
            showing: Task::new(),
            alerts,
            navigation,
            form,
            source,
            experiment,
        }
    }

    pub fn activity(self) -> Activity {
        self.activity
    }

    pub fn ran(self) -> Option<Recipe> {
        self.ran.get()
    }

    /// The settings that made the results, with what was chosen since in the explorer and for saving them.
    pub fn recipe_to_keep(self) -> Recipe {
        let ran = self.ran().unwrap_or_default().finished_as(self.form.finishing());
        let explored = self.form.answers().with(|recipe| recipe.mitigation.clone());
        Recipe { mitigation: explored.for_methods_of(&ran.mitigation), ..ran }
    }

    /// For a link: nothing of the cover, and no comment.
    pub fn recipe_to_share(self) -> Option<Recipe> {
        let recipe = self.has_results().then(|| self.recipe_to_keep())?;
        Some(Recipe {
            report: Presentation { names: recipe.report.names.clone(), ..Presentation::default() },
            ..recipe
        })
    }

    /// False while there are no results.
    pub fn ran_with(self, holds: impl FnOnce(&Recipe) -> bool) -> bool {
        self.ran.with(|ran| ran.as_ref().is_some_and(holds))
    }

    pub fn has_results(self) -> bool {
        self.ran.with(Option::is_some)
    }

    pub fn shown<T: Default>(self, read: impl FnOnce(&Shown) -> T) -> T {
        self.shown.with(|shown| shown.as_ref().map(read).unwrap_or_default())
    }

    /// True if the settings have changed since the results were made.
    pub fn is_outdated(self) -> bool {
        self.source.is_open() && self.has_results() && self.form.settings() != self.recipe_to_keep()
    }

    pub fn is_complete(self) -> bool {
        self.activity.is_complete() && self.shown(|shown| shown.is_complete)
    }

    pub fn is_unsaved(self) -> bool {
        self.is_unsaved.get()
    }

    pub fn mark_saved(self) {
        self.is_unsaved.set(false);
    }

    pub fn list_changes(self) -> RwSignal<Vec<u32>> {
        self.list_changes
    }

    pub fn methods(self) -> Editable<Vec<Method>> {
        self.methods
    }

    /// True if the explorer's dials have moved since the methods were compared.
    pub fn is_comparison_stale(self) -> bool {
        let dials = |it: &Mitigation| (it.break_even, it.tolerance);
        self.ran_with(|ran| {
            !ran.mitigation.methods.is_empty()
                && dials(&ran.mitigation)
                    != self.form.answers().with(|recipe| dials(&recipe.mitigation))
        })
    }

    pub fn clear(self) {
        self.activity.interrupt(Phase::Idle);
        self.changing.cancel();
        self.forget_results();
        self.ran.set(None);
        self.mark_saved();
    }

    fn forget_results(self) {
        self.copying.cancel();
        self.showing.cancel();
        self.shown.set(None);
        self.experiment.clear();
    }

    /// Shows a report that the worker has been given, in place of an audit.
    pub fn adopt_report(self, recipe: Recipe, phase: Phase, is_unsaved: bool) {
        self.ran.set(Some(recipe));
        self.is_unsaved.set(is_unsaved);
        self.activity.interrupt(phase);
    }

    pub fn cancel(self) {
        self.activity.interrupt(Phase::Cancelled);
        self.keep_a_copy();
    }

    /// Run audit. It waits for a file that is on its way in, and for consent to lose finished work.
    pub fn start(self) {
        if self.alerts.is_loading() {
            return self.waiting.start(async move {
                self.alerts.loaded().await;
                if self.alerts.current().is_none() {
                    drop(self.start_and_report());
                }
            });
        }
        let was_cancelled = self.activity.phase() == Phase::Cancelled && self.has_results();
        if was_cancelled && !self.is_outdated() {
            self.navigation.show(Screen::Results);
            self.resume();
        } else if !was_cancelled
            || host().confirm(
                "Start again with the new settings? The cancelled run's results will be lost.",
            )
        {
            drop(self.start_and_report());
        }
    }

    /// Runs the current settings. A refusal leaves the earlier results as they were.
    pub fn start_and_report(self) -> oneshot::Receiver<Result<Parcel, Problem>> {
        let (listener, report) = oneshot::channel();
        let start = async move {
            self.alerts.loaded().await;
            let recipe = self.form.settings();
            let started = async {
                self.alerts.check_entries()?;
                self.form.check()?;
                self.source.link().ask(Start { recipe: recipe.clone() }).await
            };
            started.await.inspect_err(|_| self.navigation.switch_to(Screen::Setup))?;
            self.forget_results();
            self.source.keep_report(Parcel::NONE);
            self.list_changes.set(Vec::new());
            let methods = &recipe.mitigation.methods;
            self.methods.set(if methods.is_empty() {
                Method::LEARNED.into()
            } else {
                methods.clone()
            });
            self.form.stop_awaiting();
            self.ran.set(Some(recipe));
            self.navigation.show(Screen::Results);
            Ok(())
        };
        self.change_then_work(start, Some(listener));
        report
    }

    /// Tries mitigations on the open audit, which keeps its trained models.
    pub fn mitigate(self, settings: Mitigation) {
        let mitigate = async move {
            self.source.link().ask(Mitigate { settings: settings.clone() }).await?;
            self.ran.update(|ran| ran.iter_mut().for_each(|ran| ran.mitigation = settings.clone()));
            self.form.edit(|recipe| recipe.mitigation = settings);
            Ok(())
        };
        self.change_then_work(mitigate, None);
    }

    /// Goes on after Cancel or a failure, keeping the results that were finished.
    pub fn resume(self) {
        self.activity.interrupt(Phase::Running);
        self.changing.add(async move {
            let has_jobs = self.source.link().ask(Resume {}).await.is_ok();
            if !self.activity.is_running() {
                return;
            }
            if has_jobs {
                return self.work(None);
            }
            // A new data worker has the finished results, but not the audit that made them.
            self.form.set(self.recipe_to_keep());
            drop(self.start_and_report());
        });
    }

    fn change_then_work(
        self,
        change: impl Future<Output = Result<(), Problem>> + 'static,
        listener: Option<Listener>,
    ) {
        let before =
            if self.activity.is_running() { Phase::Cancelled } else { self.activity.phase() };
        self.activity.interrupt(Phase::Running);
        self.alerts.clear();
        self.changing.add(async move {
            match change.await {
                Ok(()) if self.activity.is_running() => self.work(listener),
                Ok(()) => {}
                Err(problem) => {
                    self.activity.interrupt(before);
                    self.alerts.refuse(problem.clone());
                    listener.and_then(|listener| listener.send(Err(problem)).ok());
                }
            }
        });
    }

    /// Sees the worker's jobs through.
    fn work(self, listener: Option<Listener>) {
        let (counts, news) = mpsc::unbounded();
        let last_count = Cell::new(None);
        let on_status = move |status: Status| {
            match last_count.replace(Some(status.results)) {
                // The first status is about no new result, and must not hold back the first that is.
                None => self.result_count.set(status.results),
                Some(last) if last != status.results => drop(counts.unbounded_send(status.results)),
                Some(_) => {}
            }
            status.progress
        };
        self.activity.run(async move {
            let link = self.source.link();
            let working = self.activity.run_jobs(&link, on_status);
            let redrawing = self.redraw_for(news).then(|()| future::pending());
            let (ended, _) = select(pin!(working), pin!(redrawing)).await.factor_first();
            self.is_unsaved.set(true);
            self.keep_a_copy();
            if let Some(listener) = listener.filter(|listener| !listener.is_canceled()) {
                let report = async {
                    ended.clone()?;
                    report_from(&link, Some(self.form.finishing())).await
                };
                listener.send(report.await).ok();
            }
            ended
        });
    }

    /// A result that comes soon after another waits its turn, however long the next job takes.
    async fn redraw_for(self, counts: mpsc::UnboundedReceiver<u32>) {
        const MOST_AT_ONCE: usize = 256;
        let (mut news, copies) =
            (counts.ready_chunks(MOST_AT_ONCE), Pace::every(SECONDS_BETWEEN_COPIES));
        while let Some(count) = news.next().await.and_then(|mut counts| counts.pop()) {
            self.result_count.set(count);
            if copies.is_due() {
                self.keep_a_copy();
            }
            host().wait(SECONDS_BETWEEN_REDRAWS).await;
        }
    }

    fn keep_a_copy(self) {
        let copy = report_from(&self.source.link(), None);
        self.copying.start(async move {
            if let Ok(report) = copy.await {
                self.source.keep_report(report);
                self.is_unsaved.update(|is_unsaved| *is_unsaved |= !self.activity.is_complete());
            }
        });
    }

    /// Asks for the chosen view whenever it, or the results, change. For an effect.
    pub fn follow_results(self) {
        let request = Show {
            view: self.navigation.view(),
            selection: self.navigation.selection().get(),
            finishing: self.form.finishing(),
        };
        self.result_count.track();
        self.activity.phase();
        if !self.has_results() {
            return;
        }
        let link = self.source.link();
        let shown = link.ask(request);
        self.showing.start(async move {
            match shown.await {
                Ok(shown) => {
                    let is_whole = shown.is_complete;
                    self.shown.set(Some(shown));
                    self.navigation.arrive(is_whole);
                }
                Err(problem) if link.has_failed() => self.alerts.raise(problem),
                // A worker that replaces a failed one may have no report yet.
                Err(_) => {}
            }
        });
    }
}

/// A session's report, as a file of JSON.
pub fn report_from(
    link: &Link,
    finishing: Option<Finishing>,
) -> impl Future<Output = Result<Parcel, Problem>> + use<> {
    let saved =
        link.exchange(Save { export: Export::Report(Form::Json, finishing) }, &Parcel::NONE);
    saved.map(|saved| Ok(saved?.1))
}
