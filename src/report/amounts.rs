//! The report's tables on amounts and adjusted gaps. Differences are group − reference.

use serde::{Deserialize, Serialize};

use super::{
    claims::{Quantity, Verdict},
    table::group_rows,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    #[default]
    Amount,
    /// The logarithm of an amount.
    LogPoints,
    Score,
    /// The chance of a positive decision.
    Decision,
}

impl Scale {
    pub fn of(quantity: Quantity) -> Self {
        match quantity {
            Quantity::Mean | Quantity::Median => Self::Amount,
            Quantity::LogMean => Self::LogPoints,
            Quantity::Score => Self::Score,
            Quantity::Further(_) => Self::of(quantity.units()),
            Quantity::Rate(_) | Quantity::Scoring | Quantity::Trend | Quantity::Share => {
                Self::Decision
            }
        }
    }

    pub fn quantity(self) -> Quantity {
        match self {
            Self::Amount => Quantity::Mean,
            Self::LogPoints => Quantity::LogMean,
            Self::Score => Quantity::Score,
            Self::Decision => Quantity::SELECTION,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PayFigure {
    #[default]
    MeanPay,
    MedianPay,
    MeanBonus,
    MedianBonus,
    BonusShare,
    LowerQuartile,
    LowerMiddleQuartile,
    UpperMiddleQuartile,
    UpperQuartile,
}

/// Article 10 of Directive 2023/970.
pub const EU_MARK: f64 = 0.05;

impl PayFigure {
    pub const QUARTILES: [Self; 4] = [
        Self::LowerQuartile,
        Self::LowerMiddleQuartile,
        Self::UpperMiddleQuartile,
        Self::UpperQuartile,
    ];
}

group_rows! {
    /// The reference has a row too, with no difference. A group of under three has no amounts.
    AmountRow {
        stratum: Option<String>,
        n: f64,
        mean: Option<f64>,
        mean_low: Option<f64>,
        mean_high: Option<f64>,
        median: Option<f64>,
        median_low: Option<f64>,
        median_high: Option<f64>,
        lower_quartile: Option<f64>,
        upper_quartile: Option<f64>,
        lowest_tenth: Option<f64>,
        highest_tenth: Option<f64>,
        reference: String,
        reference_mean: Option<f64>,
        difference: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
        /// The difference as a share of the reference's mean, and in standard deviations.
        relative: Option<f64>,
        standardised: Option<f64>,
        median_difference: Option<f64>,
        p: Option<f64>,
        p_holm: Option<f64>,
        /// Mann and Whitney's.
        rank_p: Option<f64>,
        claim: Option<String>,
        verdict: Option<Verdict>,
        reason: Option<String>,
    }
    RegressionRow {
        target: String,
        scale: Scale,
        reference: String,
        raw: Option<f64>,
        adjusted: Option<f64>,
        error: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
        p: Option<f64>,
        p_holm: Option<f64>,
        odds_ratio: Option<f64>,
        verdict: Option<Verdict>,
        /// What the worse-off side's amounts would change by in all, if the adjusted gap were 0.
        cost: Option<f64>,
        controls: Vec<String>,
        cautions: Vec<String>,
        claim: Option<String>,
        reason: Option<String>,
    }
    /// A group's contributions and its unexplained rest add up to its raw gap.
    DriverRow {
        target: String,
        scale: Scale,
        reference: String,
        column: String,
        contribution: f64,
        raw: f64,
        unexplained: f64,
        r_squared: Option<f64>,
    }
    /// The group is the women.
    PayRow {
        figure: PayFigure,
        /// Of worker. None for everyone.
        category: Option<String>,
        reference: String,
        women: f64,
        men: f64,
        /// (men − women) / men, for an amount.
        gap: Option<f64>,
        /// The people that each figure is about.
        women_counted: f64,
        men_counted: f64,
    }
}

/// The rate of positive decisions along an attribute that is a number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ContinuousRow {
    pub attribute: String,
    /// Always None: it needs no groups.
    pub group: Option<String>,
    pub gap: Option<f64>,
    pub chance: Option<f64>,
    pub p: Option<f64>,
    pub verdict: Option<Verdict>,
    pub x: Vec<f64>,
    pub rate: Vec<f64>,
    pub low: Vec<f64>,
    pub high: Vec<f64>,
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Line,
    Curve,
    Step,
    Classes,
}

/// A numeric control in one attribute's least-squares fit: at `x`, it adds `y` to the target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShapeRow {
    pub attribute: String,
    pub target: String,
    pub scale: Scale,
    pub column: String,
    pub form: Form,
    pub x: Vec<f64>,
    pub y: Vec<f64>,
}
