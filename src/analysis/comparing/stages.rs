//! Each stage among those who passed the one before, and the bottom line among everyone.

use super::slices;
use crate::{
    analysis::cohorts::Cohorts,
    recipe::plan::Plan,
    report::{comparing::StageRow, table::settled},
};

pub fn rows(plan: &Plan) -> Vec<StageRow> {
    let Some(funnel) = &plan.comparing.funnel else { return Vec::new() };
    // A row that is still undecided has no bottom line, but counts in the stages before.
    let everyone = plan.everyone.as_deref().unwrap_or(plan);
    let mut all = Vec::new();
    for (place, attribute) in everyone.attributes.iter().enumerate() {
        let mut cohorts = Cohorts::of(everyone, attribute);
        let audited = Cohorts::of(plan, &plan.attributes[place]);
        (cohorts.reference, cohorts.is_main) = (audited.reference, audited.is_main);
        for stage in (0..funnel.names.len()).map(Some).chain([None]) {
            let passed =
                |row: u32| stage.map_or(funnel.passed_all(row), |stage| funnel.passed(row, stage));
            let sliced = slices::count(&everyone.cases, &cohorts, |row| {
                Some((0, passed(everyone.rows[row])? == plan.favourable()))
            });
            for &key in sliced.keys() {
                let (slice, test) = slices::describe(&cohorts, &sliced, key);
                all.push((
                    StageRow { stage: stage.map(|at| funnel.names[at].clone()), ..slice.into() },
                    stage.and(test),
                ));
            }
        }
    }
    settled(all)
}
