//! An audit's results → the report that is shown and saved.

use crate::{
    analysis::{audit::Audit, publishing::protection},
    base::Problem,
    recipe::presentation::Finishing,
    report::{
        Report,
        finding_row::FindingRow,
        publish::{Protection, published},
        results::Results,
    },
    table::Table,
    words::{findings, summary},
};

/// The audit of everyone, whatever size the recipe would publish at.
pub fn report_of(audit: &Audit) -> Report {
    let mut results = audit.results();
    results.recipe.smallest_group = None;
    let mut report = worded(results.into_report());
    report.recipe.report = report.own_part_of(&report.recipe.report);
    report
}

pub fn worded(mut report: Report) -> Report {
    let findings = report.claims.findings(report.headline());
    report.findings = findings.iter().map(|finding| findings::row(&report, finding)).collect();
    report.summary = summary::paragraphs(&report, &findings).join(" ");
    report
}

/// A saved report keeps its own findings. One that had no summary gets one.
pub fn opened(bytes: &[u8]) -> Result<Report, Problem> {
    let mut report = Report::from_json(bytes)?;
    if report.summary.is_empty() {
        report.summary =
            summary::paragraphs(&report, &report.claims.findings(report.headline())).join(" ");
    }
    Ok(report)
}

/// With the user's title, cover, comments and plain names, which may change after the run.
pub fn present(report: &mut Report, Finishing { title, report: presentation, .. }: &Finishing) {
    let has_new_names = report.recipe.report.names != presentation.names;
    report.wording.rename(&report.recipe, &report.recipe.report.names, &presentation.names);
    report.recipe.title.clone_from(title);
    report.recipe.report = report.own_part_of(presentation);
    if has_new_names {
        *report = worded(std::mem::take(report));
    }
}

/// The copy without small groups, and what it hides. `full` is the audit's report as it is presented.
pub fn publish(
    audit: &Audit,
    table: &Table,
    full: &Report,
    size: u32,
) -> Result<(Report, Protection), Problem> {
    let protection = protection(table, audit.plan(), size.max(1))?;
    let results = Results { recipe: full.recipe.clone(), ..audit.results() };
    let mut copy = worded(published(results, &protection).into_report());
    // A comment goes with its own claim, and is withheld with it.
    let comment = |finding: &FindingRow| {
        let own = full.findings.iter().find(|it| it.claim == finding.claim)?;
        let text = full.comment_on(own).filter(|text| !protection.is_named_in(text))?;
        Some((copy.comment_key(finding), text.clone()))
    };
    copy.recipe.report.comments = copy.findings.iter().filter_map(comment).collect();
    Ok((copy, protection))
}
