//! The imbalance experiment: one group's share of the training rows varies, and nothing else does.

mod draw;
pub mod report;
pub mod retrain;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::{
    approximation::Approximated,
    jobs::{Dataset, Job, Output, Stage, Task},
    queue::Queue,
    training::Training,
};
use crate::{
    base::{
        Problem,
        text::{counted, fold, quoted},
    },
    learn::{Family, Variant, grid::Setting},
    recipe::{Recipe, Tuning, grouping::Grouping, plan::Plan},
    table::Table,
};
use draw::Pools;

/// From even to nearly absent.
pub const SHARES: [f64; 8] = [0.5, 0.35, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005];
const FEWEST_TRAINING_ROWS: usize = 200;

/// The group that is set against everyone else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    /// It may be left out when the recipe has only one.
    pub attribute: Option<String>,
    pub group: String,
}

pub struct Experiment {
    plan: Plan,
    attribute: String,
    group: String,
    is_member: Vec<bool>,
    dataset: Dataset,
    runs: Vec<Pools>,
    family: Family,
    variant: Variant,
    waiting: VecDeque<u32>,
    /// The decisions for a run's test rows, by job. Jobs go share by share within a run.
    decisions: BTreeMap<u32, Vec<bool>>,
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
    let features = plan.features.into_iter().flat_map(|features| features.names);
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
        (Some(name), all) => all.iter().find(|attribute| fold(&attribute.name) == fold(name)),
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
        let training = Training::new(&plan);
        let mut dataset = training.dataset(&plan);
        let runs: Vec<_> = (1..)
            .zip(training.splits)
            .map(|(run, split)| Pools::new(&dataset, &is_member, run, split))
            .collect();
        if let Some(small) = runs.iter().find(|pools| pools.size() < FEWEST_TRAINING_ROWS) {
            return Err(Problem::new(format!(
                "“{group}” has {} and the rest have {}. To go from an even mix to one almost without the group, and use no row twice, the training size can be only {}. The experiment needs {FEWEST_TRAINING_ROWS}.",
                counted(small.available(0), "training row"),
                counted(small.available(1), "row"),
                small.size(),
            )));
        }
        let rows = runs.iter().map(Pools::size).max().unwrap_or(0);
        dataset.approximated = Approximated::at(rows, plan.recipe.training.exact_kernel);
        Ok(Self {
            attribute: attribute.name.clone(),
            group,
            is_member,
            dataset,
            family: plan.recipe.training.models[0],
            variant: plan.recipe.training.variants[0],
            waiting: (0..(runs.len() * SHARES.len()) as u32).collect(),
            runs,
            decisions: BTreeMap::new(),
            plan,
        })
    }

    /// A job's run, and the group's share in it.
    fn trial(&self, id: u32) -> (&Pools, f64) {
        (&self.runs[id as usize / SHARES.len()], SHARES[id as usize % SHARES.len()])
    }
}

impl Queue for Experiment {
    fn dataset(&self) -> Option<Dataset> {
        Some(self.dataset.clone())
    }

    fn next_job(&mut self) -> Option<Job> {
        let id = self.waiting.pop_front()?;
        let (pools, share) = self.trial(id);
        let training = &self.plan.recipe.training;
        let settings = match training.tuning {
            Tuning::Full => training.grids.settings(self.family),
            Tuning::None => vec![Setting::untuned(self.family)],
        };
        let stage = Stage { run: pools.run, variant: self.variant, fold: None };
        Some(Job { id, task: Task::Retrain { stage, rows: pools.rows(share), settings } })
    }

    fn accept(&mut self, id: u32, output: Output) {
        if let Output::Fitted { answers, .. } = output
            && let Some(answers) = answers.first()
        {
            let decisions = answers.values.iter().map(|&value| value > self.family.boundary());
            self.decisions.insert(id, decisions.collect());
        }
    }

    fn jobs_are_done(&self) -> bool {
        self.decisions.len() == self.runs.len() * SHARES.len()
    }

    fn progress(&self) -> f64 {
        self.decisions.len() as f64 / (self.runs.len() * SHARES.len()) as f64
    }
}
