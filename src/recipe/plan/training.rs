//! Whether there is enough to train on.

use super::Wording;
use crate::{
    base::Problem,
    learn::split::{first_rows, people_by_class, training_size},
    measure::tally::Cases,
    recipe::{Training, Tuning},
};

pub fn check_size(training: &Training, cases: &Cases, wording: &Wording) -> Result<(), Problem> {
    let firsts = cases.persons.as_deref().map(first_rows);
    let [negatives, positives] =
        people_by_class(&cases.labels(), firsts.as_deref()).map(|it| it.len());
    let rarer = positives.min(negatives);
    let wording = &wording.outcome[usize::from(rarer != positives)];
    if rarer == 0 {
        return Err(Problem::new(format!(
            "The outcome has only one class: no one {wording}. Training needs both, so check the positive value and the filters."
        )));
    }
    let folds = training.folds as usize;
    let (needed, purpose) = match training.tuning {
        Tuning::Full => (folds, format!("{folds} folds. Add rows, or turn tuning off")),
        Tuning::None => (2, "a training and a test part. Add rows".into()),
    };
    if training_size(rarer) < needed {
        let least = (needed..).find(|&size| training_size(size) >= needed).unwrap_or(needed);
        return Err(Problem::new(format!(
            "There are too few rows to train on: only {rarer} {wording}, and at least {least} are needed for {purpose}."
        )));
    }
    Ok(())
}
