use std::{cell::Cell, rc::Rc};

use futures::future::join_all;
use serde::{Deserialize, Serialize};

use super::{Effort, Job, JobId, Known, Scheduler, Undertaking, dataset::Workspace};
use crate::base::wire::{pack, unpack};

#[derive(Serialize, Deserialize)]
struct Double(u32);

impl Job for Double {
    type Output = u32;

    fn run(self, _: &mut Workspace) -> u32 {
        2 * self.0
    }
}

impl Known for Double {
    const KIND: u8 = 0;
}

/// Doubles each number, the later ones in earlier rounds, and then the sum.
fn start(scheduler: &mut Scheduler, numbers: [u32; 2]) -> (Undertaking, Rc<Cell<u32>>) {
    let (jobs, answer) = (scheduler.jobs(), Rc::new(Cell::new(0)));
    let written = answer.clone();
    let undertaking = scheduler.start(async move {
        let first = numbers.map(|it| jobs.run(Double(it), Effort::in_round(10 - it, 1.0)));
        let sum = jobs.foreseeing(2.0, join_all(first)).await.iter().sum();
        written.set(jobs.run(Double(sum), Effort::urgent(2.0)).await);
    });
    (undertaking, answer)
}

fn take(scheduler: &mut Scheduler) -> Option<(JobId, u32)> {
    let (id, bytes) = scheduler.next_job().unwrap()?;
    Some((id, unpack::<(u8, Double)>(&bytes).unwrap().1.0))
}

fn give(scheduler: &mut Scheduler, (id, number): (JobId, u32)) {
    scheduler.accept(id, &pack(&(2 * number)).unwrap()).unwrap();
}

#[test]
fn jobs_go_by_round_and_progress_counts_what_is_foreseen() {
    let mut scheduler = Scheduler::default();
    let (_undertaking, answer) = start(&mut scheduler, [1, 2]);
    let mut seen = Vec::new();
    while let Some(job) = take(&mut scheduler) {
        give(&mut scheduler, job);
        seen.push((job.1, scheduler.progress()));
    }
    assert_eq!(seen, [(2, 0.25), (1, 0.5), (6, 1.0)]);
    assert_eq!(answer.get(), 12);
}

#[test]
fn recalled_jobs_go_out_again_and_an_output_counts_once() {
    let mut scheduler = Scheduler::default();
    let (_undertaking, answer) = start(&mut scheduler, [1, 2]);
    let lost = take(&mut scheduler).unwrap();
    scheduler.recall();
    give(&mut scheduler, (lost.0, 100));
    assert_eq!(take(&mut scheduler), Some(lost));
    assert!(scheduler.accept(lost.0, &[]).is_err() && !scheduler.is_done());
    give(&mut scheduler, lost);
    give(&mut scheduler, (lost.0, 100));
    while let Some(job) = take(&mut scheduler) {
        give(&mut scheduler, job);
    }
    assert_eq!(answer.get(), 12);
}

#[test]
fn an_analysis_that_is_given_up_takes_its_jobs_along() {
    let mut scheduler = Scheduler::default();
    drop(start(&mut scheduler, [1, 2]));
    assert_eq!(take(&mut scheduler), None);
    assert!(scheduler.is_done());
}
