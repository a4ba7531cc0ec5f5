//! What the current settings would do, worked out before any run.

use crate::{
    analysis::{balance, models},
    present::{asking, views::early_warning},
    protocol::draft::Draft,
    recipe::{Question, Recipe, absent, plan::Plan, preview::Profile},
    report::results::Results,
    table::Table,
    words::outline,
};

impl Draft {
    /// The balance is shown even while other settings are still wrong.
    pub fn of(table: &mut Table, recipe: &Recipe) -> Self {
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
        draft.sentence = outline::sentence(recipe, plan.as_ref().ok());
        let balance_only =
            || Recipe { features: Vec::new(), ..Question::Balance.narrow(recipe.clone()) };
        let Ok(mut plan) = plan.or_else(|_| Plan::new(table, &balance_only())) else {
            return draft;
        };
        draft.problem = draft.problem.or_else(|| asking::settled(table, &plan).err());
        let report = Results::judged(&plan, balance::of_file(&plan)).into_report();
        draft.notes.clone_from(&report.notes);
        draft.warnings = early_warning::before_a_run(&report, &plan);
        draft.features = plan
            .features()
            .or(plan.comparing.features.as_ref())
            .map(|it| it.names.clone())
            .unwrap_or_default();
        draft.rows_used = Some(plan.rows.len() as u32);
        draft.classes =
            plan.attributes.iter().map(|it| (it.name.clone(), it.classes.clone())).collect();
        draft.offers = std::mem::take(&mut plan.offers);
        if let Some(features) = plan.features() {
            let dataset = models::dataset(&plan, features);
            draft.seconds = [recipe.clone(), recipe.clone().quick_look()]
                .map(|recipe| models::training_seconds(&recipe.training, &dataset));
        }
        draft
    }
}
