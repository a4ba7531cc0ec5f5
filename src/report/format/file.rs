//! Reports as files.

use super::migration;
use crate::report::Report;
use crate::{
    base::{Problem, limits, wire::json_line},
    recipe::saved::{Saved, open},
};

impl Report {
    pub fn from_json(bytes: &[u8]) -> Result<Self, Problem> {
        limits::check_size("report", bytes.len() as u64, limits::REPORT_BYTES)?;
        let mut report: Self = open(bytes, Saved::Report)?;
        report.recipe.check()?;
        migration::migrate(&mut report);
        report.read_claims();
        Ok(report)
    }

    pub fn to_json(&self) -> Result<String, Problem> {
        self.to_json_within(limits::REPORT_BYTES)
    }

    /// Whatever is saved must open. A row for each stratum, model and run is the first thing to go.
    pub fn to_json_within(&self, limit: u64) -> Result<String, Problem> {
        let within = |report: &Self| {
            json_line(report).map(|json| (json.len() as u64 <= limit).then_some(json))
        };
        if let Some(whole) = within(self)? {
            return Ok(whole);
        }
        let mut lighter = self.clone();
        let headline = self.headline();
        lighter.claim_rows.iter_mut().for_each(|rows| {
            rows.retain(|row| row.stratum.is_none() || Some(row.decider()) == headline)
        });
        lighter.strata.retain(|row| Some((row.model, row.variant)) == headline);
        lighter.notes.push("To keep this file small enough to reopen, single strata are listed only for the model that the findings are about.".into());
        within(&lighter)?.ok_or_else(|| Problem::new(format!(
            "The report would be over {} MB, and could not be reopened. Save it as HTML or its tables as CSV, or use fewer strata or runs.",
            limit / 1_000_000
        )))
    }
}
