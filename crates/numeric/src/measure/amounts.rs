//! How equal the amounts in a numeric attribute are: 1 when everyone has the same.

use crate::base::Reason;
use libm::log;

use super::Measured;

pub const NAMES: [&str; 4] = ["theil_t", "theil_l", "gini_coefficient", "pietra"];
pub const LABELS: [&str; 4] = ["Theil T", "Theil L", "Gini coefficient", "Pietra"];

/// The indices in the order of `NAMES`, from ascending amounts and the people who have each.
pub fn indices(amounts: &[f64], people: &[f64]) -> [Measured; 4] {
    let held =
        || amounts.iter().copied().zip(people.iter().copied()).filter(|&(_, count)| count > 0.0);
    let n: f64 = people.iter().sum();
    if n <= 1.0 {
        return [Err(Reason::UnderTwoValues); 4];
    }
    if held().any(|(amount, _)| amount < 0.0) {
        return [Err(Reason::NegativeValues); 4];
    }
    let average =
        |term: &dyn Fn(f64) -> f64| held().map(|(x, count)| count * term(x)).sum::<f64>() / n;
    let mean = average(&|x| x);
    if mean <= 0.0 {
        return [Err(Reason::AllZero); 4];
    }
    let theil_t = average(&|x| if x > 0.0 { x / mean * log(x / mean) } else { 0.0 });
    let theil_l = match held().all(|(amount, _)| amount > 0.0) {
        true => Ok(1.0 - average(&|x| log(mean / x)) / log(n)),
        false => Err(Reason::SomeZero),
    };
    let (mut below, mut spread) = (0.0, 0.0);
    for (amount, count) in held() {
        spread += amount * count * (2.0 * below + count - n);
        below += count;
    }
    [
        Ok(1.0 - theil_t / log(n)),
        theil_l,
        Ok(1.0 - spread / (n * n * mean)),
        Ok(1.0 - average(&|x| (x - mean).abs()) / (2.0 * mean)),
    ]
}
