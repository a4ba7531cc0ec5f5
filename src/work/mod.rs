//! Jobs, and the one scheduler.
//!
//! An analysis is an asynchronous function that awaits jobs. Whoever drives the scheduler hands
//! them to workers, in any number and order, and the results come out the same.

pub mod approximation;
pub mod dataset;
mod scheduler;
#[cfg(test)]
mod tests;

use dataset::Workspace;
pub use scheduler::{Effort, Jobs, Scheduler, Undertaking};
use serde::{Serialize, de::DeserializeOwned};

pub use crate::exchange::JobId;

/// A pure function of its own fields and of the dataset.
pub trait Job: Serialize + DeserializeOwned + 'static {
    type Output: Serialize + DeserializeOwned;

    fn run(self, workspace: &mut Workspace) -> Self::Output;
}

/// A job that workers know of, by the number that leads its bytes.
pub trait Known: Job {
    const KIND: u8;
}
