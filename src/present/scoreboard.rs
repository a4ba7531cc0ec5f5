//! Groups against questions: who is worse off on what, at a glance.

use serde::{Deserialize, Serialize};

use super::{standing::Standing, target::Target};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    pub questions: Vec<String>,
    pub attributes: Vec<Standings>,
    /// What each shape means.
    pub key: Vec<(Standing, String)>,
}

/// One attribute's groups.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    pub title: String,
    /// Each with a cell for each question.
    pub groups: Vec<(String, Vec<Cell>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub standing: Standing,
    /// Whom it is against: "than A".
    pub against: String,
    /// The standing in full, with the rates behind it.
    pub hint: String,
    pub link: Target,
}

impl Scoreboard {
    pub const TITLE: &str = "Where each group stands";
}
