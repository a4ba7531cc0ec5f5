//! The report's tables on stages, periods, rival scores, cut-offs and alternatives. Rates are of
//! the favourable decision, and a `ratio` is to the reference's rate unless it says otherwise.

use serde::{Deserialize, Serialize};

use super::{claims::Verdict, table::group_rows};

/// Declares rows that hold a group's rate in some slice of the rows.
macro_rules! slice_rows {
    ($($name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty,)* })+) => {$(
        group_rows! {
            $name {
                $($(#[$meta])* $field: $kind,)*
                /// None in a published copy.
                n: Option<f64>,
                selected: Option<f64>,
                rate: f64,
                reference: String,
                reference_rate: Option<f64>,
                ratio: Option<f64>,
                low: Option<f64>,
                high: Option<f64>,
                difference: Option<f64>,
                p: Option<f64>,
                reason: Option<String>,
            }
        }

        impl From<Slice> for $name {
            fn from(Slice { attribute, group, n, selected, rate, reference, reference_rate, ratio, low, high, difference, p, reason }: Slice) -> Self {
                Self { attribute, group, n, selected, rate, reference, reference_rate, ratio, low, high, difference, p, reason, $($field: Default::default(),)* }
            }
        }
    )+};
}

group_rows! {
    /// What stages and periods have in common.
    Slice {
        n: Option<f64>,
        selected: Option<f64>,
        rate: f64,
        reference: String,
        reference_rate: Option<f64>,
        ratio: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
        difference: Option<f64>,
        p: Option<f64>,
        reason: Option<String>,
    }
}

slice_rows! {
    StageRow {
        /// None for the bottom line.
        stage: Option<String>,
        stratum: Option<String>,
        p_holm: Option<f64>,
        verdict: Option<Verdict>,
    }
    PeriodRow {
        /// None for decisions that no score makes.
        score: Option<String>,
        period: String,
        /// The population stability index of everyone's scores, against the first period's.
        drift: Option<f64>,
    }
}

group_rows! {
    TrendRow {
        score: Option<String>,
        reference: String,
        /// The change for each period in the group's log odds, less the reference's.
        slope: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
        p: Option<f64>,
        p_holm: Option<f64>,
        verdict: Option<Verdict>,
        reason: Option<String>,
    }
    /// The audited score has a row too, with no differences.
    RivalRow {
        score: String,
        reference: String,
        /// At its own cut-off.
        acceptance: f64,
        ratio: Option<f64>,
        ratio_difference: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
        /// When it accepts as many as the audited score does.
        matched_ratio: Option<f64>,
        matched_difference: Option<f64>,
        matched_low: Option<f64>,
        matched_high: Option<f64>,
        /// Of how near the matched ratio is to 1.
        p: Option<f64>,
        p_holm: Option<f64>,
        verdict: Option<Fairness>,
        auc: Option<f64>,
        auc_p: Option<f64>,
        reason: Option<String>,
    }
    /// For one threshold on everyone, from the strictest. The ratios are impact ratios.
    CutoffRow {
/// A rival, or None for the audited score.
score: Option<String>, thresholds: Vec<f64>,
        /// Of everyone.
        accepted: Vec<f64>,
        rates: Vec<f64>,
        ratios: Vec<Option<f64>>,
    }
    /// Over every applicant, out of sample. The group is the one with the worst impact ratio.
    AlternativeRow {
        name: String,
        baseline: bool,
        /// Among those within the accepted loss.
        chosen: bool,
        dropped: Vec<String>,
        acceptance: f64,
        ratio: Option<f64>,
        auc: Option<f64>,
        /// It is as accurate as the same model with those features.
drops_nothing_useful: bool,
/// The least and the most over the folds.
        ratio_least: Option<f64>,
        ratio_most: Option<f64>,
        auc_least: Option<f64>,
        auc_most: Option<f64>,
        /// No other candidate is both fairer and more accurate.
        frontier: bool,
        /// Against the baseline, for each that is within the accepted loss.
        ratio_difference: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
        verdict: Option<Fairness>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fairness {
    Fairer,
    LessFair,
    /// Significant by itself, but not after the correction.
    Signal,
    CannotTell,
}

impl Fairness {
    /// `gain` is how much nearer the ratio has come to 1.
    pub fn of(gain: f64, verdict: Verdict) -> Self {
        match verdict {
            Verdict::Disparity if gain > 0.0 => Self::Fairer,
            Verdict::Disparity => Self::LessFair,
            Verdict::Signal => Self::Signal,
            Verdict::Inconclusive | Verdict::WithinTolerance => Self::CannotTell,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Fairer => "fairer",
            Self::LessFair => "less fair",
            Self::Signal => "a difference that is significant by itself alone",
            Self::CannotTell => "cannot tell",
        }
    }
}
