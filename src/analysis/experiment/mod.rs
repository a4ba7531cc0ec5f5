//! The imbalance experiment: one group's share of the training rows varies, and nothing else does.

mod draw;
pub mod report;
#[cfg(test)]
mod tests;

use std::{cell::OnceCell, rc::Rc, sync::Arc};

use draw::Pools;
use futures::future::join_all;

use super::models::{self, tuning::Search};
pub use crate::exchange::experiment::Pick;
use crate::{
    base::{
        Problem,
        text::{counted, fold, quoted},
    },
    learn::{Variant, family::Family},
    recipe::{Recipe, Training, grouping::Grouping, plan::Plan},
    table::Table,
    work::{
        Scheduler, Undertaking,
        approximation::Approximated,
        dataset::{Course, Dataset},
    },
};

/// From even to nearly absent.
pub const SHARES: [f64; 8] = [0.5, 0.35, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005];
const FEWEST_TRAINING_ROWS: usize = 200;

pub struct Experiment {
    pub scheduler: Scheduler,
    plan: Plan,
    attribute: String,
    group: String,
    is_member: Vec<bool>,
    runs: Vec<Pools>,
    decider: (Family, Variant),
    /// For each run and each share, the decisions on the run's test rows. None until all are in.
    decisions: Rc<OnceCell<Vec<Vec<Vec<bool>>>>>,
    _training: Undertaking,
}

/// The recipe's first model and variant, trained whether or not the file has decisions of its own.
fn training_plan(table: &Table, recipe: &Recipe) -> Result<Plan, Problem> {
    if recipe.outcome.is_none() {
        return Err(Problem::new("The experiment trains models, so it needs an outcome."));
    }
    let decisions = recipe.decision.iter().map(|label| &label.column);
    let given: Vec<_> =
        decisions.chain(recipe.score.iter().map(|score| &score.column)).map(|c| fold(c)).collect();
    let mut recipe = Recipe { decision: None, score: None, ..recipe.clone() };
    recipe.training.models.truncate(1);
    recipe.training.variants.truncate(1);
    let plan = Plan::new(table, &recipe)?;
    if given.is_empty() || !recipe.features.is_empty() {
        return Ok(plan);
    }
    let features = plan.features().into_iter().flat_map(|features| features.names.clone());
    recipe.features = features.filter(|name| !given.contains(&fold(name))).collect();
    if recipe.features.is_empty() {
        return Err(Problem::new("The file has no other columns to train on."));
    }
    Plan::new(table, &recipe)
}

fn picked<'a>(plan: &'a Plan, pick: &Pick) -> Result<&'a Grouping, Problem> {
    let found = match (&pick.attribute, &plan.attributes[..]) {
        (None, [only]) => Some(only),
        (None, _) => None,
        (Some(name), _) => plan.attribute_named(name).map(|id| plan.attribute(id)),
    };
    found.ok_or_else(|| {
        let names: Vec<_> = plan.attributes.iter().map(|attribute| &attribute.name).collect();
        Problem::new(format!("Name the group's attribute, from among {}.", quoted(&names)))
    })
}

impl Experiment {
    pub fn start(table: &Table, recipe: &Recipe, pick: &Pick) -> Result<Self, Problem> {
        let plan = training_plan(table, recipe)?;
        let attribute = picked(&plan, pick)?;
        let class = attribute.find(&pick.group)?;
        let group = attribute.classes[class].label.clone();
        let is_member: Vec<_> = attribute.codes.iter().map(|&c| usize::from(c) == class).collect();
        let training = &plan.recipe.training;
        let mut dataset = plan.features().map(|it| models::dataset(&plan, it)).unwrap_or_default();
        let runs: Vec<_> =
            (1..=training.runs).map(|run| Pools::new(&dataset, &is_member, run)).collect();
        if let Some(small) = runs.iter().find(|pools| pools.size() < FEWEST_TRAINING_ROWS) {
            return Err(Problem::new(format!(
                "“{group}” has {} and the rest have {}. To go from an even mix to one almost without the group, and use no row twice, the training size can be only {}. The experiment needs {FEWEST_TRAINING_ROWS}.",
                counted(small.available(0), "training row"),
                counted(small.available(1), "row"),
                small.size(),
            )));
        }
        let rows = runs.iter().map(Pools::size).max().unwrap_or(0);
        dataset.approximated = Approximated::at(rows, training.exact_kernel);
        let mut scheduler = Scheduler::default();
        scheduler.set_dataset(dataset);
        let (decider, decisions) =
            ((training.models[0], training.variants[0]), Rc::new(OnceCell::new()));
        let of_run =
            |pools: &Pools| SHARES.map(|share| search(training, scheduler.dataset(), pools, share));
        let searches: Vec<_> = runs.iter().map(of_run).collect();
        let (jobs, dataset, results) =
            (scheduler.jobs(), scheduler.dataset().clone(), decisions.clone());
        let retraining = scheduler.start(async move {
            let decide = async |search: &Search| search.run(&jobs, &dataset).await.decisions();
            let all = join_all(searches.iter().map(|run| join_all(run.iter().map(&decide)))).await;
            results.get_or_init(|| all);
        });
        let attribute = attribute.name.clone();
        Ok(Self {
            scheduler,
            plan,
            attribute,
            group,
            is_member,
            runs,
            decider,
            decisions,
            _training: retraining,
        })
    }
}

/// The first model and variant, tuned on the drawn rows alone.
fn search(training: &Training, dataset: &Dataset, pools: &Pools, share: f64) -> Search {
    let (rows, settings) = (pools.rows(share), training.settings(training.models[0]));
    let positives = rows.iter().filter(|&&row| dataset.labels[row as usize]).count();
    Search {
        classes: [rows.len() - positives, positives],
        course: Course {
            run: pools.run,
            variant: training.variants[0],
            drawn: Some(Arc::new(rows)),
        },
        folds: if settings.len() > 1 { dataset.folds * training.repeats } else { 0 },
        settings,
    }
}
