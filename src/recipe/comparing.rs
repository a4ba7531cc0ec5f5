//! Settings for comparing stages, periods, rival scores and alternative models.

use serde::{Deserialize, Serialize};

use super::Direction;

/// Decisions in order. The audited decision is to pass them all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stages {
    /// One for each stage or, with an order, the one that holds the furthest stage reached.
    pub columns: Vec<String>,
    /// That column's values, from the first stage to the last.
    pub order: Vec<String>,
    /// Values, in any of the columns. With an order, those passed lie beyond its end.
    pub passed: Vec<String>,
    pub failed: Vec<String>,
    pub left_out: Vec<String>,
    /// The stage that an automated tool decides, for Local Law 144. Without it, the first.
    pub automated: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Period {
    pub column: String,
    /// For dates. Without it, their span decides.
    pub by: Option<PeriodLength>,
    /// For labels: all of them, from the first to the last.
    pub order: Vec<String>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum PeriodLength {
    Month,
    Quarter,
    Year,
}

/// Another score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rival {
    pub column: String,
    /// Without one, it is cut as the audited score is.
    pub threshold: Option<f64>,
    /// Without one, it runs the audited score's way.
    pub direction: Option<Direction>,
}

/// The search for less discriminatory alternatives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Alternatives {
    /// The AUC that the user would give up.
    pub accepted_loss: f64,
    /// The share that every candidate accepts. Without it, the share that is accepted now.
    pub acceptance: Option<f64>,
}

impl Default for Alternatives {
    fn default() -> Self {
        Self { accepted_loss: 0.01, acceptance: None }
    }
}
