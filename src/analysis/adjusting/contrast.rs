//! One target on the controls and one attribute's groups, each against a baseline group.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    concentration::{self, Residual},
    targets::Adjustable,
};
use crate::{
    analysis::cohorts::{Cohorts, shown_for},
    base::{Reason, collect::pick},
    measure::{
        effective::moments_by,
        estimate::Test,
        regression::{
            design::{Design, Predictor},
            fit::Regression,
            forms::Evidence,
            shares::{self, Means},
        },
        square,
        tally::Cases,
    },
    recipe::plan::controls::Controls,
    report::{
        amounts::{DriverRow, Scale},
        claims::{Adjustment, Allowance, Claim, Detail, Doubt, Key, Side, Slice, judge},
    },
};

/// A control that explains this share of who is in a group stands in for it.
const STANDS_IN: f64 = 0.25;
/// The groups barely overlap if the controls multiply a gap's variance by this.
const BARELY_OVERLAP: f64 = 4.0;
const FEWEST_EVENTS_A_TERM: f64 = 10.0;
/// In a stratum, a stage or a period. The plan checks the whole file.
const FEWEST_PEOPLE_A_TERM: f64 = 5.0;

/// What the fits of every attribute share.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fitting {
    pub target: Adjustable,
    pub controls: Controls,
    pub cases: Cases,
}

impl Fitting {
    pub fn select(&self, rows: &[u32]) -> Self {
        Self {
            target: Adjustable {
                name: self.target.name.clone(),
                scale: self.target.scale,
                values: pick(&self.target.values, rows),
            },
            controls: self.controls.select(rows),
            cases: self.cases.select(rows),
        }
    }

    /// `groups` has each row's class.
    pub fn shaped(&self, groups: &[u16]) -> Self {
        let Self { target, controls, cases } = self;
        let is_decision = target.scale == Scale::Decision;
        let controls =
            controls.shaped(&Evidence { target: &target.values, is_decision, cases, groups });
        Self { target: target.clone(), controls, cases: cases.clone() }
    }

    /// None if the strata are among the controls already.
    pub fn with_strata(&self, name: &str, codes: &[u16]) -> Option<Self> {
        let controls = &self.controls;
        let namesake = controls
            .names
            .iter()
            .position(|it| it == name)
            .map(|place| &controls.predictors[place]);
        let name = match namesake {
            Some(Predictor::Classes(_)) => return None,
            Some(Predictor::Numbers(_) | Predictor::Curve(..)) => format!("{name} (strata)"),
            None => name.into(),
        };
        let mut fitting = self.clone();
        fitting.controls.add(&name, Predictor::Classes(codes.to_vec()));
        Some(fitting)
    }

    fn people_where(&self, holds: impl Fn(f64) -> bool) -> f64 {
        let values = self.target.values.iter().enumerate();
        values.filter(|&(_, &value)| holds(value)).map(|(row, _)| self.cases.count(row)).sum()
    }
}

pub struct Contrasts<'a> {
    fitting: &'a Fitting,
    cohorts: &'a Cohorts,
    baseline: usize,
    design: Design,
    /// Each class that has people, with its term. The baseline has none.
    terms: Vec<(usize, usize)>,
    means: Vec<Means>,
}

/// The least-squares fit, which any target has, and for a decision the logistic one.
struct Fits<'a> {
    linear: Regression<'a>,
    logistic: Option<Regression<'a>>,
    confusions: Vec<Option<usize>>,
}

impl<'a> Contrasts<'a> {
    pub fn new(fitting: &'a Fitting, cohorts: &'a Cohorts, baseline: usize) -> Self {
        let Fitting { target, controls, cases } = fitting;
        let mut design = Design::of(target.values.len(), &controls.predictors);
        let terms = design.add_classes(&cohorts.codes, baseline).into_iter().enumerate();
        let terms = terms.filter_map(|(class, term)| Some((class, term?))).collect();
        let means = shares::means(
            &design,
            cases,
            &target.values,
            &cohorts.codes,
            cohorts.frame.classes.len(),
        );
        Self { fitting, cohorts, baseline, design, terms, means }
    }

    pub fn term_of(&self, class: usize) -> Option<usize> {
        self.terms.iter().find(|(own, _)| *own == class).map(|&(_, term)| term)
    }

