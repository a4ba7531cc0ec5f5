//! Which mitigations to try, and how.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::{
    base::Problem,
    mitigate::{MOST_PROTOTYPES, policy::Rule},
};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Method {
    /// The unmitigated decisions.
    None,
    MaxProfit,
    Blind,
    Parity,
    Opportunity,
    Odds,
    Lfr,
    Lipschitz,
    Regularised,
    Massaging,
    Reweighing,
}

impl Method {
    pub const THRESHOLDS: [Self; 5] =
        [Self::MaxProfit, Self::Blind, Self::Parity, Self::Opportunity, Self::Odds];
    /// These fit a model of their own, and so need features.
    pub const LEARNED: [Self; 5] =
        [Self::Lfr, Self::Lipschitz, Self::Regularised, Self::Massaging, Self::Reweighing];

    pub fn rule(self) -> Option<Rule> {
        Some(match self {
            Self::MaxProfit => Rule::MaxProfit,
            Self::Blind => Rule::Blind,
            Self::Parity => Rule::Parity,
            Self::Opportunity => Rule::Opportunity,
            Self::Odds => Rule::Odds,
            Self::None
            | Self::Lfr
            | Self::Lipschitz
            | Self::Regularised
            | Self::Massaging
            | Self::Reweighing => return None,
        })
    }

    /// Its label, and what it does.
    fn words(self) -> [&'static str; 2] {
        match self {
            Self::None => ["Unmitigated", "The decisions as they are."],
            Self::MaxProfit => [
                "Maximum profit",
                "Each group gets its most profitable threshold, with no regard to fairness.",
            ],
            Self::Blind => [
                "One threshold",
                "Everyone faces the same threshold. Gaps in the scores pass straight through.",
            ],
            Self::Parity => [
                "Demographic parity",
                "Every group is accepted at the same rate, whatever its outcomes.",
            ],
            Self::Opportunity => [
                "Equal opportunity",
                "People with the good outcome are accepted at the same rate in every group.",
            ],
            Self::Odds => [
                "Equalised odds",
                "People with the same outcome, good or bad, are accepted at the same rate in every group.",
            ],
            Self::Lfr => [
                "Fair representations",
                "Describes each person by a few prototypes that all groups use alike, and predicts from those.",
            ],
            Self::Lipschitz => [
                "Individual fairness",
                "Gives similar people similar chances, then decides by lot.",
            ],
            Self::Regularised => [
                "Regularised regression",
                "Logistic regression that is penalised for what its decisions reveal about the group.",
            ],
            Self::Massaging => [
                "Massaging",
                "Relabels the training rows nearest the boundary until base rates match, then trains.",
            ],
            Self::Reweighing => [
                "Reweighing",
                "Weighs the training rows so that base rates match, then trains logistic regression.",
            ],
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> &'static str {
        self.words()[0]
    }

    pub fn explanation(self) -> &'static str {
        self.words()[1]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mitigation {
    /// With none, nothing is mitigated.
    pub methods: Vec<Method>,
    /// Attributes and intersections, as the report names them. Empty means all.
    pub attributes: Vec<String>,
    pub break_even: f64,
    /// How far apart a threshold rule or the Lipschitz program may leave two groups' rates.
    pub tolerance: f64,
    /// What each feature counts for in "similar". One that is not listed counts 1.
    pub weights: BTreeMap<String, f64>,
    /// Thresholds that were set by hand in the explorer, by attribute and group. None accepts no one.
    pub thresholds: BTreeMap<String, BTreeMap<String, Option<f64>>>,
    pub lipschitz_parity: bool,
    pub representatives: u32,
    /// The three sweeps, each from weak to strong.
    pub scales: Vec<f64>,
    pub etas: Vec<f64>,
    pub a_z: Vec<f64>,
    /// Searched at each A_z.
    pub a_x: Vec<f64>,
    pub prototypes: Vec<u32>,
}

impl Default for Mitigation {
    fn default() -> Self {
        Self {
            methods: Vec::new(),
            attributes: Vec::new(),
            break_even: 0.5,
            tolerance: 0.0,
            weights: BTreeMap::new(),
            thresholds: BTreeMap::new(),
            lipschitz_parity: true,
            representatives: 300,
            scales: vec![16.0, 8.0, 4.0, 2.0, 1.0],
            etas: vec![0.0, 0.3, 1.0, 3.0, 10.0],
            a_z: vec![0.1, 0.3, 1.0],
            a_x: vec![0.01, 0.05],
            prototypes: vec![10],
        }
    }
}

impl Mitigation {
    /// These dials, with the methods and attributes that another has.
    pub fn for_methods_of(self, other: &Self) -> Self {
        Self { methods: other.methods.clone(), attributes: other.attributes.clone(), ..self }
    }

    pub fn check(&self) -> Result<(), Problem> {
        let is_size = |value: &f64| (0.0..=1e6).contains(value);
        let is_list = |list: &Vec<f64>| {
            let is_new = |place: usize| !list[..place].contains(&list[place]);
            (1..=20).contains(&list.len())
                && list.iter().all(is_size)
                && (0..list.len()).all(is_new)
        };
        let is_count = |&count: &u32| (2..=MOST_PROTOTYPES as u32).contains(&count);
        let rules = [
            (
                self.break_even > 0.0 && self.break_even < 1.0,
                "The break-even is out of range: it must be above 0 and below 1.",
            ),
            (
                (0.0..=1.0).contains(&self.tolerance),
                "The mitigation's tolerance is out of range: it must be from 0 to 1.",
            ),
            (
                self.weights.values().all(is_size),
                "A feature's weight is out of range: it must be from 0 to a million.",
            ),
            (
                (300..=1_000).contains(&self.representatives),
                "The number of representatives is out of range: it must be from 300 to 1,000.",
            ),
            (
                [&self.scales, &self.etas, &self.a_z, &self.a_x].into_iter().all(is_list),
                "Each of scales, etas, a_z and a_x takes 1 to 20 different numbers from 0 to a million.",
            ),
            (
                (1..=20).contains(&self.prototypes.len()) && self.prototypes.iter().all(is_count),
                "The number of prototypes is out of range: it must be from 2 to 24.",
            ),
        ];
        let broken = rules.into_iter().find(|(holds, _)| !holds);
        broken.map_or(Ok(()), |(_, message)| Err(Problem::new(message)))
    }

    /// The weights of these features, in their order.
    pub fn weights_of(&self, features: &[String]) -> Result<Vec<f64>, Problem> {
        if let Some(stray) = self.weights.keys().find(|name| !features.contains(name)) {
            return Err(Problem::new(format!("“{stray}” has a weight, but is not a feature.")));
        }
        let weights: Vec<_> =
            features.iter().map(|name| *self.weights.get(name).unwrap_or(&1.0)).collect();
        match weights.iter().any(|&weight| weight > 0.0) {
            true => Ok(weights),
            false => Err(Problem::new("Give at least one feature a weight above 0.")),
        }
    }
}
