//! Keeping a view in step with a question to a worker.

use std::rc::Rc;

use leptos::{prelude::*, task::spawn_local};

use super::{
    blocks::blocks,
    link::{Link, Outcome},
    state::{App, describe},
    workers,
};
use crate::{
    present::blocks::{Block, Selection},
    web::protocol::{Reply, Request},
};

pub type Question = Box<dyn Fn() -> Option<(Link, Request)>>;

/// Asks again whenever `question` changes. Only the latest change waits its turn, so a slider
/// never builds a queue. Nothing is taken once the view that asked has gone.
pub fn follow(question: Question, take: Rc<dyn Fn(Outcome<Reply>)>) {
    let (next, is_busy) = (StoredValue::new_local(None), StoredValue::new(false));
    Effect::new(move || {
        next.set_value(question());
        if is_busy.get_value() {
            return;
        }
        is_busy.set_value(true);
        let take = take.clone();
        spawn_local(async move {
            while let Some((link, request)) = next.try_update_value(Option::take).flatten() {
                let answer = link.call(&request, workers::NOTHING).await;
                if !next.is_disposed() {
                    take(answer.map(|(reply, _)| reply));
                }
            }
            is_busy.try_set_value(false);
        });
    });
}

/// The blocks that answer a question, or why there are none.
pub fn answered(app: App, selection: RwSignal<Selection>, question: Question) -> AnyView {
    let shown = RwSignal::new(vec![Block::Note("Working…".into())]);
    follow(
        question,
        Rc::new(move |answer| match answer.map_err(describe) {
            Ok(Reply::Blocks(all)) => shown.set(all),
            Err(Some(problem)) => shown.set(vec![Block::Warning(problem.message)]),
            _ => {}
        }),
    );
    blocks(app, shown.into(), selection)
}
