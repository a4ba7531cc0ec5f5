//! What the two linear programs share.

use microlp::{ComparisonOp, Problem, Variable};

pub type Terms = Vec<(Variable, f64)>;

/// Keeps every two of these rates within `tolerance` of each other.
pub fn hold_together(problem: &mut Problem, rates: Vec<Terms>, tolerance: f64) {
    let lowest = problem.add_var(0.0, (0.0, 1.0));
    for mut rate in rates {
        rate.push((lowest, -1.0));
        if tolerance > 0.0 {
            rate.push((problem.add_var(0.0, (0.0, tolerance)), -1.0));
        }
        problem.add_constraint(rate, ComparisonOp::Eq, 0.0);
    }
}
