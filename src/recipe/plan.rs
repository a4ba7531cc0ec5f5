//! A recipe checked against a table: everything that an audit needs, and nothing left to go wrong.

use super::{
    Direction, Label, Mode, Recipe, Tuning, features,
    grouping::{Grouping, Rows},
    labels::{Labelling, cut_off_wording},
    merging,
    rows::Sieve,
};
pub use super::{labels::truth, rows::LeftOut};
use crate::{
    base::{
        Problem, Remedy,
        text::{counted, quoted},
    },
    learn::split::training_size,
    measure::{scores::Scores, tally::Cases},
    table::{Column, Table},
};

pub struct Plan {
    /// With each column named as the file spells it.
    pub recipe: Recipe,
    pub sha256: String,
    pub file_rows: usize,
    /// The table rows that are audited. Groupings, cases and features all follow this order.
    pub rows: Vec<u32>,
    pub left_out: Vec<LeftOut>,
    pub attributes: Vec<Grouping>,
    pub within: Option<Grouping>,
    pub cases: Cases,
    pub features: Option<features::Chosen>,
    /// How to end "people who…" for a positive and a negative outcome, and likewise decision.
    pub outcome_wording: [String; 2],
    pub decision_wording: [String; 2],
    pub notes: Vec<String>,
    pub offers: Vec<Remedy>,
}

impl Plan {
    pub fn new(table: &Table, recipe: &Recipe) -> Result<Self, Problem> {
        recipe.check()?;
        let used: Vec<_> =
            recipe.columns().iter().map(|name| table.find(name)).collect::<Result<_, _>>()?;
        recipe.read.columns.keys().try_for_each(|name| table.find(name).map(drop))?;
        if recipe.protected.is_empty() && recipe.intersections.is_empty() {
            return Err(Problem::new(
                "Choose at least one protected attribute, such as sex or age.",
            ));
        }
        table.load(&used);
        let mut recipe = recipe.clone();
        recipe.rename_columns(|name| Some(table.names()[table.find(name).ok()?].clone()));
        let mut notes = table.notes.clone();
        for name in recipe.columns() {
            notes.extend(table.column(&name)?.notes.iter().cloned());
        }
        let Sieve { rows: filtered, left_out } = Sieve::filtered(table, &recipe.filters)?;
        let mut plan = Self {
            sha256: table.sha256.clone(),
            file_rows: table.rows() + table.uneven_rows(),
            rows: filtered.clone(),
            left_out,
            attributes: Vec::new(),
            within: None,
            cases: Cases::default(),
            features: None,
            outcome_wording: ["had a positive outcome".into(), "had a negative outcome".into()],
            decision_wording: ["were predicted positive".into(), "were predicted negative".into()],
            notes,
            offers: Vec::new(),
            recipe: recipe.clone(),
        };
        plan.read_cases(table, &recipe)?;
        plan.form_groups(table, &recipe, &filtered)?;
        if recipe.mode() == Mode::Training {
            plan.prepare_training(table, &recipe)?;
        }
        let mut seen = std::collections::BTreeSet::new();
        plan.notes.retain(|note| seen.insert(note.clone()));
        Ok(plan)
    }

    pub fn labels(&self) -> Vec<bool> {
        self.cases.outcomes.iter().flatten().map(|outcome| *outcome == Some(true)).collect()
    }

