//! Five short lessons. Their words are here, and the engine supplies their numbers.

#[cfg(feature = "engine")]
mod balance;
#[cfg(feature = "engine")]
mod chance;
#[cfg(feature = "engine")]
mod criteria;
#[cfg(feature = "engine")]
mod figures;
#[cfg(feature = "engine")]
mod proxies;
#[cfg(feature = "engine")]
mod sample;
#[cfg(test)]
mod tests;
mod texts;

use serde::{Deserialize, Serialize};
use strum::VariantArray;
pub use texts::Dial;
use texts::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Lesson {
    Balance,
    Compas,
    Fico,
    Proxies,
    Chance,
}

impl Lesson {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn text(self) -> &'static Text {
        match self {
            Self::Balance => &texts::BALANCE,
            Self::Compas => &texts::COMPAS,
            Self::Fico => &texts::FICO,
            Self::Proxies => &texts::PROXIES,
            Self::Chance => &texts::CHANCE,
        }
    }
}
