//! Where does a gap arise, is it growing, and would another score or cut-off be fairer?

mod contenders;
mod cutoffs;
mod periods;
pub mod rivals;
mod slices;
mod stages;

use super::context::{Context, Place};
use crate::report::Part;

/// Each part is there only if the recipe sets it up.
pub async fn of_file(Context { plan, jobs, board }: Context) {
    let mut part = Part {
        stages: stages::rows(&plan, false),
        stage_strata: stages::rows(&plan, true),
        cutoffs: cutoffs::rows(&plan),
        ..Part::default()
    };
    if plan.comparing.periods.is_some() || !plan.comparing.rivals.is_empty() {
        let contenders = contenders::of(&plan, &mut part.notes);
        periods::add_rows(&plan, &contenders, &mut part);
        part.rivals = rivals::rows(&plan, &jobs, &contenders, &mut part.notes).await;
    }
    board.post(Place::Comparing, part);
}
