//! Estimates whose errors come from each row's pull on them, by Taylor's linearisation.

use std::collections::BTreeMap;

use super::{
    estimate::{MISSED, Test},
    laws::{sigmoid, t_of, two_sided_t_p},
    sampling::Sampling,
    square,
    tally::Cases,
};
use crate::base::Reason;

/// Under so many people with each outcome, these errors are not to be trusted.
const FEWEST_OF_EACH: f64 = 10.0;

#[derive(Clone)]
pub struct Estimate {
    pub value: f64,
    /// Each row, and what each of its people adds to the estimate's error.
    pub pulls: Vec<(u32, f64)>,
}

/// A variance, with its degrees of freedom.
#[derive(Clone, Copy, Default)]
pub struct Variance {
    pub value: f64,
    pub degrees: f64,
}

/// The scale on which an estimate is nearest to normal.
#[derive(Clone, Copy)]
pub enum Link {
    Identity,
    Log,
    Logit,
}

impl Link {
    /// The value there, and the slope.
    fn at(self, value: f64) -> (f64, f64) {
        match self {
            Self::Identity => (value, 1.0),
            Self::Log => (libm::log(value), 1.0 / value),
            Self::Logit => (libm::log(value / (1.0 - value)), 1.0 / (value * (1.0 - value))),
        }
    }
}

fn total(cases: &Cases, rows: &[u32], of: impl Fn(usize) -> f64) -> f64 {
    rows.iter().map(|&row| cases.weight(row as usize) * of(row as usize)).sum()
}

/// The negatives' weight and the positives'.
fn outcomes(cases: &Cases, rows: &[u32]) -> Result<[f64; 2], Reason> {
    let (mut people, mut weights) = ([0.0; 2], [0.0; 2]);
    for row in rows.iter().map(|&row| row as usize) {
        let side = usize::from(cases.outcome(row) == Some(true));
        people[side] += cases.count(row);
        weights[side] += cases.weight(row);
    }
    if people[0].min(people[1]) < FEWEST_OF_EACH { Err(Reason::FewOutcomes) } else { Ok(weights) }
}

impl Estimate {
    fn new(value: f64, cases: &Cases, rows: &[u32], pull: impl Fn(usize) -> f64) -> Self {
        Self {
            value,
            pulls: rows
                .iter()
                .map(|&row| (row, cases.survey_weight(row as usize) * pull(row as usize)))
                .collect(),
        }
    }

    /// `rows` is not empty.
    pub fn mean(cases: &Cases, rows: &[u32], of: impl Fn(usize) -> f64) -> Self {
        let weight = total(cases, rows, |_| 1.0);
        let mean = total(cases, rows, &of) / weight;
        Self::new(mean, cases, rows, |row| (of(row) - mean) / weight)
    }

    pub fn brier(cases: &Cases, rows: &[u32], chances: &[f64]) -> Result<Self, Reason> {
        outcomes(cases, rows).map(|_| {
            Self::mean(cases, rows, |row| {
                square(f64::from(cases.outcome(row) == Some(true)) - chances[row])
            })
        })
    }

    pub fn observed_to_expected(
        cases: &Cases,
        rows: &[u32],
        chances: &[f64],
    ) -> Result<Self, Reason> {
        let expected = Some(total(cases, rows, |row| chances[row]))
            .filter(|&it| it > 0.0)
            .ok_or(Reason::ZeroBase)?;
        let ratio = outcomes(cases, rows)?[1] / expected;
        Ok(Self::new(ratio, cases, rows, |row| {
            (f64::from(cases.outcome(row) == Some(true)) - ratio * chances[row]) / expected
        }))
    }

    /// With DeLong's placements. `rows` are in ascending order of their scores.
    pub fn auc(cases: &Cases, rows: &[u32], scores: &[f64]) -> Result<Self, Reason> {
        let totals = outcomes(cases, rows)?;
        let side = |row: u32| usize::from(cases.outcome(row as usize) == Some(true));
        let (mut below, mut auc, mut placements) = ([0.0; 2], 0.0, Vec::with_capacity(rows.len()));
        for tied in rows.chunk_by(|&a, &b| scores[a as usize] == scores[b as usize]) {
            let mut here = [0.0; 2];
            tied.iter().for_each(|&row| here[side(row)] += cases.weight(row as usize));
            let [negatives, positives] =
                [0, 1].map(|side| (below[side] + here[side] / 2.0) / totals[side]);
            placements
                .extend(tied.iter().map(|&row| (row, [1.0 - positives, negatives][side(row)])));
            auc += negatives * here[1] / totals[1];
            below = [below[0] + here[0], below[1] + here[1]];
        }
        placements.iter_mut().for_each(|(row, it)| {
            *it = cases.survey_weight(*row as usize) * (*it - auc) / totals[side(*row)]
        });
        Ok(Self { value: auc, pulls: placements })
    }

