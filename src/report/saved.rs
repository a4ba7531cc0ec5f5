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
        json_line(self)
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
