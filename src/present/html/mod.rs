//! Blocks as one self-contained HTML file with no script.

mod overview;

use super::{
    blocks::{Block, Figure, Grid},
    document::{Document, anchors},
    text::escaped,
};

const STYLE: &str = include_str!("../../../style/report.css");
const CHART_WIDTH: f64 = 760.0;

pub fn render(document: &Document) -> String {
    let anchors: Vec<_> =
        document.sections.iter().flat_map(|(_, blocks)| anchors(blocks)).collect();
    let (title, mut body) = (escaped(&document.title), all(&document.cover, &anchors));
    if !document.summary.is_empty() {
        let entry = |(place, (title, _)): (usize, &(String, _))| {
            format!("<li><a href=\"#section-{place}\">{}</a></li>", escaped(title))
        };
        let contents: String = document.sections.iter().enumerate().map(entry).collect();
        body += &format!(
            "<nav><h2>Contents</h2><ol>{contents}</ol></nav>\n<section class=\"summary\"><h2>Summary</h2>\n{}</section>\n",
            all(&document.summary, &anchors)
        );
    }
    for (place, (title, blocks)) in document.sections.iter().enumerate() {
        body += &format!(
            "<section id=\"section-{place}\"><h2>{}</h2>\n{}</section>\n",
            escaped(title),
            all(blocks, &anchors)
        );
    }
    if !document.settings.is_empty() {
        let settings: Vec<_> = document.settings.lines().map(escaped).collect();
        body += &format!("<section><h2>Recipe</h2><pre>{}</pre></section>", settings.join("\n"));
    }
    let kind = if document.sections.is_empty() { "document leaflet" } else { "document" };
    format!(
        "<!doctype html>\n<html lang=\"en\" class=\"{kind}\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\
         <title>{title}</title><style>{STYLE}</style></head>\n\
         <body><main class=\"blocks\"><h1>{title}</h1>\n{body}</main></body></html>\n"
    )
}

fn all(blocks: &[Block], anchors: &[&str]) -> String {
    blocks.iter().map(|each| block(each, anchors) + "\n").collect()
}

fn block(block: &Block, anchors: &[&str]) -> String {
    let item = |item: &String| format!("<li>{}</li>", escaped(item));
    let fact = |(label, value): &(String, String)| {
        format!("<dt>{}</dt><dd>{}</dd>", escaped(label), escaped(value))
    };
    match block {
        Block::Heading(text) => format!("<h3>{}</h3>", escaped(text)),
        Block::Lead(text) => format!("<p class=\"lead\">{}</p>", escaped(text)),
        Block::Text(text) => format!("<p>{}</p>", escaped(text)),
        Block::Note(text) => format!("<p class=\"note\">{}</p>", escaped(text)),
        Block::Warning(text) => format!("<p class=\"warning\">{}</p>", escaped(text)),
        Block::List(items) => format!("<ul>{}</ul>", items.iter().map(item).collect::<String>()),
        Block::Facts(facts) => format!("<dl>{}</dl>", facts.iter().map(fact).collect::<String>()),
        Block::Overview(board, cards) => {
            overview::scoreboard(board) + &overview::cards(cards, anchors)
        }
        Block::Findings(cards) => overview::cards(cards, anchors),
        Block::Choices(_) => String::new(),
        Block::Table(grid) => table(grid, &format!("<caption>{}</caption>", escaped(&grid.title))),
        Block::Figures(figures) => figures.iter().map(figure).collect(),
        Block::Folded(title, blocks) => format!(
            "<details open><summary>{}</summary>{}</details>",
            escaped(title),
            all(blocks, anchors)
        ),
    }
}

fn figure(figure: &Figure) -> String {
    let id = figure
        .anchor
        .as_ref()
        .map(|anchor| format!(" id=\"{}\"", escaped(anchor)))
        .unwrap_or_default();
    let (title, svg, table) =
        (escaped(&figure.table.title), figure.chart.to_svg(CHART_WIDTH), table(&figure.table, ""));
    let table = if figure.table_is_open {
        table
    } else {
        format!("<details class=\"screen\"><summary>Table</summary>{table}</details>")
    };
    format!(
        "<figure{id}><figcaption>{title}</figcaption><div role=\"img\" aria-label=\"{title}\">{svg}</div></figure>{table}"
    )
}

fn table(grid: &Grid, caption: &str) -> String {
    let numeric = grid.numeric_columns();
    let line = |tag: &str, row: &[String]| {
        let cell = |(text, &numeric): (&String, _)| {
            format!(
                "<{tag}{}>{}</{tag}>",
                if numeric { " class=\"figure\"" } else { "" },
                escaped(text)
            )
        };
        format!("<tr>{}</tr>", row.iter().zip(&numeric).map(cell).collect::<String>())
    };
    let body: String = grid.rows.iter().map(|row| line("td", row)).collect();
    format!(
        "<div class=\"scroll\" tabindex=\"0\"><table>{caption}<thead>{}</thead><tbody>{body}</tbody></table></div>",
        line("th", &grid.header)
    )
}
