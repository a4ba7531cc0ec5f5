//! An audit's results → the report that is shown and saved.

use super::findings;
use crate::{
    analysis::{audit::Audit, publishing::without_small_groups},
    base::Problem,
    recipe::presentation::Finishing,
    report::{Report, hidden::Hidden, publish::published},
    table::Table,
};

/// The audit of everyone, whatever size the recipe would publish at.
pub fn report_of(audit: &Audit) -> Report {
    let mut report = audit.results();
    report.recipe.smallest_group = None;
    report.findings = findings::find(&report);
    report
}

/// With the user's title, cover, comments and plain names, which may change after the run.
pub fn present(report: &mut Report, Finishing { title, report: presentation, .. }: &Finishing) {
    let has_new_names = report.recipe.report.names != presentation.names;
    (report.recipe.title, report.recipe.report) = (title.clone(), presentation.clone());
    if has_new_names {
        report.findings = findings::find(report);
    }
}

/// The copy without small groups, and what it hides. Its findings are written from its own tables.
pub fn publish(table: &Table, full: &Report, size: u32) -> Result<(Report, Hidden), Problem> {
    if table.sha256 != full.data.sha256 {
        return Err(Problem::new("The report is about another file than the one that is open."));
    }
    let (remade, hidden) = without_small_groups(table, &full.recipe, size.max(1))?;
    let mut copy = published(full, &remade, &hidden);
    copy.findings = findings::find(&copy);
    Ok((copy, hidden))
}
