//! The protected attributes, their intersections and the strata, as classes of the audited rows.

use crate::{
    base::{Problem, Remedy, collect::distinct},
    recipe::{
        Recipe,
        grouping::{Grouping, Listed},
        merging,
    },
    table::Table,
};

pub struct Groups {
    pub attributes: Vec<Grouping>,
    pub within: Option<Grouping>,
    /// Merges of classes that look alike.
    pub offers: Vec<Remedy>,
}

/// Classes come from all the filtered rows, and their codes are then narrowed to the audited ones.
pub fn form(
    table: &Table,
    recipe: &Recipe,
    filtered: &[u32],
    audited: &[u32],
    notes: &mut Vec<String>,
) -> Result<Groups, Problem> {
    let counts = recipe.count.as_ref().map(|name| table.column(name)).transpose()?;
    let rows = Listed { rows: filtered, counts: counts.as_deref() };
    let classify = |name: &str, notes: &mut Vec<String>| {
        Grouping::new(&*table.column(name)?, &recipe.attribute(name), rows, notes)
    };
    let (names, crossings) = crossings(recipe);
    let mut columns: Vec<_> =
        names.iter().map(|name| classify(name, notes)).collect::<Result<_, _>>()?;
    let narrowing = Narrowing::new(rows, audited, recipe.smallest_group.is_some());
    let offers = match recipe.smallest_group {
        Some(size) => {
            merging::reach_size(&mut columns, &crossings, &narrowing.people(), size)?;
            notes.push(format!("Classes were merged until every group has at least {size} people. Hidden subgroups, strata and the counts of single runs are left out."));
            Vec::new()
        }
        None => offer_merges(&columns, notes),
    };
    let attribute = |crossed: &Vec<usize>| {
        let parts: Vec<_> = crossed.iter().map(|&place| &columns[place]).collect();
        narrowing.apply(Grouping::cross(&parts, rows)?)
    };
    let attributes = crossings.iter().map(attribute).collect::<Result<_, _>>()?;
    let within = recipe.within.as_ref().filter(|_| recipe.smallest_group.is_none());
    let within = within.map(|name| narrowing.apply(classify(name, notes)?)).transpose()?;
    Ok(Groups { attributes, within, offers })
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

fn offer_merges(columns: &[Grouping], notes: &mut Vec<String>) -> Vec<Remedy> {
    let offers: Vec<_> = columns.iter().flat_map(Grouping::lookalikes).collect();
    for offer in &offers {
        if let Remedy::Merge { column, value, into } = offer {
            notes.push(format!("In “{column}”, “{value}” resembles “{into}”. They were kept apart; merge them if they are the same."));
        }
    }
    offers
}

/// Takes a grouping from the filtered rows to the audited ones.
struct Narrowing<'a> {
    filtered: Listed<'a>,
    is_audited: Vec<bool>,
    /// Counting rows that are not audited would leave them as the difference of two tables.
    counts_audited_only: bool,
}

impl<'a> Narrowing<'a> {
    fn new(filtered: Listed<'a>, audited: &[u32], counts_audited_only: bool) -> Self {
        let mut audited = audited.iter().peekable();
        let is_audited = filtered.rows.iter().map(|row| audited.next_if_eq(&row).is_some());
        Self { filtered, is_audited: is_audited.collect(), counts_audited_only }
    }

    /// The audited people in each filtered row.
    fn people(&self) -> Vec<f64> {
        let rows = self.filtered.rows.iter().zip(&self.is_audited);
        rows.map(|(&row, &used)| if used { self.filtered.people(row) } else { 0.0 }).collect()
    }

    fn apply(&self, mut grouping: Grouping) -> Result<Grouping, Problem> {
        let mut sizes = vec![0.0; grouping.classes.len()];
        for (&code, people) in grouping.codes.iter().zip(self.people()) {
            sizes[usize::from(code)] += people;
        }
        let mut used = self.is_audited.iter();
        grouping.codes.retain(|_| used.next() == Some(&true));
        if self.counts_audited_only {
            grouping.classes.iter_mut().zip(&sizes).for_each(|(class, &size)| class.people = size);
        } else {
            let mut named = grouping.settings.population.keys();
            named.try_for_each(|class| grouping.find(class).map(drop))?;
        }
        grouping.choose_reference(&sizes)?;
        Ok(grouping)
    }
}
