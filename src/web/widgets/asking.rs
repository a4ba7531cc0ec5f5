//! Keeping a view in step with a question to a worker.

use futures::FutureExt;
use leptos::prelude::*;

use super::blocks::blocks;
use crate::{
    base::Problem,
    present::blocks::{Block, Selection},
    protocol::requests::Request,
    web::{
        state::App,
        transport::{link::Link, task::Task},
    },
};

/// Asks again whenever `question` changes. Nothing is taken once the view that asked has gone.
pub fn follow<R: Request + 'static>(
    question: impl Fn() -> Option<(Link, R)> + 'static,
    take: impl Fn(Result<R::Reply, Problem>) + Clone + 'static,
) {
    let task = Task::new();
    Effect::new(move || match question() {
        Some((link, request)) => task.start(link.ask_when_free(request).map(take.clone())),
        None => task.cancel(),
    });
}

/// The blocks that answer a question, or why there are none.
pub fn answered<R: Request<Reply = Vec<Block>> + 'static>(
    app: App,
    selection: RwSignal<Selection>,
    question: impl Fn() -> Option<(Link, R)> + 'static,
) -> AnyView {
    let shown = RwSignal::new(vec![Block::Note("Working…".into())]);
    follow(question, move |answer| {
        shown.set(answer.unwrap_or_else(|problem| vec![Block::Warning(problem.message)]));
    });
    blocks(app, shown.into(), selection)
}
