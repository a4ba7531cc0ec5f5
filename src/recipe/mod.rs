//! The user's settings. Checked against a table, they become a plan.

#[cfg(feature = "engine")]
pub mod absent;
pub mod amount;
#[cfg(feature = "engine")]
mod bands;
pub mod categories;
mod check;
pub mod class;
pub mod columns;
pub mod comparing;
mod edge;
mod edits;
#[cfg(feature = "engine")]
pub mod features;
mod filter;
pub mod format;
#[cfg(feature = "engine")]
pub mod grouping;
mod job_defaults;
pub mod jobs;
#[cfg(feature = "engine")]
pub mod labels;
pub mod mitigation;
pub mod modelling;
#[cfg(feature = "engine")]
pub mod naming;
#[cfg(feature = "engine")]
pub mod plan;
pub mod presentation;
pub mod preview;
#[cfg(feature = "engine")]
mod profiling;
mod question;
#[cfg(feature = "engine")]
pub mod repeats;
pub mod role;
mod roles;
#[cfg(feature = "engine")]
pub mod rows;
#[cfg(feature = "engine")]
pub mod saved;
mod shapes;
mod suggestions;
#[cfg(feature = "engine")]
pub mod threshold;
#[cfg(feature = "engine")]
mod totals;
mod truth;
#[cfg(feature = "engine")]
mod unknown;
#[cfg(feature = "engine")]
mod values;

use std::collections::BTreeMap;

use columns::Columns;
pub use edge::{Edge, End};
pub use question::Question;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use crate::{
    base::{Confirmed, Scalar},
    learn::{
        Variant,
        family::{Family, Grids, Setting},
    },
    measure::{
        balance::Index,
        gaps::{Measure, Undefined},
    },
    table::ReadOptions,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub format: u32,
    pub title: Option<String>,
    /// It brings its own defaults, wording and sections.
    pub job: Option<jobs::Job>,
    pub read: ReadOptions,
    pub filters: Vec<Filter>,
    pub protected: Vec<Attribute>,
    /// Columns to cross. Each takes its bands and merges from `protected`, if it is there.
    pub intersections: Vec<Vec<String>>,
    pub probabilities: Vec<modelling::Probabilities>,
    pub outcome: Option<Label>,
    pub decision: Option<Label>,
    pub score: Option<Score>,
    pub amount: Option<amount::Amount>,
    pub prediction: Option<modelling::Prediction>,
    pub stages: Option<comparing::Stages>,
    pub positive_is: Option<Desirability>,
    /// Controls: the columns that may properly matter.
    pub adjust: Vec<String>,
    /// The controls that enter as straight lines. Other numbers take the form that fits best.
    pub linear: Vec<String>,

    pub period: Option<comparing::Period>,
    pub rivals: Vec<comparing::Rival>,
    pub alternatives: Option<comparing::Alternatives>,
    pub count: Option<String>,
    /// A survey weight.
    pub weight: Option<String>,
    /// Who each row is.
    pub person: Option<String>,
    /// Names the rows in downloads about single people.
    pub id: Option<String>,
    /// For the table of ages that goes with a layoff.
    pub job_title: Option<String>,
    /// Keep one row for each person, in place of allowing for the others.
    pub one_row_each: Option<Kept>,
    pub design: modelling::Design,
    /// The columns whose crossing forms the strata.
    pub within: Columns,
    /// In every attribute: answers that count as unknown beside the usual ones, and those that do not after all.
    pub unknown: Vec<String>,
    pub known: Vec<String>,
    /// The doubts about the file's meaning that the user has answered with "it is as it seems".
    pub confirmed: Vec<Confirmed>,
    /// Outcomes were seen only after this decision. The others count as unknown.
    pub outcome_seen: Option<Seen>,
    pub main: Option<MainQuestion>,

    /// The columns to train on and to search for proxies. Empty means every usable one.
    pub features: Vec<String>,
    /// Columns that are no features, though they have no other part.
    pub not_features: Vec<String>,
    pub training: Training,
    pub mitigation: mitigation::Mitigation,
    pub seed: u64,
    pub undefined: Undefined,
    pub tolerance: f64,
    /// Shuffles behind each chance level. With 0, gaps are given without tests.
    pub draws: u32,
    /// Rényi and Hill orders to report beside the four classic indices.
    pub indices: Vec<String>,
    pub risk: Risk,
    /// Search the other columns for proxies and hidden subgroups.
    pub explore: bool,
    /// Try each finding in the other ways that an opposing expert would.
    pub checks: bool,
    /// Saved reports hide groups with fewer people than this.
    pub smallest_group: Option<u32>,
    pub report: presentation::Presentation,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            format: format::FORMAT,
            title: None,
            job: None,
            read: ReadOptions::default(),
            filters: Vec::new(),
            protected: Vec::new(),
            intersections: Vec::new(),
            probabilities: Vec::new(),
            prediction: None,
            design: modelling::Design::default(),
            outcome: None,
            decision: None,
            score: None,
            amount: None,
            stages: None,
            positive_is: None,
            adjust: Vec::new(),
            linear: Vec::new(),

            period: None,
            rivals: Vec::new(),
            alternatives: None,
            count: None,
            weight: None,
            person: None,
            id: None,
            job_title: None,
            one_row_each: None,
            within: Columns::default(),
            unknown: Vec::new(),
            known: Vec::new(),
            confirmed: Vec::new(),
            outcome_seen: None,
            main: None,
            features: Vec::new(),
            not_features: Vec::new(),
            training: Training::default(),
            mitigation: mitigation::Mitigation::default(),
            seed: 1,
            undefined: Undefined::Omit,
            tolerance: 0.05,
            draws: 1_000,
            indices: ["renyi_10", "renyi_100", "hill_11", "hill_100"].map(String::from).to_vec(),
            risk: Risk::everywhere(0.33),
            explore: true,
            checks: true,
            smallest_group: None,
            report: presentation::Presentation::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kept {
    First,
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Seen {
    Selected,
    NotSelected,
}

/// Named before the run, it takes half of the 5%.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MainQuestion {
    pub attribute: String,
    pub measure: Measure,
}

/// A row stays if it meets every part that is set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    pub column: String,
    pub keep: Vec<String>,
    pub drop: Vec<String>,
    pub at_least: Option<Scalar>,
    pub at_most: Option<Scalar>,
    pub drop_missing: bool,
}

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

