//! One target's fits for one attribute: over a slice, and in each of its strata.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    contrast::{Contrasts, Fitting},
    shapes,
};
use crate::{
    analysis::{cohorts::Cohorts, portion},
    report::{
        Part,
        amounts::{DriverRow, ShapeRow},
        claims::{Claim, Slice},
    },
    work::{Job, dataset::Workspace},
};

#[derive(Serialize, Deserialize)]
pub struct Regress {
    pub fitting: Arc<Fitting>,
    pub cohorts: Cohorts,
    pub slice: Slice,
    /// The name of the strata, where they are to join the controls.
    pub strata: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Regressed {
    claims: Vec<Claim>,
    shapes: Vec<ShapeRow>,
    drivers: Vec<DriverRow>,
}

impl From<Regressed> for Part {
    fn from(Regressed { claims, shapes, drivers }: Regressed) -> Self {
        Self { claims, shapes, drivers, ..Self::default() }
    }
}

impl Job for Regress {
    type Output = Regressed;

    fn run(self, _: &mut Workspace) -> Self::Output {
        let Self { ref cohorts, slice, .. } = self;
        let strata = self.strata.as_ref().zip(cohorts.strata.as_ref());
        let with_strata = strata.and_then(|(name, codes)| self.fitting.with_strata(name, codes));
        let given = with_strata.as_ref().unwrap_or(&self.fitting);
        let reference = cohorts.frame.reference;
        let fitting = &given.shaped(&cohorts.codes);
        let to_reference = Contrasts::new(fitting, cohorts, reference);
        let mut found = Regressed::default();
        if let Some(fit) = slice.is_whole().then(|| to_reference.linear().ok()).flatten() {
            found.shapes = shapes::rows(&cohorts.frame.name, given, fitting, &fit);
            found.drivers = to_reference.drivers(&fit);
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
        Regressed { claims, ..found }
    }
}
