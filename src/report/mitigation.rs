//! The report's tables on mitigation. Counts are expected values where decisions are drawn by lot.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    learn::Variant, measure::gaps::Measure, mitigate::lfr::search::Preference,
    recipe::mitigation::Method,
};

/// Which result a row is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub method: Method,
    pub attribute: String,
    /// The audited model, or a method's own: `lr`, `nb`, `lfr` or `lipschitz`.
    pub model: String,
    pub variant: Variant,
    pub run: u32,
    pub strength: Option<f64>,
}

/// Declares rows that begin with a key's fields.
macro_rules! keyed_rows {
    ($($name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty,)+ })+) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct $name {
            pub method: Method,
            pub attribute: String,
            pub model: String,
            pub variant: Variant,
            pub run: u32,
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
                    && (&self.attribute, &self.model) == (&point.attribute, &point.model)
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
        cautions: Vec<String>,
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
        /// Who gets the favourable decision: `at least` or `at most` the threshold, `everyone` or `no one`.
        accepts: String,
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
    pub const MEASURES: [Measure; 7] = {
        use Measure::*;
        [Independence, Tpr, Fpr, Ppv, Npv, Oae, Treatment]
    };

    pub fn gap(&self, measure: Measure) -> Option<f64> {
        let gaps =
            [self.discrimination, self.tpr, self.fpr, self.ppv, self.npv, self.oae, self.treatment];
        gaps[Self::MEASURES.iter().position(|&each| each == measure)?]
    }
}
