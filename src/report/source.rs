//! Whose decisions a row is about.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::learn::{Variant, family::Family};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum Model {
    Given,
    Trained(Family),
}

impl Model {
    pub fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Trained(family) => family.name(),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Given => "Given decisions",
            Self::Trained(family) => family.label(),
        }
    }

    fn seed_number(self) -> u64 {
        match self {
            Self::Given => 0,
            Self::Trained(family) => family.traits().seed_number,
        }
    }
}

impl From<Family> for Model {
    fn from(family: Family) -> Self {
        Self::Trained(family)
    }
}

impl From<Model> for &'static str {
    fn from(model: Model) -> Self {
        model.name()
    }
}

impl TryFrom<String> for Model {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if name == Self::Given.name() {
            return Ok(Self::Given);
        }
        name.parse().map(Self::Trained).map_err(|_| format!("there is no model “{name}”"))
    }
}

/// The rows that a figure is about. A saved report writes the whole file as 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "u32", from = "u32")]
pub enum Run {
    WholeFile,
    /// Counted from 1.
    Split(u32),
}

impl Run {
    pub const FIRST: Self = Self::Split(1);

    pub fn is_split(self) -> bool {
        self != Self::WholeFile
    }

    /// True for the one run of an audit that tables about single people cover.
    pub fn is_foremost(self) -> bool {
        matches!(self, Self::WholeFile | Self::FIRST)
    }
}

impl From<u32> for Run {
    fn from(number: u32) -> Self {
        if number == 0 { Self::WholeFile } else { Self::Split(number) }
    }
}

impl From<Run> for u32 {
    fn from(run: Run) -> Self {
        match run {
            Run::WholeFile => 0,
            Run::Split(number) => number,
        }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        u32::from(*self).fmt(out)
    }
}

/// A model and its variant, over all runs.
pub type Decider = (Model, Variant);

pub const GIVEN: Decider = (Model::Given, Variant::Baseline);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Source {
    pub model: Model,
    pub variant: Variant,
    pub run: Run,
}

impl Source {
    pub const GIVEN: Self = Self::of(GIVEN, Run::WholeFile);

    pub const fn of((model, variant): Decider, run: Run) -> Self {
        Self { model, variant, run }
    }

    pub fn decider(self) -> Decider {
        (self.model, self.variant)
    }

    /// Its part in a seed.
    pub fn seed_numbers(self) -> [u64; 3] {
        [self.model.seed_number(), self.variant.seed_number(), u32::from(self.run).into()]
    }
}

pub fn source_label(model: Model, variant: Variant) -> String {
    format!("{}{}", model.label(), if variant == Variant::Smote { " with SMOTE" } else { "" })
}

/// Its name in a link and in a recipe.
pub fn decider_key((model, variant): Decider) -> String {
    format!("{}-{}", model.name(), variant.name())
}
