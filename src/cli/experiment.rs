//! `evenhand experiment`: retrains with less and less of one group.

use clap::Args;

use super::{flags::AuditFlags, threads};
use crate::{
    analysis::experiment::{Experiment, Pick, report::ExperimentReport},
    base::Problem,
    present::experiment::experiment_report,
};

#[derive(Args)]
pub struct ExperimentFlags {
    /// The class to set against everyone else
    #[arg(long, value_name = "CLASS", allow_hyphen_values = true, conflicts_with_all = ["save_recipe", "save_splits", "save_rows"])]
    group: String,
    /// The group's attribute, if several are protected
    #[arg(long, value_name = "A")]
    attribute: Option<String>,
    #[command(flatten)]
    audit: AuditFlags,
}

pub fn run(flags: ExperimentFlags) -> Result<(), Problem> {
    let ExperimentFlags { group, attribute, audit } = flags;
    let recipe = audit.recipe()?;
    audit.check_paths(&[])?;
    audit.output.check(&ExperimentReport::TABLES)?;
    let (table, recipe) = audit.open(recipe)?;
    let mut experiment = Experiment::start(&table, &recipe, &Pick { attribute, group })?;
    threads::run(&mut experiment.scheduler, audit.threads)?;
    let report = experiment_report(&experiment)?;
    super::print_export(&report, &report.notes, &audit.output.form())
}
