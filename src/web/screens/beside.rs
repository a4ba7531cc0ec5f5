//! A saved report beside the results on show.

use leptos::prelude::*;

use crate::{
    present::blocks::{Block, Selection},
    session::requests::SetBeside,
    web::{
        state::App,
        transport::task::Task,
        widgets::{
            blocks::blocks,
            fields::{file_input, note, row},
        },
    },
};

pub fn panel(app: App) -> AnyView {
    let (shown, task) = (RwSignal::new(Vec::new()), Task::new());
    let open = move |file, _| {
        let compared = app.source.link().exchange(SetBeside {}, &file);
        task.start(async move {
            shown.set(compared.await.map_or_else(
                |problem| vec![Block::Warning(problem.message)],
                |(blocks, _)| blocks,
            ));
        });
    };
    view! {
        {note("The saved report comes first, and these results second. Nothing here is replaced.")}
        {row(vec![file_input("earlier-report", "Earlier report", Some(".json"), false, Box::new(open))])}
        {blocks(app, shown.into(), RwSignal::new(Selection::new()))}
    }
    .into_any()
}
