//! The protected attributes, their intersections and the strata, as classes of the audited rows.

use crate::{
    base::{Problem, Remedy, RollUp, collect::distinct, limits},
    recipe::{Recipe, grouping::Grouping, listed::Listed},
    table::Table,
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
    notes: &mut Vec<String>,
) -> Result<Groups, Problem> {
    let classify = |name: &str, most: usize, notes: &mut Vec<String>| {
        Grouping::new(&*table.column(name)?, &recipe.attribute(name), filtered, most, notes)
    };
    let (names, crossings) = crossings(recipe);
    let mut columns = Vec::new();
    for name in names {
        let mut grouping = classify(name, limits::CLASSES, notes)?;
        notes.extend(recipe.mark_unknown(&mut grouping));
        columns.push(grouping);
    }
    let mut offers = offer_merges(&columns, notes);
    for Grouping { name, .. } in &columns {
        if table.column(name)?.looks_like_select_all() {
            notes.push(format!("Some values of “{name}” seem to list several answers. Each is a class as it is written, unless you say how to combine them (--select-all)."));
            offers.extend(RollUp::ALL.map(|how| Remedy::RollUp { column: name.clone(), how }));
        }
    }
    let narrowed = |parts: Vec<&Grouping>, most| {
        narrow(Grouping::cross(&parts, filtered, most)?, filtered, audited)
    };
    let attribute = |crossed: &Vec<usize>| {
        narrowed(crossed.iter().map(|&place| &columns[place]).collect(), limits::CLASSES)
    };
    let attributes = crossings.iter().map(attribute).collect::<Result<_, _>>()?;
    let strata =
        distinct(recipe.within.iter()).into_iter().map(|name| classify(name, MOST_STRATA, notes));
    let strata: Vec<_> = strata.collect::<Result<_, _>>()?;
    let within = (!strata.is_empty()).then(|| narrowed(strata.iter().collect(), MOST_STRATA));
    Ok(Groups { attributes, within: within.transpose()?, offers })
}

const MOST_STRATA: usize = 5_000;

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

fn offer_merges(columns: &[Grouping], notes: &mut Vec<String>) -> Vec<Remedy> {
    let offers: Vec<_> = columns.iter().flat_map(Grouping::lookalikes).collect();
    for offer in &offers {
        if let Remedy::Merge { column, value, into } = offer {
            notes.push(format!("In “{column}”, “{value}” resembles “{into}”. They were kept apart; merge them if they are the same."));
        }
    }
    offers
}

fn narrow(mut grouping: Grouping, filtered: Listed, audited: &[u32]) -> Result<Grouping, Problem> {
    let (mut rows, mut remaining) = (filtered.rows.iter(), audited.iter().peekable());
    grouping.codes.retain(|_| rows.next().is_some_and(|row| remaining.next_if_eq(&row).is_some()));
    let mut sizes = vec![0.0; grouping.classes.len()];
    for (&code, &row) in grouping.codes.iter().zip(audited) {
        sizes[usize::from(code)] += filtered.people(row);
    }
    grouping.choose_reference(&sizes)?;
    Ok(grouping)
}
