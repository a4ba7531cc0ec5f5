//! What the set-up screen says of an audit before it is run.

use crate::base::Topic;
use serde::{Deserialize, Serialize};

/// A piece of the audit's sentence. One with a topic opens the controls that set it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phrase {
    pub text: String,
    pub topic: Option<Topic>,
}

/// One attribute's balance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EarlyWarning {
    pub attribute: String,
    /// The known classes with their people, the largest first.
    pub classes: Vec<(String, f64)>,
    pub unknown: f64,
    pub is_flagged: bool,
    pub text: String,
}
