//! The report: the recipe, and results as flat tables.

pub mod amounts;
pub mod caution;
pub mod comparing;
pub mod evidence;
pub mod hidden;
pub mod mitigation;
pub mod publish;
pub mod rows;
mod saved;
pub mod source;
pub mod summary;
pub mod table;

use serde::{Deserialize, Serialize};

use crate::recipe::{Recipe, plan::Wording, rows::LeftOut};
use amounts::{AmountRow, ContinuousRow, DriverRow, PayRow, RegressionRow};
use comparing::{AlternativeRow, CutoffRow, PeriodRow, RivalRow, StageRow, TrendRow};
use mitigation::{BiasRow, MitigatedGroupRow, MitigationRow, PolicyRow};
use rows::{
    AdjustedRow, BalanceRow, ClassRow, ComparisonRow, CurveRow, FindingRow, GapRow, GroupRow,
    ImpactRow, MedianRow, ModelRow, ProxyRow, RepresentationRow, StratumRow, SubgroupRow,
    WithheldRow,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Data {
    pub sha256: String,
    /// Of a second file that was joined.
    pub joined_sha256: Option<String>,
    pub rows: u64,
    pub rows_used: u64,
    pub left_out: Vec<LeftOut>,
    pub features: Vec<String>,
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

                /// Some rows and notes, on their way into a report.
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        pub struct Part {
            pub notes: Vec<String>,
            $(pub $table: Vec<$row>,)+
        }

        impl Part {
            pub fn append(&mut self, part: &Self) {
                $(self.$table.extend_from_slice(&part.$table);)+
                self.notes.extend_from_slice(&part.notes);
            }
        }

        impl Report {
pub const TABLES: &[&str] = &[$(stringify!($table)),+];

/// Adds a part's rows, and those of its notes that are new.
            pub fn append(&mut self, part: &Part) {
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
    #[serde(default)]
    medians: MedianRow,
    /// As the tables of decisions, for a score that makes none.
    #[serde(default)]
    scoring_comparisons: ComparisonRow,
    #[serde(default)]
    scoring_adjusted: AdjustedRow,
    #[serde(default)]
    scoring_strata: StratumRow,
    #[serde(default)]
    withheld: WithheldRow,
    #[serde(default)]
    amounts: AmountRow,
    #[serde(default)]
    amount_strata: AmountRow,
    #[serde(default)]
    regressions: RegressionRow,
    #[serde(default)]
    drivers: DriverRow,
    #[serde(default)]
    pay: PayRow,
    #[serde(default)]
    continuous: ContinuousRow,
    #[serde(default)]
    stages: StageRow,
    #[serde(default)]
    stage_strata: StageRow,
    #[serde(default)]
    periods: PeriodRow,
    #[serde(default)]
    trends: TrendRow,
    #[serde(default)]
    rivals: RivalRow,
    #[serde(default)]
    cutoffs: CutoffRow,
    #[serde(default)]
    alternatives: AlternativeRow,
}
