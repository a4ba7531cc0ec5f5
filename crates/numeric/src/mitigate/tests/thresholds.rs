use rand::Rng;
use serde::Deserialize;

use super::{assert_near, fixture};
use crate::{
    measure::random::stream,
    mitigate::{
        curve::{Applicant, Curve, Curves},
        thresholds::{Rule, profit, solve},
    },
};

const RULES: [Rule; 5] =
    [Rule::MaxProfit, Rule::Blind, Rule::Parity, Rule::Opportunity, Rule::Odds];

fn best_profit(curves: &Curves, rule: Rule, break_even: f64) -> f64 {
    profit(&solve(curves, rule, break_even, 0.0).unwrap(), curves, break_even)
}

#[test]
fn fico_shares_of_the_maximum_profit() {
    let mut names = Vec::new();
    let applicant = |line: &'static str| {
        let cells: Vec<_> = line.split(',').collect();
        if !names.contains(&cells[0]) {
            names.push(cells[0]);
        }
        let group = names.iter().position(|name| *name == cells[0]).unwrap() as u16;
        let (merit, count) = (cells[1].parse().unwrap(), cells[3].parse().unwrap());
        Applicant { merit, group, good: Some(cells[2] == "repaid"), count }
    };
    let lines = include_str!("../../../../../samples/fico.csv").lines().skip(1);
    let curves = Curves::new(lines.map(applicant).collect(), 4);
    for (rule, share) in RULES.into_iter().zip([1.0, 0.9935, 0.7047, 0.9290, 0.8042]) {
        let most = best_profit(&curves, Rule::MaxProfit, 0.82);
        assert_near(best_profit(&curves, rule, 0.82) / most, share, 0.001);
    }
}

#[test]
fn equals_an_independent_program_and_keeps_its_constraints() {
    #[derive(Deserialize)]
    struct Case {
        rows: Vec<(f64, u16, Option<bool>, f64)>,
        break_even: f64,
        tolerance: f64,
        profits: [f64; 5],
    }
    for case in fixture::<Vec<Case>>("/thresholds") {
        let rows = case.rows.iter().map(|&(merit, group, good, count)| Applicant {
            merit,
            group,
            good,
            count,
        });
        let curves = Curves::new(rows.collect(), 5);
        for (rule, expected) in RULES.into_iter().zip(case.profits) {
            let policy = solve(&curves, rule, case.break_even, case.tolerance).unwrap();
            assert_near(profit(&policy, &curves, case.break_even), expected, 1e-6);
            for among in rule.equalises() {
                // Recounted from the rows, through the chance that each one is given.
                let mut counts = [[0.0; 2]; 5];
                for &(merit, group, good, count) in &case.rows {
                    let people = among.count(crate::mitigate::curve::People::of(count, good));
                    counts[usize::from(group)][0] +=
                        people * policy[usize::from(group)].chance(merit);
                    counts[usize::from(group)][1] += people;
                }
                let rates = || {
                    counts.iter().filter(|count| count[1] > 0.0).map(|count| count[0] / count[1])
                };
                assert!(rates().all(|a| rates().all(|b| a - b <= case.tolerance + 1e-7)));
            }
        }
    }
}

/// Two groups whose scores are the true probability plus noise, with the exact expected outcomes.
fn synthetic(seed: u64, noise: f64, rows: usize) -> Curves {
    let mut random = stream(seed, "synthetic", &[]);
    let people = (0..rows).flat_map(|row| {
        let (group, draw) = (row as u16 % 2, random.random::<f64>());
        let truth = if group == 0 { draw } else { draw * draw };
        let merit = (truth + noise * (random.random::<f64>() - 0.5)).clamp(0.0, 1.0);
        [(true, truth), (false, 1.0 - truth)].map(|(good, count)| Applicant {
            merit,
            group,
            good: Some(good),
            count,
        })
    });
    Curves::new(people.collect(), 2)
}

#[test]
fn a_score_near_the_best_one_loses_at_most_two_root_two_d() {
    const ROWS: usize = 2_000;
    let kolmogorov = |(a, b): (&Curve, &Curve)| {
        let apart = |bar| {
            let step = a.accepted(bar).plus(b.accepted(bar), -1.0);
            (step.good / a.everyone().good).abs().max((step.bad / a.everyone().bad).abs())
        };
        a.cuts.iter().chain(&b.cuts).map(|cut| apart(cut.bar)).fold(0.0, f64::max)
    };
    for (seed, noise) in [(1, 0.01), (2, 0.05), (3, 0.2), (4, 0.5)] {
        let (best, noisy) = (synthetic(seed, 0.0, ROWS), synthetic(seed, noise, ROWS));
        let d = best.groups.iter().zip(&noisy.groups).map(kolmogorov).fold(0.0, f64::max);
        // At a break-even of a half, each error costs half a unit of profit.
        let [ideal, reached] = [best, noisy].map(|curves| best_profit(&curves, Rule::Odds, 0.5));
        let extra_errors = 2.0 * (ideal - reached) / ROWS as f64;
        assert!(d > 0.0 && extra_errors <= 2.0 * 2f64.sqrt() * d, "{extra_errors} at d = {d}");
    }
}

#[test]
fn thinning_changes_no_solution() {
    let mut random = stream(1, "thinning", &[]);
    let applicant = |row: u32| {
        let (merit, group) = (random.random::<f64>(), (row % 3) as u16);
        let good = random.random_bool(merit * (1.0 - 0.2 * f64::from(group)));
        Applicant { merit, group, good: Some(good), count: 1.0 }
    };
    let curves = Curves::new((0..60_000).map(applicant).collect(), 3);
    let thin = curves.thinned(100);
    assert!(thin.groups.iter().all(|curve| curve.cuts.len() < 700));
    for rule in RULES {
        assert_near(best_profit(&thin, rule, 0.6), best_profit(&curves, rule, 0.6), 1e-4);
    }
}
