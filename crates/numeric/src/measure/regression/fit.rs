//! Fits, and the errors of what follows from their coefficients.
//!
//! Least squares has HC3 errors, and logistic regression sandwich errors. With a person column
//! both are clustered, with the usual correction for few clusters.

use super::{design::Design, gram::Gram};
use crate::{
    base::Reason,
    measure::{
        estimate::{MISSED, Test},
        laws::{Z_95, sigmoid, t_of, two_sided_normal_p, two_sided_t_p},
        power, ratio, square,
        tally::Cases,
    },
};

/// Newton's method needs under ten steps unless the classes are separated.
const MOST_PLAIN_STEPS: usize = 20;
const MOST_FIRTH_STEPS: usize = 200;
/// No row's log odds move further in a step, which keeps Newton's method from overshooting.
const LONGEST_STEP: f64 = 8.0;
const SETTLED: f64 = 1e-8;
/// Under separation, a chance this near to 0 or 1 was on its way there.
const CERTAIN: f64 = 1e-6;

pub struct Regression<'a> {
    pub design: &'a Design,
    cases: &'a Cases,
    pub gram: Gram,
    pub coefficients: Vec<f64>,
    /// Each row's fitted value or, in a logistic fit, its log odds.
    pub fitted: Vec<f64>,
    /// The classes were separated, so this is Firth's fit.
    pub is_penalised: bool,
    /// Under Firth's fit, the coefficients at which the plain one was stopped.
    limit: Option<Vec<f64>>,
    /// What one of a row's people weighs.
    weights: Vec<f64>,
    /// As the sandwich takes them.
    residuals: Vec<f64>,
    /// Each row's variance, if the model holds.
    variances: Vec<f64>,
}

/// How well a function of the coefficients is known.
#[derive(Clone, Copy, Debug)]
pub struct Precision {
    pub error: f64,
    /// The error if everyone varies as the model says.
    pooled_error: f64,
    /// Satterthwaite's degrees of freedom: about the people that the estimate rests on.
    degrees: f64,
}

impl Precision {
    /// A robust error from few people is often far too small: those of a skewed amount may all be
    /// low, and close together. There the larger of the two errors is taken.
    pub fn guarded_error(self) -> f64 {
        const FEWEST_DEGREES: f64 = 200.0;
        if self.degrees < FEWEST_DEGREES { self.error.max(self.pooled_error) } else { self.error }
    }

    /// Student's test, and the interval that inverts it.
    pub fn test(self, value: f64) -> Test {
        let error = self.guarded_error();
        let reach = t_of(MISSED, self.degrees) * error;
        let p = if error > 0.0 { two_sided_t_p(value / error, self.degrees) } else { 1.0 };
        Test::new([value - reach, value + reach], p)
    }
}

/// Survey weights are scaled to sum to the people that they are worth, which Firth's penalty needs.
fn unit_weights(cases: &Cases, rows: usize) -> Vec<f64> {
    let total = |exponent: u32| {
        (0..rows)
            .map(|row| cases.count(row) * power(cases.survey_weight(row), exponent))
            .sum::<f64>()
    };
    let worth = total(1) / total(2);
    (0..rows).map(|row| cases.survey_weight(row) * worth).collect()
}

fn by_row(rows: usize, value: impl Fn(usize) -> f64) -> Vec<f64> {
    (0..rows).map(value).collect()
}

impl<'a> Regression<'a> {
    pub fn least_squares(design: &'a Design, cases: &'a Cases, y: &[f64]) -> Result<Self, Reason> {
        let (rows, weights) = (design.rows, unit_weights(cases, design.rows));
        let totals = by_row(rows, |row| cases.count(row) * weights[row]);
        let gram = Gram::new(design, &totals)?;
        let coefficients = gram.solve(&design.sums(&by_row(rows, |row| totals[row] * y[row])));
        let fitted = design.times(&coefficients);
        let mut residuals = by_row(rows, |row| y[row] - fitted[row]);

        let people: f64 = (0..rows).map(|row| cases.count(row)).sum();
        let squares: f64 = (0..rows).map(|row| totals[row] * square(residuals[row])).sum();
        let spare = ratio(people, people - gram.rank() as f64, Reason::TooManyTerms)?;
        let variance = spare * squares / totals.iter().sum::<f64>();
        if !variance.is_finite() {
            return Err(Reason::TooLarge);
        }
        if cases.persons.is_none() {
            for ((residual, leverage), weight) in
                residuals.iter_mut().zip(gram.leverages(design)).zip(&weights)
            {
                // Someone alone in a class is fitted exactly, and says nothing of the error.
                let free = 1.0 - weight * leverage;
                *residual = if free > 1e-8 { *residual / free } else { 0.0 };
            }
        }
        Ok(Self {
            design,
            cases,
            gram,
            coefficients,
            fitted,
            is_penalised: false,
            limit: None,
            weights,
            residuals,
            variances: vec![variance; rows],
        })
    }

