//! An exit code that a pipeline can act on.

use clap::{Args, ValueEnum};

use crate::{base::Problem, recipe::Recipe, report::Report};

#[derive(Clone, Copy, ValueEnum)]
enum Failure {
    Finding,
}

#[derive(Args)]
pub struct Gate {
    /// After printing the report, exit with 1 if it has a finding
    #[arg(long, value_enum)]
    fail_on: Option<Failure>,
    /// The same, for a finding whose ratio of favourable decisions is under this
    #[arg(long, value_name = "RATIO")]
    fail_below: Option<f64>,
}

impl Gate {
    /// A gate that could never close is refused.
    pub fn check(&self, recipe: &Recipe) -> Result<(), Problem> {
        let fault = match self.fail_below {
            Some(ratio) if !(ratio > 0.0 && ratio <= 1.0) => {
                "--fail-below takes a ratio above 0 and at most 1, such as 0.8."
            }
            Some(_) if recipe.positive_is.is_none() => {
                "--fail-below needs --positive-is, to know which decision is favourable."
            }
            _ if recipe.draws == 0 && (self.fail_on.is_some() || self.fail_below.is_some()) => {
                "The recipe turns tests off, so there could be no finding to fail on."
            }
            _ => return Ok(()),
        };
        Err(Problem::new(fault))
    }

    pub fn passes(&self, report: &Report) -> bool {
        let is_below = |ratio: Option<f64>| {
            ratio.zip(self.fail_below).is_some_and(|(ratio, limit)| ratio < limit - 1e-12)
        };
        !report.findings.iter().any(|finding| self.fail_on.is_some() || is_below(finding.ratio))
    }
}
