//! One worker, called like an asynchronous function.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use js_sys::{Array, Function, Promise};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Worker;

use super::browser;
use crate::{
    base::Problem,
    web::protocol::{Answer, Reply, Request, pack, unpack},
};

#[derive(Clone, Debug)]
pub enum Fault {
    /// The request was refused, and the worker is well.
    Refused(Problem),
    /// The worker panicked or ran out of memory, and has been ended.
    Crashed(String),
    /// The answer is no longer wanted.
    Stale,
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}

pub type Outcome<T = (Reply, JsValue)> = Result<T, Fault>;

#[derive(Default)]
struct Line {
    worker: Option<Worker>,
    /// Messages held back until the worker says that it is ready; None after that.
    held: Option<Vec<JsValue>>,
    waiting: BTreeMap<u32, Function>,
    calls: u32,
    ended: Option<Fault>,
}

#[derive(Clone)]
pub struct Link(Rc<RefCell<Line>>);

impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Link {
    /// A new worker that has this data file open.
    pub fn on(file: &JsValue) -> Self {
        let link = Self::start();
        drop(link.call(&Request::Open, file));
        link
    }

    pub fn start() -> Self {
        Self::to("data")
    }

    pub fn start_computing() -> Self {
        Self::to("compute")
    }

    fn to(kind: &str) -> Self {
        let worker = browser::spawn_worker(kind).ok();
        let link = Self(Rc::new(RefCell::new(Line {
            worker: worker.clone(),
            held: Some(Vec::new()),
            ..Line::default()
        })));
        let Some(worker) = worker else {
            link.end(Fault::Crashed("the browser would not start a worker".into()));
            return link;
        };
        let receiver = link.clone();
        // An error event has no data, and so counts as a failure.
        let handler =
            Closure::<dyn Fn(web_sys::MessageEvent)>::new(move |event: web_sys::MessageEvent| {
                receiver.receive(event.data())
            });
        let handler: Function = handler.into_js_value().unchecked_into();
        worker.set_onmessage(Some(&handler));
        worker.set_onerror(Some(&handler));
        link
    }

    fn receive(&self, data: JsValue) {
        if data.is_array() {
            let id = Array::from(&data).get(0).as_f64().unwrap_or_default() as u32;
            let waiter = self.0.borrow_mut().waiting.remove(&id);
            waiter.into_iter().for_each(|resolve| drop(resolve.call1(&JsValue::NULL, &data)));
        } else if data == "ready" {
            let held = self.0.borrow_mut().held.take();
            held.into_iter().flatten().for_each(|message| self.post(message));
        } else {
            let cause = data.as_string().unwrap_or_default();
            // Running out of memory skips the panic hook, and shows only as this trap.
            let cause = if cause.contains("unreachable") || cause.is_empty() {
                "it may have run out of memory"
            } else {
                cause.trim_start_matches("failed: ")
            };
            self.end(Fault::Crashed(cause.into()));
        }
    }

    fn post(&self, message: JsValue) {
        let line = &mut *self.0.borrow_mut();
        match (&mut line.held, &line.worker) {
            (Some(held), _) => held.push(message),
            (None, Some(worker)) => drop(worker.post_message(&message)),
            (None, None) => {}
        }
    }

    /// Sends at once, so requests are answered in the order of the calls, whenever they are awaited.
    pub fn call<T: Serialize>(
        &self,
        request: &T,
        parcel: &JsValue,
    ) -> impl Future<Output = Outcome> + use<T> {
        let answered = Promise::new(&mut |resolve, _| {
            let mut line = self.0.borrow_mut();
            line.calls += 1;
            let id = line.calls;
            line.waiting.insert(id, resolve);
        });
        let (id, ended) = (self.0.borrow().calls, self.0.borrow().ended.clone());
        match ended {
            Some(fault) => self.end(fault),
            None => self.post(Array::of3(&id.into(), &pack(request), parcel).into()),
        }
        let link = self.clone();
        async move {
            let message = JsFuture::from(answered).await.unwrap_or_default();
            if let Some(fault) = link.0.borrow().ended.clone() {
                return Err(fault);
            }
            let message = Array::from(&message);
            let reply = match message.get(1) {
                bytes if bytes.is_undefined() => Reply::Done,
                bytes => unpack::<Answer>(&bytes)??,
            };
            Ok((reply, message.get(2)))
        }
    }

    /// Ends the worker. Every call that is waiting, and any later one, gets this fault.
    pub fn end(&self, fault: Fault) {
        let mut line = self.0.borrow_mut();
        line.ended.get_or_insert(fault);
        line.worker.take().into_iter().for_each(|worker| worker.terminate());
        std::mem::take(&mut line.waiting)
            .into_values()
            .for_each(|resolve| drop(resolve.call0(&JsValue::NULL)));
    }

    pub fn has_ended(&self) -> bool {
        self.0.borrow().ended.is_some()
    }
}
