//! The flags that choose rows, form classes and fill in the cover.

use clap::Args;

use super::names::{self, IsColumn};
use crate::{
    base::{Problem, Scalar, text::fold},
    recipe::{Attribute, Edge, Filter, Recipe},
};

#[derive(Args)]
#[command(next_help_heading = "Rows, classes and the cover")]
pub struct Preparing {
    /// Use only the rows with this value; repeatable
    #[arg(long, value_name = "COL=VALUE")]
    keep: Vec<String>,
    /// Leave out the rows with this value; repeatable
    #[arg(long, value_name = "COL=VALUE")]
    drop: Vec<String>,
    /// Use only the rows from this number or date on; repeatable
    #[arg(long, value_name = "COL=VALUE")]
    at_least: Vec<String>,
    /// Use only the rows up to this number or date; repeatable
    #[arg(long, value_name = "COL=VALUE")]
    at_most: Vec<String>,
    /// Merge or rename an attribute's classes; repeatable
    #[arg(long, value_name = "COL=NEW:A,B")]
    merge: Vec<String>,
    /// Bands of an attribute that begin at these values; repeatable
    #[arg(long, value_name = "COL=40,50")]
    bands: Vec<String>,
    /// Each class's share of the population, from 0 to 1, or its head count there; repeatable
    #[arg(long, value_name = "COL=A:0.51,B:0.49")]
    population: Vec<String>,
    /// The report's title, client, auditor, date, period, source, notes, distribution-date or exclusion-reason; repeatable
    #[arg(long, value_name = "FIELD=TEXT")]
    cover: Vec<String>,
}

/// Cuts after the column's name, which may hold an equals sign of its own.
pub fn column_and_value<'a>(
    flag: &str,
    given: &'a str,
    is_column: IsColumn,
) -> Result<(&'a str, &'a str), Problem> {
    let mut cuts = given.match_indices('=').map(|(at, _)| (&given[..at], &given[at + 1..]));
    cuts.find(|(name, _)| is_column(name)).or(given.split_once('=')).ok_or_else(|| {
        Problem::new(format!("--{flag} takes a column's name, then =, then the value."))
    })
}

fn filter<'a>(recipe: &'a mut Recipe, column: &str) -> &'a mut Filter {
    let place = recipe.filters.iter().position(|it| fold(&it.column) == fold(column));
    match place {
        Some(place) => &mut recipe.filters[place],
        None => recipe.filters.push_mut(Filter { column: column.into(), ..Filter::default() }),
    }
}

pub fn attribute<'a>(
    recipe: &'a mut Recipe,
    flag: &str,
    column: &str,
) -> Result<&'a mut Attribute, Problem> {
    let own = recipe.protected.iter_mut().find(|it| fold(&it.column) == fold(column));
    own.ok_or_else(|| {
        Problem::new(format!(
            "--{flag} is for a protected attribute, and “{column}” is none. Add it to --protected."
        ))
    })
}

impl Preparing {
    pub fn apply(&self, recipe: &mut Recipe, is_column: IsColumn) -> Result<(), Problem> {
        type Narrow = fn(&mut Filter, &str);
        let filters: [(_, _, Narrow); 4] = [
            ("keep", &self.keep, |it, value| it.keep.push(value.into())),
            ("drop", &self.drop, |it, value| {
                if value.is_empty() { it.drop_missing = true } else { it.drop.push(value.into()) }
            }),
            ("at-least", &self.at_least, |it, value| it.at_least = Some(Scalar::typed(value))),
            ("at-most", &self.at_most, |it, value| it.at_most = Some(Scalar::typed(value))),
        ];
        for (flag, all, set) in filters {
            for given in all {
                let (column, value) = column_and_value(flag, given, is_column)?;
                set(filter(recipe, column), value);
            }
        }
        self.set_classes(recipe, is_column)?;
        self.cover.iter().try_for_each(|given| set_cover(recipe, given))
    }

    fn set_classes(&self, recipe: &mut Recipe, is_column: IsColumn) -> Result<(), Problem> {
        for given in &self.bands {
            let (column, edges) = column_and_value("bands", given, is_column)?;
            attribute(recipe, "bands", column)?.bands = edges.split(',').map(Edge::typed).collect();
        }
        for given in &self.merge {
            let (column, classes) = column_and_value("merge", given, is_column)?;
            let (into, members) = classes
                .split_once(':')
                .ok_or_else(|| Problem::new("Write --merge COL=NEW:A,B."))?;
            attribute(recipe, "merge", column)?
                .merge
                .entry(into.into())
                .or_default()
                .extend(names::values(members));
        }
        for given in &self.population {
            let (column, classes) = column_and_value("population", given, is_column)?;
            let size = |entry: String| {
                entry
                    .rsplit_once(':')
                    .and_then(|(class, size)| Some((class.to_owned(), size.trim().parse().ok()?)))
            };
            let sizes = names::values(classes).into_iter().map(size).collect::<Option<_>>();
            attribute(recipe, "population", column)?.population =
                sizes.ok_or_else(|| Problem::new("Write --population COL=A:0.51,B:0.49."))?;
        }
        Ok(())
    }
}

fn set_cover(recipe: &mut Recipe, given: &str) -> Result<(), Problem> {
    let refusal = || {
        Problem::new(format!(
            "“{given}” is no part of the cover. Write --cover FIELD=TEXT, with a field that --help lists."
        ))
    };
    let (field, text) = given.split_once('=').ok_or_else(refusal)?;
    let cover = &mut recipe.report;
    *match field {
        "title" => &mut recipe.title,
        "client" => &mut cover.client,
        "auditor" => &mut cover.auditor,
        "date" => &mut cover.date,
        "period" => &mut cover.period,
        "source" => &mut cover.source,
        "notes" => &mut cover.notes,
        "distribution-date" => &mut cover.distribution_date,
        "exclusion-reason" => &mut cover.exclusion_reason,
        _ => return Err(refusal()),
    } = Some(text.into());
    Ok(())
}
