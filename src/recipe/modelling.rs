//! Settings for predictions, groups that are known only as probabilities, and how the rows were drawn.

use serde::{Deserialize, Serialize};

/// A predicted number, or one of several classes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prediction {
    pub column: String,
    pub actual: String,
    /// The classes from the lowest, where their names do not say.
    pub order: Vec<String>,
}

/// An attribute whose classes are these columns, which hold each row's chance of being in them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Probabilities {
    pub attribute: String,
    pub columns: Vec<String>,
    pub reference: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    /// Rows that are one case, shown once for each group.
    pub pair: Option<String>,
    pub survey_strata: Option<String>,
    pub survey_clusters: Option<String>,
}

impl Design {
    pub fn slots(&mut self) -> [&mut Option<String>; 3] {
        [&mut self.pair, &mut self.survey_strata, &mut self.survey_clusters]
    }

    pub fn is_survey(&self) -> bool {
        self.survey_strata.is_some() || self.survey_clusters.is_some()
    }

    pub fn is_set(&self) -> bool {
        self.pair.is_some() || self.is_survey()
    }
}
