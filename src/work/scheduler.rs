//! The scheduler owns the jobs' ids, their order, their recall and the share that is done.

use std::{cell::RefCell, cmp::Reverse, collections::BTreeMap, rc::Rc, sync::Arc};

use futures::{
    FutureExt,
    channel::oneshot,
    executor::LocalPool,
    future::{self, RemoteHandle},
    task::LocalSpawnExt,
};

use super::{Job, Known, dataset::Dataset};
use crate::{
    base::{
        Problem,
        wire::{pack, unpack},
    },
    exchange::JobId,
};

/// What a job costs, in rough seconds on one core, and when it should be handed out.
#[derive(Clone, Copy)]
pub struct Effort {
    seconds: f64,
    round: u32,
    /// The longest job that waits on this one, or this one itself.
    leads_to: f64,
}

impl Effort {
    /// For a job that completes a result: it goes before all rounds.
    pub fn urgent(seconds: f64) -> Self {
        Self::in_round(0, seconds)
    }

    /// Rounds go in order, so that results fill in. Within one, the longest work starts first.
    pub fn in_round(round: u32, seconds: f64) -> Self {
        Self { seconds, round, leads_to: seconds }
    }

    pub fn leading_to(self, seconds: f64) -> Self {
        Self { leads_to: self.leads_to.max(seconds), ..self }
    }
}

/// Sorts the next job first.
type Turn = (u32, Reverse<u64>, JobId);

/// A job whose type is hidden, with the analysis that waits for it.
trait Entry {
    fn pack(&self) -> Result<Vec<u8>, Problem>;
    fn deliver(&mut self, output: &[u8]) -> Result<(), Problem>;
    fn is_wanted(&self) -> bool;
}

struct Awaited<J: Job> {
    job: J,
    waiter: Option<oneshot::Sender<J::Output>>,
}

impl<J: Known> Entry for Awaited<J> {
    fn pack(&self) -> Result<Vec<u8>, Problem> {
        pack(&(J::KIND, &self.job))
    }

    fn deliver(&mut self, output: &[u8]) -> Result<(), Problem> {
        let output = unpack(output)?;
        // An analysis that was given up no longer listens.
        self.waiter.take().and_then(|waiter| waiter.send(output).ok());
        Ok(())
    }

    fn is_wanted(&self) -> bool {
        self.waiter.as_ref().is_some_and(|waiter| !waiter.is_canceled())
    }
}

struct Queued {
    turn: Turn,
    seconds: f64,
    entry: Box<dyn Entry>,
}

#[derive(Default)]
struct Queue {
    waiting: BTreeMap<Turn, Queued>,
    handed_out: BTreeMap<JobId, Queued>,
    ids_used: u32,
    seconds_done: f64,
    /// For jobs that are sure to come, but wait on others.
    seconds_foreseen: f64,
}

/// How an analysis asks for jobs.
#[derive(Clone, Default)]
pub struct Jobs(Rc<RefCell<Queue>>);

impl Jobs {
    /// Queues the job at once. Dropping the future withdraws it.
    pub fn run<J: Known>(
        &self,
        job: J,
        effort: Effort,
    ) -> impl Future<Output = J::Output> + use<J> {
        let (waiter, output) = oneshot::channel();
        let mut queue = self.0.borrow_mut();
        queue.ids_used += 1;
        let turn = (effort.round, Reverse(effort.leads_to.to_bits()), JobId(queue.ids_used));
        let entry = Box::new(Awaited { job, waiter: Some(waiter) });
        queue.waiting.insert(turn, Queued { turn, seconds: effort.seconds, entry });
        async move {
            match output.await {
                Ok(output) => output,
                // The scheduler has gone, and this analysis with it.
                Err(oneshot::Canceled) => future::pending().await,
            }
        }
    }

    /// Counts work that cannot be queued yet into the progress, until `earlier` has ended.
    pub async fn foreseeing<T>(&self, seconds: f64, earlier: impl Future<Output = T>) -> T {
        struct Foreseen<'a>(&'a Jobs, f64);
        impl Drop for Foreseen<'_> {
            fn drop(&mut self) {
                self.0.0.borrow_mut().seconds_foreseen -= self.1;
            }
        }
        self.0.borrow_mut().seconds_foreseen += seconds;
        let _foreseen = Foreseen(self, seconds);
        earlier.await
    }
}

/// An analysis under way. Dropping it gives the analysis up, with its jobs.
pub type Undertaking = RemoteHandle<()>;

#[derive(Default)]
pub struct Scheduler {
    analyses: LocalPool,
    jobs: Jobs,
    dataset: Arc<Dataset>,
}

impl Scheduler {
    pub fn jobs(&self) -> Jobs {
        self.jobs.clone()
    }

    /// What a worker needs before its first job.
    pub fn dataset(&self) -> &Arc<Dataset> {
        &self.dataset
    }

    pub fn set_dataset(&mut self, dataset: Dataset) {
        self.dataset = Arc::new(dataset);
    }

    /// Runs an analysis until it waits for jobs. Progress is then measured on the work that is left.
    pub fn start(&mut self, analysis: impl Future<Output = ()> + 'static) -> Undertaking {
        let (task, undertaking) = analysis.remote_handle();
        self.analyses.spawner().spawn_local(task).expect("the pool lives as long as the scheduler");
        self.jobs.0.borrow_mut().seconds_done = 0.0;
        self.advance();
        undertaking
    }

    fn advance(&mut self) {
        self.analyses.run_until_stalled();
    }

    /// None when all jobs are out, or the rest wait on those that are.
    pub fn next_job(&mut self) -> Result<Option<(JobId, Vec<u8>)>, Problem> {
        self.advance();
        let mut queue = self.jobs.0.borrow_mut();
        while let Some(((.., id), queued)) = queue.waiting.pop_first() {
            if queued.entry.is_wanted() {
                let packed = queued.entry.pack();
                queue.handed_out.insert(id, queued);
                return Ok(Some((id, packed?)));
            }
        }
        Ok(None)
    }

    /// The output of a job that is not out, as after a recall, is ignored.
    pub fn accept(&mut self, id: JobId, output: &[u8]) -> Result<(), Problem> {
        {
            let mut queue = self.jobs.0.borrow_mut();
            let Some(queued) = queue.handed_out.get_mut(&id) else { return Ok(()) };
            queued.entry.deliver(output)?;
            queue.seconds_done += queued.seconds;
            queue.handed_out.remove(&id);
        }
        self.advance();
        Ok(())
    }

    /// Puts back the jobs that were handed out, after their workers were ended.
    pub fn recall(&mut self) {
        let mut queue = self.jobs.0.borrow_mut();
        let recalled = std::mem::take(&mut queue.handed_out).into_values();
        queue.waiting.extend(recalled.map(|queued| (queued.turn, queued)));
    }

    fn wanted_seconds(&self) -> Vec<f64> {
        let queue = self.jobs.0.borrow();
        let all = queue.waiting.values().chain(queue.handed_out.values());
        all.filter(|queued| queued.entry.is_wanted()).map(|queued| queued.seconds).collect()
    }

    pub fn is_done(&self) -> bool {
        self.wanted_seconds().is_empty()
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f64 {
        let queued: f64 = self.wanted_seconds().iter().sum();
        let Queue { seconds_done, seconds_foreseen, .. } = *self.jobs.0.borrow();
        let left = queued + seconds_foreseen.max(0.0);
        if self.is_done() { 1.0 } else { seconds_done / (seconds_done + left).max(1e-9) }
    }
}
