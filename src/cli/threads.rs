//! Runs a scheduler's jobs on threads, with a progress bar when there is a terminal.

use std::{num::NonZeroUsize, sync::Mutex};

use futures::{StreamExt, channel::oneshot, executor::block_on, stream::FuturesUnordered};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    analysis::jobs::perform,
    base::Problem,
    work::{Scheduler, dataset::Workspace},
};

const STEPS: f64 = 1000.0;
const MOST_THREADS: usize = 256;

pub fn run(scheduler: &mut Scheduler, threads: Option<NonZeroUsize>) -> Result<(), Problem> {
    let wanted = threads.map_or(0, |count| count.get().min(MOST_THREADS));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(wanted).build();
    let pool = pool.map_err(|cause| Problem::new(format!("Cannot start threads: {cause}.")))?;
    let workspace = |_| Mutex::new(Workspace::new(scheduler.dataset().clone()));
    let workspaces: Vec<_> = (0..pool.current_num_threads()).map(workspace).collect();
    let perform_here = |job: &[u8]| {
        let own = &workspaces[rayon::current_thread_index().unwrap_or(0)];
        perform(job, &mut *own.lock().map_err(|_| Problem::new("A thread failed."))?)
    };
    let style = ProgressStyle::with_template("Auditing {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::new(STEPS as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let finished = pool.in_place_scope_fifo(|scope| {
        let mut running = FuturesUnordered::new();
        loop {
            // One job waits its turn, so that no thread idles while an output is being taken in.
            while running.len() <= workspaces.len()
                && let Some((id, job)) = scheduler.next_job()?
            {
                let (done, output) = oneshot::channel();
                scope.spawn_fifo(move |_| drop(done.send((id, perform_here(&job)))));
                running.push(output);
            }
            // A job that panicked sends nothing, and the scope passes the panic on.
            let Some(Ok((id, output))) = block_on(running.next()) else { return Ok(()) };
            scheduler.accept(id, &output?)?;
            bar.set_position((scheduler.progress() * STEPS) as u64);
        }
    });
    bar.finish_and_clear();
    finished
}
