//! A claim, tried again as an opposing expert would try it.

use serde::{Deserialize, Serialize};

use super::claims::Key;

/// The other way in which it was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    Raw,
    LikeWithLike,
    WithoutControl,
    ControlAsLine,
    ControlAsCurve,
    Mean,
    Median,
    Logarithm,
    FullTime,
    WithoutInfluentialRows,
    LowerEdges,
    HigherEdges,
    UnknownInGroup,
    UnknownInOther,
    WithoutPeriod,
    ExactKernel,
    OtherRun,
    OtherModel,
}

/// The claim's figures are on its own scale, and said of its own group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckRow {
    pub claim: String,
    pub check: Check,
    /// The control, period, run or model.
    pub subject: Option<String>,
    pub difference: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub p: Option<f64>,
    /// It keeps its direction, and is significant by itself.
    pub holds: bool,
    /// It is significant by itself the other way.
    pub reverses: bool,
    /// It is as significant as a finding had to be.
    pub finding: bool,
}

/// What it would take to end a finding.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MarginRow {
    pub claim: String,
    /// Changed in favour of the group that is behind, until the gap is not significant by itself.
    pub decisions_to_end: Option<f64>,
    pub decisions_to_four_fifths: Option<f64>,
    pub robustness_value: Option<f64>,
    pub e_value: Option<f64>,
    /// The control that accounts for most, of those that are present.
    pub strongest_control: Option<String>,
    /// Its partial R² with the amount, and with the group.
    pub strongest_shares: Option<[f64; 2]>,
    /// The E-value of what leaving it out does to the ratio.
    pub strongest_e_value: Option<f64>,
    /// A column that the audit does not use, and that would account for most of the gap as a control.
    pub unused_column: Option<String>,
}

/// One claim's rows, which get its id when the report is made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Examination {
    pub key: Key,
    pub checks: Vec<CheckRow>,
    pub margin: Option<MarginRow>,
}
