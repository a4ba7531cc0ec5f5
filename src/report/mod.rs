//! The report: the recipe, and results as flat tables. Its field names are a public format.

pub mod mitigation;
pub mod summary;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    base::{Problem, Scalar, limits},
    learn::{Family, Variant},
    measure::{Measured, gaps::Measure, inference::Verdict, tally::Cells},
    recipe::{Recipe, plan::LeftOut, saved},
};
use mitigation::{BiasRow, MitigatedGroupRow, MitigationRow, PolicyRow};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    Given,
    Lr,
    Svm,
    Knn,
    Rf,
}

impl From<Family> for Model {
    fn from(family: Family) -> Self {
        match family {
            Family::Lr => Self::Lr,
            Family::Svm => Self::Svm,
            Family::Knn => Self::Knn,
            Family::Rf => Self::Rf,
        }
    }
}

impl Model {
    /// Its part in a seed. Changing one would change released results.
    pub fn seed_number(self) -> u64 {
        match self {
            Self::Given => 0,
            Self::Lr => 1,
            Self::Svm => 2,
            Self::Knn => 3,
            Self::Rf => 4,
        }
    }

    pub fn name(self) -> &'static str {
        ["given", "lr", "svm", "knn", "rf"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Given decisions", "Logistic regression", "SVM", "Nearest neighbours", "Random forest"]
            [self as usize]
    }
}

/// Whose decisions a row is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Source {
    pub model: Model,
    pub variant: Variant,
    pub run: u32,
}

/// A row about one attribute under one source.
pub trait Scoped {
    fn attribute(&self) -> &str;
    fn source(&self) -> Source;
}

