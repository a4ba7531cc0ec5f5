//! One worker, called like an asynchronous function. It ends when nothing holds it or awaits it.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use futures::{FutureExt, channel::oneshot, future::LocalBoxFuture};

use super::{
    host::{Notice, Parcel, Port, host},
    pending::{Pending, Ticket},
};
use crate::{
    base::{
        Problem,
        wire::{misunderstood, pack, unpack},
    },
    protocol::requests::{Open, Request},
};

type Answer = (Vec<u8>, Parcel);

#[derive(Default)]
struct Line {
    port: Option<Box<dyn Port>>,
    /// A worker answers in the order in which it was asked.
    waiting: VecDeque<(oneshot::Sender<Answer>, Ticket)>,
    unanswered: Pending,
    failure: Option<Problem>,
}

impl Line {
    fn fail(&mut self, cause: &str) {
        self.failure.get_or_insert(Problem::new(format!(
            "A worker failed ({cause}) and has been replaced. Your settings and finished results are kept."
        )));
        self.port = None;
        self.waiting.clear();
    }

    fn hear(&mut self, notice: Notice) {
        match notice {
            Notice::Failed(cause) => self.fail(&cause),
            Notice::Answer(bytes, parcel) => {
                // The caller may have been cancelled.
                self.waiting.pop_front().and_then(|(caller, _)| caller.send((bytes, parcel)).ok());
            }
        }
    }
}

#[derive(Clone)]
pub struct Link(Rc<RefCell<Line>>);

impl Link {
    pub fn start() -> Self {
        let line = Rc::new(RefCell::new(Line::default()));
        let listener = Rc::downgrade(&line);
        let port = host().start_worker(Box::new(move |notice| {
            if let Some(line) = listener.upgrade() {
                line.borrow_mut().hear(notice);
            }
        }));
        match port {
            Some(port) => line.borrow_mut().port = Some(port),
            None => line.borrow_mut().fail("the browser would not start a worker"),
        }
        Self(line)
    }

    /// A new worker that has this data file open.
    pub fn on(file: &Parcel) -> Self {
        let link = Self::start();
        link.tell(Open {}, file);
        link
    }

    pub fn has_failed(&self) -> bool {
        self.0.borrow().failure.is_some()
    }

    /// For a request whose failure would show in the next one's.
    pub fn tell<R: Request>(&self, request: R, parcel: &Parcel) {
        drop(self.exchange(request, parcel));
    }

    pub fn ask<R: Request>(
        &self,
        request: R,
    ) -> impl Future<Output = Result<R::Reply, Problem>> + use<R> {
        self.exchange(request, &Parcel::NONE).map(|answer| Ok(answer?.0))
    }

    /// Sends only once the worker is free. A task that is restarted meanwhile sends nothing, so a
    /// slider never builds a queue.
    pub async fn ask_when_free<R: Request>(self, request: R) -> Result<R::Reply, Problem> {
        let unanswered = self.0.borrow().unanswered.clone();
        unanswered.cleared().await;
        self.ask(request).await
    }

    /// Sends at once, so requests are answered in the order of the calls, whenever they are awaited.
    pub fn exchange<R: Request>(
        &self,
        request: R,
        parcel: &Parcel,
    ) -> impl Future<Output = Result<(R::Reply, Parcel), Problem>> + use<R> {
        let answer = self.send(pack(&(R::KIND, request)), parcel);
        answer.map(|answer| answer.and_then(|(bytes, parcel)| Ok((unpack(&bytes)?, parcel))))
    }

    fn send(
        &self,
        request: Result<Vec<u8>, Problem>,
        parcel: &Parcel,
    ) -> LocalBoxFuture<'static, Result<Answer, Problem>> {
        let (caller, answered) = oneshot::channel();
        let sent = request.map(|request| {
            let line = &mut *self.0.borrow_mut();
            if let Some(port) = &line.port {
                line.waiting.push_back((caller, line.unanswered.ticket()));
                port.post(request, parcel);
            }
        });
        let link = self.clone();
        Box::pin(async move {
            sent?;
            let failure = |_| link.0.borrow().failure.clone().unwrap_or_else(misunderstood);
            let (bytes, parcel) = answered.await.map_err(failure)?;
            Ok((unpack::<Result<Vec<u8>, Problem>>(&bytes)??, parcel))
        })
    }
}
