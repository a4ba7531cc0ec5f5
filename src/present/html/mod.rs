//! Blocks as one self-contained HTML file with no script. Its templates escape whatever they are given.

mod overview;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    blocks::{Block, Figure, Grid},
    document::{Document, anchors},
    text::printable,
};

const STYLE: &str = include_str!("../../../style/report.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const CHART_WIDTH: f64 = 760.0;

pub fn render(document: &Document) -> String {
    let anchors: Vec<_> =
        document.sections.iter().flat_map(|(_, blocks)| anchors(blocks)).collect();
    let sections = || document.sections.iter().enumerate();
    let page = html! {
        (DOCTYPE)
        html lang="en" .document .leaflet[document.sections.is_empty()] {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (document.title) }
                style { (PreEscaped(STYLE)) }
            }
            body { main .blocks {
                h1 { (document.title) }
                (all(&document.cover, &anchors))
                @if !document.summary.is_empty() {
                    nav {
                        h2 { "Contents" }
                        ol { @for (place, (title, _)) in sections() { li { a href={ "#section-" (place) } { (title) } } } }
                    }
                    section .summary { h2 { "Summary" } (all(&document.summary, &anchors)) }
                }
                @for (place, (title, blocks)) in sections() {
                    section id={ "section-" (place) } { h2 { (title) } (all(blocks, &anchors)) }
                }
                @if !document.settings.is_empty() {
                    section { h2 { "Recipe" } pre { (document.settings) } }
                }
            } }
        }
    };
    // Escaping leaves control characters, and marks that reorder text, as they are.
    page.into_string().lines().map(|line| printable(line) + "\n").collect()
}

fn all(blocks: &[Block], anchors: &[&str]) -> Markup {
    html! { @for each in blocks { (block(each, anchors)) "\n" } }
}

fn block(block: &Block, anchors: &[&str]) -> Markup {
    html! {
        @match block {
            Block::Heading(text) => h3 { (text) },
            Block::Lead(text) => p .lead { (text) },
            Block::Text(text) => p { (text) },
            Block::Note(text) => p .note { (text) },
            Block::Warning(text) => p .warning { (text) },
            Block::List(items) => ul { @for item in items { li { (item) } } },
            Block::Facts(facts) => dl { @for (label, value) in facts { dt { (label) } dd { (value) } } },
            Block::Overview(board, cards) => { (overview::scoreboard(board)) (overview::cards(cards, anchors)) },
            Block::Findings(cards) => (overview::cards(cards, anchors)),
            Block::Choices(_) => {},
            Block::Table(grid) => (table(grid, Some(&grid.title))),
            Block::Figures(figures) => { @for each in figures { (figure(each)) } },
            Block::Folded(title, blocks) => details open { summary { (title) } (all(blocks, anchors)) },
        }
    }
}

fn figure(figure: &Figure) -> Markup {
    let title = &figure.table.title;
    html! {
        figure id=[&figure.anchor] {
            figcaption { (title) }
            // The SVG's writer escapes its text.
            div role="img" aria-label=(title) { (PreEscaped(figure.chart.to_svg(CHART_WIDTH))) }
        }
        @if figure.table_is_open {
            (table(&figure.table, None))
        } @else {
            details .screen { summary { "Table" } (table(&figure.table, None)) }
        }
    }
}

fn table(grid: &Grid, caption: Option<&String>) -> Markup {
    let classes: Vec<_> = grid
        .numeric_columns()
        .into_iter()
        .map(|is_numeric| is_numeric.then_some("figure"))
        .collect();
    html! {
        div .scroll tabindex="0" { table {
            @if let Some(caption) = caption { caption { (caption) } }
            thead { tr { @for (text, class) in grid.header.iter().zip(&classes) { th class=[class] { (text) } } } }
            tbody { @for row in &grid.rows { tr { @for (text, class) in row.iter().zip(&classes) { td class=[class] { (text) } } } } }
        } }
    }
}
