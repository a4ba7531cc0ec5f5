//! Does a gap remain among people who are alike, and what accounts for the rest?

pub mod regress;
pub mod review;
pub mod targets;

use std::sync::Arc;

use futures::future::join_all;

use super::{
    cohorts::Cohorts,
    context::{Context, Place},
};
use crate::{
    recipe::grouping::Grouping,
    report::{Part, table::settled},
    work::Effort,
};
use regress::{Fitting, Regress};

/// Rough seconds for one row and one control, in one fit.
const SECONDS_PER_CELL: f64 = 5e-7;

pub async fn of_file(Context { plan, jobs, board }: Context) {
    if plan.controls.is_empty() {
        return;
    }
    let effort =
        Effort::urgent((plan.rows.len() * plan.controls.names.len()) as f64 * SECONDS_PER_CELL);
    let mut fits = Vec::new();
    for (rows, target) in targets::of(&plan) {
        let fitting = Arc::new(Fitting {
            target,
            controls: plan.controls.select(&rows),
            cases: plan.cases.people_only().select(&rows),
        });
        let job = |attribute: &Grouping| Regress {
            fitting: fitting.clone(),
            cohorts: Cohorts::of(&plan, attribute).select(&rows),
            shares_only: false,
        };
        fits.extend(plan.attributes.iter().map(|attribute| jobs.run(job(attribute), effort)));
    }
    let (regressions, drivers): (Vec<_>, Vec<_>) = join_all(fits).await.into_iter().unzip();
    board.post(
        Place::Adjusted,
        Part {
            regressions: settled(regressions.concat()),
            drivers: drivers.concat(),
            ..Part::default()
        },
    );
}
