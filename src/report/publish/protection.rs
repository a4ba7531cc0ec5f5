//! What a published copy may show of each class. It names small classes, so it never enters that copy.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    base::{
        Discretion,
        ids::{AttributeId, ClassId, StratumId},
        text::{fold, words},
    },
    report::rows::Withheld,
};

pub struct Protection {
    pub discretion: Discretion,
    pub attributes: Vec<ProtectedAttribute>,
    pub mode: Mode,
    pub strata: Vec<String>,
    /// The size of the largest audited amount, in each stratum and over all. It is the same for every
    /// class, so that no unit of rounding tells whose it is.
    pub largest: BTreeMap<Option<StratumId>, f64>,
    pub largest_bonus: f64,
}

pub enum Mode {
    /// Hiding some cells protects everyone, so the others are exact.
    Exact {
        /// The cells whose decisions may be shown.
        open_strata: BTreeSet<(AttributeId, ClassId, StratumId)>,
        /// Everyone's errors together would give a hidden group's away.
        hides_overall_errors: bool,
    },
    /// Counts are multiples of this.
    Rounded(u32),
}

pub struct ProtectedAttribute {
    pub name: String,
    pub classes: Vec<ProtectedClass>,
}

pub struct ProtectedClass {
    pub label: String,
    /// The label and the parts, without any small class that was merged into them.
    pub published: (String, Vec<String>),
    pub withheld: Option<Withheld>,
}

impl ProtectedClass {
    pub fn is_named(&self) -> bool {
        self.withheld != Some(Withheld::Small)
    }

    pub fn has_figures(&self) -> bool {
        matches!(self.withheld, None | Some(Withheld::Outcomes))
    }
}

impl Protection {
    pub fn size(&self) -> f64 {
        self.discretion.size.into()
    }

    pub fn largest_amount(&self, stratum: Option<StratumId>) -> f64 {
        self.largest.get(&stratum).copied().unwrap_or_default()
    }

    pub fn rounded_to(&self) -> Option<u32> {
        match self.mode {
            Mode::Exact { .. } => None,
            Mode::Rounded(base) => Some(base),
        }
    }

    /// None for a side that is no class of the file.
    pub fn class(&self, attribute: AttributeId, class: ClassId) -> Option<&ProtectedClass> {
        self.attributes[attribute.0].classes.get(class.0)
    }

    fn classes_of(&self, attribute: &str) -> impl Iterator<Item = &ProtectedClass> {
        self.attributes.iter().filter(move |it| it.name == attribute).flat_map(|it| &it.classes)
    }

    /// A class whose figures may be shown.
    pub fn shown(&self, attribute: &str, label: &str) -> Option<&ProtectedClass> {
        self.classes_of(attribute).find(|it| it.label == label && it.has_figures())
    }

    /// Rewrites a label for the copy. False if its row must go.
    pub fn relabel(&self, attribute: &str, label: &mut String) -> bool {
        self.shown(attribute, label).map(|class| label.clone_from(&class.published.0)).is_some()
    }

    /// False if a figure over all of an attribute's classes would tell of a hidden one.
    pub fn is_whole(&self, attribute: &str, needs_outcomes: bool) -> bool {
        self.classes_of(attribute)
            .all(|it| if needs_outcomes { it.withheld.is_none() } else { it.has_figures() })
    }

    /// Each class of which something is withheld.
    pub fn withheld(&self) -> impl Iterator<Item = (&str, &ProtectedClass, Withheld)> {
        let all = self.attributes.iter().flat_map(|attribute| {
            attribute.classes.iter().map(|class| (attribute.name.as_str(), class))
        });
        all.filter_map(|(attribute, class)| Some((attribute, class, class.withheld?)))
    }

    /// True if a user's own text names a small class.
    pub fn is_named_in(&self, text: &str) -> bool {
        let text = words(&fold(text));
        let small = self
            .withheld()
            .filter(|(_, class, _)| !class.is_named() && !self.discretion.shows(&class.label));
        small
            .map(|(_, class, _)| words(&fold(&class.label)))
            .any(|name| !name.is_empty() && text.windows(name.len()).any(|part| part == name))
    }
}
