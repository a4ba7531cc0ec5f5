//! Each run's test rows and folds, so that another tool can use the same.

use serde_json::json;

use crate::{analysis::models, base::Problem, recipe::plan::Plan};

/// Rows are counted from 0 among the file's data rows, before any filter. A fold lists its validation rows.
pub fn to_json(plan: &Plan) -> Result<String, Problem> {
    let untrained =
        || Problem::new("There are no splits to save, since this audit trains no model.");
    let dataset = models::dataset(plan, plan.features().ok_or_else(untrained)?);
    let (training, folds) = (&plan.recipe.training, dataset.folds);
    let with_repeats = folds * training.repeats;
    let in_file =
        |rows: &[u32]| rows.iter().map(|&row| plan.rows[row as usize]).collect::<Vec<_>>();
    let runs = (1..=training.runs).map(|run| {
let split = dataset.split(run);
        let folds: Vec<_> = (0..with_repeats).map(|fold| in_file(&split.fold(fold, folds).1)).collect();
        json!({ "run": run, "train": in_file(&split.train), "test": in_file(&split.test), "folds": folds })
    });
    Ok(json!({ "format": 1, "sha256": plan.sha256, "runs": runs.collect::<Vec<_>>() }).to_string()
        + "\n")
}
