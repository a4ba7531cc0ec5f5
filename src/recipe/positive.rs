//! What counts as positive, and whether that is good for the person.

use serde::{Deserialize, Serialize};

use crate::base::Scalar;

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
