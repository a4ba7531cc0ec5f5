//! The small audits behind the lessons.

use crate::{
    analysis::{audit::Audit, jobs::perform_all},
    base::Problem,
    recipe::{Recipe, plan::Plan, saved},
    report::Report,
    table::Table,
};

/// A small audit of a sample, with changes to its recipe, run to its end on this thread.
pub fn audit(table: &Table, sample: &str, change: &dyn Fn(&mut Recipe)) -> Result<Report, Problem> {
    let mut recipe = saved::bundled(sample).unwrap_or_default();
    (recipe.draws, recipe.explore) = (0, false);
    change(&mut recipe);
    let mut audit = Audit::start(table, Plan::new(table, &recipe)?);
    perform_all(&mut audit.scheduler)?;
    Ok(audit.results().into_report())
}
