//! The saved format: a projection of the results, with one migration on loading.

mod claim_row;
mod file;
mod migration;
mod tables;

pub use claim_row::ClaimRow;

use super::{
    Part, Report,
    checks::{CheckRow, Examination, MarginRow},
    claims::{Claim, Names, judge::judge},
    results::Results,
    source::{GIVEN, Source},
};
use crate::{
    base::collect::distinct,
    recipe::{plan::Plan, saved::FORMAT},
};

/// One run's test rows in the documented tables. They are a check, so they are judged by themselves.
pub fn of_run(mut claims: Vec<Claim>, plan: &Plan, source: Source) -> Part {
    let names = Names::of(plan);
    judge(&mut claims, &[], &names, &plan.recipe, source.decider());
    tables::project(claims.iter(), &names, &plan.recipe, source)
}

impl Results {
    /// With no findings or summary yet, since those are words.
    pub fn into_report(self) -> Report {
        let Self { recipe, data, wording, complete, names, part } = self;
        let given = part.claims.iter().filter(|claim| claim.key.slice.decider == GIVEN);
        let projected = tables::project(given, &names, &recipe, Source::GIVEN);
        let claimed = part.claims.iter().filter(|claim| !claim.role.only_describes);
        let mut report = Report {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            complete,
            notes: distinct(part.notes.iter().map(ToString::to_string)),
            claim_rows: Some(claimed.map(|claim| ClaimRow::of(claim, &names)).collect()),
            recipe,
            data,
            wording,
            ..Report::default()
        };
        for Examination { key, checks, margin } in &part.examined {
            let claim = key.id(&names);
            report
                .checks
                .extend(checks.iter().map(|row| CheckRow { claim: claim.clone(), ..row.clone() }));
            report.margins.extend(margin.clone().map(|row| MarginRow { claim, ..row }));
        }
        report.add_rows(part);
        report.add_rows(projected);
        report.read_claims();
        report
    }
}
