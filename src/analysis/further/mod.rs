//! The further quantities, each a value for every row, on the path that decisions and pay take.

pub mod estimating;
pub mod targets;

use std::sync::Arc;

use estimating::{EstimateFurther, Valued};
use futures::future::{join, join_all};

use super::{
    adjusting::{self, targets::Adjustable},
    cohorts::{Cohorts, Frame},
    context::{Context, Place},
    decisions,
    portion::Portion,
};
use crate::{
    base::ids::PeriodId,
    measure::tally::Cases,
    recipe::plan::{Plan, Subject, predictions::Predicted},
    report::{
        Part,
        amounts::Scale,
        claims::{Claim, Detail, Extras, Further, Key, Quantity, Role, Slice, Weight},
    },
    work::{Effort, Jobs},
};

pub async fn of_file(Context { plan, jobs, board }: Context) {
    let each = join_all(
        targets::asked(&plan)
            .into_iter()
            .map(|(further, slice)| claims(&plan, further, slice, &jobs)),
    );
    let (each, estimated) = join(each, estimated(&plan, &jobs)).await;
    let claims = [each.concat(), estimated].concat();
    if !claims.is_empty() {
        board.post(Place::Further, Part { claims, ..Part::default() });
    }
}

/// The errors of a predicted number, or the calibration and the ranking of a score.
async fn estimated(plan: &Plan, jobs: &Jobs) -> Vec<Claim> {
    const SECONDS_A_ROW: f64 = 3e-7;
    use Further::*;
    let (furthers, rows, values): (_, Vec<u32>, _) = match (&plan.subject, &plan.cases.scores) {
        (Subject::Predictions(Predicted { errors: Some(errors), .. }), _) => {
            (vec![MeanError, AbsoluteError], (0..errors.len() as u32).collect(), errors.clone())
        }
        (Subject::Decisions, Some(scores)) if plan.cases.outcomes.is_some() => {
            let rows: Vec<_> = scores
                .rows()
                .iter()
                .copied()
                .filter(|&row| plan.cases.outcome(row as usize).is_some())
                .collect();
            let values =
                rows.iter().map(|&row| scores.chance(row, plan.certainty.unwrap_or(1.0))).collect();
            (
                if plan.certainty.is_some() {
                    vec![ObservedToExpected, Slope, Brier, Auc]
                } else {
                    vec![Auc]
                },
                rows,
                values,
            )
        }
        _ => return Vec::new(),
    };
    let periods = plan.comparing.periods.as_ref().map(|all| {
        let count = all.labels.len();
        (
            count,
            rows.iter()
                .map(|&row| all.of(plan.rows[row as usize]).unwrap_or(count) as u16)
                .collect(),
        )
    });
    let cases =
        Cases { outcomes: plan.cases.outcomes.clone(), ..plan.cases.people_only() }.select(&rows);
    let valued = Arc::new(Valued { furthers, values, cases, periods });
    let estimate = |id| {
        jobs.run(
            EstimateFurther {
                valued: valued.clone(),
                cohorts: Cohorts::of(plan, id).select(&rows),
            },
            Effort::urgent(rows.len() as f64 * SECONDS_A_ROW),
        )
    };
    join_all(plan.attribute_ids().map(estimate)).await.concat()
}

async fn claims(plan: &Plan, further: Further, slice: Slice, jobs: &Jobs) -> Vec<Claim> {
    let in_slice = async |slice: Slice| {
        let Some((rows, target)) = targets::of(plan, further, slice) else { return Vec::new() };
        match target.scale {
            Scale::Decision => of_rate(plan, slice, rows, &target, jobs).await,
            Scale::Amount | Scale::LogPoints | Scale::Score => {
                of_mean(plan, slice, &rows, target, jobs).await
            }
        }
    };
    let is_followed =
        further.nature().weight == Weight::Primary && Quantity::Further(further).is_rate();
    let periods =
        plan.comparing.periods.iter().filter(|_| is_followed).flat_map(|it| 0..it.labels.len());
    let slices = [slice]
        .into_iter()
        .chain(periods.map(|period| Slice { period: Some(PeriodId(period)), ..slice }));
    let is_kept = |it: &Claim| {
        it.role.to_reference
            && !it.role.only_describes
            && (it.key.slice.is_whole() || it.p.is_some())
    };
    join_all(slices.map(in_slice))
        .await
        .into_iter()
        .flatten()
        .filter(is_kept)
        .map(|claim| renamed(claim, further))
        .collect()
}

async fn of_rate(
    plan: &Plan,
    slice: Slice,
    rows: Vec<u32>,
    target: &Adjustable,
    jobs: &Jobs,
) -> Vec<Claim> {
    // Where all are alike there is nothing to compare, and nothing to tell.
    if target.values.iter().all(|&it| it == target.values[0]) {
        return Vec::new();
    }
    decisions::claims(
        &Portion::decided(
            plan,
            slice,
            rows.into_iter().zip(target.values.iter().map(|&it| it > 0.0)),
        ),
        jobs,
    )
    .await
}

async fn of_mean(
    plan: &Plan,
    slice: Slice,
    rows: &[u32],
    target: Adjustable,
    jobs: &Jobs,
) -> Vec<Claim> {
    let frames = || plan.attribute_ids().map(|id| Frame::of(plan, id));
    let mut claims = Vec::new();
    // Errors have their raw claims from their own job.
    if target.scale == Scale::LogPoints {
        claims = adjusting::regress(
            plan,
            slice,
            rows,
            (target.clone(), &Default::default()),
            frames(),
            jobs,
        )
        .await
        .claims;
    }
    if !plan.controls.is_empty() {
        claims.extend(
            adjusting::regress(plan, slice, rows, (target, &plan.controls), frames(), jobs)
                .await
                .claims,
        );
    }
    claims
}

/// It keeps nothing that only a selection or pay has.
fn renamed(claim: Claim, further: Further) -> Claim {
    let extras = Extras {
        z: None,
        shortfall: None,
        shortfall_to_overall: None,
        expected: None,
        small: false,
        ..claim.extras
    };
    let key = Key { quantity: Quantity::Further(further), ..claim.key };
    Claim {
        key,
        role: Role { to_highest: false, ..claim.role },
        extras,
        detail: Detail::None,
        ..claim
    }
}
