//! Whether an amount's logarithm is the sounder thing to adjust. The choice does not look at the
//! groups, so it biases no test.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::contrast::Fitting;
use crate::{
    base::{Reason, order::Arrange},
    measure::{
        regression::{design::Design, gram::Gram},
        square,
    },
    report::{
        claims::{Claim, Detail, Key, Quantity, judge},
        remark::Remark,
    },
    work::{Job, dataset::Workspace},
};

/// In AIC.
const MUCH_BETTER: f64 = 20.0;
const MOST_ROWS: usize = 20_000;

/// The controls include the strata.
#[derive(Serialize, Deserialize)]
pub struct TryLogarithm(pub Fitting);

impl Job for TryLogarithm {
    /// Why it is the sounder, if it is.
    type Output = Option<Remark>;

    fn run(self, _: &mut Workspace) -> Self::Output {
        let Self(fitting) = self;
        fitting.target.logged()?;
        if has_extremes(&fitting.target.values) {
            return Some(Remark::ExtremeAmounts);
        }
        let count = fitting.target.values.len();
        let added = fitting
            .select(&(0..count as u32).step_by(count.div_ceil(MOST_ROWS)).collect::<Vec<_>>());
        let multiplied = Fitting { target: added.target.logged()?, ..added.clone() };
        // Box and Cox's comparison: the logarithms' likelihood is brought back to the amounts' scale.
        let rescaling = (0..)
            .zip(&multiplied.target.values)
            .map(|(row, it)| 2.0 * added.cases.count(row) * it)
            .sum::<f64>();
        (aic(&added)? - aic(&multiplied)? - rescaling > MUCH_BETTER)
            .then_some(Remark::ProportionalAmounts)
    }
}

/// True if the farthest few amounts make most of the variance, so that one executive blurs every gap.
fn has_extremes(amounts: &[f64]) -> bool {
    /// One in so many.
    const FARTHEST: usize = 100;
    let mean = amounts.iter().sum::<f64>() / amounts.len() as f64;
    let mut squares: Vec<_> = amounts.iter().map(|it| square(it - mean)).collect();
    squares.largest_first(|&it| it);
    let (far, rest) = squares.split_at(squares.len().div_ceil(FARTHEST));
    far.iter().sum::<f64>() > rest.iter().sum::<f64>()
}

fn aic(fitting: &Fitting) -> Option<f64> {
    let rows = fitting.target.values.len();
    let Fitting { target, controls, cases } = fitting.shaped(&vec![0; rows]);
    let design = Design::of(rows, &controls.predictors);
    let people: Vec<_> = (0..rows).map(|row| cases.count(row)).collect();
    let gram = Gram::new(&design, &people).ok()?;
    let sums: Vec<_> = people.iter().zip(&target.values).map(|(people, it)| people * it).collect();
    let fitted = design.times(&gram.solve(&design.sums(&sums)));
    let left: f64 =
        (0..rows).map(|row| people[row] * square(target.values[row] - fitted[row])).sum();
    Some(people.iter().sum::<f64>() * libm::log(left) + 2.0 * gram.rank() as f64)
}

/// The wrong scale can make a gap, so a gap in units is judged only as far as the logarithm bears it out.
pub fn withdraw_contradicted(in_units: &mut [Claim], of_logarithm: &[Claim]) {
    let sounder: BTreeMap<_, _> =
        of_logarithm.iter().map(|it| (Key { quantity: Quantity::Mean, ..it.key }, it)).collect();
    for claim in in_units {
        if sounder.get(&claim.key).is_some_and(|sounder| judge::is_contradicted(claim, sounder)) {
            claim.withdraw(Reason::WrongScale);
            if let Detail::Regression(adjustment) = &mut claim.detail {
                adjustment.cost = None;
            }
        }
    }
}
