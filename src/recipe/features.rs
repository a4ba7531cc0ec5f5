//! The columns that models learn from.

use std::sync::Arc;

use super::{Recipe, bands::Bands, columns::Columns, grouping::Grouping};
use crate::{
    base::{Kind, Note, Problem, limits, note::Objection, order::Arrange, text},
    learn::{
        encode::{Features, WIDEST},
        numbers::Numbers,
    },
    table::{Column, Listed, MISSING, Table},
};

/// The columns that the recipe gives no other part, or the listed features if there are any.
pub fn candidates(table: &Table, recipe: &Recipe) -> Result<Vec<usize>, Problem> {
    let mut indices = Vec::new();
    for name in &recipe.features {
        let index = table.find(name)?;
        indices.extend((!indices.contains(&index)).then_some(index));
    }
    if indices.is_empty() {
        let taken = Recipe {
            filters: Vec::new(),
            within: Columns::default(),
            adjust: Vec::new(),
            linear: Vec::new(),
            ..recipe.clone()
        }
        .columns();
        let taken: Vec<_> = taken.iter().filter_map(|name| table.find(name).ok()).collect();
        indices.extend(
            (0..table.names().len())
                .filter(|index| !taken.contains(index) && !table.is_redundant(*index)),
        );
    }
    Ok(indices)
}

/// Why a column makes a poor feature unless the user asks for it.
pub fn objection(column: &Column) -> Option<Objection> {
    match column.kind {
        _ if column.is_identifier() => Some(Objection::Identifier),
        _ if column.distinct() == 0 => Some(Objection::Empty),
        Kind::Date => Some(Objection::Date),
        Kind::Text if column.distinct() > 100 => Some(Objection::FreeText),
        _ => None,
    }
}

#[derive(Clone)]
pub struct Chosen {
    /// The numeric features' names and then the categorical ones', in the order of `values`.
    pub names: Vec<String>,
    pub values: Arc<Features>,
}

pub fn choose(
    table: &Table,
    recipe: &Recipe,
    rows: &[u32],
    notes: &mut Vec<Note>,
) -> Result<Chosen, Problem> {
    let indices = candidates(table, recipe)?;
    table.load(&indices);
    // One column is held at a time, since a wide table keeps most of them packed.
    let (mut usable, mut except) = (Vec::new(), Vec::new());
    for name in indices.iter().map(|&index| &table.names()[index]) {
        let column = table.column(name)?;
        match objection(&column).filter(|_| recipe.features.is_empty()) {
            Some(objection) => except.push((name.clone(), objection)),
            None => usable.push((name, column.kind)),
        }
    }
    if recipe.features.is_empty() {
        notes.push(Note::FeaturesAssumed { except });
    }
    if usable.is_empty() {
        return Err(Problem::new(
            "There are no features to train on. Choose at least one column besides the outcome and the protected ones.",
        ));
    }
    usable.arrange_by_key(|&(_, kind)| kind == Kind::Text);
    let (mut values, mut width) = (Features::default(), 0);
    for &(name, _) in &usable {
        let column = table.column(name)?;
        if recipe
            .outcome
            .as_ref()
            .is_some_and(|outcome| table.find(&outcome.column) == table.find(name))
        {
            return Err(Problem::new(format!(
                "“{name}” is the outcome, so it cannot also be a feature."
            )));
        }
        if column.is_identifier() {
            notes.push(Note::FeatureIsIdentifier { column: name.clone() });
        }
        notes.extend(column.notes.iter().cloned());
        if column.kind != Kind::Text {
            column.require_amounts()?;
            let codes = rows.iter().map(|&row| column.codes[row as usize]);
            values.numeric.push(Numbers::of_codes(&column.numbers, codes));
            width += 1;
        } else if column.distinct() <= limits::CLASSES {
            let code = |&row: &u32| column.codes[row as usize].min(column.distinct() as u32) as u16;
            values.categorical.push(rows.iter().map(code).collect());
            width += column.distinct() + usize::from(column.codes.contains(&MISSING));
        } else {
            let (count, most) = (text::grouped(column.distinct() as u64), limits::CLASSES);
            return Err(Problem::new(format!(
                "The feature “{name}” has {count} categories, over the limit of {most}. Leave it out."
            )));
        }
    }
    if width > WIDEST {
        return Err(Problem::new(format!(
            "The features have {width} numbers and categories together, over the limit of {WIDEST}. Choose fewer."
        )));
    }
    Ok(Chosen {
        names: usable.into_iter().map(|(name, _)| name.clone()).collect(),
        values: Arc::new(values),
    })
}

/// A column as a few classes: its values, or quantile bands when it has many amounts.
pub fn coarse(column: &Column, rows: &[u32], parts: u32) -> Option<Grouping> {
    let rows = Listed { rows, counts: None, weights: None };
    let is_amount = column.kind != Kind::Text && column.distinct() > 2 * parts as usize;
    let bands = is_amount.then(|| Bands::quantiles(column, &rows.people_by_code(column), parts));
    column
        .flaw
        .is_none()
        .then(|| Grouping::from_codes(column, bands.as_ref(), rows, limits::CLASSES).ok())
        .flatten()
}

/// True if knowing the class all but tells the label, for both labels.
pub fn gives_away(classes: &Grouping, labels: impl Iterator<Item = Option<bool>>) -> bool {
    let mut counts = vec![[0.0f64; 2]; classes.classes.len()];
    for (&code, label) in classes.codes.iter().zip(labels) {
        label.into_iter().for_each(|label| counts[usize::from(code)][usize::from(label)] += 1.0);
    }
    let totals = [0, 1].map(|side| counts.iter().map(|count| count[side]).sum::<f64>());
    let recall: f64 =
        counts.iter().map(|count| (count[0] / totals[0]).max(count[1] / totals[1])).sum();
    totals[0].min(totals[1]) >= 5.0
        && totals[0] + totals[1] >= 5.0 * counts.len() as f64
        && recall / 2.0 >= 0.95
}

/// True if the column was plainly filled in after the decision: everyone who was refused has one
/// value, as with an offer, or everyone who was accepted has none, as with a reason for refusal.
/// `accepted` is by row.
pub fn follows_decision(classes: &Grouping, accepted: impl Iterator<Item = Option<bool>>) -> bool {
    const NOT_BY_CHANCE: f64 = 15.0;
    let mut counts = vec![[0.0f64; 2]; classes.classes.len()];
    for (&code, accepted) in classes.codes.iter().zip(accepted) {
        accepted.into_iter().for_each(|side| counts[usize::from(code)][usize::from(side)] += 1.0);
    }
    let totals = [0, 1].map(|side| counts.iter().map(|count| count[side]).sum::<f64>());
    let holds_all = |own: &[f64; 2], side: usize| {
        let elsewhere = totals[0] + totals[1] - own[0] - own[1];
        own[side] == totals[side]
            && elsewhere * totals[side] / (totals[0] + totals[1]) >= NOT_BY_CHANCE
    };
    counts
        .iter()
        .zip(&classes.classes)
        .any(|(own, class)| holds_all(own, 0) || (class.is_missing && holds_all(own, 1)))
}
