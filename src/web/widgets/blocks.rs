//! Blocks as elements. Users' text only ever becomes text nodes.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::{
    canvas::{chart_canvas, picture_of},
    overview,
};
use crate::{
    base::text::{grouped, shorten, words},
    present::{
        blocks::{Block, Choice, Figure, Grid, Selection},
        chart::Chart,
    },
    protocol::replies::Export,
    web::{
        browser,
        state::App,
        transport::host::{Scroll, host},
    },
};

const ROWS_SHOWN: usize = 200;

/// Only the blocks that changed are drawn again. Selectors write to `selection`.
pub fn blocks(app: App, all: Signal<Vec<Block>>, selection: RwSignal<Selection>) -> AnyView {
    let at = move |index: usize| {
        let block = Memo::new(move |_| all.with(|all| all.get(index).cloned()));
        move || block.get().map(|block| render(app, block, selection))
    };
    view! {
        <div class="blocks">
            <For each=move || 0..all.with(Vec::len) key=|index| *index children=at />
        </div>
    }
    .into_any()
}

fn render(app: App, block: Block, selection: RwSignal<Selection>) -> AnyView {
    match block {
        Block::Heading(text) => view! { <h3>{text}</h3> }.into_any(),
        Block::Text(text) => view! { <p>{text}</p> }.into_any(),
        Block::Note(text) => view! { <p class="note">{text}</p> }.into_any(),
        Block::Warning(text) => view! { <p class="warning">{text}</p> }.into_any(),
        Block::List(items) => list(items),
        Block::Lead(text) => view! { <p class="lead">{text}</p> }.into_any(),
        Block::Facts(facts) => view! { <dl>{facts.into_iter().map(|(label, value)| view! { <dt>{label}</dt><dd>{value}</dd> }).collect_view()}</dl> }.into_any(),
        Block::Overview(board, cards) => view! { <div class="overview">{overview::scoreboard(app, board)}{overview::cards(app, cards)}</div> }.into_any(),
        Block::Findings(cards) => overview::cards(app, cards),
        Block::Choices(all) => view! { <div class="row choices">{all.into_iter().map(|each| choice(each, selection)).collect_view()}</div> }.into_any(),
        Block::Table(grid) => {
            let (title, shown) = (grid.title.clone(), table(&grid));
            let tools = save_table(app, &grid.full_title(), Box::new(move || grid.clone()));
            view! { <figure><figcaption>{title}{tools}</figcaption>{shown}</figure> }.into_any()
        }
        Block::Figures(all) => view! { <div class="figures">{all.into_iter().map(|each| figure(app, each, selection)).collect_view()}</div> }.into_any(),
        Block::Folded(title, inner) => folded(title, move || inner.iter().map(|block| render(app, block.clone(), selection)).collect_view().into_any()),
    }
}

pub fn list(items: Vec<String>) -> AnyView {
    view! { <ul>{items.into_iter().map(|item| view! { <li>{item}</li> }).collect_view()}</ul> }
        .into_any()
}

/// Its contents are built when it is first opened.
pub fn folded(
    title: impl Into<String>,
    contents: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    folded_boxed(title.into(), Box::new(contents))
}

fn folded_boxed(title: String, contents: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
    let opened = RwSignal::new(false);
    view! {
        <details on:toggle=move |_| opened.maybe_update(|opened| !std::mem::replace(opened, true))>
            <summary>{title}</summary>
            {move || opened.get().then(|| untrack(&contents))}
        </details>
    }
    .into_any()
}

fn choice(
    Choice { key, label, options, chosen }: Choice,
    selection: RwSignal<Selection>,
) -> AnyView {
    let id = format!("choice-{key}");
    // A choice redraws its own selector, which must not cost a keyboard user their place.
    if document().active_element().is_some_and(|active| active.id() == id) {
        host().focus(&id, Scroll::Stay);
    }
    let option = |(index, (value, text)): (usize, (String, String))| view! { <option value=value selected=index == chosen>{text}</option> };
    let choose = move |event| {
        selection
            .update(|selection| drop(selection.insert(key.clone(), event_target_value(&event))))
    };
    view! {
        <div class="field">
            <label for=id.clone()>{label}</label>
            <select id=id on:change=choose>{options.into_iter().enumerate().map(option).collect_view()}</select>
        </div>
    }
    .into_any()
}

fn file_name(title: &str, ending: &str) -> String {
    format!("{}.{ending}", shorten(&words(title).join("-"), 120).trim_end_matches('…'))
}