    fn read_cases(&mut self, table: &Table, recipe: &Recipe) -> Result<(), Problem> {
        let mut labelled = |label: &Option<Label>| -> Result<_, Problem> {
            let Some(label) = label else { return Ok(None) };
            let column = table.column(&label.column)?;
            Ok(Some((Labelling::new(label, &column, &self.rows, &mut self.notes)?, column)))
        };
        let (outcome, decision) = (labelled(&recipe.outcome)?, labelled(&recipe.decision)?);
        let amounts = |name: &String| {
            table.column(name).and_then(|column| column.require_amounts().map(|()| column))
        };
        let score = recipe
            .score
            .as_ref()
            .map(|score| amounts(&score.column).map(|column| (score, column)))
            .transpose()?;
        let counts = recipe.count.as_ref().map(amounts).transpose()?;

        let mut sieve = Sieve {
            rows: std::mem::take(&mut self.rows),
            left_out: std::mem::take(&mut self.left_out),
        };
        if let Some(counts) = &counts {
            check_counts(table, counts, &sieve.rows)?;
            sieve.require(counts)?;
            sieve.keep(false, format!("“{}” is 0", counts.name), |row| {
                counts.number(row) != Some(0.0)
            })?;
        }
        let needed = if recipe.mode() == Mode::Training { &outcome } else { &decision };
        if let Some((labelling, column)) = needed {
            sieve.require(column)?;
            let reason = format!("their “{}” is marked as left out", column.name);
            sieve.keep(false, reason, |row| labelling.of(column, row).is_some())?;
        } else if let Some((_, column)) = &score {
            sieve.require(column)?;
        }
        (self.rows, self.left_out) = (sieve.rows, sieve.left_out);

        let rows = || self.rows.iter().copied();
        self.cases.people =
            counts.map(|counts| rows().filter_map(|row| counts.number(row)).collect());
        if let Some((labelling, column)) = outcome {
            let outcomes: Vec<_> = rows().map(|row| labelling.of(&column, row)).collect();
            let unknown = outcomes.iter().filter(|outcome| outcome.is_none()).count();
            if unknown > 0 {
                let rows = counted(unknown, "row");
                self.notes.push(format!("The outcome is unknown in {rows}. Those count in selection rates and impact ratios only."));
            }
            (self.cases.outcomes, self.outcome_wording) = (Some(outcomes), labelling.wording);
        }
        if let Some((score, column)) = score {
            let high = score.direction == Direction::High;
            let scores = Scores::new(rows().map(|row| column.number(row)), high);
            if scores.rows().len() < self.rows.len() {
                let rows = counted(self.rows.len() - scores.rows().len(), "row");
                self.notes.push(format!(
                    "The score is missing in {rows}. Those count only in measures of decisions."
                ));
            }
            self.cases.scores = Some(scores);
            if let Some(limit) = score.threshold {
                let passes = |value: f64| if high { value > limit } else { value < limit };
                self.cases.decisions =
                    Some(rows().map(|row| column.number(row).is_some_and(passes)).collect());
                self.decision_wording = score
                    .wording
                    .clone()
                    .unwrap_or_else(|| cut_off_wording(&column.name, &limit.to_string(), high));
            }
            match (score.threshold, &decision) {
                (None, None) => self.notes.push(
                    "The score has no threshold, so there are no decisions to compare.".into(),
                ),
                (Some(_), Some(_)) => self.notes.push(
                    "Decisions come from the decision column, not from the score's threshold."
                        .into(),
                ),
                _ => {}
            }
        }
        if let Some((labelling, column)) = decision {
            self.cases.decisions =
                Some(rows().map(|row| labelling.of(&column, row) == Some(true)).collect());
            self.decision_wording = labelling.wording;
        }
        Ok(())
    }

