//! Gaps between groups that are known only as probabilities: by regression on those, and by weighting with them.

use std::sync::Arc;

use futures::future::join_all;
use serde::{Deserialize, Serialize};

use super::{
    adjusting::{contrast::Fitting, targets},
    cohorts::Frame,
    context::{Context, Place},
};
use crate::{
    base::{Reason, ids::AttributeId},
    measure::{
        estimate::Test,
        laws::sigmoid,
        ranks::Spread,
        regression::{design::Design, fit::Regression},
    },
    recipe::plan::{controls::Controls, probable::Probable},
    report::{
        Part,
        amounts::Scale,
        claims::{Allowance, Claim, Key, Side, Slice},
    },
    work::{Effort, Job, dataset::Workspace},
};

const FEWEST_EXPECTED: f64 = 30.0;
/// Rough seconds for one row's part in the fits.
const SECONDS_A_ROW: f64 = 5e-6;

pub async fn of_file(Context { plan, jobs, board }: Context) {
    let Some((_, target)) = targets::audited(&plan).filter(|_| !plan.probable.is_empty()) else {
        return;
    };
    let fitting =
        Fitting { target, controls: plan.controls.clone(), cases: plan.cases.people_only() };
    let with_strata = plan.within.as_ref().and_then(|it| fitting.with_strata(&it.name, &it.codes));
    let fitting = Arc::new(with_strata.unwrap_or(fitting));
    let compare = |(place, Probable { grouping, chances }): (usize, &Probable)| {
        let frame = Frame::of_grouping(&plan, AttributeId(plan.attributes.len() + place), grouping);
        let job = CompareProbable {
            fitting: fitting.clone(),
            frame,
            likeliest: grouping.codes.clone(),
            chances: chances.clone(),
        };
        jobs.run(job, Effort::urgent(plan.rows.len() as f64 * SECONDS_A_ROW))
    };
    let claims = join_all(plan.probable.iter().enumerate().map(compare)).await.concat();
    board.post(Place::Probable, Part { claims, ..Part::default() });
}

#[derive(Serialize, Deserialize)]
pub struct CompareProbable {
    fitting: Arc<Fitting>,
    frame: Frame,
    likeliest: Vec<u16>,
    chances: Vec<Vec<f64>>,
}

impl Job for CompareProbable {
    type Output = Vec<Claim>;

    fn run(self, _: &mut Workspace) -> Vec<Claim> {
        let raw = self.raw();
        let adjusted =
            if self.fitting.controls.is_empty() { Vec::new() } else { self.adjusted(&raw) };
        [raw, adjusted].concat()
    }
}

impl CompareProbable {
    fn groups(&self) -> impl Iterator<Item = usize> {
        (0..self.chances.len()).filter(|&class| class != self.frame.reference)
    }

    /// With each group's term.
    fn design(&self, controls: &Controls) -> (Design, Vec<usize>) {
        let mut design = Design::of(self.likeliest.len(), &controls.predictors);
        let terms = self
            .groups()
            .map(|class| design.add_numbers(self.chances[class].iter().copied()))
            .collect();
        (design, terms)
    }

    /// The mean of these values, with each row weighed by its chance of being in the class.
    fn weighted(&self, class: usize, value: impl Fn(usize) -> f64) -> f64 {
        let weights = || {
            self.chances[class]
                .iter()
                .enumerate()
                .map(|(row, chance)| (row, chance * self.fitting.cases.weight(row)))
        };
        weights().map(|(row, weight)| weight * value(row)).sum::<f64>()
            / weights().map(|(_, weight)| weight).sum::<f64>()
    }

    fn testable(&self, class: usize, fit: &Regression, term: usize) -> Result<(), Reason> {
        self.frame.testable()?;
        match self.frame.classes[class].people < FEWEST_EXPECTED {
            true => Err(Reason::FewProbable),
            false => fit.gram.confusions()[term].map_or(Ok(()), |_| Err(Reason::NoOverlap)),
        }
    }

