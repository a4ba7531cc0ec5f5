//! A saved report beside the results on show.

use leptos::prelude::*;

use crate::{
    present::blocks::{Block, Selection},
    protocol::requests::SetBeside,
    web::{
        state::App,
        transport::task::Task,
        widgets::{
            blocks::blocks,
            fields::{file_input, keyed, note, row},
        },
    },
};

pub fn panel(app: App) -> AnyView {
    keyed(move || app.form.finishing().smallest_group, move |size| at_size(app, size))
}

fn at_size(app: App, smallest_group: Option<u32>) -> AnyView {
    let (shown, task) = (RwSignal::new(Vec::new()), Task::new());
    let open = move |file, name| {
        let files = [name, app.source.name().unwrap_or("These results".into())];
        let compared = app.source.link().exchange(SetBeside { smallest_group, files }, &file);
        task.start(async move {
            shown.set(compared.await.map_or_else(
                |problem| vec![Block::Warning(problem.message)],
                |(blocks, _)| blocks,
            ));
        });
    };
    view! {
        {note("The saved report comes first, and these results second. Nothing here is replaced.")}
        {row(vec![file_input("earlier-report", "Earlier report", Some(".json"), Box::new(open))])}
        {blocks(app, shown.into(), RwSignal::new(Selection::new()))}
    }
    .into_any()
}
