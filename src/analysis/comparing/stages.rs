//! Each stage among those who passed the one before, and the bottom line among everyone.

use super::slices;
use crate::{
    analysis::cohorts::Cohorts,
    recipe::plan::Plan,
    report::{comparing::StageRow, table::settled},
};

/// Over all rows, or else in each stratum by itself.
pub fn rows(plan: &Plan, in_strata: bool) -> Vec<StageRow> {
    let Some(funnel) = &plan.comparing.funnel else { return Vec::new() };
    // A row that is still undecided has no bottom line, but counts in the stages before.
    let everyone = plan.everyone.as_deref().unwrap_or(plan);
    let mut all = Vec::new();
    for (place, attribute) in everyone.attributes.iter().enumerate() {
        let within = everyone.within.as_ref().filter(|it| {
            in_strata && !attribute.columns.iter().all(|own| it.columns.contains(own))
        });
        if in_strata && within.is_none() {
            continue;
        }
        let stratum = |row: usize| within.map_or(0, |it| it.codes[row].into());
        let mut cohorts = Cohorts::of(everyone, attribute);
        let audited = Cohorts::of(plan, &plan.attributes[place]);
        (cohorts.reference, cohorts.is_main) = (audited.reference, audited.is_main);
        for stage in (0..funnel.names.len()).map(Some).chain((!in_strata).then_some(None)) {
            let passed =
                |row: u32| stage.map_or(funnel.passed_all(row), |stage| funnel.passed(row, stage));
            let sliced = slices::count(&everyone.cases, &cohorts, |row| {
                Some((stratum(row), passed(everyone.rows[row])? == plan.favourable()))
            });
            for &key in sliced.keys() {
                let (slice, test) = slices::describe(&cohorts, &sliced, key);
                all.push((
                    StageRow {
                        stage: stage.map(|at| funnel.names[at].clone()),
                        stratum: within.map(|it| it.classes[key.0].label.clone()),
                        ..slice.into()
                    },
                    stage.and(test),
                ));
            }
        }
    }
    settled(all)
}
