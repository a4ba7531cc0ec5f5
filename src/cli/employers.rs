//! The flags that finish an employer's job.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{
    files::{note, write},
    names::IsColumn,
    preparing::{attribute, column_and_value},
    words::word,
};
use crate::{
    analysis::{audit::Audit, layoffs, remedy},
    base::Problem,
    present::csv,
    recipe::{Recipe, categories::Category},
    table::Table,
};

#[derive(Args)]
#[command(next_help_heading = "Pay, screening and layoffs")]
pub struct EmployerFlags {
    /// Names the rows in downloads about single people
    #[arg(long, value_name = "COL")]
    id: Option<String>,
    /// Yes for those on full pay; the others count only in the UK's figures on bonuses
    #[arg(long, value_name = "COL")]
    full_pay: Option<String>,
    /// How many times a year the amount is paid, such as 12 or '52*[hours]'
    #[arg(long, value_name = "FORMULA")]
    per_year: Option<String>,
    /// For the remedy [default: all that it takes]
    #[arg(long, value_name = "SUM")]
    budget: Option<f64>,
    /// Also write who gets which raise, as CSV
    #[arg(long, value_name = "FILE")]
    save_remedy: Option<PathBuf>,
    /// A class's category under Local Law 144: female, male, hispanic, not-hispanic, white, black, asian, pacific-islander, native-american, two-or-more or unknown; repeatable
    #[arg(long, value_name = "COL=CLASS:CATEGORY")]
    category: Vec<String>,
    /// The stage that an automated tool decides [default: the first]
    #[arg(long, value_name = "STAGE")]
    tool_stage: Option<String>,
    /// Also cut an attribute in two at each of these values; repeatable [default for layoffs: ages 50 and 60]
    #[arg(long, value_name = "COL=50,60")]
    cuts: Vec<String>,
    /// For --save-ages
    #[arg(long, value_name = "COL")]
    job_title: Option<String>,
    /// Also write how many of each job title and age are selected and not, as CSV
    #[arg(long, value_name = "FILE")]
    save_ages: Option<PathBuf>,
}

impl EmployerFlags {
    pub fn names_full_pay(&self) -> bool {
        self.full_pay.is_some()
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        [&self.save_remedy, &self.save_ages].into_iter().filter_map(Option::as_deref)
    }

    pub fn apply(&self, recipe: &mut Recipe, is_column: IsColumn) -> Result<(), Problem> {
        recipe.id = self.id.clone().or(recipe.id.take());
        recipe.job_title = self.job_title.clone().or(recipe.job_title.take());
        recipe.report.budget = self.budget.or(recipe.report.budget);
        match &mut recipe.amount {
            Some(amount) => {
                amount.full_pay = self.full_pay.clone().or(amount.full_pay.take());
                amount.per_year = self.per_year.clone().or(amount.per_year.take());
            }
            None if self.full_pay.is_some() || self.per_year.is_some() || self.budget.is_some() => {
                return Err(Problem::new("--full-pay, --per-year and --budget need --amount."));
            }
            None => {}
        }
        if let Some(stage) = &self.tool_stage {
            recipe
                .stages
                .as_mut()
                .ok_or_else(|| Problem::new("--tool-stage needs --stages."))?
                .automated = Some(stage.clone());
        }
        for given in &self.category {
            let (column, placed) = column_and_value("category", given, is_column)?;
            let (class, category) = placed
                .rsplit_once(':')
                .ok_or_else(|| Problem::new("Write --category COL=CLASS:CATEGORY."))?;
            let category = word::<Category>(category)
                .map_err(|cause| Problem::new(format!("In --category: {cause}.")))?;
            attribute(recipe, "category", column)?.categories.insert(class.into(), category);
        }
        for given in &self.cuts {
            let (column, cuts) = column_and_value("cuts", given, is_column)?;
            let cuts = cuts.split(',').map(|cut| cut.trim().parse().ok()).collect::<Option<_>>();
            attribute(recipe, "cuts", column)?.cuts =
                cuts.ok_or_else(|| Problem::new("Write --cuts COL=50,60."))?;
        }
        Ok(())
    }

    pub fn save(&self, audit: &Audit, table: &Table) -> Result<(), Problem> {
        let plan = audit.plan();
        if let Some(path) = &self.save_remedy {
            let lines = remedy::people(table, plan, audit.results(), plan.recipe.report.budget)?;
            if lines.len() < 2 {
                note(
                    "The remedy raises no one: it needs a finding among people who are alike, and a budget.",
                );
            }
            write(path, csv::write(lines))?;
        }
        self.save_ages.as_ref().map_or(Ok(()), |path| {
            write(path, csv::write(layoffs::ages(table, plan, &layoffs::changed(plan, &[])?)?))
        })
    }
}
