//! A link from a finding to its evidence.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Some evidence: the view and the choices that show it on the page, and its anchor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub view: String,
    pub selection: BTreeMap<String, String>,
    pub anchor: String,
}
