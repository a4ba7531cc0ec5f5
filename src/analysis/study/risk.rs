//! The gaps of attributes at higher risk beside those at lower risk.

use serde::Serialize;

use super::{Query, Study};
use crate::{
    base::Reason,
    learn::Variant,
    measure::{
        gaps::Measure,
        ranks::{self, BoxStats},
    },
    report::source::Model,
};

const FEWEST_IN_A_BOX: usize = 3;
pub const TOO_FEW: Reason = Reason::TooFewForBox;

/// Each attribute's mean gap, at higher risk and at lower risk.
pub struct Sides(pub [Vec<f64>; 2]);

#[derive(Clone, Debug, Serialize)]
pub struct BoxRow {
    index: String,
    measure: Measure,
    model: Model,
    variant: Variant,
    classes: Option<usize>,
    threshold: f64,
    risk: &'static str,
    attributes: usize,
    whisker_low: Option<f64>,
    q1: Option<f64>,
    median: Option<f64>,
    q3: Option<f64>,
    whisker_high: Option<f64>,
    outliers: Vec<f64>,
    separation: Option<f64>,
    reason: Option<Reason>,
}

impl Sides {
    pub fn boxes(&self) -> [Option<BoxStats>; 2] {
        let of = |gaps: &Vec<f64>| {
            BoxStats::of(gaps.iter().copied()).filter(|_| gaps.len() >= FEWEST_IN_A_BOX)
        };
        self.0.each_ref().map(of)
    }

    /// The share of pairs in which the attribute at higher risk has the larger gap; ties count half.
    pub fn separation(&self) -> Option<f64> {
        let [higher, lower] = &self.0;
        let score = |high: f64, low: f64| f64::from(1 + high.total_cmp(&low) as i8) / 2.0;
        let pairs = higher.iter().flat_map(|&high| lower.iter().map(move |&low| score(high, low)));
        ranks::mean(pairs).filter(|_| higher.len().min(lower.len()) >= FEWEST_IN_A_BOX)
    }
}

impl Study<'_> {
    /// The thesis's four and the user's own.
    pub fn thresholds(&self) -> Vec<f64> {
        let mut all = ranks::sorted([0.25, 0.33, 0.5, 0.75, self.settings.threshold]);
        all.dedup();
        all
    }

    pub fn sides(&self, query: Query, threshold: f64) -> Sides {
        let mut sides = [Vec::new(), Vec::new()];
        for (_, balance, gap) in self.points(query) {
            sides[usize::from(balance >= threshold)].push(gap);
        }
        Sides(sides)
    }

    pub fn box_rows(&self, query: Query, threshold: f64) -> [BoxRow; 2] {
        let sides = self.sides(query, threshold);
        let (boxes, separation) = (sides.boxes(), sides.separation());
        [0, 1].map(|side| {
            let stats = boxes[side].as_ref();
            let [q1, median, q3] = [0, 1, 2].map(|at| Some(stats?.quartiles[at]));
            BoxRow {
                index: query.gauge.name(),
                measure: query.measure,
                model: query.decider.0,
                variant: query.decider.1,
                classes: query.classes,
                threshold,
                risk: ["higher", "lower"][side],
                attributes: sides.0[side].len(),
                whisker_low: stats.map(|stats| stats.whiskers[0]),
                q1,
                median,
                q3,
                whisker_high: stats.map(|stats| stats.whiskers[1]),
                outliers: stats.map(|stats| stats.outliers.clone()).unwrap_or_default(),
                separation,
                reason: separation.is_none().then_some(TOO_FEW),
            }
        })
    }
}
