//! What a study is asked, and the tables that it gives.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::learn::{Variant, family::Family};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    #[default]
    All,
    Base,
    Extensive,
    /// Each is “Dataset: attribute”, or an attribute's or a dataset's name alone.
    Chosen(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub scope: Scope,
    pub models: Vec<Family>,
    pub variants: Vec<Variant>,
    /// Datasets with given decisions join every model's attributes.
    pub given: bool,
    /// An index under it means higher risk.
    pub threshold: f64,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scope: Scope::All,
            models: Family::THESIS.to_vec(),
            variants: Variant::ALL.to_vec(),
            given: true,
            threshold: 0.33,
            seed: 1,
        }
    }
}

#[derive(Clone, Copy, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum StudyTable {
    Datasets,
    Quality,
    Balance,
    Gaps,
    MeanGaps,
    Boxes,
    BoxesByClasses,
    Correlations,
    CorrelationsByClasses,
    CorrelationsByOrder,
    Placements,
}
