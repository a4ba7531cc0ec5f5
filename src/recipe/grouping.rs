//! A column, or several crossed, as classes of people.

use std::rc::Rc;

use super::{
    Attribute,
    bands::{Bands, FEW_VALUES, is_age},
    class::Class,
    edge::End,
    values,
};
use crate::{
    base::{
        Kind, Note, Problem, limits,
        order::Arrange,
        text::{fold, grouped, nearest, quoted, resembles},
        vocabulary::{MEN, SEX, WOMEN},
    },
    measure::{Measured, amounts},
    table::{Classed, Column, Listed, MISSING},
};

pub use super::columns::crossed_name;

pub const MISSING_CLASS: &str = "(missing)";
pub const CROSS: &str = " × ";
pub const MERGED: &str = " + ";

#[derive(Clone, Debug)]
pub struct Grouping {
    /// One for an attribute, and several for an intersection.
    pub columns: Vec<String>,
    /// For display.
    pub name: String,
    pub classes: Vec<Class>,
    /// Each row's class.
    pub codes: Vec<u16>,
    /// The class that the others are compared with.
    pub reference: usize,
    pub amounts: Option<[Measured; 4]>,
    /// The column, where it was cut into bands.
    pub banded: Option<Rc<Column>>,
    pub settings: Attribute,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Attribute,
    /// Grades and officers' numbers are no amounts, so strata are never banded unasked.
    Strata,
}

impl Purpose {
    pub fn most_classes(self) -> usize {
        match self {
            Self::Attribute => limits::CLASSES,
            Self::Strata => 5_000,
        }
    }
}

fn too_many_classes(name: &str, count: usize, most: usize) -> Problem {
    let (count, most) = (grouped(count as u64), grouped(most as u64));
    Problem::new(format!(
        "“{name}” has {count} classes, over the limit of {most}. Use bands or a coarser column."
    ))
}

impl Grouping {
    pub fn new(
        column: &Rc<Column>,
        settings: &Attribute,
        listed: Listed,
        purpose: Purpose,
        notes: &mut Vec<Note>,
    ) -> Result<Self, Problem> {
        let (name, most) = (&column.name, purpose.most_classes());
        if listed.counts.is_none() && settings.bands.is_empty() && column.is_identifier() {
            return Err(Problem::new(format!(
                "“{name}” looks like an identifier: it has {} different values in {} rows, so it forms no groups. Choose a column such as sex or age.",
                grouped(column.distinct() as u64),
                grouped(column.codes.len() as u64),
            )));
        }
        let people = listed.people_by_code(column);
        let is_amount = column.kind != Kind::Text || !settings.bands.is_empty();
        if is_amount {
            column.require_amounts()?;
        }
        let bands = match settings.bands.is_empty() {
            true if purpose == Purpose::Attribute && is_amount && !column.looks_like_codes() => {
                Bands::usual(column, &people)
            }
            true => None,
            false => Some(Bands::chosen(&settings.bands, column)?),
        };
        let mut grouping = Self::from_codes(column, bands.as_ref(), listed, most)?;
        if let Some(bands) = bands.as_ref().filter(|_| settings.bands.is_empty()) {
            let banded = grouping.classes.iter().filter(|class| !class.is_missing);
            let mut labels: Vec<_> = banded.map(|class| class.label.clone()).collect();
            // A quartile's edge is someone's own amount. The age bands are the same for all files.
            if !is_age(column) && !bands.have_common_edges(column, listed.rows) {
                labels.clear();
            }
            notes.push(Note::DefaultBands { column: name.clone(), labels });
        }
        let is_flag = column.numbers.len() <= 2
            && !is_age(column)
            && column.numbers.iter().all(|n| [0.0, 1.0, 2.0].contains(n));
        let is_coded = is_flag || (bands.is_none() && column.looks_like_codes());
        if is_coded && column.numbers.len() > FEW_VALUES {
            notes.push(Note::CodesAsClasses { column: name.clone() });
        }
        grouping.amounts = (column.kind == Kind::Number && !is_coded)
            .then(|| amounts::indices(&column.numbers, &people));
        grouping.settings = settings.clone();
        grouping.banded = bands.is_some().then(|| column.clone());
        for (into, members) in &settings.merge {
            let mut places: Vec<_> = grouping.find(into).into_iter().collect();
            for member in members {
                match grouping.find(member) {
                    Ok(place) => places.push(place),
                    // A value that the filters removed is in the file, so it needs no note.
                    Err(_) if column.code_of(member).is_some() && bands.is_none() => {}
                    Err(_) => notes.push(values::absent_note(name, member, &column.words)),
                }
            }
            notes.extend(grouping.merge(&places, into));
        }
        for label in &settings.expected {
            if grouping.find(label).is_err() {
                grouping.classes.push(Class::named(label.clone()));
            }
            if grouping.classes.len() > most {
                return Err(too_many_classes(
                    name,
                    settings.expected.len().max(grouping.classes.len()),
                    most,
                ));
            }
        }
        Ok(grouping)
    }

