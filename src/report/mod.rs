//! Results: claims and their judge, and the report of flat tables that is saved.

pub mod amounts;
pub mod assumption;
pub mod caution;
pub mod checks;
pub mod claims;
pub mod comparing;
pub mod employers;
pub mod finding_row;
pub mod format;
pub mod mitigation;
pub mod publish;
pub mod remark;
pub mod results;
pub mod rows;
pub mod source;
pub mod summary;
pub mod table;

use amounts::{AmountRow, ContinuousRow, DriverRow, PayRow, RegressionRow, ShapeRow};
use assumption::AssumptionRow;
use comparing::{AlternativeRow, CutoffRow, PeriodRow, RivalRow, StageRow, TrendRow};
use employers::{CategoryRow, LocalLawRow, RemedyRow};
use finding_row::FindingRow;
use mitigation::{BiasRow, MitigatedGroupRow, MitigationRow, PolicyRow};
use rows::{
    AdjustedRow, BalanceRow, ClassRow, ComparisonRow, CurveRow, GapRow, GroupRow, ImpactRow,
    MedianRow, ModelRow, ProxyRow, RepresentationRow, StratumRow, SubgroupRow, WithheldRow,
};
use serde::{Deserialize, Serialize};

use self::{
    checks::{CheckRow, Examination, MarginRow},
    claims::{Claim, Claims},
    format::ClaimRow,
    remark::Remark,
};
use crate::recipe::{Recipe, plan::Wording, rows::LeftOut};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Data {
    pub sha256: String,
    /// Of a second file that was joined.
    pub joined_sha256: Option<String>,
    pub rows: u64,
    pub rows_used: u64,
    pub left_out: Vec<LeftOut>,
    pub features: Vec<String>,
    /// In a published copy whose figures are rounded: the multiple that its counts are of.
    pub rounded_to: Option<u32>,
    /// A published copy lacks some of the audit's comparisons.
    #[serde(default)]
    pub withholds_claims: bool,
    /// Where the amount is a rate of interest.
    pub mean_loan: Option<f64>,
    /// The column of working times by which each bonus was brought to full time.
    pub bonus_time: Option<String>,
    /// For a dataset: the rows that repeat an earlier one.
    pub duplicates: Option<u64>,
}

impl Data {
    pub const WITHHELD_HASH: &str = "withheld";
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
            /// The opening sentences.
            #[serde(default)]
            pub summary: String,
            pub notes: Vec<String>,
            pub findings: Vec<FindingRow>,
            /// None in a report from before there were claims, until it is migrated.
            #[serde(rename = "claims")]
            pub claim_rows: Option<Vec<ClaimRow>>,
            $($(#[$meta])* pub $table: Vec<$row>,)+
            /// Those rows as types, which is how views and gates read them.
            #[serde(skip)]
            pub claims: Claims,
        }

        /// Some claims, rows and notes, on their way into a report.
        #[derive(Clone, Debug, Default)]
        pub struct Part {
            pub notes: Vec<Remark>,
            pub claims: Vec<Claim>,
            pub examined: Vec<Examination>,
            $(pub $table: Vec<$row>,)+
        }

        impl Part {
            pub fn append(&mut self, part: &Self) {
                $(self.$table.extend_from_slice(&part.$table);)+
                self.claims.extend_from_slice(&part.claims);
                self.examined.extend_from_slice(&part.examined);
                self.notes.extend_from_slice(&part.notes);
            }
        }

        impl Report {
            pub const TABLES: &[&str] = &["findings", "claims", $(stringify!($table)),+];

            fn add_rows(&mut self, part: Part) {
                $(self.$table.extend(part.$table);)+
            }

            /// The names of the tables that have rows.
            pub fn table_names(&self) -> Vec<&'static str> {
                let tables = [
                    ("findings", self.findings.is_empty()),
                    ("claims", self.claims.iter().next().is_none()),
                    $((stringify!($table), self.$table.is_empty())),+];
                tables.into_iter().filter(|(_, is_empty)| !is_empty).map(|(name, _)| name).collect()
            }
        }
    };
}

report! {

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
        shapes: ShapeRow,
    #[serde(default)]
    assumptions: AssumptionRow,
    #[serde(default)]
    checks: CheckRow,
    #[serde(default)]
    margins: MarginRow,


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
    #[serde(default)] rival_cutoffs: CutoffRow,
    #[serde(default)]
    alternatives: AlternativeRow,
    #[serde(default)] remedy: RemedyRow,
    #[serde(default)] pay_categories: CategoryRow,
    #[serde(default)] local_law: LocalLawRow,
}
