//! One target on the controls and one attribute's groups.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::targets::Adjustable;
use crate::{
    analysis::cohorts::Cohorts,
    base::{Reason, text::quoted},
    measure::{
        estimate::Test,
        inference::{ALPHA, is_small},
        regression::{design::Design, fit::Regression, shares, shares::Means},
        tally::Cases,
    },
    recipe::plan::controls::Controls,
    report::{
        amounts::{DriverRow, RegressionRow, Scale},
        table::Tested,
    },
    work::{Job, dataset::Workspace},
};

/// A control that explains this share of who is in a group stands in for it.
const STANDS_IN: f64 = 0.25;
/// The groups barely overlap if the controls multiply a gap's variance by this.
const BARELY_OVERLAP: f64 = 4.0;
const FEWEST_EVENTS_A_TERM: f64 = 10.0;

/// What the fits of every attribute share.
#[derive(Serialize, Deserialize)]
pub struct Fitting {
    pub target: Adjustable,
    pub controls: Controls,
    pub cases: Cases,
}

#[derive(Serialize, Deserialize)]
pub struct Regress {
    pub fitting: Arc<Fitting>,
    pub cohorts: Cohorts,
    /// Give the drivers, and no adjusted gaps.
    pub shares_only: bool,
}

/// The least-squares fit, which gives the drivers of any target.
struct Linear<'a> {
    fit: Regression<'a>,
    means: &'a [Means],
    confusions: Vec<Option<usize>>,
}

impl Job for Regress {
    type Output = (Vec<Tested<RegressionRow>>, Vec<DriverRow>);

    fn run(self, _: &mut Workspace) -> Self::Output {
        let (Fitting { target, controls, cases }, cohorts) = (&*self.fitting, &self.cohorts);
        let mut design = Design::of(target.values.len(), &controls.predictors);
        let terms = design.add_classes(&cohorts.codes, cohorts.reference);
        let means =
            shares::means(&design, cases, &target.values, &cohorts.codes, cohorts.classes.len());
        let has_reference = if means[cohorts.reference].weight > 0.0 {
            Ok(())
        } else {
            Err("the reference group has no one here")
        };
        let linear =
            has_reference.and_then(|()| Regression::least_squares(&design, cases, &target.values));
        let linear =
            linear.map(|fit| Linear { confusions: fit.gram.confusions(), fit, means: &means });
        let logistic =
            (target.scale == Scale::Decision && !self.shares_only).then(|| self.logistic(&design));

        let (mut rows, mut drivers) = (Vec::new(), Vec::new());
        for (class, term) in terms.into_iter().enumerate() {
            let Some(term) = term.filter(|_| cohorts.is_disclosed(class)) else { continue };
            let mut row = RegressionRow {
                target: target.name.clone(),
                scale: target.scale,
                reference: cohorts.reference_label(),
                raw: has_reference
                    .ok()
                    .map(|()| means[class].target - means[cohorts.reference].target),
                controls: controls.names.clone(),
                ..RegressionRow::of(&cohorts.attribute, cohorts.label(class))
            };
            let linear = linear
                .as_ref()
                .map_err(|&it| it.to_owned())
                .and_then(|it| self.overlapping(it, term));
            if let Ok(linear) = linear.as_ref()
                && !cohorts.classes[class].is_unknown
            {
                drivers.extend(self.drivers(linear, class, term));
            }
            if !self.shares_only {
                let test = linear.and_then(|linear| {
                    Ok(self.adjust(linear, logistic.as_ref(), class, term, &mut row)?)
                });
                row.reason = test.as_ref().err().cloned();
                rows.push((row, test.ok()));
            }
        }
        (rows, drivers)
    }
}

impl Regress {
    fn logistic<'a>(&'a self, design: &'a Design) -> Result<Regression<'a>, Reason> {
        let Fitting { target, cases, .. } = &*self.fitting;
        if target.values.iter().all(|&it| it == target.values[0]) {
            return Err("everyone got the same decision");
        }
        Regression::logistic(design, cases, &target.values)
    }

    fn overlapping<'a, 'fit>(
        &self,
        linear: &'a Linear<'fit>,
        term: usize,
    ) -> Result<&'a Linear<'fit>, String> {
        let Some(repeated) = linear.confusions[term] else { return Ok(linear) };
        let owners =
            self.fitting.controls.owners(linear.fit.design, &linear.fit.gram.parts_of(repeated));
        Err(format!(
            "it does not overlap with the reference in {}; leave that control out, or use a coarser one",
            quoted(&owners)
        ))
    }

    fn drivers(&self, linear: &Linear, class: usize, term: usize) -> Vec<DriverRow> {
        let (Fitting { target, controls, cases }, cohorts) = (&*self.fitting, &self.cohorts);
        let pair = [class, cohorts.reference].map(|at| &linear.means[at]);
        let r_squared = shares::r_squared(&linear.fit, cases, &target.values).ok();
        let row = |(column, contribution): (&String, f64)| DriverRow {
            target: target.name.clone(),
            scale: target.scale,
            reference: cohorts.reference_label(),
            column: column.clone(),
            contribution,
            raw: pair[0].target - pair[1].target,
            unexplained: linear.fit.coefficients[term],
            r_squared,
            ..DriverRow::of(&cohorts.attribute, cohorts.label(class))
        };
        controls.names.iter().zip(shares::contributions(&linear.fit, pair)).map(row).collect()
    }

