//! Each audited row's people, outcome, decision and score.

use super::{
    Wording,
    people::{Census, amounts},
    stages::Funnel,
};
use crate::{
    base::{Problem, Topic, text::counted},
    measure::{scores::Scores, tally::Cases},
    recipe::{
        Direction, Label, Recipe, Score, labels::Labelling, question::Question, rows::Sieve,
        threshold::Threshold,
    },
    table::Table,
};

/// Drops from `sieve` the rows that lack what the question needs, and reads the others.
pub fn read(
    table: &Table,
    recipe: &Recipe,
    census: &Census,
    funnel: Option<&Funnel>,
    sieve: &mut Sieve,
    notes: &mut Vec<String>,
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
        Question::Balance | Question::Decisions | Question::Amounts => &decision,
    };
    if let Some(labelling) = needed {
        labelling.require(sieve)?;
    } else if let Some(funnel) = funnel {
        sieve.keep(false, "they have no decision at a stage that they reached".into(), |row| {
            funnel.passed_all(row).is_some()
        })?;
    } else if let Some(amount) = &recipe.amount {
        sieve.require(&*amounts(table, &amount.column).map_err(|it| it.about(Topic::Amount))?)?;
    } else if let Some(column) = &score_column {
        sieve.require(column)?;
    }

    let rows = || sieve.rows.iter().copied();
    let mut cases = census.cases(&sieve.rows);
    let mut wording = Wording {
        outcome: ["had a positive outcome".into(), "had a negative outcome".into()],
        decision: ["were predicted positive".into(), "were predicted negative".into()],
    };
    if let Some(labelling) = outcome {
        let outcomes: Vec<_> = rows().map(|row| labelling.of(row)).collect();
        let unknown = outcomes.iter().filter(|outcome| outcome.is_none()).count();
        if unknown > 0 {
            let rows = counted(unknown, "row");
            notes.push(format!("The outcome is unknown in {rows}. Those count in selection rates and impact ratios only."));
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
        wording.decision = labelling.wording;
    }
    if let Some(funnel) = funnel {
        cases.decisions = Some(rows().map(|row| funnel.passed_all(row) == Some(true)).collect());
        wording.decision = ["passed every stage".into(), "did not pass every stage".into()];
    }
    Ok((cases, wording))
}

fn score_notes(score: &Score, unscored: usize, has_decision_column: bool) -> Vec<String> {
    let mut notes = Vec::new();
    if unscored > 0 {
        let rows = counted(unscored, "row");
        notes.push(format!(
            "The score is missing in {rows}. Those count only in measures of decisions."
        ));
    }
    if !score.decides() && !has_decision_column {
        notes.push("The score has no threshold, so groups are compared by their share on the favourable side of the median.".into());
    }
    if score.decides() && has_decision_column {
        notes.push(
            "Decisions come from the decision column, not from the score's threshold.".into(),
        );
    }
    notes
}
