//! Balance indices of class counts: 1 is even, 0 is concentrated.

use libm::{exp, log};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Index {
    Gini,
    Shannon,
    Simpson,
    Iir,
    Renyi(f64),
    Hill(f64),
}

impl Index {
    pub const CLASSIC: [Self; 4] = [Self::Gini, Self::Shannon, Self::Simpson, Self::Iir];

    pub fn name(self) -> String {
        match self {
            Self::Gini => "gini".into(),
            Self::Shannon => "shannon".into(),
            Self::Simpson => "simpson".into(),
            Self::Iir => "iir".into(),
            Self::Renyi(order) => format!("renyi_{order}"),
            Self::Hill(order) => format!("hill_{order}"),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Gini => "Gini".into(),
            Self::Shannon => "Shannon".into(),
            Self::Simpson => "Simpson".into(),
            Self::Iir => "IIR".into(),
            Self::Renyi(order) => format!("Rényi {order}"),
            Self::Hill(order) => format!("Hill {order}"),
        }
    }

    pub fn parse(name: &str) -> Option<Self> {
        let order = |family: &str| {
            name.strip_prefix(family)?.parse::<f64>().ok().filter(|order| *order >= 0.0)
        };
        let classic = Self::CLASSIC.into_iter().find(|index| index.name() == name);
        classic
            .or_else(|| order("renyi_").map(Self::Renyi))
            .or_else(|| order("hill_").map(Self::Hill))
    }

    /// `counts` has an entry for every class, the empty ones included. One class gives 0.
    pub fn of(self, counts: &[f64]) -> f64 {
        let total: f64 = counts.iter().sum();
        if counts.len() < 2 || total <= 0.0 {
            return 0.0;
        }
        let m = counts.len() as f64;
        let shares: Vec<_> = counts.iter().map(|count| count / total).collect();
        let concentration: f64 = shares.iter().map(|p| p * p).sum();
        let value = match self {
            Self::Gini => m / (m - 1.0) * (1.0 - concentration),
            Self::Shannon => entropy(&shares, 1.0) / log(m),
            Self::Simpson => (1.0 / concentration - 1.0) / (m - 1.0),
            Self::Iir => shares.iter().copied().fold(1.0, f64::min) / largest(&shares),
            Self::Renyi(order) => entropy(&shares, order) / log(m),
            Self::Hill(order) => (exp(entropy(&shares, order)) - 1.0) / (m - 1.0),
        };
        value.clamp(0.0, 1.0) + 0.0
    }
}

fn largest(shares: &[f64]) -> f64 {
    shares.iter().copied().fold(0.0, f64::max)
}

/// Rényi entropy. Shares are divided by the largest, so that high orders do not underflow.
fn entropy(shares: &[f64], order: f64) -> f64 {
    let present = shares.iter().filter(|&&p| p > 0.0);
    let top = log(largest(shares));
    if order > 1e12 {
        -top
    } else if (order - 1.0).abs() < 1e-7 {
        -present.map(|&p| p * log(p)).sum::<f64>()
    } else {
        let scaled: f64 = present.map(|&p| exp(order * (log(p) - top))).sum();
        (order * top + log(scaled)) / (1.0 - order)
    }
}
