//! The experiment's job: tune on the drawn rows alone, refit, and answer for the run's test rows.

use rand::seq::SliceRandom;

use crate::{
    analysis::jobs::{Dataset, Output, Prepared, Stage},
    learn::{self, Exercise, grid::Setting},
    measure::{random::stream, tally::Cells},
};

pub fn run(dataset: &Dataset, stage: Stage, rows: &[u32], settings: &[Setting]) -> Output {
    let label = |row: &u32| dataset.labels[*row as usize];
    let answer = |fold, fit: &[u32], query: &[u32], settings: &[Setting]| {
        let Prepared { train, query, seed, .. } =
            &dataset.prepare(Stage { fold, ..stage }, fit, query);
        let approximate_kernel = dataset.approximated.covers(fold);
        learn::answer_grid(settings, &Exercise { train, query, seed: *seed, approximate_kernel })
    };
    let mut dealt = rows.to_vec();
    dealt.shuffle(&mut stream(dataset.seed, "experiment folds", &[stage.run.into()]));
    dealt.sort_by_key(label);
    let mut scores = vec![0.0; settings.len()];
    for fold in (0..dataset.folds).filter(|_| settings.len() > 1) {
        let mut parts = [Vec::new(), Vec::new()];
        for (place, &row) in (0..).zip(&dealt) {
            parts[usize::from(place % dataset.folds == fold)].push(row);
        }
        let truths: Vec<_> = parts[1].iter().map(label).collect();
        let answers = answer(Some(fold), &parts[0], &parts[1], settings);
        for (score, answers) in scores.iter_mut().zip(answers) {
            let decisions = answers.values.iter().map(|&v| v > settings[0].family().boundary());
            *score += Cells::count(decisions, &truths).f1_macro().unwrap_or_default();
        }
    }
    // The first of those that tie.
    let best = settings.iter().zip(scores).min_by(|a, b| b.1.total_cmp(&a.1));
    let chosen: Vec<_> = best.map(|(setting, _)| *setting).into_iter().collect();
    Output::Fitted { answers: answer(None, rows, &dataset.rows(stage).1, &chosen), note: None }
}
