//! The kinds of saved file, and their version.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

pub const FORMAT: u32 = 1;

/// The kinds of JSON that Evenhand opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Saved {
    Recipe,
    Report,
}

impl Saved {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