    fn raw(&self) -> Vec<Claim> {
        let Fitting { target, cases, .. } = &*self.fitting;
        let (reference, (design, terms)) =
            (self.frame.reference, self.design(&Controls::default()));
        let fit = Regression::least_squares(&design, cases, &target.values);
        let claim = |(class, &term): (usize, &usize)| {
            let fit = fit
                .as_ref()
                .map_err(|&reason| reason)
                .and_then(|fit| self.testable(class, fit, term).map(|()| fit));
            // What the fit gives someone who is surely of the reference, and surely of the group.
            let level = fit.ok().map(|fit| {
                fit.fitted[0]
                    - self
                        .groups()
                        .zip(&terms)
                        .map(|(class, &term)| fit.coefficients[term] * self.chances[class][0])
                        .sum::<f64>()
            });
            let difference = fit.ok().map(|fit| fit.coefficients[term]);
            let side = |class: usize, value: Option<f64>| Side {
                value: value.map(|it| {
                    if target.scale == Scale::Decision { it.clamp(0.0, 1.0) } else { it }
                }),
                people: Some(self.frame.classes[class].people),
                ..Side::default()
            };
            let sides = [
                side(class, level.zip(difference).map(|(level, difference)| level + difference)),
                side(reference, level),
            ];
            let key = self.frame.key([class, reference], target.scale.quantity(), Slice::WHOLE);
            let mut claim =
                Claim { difference, ..Claim::new(key, self.frame.role(reference), sides) };
            let mean = |class| self.weighted(class, |row| target.values[row]);
            claim.extras.by_weighting = difference.map(|_| mean(class) - mean(reference));
            claim.extras.deviation = Spread::of(target.values.iter().copied())
                .and_then(|it| it.sd)
                .filter(|_| target.scale != Scale::Decision);
            let test = fit.map(|fit| fit.precision_of_term(term).test(fit.coefficients[term]));
            // The gap lies between the two estimates, so one whose range holds 0 has no direction.
            let weighted = claim.extras.by_weighting.unwrap_or_default();
            let is_disputed =
                test.is_ok_and(|test| test.interval.iter().all(|end| end * weighted < 0.0));
            claim
                .tested(if is_disputed { Err(Reason::EstimatesDisagree) } else { test })
                .with_implied_ratios()
        };
        self.groups().zip(&terms).map(claim).collect()
    }

    fn adjusted(&self, raw: &[Claim]) -> Vec<Claim> {
        let Fitting { target, controls, cases } = &self.fitting.shaped(&self.likeliest);
        let (design, terms) = self.design(controls);
        let is_decision = target.scale == Scale::Decision;
        let fit = if is_decision {
            Regression::logistic(&design, cases, &target.values)
        } else {
            Regression::least_squares(&design, cases, &target.values)
        };
        // Each row's log odds as a member of the reference.
        let of_reference = |fit: &Regression, row: usize| {
            fit.fitted[row]
                - self
                    .groups()
                    .zip(&terms)
                    .map(|(class, &term)| fit.coefficients[term] * self.chances[class][row])
                    .sum::<f64>()
        };
        let claim = |((class, &term), raw): ((usize, &usize), &Claim)| {
            let fit = fit
                .as_ref()
                .map_err(|&reason| reason)
                .and_then(|fit| self.testable(class, fit, term).map(|()| fit));
            let in_units = |fit: &Regression, shift: f64| match is_decision {
                true => self.weighted(class, |row| {
                    sigmoid(of_reference(fit, row) + shift) - sigmoid(of_reference(fit, row))
                }),
                false => shift,
            };
            let test = fit.and_then(|fit| {
                fit.test_of_term(term, &target.values).map(|test| Test {
                    interval: test.interval.map(|end| in_units(fit, end)),
                    ..test
                })
            });
            let difference = fit.ok().map(|fit| in_units(fit, fit.coefficients[term]));
            let mut claim = Claim::among_likes(
                Key { allowance: Allowance::Controls, ..raw.key },
                raw.role,
                raw.sides,
                difference,
            );
            claim.extras.odds_ratio =
                fit.ok().filter(|_| is_decision).map(|fit| libm::exp(fit.coefficients[term]));
            claim.extras.deviation = raw.extras.deviation;
            claim.tested(test).with_implied_ratios()
        };
        self.groups().zip(&terms).zip(raw).map(claim).collect()
    }
}
