//! What would closing a gap cost? It starts once the audit's models are trained, and can be run
//! again with other settings without training them anew.

pub mod baseline;
pub mod downloads;
pub mod explorer;
mod judge;
mod learned;
pub mod results;
pub mod rules;
pub mod scored;
mod setup;
pub mod treat;

use std::{rc::Rc, sync::Arc};

use futures::{
    FutureExt,
    future::{join, join_all},
};

use super::{
    context::Context,
    models::{Decided, Trained},
};
use crate::{
    base::Problem,
    recipe::mitigation::Mitigation,
    report::source::{Run, Source},
    table::Table,
    work::{Scheduler, Undertaking, dataset::Dataset},
};
use baseline::Baseline;
use results::Mitigated;
use scored::Scored;
use setup::Brief;

/// Checks the settings, and sets the methods going.
pub fn start(
    table: &Table,
    context: &Context,
    decided: &Decided,
    settings: &Mitigation,
    scheduler: &mut Scheduler,
) -> Result<(Rc<Mitigated>, Undertaking), Problem> {
    context.plan.recipe.terms().bars_mitigation.map_or(Ok(()), |why| Err(Problem::new(why)))?;
    let brief = Brief::new(table, context, decided, settings)?;
    let results = brief.results.clone();
    let undertaking = match decided.clone() {
        Decided::Trained(trained) => scheduler.start(of_trained(brief, trained)),
        Decided::Given | Decided::Nothing => {
            scheduler.set_dataset(brief.dataset());
            scheduler.start(of_given(brief, scheduler.dataset().clone()))
        }
    };
    Ok((results, undertaking))
}

/// Thresholds are fitted and judged on the whole file. Methods that learn are judged on test rows.
async fn of_given(brief: Brief, dataset: Arc<Dataset>) {
    let given = Scored::given(&brief.plan);
    let solving = rules::solve(&brief, &given).shared();
    let whole_file = async {
        let baseline = Baseline::new(&brief, &given, given.clone(), solving.clone()).await;
        rules::report(&brief, Source::GIVEN, &baseline);
    };
    let in_run = async |run: u32| {
        let test = dataset.split(run).test.into_iter().map(|row| brief.learnable[row as usize]);
        let judged = given.select(&test.collect::<Vec<_>>());
        let baseline = Baseline::new(&brief, &given, judged, solving.clone()).map(Rc::new).shared();
        learned::try_all(&brief, run, baseline).await;
    };
    let runs = (1..=brief.plan.recipe.training.runs).filter(|_| !brief.learnable.is_empty());
    join(whole_file, join_all(runs.map(in_run))).await;
}

/// Thresholds are fitted on the headline model's out-of-fold scores, and all is judged on test rows.
async fn of_trained(brief: Brief, trained: Trained) {
    let (plan, runs) = (&brief.plan, brief.plan.recipe.training.runs);
    let decider = brief.jobs.foreseeing(brief.seconds(), trained.headline()).await;
    let in_run = async |run: u32| {
        let model = trained.predictions(decider, run);
        let baseline = async {
            let held_out = trained.out_of_fold(&brief.jobs, decider, run).await;
            let fitted = Scored::predicted(plan, &model, held_out);
            let solving = rules::solve(&brief, &fitted);
            let baseline = Baseline::new(
                &brief,
                &fitted,
                Scored::tested(plan, &model).deciding_at(plan, brief.settings.break_even),
                solving,
            )
            .await;
            rules::report(&brief, Source::of(decider, Run::Split(run)), &baseline);
            Rc::new(baseline)
        };
        let baseline = baseline.shared();
        join(baseline.clone(), learned::try_all(&brief, run, baseline)).await;
    };
    join_all((1..=runs).map(in_run)).await;
}