/// Turns a column into positive and negative, by a cut-off or by its values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Label {
    pub column: String,
    pub above: Option<Scalar>,
    pub below: Option<Scalar>,
    /// The cut-off itself is positive.
    pub inclusive: bool,
    pub positive: Vec<String>,
    pub negative: Vec<String>,
    pub left_out: Vec<String>,
    /// How findings end "people who…" for a positive and for a negative.
    pub wording: Option<[String; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Score {
    pub column: String,
    pub threshold: Option<f64>,
    /// The threshold itself is positive.
    pub inclusive: bool,
    /// In place of a threshold: the share of people who are positive.
    pub top: Option<f64>,
    pub direction: Direction,
    /// Whether it is the chance of a positive outcome. Without it, its range and its mean decide.
    pub probability: Option<bool>,
    pub wording: Option<[String; 2]>,
}

impl Score {
    pub fn decides(&self) -> bool {
        self.threshold.is_some() || self.top.is_some()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    #[default]
    High,
    Low,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Desirability {
    Good,
    Bad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tuning {
    Full,
    None,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Training {
    /// Without it, an outcome by itself is only a dataset's label, to be compared between groups.
    pub wanted: bool,
    pub models: Vec<Family>,
    pub variants: Vec<Variant>,
    pub runs: u32,
    pub tuning: Tuning,
    pub folds: u32,
    pub repeats: u32,
    pub grids: Grids,
    pub exact_kernel: bool,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            wanted: true,
            models: Family::THESIS.to_vec(),
            variants: Variant::ALL.to_vec(),
            runs: 5,
            tuning: Tuning::Full,
            folds: 5,
            repeats: 1,
            grids: Grids::default(),
            exact_kernel: false,
        }
    }
}

impl Training {
    /// The settings that a model is fitted with: its grid, or else the one usual setting.
    pub fn settings(&self, family: Family) -> Vec<Setting> {
        match self.tuning {
            Tuning::Full => self.grids.settings(family),
            Tuning::None => vec![Setting::untuned(family)],
        }
    }
}

/// An index under its threshold flags higher risk.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Risk {
    pub gini: f64,
    pub shannon: f64,
    pub simpson: f64,
    pub iir: f64,
    /// For the Rényi and Hill indices.
    pub others: f64,
}

impl Risk {
    pub const DATA_BRIEF: Self =
        Self { gini: 0.40, shannon: 0.50, simpson: 0.30, iir: 0.15, others: 0.33 };

    pub fn everywhere(limit: f64) -> Self {
        Self { gini: limit, shannon: limit, simpson: limit, iir: limit, others: limit }
    }

    pub fn threshold(&self, index: Index) -> f64 {
        match index {
            Index::Gini => self.gini,
            Index::Shannon => self.shannon,
            Index::Simpson => self.simpson,
            Index::Iir => self.iir,
            Index::Renyi(_) | Index::Hill(_) => self.others,
        }
    }
}

impl Recipe {
    /// True if the user chose this attribute's reference or, for an intersection, that of each part.
    pub fn names_reference(&self, attribute: &str) -> bool {
        let is_chosen = |column: &str| self.attribute(column).reference.is_some();
        let crossed =
            self.intersections.iter().find(|crossed| columns::crossed_name(crossed) == attribute);
        crossed
            .map_or_else(|| is_chosen(attribute), |columns| columns.iter().all(|it| is_chosen(it)))
    }

    /// −1 for a rival that runs the other way from the audited score.
    pub fn sign_of(&self, rival: &comparing::Rival) -> f64 {
        if self.score.iter().all(|score| rival.direction.is_none_or(|own| own == score.direction)) {
            1.0
        } else {
            -1.0
        }
    }

    pub fn all_indices(&self) -> Vec<Index> {
        let mut all = Index::CLASSIC.to_vec();
        for index in self.indices.iter().filter_map(|name| Index::parse(name)) {
            if !all.contains(&index) {
                all.push(index);
            }
        }
        all
    }
}
