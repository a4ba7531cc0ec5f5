//! A finding as it is saved. Its field names are a public format.

use serde::{Deserialize, Serialize};

use super::source::Model;
use crate::{learn::Variant, measure::gaps::Measure};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindingRow {
    pub attribute: String,
    pub criterion: Criterion,
    pub measure: Measure,
    pub model: Model,
    pub variant: Variant,
    /// The strongest comparison's interval end nearest zero.
    pub strength: f64,
    pub provisional: bool,
    pub text: String,
    /// Who is worst off, and than whom.
    pub group: Option<String>,
    pub against: Option<String>,
    /// Empty in reports of the first release.
    #[serde(default)]
    pub headline: String,
    pub stratum: Option<String>,
    /// The lowest ratio of favourable decisions that it is about.
    pub ratio: Option<f64>,
    /// The headline's two rates, and the 95% interval of the first less the second.
    pub rate: Option<f64>,
    pub against_rate: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// It is about the share beyond the median score, and not about decisions.
    #[serde(default)]
    pub of_scores: bool,
    /// The stage, the score or the adjusted column that it is about.
    #[serde(default)]
    pub subject: Option<String>,
    /// What its card draws, where that is not two rates.
    #[serde(default)]
    pub figures: Vec<KeyFigure>,
    /// How sure its size is, where that is not the interval of two rates.
    #[serde(default)]
    pub certainty: Option<String>,
    /// The id of the claim that leads it.
    pub claim: Option<String>,
    /// What became of that claim when it was tried in other ways.
    pub survival: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeyFigure {
    pub label: String,
    /// From 0 to 1.
    pub length: f64,
    pub text: String,
}

impl FindingRow {
    /// Its attribute and criterion, under which a recipe may comment on it in any file.
    pub fn topic_key(&self) -> String {
        let parts = [self.attribute.as_str(), self.criterion.into()]
            .into_iter()
            .chain(self.subject.as_deref())
            .chain(self.stratum.as_deref());
        parts
            .chain((self.of_scores && self.stratum.is_some()).then_some("scoring"))
            .collect::<Vec<_>>()
            .join("/")
    }
}

/// What kind of equality a finding is about.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Criterion {
    Independence,
    Separation,
    Sufficiency,
    Accuracy,
    /// The share on the favourable side of the median score.
    Scoring,
    /// Any rate, in one stratum.
    Stratum,
    Representation,
    Amount,
    /// An amount, in one stratum.
    AmountStratum,
    /// What the controls leave of a gap.
    Adjusted,
    Stage,
    Trend,
    /// In single periods.
    Period,
    Bonus,
    Calibration,
    Brier,
    Ranking,
    Errors,
    Classes,
    Missing,
    Labels,
}
