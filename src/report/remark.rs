//! What an analysis has to tell the user, as facts. `words` says them.

use serde::{Deserialize, Serialize};

use super::source::Decider;
use crate::{base::Note, learn::smote::Shortcut, measure::gaps::Undefined, recipe::rows::LeftOut};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Remark {
    /// From the reader or the planner.
    Noted(Note),
    LeftOut(LeftOut),
    DroppedRowsCounted,
    /// Leads the notes of a published copy.
    Published { size: u32, rounded_to: Option<u32> },
    /// Another remark, as a published copy words it.
    Discreet(String),
    SingleClass { attribute: String, class: Option<String> },
    OnlyInPopulation { attribute: String, class: Option<String> },
    UndefinedRates { attribute: String, undefined: Undefined },
    WorseThanChance(Decider),
    Unanimous(Decider),
    WhoCountsForPay,
    ExtremeAmounts,
    ProportionalAmounts,
    RivalsLackRows { rows: usize },

    // Training.
    NotTuned,
    StoppedEarly(Decider),
    Smote(Shortcut),
    KernelApproximated { above_rows: usize, in_audited_model: bool },

    // Searches.
    SearchedColumns { columns: usize },
    SearchedRows { rows: usize },
    SearchedOneRowEach,
    SearchSkippedFlawed { columns: Vec<String> },
    SearchSkippedTelling { columns: Vec<String> },

    // Mitigation. A problem's message may quote any cell.
    MitigationRefused { message: String },
    OnlyThresholdRules { message: Option<String> },
    PositiveAssumedGood,
    FittedOnJudgedRows,
    NoDecisionsToMitigate,
    UnscoredRowsUnmitigated,
    RepresentationsSampled { rows: usize },
    ConsistencySampled { rows: usize },
    NoGapToClose { attribute: String },
    OneOutcomeOnly { attribute: String, classes: Vec<String> },
}
