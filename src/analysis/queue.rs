//! What threads and workers need of anything that hands out jobs.

use super::{
    Audit,
    jobs::{Dataset, Job, Output},
};

pub trait Queue {
    fn dataset(&self) -> Option<Dataset>;
    fn next_job(&mut self) -> Option<Job>;
    fn accept(&mut self, id: u32, output: Output);
    fn progress(&self) -> f64;
    fn jobs_are_done(&self) -> bool;
}

impl Queue for Audit {
    fn dataset(&self) -> Option<Dataset> {
        self.dataset()
    }

    fn next_job(&mut self) -> Option<Job> {
        self.next_job()
    }

    fn accept(&mut self, id: u32, output: Output) {
        self.accept(id, output);
    }

    fn progress(&self) -> f64 {
        self.progress()
    }

    fn jobs_are_done(&self) -> bool {
        self.jobs_are_done()
    }
}
