//! The thresholds of the early warning.

use serde::{Deserialize, Serialize};

use crate::measure::balance::Index;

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