    /// `y` is 0 or 1. Where the plain fit runs off to infinity, Firth's is taken.
    pub fn logistic(design: &'a Design, cases: &'a Cases, y: &[f64]) -> Result<Self, Reason> {
        let mut plain = vec![0.0; design.terms];
        Self::newton(design, cases, y, false, &mut plain, None).or_else(|_| {
            let fit = Self::newton(design, cases, y, true, &mut vec![0.0; design.terms], None)?;
            Ok(Self { limit: Some(plain), ..fit })
        })
    }

    /// A `held` term keeps the coefficient that it starts with.
    fn newton(
        design: &'a Design,
        cases: &'a Cases,
        y: &[f64],
        is_penalised: bool,
        coefficients: &mut [f64],
        held: Option<usize>,
    ) -> Result<Self, Reason> {
        let (rows, weights) = (design.rows, unit_weights(cases, design.rows));
        let totals = by_row(rows, |row| cases.count(row) * weights[row]);
        let mut fitted = design.times(coefficients);
        let mut first_rank = None;
        for _ in 0..if is_penalised { MOST_FIRTH_STEPS } else { MOST_PLAIN_STEPS } {
            let chances = by_row(rows, |row| sigmoid(fitted[row]));
            let variances = by_row(rows, |row| chances[row] * (1.0 - chances[row]));
            let residuals = by_row(rows, |row| y[row] - chances[row]);
            let gram = Gram::new(design, &by_row(rows, |row| totals[row] * variances[row]))?;
            // A term that vanishes has had its rows fitted with certainty.
            if gram.rank() < *first_rank.get_or_insert(gram.rank()) {
                break;
            }
            let step = if is_penalised {
                firth_step(design, &gram, &totals, &chances, &residuals, held)?
            } else {
                gram.solve(&design.sums(&by_row(rows, |row| totals[row] * residuals[row])))
            };
            let moves = design.times(&step);
            let longest = moves.iter().fold(0.0, |most: f64, by| most.max(by.abs()));
            if longest < SETTLED {
                return Ok(Self {
                    design,
                    cases,
                    gram,
                    coefficients: coefficients.to_vec(),
                    fitted,
                    is_penalised,
                    limit: None,
                    weights,
                    residuals,
                    variances,
                });
            }
            let share = (LONGEST_STEP / longest).min(1.0);
            coefficients.iter_mut().zip(step).for_each(|(value, by)| *value += share * by);
            fitted.iter_mut().zip(moves).for_each(|(value, by)| *value += share * by);
        }
        Err(Reason::Unsettled)
    }

    /// What its weights are, over the survey's.
    pub fn worth(&self) -> f64 {
        self.weights[0] / self.cases.survey_weight(0)
    }

    /// For one person of each row: about how far they move a term's coefficient.
    pub fn influences(&self, term: usize) -> Vec<f64> {
        let pulls = self.design.times(&self.gram.column(term));
        by_row(pulls.len(), |row| pulls[row] * self.weights[row] * self.residuals[row])
    }

    /// In least squares, the share of what the other terms leave that this one explains.
    pub fn partial_share(&self, term: usize) -> f64 {
        let people: f64 =
            (0..self.design.rows).map(|row| self.cases.count(row) * self.weights[row]).sum();
        let degrees = people - self.gram.rank() as f64;
        let explained = square(self.coefficients[term]) / self.gram.inverse_at(term);
        explained / (explained + self.variances[0] * degrees)
    }

    pub fn precision_of_term(&self, term: usize) -> Precision {
        self.precision(&by_row(self.design.terms, |other| (other == term).into()))
    }

    /// Student's test of a coefficient or, in Firth's fit, the penalised likelihood ratio.
    pub fn test_of_term(&self, term: usize, y: &[f64]) -> Result<Test, Reason> {
        let value = self.coefficients[term];
        let precision = self.precision_of_term(term);
        if !self.is_penalised {
            return Ok(precision.test(value));
        }
        let mut start = self.coefficients.clone();
        start[term] = 0.0;
        let without = Self::newton(self.design, self.cases, y, true, &mut start, Some(term))?;
        let statistic = 2.0 * (self.penalised_likelihood(y) - without.penalised_likelihood(y));
        // The likelihood takes every row for an independent person.
        let dependence = match self.cases.are_independent() {
            true => 1.0,
            false => {
                precision.error.max(precision.pooled_error) / self.gram.inverse_at(term).sqrt()
            }
        };
        let z = statistic.max(0.0).sqrt() / dependence.max(1.0);
        // The error that the test implies, so that the two agree. Near 0 that is all rounding.
        let error = if z > 0.1 { value.abs() / z } else { precision.pooled_error };
        Ok(Test::new([value - Z_95 * error, value + Z_95 * error], two_sided_normal_p(z)))
    }

    fn penalised_likelihood(&self, y: &[f64]) -> f64 {
        let of_row = |row: usize| {
            let margin = if y[row] > 0.0 { self.fitted[row] } else { -self.fitted[row] };
            self.cases.count(row) * self.weights[row] * libm::log(sigmoid(margin))
        };
        (0..y.len()).map(of_row).sum::<f64>() + self.gram.log_determinant / 2.0
    }

