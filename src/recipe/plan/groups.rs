//! The protected attributes, their intersections and the strata, as classes of the audited rows.

use crate::{
    base::{Note, Problem, Remedy, RollUp, Scalar, collect::distinct},
    recipe::{
        Attribute, Edge, Recipe,
        bands::is_age,
        grouping::{Grouping, Purpose},
    },
    table::{Column, Listed, Table},
};

pub struct Groups {
    pub attributes: Vec<Grouping>,
    pub within: Option<Grouping>,
    /// Merges of classes that look alike, and ways to combine listed answers.
    pub offers: Vec<Remedy>,
}

/// Classes come from all the filtered rows, and their codes are then narrowed to the audited ones.
pub fn form(
    table: &Table,
    recipe: &Recipe,
    filtered: Listed,
    audited: &[u32],
    notes: &mut Vec<Note>,
) -> Result<Groups, Problem> {
    let classify = |name: &str, purpose, notes: &mut Vec<Note>| {
        let (column, mut settings) = (table.column(name)?, recipe.attribute(name));
        if purpose == Purpose::Attribute && settings.bands.is_empty() && is_age(&column) {
            settings.bands =
                recipe.terms().ages.iter().map(|&age| Edge::Below(Scalar::Number(age))).collect();
        }
        let has_cuts = purpose == Purpose::Attribute && !cuts(recipe, &column).is_empty();
        Grouping::new(&column, &settings, filtered, purpose, notes)
            .map(|it| if has_cuts { against_youngest(it) } else { it })
    };
    let (names, crossings) = crossings(recipe);
    let mut columns = Vec::new();
    for name in names {
        let mut grouping = classify(name, Purpose::Attribute, notes)?;
        notes.extend(recipe.mark_unknown(&mut grouping));
        columns.push(grouping);
    }
    let mut offers = offer_merges(&columns, notes);
    for Grouping { name, .. } in &columns {
        if table.column(name)?.looks_like_select_all() {
            notes.push(Note::SeveralAnswers { column: name.clone() });
            offers.extend(RollUp::ALL.map(|how| Remedy::RollUp { column: name.clone(), how }));
        }
    }
    let narrowed = |parts: Vec<&Grouping>, purpose: Purpose| {
        narrow(Grouping::cross(&parts, filtered, purpose.most_classes())?, filtered, audited)
    };
    let attribute = |crossed: &Vec<usize>| {
        narrowed(crossed.iter().map(|&place| &columns[place]).collect(), Purpose::Attribute)
    };
    let mut attributes: Vec<_> = crossings.iter().map(attribute).collect::<Result<_, _>>()?;
    for cut in further_cuts(table, recipe, filtered)? {
        attributes.push(narrow(cut, filtered, audited)?);
    }
    let strata = distinct(recipe.within.iter())
        .into_iter()
        .map(|name| classify(name, Purpose::Strata, notes));
    let strata: Vec<_> = strata.collect::<Result<_, _>>()?;
    let within = (!strata.is_empty()).then(|| narrowed(strata.iter().collect(), Purpose::Strata));
    Ok(Groups { attributes, within: within.transpose()?, offers })
}

/// The user's, or the job's for an age that has no bands of the user's.
fn cuts(recipe: &Recipe, column: &Column) -> Vec<f64> {
    let Attribute { bands, cuts, .. } = recipe.attribute(&column.name);
    if cuts.is_empty() && bands.is_empty() && is_age(column) {
        recipe.terms().further_ages.to_vec()
    } else {
        cuts
    }
}

fn against_youngest(mut grouping: Grouping) -> Grouping {
    let youngest =
        grouping.classes.first().filter(|class| !class.is_missing).map(|class| class.label.clone());
    grouping.settings.reference = grouping.settings.reference.or(youngest);
    grouping
}

/// Each is an attribute of its own, such as “age at 50”. A cut with no one on one side is none.
fn further_cuts(
    table: &Table,
    recipe: &Recipe,
    filtered: Listed,
) -> Result<Vec<Grouping>, Problem> {
    let mut all = Vec::new();
    for attribute in &recipe.protected {
        let column = table.column(&attribute.column)?;
        for cut in cuts(recipe, &column) {
            let settings = Attribute {
                bands: vec![Edge::Below(Scalar::Number(cut))],
                ..Attribute::of(&column.name)
            };
            let mut grouping =
                Grouping::new(&column, &settings, filtered, Purpose::Attribute, &mut Vec::new())?;
            recipe.mark_unknown(&mut grouping);
            if grouping.classes.iter().filter(|class| !class.is_missing).count() == 2 {
                all.push(against_youngest(Grouping {
                    name: format!("{} at {cut}", column.name),
                    amounts: None,
                    banded: None,
                    ..grouping
                }));
            }
        }
    }
    Ok(all)
}

/// The columns that form groups, and for each attribute or intersection its places among them.
fn crossings(recipe: &Recipe) -> (Vec<&String>, Vec<Vec<usize>>) {
    let singles = recipe.protected.iter().map(|it| std::slice::from_ref(&it.column));
    let all: Vec<_> = singles.chain(recipe.intersections.iter().map(Vec::as_slice)).collect();
    let names = distinct(all.iter().copied().flatten());
    let places = |columns: &&[String]| {
        distinct(columns.iter().filter_map(|name| names.iter().position(|each| *each == name)))
    };
    let crossings = distinct(all.iter().map(places));
    (names, crossings)
}

fn offer_merges(columns: &[Grouping], notes: &mut Vec<Note>) -> Vec<Remedy> {
    let mut offers = Vec::new();
    for grouping in columns {
        for [value, into] in grouping.lookalikes() {
            notes.push(Note::Lookalike {
                column: grouping.name.clone(),
                value: value.clone(),
                resembles: into.clone(),
            });
            offers.push(Remedy::Merge { column: grouping.name.clone(), value, into });
        }
    }
    offers
}

fn narrow(mut grouping: Grouping, filtered: Listed, audited: &[u32]) -> Result<Grouping, Problem> {
    if audited.len() < filtered.rows.len() {
        let (mut rows, mut remaining) = (filtered.rows.iter(), audited.iter().peekable());
        grouping
            .codes
            .retain(|_| rows.next().is_some_and(|row| remaining.next_if_eq(&row).is_some()));
    }
    let sizes = Listed { rows: audited, ..filtered }
        .people_by_class(&grouping.codes, grouping.classes.len());
    grouping.choose_reference(&sizes)?;
    Ok(grouping)
}
