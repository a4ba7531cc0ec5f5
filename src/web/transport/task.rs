//! The page's one kind of cancellable work. A cancelled future never runs again, so no stale reply
//! is ever seen, and the workers that only it held are ended.

use futures::{
    FutureExt,
    future::{AbortHandle, LocalBoxFuture, abortable},
};
use reactive_graph::{owner::StoredValue, prelude::*};

use super::host::host;

struct Running(AbortHandle);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// It is also cancelled when the view that made it goes.
#[derive(Clone, Copy)]
pub struct Task(StoredValue<Vec<Running>>);

impl Task {
    pub fn new() -> Self {
        Self(StoredValue::new(Vec::new()))
    }

    /// In place of whatever was under way.
    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        self.cancel();
        self.add(work);
    }

    /// Beside whatever is under way.
    pub fn add(self, work: impl Future<Output = ()> + 'static) {
        self.add_boxed(work.boxed_local());
    }

    fn add_boxed(self, work: LocalBoxFuture<'static, ()>) {
        let (work, handle) = abortable(work);
        let running = Running(handle);
        self.0.try_update_value(|all| all.push(running));
        host().spawn(work.map(drop).boxed_local());
    }

    pub fn cancel(self) {
        self.0.try_update_value(Vec::clear);
    }
}
