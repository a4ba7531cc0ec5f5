//! Are amounts equal? Each group's amounts against the reference's, overall and in each stratum.

mod categories;
pub mod compare;
mod pay;

use std::sync::Arc;

use futures::future::join_all;

use self::compare::{CompareAmounts, resamples_for};
use super::{
    cohorts::Cohorts,
    context::{Context, Place},
};
use crate::{
    base::Reason,
    recipe::plan::Subject,
    report::{
        Part,
        claims::{Claim, Side},
    },
    work::Effort,
};

/// Rough seconds for one row's part in the shuffles and resamples.
const SECONDS_PER_ROW: f64 = 1e-5;

pub async fn of_file(Context { plan, jobs, board }: Context) {
    let Subject::Amounts(amounts) = &plan.subject else { return };
    let values = Arc::new(amounts.of(&plan.rows));
    let cases = Arc::new(plan.cases.people_only());
    let compare = |id| {
        let job = CompareAmounts {
            cohorts: Cohorts::of(&plan, id),
            amounts: values.clone(),
            cases: cases.clone(),
            resamples: resamples_for(values.len(), plan.recipe.draws),
        };
        jobs.run(job, Effort::urgent(values.len() as f64 * SECONDS_PER_ROW))
    };
    let mut part = Part {
        claims: join_all(plan.attribute_ids().map(compare)).await.concat(),
        ..Part::default()
    };
    for claim in
        part.claims.iter_mut().filter(|it| amounts.has_unit_by_stratum && it.key.slice.is_whole())
    {
        let sides = claim.sides.map(|side| Side { people: side.people, ..Side::default() });
        *claim = Claim::new(claim.key, claim.role, sides).tested(Err(Reason::UnitByStratum));
    }
    pay::add_tables(&plan, amounts, &mut part);
    part.pay_categories = categories::rows(&plan, amounts);
    board.post(Place::Amounts, part);
}
