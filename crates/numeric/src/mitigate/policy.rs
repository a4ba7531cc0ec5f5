//! The rules of fairness, and the lotteries over thresholds that meet them.

use serde::{Deserialize, Serialize};

use super::curve::{Curve, People};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rule {
    MaxProfit,
    Blind,
    Parity,
    Opportunity,
    Odds,
}

/// The people among whom an acceptance rate is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Among {
    All,
    Good,
    Bad,
}

impl Among {
    pub fn count(self, people: People) -> f64 {
        match self {
            Self::All => people.all(),
            Self::Good => people.good,
            Self::Bad => people.bad,
        }
    }
}

impl Rule {
    /// The acceptance rates that the rule makes equal.
    pub fn equalises(self) -> &'static [Among] {
        match self {
            Self::MaxProfit | Self::Blind => &[],
            Self::Parity => &[Among::All],
            Self::Opportunity => &[Among::Good],
            Self::Odds => &[Among::Good, Among::Bad],
        }
    }
}

/// Bars, strictest first, each with the chance that it is the one applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lottery(pub Vec<(f64, f64)>);

impl Lottery {
    pub fn certain(bar: f64) -> Self {
        Self(vec![(bar, 1.0)])
    }

    pub fn chance(&self, merit: f64) -> f64 {
        match self.0.iter().position(|&(bar, _)| merit >= bar) {
            None => 0.0,
            Some(0) => 1.0,
            Some(first) => self.0[first..].iter().map(|(_, chance)| chance).sum(),
        }
    }

    pub fn accepted(&self, curve: &Curve) -> People {
        let add = |sum: People, &(bar, chance): &(f64, f64)| sum.plus(curve.accepted(bar), chance);
        self.0.iter().fold(People::default(), add)
    }

    /// The people whose decision depends on the draw.
    pub fn left_to_chance(&self, curve: &Curve) -> f64 {
        let [(strict, _), .., (lenient, _)] = self.0[..] else { return 0.0 };
        curve.accepted(lenient).all() - curve.accepted(strict).all()
    }
}
