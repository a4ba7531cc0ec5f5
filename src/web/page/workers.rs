//! The data worker, which survives Cancel, and the pool that runs jobs, which does not.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use leptos::task::spawn_local;
use wasm_bindgen::JsValue;

use super::{
    browser,
    link::{Fault, Link, Outcome},
};
use crate::web::protocol::{Order, Reply, Request, Status};

thread_local! {
    static DATA: RefCell<Option<Link>> = const { RefCell::new(None) };
    static POOLS: RefCell<[Vec<Link>; 3]> = RefCell::default();
    /// The open file and the last copy of the report, from which a new data worker picks up.
    static FILE: RefCell<JsValue> = const { RefCell::new(JsValue::UNDEFINED) };
    static REPORT: RefCell<JsValue> = const { RefCell::new(JsValue::UNDEFINED) };
}

/// Each has its own pool, so that starting or cancelling one leaves the others alone.
#[derive(Clone, Copy)]
pub enum Team {
    Audit,
    Experiment,
    Study,
}

pub const NOTHING: &JsValue = &JsValue::UNDEFINED;

/// The data worker, replaced if the last one failed.
pub fn data() -> Link {
    if let Some(link) = DATA.with_borrow(Clone::clone).filter(|link| !link.has_ended()) {
        return link;
    }
    let link = Link::on(&open_file());
    if let Some(report) =
        Some(REPORT.with_borrow(Clone::clone)).filter(|report| !report.is_undefined())
    {
        drop(link.call(&Request::OpenReport, &report));
    }
    DATA.set(Some(link.clone()));
    link
}

pub fn ask(request: Request) -> impl Future<Output = Outcome> {
    data().call(&request, NOTHING)
}

/// Gives the file a new worker. That frees the old file's memory, and no late reply can follow.
pub fn open(file: JsValue) {
    FILE.set(file);
    keep_report(JsValue::UNDEFINED);
    if let Some(old) = DATA.take() {
        old.end(Fault::Stale);
    }
}

pub fn open_file() -> JsValue {
    FILE.with_borrow(Clone::clone)
}

pub fn keep_report(report: JsValue) {
    REPORT.set(report);
}

pub fn end_pool(team: Team) {
    let pool = POOLS.with_borrow_mut(|pools| std::mem::take(&mut pools[team as usize]));
    pool.into_iter().for_each(|link| link.end(Fault::Stale));
}

/// Passes jobs from `owner` to a new pool until all are done. `started` is the reply to the
/// request that gave the owner its jobs.
pub async fn run_jobs(
    team: Team,
    owner: &Link,
    started: (Reply, JsValue),
    size: usize,
    on_status: Box<dyn Fn(Status)>,
) -> Outcome<()> {
    let (Reply::Status(Status { jobs_are_done: false, .. }), dataset) = started else {
        return Ok(());
    };
    end_pool(team);
    let pool: Vec<_> = (0..size).map(|_| Link::start_computing()).collect();
    POOLS.with_borrow_mut(|pools| pools[team as usize].clone_from(&pool));
    let (result, lanes) = (Rc::new(RefCell::new(None)), Rc::new(Cell::new(size)));
    let on_status: Rc<dyn Fn(Status)> = on_status.into();
    for worker in pool.clone() {
        let (owner, dataset, result, lanes, on_status) =
            (owner.clone(), dataset.clone(), result.clone(), lanes.clone(), on_status.clone());
        let pool = pool.clone();
        spawn_local(async move {
            let outcome = work(&owner, &worker, &dataset, &*on_status).await;
            result.borrow_mut().get_or_insert(outcome);
            pool.iter().for_each(|link| link.end(Fault::Stale));
            lanes.set(lanes.get() - 1);
        });
    }
    while lanes.get() > 0 {
        browser::pause(10).await;
    }
    result.take().unwrap_or(Err(Fault::Stale))
}

/// Returns when the last output is in, or at the first fault.
async fn work(
    owner: &Link,
    worker: &Link,
    dataset: &JsValue,
    on_status: &dyn Fn(Status),
) -> Outcome<()> {
    worker.call(&Order::Learn, dataset).await?;
    let mut finished: Option<(u32, JsValue)> = None;
    while !worker.has_ended() {
        // The next job is asked for first, so that this worker runs while the last output is measured.
        let taken = owner.call(&Request::TakeJob, NOTHING);
        let given =
            finished.take().map(|(id, output)| owner.call(&Request::GiveOutput(id), &output));
        let running = match taken.await? {
            (Reply::Job(Some(id)), task) => Some((id, worker.call(&Order::Compute, &task))),
            _ => None,
        };
        match given {
            Some(given) => {
                if let (Reply::Status(status), _) = given.await? {
                    on_status(status);
                    if status.jobs_are_done {
                        return Ok(());
                    }
                }
            }
            None if running.is_none() => browser::pause(15).await,
            None => {}
        }
        if let Some((id, output)) = running {
            finished = Some((id, output.await?.1));
        }
    }
    // An ended worker answers any call with the fault that ended it.
    worker.call(&Order::Compute, NOTHING).await.map(drop)
}
