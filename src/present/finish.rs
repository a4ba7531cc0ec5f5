//! An audit's results → the report that is shown and saved.

use super::findings;
use crate::{analysis::audit::Audit, report::Report};

pub fn report_of(audit: &Audit) -> Report {
    let mut report = audit.results();
    report.findings = findings::find(&report);
    if report.recipe.smallest_group.is_some() { report.published() } else { report }
}