fn csv_tool(app: App, title: &str, grid: Box<dyn Fn() -> Grid>) -> AnyView {
    let own = title.to_owned();
    tool("CSV", title, Box::new(move || app.save(Export::Grid(grid()), file_name(&own, "csv"))))
}

pub fn save_table(app: App, title: &str, grid: Box<dyn Fn() -> Grid>) -> AnyView {
    view! { <span class="tools">{csv_tool(app, title, grid)}</span> }.into_any()
}

fn tool(format: &'static str, title: &str, save: Box<dyn Fn()>) -> AnyView {
    view! { <button class="link" aria-label=format!("Save as {format}: {title}") on:click=move |_| save()>{format}</button> }.into_any()
}

fn picture_tools(app: App, title: &str, chart: Signal<Chart>) -> [AnyView; 2] {
    let own = StoredValue::new(title.to_owned());
    let name = move |ending: &str| file_name(&own.get_value(), ending);
    let titled = move || Chart::Titled(own.get_value(), Box::new(chart.get_untracked()));
    let save_png = move || {
        let name = name("png");
        let saved = Closure::once_into_js(move |picture: JsValue| {
            browser::download(&picture, &name).is_some()
        });
        picture_of(&titled()).map(|canvas| canvas.to_blob(saved.unchecked_ref()));
    };
    [
        tool("PNG", title, Box::new(save_png)),
        tool("SVG", title, Box::new(move || app.save(Export::Svg(titled()), name("svg")))),
    ]
}

fn figure(
    app: App,
    Figure { chart, table: grid, table_is_open, anchor }: Figure,
    selection: RwSignal<Selection>,
) -> AnyView {
    let (chart, title) = (Signal::stored(chart), grid.title.clone());
    let saved = grid.clone();
    let pictures = picture_tools(app, &grid.full_title(), chart);
    let csv = csv_tool(app, &grid.full_title(), Box::new(move || saved.clone()));
    let numbers = match table_is_open {
        true => table(&grid),
        false if grid.rows.len() > 20 => folded("Table", move || table(&grid)),
        false => view! { <details><summary>"Table"</summary>{table(&grid)}</details> }.into_any(),
    };
    view! {
        <figure id=anchor tabindex="-1">
            <figcaption>{title.clone()}<span class="tools">{pictures}{csv}</span></figcaption>
            {chart_canvas(chart, title, Some(selection), None)}
            {numbers}
        </figure>
    }
    .into_any()
}

/// A chart that changes in place, with a control laid over it.
pub fn live_figure(
    app: App,
    title: String,
    chart: Signal<Chart>,
    overlay: Option<AnyView>,
) -> AnyView {
    view! {
        <figure>
            <figcaption><span>{title.clone()}</span><span class="tools">{picture_tools(app, &title, chart)}</span></figcaption>
            {chart_canvas(chart, title, None, overlay)}
        </figure>
    }
    .into_any()
}

pub fn table(grid: &Grid) -> AnyView {
    highlighted_table(grid, &[])
}

pub fn highlighted_table(grid: &Grid, columns: &[usize]) -> AnyView {
    let class = |(column, is_numeric)| match (is_numeric, columns.contains(&column)) {
        (true, true) => Some("figure equal"),
        (true, false) => Some("figure"),
        (false, is_highlighted) => is_highlighted.then_some("equal"),
    };
    let classes: Vec<_> = grid.numeric_columns().into_iter().enumerate().map(class).collect();
    let cells =
        |row: &[String]| -> Vec<_> { row.iter().cloned().zip(classes.iter().copied()).collect() };
    let header = cells(&grid.header)
        .into_iter()
        .map(|(text, class)| view! { <th scope="col" class=class>{text}</th> });
    let line = |row: &Vec<String>| view! { <tr>{cells(row).into_iter().map(|(text, class)| view! { <td class=class>{text}</td> }).collect_view()}</tr> };
    let rest = (grid.rows.len() > ROWS_SHOWN).then(|| {
        format!(
            "These are the first {ROWS_SHOWN} of {} rows. The CSV has them all.",
            grouped(grid.rows.len() as u64)
        )
    });
    view! {
        <div class="scroll" tabindex="0">
            <table aria-label=grid.title.clone()>
                <thead><tr>{header.collect_view()}</tr></thead>
                <tbody>{grid.rows.iter().take(ROWS_SHOWN).map(line).collect_view()}</tbody>
            </table>
        </div>
        {rest.map(|text| view! { <p class="note">{text}</p> })}
    }
    .into_any()
}
