//! One class of people.

use serde::{Deserialize, Serialize};

use super::edge::End;
use crate::base::text::fold;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub label: String,
    /// What a recipe calls it. After a merge, the label says more.
    pub name: String,
    /// Its class in each of the attribute's columns.
    pub parts: Vec<String>,
    /// The classes that were merged into it.
    pub members: Vec<String>,
    /// Where it ends, in a column of numbers or dates.
    pub end: Option<End>,
    /// People in the whole file after filters.
    pub people: f64,
    pub is_missing: bool,
    /// Missing, or an answer that declines or does not know.
    pub is_unknown: bool,
}

impl Class {
    pub fn named(label: String) -> Self {
        Self { parts: vec![label.clone()], name: label.clone(), label, ..Self::default() }
    }

    /// The classes of the file that it stands for.
    pub fn originals(&self) -> Vec<String> {
        if self.members.is_empty() { vec![self.name.clone()] } else { self.members.clone() }
    }

    pub fn answers_to(&self, value: &str) -> bool {
        [&self.name, &self.label]
            .into_iter()
            .chain(&self.members)
            .any(|own| fold(own) == fold(value))
    }
}

/// A class's place when the known ones come first, from the largest. `all` says of each whether it is unknown, and its people.
pub fn rank_by_size(all: impl Iterator<Item = (bool, f64)> + Clone, own: usize) -> usize {
    let order = |(place, (is_unknown, people)): (usize, (bool, f64))| (is_unknown, -people, place);
    let own = all.clone().enumerate().nth(own).map(order);
    all.enumerate().filter(|&other| Some(order(other)) < own).count()
}
