//! Whether a score is the chance of a positive outcome, so that its calibration can be judged.

use crate::{
    base::{
        Note, Problem, Topic,
        vocabulary::{PER_CENT, PROBABILITY, RISK},
    },
    measure::{scores::Scores, tally::Cases},
    recipe::Recipe,
};

/// A score whose mean is further than this factor from the outcomes' is on some other scale.
const FURTHEST: f64 = 2.0;

fn is_near_outcomes(scores: &Scores, certainty: f64, cases: &Cases) -> bool {
    let (mut observed, mut expected) = (0.0, 0.0);
    for &row in scores.rows() {
        let Some(outcome) = cases.outcome(row as usize) else { continue };
        observed += cases.weight(row as usize) * f64::from(outcome);
        expected += cases.weight(row as usize) * scores.chance(row, certainty);
    }
    (1.0 / FURTHEST..=FURTHEST).contains(&(observed / expected))
}

/// The score that stands for certainty: 1, or 100 in per cent. None if it is no probability.
pub fn certainty(
    recipe: &Recipe,
    cases: &Cases,
    notes: &mut Vec<Note>,
) -> Result<Option<f64>, Problem> {
    let Some((score, scores)) =
        recipe.score.as_ref().zip(cases.scores.as_ref()).filter(|_| cases.outcomes.is_some())
    else {
        return Ok(None);
    };
    let name = &score.column;
    let ends = [scores.rows().first(), scores.rows().last()];
    let holds_all =
        |top: &f64| ends.iter().flatten().all(|&&row| (0.0..=*top).contains(&scores.value(row)));
    let top = [1.0, 100.0].into_iter().find(holds_all);
    let is_near = top.is_some_and(|top| is_near_outcomes(scores, top, cases));
    let is_named = PROBABILITY.is_in(name)
        || (RISK.is_in(name) && (name.contains('%') || PER_CENT.is_in(name)));
    // Marks and ranks run to 100 too, so a mean that is near is not enough for per cent.
    let (can_be, is_likely) = match top {
        Some(1.0) => (true, is_named || is_near),
        _ => (is_near || (top.is_some() && name.contains('%')), is_named && top.is_some()),
    };
    match score.probability {
        Some(true) if !can_be => Err(Problem::new(format!("“{name}” runs outside 0 to 1, so it is no probability. If it is in per cent, divide it by 100 with a formula.")).about(Topic::Score)),
        Some(is_so) => Ok(top.filter(|_| is_so)),
        None if can_be && is_likely => Ok(top.filter(|_| scores.levels().nth(2).is_some())),
        None => {
            notes.extend((is_named || is_near).then(|| Note::NoProbability { column: name.clone() }));
            Ok(None)
        }
    }
}
