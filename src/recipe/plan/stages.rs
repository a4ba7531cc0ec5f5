//! How far each row got through the stages.

use crate::{
    base::{
        Kind, Note, Problem,
        text::{counted, fold, quoted},
    },
    recipe::{Label, comparing::Stages, labels::Labelling, truth::truth, values::codes_of},
    table::{Column, Listed, MISSING, Table},
};

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Failed,
    /// Blank, or marked as left out.
    Undecided,
    PassedAll,
}

pub struct Funnel {
    pub names: Vec<String>,
    /// For each row of the table: the stages that it passed, and what became of it then.
    reached: Vec<(usize, Fate)>,
}

impl Funnel {
    pub fn new(
        table: &Table,
        stages: &Stages,
        listed: Listed,
        notes: &mut Vec<Note>,
    ) -> Result<Self, Problem> {
        let funnel = match &stages.columns[..] {
            [name] => Self::of_furthest(&*table.column(name)?, stages, listed, notes)?,
            _ => Self::of_columns(table, stages, listed, notes)?,
        };
        if let Some(name) = stages
            .automated
            .as_ref()
            .filter(|&name| funnel.names.iter().all(|it| fold(it) != fold(name)))
        {
            return Err(Problem::new(format!(
                "The tool's stage, “{name}”, is none of the stages: {}.",
                quoted(&funnel.names)
            )));
        }
        for (stage, name) in funnel.names.iter().enumerate() {
            let open = listed
                .rows
                .iter()
                .filter(|&&row| funnel.reached[row as usize] == (stage, Fate::Undecided))
                .count();
            if open > 0 {
                notes.push(Note::StageUndecided {
                    stage: Some(name.clone()),
                    is_column: stages.columns.len() > 1,
                    rows: open,
                });
            }
        }
        Ok(funnel)
    }

    fn of_columns(
        table: &Table,
        stages: &Stages,
        listed: Listed,
        notes: &mut Vec<Note>,
    ) -> Result<Self, Problem> {
        let mut labellings = Vec::new();
        for name in &stages.columns {
            let column = table.column(name)?;
            // A value may belong to another of the columns.
            let own = |values: &[String]| {
                values
                    .iter()
                    .filter(|it| it.is_empty() || column.code_of(it).is_some())
                    .cloned()
                    .collect()
            };
            let mut label = Label {
                column: name.clone(),
                positive: own(&stages.passed),
                negative: own(&stages.failed),
                left_out: own(&stages.left_out),
                ..Label::default()
            };
            if is_tick_or_date(&column, &label) {
                label.positive =
                    (0..column.distinct() as u32).map(|code| column.label(code)).collect();
                label.negative = vec![String::new()];
                notes.push(Note::BlankStageFailed { column: column.name.clone() });
            }
            labellings.push(Labelling::new(&label, table, listed, &mut Vec::new())?);
        }
        let fate = |row: u32| {
            let stop = labellings
                .iter()
                .map(|it| it.of(row))
                .enumerate()
                .find(|(_, passed)| *passed != Some(true));
            stop.map_or((labellings.len(), Fate::PassedAll), |(stage, passed)| {
                (stage, if passed.is_some() { Fate::Failed } else { Fate::Undecided })
            })
        };
        let reached: Vec<_> = (0..table.rows() as u32).map(fate).collect();
        let passes_later = |&&row: &&u32| {
            labellings.iter().skip(reached[row as usize].0).any(|it| it.of(row) == Some(true))
        };
        let (failing, skipping): (Vec<u32>, Vec<u32>) = listed
            .rows
            .iter()
            .filter(passes_later)
            .partition(|&&row| reached[row as usize].1 == Fate::Failed);
        if let Some(&row) = failing.first() {
            return Err(Problem::new(format!(
                "A later stage is passed after an earlier one was failed, in {}: row {} fails “{}”. Check the order of the stages, or correct or filter out those rows.",
                counted(failing.len(), "row"),
                table.line_of(row as usize),
                stages.columns[reached[row as usize].0],
            )));
        }
        if !skipping.is_empty() {
            notes.push(Note::StageSkipped { rows: skipping.len() });
        }
        Ok(Self { names: stages.columns.clone(), reached })
    }

    /// To reach a value is to have passed the one before. Nothing follows the last, so it is no stage.
    fn of_furthest(
        column: &Column,
        stages: &Stages,
        listed: Listed,
        notes: &mut Vec<Note>,
    ) -> Result<Self, Problem> {
        let last = stages.order.len() - 1;
        let mut by_code = vec![None; column.distinct()];
        for code in codes_of(column, &stages.left_out, notes) {
            by_code[code as usize] = Some((0, Fate::Undecided));
        }
        for code in codes_of(column, &stages.passed, notes) {
            by_code[code as usize] = Some((last, Fate::PassedAll));
        }
        for (place, value) in stages.order.iter().enumerate() {
            for code in codes_of(column, std::slice::from_ref(value), notes) {
                by_code[code as usize] =
                    Some((place, if place == last { Fate::PassedAll } else { Fate::Failed }));
            }
        }
        let counts = column.counts(listed.rows.iter().copied());
        let open: Vec<_> = (0..counts.len())
            .filter(|&code| counts[code] > 0 && by_code[code].is_none())
            .map(|code| column.label(code as u32))
            .collect();
        if !open.is_empty() {
            return Err(Problem::new(format!(
                "Column “{}” has values that are not in the order of the stages: {}. Add each to the order, or leave it out.",
                column.name,
                quoted(&open)
            )));
        }
        let fate = |&code: &u32| {
            by_code.get(code as usize).copied().flatten().unwrap_or((0, Fate::Undecided))
        };
        Ok(Self {
            names: stages.order[..last].to_vec(),
            reached: column.codes.iter().map(fate).collect(),
        })
    }

    /// None if the row did not reach this stage, or has no decision at it.
    pub fn passed(&self, row: u32, stage: usize) -> Option<bool> {
        let (reached, fate) = self.reached[row as usize];
        if stage < reached {
            Some(true)
        } else {
            (stage == reached && fate == Fate::Failed).then_some(false)
        }
    }

    pub fn passed_all(&self, row: u32) -> Option<bool> {
        let (_, fate) = self.reached[row as usize];
        (fate != Fate::Undecided).then_some(fate == Fate::PassedAll)
    }
}

/// True where only those who passed have anything written, so that a blank is a failure.
fn is_tick_or_date(column: &Column, label: &Label) -> bool {
    let is_tick = column.distinct() == 1
        && (!label.positive.is_empty() || truth(&column.label(0)) != Some(false));
    let has_own_rule = label.negative.iter().any(|it| !it.is_empty()) || !label.left_out.is_empty();
    (is_tick || column.kind == Kind::Date) && !has_own_rule && column.codes.contains(&MISSING)
}
