//! Whether a gap over the whole file is really that of one department, or one class of another control.

use std::collections::BTreeMap;

use crate::measure::square;

/// In standard errors. Every class of every control is tried.
const FAR_APART: f64 = 4.0;
const MOST_LEFT: f64 = 1.0 / 3.0;
/// That of ten people beside ten. In less, one odd amount would pass for a gap.
const LEAST_WEIGHT: f64 = 5.0;

/// One row of the group or of its reference.
pub struct Residual {
    pub row: usize,
    pub is_in_group: bool,
    /// What the controls leave of its target, the group's gap included.
    pub left: f64,
    pub people: f64,
}

/// True if one class stands far apart from the others, and little of the gap is left without it.
pub fn is_in_one_class(residuals: &[Residual], classes: &[u16]) -> bool {
    let mut totals = BTreeMap::<u16, [[f64; 2]; 2]>::new();
    for it in residuals {
        let [sum, people] =
            &mut totals.entry(classes[it.row]).or_default()[usize::from(it.is_in_group)];
        *sum += it.people * it.left;
        *people += it.people;
    }
    let weighted_gap = |&[[their_sum, theirs], [own_sum, own]]: &[[f64; 2]; 2]| {
        (own * theirs > 0.0)
            .then(|| (own * theirs / (own + theirs), own_sum / own - their_sum / theirs))
    };
    let gaps: Vec<_> = totals.values().filter_map(weighted_gap).collect();
    let whole_weight: f64 = gaps.iter().map(|(weight, _)| weight).sum();
    let whole_sum: f64 = gaps.iter().map(|(weight, gap)| weight * gap).sum();
    let variance = residuals.iter().map(|it| it.people * square(it.left)).sum::<f64>()
        / residuals.iter().map(|it| it.people).sum::<f64>();
    gaps.len() > 1
        && gaps.iter().any(|&(weight, gap)| {
            let others = whole_weight - weight;
            let elsewhere = (whole_sum - weight * gap) / others;
            let error = (variance * (1.0 / weight + 1.0 / others)).sqrt();
            weight >= LEAST_WEIGHT
                && (gap - elsewhere).abs() > FAR_APART * error
                && elsewhere / (whole_sum / whole_weight) < MOST_LEFT
        })
}
