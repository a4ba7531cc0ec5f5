//! An exit code that a pipeline can act on.

use clap::{Args, ValueEnum};

use crate::{
    base::Problem,
    recipe::Recipe,
    report::{
        Report,
        claims::{Claim, Verdict},
    },
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Failure {
    Finding,
    /// A finding, or a gap that is significant by itself
    Signal,
}

#[derive(Args)]
pub struct Gate {
    /// After printing the report, exit with 1 if it has one of these
    #[arg(long, value_enum)]
    fail_on: Option<Failure>,
    /// The same, for a finding whose ratio of favourable decisions, or of amounts, is under this
    #[arg(long, value_name = "RATIO")]
    fail_below: Option<f64>,
}

impl Gate {
    fn is_set(&self) -> bool {
        self.fail_on.is_some() || self.fail_below.is_some()
    }

    /// A gate that could never close is refused.
    pub fn check(&self, recipe: &Recipe) -> Result<(), Problem> {
        let fault = match self.fail_below {
            Some(ratio) if !(ratio > 0.0 && ratio <= 1.0) => {
                "--fail-below takes a ratio above 0 and at most 1, such as 0.8."
            }
            Some(_) if recipe.positive_is.is_none() => {
                "--fail-below needs --positive-is, to know which decision is favourable."
            }
            _ if recipe.draws == 0 && self.is_set() => {
                "The recipe turns tests off, so there could be no finding to fail on."
            }
            _ => return Ok(()),
        };
        Err(Problem::new(fault))
    }

    /// The claim that closes the gate, if any does. Fails if there was nothing to judge, since to
    /// pass would say that all is well.
    pub fn closed_by(&self, report: &Report) -> Result<Option<Claim>, Problem> {
        let claims = &report.claims;

        let ratio =
            |claim: &Claim| claims.favourable_ratio(&claims.of_worse_off(claim)).map(|it| it.value);
        let is_judged =
            |it: &Claim| it.judgement.is_some() && (self.fail_on.is_some() || ratio(it).is_some());
        if self.is_set() && !report.audited().any(is_judged) {
            let reason = report
                .audited()
                .find_map(|it| it.reason.as_ref())
                .map(|reason| format!(": {reason}"))
                .unwrap_or_default();
            return Err(Problem::new(format!(
                "The gate has nothing to judge, since no comparison was tested{reason}. Check --decision, --score or --amount, or leave out --fail-on and --fail-below."
            )));
        }
        let is_below = |claim: &Claim| {
            ratio(claim).zip(self.fail_below).is_some_and(|(ratio, limit)| ratio < limit - 1e-12)
        };
        let findings = claims.findings(report.headline());
        let leads = findings.iter().map(|it| it.lead.clone());
        let finding = leads
            .chain(claims.disparities(report.headline()))
            .find(|it| self.fail_on.is_some() || is_below(it));
        let signal = report.audited().find(|it| it.verdict() == Some(Verdict::Signal));
        let signal = signal.filter(|_| self.fail_on == Some(Failure::Signal));
        Ok(finding.or(signal.map(|it| claims.of_worse_off(it))))
    }
}
