//! Does a gap remain among people who are alike, and what accounts for the rest?

mod concentration;
pub mod contrast;
pub mod regress;
pub mod review;
pub mod scale;
mod shapes;
pub mod targets;

use std::sync::Arc;

use futures::{
    FutureExt,
    future::{join, join_all},
};

use self::{contrast::Fitting, regress::Regress, scale::TryLogarithm, targets::Adjustable};
use super::{
    cohorts::{Cohorts, Frame},
    context::{Context, Place},
    portion::Portion,
};
use crate::{
    base::{collect::pick, ids::ScoreId},
    measure::gaps::Measure,
    recipe::plan::{Plan, controls::Controls},
    report::{
        Part,
        amounts::Scale,
        claims::{Claim, Detail, Key, Quantity, Slice},
    },
    work::{Effort, Jobs},
};

/// Rough seconds for one row and one control, in one fit.
const SECONDS_PER_CELL: f64 = 5e-7;

/// The amount, or the scores. With no controls, a logarithm still compares geometric means.
pub async fn of_file(Context { plan, jobs, board }: Context) {
    let amount = targets::amount(&plan).map(|it| (None, it));

    let scores = targets::scores(&plan)
        .into_iter()
        .enumerate()
        .map(|(place, it)| (Some(ScoreId(place)), it));
    let is_wanted = |target: &Adjustable| {
        (!plan.controls.is_empty() || target.scale == Scale::LogPoints)
            && !plan.controls.names.contains(&target.name)
    };
    let fits = amount.into_iter().chain(scores).filter(|(_, (_, target))| is_wanted(target)).map(
        |(score, (rows, target))| {
            let frames = plan.attribute_ids().map(|id| Frame::of(&plan, id));
            regress(
                &plan,
                Slice { score, ..Slice::WHOLE },
                &rows,
                (target, &plan.controls),
                frames,
                &jobs,
            )
        },
    );
    let (fits, logarithm) = join(join_all(fits), of_sounder_logarithm(&plan, &jobs)).await;
    let mut part = Part::default();
    fits.iter().for_each(|more| part.append(more));
    if let Some(logarithm) = logarithm {
        scale::withdraw_contradicted(&mut part.claims, &logarithm.claims);
        part.shapes.retain(|row| row.scale != Scale::Amount);
        part.append(&logarithm);
    }
    board.post(Place::Adjusted, part);
}

/// None unless the amount has controls, and its logarithm is the sounder thing to adjust.
async fn of_sounder_logarithm(plan: &Plan, jobs: &Jobs) -> Option<Part> {
    let (rows, target) = targets::amount(plan).filter(|_| !plan.controls.is_empty())?;
    let logarithm = target.logged()?;
    let fitting =
        Fitting { target, controls: plan.controls.clone(), cases: plan.cases.people_only() };
    let fitting = plan
        .within
        .as_ref()
        .and_then(|it| fitting.with_strata(&it.name, &it.codes))
        .unwrap_or(fitting);
    let why = jobs
        .run(TryLogarithm(fitting), Effort::urgent(rows.len() as f64 * SECONDS_PER_CELL))
        .await?;
    let frames = plan.attribute_ids().map(|id| Frame::of(plan, id));
    let part = regress(plan, Slice::WHOLE, &rows, (logarithm, &plan.controls), frames, jobs).await;
    Some(Part { notes: vec![why], ..part })
}

/// A slice's decisions, where there are controls.
pub async fn of_decisions(
    portion: &Portion<'_>,
    frames: impl Iterator<Item = Frame>,
    jobs: &Jobs,
) -> Part {
    let plan = portion.plan;
    let is_wanted = !plan.controls.is_empty() && !portion.is_scoring && portion.len() > 0;
    let Some(decisions) = portion.cases.decisions.as_ref().filter(|_| is_wanted) else {
        return Part::default();
    };
    let (rows, frames): (_, Vec<_>) = (portion.all_rows(), frames.collect());
    let fit = |rows: &[u32], target| {
        regress(
            plan,
            portion.slice,
            rows,
            (target, &plan.controls),
            frames.clone().into_iter(),
            jobs,
        )
    };
    let selection = fit(&rows, targets::decision(plan, decisions));
    let errors = portion.slice.is_whole().then(|| targets::error_rates(&portion.cases, rows.len()));
    let errors = errors.into_iter().flatten().map(|(measure, places, target)| {
        fit(&pick(&rows, &places), target).map(move |part| as_rate(measure, part.claims))
    });
    let (mut part, errors) = join(selection, join_all(errors)).await;
    part.claims.extend(errors.into_iter().flatten());
    part
}

/// A fit of 0s and 1s takes them for selections. These keep only what an error rate has.
fn as_rate(measure: Measure, claims: Vec<Claim>) -> Vec<Claim> {
    let whole = claims.into_iter().filter(|it| it.key.slice.is_whole());
    let renamed = |it: Claim| Claim {
        key: Key { quantity: Quantity::Rate(measure), ..it.key },
        detail: Detail::None,
        ..it
    };
    whole.map(renamed).collect()
}

/// The controls are over all of the plan's rows.
pub fn regress<Frames: Iterator<Item = Frame>>(
    plan: &Plan,
    slice: Slice,
    rows: &[u32],
    (target, controls): (Adjustable, &Controls),
    frames: Frames,
    jobs: &Jobs,
) -> impl Future<Output = Part> + use<Frames> {
    let effort = Effort::urgent((rows.len() * controls.names.len()) as f64 * SECONDS_PER_CELL);
    let fitting = Arc::new(Fitting {
        target,
        controls: controls.select(rows),
        cases: plan.cases.people_only().select(rows),
    });
    // Where the user names no control, the strata are the only one already.
    let strata = plan
        .within
        .as_ref()
        .filter(|_| !plan.recipe.adjust.is_empty() && !controls.is_empty())
        .map(|within| within.name.clone());
    let job = |frame: Frame| {
        let cohorts = Cohorts { frame: frame.clone(), ..Cohorts::of(plan, frame.id).select(rows) };
        jobs.run(
            Regress { fitting: fitting.clone(), cohorts, slice, strata: strata.clone() },
            effort,
        )
    };
    let fits = join_all(frames.map(job));
    async move {
        let mut part = Part::default();
        fits.await.into_iter().for_each(|more| part.append(&more.into()));
        part
    }
}
