//! Each stage among those who passed the one before.

use futures::future::join_all;

use super::{
    context::{Context, Place},
    decisions,
    portion::Portion,
};
use crate::{
    base::ids::StageId,
    recipe::plan::{Plan, stages::Funnel},
    report::{Part, claims::Slice},
};

pub async fn of_file(Context { plan, jobs, board }: Context) {
    let Some(funnel) = &plan.comparing.funnel else { return };
    let of_stage = async |stage: usize| {
        decisions::claims(&portion(&plan, funnel, StageId(stage)), &jobs).await
    };
    let claims = join_all((0..funnel.names.len()).map(of_stage)).await.concat();
    board.post(Place::Stages, Part { claims, ..Part::default() });
}

pub fn portion<'a>(plan: &'a Plan, funnel: &Funnel, stage: StageId) -> Portion<'a> {
    // A row that is still undecided has no bottom line, but counts in the stages before.
    let everyone = plan.everyone.as_deref().unwrap_or(plan);
    let reached = (0..)
        .zip(&everyone.rows)
        .filter_map(|(place, &row)| Some((place, funnel.passed(row, stage.0)?)));
    Portion::decided(everyone, Slice { stage: Some(stage), ..Slice::WHOLE }, reached)
}
