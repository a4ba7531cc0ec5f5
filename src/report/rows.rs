//! The rows of the report's tables. Their field names are a public format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    claims::Verdict,
    source::{Model, Run, Source},
};
use crate::{
    base::Scalar,
    learn::Variant,
    measure::{Measured, gaps::Measure, tally::Cells},
};

/// A row about one attribute under one source.
pub trait Scoped {
    fn attribute(&self) -> &str;
    fn source(&self) -> Source;
}

/// Declares rows that begin with `attribute`, `model`, `variant` and `run`.
macro_rules! scoped_rows {
    ($($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct $name {
            pub attribute: String,
            pub model: Model,
            pub variant: Variant,
            pub run: Run,
            $($(#[$meta])* pub $field: $kind,)+
        }

        impl $name {
            /// A row with nothing in it yet.
            pub fn of(attribute: &str, Source { model, variant, run }: Source) -> Self {
                Self { attribute: attribute.into(), model, variant, run, $($field: Default::default(),)+ }
            }
        }

        impl Scoped for $name {
            fn attribute(&self) -> &str {
                &self.attribute
            }

            fn source(&self) -> Source {
                Source { model: self.model, variant: self.variant, run: self.run }
            }
        }
    )+};
}

scoped_rows! {
    GroupRow {
        group: String,
        n: f64,
        selected: Option<f64>,
        tp: Option<f64>,
        fp: Option<f64>,
        tn: Option<f64>,
        r#fn: Option<f64>,
        mean_score_positive: Option<f64>,
        mean_score_negative: Option<f64>,
        auc: Option<f64>,
        reason: Option<String>,
    }
    GapRow {
        measure: Measure,
        value: Option<f64>,
        largest: Option<f64>,
        chance: Option<f64>,
        p: Option<f64>,
        /// The groups whose rate is undefined.
        left_out: Vec<String>,
        reason: Option<String>,
    }
    ComparisonRow {
        measure: Measure,
        group: String,
        reference: String,
        difference: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
        verdict: Option<Verdict>,
        rate: Option<f64>,
        rate_low: Option<f64>,
        rate_high: Option<f64>,
        people: Option<f64>,
        reference_rate: Option<f64>,
        reference_people: Option<f64>,
        p: Option<f64>,
        p_holm: Option<f64>,
        people_to_settle: Option<f64>,
        reason: Option<String>,
        /// The independent people that the rows are worth, where they are weighted or repeated.
        effective: Option<f64>,
        reference_effective: Option<f64>,
        /// A true difference smaller than this is missed more than one time in five.
        could_miss: Option<f64>,
/// The group's rate over the reference's.
ratio: Option<f64>,
    }
    AdjustedRow {
        measure: Measure,
        group: String,
        reference: String,
        difference: Option<f64>,
        p: Option<f64>,
        reason: Option<String>,
        low: Option<f64>,
        high: Option<f64>,
        odds_ratio: Option<f64>,
        homogeneity_p: Option<f64>,
/// Mantel and Haenszel's.
rate_ratio: Option<f64>,
        p_holm: Option<f64>,
        verdict: Option<Verdict>,
    }
    StratumRow {
        measure: Measure,
        group: String,
        reference: String,
        stratum: String,
        rate: f64,
        people: f64,
        reference_rate: f64,
        reference_people: f64,
        /// The rate over the reference's, with its interval.
        ratio: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
        difference_low: Option<f64>,
        difference_high: Option<f64>,
        p: Option<f64>,
        p_holm: Option<f64>,
        verdict: Option<Verdict>,
    }
    ImpactRow {
        group: String,
        /// None for a run, in a published copy.
        n: Option<f64>,
        rate: f64,
        ratio: Option<f64>,
        z: Option<f64>,
        fisher_p: Option<f64>,
        highest: Option<String>,
        shortfall: Option<f64>,
/// Against everyone's rate, as US agencies count it.
shortfall_to_overall: Option<f64>,
        /// Its verdict is a disparity.
        finding: Option<bool>,
        reason: Option<String>,
        low: Option<f64>,
        high: Option<f64>,
        /// To the reference, where the user chose one.
        reference_ratio: Option<f64>,
        /// The group that it is lower than, beyond chance.
        against: Option<String>,
        /// Against the reference where it is lower than that, and otherwise against the highest group.
        verdict: Option<Verdict>,
        effective: Option<f64>,
        #[serde(default)]
        unknown: bool,
        /// Under 2% of the people, so it sets no standard.
        #[serde(default)]
        small: bool,
        /// The people who had the favourable decision.
        selected: Option<f64>,
    }
    CurveRow {
        group: String,
        curve: CurveKind,
        x: Vec<f64>,
        y: Vec<f64>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CurveKind {
    #[default]
    Roc,
    Reliability,
}

impl GroupRow {
    pub fn cells(&self) -> Cells {
        let [selected, tp, fp, tn, fn_] =
            [self.selected, self.tp, self.fp, self.tn, self.r#fn].map(Option::unwrap_or_default);
        Cells { n: self.n, selected, tp, fp, tn, fn_ }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassRow {
    pub attribute: String,
    pub run: Run,
    pub class: String,
    pub count: f64,
    /// Its class in each of the attribute's columns.
    #[serde(default)]
    pub parts: Vec<String>,
    #[serde(default)]
    pub unknown: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BalanceRow {
    pub attribute: String,
    pub run: Run,
    pub index: String,
    pub value: Option<f64>,
    /// None for the four indices of amounts, which carry no flag.
    pub higher_risk: Option<bool>,
    pub reason: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RepresentationRow {
    pub attribute: String,
    pub class: String,
    pub share: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub population: f64,
    pub verdict: Option<Represented>,
    pub reason: Option<String>,
    /// Its share of the file over its share of the population.
    pub ratio: Option<f64>,
    pub p: Option<f64>,
    pub p_holm: Option<f64>,
    #[serde(default)]
    pub finding: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelRow {
    pub model: Model,
    pub variant: Variant,
    pub run: Run,
    pub params: BTreeMap<String, Scalar>,
    pub cv_f1: Option<f64>,
    pub f1_macro: Option<f64>,
    pub auc: Option<f64>,
    pub accuracy: Option<f64>,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub tp: Option<f64>,
    pub fp: Option<f64>,
    pub tn: Option<f64>,
    pub r#fn: Option<f64>,
    pub reason: Option<String>,
    /// Everyone got the same decision.
    #[serde(default)]
    pub unanimous: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MedianRow {
    pub model: Model,
    pub variant: Variant,
    pub run: Run,
    /// Of everyone who was scored.
    pub median: f64,
    pub high_is_good: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Withheld {
    /// Under the size.
    Small,
    /// The same, in a saved copy that left its people out of every table.
    LeftOut,
    /// Large enough, but its figures would give a small class away.
    ToProtectOthers,
    /// Only what needs true outcomes.
    Outcomes,
}

/// Something that a published copy does not show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WithheldRow {
    pub attribute: String,
    /// None for small classes, which go unnamed.
    pub group: Option<String>,
    pub why: Withheld,
    /// The hidden rates on which it differs from the reference.
    pub disparities: Vec<Measure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProxyRow {
    pub attribute: String,
    /// None for all features together.
    pub feature: Option<String>,
    pub accuracy: f64,
    pub floor: f64,
    /// The mean recall over classes, whose floor is one over their number.
    pub balanced_accuracy: f64,
    pub balanced_floor: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubgroupRow {
    pub conditions: Vec<String>,
    /// The people who were compared, as "people who…" ends; empty for everyone.
    pub among: String,
    /// These and the rates are from the half of the rows that confirmed the subgroup.
    pub people: f64,
    pub unfavourable_rate: f64,
    pub others_rate: f64,
    pub p: Option<f64>,
    pub p_holm: f64,
    /// In both halves.
    pub size: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Represented {
    Over,
    Under,
    Signal,
    Inconclusive,
}

/// The first reason among figures that are undefined.
pub fn reason_of(figures: &[Measured]) -> Option<String> {
    figures.iter().find_map(|figure| figure.err()).map(String::from)
}
