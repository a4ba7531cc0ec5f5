//! All that the page's state needs of a browser. Tests stand in for it.

use std::{any::Any, cell::RefCell, rc::Rc};

use futures::future::LocalBoxFuture;

use crate::base::Problem;

/// A file, a dataset, a job or its output, which the page passes on without opening it.
#[derive(Clone, Default)]
pub struct Parcel(Option<Rc<dyn Any>>);

impl Parcel {
    pub const NONE: Self = Self(None);

    pub fn new(contents: impl Any) -> Self {
        Self(Some(Rc::new(contents)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// For the host, which knows what it put in.
    pub fn contents<T: Any>(&self) -> Option<&T> {
        self.0.as_ref()?.downcast_ref()
    }
}

/// The id of the problem on show, and how the id of each group of settings begins.
pub const ALERT: &str = "alert";
pub const SETTING: &str = "setting-";

/// What a worker sends.
pub enum Notice {
    Answer(Vec<u8>, Parcel),
    /// It panicked or ran out of memory.
    Failed(String),
}

/// A running worker. Dropping it ends the worker.
pub trait Port {
    fn post(&self, request: Vec<u8>, parcel: &Parcel);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scroll {
    ToTop,
    IntoView,
    Centre,
    Stay,
    /// So many pixels down the page.
    To(f64),
}

pub trait Host {
    fn spawn(&self, task: LocalBoxFuture<'static, ()>);
    fn start_worker(&self, listen: Box<dyn Fn(Notice)>) -> Option<Box<dyn Port>>;
    fn sample(&self, name: &str) -> LocalBoxFuture<'static, Result<Parcel, Problem>>;
    /// False where the browser may have dropped it without a word.
    fn download(&self, file: &Parcel, name: &str) -> Result<bool, Problem>;
    /// Moves the focus, once the page has caught up with the last change.
    fn focus(&self, id: &str, scroll: Scroll);
    fn seconds(&self) -> f64;
    fn wait(&self, seconds: f64) -> LocalBoxFuture<'static, ()>;
    /// In bytes.
    fn size_of(&self, file: &Parcel) -> f64;
    /// Asks the user, and waits for the answer.
    fn confirm(&self, question: &str) -> bool;
}

thread_local! {
    static HOST: RefCell<Option<Rc<dyn Host>>> = const { RefCell::new(None) };
}

pub fn install(host: Rc<dyn Host>) {
    HOST.set(Some(host));
}

pub fn host() -> Rc<dyn Host> {
    HOST.with_borrow(Clone::clone).expect("the host is installed before the page starts")
}
