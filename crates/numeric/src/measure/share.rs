//! So many out of so many.

use serde::{Deserialize, Serialize};

use super::laws::Z_95;

/// `people` is above zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub hits: f64,
    pub people: f64,
}

impl Share {
    pub fn new((hits, people): (f64, f64)) -> Option<Self> {
        (people > 0.0).then_some(Self { hits, people })
    }

    pub fn rate(self) -> f64 {
        self.hits / self.people
    }

    pub fn wilson(self) -> [f64; 2] {
        let (p, n, z2) = (self.rate(), self.people, Z_95 * Z_95);
        let half = Z_95 * (p * (1.0 - p) / n + z2 / (4.0 * n * n)).sqrt();
        [-half, half].map(|side| ((p + z2 / (2.0 * n) + side) / (1.0 + z2 / n)).clamp(0.0, 1.0))
    }

    pub fn misses(self) -> f64 {
        (self.people - self.hits).max(0.0)
    }

    pub fn complement(self) -> Self {
        Self { hits: self.misses(), ..self }
    }

    /// The nearest whole people, for an exact test on effective sizes.
    pub fn whole(self) -> Self {
        let people = self.people.round().max(1.0);
        Self { hits: (self.rate() * people).round(), people }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { hits: self.hits * factor, people: self.people * factor }
    }
}
