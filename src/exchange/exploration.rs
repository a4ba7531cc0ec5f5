//! The threshold explorer's figures, which the page looks up as a threshold is dragged.

use serde::{Deserialize, Serialize};

use crate::mitigate::{
    curve::{EVERYONE, NO_ONE, People},
    policy::{Lottery, Rule},
};

/// The largest groups get a chart and a handle, one for each colour. The rest follow the rule.
pub const MOVABLE_GROUPS: usize = 8;

/// What stays the same while a rule, a break-even or a threshold changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub attribute: String,
    pub attributes: Vec<String>,
    /// The lowest merit in each bin, from the best bin down.
    pub bars: Vec<f64>,
    /// A score times this is its merit.
    pub sign: f64,
    pub has_scores: bool,
    pub has_decisions: bool,
    /// The lowest merit that the audited decisions accept, where they are one cut-off on the score.
    pub own_bar: Option<f64>,
    /// The scores are a trained model's, on test rows of the first run.
    pub is_trained: bool,
    pub assumes_positive_is_good: bool,
    /// How to end "people who…" for the favourable decision, the good outcome and the bad one.
    pub wording: [String; 3],
}

/// What a policy does to one group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub lottery: Lottery,
    pub accepted: People,
    pub by_lot: f64,
    pub gained: f64,
    pub lost: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub colour: usize,
    pub everyone: People,
    pub solved: Standing,
    /// With no bin accepted, with the best one, and so on. Empty for a group that cannot be moved.
    pub steps: Vec<Standing>,
    pub roc: Vec<People>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exploration {
    pub scene: Scene,
    /// None for the audited cut-off.
    pub rule: Option<Rule>,
    pub break_even: f64,
    pub tolerance: f64,
    pub most_profit: f64,
    /// The groups that have people, largest first.
    pub groups: Vec<Group>,
}

/// Who gets the favourable decision, by their score and the threshold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Accepts {
    #[default]
    #[serde(rename = "no one")]
    #[strum(to_string = "no one")]
    NoOne,
    #[serde(rename = "everyone")]
    #[strum(to_string = "everyone")]
    Everyone,
    #[serde(rename = "at least")]
    #[strum(to_string = "at least")]
    AtLeast,
    #[serde(rename = "at most")]
    #[strum(to_string = "at most")]
    AtMost,
}

/// Whom a bar accepts, and the score at which.
pub fn in_words(bar: f64, sign: f64) -> (Accepts, Option<f64>) {
    match bar {
        NO_ONE => (Accepts::NoOne, None),
        EVERYONE => (Accepts::Everyone, None),
        _ => (if sign > 0.0 { Accepts::AtLeast } else { Accepts::AtMost }, Some(sign * bar + 0.0)),
    }
}
