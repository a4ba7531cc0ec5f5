//! Each run's test rows and folds, so that another tool can use the same.

use serde_json::json;

use crate::{
    analysis::training::Training,
    base::Problem,
    recipe::{Mode, plan::Plan},
};

/// Rows are counted from 0 among the file's data rows, before any filter. A fold lists its validation rows.
pub fn to_json(plan: &Plan) -> Result<String, Problem> {
    if plan.recipe.mode() != Mode::Training {
        return Err(Problem::new("There are no splits to save, since this audit trains no model."));
    }
    let training = Training::new(plan);
    let (folds, with_repeats) = training.fold_counts(plan);
    let in_file =
        |rows: &[u32]| rows.iter().map(|&row| plan.rows[row as usize]).collect::<Vec<_>>();
    let runs = training.splits.iter().zip(1..).map(|(split, run)| {
        let folds: Vec<_> = (0..with_repeats).map(|fold| in_file(&split.fold(fold, folds).1)).collect();
        json!({ "run": run, "train": in_file(&split.train), "test": in_file(&split.test), "folds": folds })
    });
    Ok(json!({ "format": 1, "sha256": plan.sha256, "runs": runs.collect::<Vec<_>>() }).to_string()
        + "\n")
}
