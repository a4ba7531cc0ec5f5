//! The most profitable thresholds under a rule (Hardt, Price and Srebro 2016).
//!
//! A group's policy is a lottery over thresholds. Profit and every rate are linear in the lottery,
//! so the best one comes from a linear program over the corners of each group's hull.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

pub use super::policy::{Lottery, Rule};
use super::{
    curve::{Curve, Curves, EVERYONE, roc_plane},
    program::hold_together,
};
use crate::base::Reason;

/// The last cut is opened to everyone, so that it also takes new people below all those seen.
fn bar_at(curve: &Curve, place: usize) -> f64 {
    if place > 0 && place + 1 == curve.cuts.len() { EVERYONE } else { curve.cuts[place].bar }
}

fn most_profitable(curve: &Curve, break_even: f64) -> Lottery {
    let profit = |place: usize| curve.cuts[place].accepted.profit(break_even);
    let better = |best, place| if profit(place) > profit(best) { place } else { best };
    Lottery::certain(bar_at(curve, (0..curve.cuts.len()).fold(0, better)))
}

pub fn profit(policy: &[Lottery], curves: &Curves, break_even: f64) -> f64 {
    let groups = policy.iter().zip(&curves.groups);
    groups.map(|(lottery, curve)| lottery.accepted(curve).profit(break_even)).sum()
}

/// One lottery for each group. A group with no people gets the blind threshold, and a group that
/// lacks an outcome is free of the constraint on that outcome's rate.
pub fn solve(
    curves: &Curves,
    rule: Rule,
    break_even: f64,
    tolerance: f64,
) -> Result<Vec<Lottery>, Reason> {
    let mut policy = vec![most_profitable(&curves.pooled, break_even); curves.groups.len()];
    let peopled = || curves.groups.iter().enumerate().filter(|(_, curve)| curve.cuts.len() > 1);
    if rule == Rule::MaxProfit {
        peopled().for_each(|(group, curve)| policy[group] = most_profitable(curve, break_even));
    }
    if rule.equalises().is_empty() {
        return Ok(policy);
    }

    let mut problem = Problem::new(OptimizationDirection::Maximize);
    // The solver's tolerances are absolute, so profit is counted for each thousand people.
    let unit = curves.pooled.everyone().all() / 1e3;
    let mut lotteries = Vec::new();
    for (group, curve) in peopled() {
        // People of unknown outcome count towards parity and lift the curve out of the ROC plane.
        let places = match rule == Rule::Parity && curve.everyone().unknown > 0.0 {
            true => curve.corners(&|people| [people.all(), people.profit(break_even)]),
            false => curve.corners(&roc_plane),
        };
        let ticket = |place: usize| {
            let profit = curve.cuts[place].accepted.profit(break_even);
            (problem.add_var(profit / unit, (0.0, 1.0)), place)
        };
        let tickets: Vec<_> = places.into_iter().map(ticket).collect();
        problem.add_constraint(tickets.iter().map(|ticket| (ticket.0, 1.0)), ComparisonOp::Eq, 1.0);
        lotteries.push((group, curve, tickets));
    }
    for among in rule.equalises() {
        let defined = lotteries.iter().filter(|(_, curve, _)| among.count(curve.everyone()) > 0.0);
        let rates = defined.map(|(_, curve, tickets)| {
            let rate = |place: usize| {
                among.count(curve.cuts[place].accepted) / among.count(curve.everyone())
            };
            tickets.iter().map(|&(chance, place)| (chance, rate(place))).collect()
        });
        hold_together(&mut problem, rates.collect(), tolerance);
    }
    let solution = problem.solve().map_err(|_| Reason::Unsolved)?;
    for (group, curve, tickets) in lotteries {
        let drawn = || tickets.iter().filter(|ticket| solution[ticket.0] > 1e-10);
        let total: f64 = drawn().map(|ticket| solution[ticket.0]).sum();
        let bars = drawn().map(|&(chance, place)| (bar_at(curve, place), solution[chance] / total));
        policy[group] = Lottery(bars.collect());
    }
    Ok(policy)
}
