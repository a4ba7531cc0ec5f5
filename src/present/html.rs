//! Blocks as one self-contained HTML file with no script.

use super::{
    blocks::{Block, Figure, Grid},
    text::printable,
    views::Document,
};

const STYLE: &str = include_str!("../../style/report.css");
const CHART_WIDTH: f64 = 680.0;

fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

pub fn render(document: &Document) -> String {
    let title = escaped(&document.title);
    let section = |(title, blocks): &(String, Vec<Block>)| {
        format!("<section><h2>{}</h2>\n{}</section>\n", escaped(title), all(blocks))
    };
    let sections: String = document.sections.iter().map(section).collect();
    let settings: Vec<_> = document.settings.lines().map(escaped).collect();
    let settings = settings.join("\n");
    format!(
        "<!doctype html>\n<html lang=\"en\" class=\"document\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\
         <title>{title}</title><style>{STYLE}</style></head>\n<body><main class=\"blocks\"><h1>{title}</h1>\n{sections}\
         <section><h2>Recipe</h2><pre>{settings}</pre></section></main></body></html>\n"
    )
}

fn all(blocks: &[Block]) -> String {
    blocks.iter().map(|each| block(each) + "\n").collect()
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("<h3>{}</h3>", escaped(text)),
        Block::Text(text) => format!("<p>{}</p>", escaped(text)),
        Block::Note(text) => format!("<p class=\"note\">{}</p>", escaped(text)),
        Block::Warning(text) => format!("<p class=\"warning\">{}</p>", escaped(text)),
        Block::List(items) => format!(
            "<ul>{}</ul>",
            items.iter().map(|item| format!("<li>{}</li>", escaped(item))).collect::<String>()
        ),
        Block::Finding(finding) => format!(
            "<article class=\"finding\"><h3>{}</h3><p>{} <a href=\"#{}\">See the chart</a></p></article>",
            escaped(&finding.title),
            escaped(&finding.text),
            escaped(&finding.link.anchor),
        ),
        Block::Choices(_) => String::new(),
        Block::Table(grid) => table(grid, &format!("<caption>{}</caption>", escaped(&grid.title))),
        Block::Figures(figures) => figures.iter().map(figure).collect(),
        Block::Folded(title, blocks) => {
            format!("<details open><summary>{}</summary>{}</details>", escaped(title), all(blocks))
        }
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
