//! A rate along a number, with no bands: logistic regression on a natural cubic spline.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    basis::{Basis, DEGREES},
    design::Design,
    fit::Regression,
};
use crate::{
    base::Reason,
    measure::{
        laws::{Z_95, chi_squared_p, sigmoid},
        random::Random,
        ranks,
        share::Share,
        tally::Cases,
    },
};

const POINTS_DRAWN: usize = 40;
/// Shuffles refit the curve, so they are made on values pooled into this many levels.
const LEVELS_SHUFFLED: f64 = 60.0;
const SHUFFLES: usize = 200;

/// The people at one value of the number.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Level {
    pub value: f64,
    pub share: Share,
}

pub struct RateCurve {
    /// The number, the fitted rate, and the ends of its 95% band.
    pub points: Vec<[f64; 4]>,
    /// The mean absolute difference of the fitted rates over all pairs of people.
    pub gap: f64,
    pub p: f64,
}

fn basis(levels: &[Level]) -> Basis {
    Basis::through(
        &levels.iter().map(|level| (level.value, level.share.people)).collect::<Vec<_>>(),
        DEGREES,
    )
}

fn design(basis: &Basis, values: &[f64]) -> Design {
    let mut design = Design::of(values.len(), &[]);
    for term in 0..basis.terms() {
        design.add_numbers(values.iter().map(|&value| basis.term(term, value)));
    }
    design
}

/// Shares as two rows each, one for the hits and one for the misses: their counts, and their outcomes.
pub fn unfolded(shares: impl Iterator<Item = Share>) -> (Cases, Vec<f64>) {
    let people: Vec<_> = shares.flat_map(|share| [share.hits, share.misses()]).collect();
    let outcomes = (0..people.len()).map(|row| f64::from(row % 2 == 0)).collect();
    (Cases { people: Some(people), ..Cases::default() }, outcomes)
}

fn twice(levels: &[Level]) -> Vec<f64> {
    levels.iter().flat_map(|level| [level.value; 2]).collect()
}

fn gap(fit: &Regression, levels: &[Level]) -> f64 {
    let mut rates: Vec<_> = fit
        .fitted
        .iter()
        .step_by(2)
        .zip(levels)
        .map(|(&margin, level)| (sigmoid(margin), level.share.people))
        .collect();
    rates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let everyone: f64 = rates.iter().map(|rate| rate.1).sum();
    let (mut below, mut sum) = (0.0, 0.0);
    for (rate, people) in rates {
        sum += rate * people * (2.0 * below + people - everyone);
        below += people;
    }
    2.0 * sum / (everyone * (everyone - 1.0))
}

fn overall(levels: &[Level]) -> Share {
    let total = |part: fn(Share) -> f64| levels.iter().map(|level| part(level.share)).sum();
    Share { hits: total(|it| it.hits), people: total(|it| it.people) }
}

/// `levels` are in ascending order, and count independent people.
pub fn rate_curve(levels: &[Level]) -> Result<RateCurve, Reason> {
    const FEWEST_OF_EACH: f64 = 20.0;
    let (all, basis) = (overall(levels), basis(levels));
    if all.hits.min(all.misses()) < FEWEST_OF_EACH || levels.len() <= DEGREES {
        return Err(Reason::TooFewForCurve);
    }
    let (design, (cases, y)) =
        (self::design(&basis, &twice(levels)), unfolded(levels.iter().map(|it| it.share)));
    let fit = Regression::logistic(&design, &cases, &y)?;
    let gain = |row: usize| {
        let [own, flat] = [sigmoid(fit.fitted[row]), all.rate()]
            .map(|rate| if y[row] > 0.0 { rate } else { 1.0 - rate });
        if cases.count(row) > 0.0 { cases.count(row) * libm::log(own / flat) } else { 0.0 }
    };
    let statistic = 2.0 * (0..y.len()).map(gain).sum::<f64>();

    let (first, last) = (levels[0].value, levels[levels.len() - 1].value);
    let point = |step: usize| {
        let value = first + (last - first) * step as f64 / POINTS_DRAWN as f64;
        let terms = self::design(&basis, &[value]).sums(&[1.0]);
        let dot = |other: &[f64]| terms.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
        let (margin, reach) = (dot(&fit.coefficients), Z_95 * dot(&fit.gram.solve(&terms)).sqrt());
        [value, sigmoid(margin), sigmoid(margin - reach), sigmoid(margin + reach)]
    };
    Ok(RateCurve {
        points: (0..=POINTS_DRAWN).map(point).collect(),
        gap: gap(&fit, levels),
        p: chi_squared_p(statistic, fit.gram.rank() - 1),
    })
}

/// The mean gap when the decisions are shuffled.
pub fn chance_level(levels: &[Level], random: &mut Random) -> Option<f64> {
    let (all, basis) = (overall(levels).whole(), basis(levels));
    let mut pooled = pooled(levels, all.people / LEVELS_SHUFFLED);
    let design = self::design(&basis, &twice(&pooled));
    let shuffled_gap = |_| {
        let people: f64 = pooled.iter().map(|level| level.share.people).sum();
        let mut left = Share { hits: (all.rate() * people).round(), people };
        for Level { share, .. } in &mut pooled {
            let law = rand_distr::Hypergeometric::new(
                left.people as u64,
                left.hits as u64,
                share.people as u64,
            );
            share.hits = random.sample(law.ok()?) as f64;
            left = Share { hits: left.hits - share.hits, people: left.people - share.people };
        }
        let (cases, y) = unfolded(pooled.iter().map(|it| it.share));
        Some(gap(&Regression::logistic(&design, &cases, &y).ok()?, &pooled))
    };
    ranks::mean((0..SHUFFLES).filter_map(shuffled_gap))
}

/// Neighbouring levels, pooled at their mean value until each has about `size` whole people.
fn pooled(levels: &[Level], size: f64) -> Vec<Level> {
    let mut all: Vec<Level> = Vec::new();
    for level in levels {
        match all.last_mut().filter(|last| last.share.people < size) {
            Some(last) => {
                last.share.people += level.share.people;
                last.value += (level.value - last.value) * level.share.people / last.share.people;
            }
            None => all.push(*level),
        }
    }
    all.into_iter().map(|level| Level { share: level.share.whole(), ..level }).collect()
}
