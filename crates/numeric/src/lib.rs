//! The numeric loops, which are compiled for speed: measures, classifiers and mitigations.

pub mod learn;
pub mod measure;
pub mod mitigate;

use evenhand_base as base;