/// Declares rows that begin with `attribute`, `model`, `variant` and `run`.
macro_rules! scoped_rows {
    ($($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            pub attribute: String,
            pub model: $crate::report::Model,
            pub variant: $crate::learn::Variant,
            pub run: u32,
            $($(#[$meta])* pub $field: $kind,)+
        }

        impl $crate::report::Scoped for $name {
            fn attribute(&self) -> &str {
                &self.attribute
            }

            fn source(&self) -> $crate::report::Source {
                $crate::report::Source { model: self.model, variant: self.variant, run: self.run }
            }
        }
    )+};
}

/// Builds such a row from an attribute's name, a source and the other fields.
macro_rules! scoped {
    ($name:ident, $attribute:expr, $source:expr; $($fields:tt)+) => {
        $name { attribute: $attribute.to_owned(), model: $source.model, variant: $source.variant, run: $source.run, $($fields)+ }
    };
}
pub(crate) use scoped;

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
    }
    AdjustedRow {
        measure: Measure,
        group: String,
        reference: String,
        difference: Option<f64>,
        p: Option<f64>,
        reason: Option<String>,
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
    }
    ImpactRow {
        group: String,
        n: f64,
        rate: f64,
        ratio: Option<f64>,
        z: Option<f64>,
        fisher_p: Option<f64>,
        highest: Option<String>,
        shortfall: Option<f64>,
        finding: Option<bool>,
        reason: Option<String>,
    }
    CurveRow {
        group: String,
        curve: Curve,
        x: Vec<f64>,
        y: Vec<f64>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Curve {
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
    pub run: u32,
    pub class: String,
    pub count: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BalanceRow {
    pub attribute: String,
    pub run: u32,
    pub index: String,
    pub value: Option<f64>,
    /// None for the four indices of amounts, which carry no flag.
    pub higher_risk: Option<bool>,
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RepresentationRow {
    pub attribute: String,
    pub class: String,
    pub share: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub population: f64,
    /// `over`, `under` or `inconclusive`.
    pub verdict: Option<String>,
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelRow {
    pub model: Model,
    pub variant: Variant,
    pub run: u32,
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
    pub p_holm: f64,
    /// In both halves.
    pub size: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindingRow {
    pub attribute: String,
    pub criterion: String,
    pub measure: Measure,
    pub model: Model,
    pub variant: Variant,
    /// The strongest comparison's interval end nearest zero.
    pub strength: f64,
    pub provisional: bool,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Data {
    pub sha256: String,
    pub rows: u64,
    pub rows_used: u64,
    pub left_out: Vec<LeftOut>,
    pub features: Vec<String>,
}

/// How to end "people who…" for a positive and for a negative.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    pub outcome: [String; 2],
    pub decision: [String; 2],
}

macro_rules! report {
    ($($(#[$meta:meta])* $table:ident: $row:ty,)+) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct Report {
            pub format: u32,
            pub version: String,
            pub complete: bool,
            pub recipe: Recipe,
            pub data: Data,
            pub wording: Wording,
            pub notes: Vec<String>,
            $($(#[$meta])* pub $table: Vec<$row>,)+
        }

        impl Report {
            /// Adds another part's rows, and those of its notes that are new.
            pub fn append(&mut self, part: &Self) {
                $(self.$table.extend_from_slice(&part.$table);)+
                for note in &part.notes {
                    if !self.notes.contains(note) {
                        self.notes.push(note.clone());
                    }
                }
            }

            /// The names of the tables that have rows.
            pub fn table_names(&self) -> Vec<&'static str> {
                let tables = [$((stringify!($table), self.$table.is_empty())),+];
                tables.into_iter().filter(|(_, is_empty)| !is_empty).map(|(name, _)| name).collect()
            }
        }
    };
}

report! {
    findings: FindingRow,
    classes: ClassRow,
    balance: BalanceRow,
    representation: RepresentationRow,
    models: ModelRow,
    groups: GroupRow,
    gaps: GapRow,
    comparisons: ComparisonRow,
    adjusted: AdjustedRow,
    strata: StratumRow,
    impact: ImpactRow,
    /// As `impact`, for the share of each group that scores on the favourable side of the median.
    scoring: ImpactRow,
    proxies: ProxyRow,
    subgroups: SubgroupRow,
    curves: CurveRow,
    #[serde(default)]
    mitigations: MitigationRow,
    #[serde(default)]
    mitigated_groups: MitigatedGroupRow,
    #[serde(default)]
    policies: PolicyRow,
    #[serde(default)]
    bias_bounds: BiasRow,
}

impl Report {
    pub fn from_json(bytes: &[u8]) -> Result<Self, Problem> {
        limits::check_size("report", bytes.len() as u64, limits::REPORT_BYTES)?;
        let report: Self = saved::open(bytes, "report")?;
        report.recipe.check()?;
        Ok(report)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    /// A run's test rows may hold only one or two people of a group, and its rates would show them.
    pub fn withhold_run_counts(&mut self) {
        self.classes.retain(|row| row.run == 0);
        self.balance.retain(|row| row.run == 0);
        self.groups.retain(|row| row.run == 0);
        self.comparisons.retain(|row| row.run == 0);
        self.impact.retain(|row| row.run == 0);
        self.scoring.retain(|row| row.run == 0);
        self.mitigated_groups.retain(|row| row.run == 0);
        self.curves.retain(|row| row.run == 0);
    }
}

/// The first reason among figures that are undefined.
pub fn reason_of(figures: &[Measured]) -> Option<String> {
    figures.iter().find_map(|figure| figure.err()).map(str::to_owned)
}

pub fn source_label(model: Model, variant: Variant) -> String {
    format!("{}{}", model.label(), if variant == Variant::Smote { " with SMOTE" } else { "" })
}

/// Who a rate is about and what it counts: "Of people who [0], so many [1]".
pub fn rate_wording(measure: Measure, wording: &Wording) -> (Option<&str>, &str) {
    let Wording { outcome: [positive, negative], decision: [selected, passed_over] } = wording;
    match measure {
        Measure::Tpr => (Some(positive), selected),
        Measure::Fpr => (Some(negative), selected),
        Measure::Ppv => (Some(selected), positive),
        Measure::Npv => (Some(passed_over), negative),
        Measure::Oae => (None, "were judged correctly"),
        _ => (None, selected),
    }
}
