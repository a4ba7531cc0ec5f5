//! How strong an omitted control would have to be to account for a gap.

use super::square;

/// Cinelli and Hazlett (2020): the share of what is left, of both the amount and the group, that it
/// would have to explain. `partial_share` is the group's own partial R².
pub fn robustness_value(partial_share: f64) -> f64 {
    let cohens_f_squared = partial_share / (1.0 - partial_share);
    if cohens_f_squared > 1e6 {
        return 1.0;
    }
    ((square(cohens_f_squared) + 4.0 * cohens_f_squared).sqrt() - cohens_f_squared) / 2.0
}

/// VanderWeele and Ding (2017): the ratio by which it would have to go with both the group and the
/// decision.
pub fn e_value(rate_ratio: f64) -> f64 {
    let ratio = rate_ratio.max(1.0 / rate_ratio);
    ratio + (ratio * (ratio - 1.0)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::{e_value, robustness_value};

    /// Table 1 of that paper: t = 4.18 on 783 degrees of freedom gives 2.2% and 13.9%.
    #[test]
    fn the_robustness_value_is_that_of_the_darfur_example() {
        let partial_share = 4.18_f64.powi(2) / (4.18_f64.powi(2) + 783.0);
        assert!((robustness_value(partial_share) - 0.139).abs() < 5e-4);
    }

    /// That paper's example on breastfeeding: a ratio of 3.9 gives 7.26, and its limit of 1.8 gives 3.0.
    #[test]
    fn the_e_value_is_that_of_the_published_example() {
        assert!((e_value(3.9) - 7.26).abs() < 5e-3);
        assert!((e_value(1.0 / 1.8) - 3.0).abs() < 1e-9);
    }
}
