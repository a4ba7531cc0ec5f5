//! One target's fits for one attribute: over a slice, and in each of its strata.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    contrast::{Contrasts, Fitting},
    shapes,
};
use crate::{
    analysis::{cohorts::Cohorts, portion},
    report::{Part, claims::Slice},
    work::{Job, dataset::Workspace},
};

#[derive(Serialize, Deserialize)]
pub struct Regress {
    pub fitting: Arc<Fitting>,
    pub cohorts: Cohorts,
    pub slice: Slice,
    /// The name of the strata, where they are to join the controls.
    pub strata: Option<String>,
    /// Give the drivers, and no adjusted gaps.
    pub shares_only: bool,
}

impl Job for Regress {
    type Output = Part;

    fn run(self, _: &mut Workspace) -> Self::Output {
        let Self { ref cohorts, slice, .. } = self;
        let strata = self.strata.as_ref().zip(cohorts.strata.as_ref());
        let with_strata = strata.and_then(|(name, codes)| self.fitting.with_strata(name, codes));
        let given = with_strata.as_ref().unwrap_or(&self.fitting);
        let reference = cohorts.frame.reference;
        if self.shares_only {
            let contrasts = Contrasts::new(given, cohorts, reference);
            let drivers = contrasts.linear().map(|fit| contrasts.drivers(&fit));
            return Part { drivers: drivers.unwrap_or_default(), ..Part::default() };
        }
        let fitting = &given.shaped(&cohorts.codes);
        let to_reference = Contrasts::new(fitting, cohorts, reference);
        let mut part = Part::default();
        if let Some(fit) = slice.is_whole().then(|| to_reference.linear().ok()).flatten() {
            part.shapes = shapes::rows(&cohorts.frame.name, given, fitting, &fit);
            part.drivers = to_reference.drivers(&fit);
        }

        let mut claims = to_reference.claims(slice);
        // With two known groups, the fit against the other would say the same again.
        let known = cohorts.frame.classes.iter().filter(|it| !it.is_unknown).count();
        for highest in cohorts.frame.standards().skip(1).filter(|_| known > 2) {
            let to_highest = Contrasts::new(fitting, cohorts, highest).claims(slice);
            claims.extend(to_highest.into_iter().filter(|claim| claim.key.group.0 != reference));
        }
        for (slice, rows) in strata.into_iter().flat_map(|(_, codes)| portion::strata(slice, codes))
        {
            let cohorts = cohorts.select(&rows);
            let fitting = self.fitting.select(&rows).shaped(&cohorts.codes);
            let in_stratum = Contrasts::new(&fitting, &cohorts, reference).claims(slice);
            claims.extend(in_stratum.into_iter().filter(|claim| claim.p.is_some()));
        }
        Part { claims, ..part }
    }
}