    fn adjust(
        &self,
        linear: &Linear,
        logistic: Option<&Result<Regression, Reason>>,
        class: usize,
        term: usize,
        row: &mut RegressionRow,
    ) -> Result<Test, Reason> {
        let (Fitting { target, cases, .. }, cohorts) = (&*self.fitting, &self.cohorts);
        let members = || (0..target.values.len()).filter(|&at| cohorts.class(at) == class);
        let fit = logistic.map_or(Ok(&linear.fit), |fit| fit.as_ref().map_err(|&reason| reason))?;
        let (coefficient, of_term) = (fit.coefficients[term], fit.precision_of_term(term));
        let (adjusted, precision) = match logistic {
            Some(_) => fit.difference_in_chance(term, |at| cohorts.class(at) == class),
            None => (coefficient, of_term),
        };
        (row.adjusted, row.odds_ratio) = (Some(adjusted), logistic.map(|_| libm::exp(coefficient)));
        let paid =
            || members().map(|at| cases.weight(at) * libm::exp(target.values[at])).sum::<f64>();
        let (cost, unit) = match target.scale {
            Scale::Amount => (
                Some(-adjusted * linear.means[class].weight),
                linear.means[cohorts.reference].target.abs(),
            ),
            Scale::LogPoints => (Some(libm::expm1(-adjusted) * paid()), 1.0),
            Scale::Score => (None, linear.means[cohorts.reference].target.abs()),
            Scale::Decision => (None, 1.0),
        };
        (row.cost, row.cautions) = (cost, self.cautions(linear, fit, class, term));

        cohorts.judgeable(class)?;
        let first = members().next().map(|at| cases.person(at));
        if members().all(|at| Some(cases.person(at)) == first && cases.count(at) < 2.0) {
            return Err("a group of one person cannot be tested; merge it with another");
        }
        // Where the controls fix the target, what is left is rounding.
        let is_exact = logistic.is_none()
            && shares::r_squared(fit, cases, &target.values).is_ok_and(|share| share > 1.0 - 1e-12);
        let p =
            if is_exact && adjusted.abs() <= 1e-9 * unit { 1.0 } else { of_term.p(coefficient) };
        let [low, high] = precision.interval(adjusted);
        (row.error, row.low, row.high, row.p) =
            (Some(precision.error), Some(low), Some(high), Some(p));
        let own = linear.means[class].target;
        let is_near = match logistic {
            Some(_) => is_small([low, high], [own, own - adjusted], cohorts.tolerance),
            None => low.abs().max(high.abs()) <= cohorts.tolerance * unit,
        };
        // A gap that nothing proper explains is not cleared for being small.
        Ok(Test {
            interval: [low, high],
            p,
            is_within_tolerance: is_near && p >= ALPHA,
            is_main: cohorts.is_main,
        })
    }

    fn cautions(
        &self,
        linear: &Linear,
        fit: &Regression,
        class: usize,
        term: usize,
    ) -> Vec<String> {
        let (Fitting { target, controls, cases }, cohorts) = (&*self.fitting, &self.cohorts);
        let side = |row: usize| {
            [cohorts.reference, class]
                .contains(&cohorts.class(row))
                .then(|| cohorts.class(row) == class)
        };
        let telling = controls
            .names
            .iter()
            .zip(&controls.predictors)
            .filter(|(_, it)| shares::telling_share(it, side) > STANDS_IN);
        let telling: Vec<_> = telling.map(|(name, _)| name).collect();

        let people = |value: f64| {
            (0..target.values.len())
                .filter(|&row| target.values[row] == value)
                .map(|row| cases.count(row))
                .sum::<f64>()
        };
        let is_thin = target.scale == Scale::Decision
            && people(0.0).min(people(1.0)) < FEWEST_EVENTS_A_TERM * fit.gram.rank() as f64;
        let unadjusted: f64 =
            [class, cohorts.reference].iter().map(|&at| 1.0 / linear.means[at].weight).sum();
        let inflation = linear.fit.gram.inverse_at(term) * linear.fit.worth() / unadjusted;
        let all = [
            (!telling.is_empty(), format!("Who is in this group can partly be told from {}, so adjusting may hide a real gap.", quoted(&telling))),
            (inflation > BARELY_OVERLAP, "The groups barely overlap in the controls, so the adjusted gap rests on few people, and on the model's form.".into()),
            (is_thin, "The rarer decision occurs under ten times for each term, so the adjusted gap is rough. Use fewer controls.".into()),
            (fit.is_penalised, "Some class has only one decision, so Firth's fit was used.".into()),
        ];
        all.into_iter().filter_map(|(applies, caution)| applies.then_some(caution)).collect()
    }
}
