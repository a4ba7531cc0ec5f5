//! The job that tries a dossier's claims in every other way.

use serde::{Deserialize, Serialize};

use super::{
    dossier::{Dossier, Trial},
    margins,
};
use crate::{
    base::order::Arrange,
    report::{
        checks::{Check, MarginRow},
        claims::{Claim, Key},
    },
    work::{Job, dataset::Workspace},
};

/// Of more controls, those that account for most of the gaps are tried.
const MOST_CONTROLS: usize = 8;

#[derive(Serialize, Deserialize)]
pub struct Examine {
    pub dossier: Dossier,
    /// One for each of its groups.
    pub claims: Vec<Claim>,
    /// The number of another run, whose rows are only to be tested as they are.
    pub run: Option<u32>,
}

impl Job for Examine {
    /// With the margins of those that are findings.
    type Output = (Vec<Trial>, Vec<(Key, MarginRow)>);

    fn run(self, _: &mut Workspace) -> Self::Output {
        let given = &self.dossier;
        let dossier =
            &Dossier { fitting: given.fitting.shaped(&given.cohorts.codes), ..given.clone() };
        let mut trials = Vec::new();
        let mut attempt = |check: Check, subject: Option<&String>, other: Option<Dossier>| {
            let claims = other.iter().flat_map(Dossier::claims);
            trials.extend(claims.map(|claim| Trial { check, subject: subject.cloned(), claim }));
        };
        if let Some(run) = self.run {
            attempt(Check::OtherRun, Some(&run.to_string()), Some(dossier.clone()));
            return (trials, Vec::new());
        }
        let controls = weightiest_controls(dossier);
        for &(place, name) in &controls {
            attempt(Check::WithoutControl, Some(name), Some(dossier.without_control(name)));
            if let Some((check, other)) =
                dossier.in_another_form(place, &given.fitting.controls.predictors[place])
            {
                attempt(check, Some(name), Some(other));
            }
        }
        // A control that is a line in units is a curve in logarithms.
        if let Some((check, other)) = given.on_another_scale() {
            let fitting = other.fitting.shaped(&other.cohorts.codes);
            attempt(check, None, Some(Dossier { fitting, ..other }));
        }
        attempt(
            Check::FullTime,
            dossier.hours.as_ref().map(|(name, _)| name),
            dossier.for_full_time(),
        );
        attempt(Check::LowerEdges, None, dossier.with_other_edges(false));
        attempt(Check::HigherEdges, None, dossier.with_other_edges(true));
        for claim in &self.claims {
            let own = Dossier { groups: vec![claim.key.group.0], ..dossier.clone() };
            // Where there is no finding, these would be no reasonable readings but attempts to make one.
            if claim.is_disparity() || (claim.key.quantity.is_amount() && !claim.key.is_raw()) {
                attempt(Check::WithoutInfluentialRows, None, own.without_influential(claim));
            }
            if claim.is_disparity() {
                attempt(Check::UnknownInGroup, None, own.with_unknown_in(claim.key.group.0));
                attempt(Check::UnknownInOther, None, own.with_unknown_in(claim.key.against.0));
            }
        }
        let names: Vec<_> = controls.into_iter().map(|(_, name)| name).collect();
        let findings = self.claims.iter().filter(|claim| claim.is_disparity());
        let margins = findings
            .map(|claim| (claim.key, margins::omitted_control(dossier, claim, &names, &trials)))
            .collect();
        (trials, margins)
    }
}

/// Each with its place among the controls.
fn weightiest_controls(dossier: &Dossier) -> Vec<(usize, &String)> {
    let mut all: Vec<_> = dossier.fitting.controls.names.iter().enumerate().collect();
    if all.len() > MOST_CONTROLS {
        let contrasts = dossier.contrasts();
        let drivers = contrasts.linear().map(|fit| contrasts.drivers(&fit)).unwrap_or_default();
        all.largest_first(|(_, name)| {
            drivers
                .iter()
                .filter(|row| row.column == **name)
                .map(|row| row.contribution.abs())
                .sum()
        });
        all.truncate(MOST_CONTROLS);
    }
    all
}
