//! Column names: shown so that each is distinct, and matched loosely.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{
    Problem, Remedy,
    text::{fold, nearest, quoted, tidy},
};

pub struct Names {
    pub shown: Vec<String>,
    shown_keys: BTreeMap<String, usize>,
    header_keys: Vec<String>,
    renamed: Vec<String>,
}

/// For each column, the first one whose name matches its own.
pub fn first_namesakes(header: &[String]) -> Vec<usize> {
    let mut firsts = BTreeMap::new();
    let first = |(index, name): (usize, &String)| match name.is_empty() {
        true => index,
        false => *firsts.entry(fold(name)).or_insert(index),
    };
    header.iter().enumerate().map(first).collect()
}

impl Names {
    pub fn new(header: &[String], same_as_namesake: &[bool]) -> Self {
        let firsts = first_namesakes(header);
        let header_keys: Vec<_> = header.iter().map(|name| fold(name)).collect();
        let mut taken: BTreeSet<_> = header_keys.iter().cloned().collect();
        let (mut shown, mut renamed) = (Vec::new(), Vec::new());
        for (index, name) in header.iter().enumerate() {
            let mut copies = (index + 1..header.len()).filter(|&other| firsts[other] == index);
            let keeps_name = firsts[index] == index && copies.all(|other| same_as_namesake[other]);
            if keeps_name && !name.is_empty() {
                shown.push(tidy(name));
                continue;
            }
            let place = firsts[..=index].iter().filter(|&&first| first == firsts[index]).count();
            let mut label = match name.is_empty() {
                true => format!("column {}", index + 1),
                false => format!("{} ({place})", tidy(name)),
            };
            while !taken.insert(fold(&label)) {
                label.push('′');
            }
            if !name.is_empty() {
                renamed.push(label.clone());
            }
            shown.push(label);
        }
        let shown_keys = shown.iter().map(|name| fold(name)).zip(0..).collect();
        Self { shown, shown_keys, header_keys, renamed }
    }

    pub fn note(&self) -> Option<String> {
        (!self.renamed.is_empty()).then(|| {
            format!("The header repeats names, so these are numbered: {}.", quoted(&self.renamed))
        })
    }

    pub fn position(&self, name: &str, has_header: bool) -> Option<usize> {
        let key = fold(name);
        let by_number = || {
            let number = key.trim_start_matches("column").trim_start_matches([' ', '_']);
            let index = number.parse::<usize>().ok()?.checked_sub(1)?;
            (!has_header && index < self.shown.len()).then_some(index)
        };
        self.shown_keys.get(&key).copied().or_else(by_number)
    }

    pub fn find(&self, name: &str, has_header: bool) -> Result<usize, Problem> {
        if let Some(index) = self.position(name, has_header) {
            return Ok(index);
        }
        let key = fold(name);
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
