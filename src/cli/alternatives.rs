//! The flags that `evenhand alternatives` adds to those of an audit.

use clap::Args;

use super::flags::AuditFlags;
use crate::{base::Problem, recipe::Recipe};

#[derive(Args)]
pub struct AlternativesFlags {
    #[command(flatten)]
    pub audit: AuditFlags,
    /// The AUC that a fairer model may lose [default: 0.01]
    #[arg(long, value_name = "AUC", allow_hyphen_values = true, help_heading = HEADING)]
    accepted_loss: Option<f64>,
    /// The share, from 0 to 1, that every candidate accepts [default: as many as now]
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, help_heading = HEADING)]
    acceptance: Option<f64>,
}

const HEADING: &str = "Alternatives";

impl AlternativesFlags {
    pub fn recipe(&self) -> Result<Recipe, Problem> {
        let mut recipe = self.audit.recipe()?;
        let search = recipe.alternatives.get_or_insert_default();
        search.accepted_loss = self.accepted_loss.unwrap_or(search.accepted_loss);
        search.acceptance = self.acceptance.or(search.acceptance);
        recipe.check().map(|()| recipe)
    }
}