    /// One class for each band, or for each value, that the rows have.
    pub fn from_codes(
        column: &Column,
        bands: Option<&Bands>,
        listed: Listed,
        most: usize,
    ) -> Result<Self, Problem> {
        let band_of_each =
            |bands: &Bands| column.numbers.iter().map(|&it| bands.band_of(it) as u32).collect();
        let band_by_code: Vec<u32> = bands.map(band_of_each).unwrap_or_default();
        let band_labels = bands.map(|bands| bands.labels(column));
        let describe = |key: u32| match (bands.zip(band_labels.as_ref()), key) {
            (_, MISSING) => Class { is_missing: true, ..Class::named(MISSING_CLASS.into()) },
            (Some((bands, labels)), band) => Class {
                end: bands.end(band as usize, column),
                ..Class::named(labels[band as usize].clone())
            },
            (None, code) => {
                let end = End { value: column.label(code), is_included: true };
                Class {
                    end: (column.kind != Kind::Text).then_some(end),
                    ..Class::named(column.label(code))
                }
            }
        };
        Self::collect(
            vec![column.name.clone()],
            listed.classed_by(column, &band_by_code),
            most,
            describe,
        )
    }

    /// The intersection of up to four attributes. That of one is itself.
    pub fn cross(parts: &[&Self], listed: Listed, most: usize) -> Result<Self, Problem> {
        if let [only] = parts {
            return Ok((*only).clone());
        }
        let codes: Vec<_> = parts.iter().map(|part| &part.codes[..]).collect();
        let describe = |key: [u16; 4]| {
            let classes =
                || parts.iter().zip(key).map(|(part, code)| &part.classes[usize::from(code)]);
            let labels: Vec<_> = classes().map(|class| class.label.clone()).collect();
            let is_missing = classes().any(|class| class.is_missing);
            let is_unknown = classes().any(|class| class.is_unknown);
            Class {
                is_missing,
                is_unknown,
                parts: labels.clone(),
                ..Class::named(labels.join(CROSS))
            }
        };
        let columns = parts.iter().flat_map(|part| part.columns.clone()).collect();
        let mut crossed = Self::collect(columns, listed.crossed(&codes), most, describe)?;
        // Where each attribute has a reference of the user's, their crossing is the intersection's.
        let chosen = parts.iter().map(|part| {
            Some(part.classes[part.find(part.settings.reference.as_ref()?).ok()?].label.clone())
        });
        let chosen = chosen.collect::<Option<Vec<_>>>();
        let class = crossed.classes.iter().find(|class| Some(&class.parts) == chosen.as_ref());
        crossed.settings.reference = class.map(|class| class.label.clone());
        Ok(crossed)
    }

    fn collect<Key>(
        columns: Vec<String>,
        Classed { codes, classes }: Classed<Key>,
        most: usize,
        describe: impl Fn(Key) -> Class,
    ) -> Result<Self, Problem> {
        let name = crossed_name(&columns);
        if classes.len() > most {
            return Err(too_many_classes(&name, classes.len(), most));
        }
        let class = |(key, people)| Class { people, ..describe(key) };
        Ok(Self {
            codes,
            classes: classes.into_iter().map(class).collect(),
            reference: 0,
            amounts: None,
            banded: None,
            settings: Attribute::of(&name),
            name,
            columns,
        })
    }

    pub fn find(&self, label: &str) -> Result<usize, Problem> {
        let named = self.classes.iter().position(|class| fold(&class.name) == fold(label));
        named.or_else(|| self.classes.iter().position(|class| class.answers_to(label))).ok_or_else(
            || {
                let labels: Vec<_> =
                    self.classes.iter().map(|class| class.label.as_str()).collect();
                no_such_value(&self.name, label, &labels)
            },
        )
    }

