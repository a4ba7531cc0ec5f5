//! Describes a table's columns, and guesses their parts from their names and values.

use std::{cmp::Reverse, rc::Rc};

use super::{
    Label, features,
    preview::{PROFILED_ROWS, Preview, Profile, Repeats, Values},
    saved,
    truth::truth,
};
use crate::{
    base::{
        Kind, limits,
        note::sentences,
        order::Arrange,
        text::{fold, shorten, words},
        vocabulary::{AGE, COUNT, DECISION, MEASURED, OTHER_PROTECTED, OUTCOME, RACE, SEX, Words},
    },
    table::{Column, MISSING, Table},
};

const VALUES_SHOWN: usize = 60;

impl Values {
    pub fn of(column: &Column, search: &str) -> Self {
        let mut counts: Vec<_> =
            column.counts(0..column.codes.len() as u32).into_iter().zip(0..).collect();
        let search = fold(search);
        counts
            .retain(|&(_, code)| search.is_empty() || fold(&column.label(code)).contains(&search));
        let others = counts.len().saturating_sub(VALUES_SHOWN) as u32;
        let rank = |&(count, code): &(_, u32)| (Reverse(count), code);
        if others > 0 {
            // Sorting a column of amounts whole would take longer than reading it.
            counts.select_nth_unstable_by_key(VALUES_SHOWN, rank);
            counts.truncate(VALUES_SHOWN);
        }
        counts.arrange_by_key(rank);
        let describe = |(count, code)| (column.label(code), count as u32);
        Self { commonest: counts.into_iter().map(describe).collect(), others }
    }
}

impl Profile {
    pub fn of_first_rows(table: &Table) -> Vec<Self> {
        table.first_typed(PROFILED_ROWS).iter().map(|column| Self::of(column)).collect()
    }

    pub fn of(column: &Column) -> Self {
        let ends = column.numbers.first().zip(column.numbers.last());
        Self {
            name: column.name.clone(),
            kind: column.kind,
            distinct: column.distinct() as u32,
            missing: column.codes.iter().filter(|&&code| code == MISSING).count() as u32,
            values: Values::of(column, "").commonest,
            range: ends.map(|(&least, &most)| [column.format(least), column.format(most)]),
            objection: features::objection(column).map(|why| why.to_string()),
        }
    }
}

impl Preview {
    pub fn of(table: &Table) -> Self {
        let columns = Profile::of_first_rows(table);
        let named = |lists: &'static [Words]| {
            columns.iter().filter(move |column| {
                column.objection.is_none() && lists.iter().any(|words| words.is_in(&column.name))
            })
        };
        let likely_protected: Vec<_> =
            named(&[SEX, RACE, AGE, OTHER_PROTECTED]).map(|column| column.name.clone()).collect();
        let labels = |words| {
            named(words).filter(|column| {
                (2..=6).contains(&column.distinct) && !likely_protected.contains(&column.name)
            })
        };
        let says_selected = |column: &&Profile| {
            column.kind == Kind::Text
                && column.likely_label(None).positive.iter().any(|value| truth(value).is_none())
        };
        let decision = labels(&[DECISION])
            .map(|it| it.likely_label(None))
            .find(|label| !label.positive.is_empty());
        let likely_decision = decision.or_else(|| {
            columns
                .iter()
                .filter(|column| column.distinct <= 6)
                .find(says_selected)
                .map(|it| it.likely_label(None))
        });
        let is_decision = |column: &&Profile| {
            likely_decision.as_ref().is_some_and(|label| label.column == column.name)
        };
        let shown = |row: Vec<&str>| {
            row.iter().map(|cell| shorten(cell, limits::LABEL_CHARACTERS)).collect()
        };
        Self {
            rows: table.rows() as u32,
            first_rows: table.first_rows(5).rows().into_iter().map(shown).collect(),
            encoding: table.encoding.into(),
            is_typed: table.is_typed(),
            separator: table.layout.separator.into(),
            has_header: table.layout.has_header,
            skipped_lines: table.layout.skipped_lines as u32,
            sheet: table.sheet.clone(),
            sheets: table.sheets.clone(),
            notes: sentences(&table.notes),
            likely_outcome: labels(&[OUTCOME])
                .rfind(|column| !is_decision(column))
                .map(|outcome| meant_for(table, outcome, likely_decision.as_ref())),
            likely_decision,
            known_recipe: saved::matching(table),
            likely_protected,
            repeats: Repeats::of(table),
            likely_counts: likely_counts(table, &columns),
            columns,
        }
    }
}

/// A decision is meant for the people whom it mostly picks: a loan for those who do not default.
fn meant_for(table: &Table, outcome: &Profile, decision: Option<&Label>) -> Label {
    let oriented = || {
        let (decision, outcomes) =
            decision.zip(table.column(&outcome.name).ok().filter(|it| it.distinct() == 2))?;
        let decisions = table.column(&decision.column).ok()?;
        let picked: Vec<_> =
            decision.positive.iter().filter_map(|value| decisions.code_of(value)).collect();
        let rows = 0..decisions.codes.len() as u32;
        let [all, chosen] = [
            outcomes.counts(rows.clone()),
            outcomes.counts(rows.filter(|&row| picked.contains(&decisions.codes[row as usize]))),
        ];
        let [first, second] = [0, 1].map(|code| chosen[code] as f64 / all[code] as f64);
        // Where only the chosen have outcomes, the data cannot tell, so the user is asked.
        let positive = (first != second).then(|| outcomes.label(u32::from(second > first)));
        Some(Label {
            column: outcome.name.clone(),
            positive: positive.into_iter().collect(),
            ..Label::default()
        })
    };
    oriented().unwrap_or_else(|| outcome.likely_label(None))
}

/// A short table with a column of whole numbers that is named like a count.
fn likely_counts(table: &Table, columns: &[Profile]) -> Option<(String, Option<String>)> {
    const MOST_ROWS: usize = 2_000;
    let whole = |words: Words| {
        let named = columns.iter().filter(move |it| {
            table.rows() <= MOST_ROWS && it.kind == Kind::Number && words.is_in(&it.name)
        });
        named.filter_map(|it| table.column(&it.name).ok()).filter(|it| {
            it.numbers.iter().all(|&number| number >= 0.0 && number.fract() == 0.0)
                && it.numbers.last() > Some(&1.0)
        })
    };
    let all = whole(COUNT).find(|it| COUNT.is(&it.name) || !names_a_measure(&it.name))?;
    let is_part = |part: &Rc<Column>| {
        part.name != all.name
            && (0..table.rows() as u32).all(|row| part.number(row) <= all.number(row))
    };
    Some((all.name.clone(), whole(DECISION).find(is_part).map(|it| it.name.clone())))
}

/// “priors_count” counts something that one person has, and “number of applicants” counts people.
fn names_a_measure(name: &str) -> bool {
    words(name).last().is_none_or(|last| MEASURED.is(last) || !COUNT.is(last))
}