    fn members(&self, class: usize) -> impl Iterator<Item = usize> {
        (0..self.design.rows).filter(move |&row| self.cohorts.class(row) == class)
    }

    /// Counted no further than is needed to tell whether a figure may be shown.
    fn heads(&self, class: usize) -> usize {
        const ENOUGH: usize = 3;
        let cases = &self.fitting.cases;
        let mut people = BTreeSet::new();
        let new = self.members(class).filter(|&row| people.insert(cases.person(row)));
        new.take(ENOUGH).map(|row| cases.count(row).ceil() as usize).sum()
    }

    /// Fails if the two groups' figures may not be shown.
    fn shown(&self, class: usize) -> Result<(), Reason> {
        if self.means[self.baseline].weight <= 0.0 {
            return Err(Reason::NoReference);
        }
        shown_for(self.heads(class).min(self.heads(self.baseline)))
    }

    pub fn linear(&self) -> Result<Regression<'_>, Reason> {
        Regression::least_squares(&self.design, &self.fitting.cases, &self.fitting.target.values)
    }

    /// The linear fit and this class's term in it, if there are people enough to act on it.
    pub fn fit_of_few(&self, class: usize) -> Result<(Regression<'_>, usize), Reason> {
        self.shown(class)?;
        if self.fitting.people_where(|_| true) < FEWEST_PEOPLE_A_TERM * self.design.terms as f64 {
            return Err(Reason::FewPeopleATerm);
        }
        let (fit, term) = (self.linear()?, self.term_of(class).ok_or(Reason::EmptyGroup)?);
        if fit.gram.confusions()[term].is_some() { Err(Reason::NoOverlap) } else { Ok((fit, term)) }
    }

    fn fits(&self, slice: Slice) -> Result<Fits<'_>, Reason> {
        let Fitting { target, cases, .. } = self.fitting;
        if !slice.is_whole()
            && self.fitting.people_where(|_| true) < FEWEST_PEOPLE_A_TERM * self.design.terms as f64
        {
            return Err(Reason::TooManyTerms);
        }
        let linear = self.linear()?;
        let logistic = match target.scale {
            Scale::Decision if target.values.iter().all(|&it| it == target.values[0]) => {
                return Err(Reason::Unanimous);
            }
            Scale::Decision => Some(Regression::logistic(&self.design, cases, &target.values)?),
            Scale::Amount | Scale::LogPoints | Scale::Score => None,
        };
        Ok(Fits { confusions: linear.gram.confusions(), linear, logistic })
    }

    /// For each row, what one unit more of its target adds to this term's coefficient.
    pub fn sways(&self, fit: &Regression, term: usize) -> Vec<f64> {
        let unscaled: Vec<_> = self
            .design
            .times(&fit.gram.column(term))
            .into_iter()
            .enumerate()
            .map(|(row, it)| it * self.fitting.cases.weight(row))
            .collect();
        // A unit more for every member adds one.
        let class =
            self.terms.iter().find(|(_, own)| *own == term).map_or(self.baseline, |it| it.0);
        let unit: f64 = self.members(class).map(|row| unscaled[row]).sum();
        unscaled.into_iter().map(|it| it / unit).collect()
    }

    /// `fit` is the linear one.
    pub fn drivers(&self, fit: &Regression) -> Vec<DriverRow> {
        let Fitting { target, controls, cases } = self.fitting;
        let frame = &self.cohorts.frame;
        let confusions = fit.gram.confusions();
        let r_squared = shares::r_squared(fit, cases, &target.values).ok();
        let is_shown = |&&(class, term): &&(usize, usize)| {
            !frame.classes[class].is_unknown
                && confusions[term].is_none()
                && self.shown(class).is_ok()
        };
        let of_class = |&(class, term): &(usize, usize)| {
            let pair = [class, self.baseline].map(|at| &self.means[at]);
            let unexplained = fit.coefficients[term];
            controls.names.iter().zip(shares::contributions(fit, pair)).map(
                move |(column, contribution)| DriverRow {
                    target: target.name.clone(),
                    scale: target.scale,
                    reference: frame.label(self.baseline).into(),
                    column: column.clone(),
                    contribution,
                    raw: pair[0].target - pair[1].target,
                    unexplained,
                    r_squared,
                    ..DriverRow::of(&frame.name, frame.label(class))
                },
            )
        };
        self.terms.iter().filter(is_shown).flat_map(of_class).collect()
    }

    pub fn claims(&self, slice: Slice) -> Vec<Claim> {
        let cases = &self.fitting.cases;
        let fits = self.fits(slice);
        let moments = (!cases.are_independent()).then(|| {
            moments_by(cases, self.design.rows, |row| Some((self.cohorts.class(row), false)))
        });
        let side = |class: usize, is_shown: bool| Side {
            value: is_shown.then_some(self.means[class].target),
            interval: None,
            people: Some(self.means[class].weight),
            hits: None,
            misses: None,
            bounds: None,
            effective: moments.as_ref().and_then(|all| Some(all.get(&class)?.kish())),
        };
        let claim = |&(class, term): &(usize, usize)| {
            let shown = self.shown(class);
            let sides = [class, self.baseline].map(|at| side(at, shown.is_ok()));
            let fits = shown.and(fits.as_ref().map_err(|&reason| reason));
            let fits = fits.and_then(|fits| {
                if fits.confusions[term].is_some() { Err(Reason::NoOverlap) } else { Ok(fits) }
            });
            self.claim(self.key(class, slice), sides, term, fits)
        };
        self.terms.iter().map(claim).collect()
    }

    fn key(&self, class: usize, slice: Slice) -> Key {
        let quantity = self.fitting.target.scale.quantity();
        let allowance =
            if self.fitting.controls.is_empty() { Allowance::Nothing } else { Allowance::Controls };
        Key { allowance, ..self.cohorts.frame.key([class, self.baseline], quantity, slice) }
    }

    fn claim(&self, key: Key, sides: [Side; 2], term: usize, fits: Result<&Fits, Reason>) -> Claim {
        let Fitting { target, controls, cases } = self.fitting;
        let class = key.group.0;
        let mut adjustment = Adjustment {
            target: target.name.clone(),
            controls: controls.names.clone(),
            error: None,
            cost: None,
            cautions: Vec::new(),
        };
        let role = self.cohorts.frame.role(self.baseline);
        let fits = match fits {
            Ok(fits) => fits,
            Err(reason) => {
                let claim = Claim::among_likes(key, role, sides, None).tested(Err(reason));
                return Claim { detail: Detail::Regression(Box::new(adjustment)), ..claim };
            }
        };

        let (adjusted, precision) = match &fits.logistic {
            Some(fit) => fit.difference_in_chance(term, |row| self.cohorts.class(row) == class),
            None => (fits.linear.coefficients[term], fits.linear.precision_of_term(term)),
        };
        let test = self.cohorts.frame.judgeable(class).and_then(|()| match &fits.logistic {
            Some(fit) => self.test_of_chance(fit, class, term, adjusted),
            None => Ok(self.test_of_amount(&fits.linear, term)),
        });
        // No one's pay is cut, so the side that is behind is the one that moves.
        let (behind, change) = if (adjusted > 0.0) == self.cohorts.frame.favourable {
            (self.baseline, adjusted)
        } else {
            (class, -adjusted)
        };
        let paid = || {
            self.members(behind)
                .map(|row| cases.weight(row) * libm::exp(target.values[row]))
                .sum::<f64>()
        };
        adjustment.error = test.ok().map(|_| precision.error);
        adjustment.cautions = self.cautions(fits, class, term);
        adjustment.cost = match target.scale {
            Scale::Amount => Some(change * self.means[behind].weight),
            Scale::LogPoints => Some(libm::expm1(change) * paid()),
            Scale::Score | Scale::Decision => None,
        };
        let mut claim =
            Claim::among_likes(key, role, sides, Some(adjusted)).tested(test).with_implied_ratios();
        let log_odds = fits.logistic.as_ref().and_then(|fit| fit.log_odds_behind(term, adjusted));
        claim.extras.odds_ratio = log_odds.map(libm::exp);
        claim.extras.deviation = fits.logistic.is_none().then(|| self.deviation());
        Claim { detail: Detail::Regression(Box::new(adjustment)), ..claim }
    }

    fn deviation(&self) -> f64 {
        let Fitting { target, cases, .. } = self.fitting;
        let mean = cases.mean(&target.values);
        cases
            .mean(&target.values.iter().map(|value| square(value - mean)).collect::<Vec<_>>())
            .sqrt()
    }

    fn test_of_amount(&self, fit: &Regression, term: usize) -> Test {
        let Fitting { target, cases, .. } = self.fitting;
        let gap = fit.coefficients[term];
        // Where the controls fix the target, what is left is rounding.
        let rounding = 1e-9 * self.means[self.baseline].target.abs().max(self.deviation());
        let is_exact =
            shares::r_squared(fit, cases, &target.values).map_or(true, |share| share > 1.0 - 1e-12);
        if is_exact && gap.abs() <= rounding {
            return Test::new([-rounding, rounding], 1.0);
        }
        fit.precision_of_term(term).test(gap)
    }

    /// The test of the log odds, with its interval in points. The smaller group's rate is the one
    /// that is in doubt, so the other stays where it was fitted.
    fn test_of_chance(
        &self,
        fit: &Regression,
        class: usize,
        term: usize,
        gap: f64,
    ) -> Result<Test, Reason> {
        let test = fit.test_of_term(term, &self.fitting.target.values)?;
        let chance = |shift: f64| fit.mean_chance(|row| self.cohorts.class(row) == class, shift);
        let fitted = fit.coefficients[term];
        let is_smaller = self.means[class].weight <= self.means[self.baseline].weight;
        let in_points = |end: f64| {
            if is_smaller {
                chance(end - fitted) - chance(-fitted)
            } else {
                chance(0.0) - chance(-end)
            }
        };
        let [low, high] = test.interval.map(in_points);
        let p = if fit.log_odds_behind(term, gap).is_some() { test.p } else { 1.0 };
        Ok(Test { interval: [low.min(gap), high.max(gap)], p, ..test })
    }

    /// The controls in one class of which the gap arises.
    fn concentrating(&self, fit: &Regression, class: usize, term: usize) -> Vec<String> {
        let Fitting { target, controls, cases } = self.fitting;
        let residual = |row: usize| {
            let is_in_group = self.cohorts.class(row) == class;
            let gap = if is_in_group { fit.coefficients[term] } else { 0.0 };
            Residual {
                row,
                is_in_group,
                left: target.values[row] - fit.fitted[row] + gap,
                people: cases.count(row),
            }
        };
        let residuals: Vec<_> =
            self.members(class).chain(self.members(self.baseline)).map(residual).collect();
        let concentrates = |it: &Predictor| matches!(it, Predictor::Classes(codes) if concentration::is_in_one_class(&residuals, codes));
        controls
            .names
            .iter()
            .zip(&controls.predictors)
            .filter(|(_, it)| concentrates(it))
            .map(|(name, _)| name.clone())
            .collect()
    }

    fn cautions(&self, fits: &Fits, class: usize, term: usize) -> Vec<Doubt> {
        let controls = &self.fitting.controls;
        let side = |row: usize| {
            Some(self.cohorts.class(row))
                .filter(|it| [self.baseline, class].contains(it))
                .map(|it| it == class)
        };
        let telling = controls
            .names
            .iter()
            .zip(&controls.predictors)
            .filter(|(_, it)| shares::telling_share(it, side) > STANDS_IN);
        let telling: Vec<_> = telling.map(|(name, _)| name.clone()).collect();
        let has_gap = || {
            fits.logistic.is_none()
                && judge::is_significant_alone(self.test_of_amount(&fits.linear, term).p)
        };
        let uneven =
            if has_gap() { self.concentrating(&fits.linear, class, term) } else { Vec::new() };
        let unadjusted: f64 =
            [class, self.baseline].iter().map(|&at| 1.0 / self.means[at].weight).sum();
        let inflation = fits.linear.gram.inverse_at(term) * fits.linear.worth() / unadjusted;
        let events = |value: f64| self.fitting.people_where(|it| it == value);
        let is_thin = |fit: &Regression| {
            events(0.0).min(events(1.0)) < FEWEST_EVENTS_A_TERM * fit.gram.rank() as f64
        };
        let all = [
            (!uneven.is_empty(), Doubt::InOneClass(uneven)),
            (!telling.is_empty(), Doubt::StandIns(telling)),
            (inflation > BARELY_OVERLAP, Doubt::LittleOverlap),
            (fits.logistic.as_ref().is_some_and(is_thin), Doubt::FewEvents),
            (fits.logistic.as_ref().is_some_and(|fit| fit.is_penalised), Doubt::Penalised),
        ];
        all.into_iter().filter_map(|(applies, doubt)| applies.then_some(doubt)).collect()
    }
}
