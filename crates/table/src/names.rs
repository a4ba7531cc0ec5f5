//! Column names: shown so that each is distinct, and matched loosely.

use std::collections::{BTreeMap, BTreeSet};

use super::label;
use crate::base::{
    Note, Problem, Remedy,
    text::{nearest, quoted},
};

#[derive(Clone)]
pub struct Names {
    pub shown: Vec<String>,
    shown_keys: BTreeMap<String, usize>,
    header_keys: Vec<String>,
    renamed: Vec<String>,
    /// How many columns also answer to their number, as they do in a file without a header.
    numbered: usize,
}

/// For each column, the first one whose name matches its own.
pub fn first_namesakes(header: &[String]) -> Vec<usize> {
    let mut firsts = BTreeMap::new();
    let first = |(index, name): (usize, &String)| match name.is_empty() {
        true => index,
        false => *firsts.entry(label::key(name)).or_insert(index),
    };
    header.iter().enumerate().map(first).collect()
}

impl Names {
    pub fn new(header: &[String], same_as_namesake: &[bool], has_header: bool) -> Self {
        let firsts = first_namesakes(header);
        let header_keys: Vec<_> = header.iter().map(|name| label::key(name)).collect();
        let mut taken: BTreeSet<_> = header_keys.iter().cloned().collect();
        let (mut shown, mut renamed) = (Vec::new(), Vec::new());
        for (index, name) in header.iter().enumerate() {
            let mut copies = (index + 1..header.len()).filter(|&other| firsts[other] == index);
            let keeps_name = firsts[index] == index && copies.all(|other| same_as_namesake[other]);
            if keeps_name && !name.is_empty() {
                shown.push(label::shown(name));
                continue;
            }
            let place = firsts[..=index].iter().filter(|&&first| first == firsts[index]).count();
            let mut distinct = match name.is_empty() {
                true => format!("column {}", index + 1),
                false => format!("{} ({place})", label::shown(name)),
            };
            while !taken.insert(label::key(&distinct)) {
                distinct.push('′');
            }
            if !name.is_empty() {
                renamed.push(distinct.clone());
            }
            shown.push(distinct);
        }
        let shown_keys = shown.iter().map(|name| label::key(name)).zip(0..).collect();
        let numbered = if has_header { 0 } else { header.len() };
        Self { shown, shown_keys, header_keys, renamed, numbered }
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.position(name).is_some() || self.header_keys.contains(&label::key(name))
    }

    pub fn unused(&self, mut name: String) -> String {
        while self.is_taken(&name) {
            name.push('′');
        }
        label::shown(&name)
    }

    /// The name must not be taken.
    pub fn push(&mut self, name: &str) {
        self.shown_keys.insert(label::key(name), self.shown.len());
        self.header_keys.push(label::key(name));
        self.shown.push(label::shown(name));
    }

    pub fn note(&self) -> Option<Note> {
        (!self.renamed.is_empty()).then(|| Note::NamesNumbered { columns: self.renamed.clone() })
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let key = label::key(name);
        let by_number = || {
            let number = key.trim_start_matches("column").trim_start_matches([' ', '_']);
            let index = number.parse::<usize>().ok()?.checked_sub(1)?;
            (index < self.numbered).then_some(index)
        };
        self.shown_keys.get(&key).copied().or_else(by_number)
    }

    pub fn find(&self, name: &str) -> Result<usize, Problem> {
        if let Some(index) = self.position(name) {
            return Ok(index);
        }
        let key = label::key(name);
        let use_column = |problem: Problem, column: &str| {
            problem.offer(Remedy::UseColumn { instead_of: name.into(), column: column.into() })
        };
        let fitting = self.shown.iter().zip(&self.header_keys);
        let fitting: Vec<_> = fitting
            .filter(|(_, header)| **header == key && !key.is_empty())
            .map(|(shown, _)| shown.as_str())
            .collect();
        if !fitting.is_empty() {
            let message = format!(
                "The name “{name}” is ambiguous: it fits columns with different contents. Name one of {}.",
                quoted(&fitting)
            );
            return Err(fitting.into_iter().take(8).fold(Problem::new(message), use_column));
        }
        Err(match nearest(name, self.shown.iter().map(String::as_str)) {
            Some(near) => use_column(
                Problem::new(format!("The file has no column “{name}”. Did you mean “{near}”?")),
                near,
            ),
            None => Problem::new(format!(
                "The file has no column “{name}”. Its columns are {}.",
                quoted(&self.shown)
            )),
        })
    }
}
