//! Passes a session's jobs to workers of their own. Dropping the future ends those workers, and
//! the session lives on.

use futures::{StreamExt, future::LocalBoxFuture, stream::FuturesUnordered};

use super::{host::Parcel, link::Link};
use crate::{
    base::{Problem, limits},
    exchange::JobId,
    protocol::{
        replies::Status,
        requests::{Compute, GiveOutput, Learn, Resume, TakeJob},
    },
};

enum Event {
    Taken(Option<JobId>, Parcel),
    Computed(Link, JobId, Parcel),
    Accepted(Status),
}

type Coming = LocalBoxFuture<'static, Result<Event, Problem>>;

fn take(owner: &Link) -> Coming {
    let taken = owner.exchange(TakeJob {}, &Parcel::NONE);
    Box::pin(async move { taken.await.map(|(id, job)| Event::Taken(id, job)) })
}

fn compute(worker: Link, id: JobId, job: &Parcel) -> Coming {
    let computed = worker.exchange(Compute {}, job);
    Box::pin(async move { Ok(Event::Computed(worker, id, computed.await?.1)) })
}

fn give(owner: &Link, id: JobId, output: &Parcel) -> Coming {
    let given = owner.exchange(GiveOutput { id }, output);
    Box::pin(async move { Ok(Event::Accepted(given.await?.0)) })
}

/// Returns when the last output is in, or at the first fault. Workers start as they are needed.
pub async fn run_jobs(
    owner: &Link,
    size: usize,
    on_status: &dyn Fn(Status),
) -> Result<(), Problem> {
    let (status, dataset) = owner.exchange(Resume {}, &Parcel::NONE).await?;
    on_status(status);
    let size = (size as u64).min(limits::POOL_BYTES / status.worker_bytes.max(1)).max(1);
    let recruit = |_| {
        let worker = Link::start();
        worker.tell(Learn {}, &dataset);
        worker
    };
    let (mut idle, mut recruits) = (Vec::new(), (0..size).map(recruit));
    let mut events = FuturesUnordered::new();
    // One job is kept in hand, so that a worker goes on while its last output is taken in.
    let mut in_hand: Option<(JobId, Parcel)> = None;
    let (mut is_taking, mut may_have_more) = (false, true);
    loop {
        if let Some((id, job)) = &in_hand
            && let Some(worker) = idle.pop().or_else(|| recruits.next())
        {
            events.push(compute(worker, *id, job));
            in_hand = None;
        }
        if may_have_more && !is_taking && in_hand.is_none() {
            (is_taking, may_have_more) = (true, false);
            events.push(take(owner));
        }
        match events.next().await.transpose()? {
            None => return Ok(()),
            Some(Event::Taken(id, job)) => {
                is_taking = false;
                may_have_more |= id.is_some();
                in_hand = id.map(|id| (id, job));
            }
            Some(Event::Computed(worker, id, output)) => {
                idle.push(worker);
                events.push(give(owner, id, &output));
            }
            Some(Event::Accepted(status)) => {
                may_have_more = true;
                on_status(status);
            }
        }
    }
}
