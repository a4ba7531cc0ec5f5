//! An audit under way: the plan's question, and any mitigation of its answer.

use std::rc::Rc;

use futures::{
    FutureExt,
    future::{self, LocalBoxFuture, join, join_all, join4},
};

use super::{
    adjusting, alternatives, amounts, balance, checks,
    context::{Board, Context},
    continuous, cutoffs, decisions,
    explore::{self, sample::Excerpt},
    further, local_law,
    mitigation::{self, results::Mitigated},
    models::{self, Decided, Trained},
    periods, probable, remedy, rivals, stages,
};
use crate::{
    base::Problem,
    recipe::{
        Recipe,
        mitigation::Mitigation,
        plan::{Plan, Subject},
        repeats::Repeats,
    },
    report::{Part, assumption::AssumptionRow, remark::Remark, results::Results},
    table::Table,
    work::{Scheduler, Undertaking},
};

pub struct Audit {
    pub scheduler: Scheduler,
    context: Context,
    opening: Part,
    /// With the settings of the latest mitigation.
    recipe: Recipe,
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
        let is_searched = match context.plan.subject {
            Subject::Decisions => true,
            Subject::Amounts(_) => context.plan.recipe.checks,
            Subject::Balance => context.plan.record.is_some(),
            // Trained models take theirs from their test rows.
            Subject::Models(_) | Subject::Predictions(_) => false,
        };
        let excerpt = is_searched.then(|| Excerpt::take(table, &context.plan, None)).flatten();
        let (decided, answering) = answer(table, &context, excerpt.clone(), &mut scheduler);
        let mut opening = balance::of_file(&context.plan);
        opening.notes.extend(
            Repeats::of(table).warnings(&context.plan.recipe).into_iter().map(Remark::Noted),
        );
        let examining = checks::examine(context.clone(), decided.clone(), excerpt, opening.clone());
        let remedying = remedy::of_file(context.clone());
        let mut audit = Self {
            _answering: scheduler.start(answering.then(|()| join(examining, remedying).map(drop))),
            scheduler,
            opening,
            recipe: context.plan.recipe.clone(),
            context,
            decided,
            mitigation: Mitigating::NotAsked,
        };
        if let Err(problem) = audit.mitigate(table, audit.plan().recipe.mitigation.clone()) {
            audit.mitigation = Mitigating::Refused(problem);
        }
        audit
    }

    /// With the assumptions that its report is to list.
    pub fn assuming(mut self, assumptions: Vec<AssumptionRow>) -> Self {
        self.opening.assumptions = assumptions;
        self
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
        self.recipe.mitigation = settings;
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

    /// All that has come in so far, judged.
    pub fn results(&self) -> Results {
        let mut part = self.opening.clone();
        self.context.board.add_to(&mut part);
        match self.mitigated() {
            Ok(mitigated) => mitigated.into_iter().for_each(|it| it.board.add_to(&mut part)),
            Err(problem) => part.notes.push(Remark::MitigationRefused { message: problem.message }),
        }
        Results {
            recipe: self.recipe.clone(),
            complete: self.scheduler.is_done(),
            ..Results::judged(self.plan(), part)
        }
    }
}

/// The one place where a question meets its analysis.
fn answer(
    table: &Table,
    context: &Context,
    excerpt: Option<Rc<Excerpt>>,
    scheduler: &mut Scheduler,
) -> (Decided, LocalBoxFuture<'static, ()>) {
    let plan = context.plan.clone();
    match &plan.subject {
        Subject::Balance if plan.record.is_none() => {
            (Decided::Nothing, future::ready(()).boxed_local())
        }
        Subject::Balance => {
            let both = join(
                explore::search(context.clone(), excerpt, future::ready(None)),
                further::of_file(context.clone()),
            );
            (Decided::Nothing, both.map(drop).boxed_local())
        }
        Subject::Predictions(_) => {
            (Decided::Nothing, further::of_file(context.clone()).boxed_local())
        }
        Subject::Decisions => {
            let given = || future::ready(None);
            let parts = [
                decisions::of_file(context.clone()).boxed_local(),
                explore::search(context.clone(), excerpt, given()).boxed_local(),
                adjusting::of_file(context.clone()).boxed_local(),
                continuous::curves(table, context, given()).boxed_local(),
                stages::of_file(context.clone()).boxed_local(),
                periods::of_file(context.clone()).boxed_local(),
                rivals::of_file(context.clone()).boxed_local(),
                cutoffs::of_file(context.clone()).boxed_local(),
                local_law::of_file(context.clone()).boxed_local(),
                further::of_file(context.clone()).boxed_local(),
                probable::of_file(context.clone()).boxed_local(),
                alternatives::search(context.clone(), given()).boxed_local(),
            ];
            (Decided::Given, join_all(parts).map(drop).boxed_local())
        }
        Subject::Amounts(_) => {
            let all = join4(
                probable::of_file(context.clone()),
                amounts::of_file(context.clone()),
                adjusting::of_file(context.clone()),
                further::of_file(context.clone()),
            );
            (Decided::Nothing, all.map(drop).boxed_local())
        }
        Subject::Models(features) => {
            scheduler.set_dataset(models::dataset(&plan, features));
            let trained = Trained::start(context, scheduler.dataset());
            let excerpt = Excerpt::take(table, &plan, Some(&trained.dataset.split(1).test));
            let first = || trained.headline_in_first_run().map(Some);
            let parts = [
                trained.headline().map(drop).boxed_local(),
                explore::search(context.clone(), excerpt, first()).boxed_local(),
                continuous::curves(table, context, first()).boxed_local(),
                alternatives::search(context.clone(), first()).boxed_local(),
            ];
            (Decided::Trained(trained), join_all(parts).map(drop).boxed_local())
        }
    }
}