    /// In a logistic fit, the mean chance of a group's people if these log odds were added to theirs.
    pub fn mean_chance(&self, is_member: impl Fn(usize) -> bool, shift: f64) -> f64 {
        let members = || (0..self.design.rows).filter(|&row| is_member(row));
        let expected: f64 =
            members().map(|row| self.cases.weight(row) * sigmoid(self.fitted[row] + shift)).sum();
        expected / members().map(|row| self.cases.weight(row)).sum::<f64>()
    }

    /// Of a function that has this gradient in the coefficients.
    pub fn precision(&self, gradient: &[f64]) -> Precision {
        let (cases, rows) = (self.cases, self.design.rows);
        let pulls = self.design.times(&self.gram.solve(gradient));
        // For each person: the pull of their residuals, its expected square, and how many are alike.
        let mut people = vec![[0.0; 3]; cases.person_count(rows)];
        for (row, pull) in
            pulls.iter().zip(&self.weights).map(|(pull, weight)| pull * weight).enumerate()
        {
            let [found, expected, alike] = &mut people[cases.person(row)];
            *found += pull * self.residuals[row];
            *expected += square(pull) * self.variances[row];
            *alike = cases.count(row);
        }
        let sum = |term: fn(f64, f64) -> f64| {
            people
                .iter()
                .map(|&[found, expected, alike]| alike * term(found, expected))
                .sum::<f64>()
        };
        let correction = if cases.persons.is_some() {
            let (clusters, rows) = (sum(|_, _| 1.0), rows as f64);
            clusters / (clusters - 1.0).max(1.0) * (rows - 1.0)
                / (rows - self.gram.rank() as f64).max(1.0)
        } else {
            1.0
        };
        let pooled = sum(|_, expected| expected);
        Precision {
            error: (correction * sum(|found, _| square(found))).sqrt(),
            pooled_error: pooled.sqrt(),
            degrees: (square(pooled) / sum(|_, expected| square(expected)) - 1.0).max(1.0),
        }
    }

    /// In a logistic fit, the mean over a group's own people of their chance less that without the
    /// group's term, with its precision by the delta method.
    pub fn difference_in_chance(
        &self,
        term: usize,
        is_member: impl Fn(usize) -> bool,
    ) -> (f64, Precision) {
        let mut gradient = vec![0.0; self.design.terms];
        let (mut difference, mut everyone) = (0.0, 0.0);
        for row in (0..self.design.rows).filter(|&row| is_member(row)) {
            let weight = self.cases.weight(row);
            let [own, other] =
                [0.0, self.coefficients[term]].map(|less| sigmoid(self.fitted[row] - less));
            for (each, value) in self.design.row(row) {
                let without = if each == term { 0.0 } else { other * (1.0 - other) };
                gradient[each] += weight * value * (own * (1.0 - own) - without);
            }
            difference += weight * self.gap_in_limit(row, term).unwrap_or(own - other);
            everyone += weight;
        }
        gradient.iter_mut().for_each(|slope| *slope /= everyone);
        (difference / everyone, self.precision(&gradient))
    }

    /// Firth's penalty draws a small group's chance towards a half: three people with no event
    /// would seem to have more than the rest. The plain fit's chances settle, and have no such pull.
    fn gap_in_limit(&self, row: usize, term: usize) -> Option<f64> {
        let limit = self.limit.as_ref()?;
        let own: f64 = self.design.row(row).map(|(each, value)| value * limit[each]).sum();
        let settled =
            |chance: f64| if chance.min(1.0 - chance) < CERTAIN { chance.round() } else { chance };
        Some(settled(sigmoid(own)) - settled(sigmoid(own - limit[term])))
    }

    /// A term's coefficient, unless it is the penalty's doing and not that of its gap in chances.
    pub fn log_odds_behind(&self, term: usize, gap: f64) -> Option<f64> {
        Some(self.coefficients[term]).filter(|log_odds| !self.is_penalised || log_odds * gap > 0.0)
    }
}

/// Firth's penalty gives each row half its leverage of both outcomes. This is Newton's step on
/// those enlarged rows, which settles even for a class of one person.
fn firth_step(
    design: &Design,
    gram: &Gram,
    totals: &[f64],
    chances: &[f64],
    residuals: &[f64],
    held: Option<usize>,
) -> Result<Vec<f64>, Reason> {
    let (rows, leverages) = (design.rows, gram.leverages(design));
    let variance = |row: usize| chances[row] * (1.0 - chances[row]);
    let added = by_row(rows, |row| totals[row] * variance(row) * leverages[row]);
    let scores =
        by_row(rows, |row| totals[row] * residuals[row] + added[row] * (0.5 - chances[row]));
    let enlarged =
        Gram::new(design, &by_row(rows, |row| (totals[row] + added[row]) * variance(row)))?;
    let sums = design.sums(&scores);
    Ok(held.map_or_else(|| enlarged.solve(&sums), |held| enlarged.solve_holding(&sums, held)))
}
