//! Tests on the differences within pairs.

use rand::Rng;

use super::{
    estimate::{MISSED, Test},
    laws::{Z_95, t_of, two_sided_t_p},
    random::Random,
    ranks::Spread,
};
use crate::base::Reason;

/// Up to so many pairs that differ, every flip of the signs is counted.
const MOST_ENUMERATED: usize = 14;
const FLIPS: usize = 4_000;
/// With more pairs, the flips follow Student's law.
const MOST_FLIPPED: usize = 200;

/// Of their mean. For decisions, which differ by 1 or not at all, it is the exact conditional test.
pub fn test(
    differences: &[f64],
    are_of_decisions: bool,
    random: &mut Random,
) -> Result<Test, Reason> {
    let Spread { mean, sd, count, .. } =
        Spread::of(differences.iter().copied()).ok_or(Reason::UnderTwoValues)?;
    let (error, degrees) =
        (sd.ok_or(Reason::UnderTwoValues)? / (count as f64).sqrt(), count as f64 - 1.0);
    let unequal: Vec<_> = differences.iter().copied().filter(|&it| it != 0.0).collect();
    let least_p = libm::exp2(1.0 - unequal.len() as f64).min(1.0);
    if are_of_decisions && unequal.iter().all(|it| it.abs() == 1.0) {
        let [ahead, behind] =
            [1.0, -1.0].map(|sign| unequal.iter().filter(|&&it| it == sign).count() as f64);
        return Ok(Test {
            interval: bonett_price(ahead, behind, count as f64),
            p: sign_test(ahead, behind),
            least_p,
        });
    }
    let by_law = if error > 0.0 { two_sided_t_p(mean / error, degrees) } else { 0.0 };
    let p = flipped(&unequal, random).unwrap_or(0.0).max(by_law).max(least_p);
    // The wider test's own reach, so that the interval holds 0 wherever p is over 5%.
    let implied = (p > by_law && p < 1.0).then(|| mean.abs() / t_of(p, degrees));
    let reach = t_of(MISSED, degrees) * implied.filter(|_| p < 0.5).unwrap_or(error).max(error);
    Ok(Test { interval: [mean - reach, mean + reach], p, least_p })
}

fn sign_test(ahead: f64, behind: f64) -> f64 {
    let (all, log_factorial) = (ahead + behind, |count: f64| libm::lgamma(count + 1.0));
    let chance = |hits: f64| {
        libm::exp(
            log_factorial(all)
                - log_factorial(hits)
                - log_factorial(all - hits)
                - all * std::f64::consts::LN_2,
        )
    };
    (2.0 * (0..=ahead.min(behind) as u64).map(|hits| chance(hits as f64)).sum::<f64>()).min(1.0)
}

/// Bonett and Price's interval, which adds a pair of each kind.
fn bonett_price(ahead: f64, behind: f64, pairs: f64) -> [f64; 2] {
    let [up, down] = [ahead, behind].map(|it| (it + 1.0) / (pairs + 2.0));
    let reach = Z_95 * ((up + down - (up - down) * (up - down)) / (pairs + 2.0)).sqrt();
    [-reach, reach].map(|it| (up - down + it).clamp(-1.0, 1.0))
}

/// The share of flips of the signs whose sum is as far from 0. None where too few were drawn to tell.
fn flipped(differences: &[f64], random: &mut Random) -> Option<f64> {
    let observed = differences.iter().sum::<f64>().abs() * (1.0 - 1e-12);
    let is_as_far = |flips: &mut dyn FnMut(usize) -> bool| {
        differences
            .iter()
            .enumerate()
            .map(|(at, it)| if flips(at) { -it } else { *it })
            .sum::<f64>()
            .abs()
            >= observed
    };
    let (hits, all) = match differences.len() {
        count @ ..=MOST_ENUMERATED => (
            (0..1_usize << count).filter(|signs| is_as_far(&mut |at| signs >> at & 1 == 1)).count(),
            1 << count,
        ),
        ..=MOST_FLIPPED => {
            ((0..FLIPS).filter(|_| is_as_far(&mut |_| random.random())).count(), FLIPS)
        }
        _ => return None,
    };
    (hits > 0).then(|| hits as f64 / all as f64)
}
