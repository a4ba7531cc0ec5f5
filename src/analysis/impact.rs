//! The report's impact ratios, by selection rate and by scoring rate.

use super::evaluate::Scope;
use crate::{
    measure::{impact, inference::Share},
    recipe::Desirability,
    report::{ImpactRow, Report, scoped},
};

pub fn measure(scope: &Scope, report: &mut Report) {
    let Some(positive_is) = scope.plan.recipe.positive_is else { return };
    let good = positive_is == Desirability::Good;
    if scope.cases.decisions.is_some() {
        let cells = scope.tallies.iter().map(|tally| tally.cells);
        let favoured = cells
            .map(|cells| (if good { cells.selected } else { cells.n - cells.selected }, cells.n));
        report.impact.extend(ratios(scope, favoured.collect()));
    }
    if let Some(scores) = &scope.cases.scores
        && let Some(median) = scores.median(scope.cases)
    {
        let mut favoured = vec![(0.0, 0.0); scope.tallies.len()];
        for &row in scores.rows() {
            let (counts, people) = (
                &mut favoured[usize::from(scope.codes[row as usize])],
                scope.cases.weight(row as usize),
            );
            let is_better = if good == scores.high_is_positive {
                scores.value(row) > median
            } else {
                scores.value(row) < median
            };
            *counts = (counts.0 + if is_better { people } else { 0.0 }, counts.1 + people);
        }
        report.scoring.extend(ratios(scope, favoured));
    }
}

fn ratios(scope: &Scope, favoured: Vec<(f64, f64)>) -> Vec<ImpactRow> {
    let present = favoured
        .into_iter()
        .enumerate()
        .filter_map(|(class, counts)| Some((class, Share::new(counts)?)));
    let (classes, shares): (Vec<_>, Vec<_>) = present.unzip();
    let highest = impact::highest(&shares, |at| !scope.attribute.classes[classes[at]].is_missing);
    let standard = match highest {
        _ if shares.len() < 2 => Err("there is only one group"),
        None => Err("no group is known"),
        Some(at) if shares[at].hits == 0.0 => {
            Err("no one in the highest group had a favourable decision")
        }
        Some(at) => Ok(shares[at]),
    };
    let row = |(&class, &share): (&usize, &Share)| {
        let test = standard.and_then(|standard| {
            scope.testable.map(|()| impact::test(share, standard, shares.len()))
        });
        let reason = test.as_ref().err().map(|&reason| reason.to_owned());
        let test = test.as_ref().ok();
        scoped!(ImpactRow, scope.attribute.name, scope.source;
            group: scope.label(class), n: share.people, rate: share.rate(),
            ratio: standard.ok().map(|standard| share.rate() / standard.rate()),
            z: test.map(|test| test.z), fisher_p: test.map(|test| test.fisher_p),
            highest: highest.map(|at| scope.label(classes[at])),
            shortfall: standard.ok().map(|standard| impact::shortfall(share, standard)),
            finding: test.map(|test| test.is_finding), reason,
        )
    };
    classes.iter().zip(&shares).map(row).collect()
}