    /// Classes come from all the filtered rows, and their codes are then narrowed to the audited ones.
    fn form_groups(
        &mut self,
        table: &Table,
        recipe: &Recipe,
        filtered: &[u32],
    ) -> Result<(), Problem> {
        let counts = recipe.count.as_ref().map(|name| table.column(name)).transpose()?;
        let rows = Rows { listed: filtered, counts: counts.as_deref() };
        let singles =
            recipe.protected.iter().map(|attribute| std::slice::from_ref(&attribute.column));
        let (mut parts, mut tables) = (Vec::<Grouping>::new(), Vec::new());
        for columns in singles.chain(recipe.intersections.iter().map(Vec::as_slice)) {
            let mut crossed = Vec::new();
            for name in columns {
                let place = parts.iter().position(|part| part.name == *name).unwrap_or(parts.len());
                if place == parts.len() {
                    parts.push(Grouping::new(
                        &*table.column(name)?,
                        &recipe.attribute(name),
                        rows,
                        &mut self.notes,
                    )?);
                }
                crossed.extend((!crossed.contains(&place)).then_some(place));
            }
            if !tables.contains(&crossed) {
                tables.push(crossed);
            }
        }
        let mut audited = self.rows.iter().peekable();
        let is_audited: Vec<_> =
            filtered.iter().map(|row| audited.next_if_eq(&row).is_some()).collect();
        if let Some(size) = recipe.smallest_group {
            let people = filtered
                .iter()
                .zip(&is_audited)
                .map(|(&row, &used)| if used { rows.people(row) } else { 0.0 });
            let people: Vec<_> = people.collect();
            merging::reach_size(&mut parts, &tables, &people, size)?;
            // Counting rows that are not audited would leave them as the difference of two tables.
            for part in &mut parts {
                part.classes.iter_mut().for_each(|class| class.people = 0.0);
                part.codes
                    .iter()
                    .zip(&people)
                    .for_each(|(&code, count)| part.classes[usize::from(code)].people += count);
            }
            self.notes.push(format!("Classes were merged until every group has at least {size} people. Hidden subgroups, strata and the counts of single runs are left out."));
        } else {
            self.offers = parts.iter().flat_map(Grouping::lookalikes).collect();
        }
        for offer in &self.offers {
            if let Remedy::Merge { column, value, into } = offer {
                self.notes.push(format!("In “{column}”, “{value}” resembles “{into}”. They were kept apart; merge them if they are the same."));
            }
        }
        let narrow = |mut grouping: Grouping| -> Result<_, Problem> {
            let mut used = is_audited.iter();
            grouping.codes.retain(|_| used.next() == Some(&true));
            let mut sizes = vec![0.0; grouping.classes.len()];
            grouping
                .codes
                .iter()
                .enumerate()
                .for_each(|(row, &code)| sizes[usize::from(code)] += self.cases.weight(row));
            if recipe.smallest_group.is_some() {
                grouping
                    .classes
                    .iter_mut()
                    .zip(&sizes)
                    .for_each(|(class, &size)| class.people = size);
            } else {
                grouping
                    .settings
                    .population
                    .keys()
                    .try_for_each(|class| grouping.find(class).map(drop))?;
            }
            grouping.choose_reference(&sizes)?;
            Ok(grouping)
        };
        for crossed in &tables {
            self.attributes.push(narrow(match crossed[..] {
                [single] => parts[single].clone(),
                _ => Grouping::cross(
                    &crossed.iter().map(|&part| &parts[part]).collect::<Vec<_>>(),
                    rows,
                )?,
            })?);
        }
        if let (Some(name), None) = (&recipe.within, recipe.smallest_group) {
            self.within = Some(narrow(Grouping::new(
                &*table.column(name)?,
                &recipe.attribute(name),
                rows,
                &mut self.notes,
            )?)?);
        }
        Ok(())
    }

    fn prepare_training(&mut self, table: &Table, recipe: &Recipe) -> Result<(), Problem> {
        let labels = self.labels();
        let positives = labels.iter().filter(|&&label| label).count();
        let rarer = positives.min(labels.len() - positives);
        let wording = &self.outcome_wording[usize::from(rarer != positives)];
        if rarer == 0 {
            return Err(Problem::new(format!(
                "The outcome has only one class: no one {wording}. Training needs both, so check the positive value and the filters."
            )));
        }
        let folds = recipe.training.folds as usize;
        let (needed, purpose) = match recipe.training.tuning {
            Tuning::Full => (folds, format!("{folds} folds. Add rows, or turn tuning off")),
            Tuning::None => (2, "a training and a test part. Add rows".into()),
        };
        if training_size(rarer) < needed {
            let least = (needed..).find(|&size| training_size(size) >= needed).unwrap_or(needed);
            return Err(Problem::new(format!(
                "There are too few rows to train on: only {rarer} {wording}, and at least {least} are needed for {purpose}."
            )));
        }
        let chosen = features::choose(table, recipe, &self.rows, &mut self.notes)?;
        let mut telling = Vec::new();
        for name in &chosen.names {
            let classes = features::coarse(&*table.column(name)?, &self.rows, 32);
            telling.extend(
                classes
                    .filter(|classes| {
                        features::gives_away(classes, labels.iter().copied().map(Some))
                    })
                    .map(|_| name),
            );
        }
        if !telling.is_empty() {
            self.notes.push(format!("The outcome can almost be read from {}. Leave out any feature that is not known before the decision.", quoted(&telling)));
        }
        self.features = Some(chosen);
        Ok(())
    }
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
