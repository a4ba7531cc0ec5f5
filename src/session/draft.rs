//! What the current settings would do, worked out before any run.

use serde::{Deserialize, Serialize};

use crate::{
    analysis::{balance::opening, models},
    base::{Problem, Remedy},
    recipe::{
        Question, Recipe, absent, absent::AbsentColumn, class::Class, plan::Plan, preview::Profile,
    },
    report::Report,
    table::Table,
};

/// The effect of the current settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// The recipe's columns, over all rows.
    pub columns: Vec<Profile>,
    pub problem: Option<Problem>,
    pub absent: Vec<AbsentColumn>,
    pub offers: Vec<Remedy>,
    pub notes: Vec<String>,
    pub rows_used: Option<u32>,
    pub features: Vec<String>,
    /// Each attribute's classes, after bands and merges.
    pub classes: Vec<(String, Vec<Class>)>,
    /// Estimated seconds on one core, for the settings and for a quick look.
    pub seconds: [f64; 2],
}

impl Draft {
    /// Also returns the balance, which is shown even while other settings are still wrong.
    pub fn of(table: &Table, recipe: &Recipe) -> (Self, Option<Report>) {
        let labels = recipe.outcome.iter().chain(&recipe.decision).map(|label| &label.column);
        let used = labels
            .chain(recipe.stages.iter().flat_map(|it| &it.columns))
            .chain(recipe.filters.iter().map(|filter| &filter.column))
            .chain(recipe.protected.iter().map(|attribute| &attribute.column));
        table.load(
            &recipe.columns().iter().filter_map(|name| table.find(name).ok()).collect::<Vec<_>>(),
        );
        let columns = used
            .filter_map(|name| {
                Some(Profile { name: name.clone(), ..Profile::of(&*table.column(name).ok()?) })
            })
            .collect();
        let mut draft = Self { columns, absent: absent::columns(table, recipe), ..Self::default() };
        let plan =
            Plan::new(table, recipe).inspect_err(|problem| draft.problem = Some(problem.clone()));
        let balance_only =
            || Recipe { features: Vec::new(), ..Question::Balance.narrow(recipe.clone()) };
        let Ok(mut plan) = plan.or_else(|_| Plan::new(table, &balance_only())) else {
            return (draft, None);
        };
        let report = opening(&plan);
        draft.notes.clone_from(&report.notes);
        draft.features.clone_from(&report.data.features);
        draft.rows_used = Some(plan.rows.len() as u32);
        draft.classes =
            plan.attributes.iter().map(|it| (it.name.clone(), it.classes.clone())).collect();
        draft.offers = std::mem::take(&mut plan.offers);
        if let Some(features) = plan.features() {
            let dataset = models::dataset(&plan, features);
            draft.seconds = [recipe.clone(), recipe.clone().quick_look()]
                .map(|recipe| models::training_seconds(&recipe.training, &dataset));
        }
        (draft, Some(report))
    }
}
