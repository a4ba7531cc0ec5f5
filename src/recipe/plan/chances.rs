//! Whether a score is the chance of a positive outcome, so that its calibration can be judged.

use crate::{
    base::{Note, Problem, Topic, vocabulary::PROBABILITY},
    measure::tally::Cases,
    recipe::Recipe,
};

/// A score from 0 to 1 whose mean is further than this factor from the outcomes' is some other scale.
const FURTHEST: f64 = 2.0;

pub fn is_probability(
    recipe: &Recipe,
    cases: &Cases,
    notes: &mut Vec<Note>,
) -> Result<bool, Problem> {
    let Some((score, scores)) =
        recipe.score.as_ref().zip(cases.scores.as_ref()).filter(|_| cases.outcomes.is_some())
    else {
        return Ok(false);
    };
    let is_inside = scores.rows().iter().all(|&row| (0.0..=1.0).contains(&scores.value(row)));
    let is_named = PROBABILITY.is_in(&score.column);
    let (mut observed, mut expected) = (0.0, 0.0);
    for (row, outcome) in
        scores.rows().iter().filter_map(|&row| Some((row, cases.outcome(row as usize)?)))
    {
        observed += cases.weight(row as usize) * f64::from(outcome);
        expected += cases.weight(row as usize)
            * if scores.high_is_positive { scores.value(row) } else { 1.0 - scores.value(row) };
    }
    let is_likely = is_inside
        && scores.levels().nth(2).is_some()
        && (is_named || (1.0 / FURTHEST..=FURTHEST).contains(&(observed / expected)));
    match score.probability {
        Some(true) if !is_inside => Err(Problem::new(format!("“{}” runs outside 0 to 1, so it is no probability. If it is in per cent, divide it by 100 with a formula.", score.column)).about(Topic::Score)),
        Some(is_so) => Ok(is_so),
        None => {
            notes.extend((is_named && !is_inside).then(|| Note::NoProbability { column: score.column.clone() }));
            Ok(is_likely)
        }
    }
}
