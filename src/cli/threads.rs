//! Runs an audit's jobs on threads, with a progress bar when there is a terminal.

use std::{
    borrow::Cow,
    num::NonZeroUsize,
    sync::{Mutex, mpsc},
    thread,
};

use indicatif::{ProgressBar, ProgressStyle};

use crate::analysis::{
    jobs::{Job, Workspace},
    queue::Queue,
};

const STEPS: f64 = 1000.0;

pub fn run(audit: &mut impl Queue, threads: Option<NonZeroUsize>) {
    let Some(dataset) = audit.dataset() else { return };
    let threads =
        threads.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(256);
    let style = ProgressStyle::with_template("Training {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::new(STEPS as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let (jobs, queue) = mpsc::channel::<Job>();
    let (finished, outputs) = mpsc::channel();
    let queue = Mutex::new(queue);
    let next_job = || queue.lock().ok()?.recv().ok();
    thread::scope(|scope| {
        for _ in 0..threads {
            let (finished, dataset) = (finished.clone(), &dataset);
            scope.spawn(move || {
                let mut workspace = Workspace::new(Cow::Borrowed(dataset));
                while let Some(job) = next_job() {
                    // A panic is passed on, or the main thread would wait for this job for ever.
                    let output = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                        workspace.run(&job.task)
                    }));
                    finished.send((job.id, output)).ok();
                }
            });
        }
        let jobs = jobs;
        let mut out = 0;
        loop {
            // One job waits in the queue, so that no thread idles while an output is being measured.
            while out <= threads
                && let Some(job) = audit.next_job()
            {
                out += usize::from(jobs.send(job).is_ok());
            }
            let Some((id, output)) = (out > 0).then(|| outputs.recv().ok()).flatten() else {
                break;
            };
            out -= 1;
            audit.accept(id, output.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            bar.set_position((audit.progress() * STEPS) as u64);
        }
    });
    bar.finish_and_clear();
}
