//! Reports as files.

use super::Report;
use crate::{
    base::{Problem, limits, wire::json_line},
    recipe::{
        grouping::{CROSS, MISSING_CLASS, crossed_name},
        saved::{Saved, open},
    },
};

impl Report {
    pub fn from_json(bytes: &[u8]) -> Result<Self, Problem> {
        limits::check_size("report", bytes.len() as u64, limits::REPORT_BYTES)?;
        let mut report: Self = open(bytes, Saved::Report)?;
        report.recipe.check()?;
        report.restore_parts();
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
        let (mut lighter, headline) = (self.clone(), self.headline());
        lighter.strata.retain(|row| Some((row.model, row.variant)) == headline);
        lighter.notes.push("To keep this file small enough to reopen, single strata are listed only for the model that the findings are about.".into());
        within(&lighter)?.ok_or_else(|| Problem::new(format!(
            "The report would be over {} MB, and could not be reopened. Save it as HTML or its tables as CSV, or use fewer strata or runs.",
            limit / 1_000_000
        )))
    }

    /// The first release named a class of an intersection by its label alone, and marked no class as unknown.
    fn restore_parts(&mut self) {
        let crossed: Vec<_> =
            self.recipe.intersections.iter().map(|it| (crossed_name(it), it.len())).collect();
        for row in self.classes.iter_mut().filter(|row| row.parts.is_empty()) {
            let width =
                crossed.iter().find(|(name, _)| *name == row.attribute).map_or(1, |it| it.1);
            row.parts = row.class.splitn(width, CROSS).map(str::to_owned).collect();
            row.unknown = row.parts.iter().any(|part| part == MISSING_CLASS);
            for ratio in self.impact.iter_mut().chain(&mut self.scoring).filter(|_| row.unknown) {
                ratio.unknown |= ratio.attribute == row.attribute && ratio.group == row.class;
            }
        }
    }
}
