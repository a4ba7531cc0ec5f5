//! Which models are trained, and how.

use serde::{Deserialize, Serialize};

use crate::learn::{
    Variant,
    family::{Family, Grids, Setting},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tuning {
    Full,
    None,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Training {
    /// Without it, an outcome by itself is only a dataset's label, to be compared between groups.
    pub wanted: bool,
    pub models: Vec<Family>,
    pub variants: Vec<Variant>,
    pub runs: u32,
    pub tuning: Tuning,
    pub folds: u32,
    pub repeats: u32,
    pub grids: Grids,
    pub exact_kernel: bool,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            wanted: true,
            models: Family::THESIS.to_vec(),
            variants: Variant::ALL.to_vec(),
            runs: 5,
            tuning: Tuning::Full,
            folds: 5,
            repeats: 1,
            grids: Grids::default(),
            exact_kernel: false,
        }
    }
}

impl Training {
    /// The settings that a model is fitted with: its grid, or else the one usual setting.
    pub fn settings(&self, family: Family) -> Vec<Setting> {
        match self.tuning {
            Tuning::Full => self.grids.settings(family),
            Tuning::None => vec![Setting::untuned(family)],
        }
    }
}
