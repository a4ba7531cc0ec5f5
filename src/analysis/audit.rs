//! An audit under way: the plan's question, and any mitigation of its answer.

use futures::future::join_all;
use std::rc::Rc;

use futures::{
    FutureExt, future,
    future::{LocalBoxFuture, join},
};

use super::{
    adjusting, alternatives, amounts,
    balance::opening,
    comparing,
    context::{Board, Context},
    continuous, decisions, explore, mitigation,
    mitigation::results::Mitigated,
    models,
    models::{Decided, Trained},
};
use crate::{
    base::Problem,
    recipe::{
        mitigation::Mitigation,
        plan::{Plan, Subject},
        repeats::Repeats,
    },
    report::Report,
    table::Table,
    work::{Scheduler, Undertaking},
};

pub struct Audit {
    pub scheduler: Scheduler,
    context: Context,
    opening: Report,
    decided: Decided,
    _answering: Undertaking,
    mitigation: Mitigating,
}

/// What has become of the recipe's mitigation.
enum Mitigating {
    NotAsked,
    /// The audit goes on without it.
    Refused(Problem),
    Begun {
        results: Rc<Mitigated>,
        _undertaking: Undertaking,
    },
}

impl Audit {
    /// Measures balance at once, and leaves the rest to the scheduler's jobs.
    pub fn start(table: &Table, plan: Plan) -> Self {
        let mut scheduler = Scheduler::default();
        let context = Context { plan: Rc::new(plan), jobs: scheduler.jobs(), board: Board::new() };
        let (decided, answering) = answer(table, &context, &mut scheduler);
        let mut opening = opening(&context.plan);
        opening.notes.extend(Repeats::of(table).warnings(&context.plan.recipe));
        let mut audit = Self {
            _answering: scheduler.start(answering),
            scheduler,
            opening,
            context,
            decided,
            mitigation: Mitigating::NotAsked,
        };
        if let Err(problem) = audit.mitigate(table, audit.plan().recipe.mitigation.clone()) {
            audit.mitigation = Mitigating::Refused(problem);
        }
        audit
    }

    /// Replaces any earlier mitigation, and keeps the trained models. Workers need the dataset afresh.
    pub fn mitigate(&mut self, table: &Table, settings: Mitigation) -> Result<(), Problem> {
        self.mitigation = if settings.methods.is_empty() {
            Mitigating::NotAsked
        } else {
            let (results, undertaking) = mitigation::start(
                table,
                &self.context,
                &self.decided,
                &settings,
                &mut self.scheduler,
            )?;
            Mitigating::Begun { results, _undertaking: undertaking }
        };
        self.opening.recipe.mitigation = settings;
        Ok(())
    }

    pub fn plan(&self) -> &Plan {
        &self.context.plan
    }

    pub fn decided(&self) -> &Decided {
        &self.decided
    }

    /// Fails if the recipe's mitigation cannot be done.
    pub fn mitigated(&self) -> Result<Option<&Mitigated>, Problem> {
        match &self.mitigation {
            Mitigating::NotAsked => Ok(None),
            Mitigating::Refused(problem) => Err(problem.clone()),
            Mitigating::Begun { results, .. } => Ok(Some(results)),
        }
    }

    /// Changes whenever the results do.
    pub fn result_count(&self) -> u32 {
        let mitigated = self.mitigated().ok().flatten().map_or(0, |it| it.board.count());
        (self.context.board.count() + mitigated) as u32
    }

    /// The tables so far. `present` adds the findings.
    pub fn results(&self) -> Report {
        let mut report = self.opening.clone();
        self.context.board.add_to(&mut report);
        match self.mitigated() {
            Ok(mitigated) => mitigated.into_iter().for_each(|it| it.board.add_to(&mut report)),
            Err(problem) => report.notes.push(problem.message),
        }
        report.complete = self.scheduler.is_done();
        report
    }
}

/// The one place where a question meets its analysis.
fn answer(
    table: &Table,
    context: &Context,
    scheduler: &mut Scheduler,
) -> (Decided, LocalBoxFuture<'static, ()>) {
    let plan = context.plan.clone();
    match &plan.subject {
        Subject::Balance => (Decided::Nothing, future::ready(()).boxed_local()),
        Subject::Decisions => {
            let given = || future::ready(None);
            let parts = [
                decisions::of_file(context.clone()).boxed_local(),
                explore::search(table, context, None, given()).boxed_local(),
                adjusting::of_file(context.clone()).boxed_local(),
                continuous::curves(table, context, given()).boxed_local(),
                comparing::of_file(context.clone()).boxed_local(),
                alternatives::search(context.clone(), given()).boxed_local(),
            ];
            (Decided::Given, join_all(parts).map(drop).boxed_local())
        }
        Subject::Amounts(_) => {
            let both = join(amounts::of_file(context.clone()), adjusting::of_file(context.clone()));
            (Decided::Nothing, both.map(drop).boxed_local())
        }
        Subject::Models(features) => {
            scheduler.set_dataset(models::dataset(&plan, features));
            let trained = Trained::start(context, scheduler.dataset());
            let first_test = trained.dataset.split(1).test;
            let first = || trained.headline_in_first_run().map(Some);
            let parts = [
                trained.headline().map(drop).boxed_local(),
                explore::search(table, context, Some(&first_test), first()).boxed_local(),
                continuous::curves(table, context, first()).boxed_local(),
                alternatives::search(context.clone(), first()).boxed_local(),
            ];
            (Decided::Trained(trained), join_all(parts).map(drop).boxed_local())
        }
    }
}
