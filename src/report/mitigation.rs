//! The report's tables on mitigation. Counts are expected values where decisions are drawn by lot.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    caution::Caution,
    source::{Model, Run},
};
pub use crate::exchange::exploration::Accepts;
use crate::{
    learn::{Variant, family::Family},
    measure::gaps::Measure,
    mitigate::lfr::search::Preference,
    recipe::mitigation::Method,
};

/// The model behind a result: the audited one, or a method's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum Mitigator {
    Model(Model),
    NaiveBayes,
    Lfr,
    Lipschitz,
}

impl Mitigator {
    pub const LOGISTIC: Self = Self::Model(Model::Trained(Family::Lr));

    pub fn name(self) -> &'static str {
        match self {
            Self::Model(model) => model.name(),
            Self::NaiveBayes => "nb",
            Self::Lfr => "lfr",
            Self::Lipschitz => "lipschitz",
        }
    }
}

impl From<Mitigator> for &'static str {
    fn from(mitigator: Mitigator) -> Self {
        mitigator.name()
    }
}

impl TryFrom<String> for Mitigator {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let own =
            [Self::NaiveBayes, Self::Lfr, Self::Lipschitz].into_iter().find(|it| it.name() == name);
        own.map_or_else(|| name.try_into().map(Self::Model), Ok)
    }
}

/// Which result a row is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub method: Method,
    pub attribute: String,
    pub model: Mitigator,
    pub variant: Variant,
    pub run: Run,
    pub strength: Option<f64>,
}

/// Declares rows that begin with a key's fields.
macro_rules! keyed_rows {
    ($($name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty,)+ })+) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct $name {
            pub method: Method,
            pub attribute: String,
            pub model: Mitigator,
            pub variant: Variant,
            pub run: Run,
            pub strength: Option<f64>,
            $($(#[$meta])* pub $field: $kind,)+
        }

        impl $name {
            pub fn of(key: &Key) -> Self {
                let Key { method, attribute, model, variant, run, strength } = key.clone();
                Self { method, attribute, model, variant, run, strength, $($field: Default::default(),)+ }
            }

            /// True if this row is about the same point of the trade-off, in any run.
            #[allow(dead_code, reason = "only some of the tables are searched by point")]
            pub fn is_at(&self, point: &MitigationRow) -> bool {
                (self.method, self.strength) == (point.method, point.strength)
                    && (&self.attribute, self.model) == (&point.attribute, point.model)
            }
        }
    )+};
}

keyed_rows! {
    MitigationRow {
        accuracy: Option<f64>,
        discrimination: Option<f64>,
        consistency: Option<f64>,
        utility_share: Option<f64>,
        collapsed: bool,
        tpr: Option<f64>,
        fpr: Option<f64>,
        ppv: Option<f64>,
        npv: Option<f64>,
        oae: Option<f64>,
        treatment: Option<f64>,
        /// The share of people whose decision is drawn by lot.
        randomised: f64,
        converged: bool,
        needs_attribute: bool,
        /// sAcc: from the features, from the representation, and from always naming the largest group.
        s_acc_raw: Option<f64>,
        s_acc: Option<f64>,
        s_acc_floor: Option<f64>,
        chosen_by: Vec<Preference>,
        params: BTreeMap<String, f64>,
        /// The sentences of `caution_kinds`. Older reports have only these.
        cautions: Vec<String>,
        #[serde(default)]
        caution_kinds: Vec<Caution>,
        reason: Option<String>,
    }
    MitigatedGroupRow {
        group: String,
        n: f64,
        selected: f64,
        tp: f64,
        fp: f64,
        tn: f64,
        r#fn: f64,
        /// People who get the favourable decision and did not before, and the reverse.
        gained: f64,
        lost: f64,
    }
    PolicyRow {
        group: String,
        accepts: Accepts,
        threshold: Option<f64>,
        /// How often this row, of its group's, is the one applied.
        chance: f64,
    }
    BiasRow {
        group: String,
        reference: String,
        bound: f64,
    }
}

impl MitigationRow {
    pub const MEASURES: [Measure; 7] = [
        Measure::Independence,
        Measure::Tpr,
        Measure::Fpr,
        Measure::Ppv,
        Measure::Npv,
        Measure::Oae,
        Measure::Treatment,
    ];

    pub fn with_cautions(self, caution_kinds: Vec<Caution>) -> Self {
        Self {
            cautions: caution_kinds.iter().map(Caution::sentence).collect(),
            caution_kinds,
            ..self
        }
    }

    pub fn cautions_to_show(&self) -> Vec<Caution> {
        if self.caution_kinds.is_empty() {
            self.cautions.iter().cloned().map(Caution::Other).collect()
        } else {
            self.caution_kinds.clone()
        }
    }

    pub fn gap(&self, measure: Measure) -> Option<f64> {
        match measure {
            Measure::Independence => self.discrimination,
            Measure::Tpr => self.tpr,
            Measure::Fpr => self.fpr,
            Measure::Ppv => self.ppv,
            Measure::Npv => self.npv,
            Measure::Oae => self.oae,
            Measure::Treatment => self.treatment,
            Measure::BalancePositive | Measure::BalanceNegative | Measure::Calibration => None,
        }
    }
}
