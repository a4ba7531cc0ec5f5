//! What the user came to do. Each job is one file: the roles that it asks for, its defaults and its sections.

mod dataset;
mod hiring;
mod layoffs;
mod lending;
mod model;
mod pay;
pub mod terms;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use self::terms::Terms;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Job {
    Hiring,
    Pay,
    Layoffs,
    Lending,
    Model,
    Dataset,
}

impl Job {
    pub fn terms(self) -> &'static Terms {
        match self {
            Self::Hiring => &hiring::TERMS,
            Self::Pay => &pay::TERMS,
            Self::Layoffs => &layoffs::TERMS,
            Self::Lending => &lending::TERMS,
            Self::Model => &model::TERMS,
            Self::Dataset => &dataset::TERMS,
        }
    }
}
