//! Blocks as plain text for a terminal.

use super::{
    blocks::{Block, Finding, Grid},
    document::Document,
};
use crate::base::text::is_disruptive;

/// Control characters in users' text must not reach a terminal, nor marks that reorder a line.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_disruptive(c) { '\u{fffd}' } else { c }).collect()
}

pub fn render(document: &Document) -> String {
    let mut parts = vec![printable(&document.title)];
    parts.extend(document.cover.iter().chain(&document.summary).filter_map(block));
    for (title, blocks) in &document.sections {
        parts.push(format!("\n{}\n{}", title.to_uppercase(), "=".repeat(title.chars().count())));
        parts.extend(blocks.iter().filter_map(block));
    }
    parts.join("\n\n") + "\n"
}

fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Heading(text) => {
            format!("{}\n{}", printable(text), "-".repeat(text.chars().count()))
        }
        Block::Lead(text) | Block::Text(text) | Block::Note(text) => printable(text),
        Block::Warning(text) => format!("! {}", printable(text)),
        Block::List(items) => {
            items.iter().map(|item| format!("- {}", printable(item))).collect::<Vec<_>>().join("\n")
        }
        Block::Facts(facts) => facts
            .iter()
            .map(|(label, value)| printable(&format!("{label}: {value}")))
            .collect::<Vec<_>>()
            .join("\n"),
        Block::Overview(board, cards) => {
            format!("{}\n\n{}", table(&Grid::of_scoreboard(board)), findings(cards))
                .trim_end()
                .into()
        }
        Block::Findings(cards) => findings(cards),
        Block::Table(grid) => table(grid),
        Block::Figures(figures) => {
            figures.iter().map(|figure| table(&figure.table)).collect::<Vec<_>>().join("\n\n")
        }
        Block::Folded(title, inner) => [printable(title)]
            .into_iter()
            .chain(inner.iter().filter_map(self::block))
            .collect::<Vec<_>>()
            .join("\n\n"),
        Block::Choices(_) => return None,
    })
}

fn findings(all: &[Finding]) -> String {
    let finding = |it: &Finding| {
        let comment =
            if it.comment.is_empty() { String::new() } else { format!(" Comment: {}", it.comment) };
        let survival =
            it.survival.as_ref().map(|(words, _)| format!("{words} ")).unwrap_or_default();
        format!(
            "* {}\n  {}",
            printable(&it.title),
            printable(format!("{survival}{}{comment}", it.text).trim_end())
        )
    };
    all.iter().map(finding).collect::<Vec<_>>().join("\n")
}

fn table(grid: &Grid) -> String {
    let rows = || [&grid.header].into_iter().chain(&grid.rows);
    let numeric = grid.numeric_columns();
    let widths: Vec<_> = (0..numeric.len())
        .map(|column| rows().map(|row| row[column].chars().count()).max().unwrap_or(0).min(200))
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().map(|cell| printable(cell)).zip(&widths).zip(&numeric);
        let padded = cells.map(|((cell, width), &numeric)| {
            if numeric { format!("  {cell:>width$}") } else { format!("  {cell:width$}") }
        });
        padded.collect::<String>().trim_end().to_owned()
    };
    [printable(&grid.title)].into_iter().chain(rows().map(line)).collect::<Vec<_>>().join("\n")
}