    /// Replaces these classes with one, and says so.
    fn merge(&mut self, places: &[usize], label: &str) -> Option<Note> {
        let &first = places.iter().min()?;
        let members = || {
            self.classes
                .iter()
                .enumerate()
                .filter(|(at, _)| places.contains(at))
                .map(|(_, class)| class)
        };
        let people = members().map(|class| class.people).sum();
        let is_missing = label == MISSING_CLASS || members().all(|class| class.is_missing);
        let mut members: Vec<_> = members().flat_map(Class::originals).collect();
        members.arrange_by_key(|member| fold(member) != fold(label));
        // A class that takes others in must not pass for what it was. A new name is the user's own.
        let keeps_name = !is_missing && fold(&members[0]) == fold(label);
        let shown = if keeps_name { members.join(MERGED) } else { label.into() };
        let note = (members.len() > 1).then(|| Note::ClassesMerged {
            column: self.name.clone(),
            members: members.clone(),
            into: Some(shown.clone()),
        });
        self.classes[first] =
            Class { people, is_missing, members, name: label.into(), ..Class::named(shown) };
        let stays = |at: usize| at == first || !places.contains(&at);
        let new_code = |at: usize| {
            (0..if stays(at) { at } else { first }).filter(|&before| stays(before)).count() as u16
        };
        let recoding: Vec<_> = (0..self.classes.len()).map(new_code).collect();
        self.codes.iter_mut().for_each(|code| *code = recoding[usize::from(*code)]);
        let kept =
            std::mem::take(&mut self.classes).into_iter().enumerate().filter(|(at, _)| stays(*at));
        self.classes = kept.map(|(_, class)| class).collect();
        note
    }

    /// The user's choice, or else the largest known class in `sizes`.
    pub fn choose_reference(&mut self, sizes: &[f64]) -> Result<(), Problem> {
        self.reference = match &self.settings.reference {
            Some(label) => self.find(label)?,
            None => self.largest(|at| sizes[at]),
        };
        Ok(())
    }

    fn largest(&self, size: impl Fn(usize) -> f64) -> usize {
        let standing = |at: usize| (size(at) > 0.0, !self.classes[at].is_unknown, size(at));
        let all = 0..self.classes.len();
        all.reduce(|best, next| if standing(next) > standing(best) { next } else { best })
            .unwrap_or_default()
    }

    /// Rarer classes that look like another spelling of a commoner one, each with that one.
    pub fn lookalikes(&self) -> Vec<[String; 2]> {
        let named = || {
            self.classes
                .iter()
                .enumerate()
                .filter(|(_, class)| !class.is_unknown && !class.is_missing && class.people > 0.0)
                .take(100)
        };
        let are_alike = |rare: &str, common: &str| {
            resembles(rare, common)
                || [WOMEN, MEN]
                    .iter()
                    .any(|words| SEX.is_in(&self.name) && words.is(rare) && words.is(common))
        };
        let pair = |(at, rare): (usize, &Class)| {
            let mut commoner =
                named().filter(|(other, class)| (class.people, *other) > (rare.people, at));
            let (_, common) = commoner.find(|(_, class)| are_alike(&rare.name, &class.name))?;
            Some([rare.name.clone(), common.name.clone()])
        };
        named().filter_map(pair).take(8).collect()
    }
}

pub fn no_such_value(column: &str, value: &str, known: &[&str]) -> Problem {
    let hint = nearest(value, known.iter().copied().take(1_000))
        .map(|near| format!(" Did you mean “{near}”?"));
    let known = if known.is_empty() { "none".into() } else { quoted(known) };
    Problem::new(format!(
        "Column “{column}” has no value “{value}”. Its values are {known}.{}",
        hint.unwrap_or_default()
    ))
}

/// Fails unless one of the values is in the column. With none, the settings are surely mistaken.
pub fn require_any(column: &Column, values: &[String]) -> Result<(), Problem> {
    match values.first().filter(|_| values.iter().all(|value| column.code_of(value).is_none())) {
        None => Ok(()),
        Some(value) => {
            let labels: Vec<_> =
                (0..column.distinct() as u32).map(|code| column.label(code)).collect();
            Err(no_such_value(
                &column.name,
                value,
                &labels.iter().map(String::as_str).collect::<Vec<_>>(),
            ))
        }
    }
}
