//! Starting, cancelling and resuming an audit, and keeping its view up to date.

use leptos::{prelude::*, task::spawn_local};

use super::{
    browser,
    link::{Fault, Outcome},
    progress::{Pace, Phase},
    state::{App, Screen},
    workers::{self, Team},
};
use crate::{
    recipe::mitigation::{Method, Mitigation},
    web::protocol::{Export, Form, Reply, Request, Status},
};

/// How often the page takes a copy of the results, in case the data worker fails.
const SECONDS_BETWEEN_COPIES: f64 = 5.0;
const SECONDS_BETWEEN_REDRAWS: f64 = 1.0;

/// Ends the pool, and makes every reply that is on its way stale.
fn interrupt(app: App, phase: Phase) -> u32 {
    workers::end_pool(Team::Audit);
    app.epoch.update(|epoch| *epoch += 1);
    app.phase.set(phase);
    app.epoch.get_untracked()
}

pub fn clear(app: App) {
    interrupt(app, Phase::Idle);
    app.ran.set(None);
    app.shown.set(None);
    app.unsaved.set(false);
    app.experiment.clear();
}

pub fn cancel(app: App) {
    let epoch = interrupt(app, Phase::Cancelled);
    copy_results(app, epoch);
}

pub fn start(app: App) {
    app.attempt(audit(app));
}

/// Runs the current settings. A refusal leaves the earlier results as they were.
pub fn audit(app: App) -> impl Future<Output = Outcome<()>> {
    let before = app.phase.get_untracked();
    let epoch = interrupt(app, Phase::Running);
    app.alert.set(None);
    app.meter.start_from(0.0);
    async move {
        while app.loading.get_untracked() > 0 {
            browser::pause(10).await;
        }
        app.still(epoch)?;
        let settings = app.settings.get_untracked();
        let started = match untrack(|| app.unanswered()) {
            Some(question) => Err(question.into()),
            None => workers::ask(Request::Start(settings.clone())).await,
        };
        if started.is_ok() {
            // The worker has let go of the old results, even if this run was cancelled meanwhile.
            app.shown.set(None);
            app.experiment.clear();
            let mut mitigation = settings.mitigation.clone();
            if mitigation.methods.is_empty() {
                mitigation.methods = Method::LEARNED.into();
            }
            app.mitigation.set(mitigation);
            app.ran.set(Some(settings));
            workers::keep_report(workers::NOTHING.clone());
        }
        app.still(epoch)?;
        let started = started.inspect_err(|_| {
            app.phase.set(if before == Phase::Running { Phase::Cancelled } else { before });
            app.screen.set(Screen::Setup);
        })?;
        app.screen.set(Screen::Results);
        // Taking the focus would scroll a course page to this frame.
        if !app.compact.get_untracked() {
            app.show(Screen::Results);
        }
        work(app, epoch, started).await
    }
}

/// Tries mitigations on the open audit, which keeps its trained models.
pub fn mitigate(app: App, settings: Mitigation) {
    let before = app.phase.get_untracked();
    let epoch = interrupt(app, Phase::Running);
    app.alert.set(None);
    app.meter.start_from(0.0);
    let started = workers::ask(Request::Mitigate(settings.clone()));
    app.attempt(async move {
        let started = started.await;
        if started.is_ok() {
            app.ran.update(|ran| ran.iter_mut().for_each(|ran| ran.mitigation = settings.clone()));
            app.recipe.update(|recipe| recipe.mitigation = settings);
        }
        app.still(epoch)?;
        work(app, epoch, started.inspect_err(|_| app.phase.set(before))?).await
    });
}

/// Goes on after Cancel or a failure, keeping the results that were finished.
pub fn resume(app: App) {
    let epoch = interrupt(app, Phase::Running);
    app.attempt(async move {
        let resumed = workers::ask(Request::Resume).await;
        app.still(epoch)?;
        match resumed {
            Ok(resumed) => work(app, epoch, resumed).await,
            // A new data worker has the finished results, but not the audit that made them.
            Err(_) => {
                app.ran.get_untracked().into_iter().for_each(|ran| app.set_recipe(ran));
                audit(app).await
            }
        }
    });
}

/// Sees an audit through, from the reply to any request that gave it jobs.
async fn work(app: App, epoch: u32, started: (Reply, wasm_bindgen::JsValue)) -> Outcome<()> {
    let Reply::Status(first) = started.0 else { return Ok(()) };
    app.meter.start_from(first.progress);
    app.result_count.set(first.results);
    let [redraws, copies] = [SECONDS_BETWEEN_REDRAWS, SECONDS_BETWEEN_COPIES].map(Pace::every);
    let on_status = move |status: Status| {
        if app.still(epoch).is_err() {
            return;
        }
        app.meter.advance(status.progress);
        if status.results != app.result_count.get_untracked() && redraws.is_due() {
            app.result_count.set(status.results);
            if copies.is_due() {
                copy_results(app, epoch);
            }
        }
    };
    let owner = workers::data();
    let finished = async {
        workers::run_jobs(
            Team::Audit,
            &owner,
            started,
            app.pool_size.get_untracked(),
            Box::new(on_status),
        )
        .await?;
        app.still(epoch)?;
        owner.call(&Request::Finish, workers::NOTHING).await
    };
    let finished = finished.await;
    app.still(epoch)?;
    app.unsaved.set(true);
    copy_results(app, epoch);
    app.phase.set(Phase::after(finished));
    Ok(())
}

fn copy_results(app: App, epoch: u32) {
    let copy = workers::ask(Request::Export(Export::Report(Form::Json)));
    spawn_local(async move {
        if let (Ok((_, report)), Ok(())) = (copy.await, app.still(epoch)) {
            workers::keep_report(report);
            app.unsaved.update(|unsaved| *unsaved |= app.phase.get_untracked() != Phase::Complete);
        }
    });
}

/// Asks for the chosen view whenever it, or the results, change. Only the latest reply is shown.
pub fn follow_results(app: App) {
    let asked = StoredValue::new(0u32);
    Effect::new(move || {
        let request = Request::Show(app.view.get(), app.selection.get());
        app.result_count.track();
        app.phase.track();
        asked.update_value(|count| *count += 1);
        if app.ran.with(Option::is_none) {
            return;
        }
        let (turn, reply) = (asked.get_value(), workers::ask(request));
        app.attempt(async move {
            let (Reply::Shown(shown), _) = reply.await.map_err(|fault| {
                if let Fault::Refused(_) = fault { Fault::Stale } else { fault }
            })?
            else {
                return Ok(());
            };
            if asked.get_value() == turn {
                app.shown.set(Some(*shown));
                app.wanted_anchor
                    .try_update_value(Option::take)
                    .flatten()
                    .into_iter()
                    .for_each(|anchor| browser::focus(anchor, true));
            }
            Ok(())
        });
    });
}
