//! Each audited row's people, outcome, decision and score.

use std::rc::Rc;

use super::Wording;
use crate::{
    base::{Problem, text::counted},
    measure::{scores::Scores, tally::Cases},
    recipe::{
        Direction, Label, Recipe, Score,
        labels::{Labelling, cut_off_wording},
        question::Question,
        rows::Sieve,
    },
    table::{Column, Table},
};

/// Drops from `sieve` the rows that lack what the question needs, and reads the others.
pub fn read(
    table: &Table,
    recipe: &Recipe,
    sieve: &mut Sieve,
    notes: &mut Vec<String>,
) -> Result<(Cases, Wording), Problem> {
    let mut labelled = |label: &Option<Label>| {
        let read = |label: &Label| Labelling::new(label, table, &sieve.rows, notes);
        label.as_ref().map(read).transpose()
    };
    let (outcome, decision) = (labelled(&recipe.outcome)?, labelled(&recipe.decision)?);
    let score_column = recipe.score.as_ref().map(|it| amounts(table, &it.column)).transpose()?;
    let counts = recipe.count.as_ref().map(|name| amounts(table, name)).transpose()?;

    if let Some(counts) = &counts {
        check_counts(table, counts, &sieve.rows)?;
        sieve.require(counts)?;
        let reason = format!("“{}” is 0", counts.name);
        sieve.keep(false, reason, |row| counts.number(row) != Some(0.0))?;
    }
    let needed = match recipe.question() {
        Question::Models => &outcome,
        Question::Balance | Question::Decisions => &decision,
    };
    if let Some(labelling) = needed {
        sieve.require(&labelling.column)?;
        let reason = format!("their “{}” is marked as left out", labelling.column.name);
        sieve.keep(false, reason, |row| labelling.of(row).is_some())?;
    } else if let Some(column) = &score_column {
        sieve.require(column)?;
    }

    let rows = || sieve.rows.iter().copied();
    let mut cases = Cases {
        people: counts.map(|counts| rows().filter_map(|row| counts.number(row)).collect()),
        ..Cases::default()
    };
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
        let high = score.direction == Direction::High;
        let scores = Scores::new(rows().map(|row| column.number(row)), high);
        notes.extend(score_notes(
            score,
            sieve.rows.len() - scores.rows().len(),
            decision.is_some(),
        ));
        cases.scores = Some(scores);
        if let Some(limit) = score.threshold {
            let passes = |value: f64| if high { value > limit } else { value < limit };
            cases.decisions =
                Some(rows().map(|row| column.number(row).is_some_and(passes)).collect());
            let plain = || cut_off_wording(&column.name, &limit.to_string(), high);
            wording.decision = score.wording.clone().unwrap_or_else(plain);
        }
    }
    if let Some(labelling) = decision {
        cases.decisions = Some(rows().map(|row| labelling.of(row) == Some(true)).collect());
        wording.decision = labelling.wording;
    }
    Ok((cases, wording))
}

fn amounts(table: &Table, name: &str) -> Result<Rc<Column>, Problem> {
    let column = table.column(name)?;
    column.require_amounts()?;
    Ok(column)
}

fn score_notes(score: &Score, unscored: usize, has_decision_column: bool) -> Vec<String> {
    let mut notes = Vec::new();
    if unscored > 0 {
        let rows = counted(unscored, "row");
        notes.push(format!(
            "The score is missing in {rows}. Those count only in measures of decisions."
        ));
    }
    if score.threshold.is_none() && !has_decision_column {
        notes.push("The score has no threshold, so there are no decisions to compare.".into());
    }
    if score.threshold.is_some() && has_decision_column {
        notes.push(
            "Decisions come from the decision column, not from the score's threshold.".into(),
        );
    }
    notes
}

fn check_counts(table: &Table, counts: &Column, rows: &[u32]) -> Result<(), Problem> {
    const MOST_PEOPLE: f64 = 1e10;
    let name = &counts.name;
    if let Some(&row) =
        rows.iter().find(|&&row| counts.number(row).is_some_and(|count| count < 0.0))
    {
        let line = table.line_of(row as usize);
        return Err(Problem::new(format!(
            "Row {line}, column “{name}”: a count of people cannot be negative."
        )));
    }
    if rows.iter().filter_map(|&row| counts.number(row)).sum::<f64>() > MOST_PEOPLE {
        return Err(Problem::new(format!(
            "The counts in “{name}” add up to more than the limit of ten billion people."
        )));
    }
    Ok(())
}
