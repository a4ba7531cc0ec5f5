//! What the current settings would do.

use serde::{Deserialize, Serialize};

use crate::{
    base::{Problem, Remedy},
    exchange::outline::{EarlyWarning, Phrase},
    recipe::{
        class::Class,
        preview::{AbsentColumn, Profile},
    },
};

/// The effect of the current settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// The recipe's columns, over all rows.
    pub columns: Vec<Profile>,
    pub sentence: Vec<Phrase>,
    pub warnings: Vec<EarlyWarning>,
    pub problem: Option<Problem>,
    pub absent: Vec<AbsentColumn>,
    pub offers: Vec<Remedy>,
    pub notes: Vec<String>,
    pub rows_used: Option<u32>,
    pub features: Vec<String>,
    /// Each attribute's classes, after bands and merges.
    pub classes: Vec<(String, Vec<Class>)>,
    /// Estimated seconds on one core, for the settings and for a quick look.
    pub seconds: [f64; 2],
}
