//! How well the features give a protected attribute away, judged on held-out rows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::sample::Variable;
use crate::{
    base::order::Arrange,
    learn::{
        encode::{Encoder, Features, Samples},
        logistic,
    },
    measure::laws::sigmoid,
    report::rows::ProxyRow,
    work::{Job, dataset::Workspace},
};

const FEWEST_ROWS: usize = 40;
/// The joint model fits on this many rows and one-hot columns, and names this many of the largest classes.
const JOINT_ROWS: usize = 4_000;
const JOINT_WIDTH: usize = 160;
const JOINT_CLASSES: usize = 5;

fn best(values: impl Iterator<Item = f64>) -> usize {
    values
        .enumerate()
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map_or(0, |(at, _)| at)
}

#[derive(Serialize, Deserialize)]
pub struct FindProxies {
    pub attribute: Variable,
    pub features: Vec<Arc<Variable>>,
    /// The sample's rows, shuffled. A rule is learnt on 70% of them.
    pub order: Vec<u32>,
}

impl Job for FindProxies {
    type Output = Vec<ProxyRow>;

    fn run(self, _: &mut Workspace) -> Vec<ProxyRow> {
        measure(&self.attribute, &self.features, &self.order)
    }
}

fn measure(attribute: &Variable, features: &[Arc<Variable>], order: &[u32]) -> Vec<ProxyRow> {
    let (train, test) = order.split_at(order.len() * 7 / 10);
    let class = |row: u32| usize::from(attribute.codes[row as usize]);
    let count = |rows: &[u32]| {
        let mut counts = vec![0.0; attribute.classes.len()];
        rows.iter().for_each(|&row| counts[class(row)] += 1.0);
        counts
    };
    let (priors, tested) = (count(train), count(test));
    // A class of a handful would make mean recall a lottery.
    let judged: Vec<_> =
        (0..tested.len()).filter(|&at| tested[at] >= 5.0 && priors[at] > 0.0).collect();
    if order.len() < FEWEST_ROWS || judged.len() < 2 {
        return Vec::new();
    }
    // `evidence(place)` is proportional to each class's probability for a test row.
    let row = |feature: Option<&str>, evidence: &dyn Fn(usize) -> Vec<f64>| {
        let (mut right, mut recalled) = (0.0, 0.0);
        for (place, &row) in test.iter().enumerate() {
            let evidence = evidence(place);
            right += f64::from(best(evidence.iter().copied()) == class(row));
            let guess = judged[best(judged.iter().map(|&at| evidence[at] / priors[at]))];
            recalled += f64::from(guess == class(row)) / tested[guess];
        }
        ProxyRow {
            attribute: attribute.name.clone(),
            feature: feature.map(str::to_owned),
            accuracy: right / test.len() as f64,
            floor: tested[best(priors.iter().copied())] / test.len() as f64,
            balanced_accuracy: recalled / judged.len() as f64,
            balanced_floor: 1.0 / judged.len() as f64,
        }
    };
    let others = features.iter().filter(|feature| feature.name != attribute.name);
    let one_by_one = others.map(|feature| {
        let prior: Vec<_> = priors.iter().map(|count| count / train.len() as f64).collect();
        let mut counts = vec![prior; feature.classes.len()];
        train
            .iter()
            .for_each(|&row| counts[usize::from(feature.codes[row as usize])][class(row)] += 1.0);
        // Ranked on the training rows, so that the joint model is not chosen on those that judge it.
        let fit: f64 = counts
            .iter()
            .map(|counts| counts.iter().map(|n| n * n).sum::<f64>() / counts.iter().sum::<f64>())
            .sum();
        (
            fit,
            feature,
            row(Some(&feature.name), &|place| {
                counts[usize::from(feature.codes[test[place] as usize])].clone()
            }),
        )
    });
    let mut singles: Vec<_> = one_by_one.collect();
    singles.largest_first(|it| it.0);
    let mut joint = Features::default();
    let mut columns = 0;
    for (_, feature, _) in &singles {
        if columns < JOINT_WIDTH {
            columns += feature.classes.len();
            joint.categorical.push(feature.codes.clone());
        }
    }
    let mut rows: Vec<_> = singles.into_iter().map(|(.., row)| row).collect();
    rows.largest_first(|it| it.balanced_accuracy);
    if rows.len() > 1 {
        let probabilities =
            one_against_rest(&joint, &train[..train.len().min(JOINT_ROWS)], test, &priors, class);
        rows.insert(
            0,
            row(None, &|place| {
                probabilities.iter().map(|class| class.get(place).copied().unwrap_or(0.0)).collect()
            }),
        );
    }
    rows
}

/// Each class's probability for each test row; none for the classes too small to be modelled.
fn one_against_rest(
    features: &Features,
    train: &[u32],
    test: &[u32],
    sizes: &[f64],
    class: impl Fn(u32) -> usize,
) -> Vec<Vec<f64>> {
    let encoder = Encoder::fit(features, train);
    let mut samples = Samples { x: encoder.encode(features, train), y: Vec::new() };
    let query = encoder.encode(features, test);
    let model = |target: usize| {
        samples.y = train.iter().map(|&row| class(row) == target).collect();
        let larger = (0..sizes.len())
            .filter(|&other| (sizes[other], target) > (sizes[target], other))
            .count();
        if larger >= JOINT_CLASSES || samples.class_counts().contains(&0) {
            return Vec::new();
        }
        let weights = logistic::fit(&samples, &vec![1.0; train.len()]).weights;
        logistic::margins(&weights, &query).into_iter().map(sigmoid).collect()
    };
    (0..sizes.len()).map(model).collect()
}
