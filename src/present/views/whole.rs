//! A report's views as one document.

use super::{View, cover, findings};
use crate::{
    base::Problem,
    present::{
        blocks::{Block, Sheet},
        document::Document,
    },
    report::{
        Report,
        source::{decider_key, source_label},
    },
};

fn title(report: &Report) -> String {
    let subject = report.recipe.title.as_deref().or(report.recipe.job.map(|job| job.terms().title));
    subject.map_or("Fairness audit".into(), |subject| format!("Fairness audit: {subject}"))
}

/// About a screen of it.
pub fn brief(report: &Report) -> Document {
    let mut sheet = Sheet::new(None);
    findings::in_brief(report, &mut sheet);
    sheet.note("For every table, add --all. For a report with charts, use --format html.");
    Document { title: title(report), cover: sheet.blocks, ..Document::default() }
}

pub fn document(report: &Report) -> Result<Document, Problem> {
    let chosen = &report.recipe.report;
    let sheet = || Sheet::for_document(chosen.every_table);
    let is_wanted = |view: &View| {
        // The record has all that a brief document would say of these.
        let in_record =
            ["balance", "proxies"].into_iter().filter(|_| View::Record.applies_to(report));
        let by_job = report
            .recipe
            .terms()
            .omits
            .iter()
            .copied()
            .chain(in_record)
            .filter(|_| !chosen.every_table);
        view.applies_to(report)
            && !chosen
                .omit
                .iter()
                .map(String::as_str)
                .chain(by_job)
                .any(|name| View::named(name) == Some(*view))
    };
    let mut further = report.deciders();
    further.retain(|&it| chosen.models.contains(&decider_key(it)) && Some(it) != report.headline());
    let mut sections = Vec::new();
    for view in View::ALL.iter().copied().filter(is_wanted) {
        sections.push((view.label().to_owned(), view.fill(report, sheet())));
        for &decider in further.iter().filter(|_| matches!(view, View::Gaps | View::Impact)) {
            let mut blocks = view.fill(report, sheet().with_choice("model", decider_key(decider)));
            blocks.iter_mut().for_each(Block::drop_anchors);
            sections.push((
                format!("{}: {}", view.label(), source_label(decider.0, decider.1)),
                blocks,
            ));
        }
    }
    let mut summary = sheet();
    findings::overview(report, &mut summary);
    Ok(Document {
        title: title(report),
        cover: cover::of(report),
        summary: summary.blocks,
        sections,
        settings: if chosen.every_table { report.recipe.to_brief_json()? } else { String::new() },
    })
}
