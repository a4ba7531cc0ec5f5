//! The flags that `evenhand mitigate` adds to those of an audit.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{files::write, flags::AuditFlags, words::word};
use crate::{
    analysis::{audit::Audit, mitigation::downloads},
    base::Problem,
    present::csv,
    recipe::{Recipe, mitigation::Method},
    table::Table,
};

#[derive(Args)]
pub struct MitigateFlags {
    #[command(flatten)]
    pub audit: AuditFlags,
    /// max-profit, blind, parity, opportunity, odds, lfr, lipschitz, regularised, massaging or reweighing [default: all]
    #[arg(long, value_delimiter = ',', value_name = "M,M", value_parser = word::<Method>, help_heading = HEADING)]
    method: Vec<Method>,
    /// The chance of the good outcome at which a favourable decision pays [default: 0.5]
    #[arg(long, value_name = "B", allow_hyphen_values = true, help_heading = HEADING)]
    break_even: Option<f64>,
    /// How far apart a rule may leave two groups' rates [default: 0]
    #[arg(long, value_name = "T", allow_hyphen_values = true, help_heading = HEADING)]
    tolerance: Option<f64>,
    /// What features count for in "similar" [default: 1 each]
    #[arg(long, value_delimiter = ',', value_name = "A=2,B=0", value_parser = weight, help_heading = HEADING)]
    weights: Vec<(String, f64)>,
    /// Solve the Lipschitz program without parity
    #[arg(long, help_heading = HEADING)]
    no_parity: bool,
    /// Also write each row's decision, weight, label and representation, as CSV
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    save_mitigated: Option<PathBuf>,
    /// Also write the Lipschitz program's representatives
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    save_representatives: Option<PathBuf>,
}

const HEADING: &str = "Mitigation";

fn weight(text: &str) -> Result<(String, f64), &'static str> {
    let parts =
        text.rsplit_once('=').and_then(|(name, weight)| Some((name.into(), weight.parse().ok()?)));
    parts.ok_or("write a weight as FEATURE=NUMBER")
}

impl MitigateFlags {
    pub fn recipe(&self) -> Result<Recipe, Problem> {
        let mut recipe = self.audit.recipe()?;
        let settings = &mut recipe.mitigation;
        if !self.method.is_empty() {
            settings.methods.clone_from(&self.method);
        } else if settings.methods.is_empty() {
            settings.methods = [Method::THRESHOLDS, Method::LEARNED].concat();
        }
        settings.break_even = self.break_even.unwrap_or(settings.break_even);
        settings.tolerance = self.tolerance.unwrap_or(settings.tolerance);
        settings.weights.extend(self.weights.iter().cloned());
        settings.lipschitz_parity &= !self.no_parity;
        recipe.check().map(|()| recipe)
    }

    pub fn outputs(&self) -> Vec<&Path> {
        let paths = [&self.save_mitigated, &self.save_representatives];
        paths.into_iter().filter_map(Option::as_deref).collect()
    }

    pub fn save(&self, audit: &Audit, table: &Table) -> Result<(), Problem> {
        for (path, representatives) in
            [(&self.save_mitigated, false), (&self.save_representatives, true)]
        {
            if let Some(path) = path {
                write(
                    path,
                    csv::write(downloads::mitigated_rows(
                        table,
                        audit.plan(),
                        audit.mitigated()?,
                        representatives,
                    )),
                )?;
            }
        }
        let Some(path) = &self.audit.modelling.save_pairs else { return Ok(()) };
        write(
            path,
            csv::write(downloads::similar_pairs(
                table,
                audit.plan(),
                audit.decided(),
                &audit.plan().recipe.mitigation,
            )?),
        )
    }
}
