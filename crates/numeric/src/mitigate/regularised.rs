//! Logistic regression that pays for what its decisions reveal about the group (Kamishima et al.).
//!
//! Minimises `mean log loss + ‖w‖²/2n + η · I(decision; group)`, where a row's decision is positive
//! with its predicted probability. With η = 0 this is the untuned logistic regression.

use super::{Grouped, descent};
use crate::{
    learn::logistic::{Logistic, margins, softplus},
    measure::laws::sigmoid,
};

pub fn fit(train: &Grouped, eta: f64, start: &Logistic) -> Logistic {
    let mut loss = |weights: &[f64]| loss(train, eta, weights);
    let found = descent::minimise(&mut loss, start.weights.clone(), 1e-8, 600);
    Logistic { weights: found.point, converged: found.converged }
}

pub fn loss(train: &Grouped, eta: f64, weights: &[f64]) -> (f64, Vec<f64>) {
    let (x, n) = (&train.samples.x, train.rows() as f64);
    let margins = margins(weights, x);
    let chances: Vec<_> = margins.iter().map(|&margin| sigmoid(margin)).collect();
    // The expected negative and positive decisions. The floor keeps their logarithms finite.
    let mut decided = vec![[1e-12; 2]; train.group_count];
    for (row, chance) in chances.iter().enumerate() {
        decided[train.group(row)][0] += 1.0 - chance;
        decided[train.group(row)][1] += chance;
    }
    let overall = [0, 1].map(|side| decided.iter().map(|group| group[side]).sum::<f64>() / n);
    let mut value = 0.0;
    let pull = |group: &[f64; 2]| {
        let lift =
            [0, 1].map(|side| libm::log(group[side] / (group[0] + group[1]) / overall[side]));
        value += eta * (group[0] * lift[0] + group[1] * lift[1]);
        eta * (lift[1] - lift[0])
    };
    let pulls: Vec<_> = decided.iter().map(pull).collect();

    let mut gradient = weights.to_vec();
    gradient[x.width()] = 0.0;
    value += gradient.iter().map(|weight| weight * weight / 2.0).sum::<f64>();
    for (row, (&chance, &label)) in chances.iter().zip(&train.samples.y).enumerate() {
        value += softplus(if label { -margins[row] } else { margins[row] });
        let slope = chance - f64::from(label) + pulls[train.group(row)] * chance * (1.0 - chance);
        x.entries(row).for_each(|(column, entry)| gradient[column] += slope * entry);
        gradient[x.width()] += slope;
    }
    gradient.iter_mut().for_each(|slope| *slope /= n);
    (value / n, gradient)
}
