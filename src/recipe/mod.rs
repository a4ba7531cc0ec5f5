//! The user's settings. Checked against a table, they become a plan.

mod bands;
mod edits;
pub mod features;
pub mod grouping;
pub mod labels;
pub mod merging;
pub mod mitigation;
pub mod plan;
pub mod preview;
mod question;
pub mod rows;
pub mod saved;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    base::{Problem, Scalar},
    learn::{
        Variant,
        family::{Family, Grids, Setting},
    },
    measure::{balance::Index, gaps::Undefined},
    table::ReadOptions,
};
pub use bands::{Edge, End};
pub use question::Question;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub format: u32,
    pub title: Option<String>,
    pub read: ReadOptions,
    pub filters: Vec<Filter>,
    pub protected: Vec<Attribute>,
    /// Columns to cross. Each takes its bands and merges from `protected`, if it is there.
    pub intersections: Vec<Vec<String>>,
    pub outcome: Option<Label>,
    pub decision: Option<Label>,
    pub score: Option<Score>,
    pub positive_is: Option<Desirability>,
    pub count: Option<String>,
    pub within: Option<String>,
    /// The columns to train on and to search for proxies. Empty means every usable one.
    pub features: Vec<String>,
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
    /// Merge classes until every published group has this many people.
    pub smallest_group: Option<u32>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            format: saved::FORMAT,
            title: None,
            read: ReadOptions::default(),
            filters: Vec::new(),
            protected: Vec::new(),
            intersections: Vec::new(),
            outcome: None,
            decision: None,
            score: None,
            positive_is: None,
            count: None,
            within: None,
            features: Vec::new(),
            training: Training::default(),
            mitigation: mitigation::Mitigation::default(),
            seed: 1,
            undefined: Undefined::Omit,
            tolerance: 0.05,
            draws: 1_000,
            indices: ["renyi_10", "renyi_100", "hill_11", "hill_100"].map(String::from).to_vec(),
            risk: Risk::everywhere(0.33),
            explore: true,
            smallest_group: None,
        }
    }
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
    /// New classes, each with the classes that it replaces.
    pub merge: BTreeMap<String, Vec<String>>,
    pub expected: Vec<String>,
    pub reference: Option<String>,
    /// Each class's share of the population, from 0 to 1.
    pub population: BTreeMap<String, f64>,
}

impl Attribute {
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
    pub direction: Direction,
    pub wording: Option<[String; 2]>,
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
    pub fn all_indices(&self) -> Vec<Index> {
        let mut all = Index::CLASSIC.to_vec();
        for index in self.indices.iter().filter_map(|name| Index::parse(name)) {
            if !all.contains(&index) {
                all.push(index);
            }
        }
        all
    }

    /// What can be checked without the data.
    pub fn check(&self) -> Result<(), Problem> {
        let Training { models, variants, runs, folds, repeats, grids, .. } = &self.training;
        let Risk { gini, shannon, simpson, iir, others } = self.risk;
        let shares = || self.protected.iter().map(|attribute| attribute.population.values());
        let rules = [
            (
                (1..=100).contains(runs),
                "The number of runs is out of range: it must be from 1 to 100.",
            ),
            (
                (2..=20).contains(folds),
                "The number of folds is out of range: it must be from 2 to 20.",
            ),
            (
                (1..=10).contains(repeats),
                "The number of repeats is out of range: it must be from 1 to 10.",
            ),
            (
                !models.is_empty() && !variants.is_empty(),
                "Choose at least one model and one variant.",
            ),
            (
                (0.0..=0.5).contains(&self.tolerance),
                "The tolerance is out of range: it must be from 0 to 0.5.",
            ),
            (
                self.draws == 0 || (1_000..=100_000).contains(&self.draws),
                "The number of draws is out of range: it must be from 1,000 to 100,000, or 0 for no tests.",
            ),
            (
                [gini, shannon, simpson, iir, others]
                    .iter()
                    .all(|limit| (0.0..=1.0).contains(limit)),
                "A risk threshold is out of range: it must be from 0 to 1.",
            ),
            (
                self.indices.len() <= 50
                    && self.indices.iter().all(|name| Index::parse(name).is_some()),
                "Extra indices are named like renyi_2 or hill_0.5, and there may be 50.",
            ),
            (
                self.protected.len() + self.intersections.len() <= 50,
                "An audit takes at most 50 attributes and intersections.",
            ),
            (
                self.intersections.iter().all(|columns| (2..=4).contains(&columns.len())),
                "An intersection crosses from 2 to 4 columns.",
            ),
            (
                shares().flatten().all(|share| (0.0..=1.0).contains(share))
                    && shares().all(|shares| shares.sum::<f64>() <= 1.01),
                "An attribute's population shares must add up to at most 100%.",
            ),
            (
                self.score.iter().flat_map(|score| score.threshold).all(f64::is_finite),
                "The score's threshold must be a number.",
            ),
            (
                self.count.is_none() || self.question() != Question::Models,
                "Models cannot be trained on a table of counts. Name a decision or score column, or leave out the count.",
            ),
        ];
        match rules.into_iter().find(|(holds, _)| !holds) {
            Some((_, message)) => Err(Problem::new(message)),
            None => grids.check().and_then(|()| self.mitigation.check()),
        }
    }
}
