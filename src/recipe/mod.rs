//! The user's settings. Checked against a table, they become a plan.

#[cfg(feature = "engine")]
pub mod absent;
pub mod amount;
mod attribute;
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
mod positive;
pub mod presentation;
pub mod preview;
#[cfg(feature = "engine")]
mod profiling;
mod question;
#[cfg(feature = "engine")]
pub mod repeats;
mod risk;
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
mod training;
mod truth;
#[cfg(feature = "engine")]
mod unknown;
#[cfg(feature = "engine")]
mod values;

pub use attribute::Attribute;
pub use filter::Filter;
pub use positive::{Desirability, Direction, Label, Score};
pub use risk::Risk;
pub use training::{Training, Tuning};

use columns::Columns;
pub use edge::{Edge, End};
pub use question::Question;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use crate::{
    base::Confirmed,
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
