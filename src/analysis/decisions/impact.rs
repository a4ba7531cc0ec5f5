//! The report's impact ratios, by selection rate and by scoring rate.

use super::counts::Counts;
use crate::{
    measure::{impact, inference::Share, tally::Tally},
    recipe::Desirability,
    report::{Part, rows::ImpactRow},
};

pub fn measure(counts: &Counts, part: &mut Part) {
    let Some(positive_is) = counts.terms.positive_is else { return };
    if counts.inputs.decisions {
        let favoured = |Tally { cells, .. }: &Tally| match positive_is {
            Desirability::Good => (cells.selected, cells.n),
            Desirability::Bad => (cells.n - cells.selected, cells.n),
        };
        part.impact
            .extend(ratios(counts, &counts.tallies.iter().map(favoured).collect::<Vec<_>>()));
    }
    if let Some(favoured) = &counts.beyond_median {
        part.scoring.extend(ratios(counts, favoured));
    }
}

fn ratios(counts: &Counts, favoured: &[(f64, f64)]) -> Vec<ImpactRow> {
    let present =
        favoured.iter().enumerate().filter_map(|(class, &own)| Some((class, Share::new(own)?)));
    let (classes, shares): (Vec<_>, Vec<_>) = present.unzip();
    let highest = impact::highest(&shares, |at| !counts.classes[classes[at]].is_missing);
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
            counts.testable().map(|()| impact::test(share, standard, shares.len()))
        });
        ImpactRow {
            group: counts.label(class),
            n: share.people,
            rate: share.rate(),
            ratio: standard.ok().map(|standard| share.rate() / standard.rate()),
            z: test.ok().map(|test| test.z),
            fisher_p: test.ok().map(|test| test.fisher_p),
            highest: highest.map(|at| counts.label(classes[at])),
            shortfall: standard.ok().map(|standard| impact::shortfall(share, standard)),
            finding: test.ok().map(|test| test.is_finding),
            reason: test.err().map(str::to_owned),
            ..ImpactRow::of(&counts.attribute, counts.source)
        }
    };
    classes.iter().zip(&shares).map(row).collect()
}
