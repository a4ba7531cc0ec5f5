//! Each audited row's people, outcome, decision and score.

use super::{
    Wording,
    people::{Census, amounts},
    stages::Funnel,
};
use crate::{
    base::{Exclusion, Note, Problem, Topic},
    measure::{scores::Scores, tally::Cases},
    recipe::{
        Direction, Label, Recipe, Score, Seen, labels::Labelling, question::Question, rows::Sieve,
        threshold::Threshold,
    },
    table::{MISSING, Table},
};

/// Drops from `sieve` the rows that lack what the question needs, and reads the others.
pub fn read(
    table: &Table,
    recipe: &Recipe,
    census: &Census,
    funnel: Option<&Funnel>,
    sieve: &mut Sieve,
    notes: &mut Vec<Note>,
) -> Result<(Cases, Wording), Problem> {
    let mut labelled = |label: &Option<Label>, topic: Topic| {
        let read = |label: &Label| Labelling::new(label, table, census.listed(&sieve.rows), notes);
        label.as_ref().map(read).transpose().map_err(|it| it.about(topic))
    };
    let (outcome, decision) =
        (labelled(&recipe.outcome, Topic::Outcome)?, labelled(&recipe.decision, Topic::Decision)?);
    let score_column = recipe
        .score
        .as_ref()
        .map(|it| amounts(table, &it.column))
        .transpose()
        .map_err(|it| it.about(Topic::Score))?;
    census.require(table, sieve).map_err(|it| it.about(Topic::People))?;
    let needed = match recipe.question() {
        Question::Models => &outcome,
        Question::Balance | Question::Decisions | Question::Amounts | Question::Predictions => {
            &decision
        }
    };
    for name in recipe
        .probabilities
        .iter()
        .flat_map(|it| &it.columns)
        .chain(recipe.prediction.iter().flat_map(|it| [&it.column, &it.actual]))
    {
        sieve.require(&*table.column(name)?)?;
    }
    if let Some(labelling) = needed {
        labelling.require(sieve)?;
    } else if let Some(funnel) = funnel {
        sieve.keep(false, Exclusion::UndecidedStage, |row| funnel.passed_all(row).is_some())?;
    } else if let Some(amount) = &recipe.amount {
        let column = amounts(table, &amount.column).map_err(|it| it.about(Topic::Amount))?;
        sieve.require(&column)?;
        if amount.has_pay_tables() {
            let label = |name: &String| {
                Labelling::new(
                    &Label { column: name.clone(), ..Label::default() },
                    table,
                    census.listed(&sieve.rows),
                    &mut Vec::new(),
                )
            };
            let full_pay = amount
                .full_pay
                .as_ref()
                .map(label)
                .transpose()
                .map_err(|it| it.about(Topic::Amount))?;
            sieve.keep(false, Exclusion::NotOnFullPay, |row| {
                column.number(row) > Some(0.0) && full_pay.iter().all(|it| it.of(row) == Some(true))
            })?;
        }
    } else if let Some(column) = &score_column {
        sieve.require(column)?;
    }

    let rows = || sieve.rows.iter().copied();
    let mut cases = census.cases(&sieve.rows);
    cases.suppressed = table
        .suppressed()
        .filter(|_| recipe.names_decisions())
        .map(|is_open| rows().map(is_open).collect());
    let mut wording = Wording {
        outcome: ["had a positive outcome".into(), "had a negative outcome".into()],
        decision: ["were selected".into(), "were not selected".into()],
    };
    if let Some(labelling) = outcome {
        let outcomes: Vec<_> = rows().map(|row| labelling.of(row)).collect();
        let unknown = outcomes.iter().filter(|outcome| outcome.is_none()).count();
        if unknown > 0 {
            notes.push(Note::OutcomeUnknown { rows: unknown });
        }
        if recipe.question() == Question::Models {
            wording.decision = predicted(&labelling.wording[0]);
        }
        (cases.outcomes, wording.outcome) = (Some(outcomes), labelling.wording);
    }
    if let Some((score, column)) = recipe.score.as_ref().zip(score_column) {
        let scores =
            Scores::new(rows().map(|row| column.number(row)), score.direction == Direction::High);
        notes.extend(score_notes(
            score,
            sieve.rows.len() - scores.rows().len(),
            recipe.names_decisions(),
        ));
        cases.scores = Some(scores);
        if !recipe.names_decisions()
            && let Some(threshold) = Threshold::of(score, &cases, notes)
        {
            let passes = |row| column.number(row).is_some_and(|value| threshold.passes(value));
            cases.decisions = Some(rows().map(passes).collect());
            notes.extend(
                threshold.note_on_ties(&column, census.listed(&sieve.rows).values(&column)),
            );
            wording.decision = score.wording.clone().unwrap_or_else(|| threshold.wording(&column));
        }
    }
    if let Some(labelling) = decision {
        cases.decisions = Some(rows().map(|row| labelling.of(row) == Some(true)).collect());
        let is_users = recipe.decision.iter().any(|it| it.wording.is_some());
        wording.decision =
            recipe.usual_wording().filter(|_| !is_users).unwrap_or(labelling.wording);
    }
    if let Some(funnel) = funnel {
        cases.decisions = Some(rows().map(|row| funnel.passed_all(row) == Some(true)).collect());
        wording.decision =
            ["got through to the end".into(), "did not get through to the end".into()];
    }
    if let Some((seen, decisions)) = recipe.outcome_seen.zip(cases.decisions.as_ref()) {
        let all = cases.outcomes.iter_mut().flatten().zip(decisions);
        let unseen = all.filter(|&(_, &selected)| selected != (seen == Seen::Selected));
        let rows = unseen.filter_map(|(outcome, _)| outcome.take()).count();
        notes.extend((rows > 0).then_some(Note::OutcomeUnknown { rows }));
    }
    Ok((cases, wording))
}

pub fn only_negative(
    table: &Table,
    recipe: &Recipe,
    rows: &[u32],
    cases: &Cases,
) -> Option<String> {
    let label = recipe.outcome.as_ref().filter(|it| it.above.is_none() && it.below.is_none())?;
    let column = table.column(&label.column).ok().filter(|it| it.distinct() == 2)?;
    let mut negative = (0..rows.len()).filter(|&place| cases.outcome(place) == Some(false));
    negative
        .find_map(|place| Some(column.codes[rows[place] as usize]).filter(|&code| code != MISSING))
        .map(|code| column.label(code))
}

fn score_notes(score: &Score, unscored: usize, has_decision_column: bool) -> Vec<Note> {
    let mut notes = Vec::new();
    if unscored > 0 {
        notes.push(Note::ScoreMissing { rows: unscored });
    }
    if !score.decides() && !has_decision_column {
        notes.push(Note::NoThreshold);
    }
    if score.decides() && has_decision_column {
        notes.push(Note::ThresholdUnused);
    }
    notes
}

/// A model's decisions, from what it predicts: "were predicted to have survived".
fn predicted(outcome: &str) -> [String; 2] {
    let what = match outcome.split_once(' ') {
        Some(("were", rest)) if !rest.starts_with("not ") => format!("to have been {rest}"),
        Some(("were" | "did" | "are" | "do" | "get", _)) => {
            format!("to be among those who {outcome}")
        }
        _ => format!("to have {outcome}"),
    };
    [format!("were predicted {what}"), format!("were not predicted {what}")]
}
