//! How a protected column is cut into classes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Edge, categories};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attribute {
    pub column: String,
    pub bands: Vec<Edge>,
    /// At each of these, the people are also cut in two.
    pub cuts: Vec<f64>,
    /// Each class's category under Local Law 144, where its name does not say.
    pub categories: BTreeMap<String, categories::Category>,
    /// New classes, each with the classes that it replaces.
    pub merge: BTreeMap<String, Vec<String>>,
    pub expected: Vec<String>,
    /// As the recipe's own lists, which these overrule.
    pub unknown: Vec<String>,
    pub known: Vec<String>,
    pub reference: Option<String>,
    /// Each class's share of the population, from 0 to 1, or else its head count there.
    pub population: BTreeMap<String, f64>,
}

impl Attribute {
    pub fn has_head_counts(&self) -> bool {
        self.population.values().any(|&size| size > 1.0)
    }

    /// Sets new bands, and lets go of what named the old classes.
    pub fn recut(&mut self, bands: Vec<Edge>) {
        *self = Self { bands, ..Self::of(&self.column) };
    }

    /// Gives a class another name. One that the user has named before keeps its members.
    pub fn rename(&mut self, class: &str, name: &str) {
        let members = self.merge.remove(class).unwrap_or_else(|| vec![class.into()]);
        if members != [name] {
            self.merge.entry(name.into()).or_default().extend(members);
        }
        for named in self
            .reference
            .iter_mut()
            .chain(&mut self.unknown)
            .chain(&mut self.known)
            .filter(|it| *it == class)
        {
            *named = name.into();
        }
        if let Some(share) = self.population.remove(class) {
            self.population.insert(name.into(), share);
        }
    }

    pub fn of(column: &str) -> Self {
        Self { column: column.into(), ..Self::default() }
    }
}
