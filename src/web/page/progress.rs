//! How far a long job has got, and what to offer when it stops.

use std::cell::Cell;

use leptos::prelude::*;

use super::{
    browser,
    fields::{button, keyed, nothing},
    link::Outcome,
    state::describe,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    Idle,
    Running,
    Cancelled,
    Failed(String),
    Complete,
}

impl Phase {
    pub fn after<T>(outcome: Outcome<T>) -> Self {
        match outcome.map_err(describe) {
            Ok(_) => Self::Complete,
            Err(Some(problem)) => Self::Failed(problem.message),
            Err(None) => Self::Cancelled,
        }
    }
}

/// Says when something that is asked for often may happen again.
pub struct Pace {
    seconds_apart: f64,
    last: Cell<f64>,
}

impl Pace {
    pub fn every(seconds_apart: f64) -> Self {
        Self { seconds_apart, last: Cell::new(f64::NEG_INFINITY) }
    }

    pub fn is_due(&self) -> bool {
        let now = browser::seconds();
        let is_due = now - self.last.get() >= self.seconds_apart;
        if is_due {
            self.last.set(now);
        }
        is_due
    }
}

/// Short jobs end faster than anyone reads, and each redraw takes a core from the pool.
const SECONDS_BETWEEN_MOVES: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Meter {
    share: RwSignal<f64>,
    seconds_left: RwSignal<Option<f64>>,
    /// The time and the share when the work began or resumed.
    start: StoredValue<(f64, f64)>,
    moves: StoredValue<Pace, LocalStorage>,
}

impl Meter {
    pub fn new() -> Self {
        Self {
            share: RwSignal::new(0.0),
            seconds_left: RwSignal::new(None),
            start: StoredValue::new((0.0, 0.0)),
            moves: StoredValue::new_local(Pace::every(SECONDS_BETWEEN_MOVES)),
        }
    }

    pub fn start_from(self, share: f64) {
        self.start.set_value((browser::seconds(), share));
        self.seconds_left.set(None);
        self.share.set(share);
    }

    pub fn advance(self, share: f64) {
        let Some((began, first)) = self.start.try_get_value() else { return };
        if !self.moves.with_value(Pace::is_due) {
            return;
        }
        let (spent, done) = (browser::seconds() - began, share - first);
        self.seconds_left.set((done > 0.01 && spent > 1.0).then(|| spent * (1.0 - share) / done));
        self.share.set(share);
    }

    /// A bar with Cancel while the job runs, and a way to go on once it has stopped short.
    pub fn view(
        self,
        phase: RwSignal<Phase>,
        cancelled: &'static str,
        cancel: Callback<()>,
        resume: Callback<()>,
    ) -> AnyView {
        let left = move || {
            self.seconds_left.get().map_or("Working…".into(), |seconds| {
                format!("About {} left", browser::duration(seconds))
            })
        };
        let stopped = move |role: &'static str, message: String, label: &str| {
            view! { <div class="problem" role=role><p>{message}</p>{button(label, "", move || resume.run(()))}</div> }.into_any()
        };
        keyed(
            move || phase.get(),
            move |phase| match phase {
                Phase::Running => view! {
                    <div class="progress">
                        <progress aria-label="Progress" max="1" value=self.share></progress>
                        <span class="note">{left}</span>
                        {button("Cancel", "", move || cancel.run(()))}
                    </div>
                }
                .into_any(),
                Phase::Cancelled => stopped("status", cancelled.into(), "Continue"),
                Phase::Failed(message) => stopped("alert", message, "Retry"),
                Phase::Complete | Phase::Idle => nothing(),
            },
        )
    }
}
