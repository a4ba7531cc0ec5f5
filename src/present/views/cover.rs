//! What the user says of a report, and what identifies its data.

use crate::{
    base::text::grouped,
    present::blocks::Block,
    recipe::presentation::{Entry, Presentation},
    report::Report,
};

pub fn facts(report: &Report, entries: &[Entry]) -> Block {
    let entered = entries.iter().map(|&entry| (entry.0, report.recipe.report.value_of(entry)));
    let data = &report.data;
    let known = [
        ("File", report.recipe.report.file_name.clone()),
        ("Rows", Some(format!("{} used, of {}", grouped(data.rows_used), grouped(data.rows)))),
        ("SHA-256", Some(data.sha256.clone())),
        ("Joined file's SHA-256", data.joined_sha256.clone()),
        ("Made with", Some(format!("Evenhand {}", report.version))),
    ];
    Block::Facts(
        entered.chain(known).filter_map(|(label, value)| Some((label.into(), value?))).collect(),
    )
}

pub fn of(report: &Report) -> Vec<Block> {
    vec![facts(report, &Presentation::COVER)]
}
