//! A stand-in for the browser. Its workers are real sessions, which answer when the test says so.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
};

use futures::{
    channel::oneshot,
    executor::{LocalPool, LocalSpawner},
    future::LocalBoxFuture,
    task::LocalSpawnExt,
};
use reactive_graph::owner::Owner;

use crate::{
    base::{Problem, wire::pack},
    present::form::Form,
    report::Report,
    session::{Envelope, Session, tests::sample},
    web::{
        state::App,
        transport::host::{self, Host, Notice, Parcel, Port, Scroll},
    },
};

struct Worker {
    session: RefCell<Session>,
    inbox: RefCell<VecDeque<(Vec<u8>, Parcel)>>,
    listen: Box<dyn Fn(Notice)>,
}

impl Port for Rc<Worker> {
    fn post(&self, request: Vec<u8>, parcel: &Parcel) {
        self.inbox.borrow_mut().push_back((request, parcel.clone()));
    }
}

impl Worker {
    /// False if nothing was asked.
    fn answer_one(&self) -> bool {
        let Some((request, parcel)) = self.inbox.borrow_mut().pop_front() else { return false };
        let received = parcel.contents::<Vec<u8>>().map(|it| Box::new(it.clone()) as _);
        let mut envelope = Envelope { received, enclosed: None };
        let answer = self.session.borrow_mut().answer(&request, &mut envelope);
        let enclosed = envelope.enclosed.map_or(Parcel::NONE, |it| Parcel::new(it.into_bytes()));
        (self.listen)(Notice::Answer(pack(&answer).unwrap(), enclosed));
        true
    }
}

type Download = oneshot::Sender<Result<Parcel, Problem>>;

struct Stage {
    spawner: LocalSpawner,
    workers: RefCell<Vec<std::rc::Weak<Worker>>>,
    fetches: RefCell<VecDeque<(String, Download)>>,
    saved: RefCell<Vec<Parcel>>,
    clock: Cell<f64>,
}

impl Host for Stage {
    fn spawn(&self, task: LocalBoxFuture<'static, ()>) {
        self.spawner.spawn_local(task).unwrap();
    }

    fn start_worker(&self, listen: Box<dyn Fn(Notice)>) -> Option<Box<dyn Port>> {
        let worker =
            Rc::new(Worker { session: RefCell::default(), inbox: RefCell::default(), listen });
        self.workers.borrow_mut().push(Rc::downgrade(&worker));
        Some(Box::new(worker))
    }

    fn sample(&self, name: &str) -> LocalBoxFuture<'static, Result<Parcel, Problem>> {
        let (download, arrived) = oneshot::channel();
        self.fetches.borrow_mut().push_back((name.into(), download));
        Box::pin(async { arrived.await.unwrap() })
    }

    fn download(&self, file: &Parcel, _: &str) -> Result<bool, Problem> {
        self.saved.borrow_mut().push(file.clone());
        Ok(true)
    }

    fn focus(&self, _: &str, _: Scroll) {}

    fn size_of(&self, file: &Parcel) -> f64 {
        file.contents::<Vec<u8>>().map_or(0.0, |bytes| bytes.len() as f64)
    }

    fn confirm(&self, _: &str) -> bool {
        true
    }

    /// Ten seconds pass between any two looks at the clock.
    fn seconds(&self) -> f64 {
        self.clock.replace(self.clock.get() + 10.0)
    }

    fn wait(&self, _: f64) -> LocalBoxFuture<'static, ()> {
        Box::pin(async {})
    }
}

pub struct Tab {
    pub app: App,
    /// While set, downloads of samples fail.
    pub is_offline: bool,
    stage: Rc<Stage>,
    tasks: LocalPool,
    _owner: Owner,
}

impl Tab {
    pub fn open() -> Self {
        let (tasks, owner) = (LocalPool::new(), Owner::new());
        owner.set();
        let stage = Rc::new(Stage {
            spawner: tasks.spawner(),
            workers: RefCell::default(),
            fetches: RefCell::default(),
            saved: RefCell::default(),
            clock: Cell::new(0.0),
        });
        host::install(stage.clone());
        Self { app: App::new(2), is_offline: false, stage, tasks, _owner: owner }
    }

    fn workers(&self) -> Vec<Rc<Worker>> {
        self.stage.workers.borrow().iter().filter_map(std::rc::Weak::upgrade).collect()
    }

    pub fn worker_count(&mut self) -> usize {
        self.tasks.run_until_stalled();
        self.workers().len()
    }

    /// Lets each worker answer one request, and one download end. False if nothing was waiting.
    pub fn step(&mut self) -> bool {
        self.tasks.run_until_stalled();
        let answered = self.workers().iter().filter(|worker| worker.answer_one()).count();
        let fetch = self.stage.fetches.borrow_mut().pop_front();
        let has_fetched = fetch.is_some();
        if let Some((name, download)) = fetch {
            let offline = self.is_offline.then(|| Problem::new("offline"));
            download.send(offline.map_or_else(|| Ok(Parcel::new(sample(&name))), Err)).ok();
        }
        self.tasks.run_until_stalled();
        answered > 0 || has_fetched
    }

    pub fn settle(&mut self) {
        while self.step() {}
    }

    #[track_caller]
    pub fn run_until(&mut self, holds: impl Fn(App) -> bool) {
        while !holds(self.app) {
            assert!(self.step(), "nothing is left to wait for");
        }
    }

    /// Counted among those that are running, oldest first.
    pub fn crash_worker(&mut self, place: usize) {
        let worker = self.workers().remove(place);
        (worker.listen)(Notice::Failed("out of memory".into()));
    }

    pub fn download(&mut self, save: impl FnOnce(App)) -> Vec<u8> {
        save(self.app);
        self.settle();
        self.stage.saved.borrow_mut().pop().unwrap().contents::<Vec<u8>>().unwrap().clone()
    }

    pub fn report(&mut self) -> Report {
        let json = self.download(|app| app.save_report(Form::Json));
        Report::from_json(&json).unwrap()
    }
}

pub fn file(text: &str) -> Parcel {
    Parcel::new(text.as_bytes().to_vec())
}
