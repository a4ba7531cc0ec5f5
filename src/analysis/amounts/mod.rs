//! Are amounts equal? Each group's amounts against the reference's, overall and in each stratum.

pub mod compare;
mod pay;

use std::sync::Arc;

use futures::future::{join, join_all};

use super::{
    cohorts::Cohorts,
    context::{Context, Place},
};
use crate::{
    recipe::{grouping::Grouping, plan::Subject},
    report::{Part, table::settled},
    work::Effort,
};
use compare::CompareAmounts;

/// Rough seconds for one row's part in the shuffles and resamples.
const SECONDS_PER_ROW: f64 = 1e-5;

pub async fn of_file(Context { plan, jobs, board }: Context) {
    let Subject::Amounts(amounts) = &plan.subject else { return };
    let (values, cases) = (Arc::new(amounts.of(&plan.rows)), Arc::new(plan.cases.people_only()));
    let effort = Effort::urgent(values.len() as f64 * SECONDS_PER_ROW);
    let compare = |attribute: &Grouping, within: Option<&Grouping>| {
        let strata = within.map(|within| {
            (within.classes.iter().map(|it| it.label.clone()).collect(), within.codes.clone())
        });
        jobs.run(
            CompareAmounts {
                cohorts: Cohorts::of(&plan, attribute),
                amounts: values.clone(),
                cases: cases.clone(),
                strata,
            },
            effort,
        )
    };
    let in_strata = |attribute: &Grouping| {
        let within = plan
            .within
            .as_ref()
            .filter(|it| !attribute.columns.iter().all(|own| it.columns.contains(own)))?;
        Some(compare(attribute, Some(within)))
    };
    let pooled = join_all(plan.attributes.iter().map(|attribute| compare(attribute, None)));
    let (pooled, in_strata) =
        join(pooled, join_all(plan.attributes.iter().filter_map(in_strata))).await;
    let mut part = Part {
        amounts: settled(pooled.concat()),
        amount_strata: settled(in_strata.concat()),
        ..Part::default()
    };
    pay::add_tables(plan.everyone.as_deref().unwrap_or(&plan), amounts, &mut part);
    board.post(Place::Amounts, part);
}
