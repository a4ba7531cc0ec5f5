//! Learned fair representations (Zemel et al. 2013).
//!
//! A row belongs softly to each of K prototypes, by a softmax of its weighted squared distances,
//! and its prediction is the mean of the prototypes' own. L-BFGS minimises
//! `A_z·L_z + A_x·L_x + A_y·L_y`, and stops when a step gains less than `TOLERANCE`.

pub mod loss;
pub mod search;

use loss::{LANES, Parameters};
use rand::Rng;

use super::{Grouped, descent};
use crate::{
    learn::{encode::Matrix, logistic},
    measure::{laws::sigmoid, random::Random},
};

const _: () = assert!(super::MOST_PROTOTYPES == 2 * LANES);
const TOLERANCE: f64 = 1e-5;
const MOST_VISITS: usize = 250;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LfrSetting {
    pub prototypes: usize,
    /// A_z, on the groups' differing use of the prototypes.
    pub parity: f64,
    /// A_x, on the error of rebuilding a row from its prototypes. A_y is 1.
    pub fidelity: f64,
}

#[derive(Clone, Debug)]
pub struct Lfr {
    pub setting: LfrSetting,
    point: Vec<f64>,
    pub converged: bool,
}

/// Prototypes start towards rows spread along `ranking`, a plain model's margins, and predict as that
/// model does there. From a start that knows nothing, one answer for all is the nearest minimum.
pub fn start(train: &Grouped, prototypes: usize, ranking: &[f64], random: &mut Random) -> Vec<f64> {
    let (x, width) = (&train.samples.x, train.samples.x.width());
    let mut rows: Vec<_> = (0..x.rows).collect();
    rows.sort_by(|&a, &b| ranking[a].total_cmp(&ranking[b]));
    let mut point = vec![0.0; prototypes * width + prototypes + width];
    for k in 0..prototypes {
        let place = (k as f64 + random.random::<f64>()) / prototypes as f64 * x.rows as f64;
        let row = rows[(place as usize).min(x.rows - 1)];
        x.entries(row)
            .for_each(|(column, value)| point[k * width + column] = 0.3 * value.clamp(-2.0, 2.0));
        point[prototypes * width + k] = ranking[row].clamp(-2.0, 2.0);
    }
    // Distances grow with the number of features, and would otherwise saturate the softmax.
    let features = (x.numeric_width + x.code_width()).max(1) as f64;
    point[prototypes * width + prototypes..].fill((2.0 / features).sqrt());
    point
}

pub fn plain_margins(train: &Grouped) -> Vec<f64> {
    let plain = logistic::fit(&train.samples, &vec![1.0; train.rows()]);
    logistic::margins(&plain.weights, &train.samples.x)
}

impl Lfr {
    pub fn fit(train: &Grouped, setting: LfrSetting, start: Vec<f64>) -> Self {
        let mut memberships = Vec::new();
        let mut loss = |point: &[f64]| loss::evaluate(train, setting, point, &mut memberships);
        let found = descent::minimise(&mut loss, start, TOLERANCE, MOST_VISITS);
        Self { setting, point: found.point, converged: found.converged }
    }

    /// Each row's membership of each prototype.
    pub fn represent(&self, x: &Matrix) -> Matrix {
        let k = self.setting.prototypes;
        let numbers = loss::memberships(&Parameters::new(&self.point, k), x);
        Matrix { rows: x.rows, numeric_width: k, numbers, codes: Vec::new(), offsets: vec![k] }
    }

    /// The probability that each row is positive.
    pub fn predict(&self, representation: &Matrix) -> Vec<f64> {
        let log_odds = Parameters::new(&self.point, self.setting.prototypes).log_odds;
        let own: Vec<_> = log_odds.iter().map(|&odds| sigmoid(odds)).collect();
        let mean = |row| representation.entries(row).map(|(k, share)| share * own[k]).sum();
        (0..representation.rows).map(mean).collect()
    }

    pub fn decide(&self, representation: &Matrix, break_even: f64) -> Vec<f64> {
        self.predict(representation).iter().map(|&p| f64::from(p > break_even)).collect()
    }
}
