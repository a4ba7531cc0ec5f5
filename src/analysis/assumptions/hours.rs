//! Pay for working times that differ between the groups.

use super::Assumption;
use crate::{
    base::Remedy,
    measure::ranks::Spread,
    recipe::{
        grouping::Grouping,
        plan::{Plan, Subject},
    },
    report::assumption::Sign,
};

/// A group's working time matters if it is this far from the reference's, by so many standard errors.
const LEAST_SHARE: f64 = 0.01;
const SURE: f64 = 2.0;

pub fn of(plan: &Plan) -> Option<Assumption> {
    let Subject::Amounts(amounts) = &plan.subject else { return None };
    let time = amounts
        .working_time
        .as_ref()
        .filter(|it| !plan.controls.names.contains(&it.column.name))?;
    let differs = |attribute: &Grouping| {
        let mut shares = vec![Vec::new(); attribute.classes.len()];
        plan.rows
            .iter()
            .zip(&attribute.codes)
            .for_each(|(&row, &class)| shares[usize::from(class)].extend(time.share(row)));
        let measured: Vec<_> = shares
            .into_iter()
            .map(|own| {
                Spread::of(own).and_then(|it| Some((it.mean, it.sd? * it.sd? / it.count as f64)))
            })
            .collect();
        measured[attribute.reference].is_some_and(|(usual, its_variance)| {
            measured.iter().flatten().any(|(mean, variance)| {
                (mean - usual).abs() > LEAST_SHARE.max(SURE * (variance + its_variance).sqrt())
            })
        })
    };
    let (amount, hours) = (&amounts.column.name, &time.column.name);
    let other = Remedy::Amount { name: format!("{amount} at full time"), formula: time.formula() };
    plan.attributes
        .iter()
        .any(|it| it.columns.len() == 1 && differs(it))
        .then(|| Assumption::new(amount, Sign::WorkingTime(hours.clone()), vec![other]))
}