    /// Of a logistic fit of the outcome on the predicted log odds.
    pub fn slope(cases: &Cases, rows: &[u32], log_odds: &[f64]) -> Result<Self, Reason> {
        const MOST_STEPS: usize = 40;
        outcomes(cases, rows)?;
        let residual = |[level, slope]: [f64; 2], row: usize| {
            let chance = sigmoid(level + slope * log_odds[row]);
            (f64::from(cases.outcome(row) == Some(true)) - chance, chance * (1.0 - chance))
        };
        let mut fit = [0.0; 2];
        for _ in 0..MOST_STEPS {
            let [mut score, mut moment, mut a, mut b, mut c] = [0.0; 5];
            for row in rows.iter().map(|&row| row as usize) {
                let ((left, variance), weight, x) =
                    (residual(fit, row), cases.weight(row), log_odds[row]);
                [score, moment] = [score + weight * left, moment + weight * left * x];
                [a, b, c] = [
                    a + weight * variance,
                    b + weight * variance * x,
                    c + weight * variance * x * x,
                ];
            }
            let determinant =
                Some(a * c - b * b).filter(|&it| it > 1e-9 * a * c).ok_or(Reason::Constant)?;
            let step =
                [(c * score - b * moment) / determinant, (a * moment - b * score) / determinant];
            fit = [fit[0] + step[0], fit[1] + step[1]];
            if step[0].abs().max(step[1].abs()) < 1e-5 {
                return Ok(Self::new(fit[1], cases, rows, |row| {
                    residual(fit, row).0 * (a * log_odds[row] - b) / determinant
                }));
            }
        }
        Err(Reason::Unsettled)
    }

    /// The weighted mean of estimates from different rows.
    pub fn pooled<'a>(parts: impl Iterator<Item = (f64, &'a Self)> + Clone) -> Self {
        let all: f64 = parts.clone().map(|(weight, _)| weight).sum();
        let pulls = parts
            .clone()
            .flat_map(|(weight, part)| {
                part.pulls.iter().map(move |&(row, pull)| (row, pull * weight / all))
            })
            .collect();
        Self { value: parts.map(|(weight, part)| weight * part.value).sum::<f64>() / all, pulls }
    }

    pub fn interval(&self, cases: &Cases) -> [f64; 2] {
        let Variance { value, degrees } = variance(cases, &[(self, 1.0)]);
        [-1.0, 1.0].map(|side| self.value + side * t_of(MISSED, degrees) * value.sqrt())
    }

    /// Of this less the other. It is tested on the link's scale, and the interval is that test's. The
    /// level is divided by `tries`, where the two were picked as the best of so many.
    pub fn test_against(&self, other: &Self, cases: &Cases, link: Link, tries: f64) -> Test {
        let is_inside = [self, other].iter().all(|it| link.at(it.value).0.is_finite());
        let [(own, own_slope), (theirs, their_slope)] =
            [self, other].map(|it| if is_inside { link } else { Link::Identity }.at(it.value));
        let Variance { value, degrees } =
            variance(cases, &[(self, own_slope), (other, -their_slope)]);
        let difference = self.value - other.value;
        let back =
            if (own - theirs).abs() > 1e-9 { difference / (own - theirs) } else { 1.0 / own_slope };
        let reach = t_of(MISSED / tries, degrees) * value.sqrt() * back;
        let p = if value > 0.0 {
            tries * two_sided_t_p((own - theirs) / value.sqrt(), degrees)
        } else {
            1.0
        };
        Test::new([difference - reach, difference + reach], p.min(1.0))
    }
}

/// Of a sum of estimates, each times its factor. The pulls of one person, or of one cluster, are added first.
pub fn variance(cases: &Cases, terms: &[(&Estimate, f64)]) -> Variance {
    let Some(persons) = &cases.persons else {
        // Satterthwaite's degrees, from each estimate's own people.
        let (mut value, mut spread) = (0.0, 0.0);
        for (estimate, factor) in terms {
            let people: f64 =
                estimate.pulls.iter().map(|&(row, _)| cases.count(row as usize)).sum();
            let squares: f64 = estimate
                .pulls
                .iter()
                .map(|&(row, pull)| cases.count(row as usize) * square(factor * pull))
                .sum();
            let own = squares * people / (people - 1.0).max(1.0);
            (value, spread) = (value + own, spread + square(own) / (people - 1.0).max(1.0));
        }
        return Variance {
            value,
            degrees: if spread > 0.0 { square(value) / spread } else { 1.0 },
        };
    };
    let mut clusters = BTreeMap::<u32, f64>::new();
    let mut fewest = usize::MAX;
    for (estimate, factor) in terms {
        estimate.pulls.iter().for_each(|&(row, pull)| {
            *clusters.entry(persons[row as usize]).or_default() += factor * pull
        });
        fewest = fewest.min(estimate.pulls.len());
    }
    match cases.sampling.as_deref() {
        Some(Sampling::Survey(survey)) => {
            let (value, degrees) = survey.variance(&clusters);
            Variance { value, degrees }
        }
        Some(Sampling::Paired) | None => {
            let count = clusters.len() as f64;
            let value = clusters.values().map(|&it| square(it)).sum::<f64>() * count
                / (count - 1.0).max(1.0);
            Variance { value, degrees: (count.min(fewest as f64) - 1.0).max(1.0) }
        }
    }
}
