//! A count of things under way, and a way to wait until there are none.

use std::{cell::RefCell, rc::Rc};

use futures::channel::oneshot;

#[derive(Default)]
struct Inner {
    count: usize,
    waiters: Vec<oneshot::Sender<()>>,
}

#[derive(Clone, Default)]
pub struct Pending(Rc<RefCell<Inner>>);

/// Counts until it is dropped.
pub struct Ticket(Pending);

impl Pending {
    pub fn ticket(&self) -> Ticket {
        self.0.borrow_mut().count += 1;
        Ticket(self.clone())
    }

    pub async fn cleared(self) {
        while self.0.borrow().count > 0 {
            let (waiter, woken) = oneshot::channel();
            self.0.borrow_mut().waiters.push(waiter);
            woken.await.ok();
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut inner = self.0.0.borrow_mut();
        inner.count -= 1;
        if inner.count == 0 {
            // Dropping a sender wakes its receiver.
            inner.waiters.clear();
        }
    }
}
