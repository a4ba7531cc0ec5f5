//! Long work that can be cancelled: its phase, and how far it has got.

use std::cell::Cell;

use reactive_graph::{
    owner::StoredValue,
    prelude::*,
    signal::{ReadSignal, RwSignal},
};

use crate::{
    base::Problem,
    protocol::replies::Status,
    web::transport::{host::host, link::Link, pool, task::Task},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    Idle,
    Running,
    Cancelled,
    Failed(String),
    Complete,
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
        let now = host().seconds();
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
pub struct Activity {
    phase: RwSignal<Phase>,
    share: RwSignal<f64>,
    seconds_left: RwSignal<Option<f64>>,
    /// The time and the share when progress was first heard of.
    first_move: StoredValue<Option<(f64, f64)>>,
    task: Task,
    pool_size: ReadSignal<usize>,
}

impl Activity {
    pub fn new(pool_size: ReadSignal<usize>) -> Self {
        Self {
            phase: RwSignal::new(Phase::Idle),
            share: RwSignal::new(0.0),
            seconds_left: RwSignal::new(None),
            first_move: StoredValue::new(None),
            task: Task::new(),
            pool_size,
        }
    }

    pub fn phase(self) -> Phase {
        self.phase.get()
    }

    pub fn is_running(self) -> bool {
        self.phase() == Phase::Running
    }

    pub fn is_complete(self) -> bool {
        self.phase() == Phase::Complete
    }

    pub fn share(self) -> f64 {
        self.share.get()
    }

    pub fn seconds_left(self) -> Option<f64> {
        self.seconds_left.get()
    }

    /// Ends whatever is under way, with its workers.
    pub fn interrupt(self, phase: Phase) {
        self.task.cancel();
        self.first_move.set_value(None);
        self.seconds_left.set(None);
        self.share.set(0.0);
        self.phase.set(phase);
    }

    pub fn run(self, work: impl Future<Output = Result<(), Problem>> + 'static) {
        self.interrupt(Phase::Running);
        self.task.start(async move {
            let ended = work.await;
            self.phase.set(
                ended.map_or_else(|problem| Phase::Failed(problem.message), |()| Phase::Complete),
            );
        });
    }

    /// Runs a session's jobs. `on_status` gives the share of the whole activity that is then done.
    pub async fn run_jobs(
        self,
        owner: &Link,
        on_status: impl Fn(Status) -> f64,
    ) -> Result<(), Problem> {
        let moves = Pace::every(SECONDS_BETWEEN_MOVES);
        let on_status = |status| {
            let share = on_status(status);
            if moves.is_due() {
                self.advance(share);
            }
        };
        pool::run_jobs(owner, self.pool_size.get_untracked(), &on_status).await
    }

    fn advance(self, share: f64) {
        let now = host().seconds();
        let (began, first) = *self.first_move.write_value().get_or_insert((now, share));
        let (spent, done) = (now - began, share - first);
        self.seconds_left.set((done > 0.01 && spent > 1.0).then(|| spent * (1.0 - share) / done));
        self.share.set(share);
    }
}
