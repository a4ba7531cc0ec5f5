//! What a lender needs said beside a gap: the other estimate for probable groups, and prices in basis points and money.

use super::figures::{self, amount};
use crate::{
    base::vocabulary::INTEREST,
    report::{
        Report,
        claims::{Claim, Quantity},
    },
};

pub const PROBABLE: &str = "The groups are known only as probabilities, so a raw gap is a range. Weighting by them understates it. Regression on them overstates it, if the names or places behind the probabilities also bear on the result.";

pub fn remarks(report: &Report, claim: &Claim) -> Vec<String> {
    by_weighting(claim).into_iter().chain(price(report, claim)).collect()
}

/// "an estimated 7.7 to 26.1 points", for groups that are known only as probabilities.
pub fn range(claim: &Claim) -> Option<String> {
    let [weighted, regressed] = [claim.extras.by_weighting?, claim.difference?];
    Some(format!(
        "an estimated {}",
        figures::size_range(claim.key.quantity, [weighted.min(regressed), weighted.max(regressed)])
    ))
}

fn by_weighting(claim: &Claim) -> Option<String> {
    let [weighted, regressed] = [claim.extras.by_weighting?, claim.difference?]
        .map(|gap| figures::gap(claim.key.quantity, gap));
    Some(format!(
        "{PROBABLE} Here they give {weighted} and {regressed}, and the figures for each group are the regression's."
    ))
}

/// For the fullest comparison of a rate of interest.
pub fn price(report: &Report, claim: &Claim) -> Option<String> {
    const BASIS_POINTS: f64 = 10_000.0;
    report.recipe.amount.as_ref().filter(|it| INTEREST.is_in(&it.column) || it.loan.is_some())?;
    let fullest = report.claims.like_with_like(claim).unwrap_or(claim.clone());
    let is_exact = fullest.differs() && fullest.extras.rounded_to.is_none();
    let [own, level] = match (fullest.key.quantity, fullest.values().filter(|_| is_exact)?) {
        (Quantity::Mean, rates) => rates,
        (Quantity::LogMean, logarithms) => logarithms.map(libm::exp),
        _ => return None,
    };
    // A rate is written as 0.07, or as 7.
    let share = (own - level).abs() / if level.abs() < 0.5 { 1.0 } else { 100.0 };
    let money = report.data.mean_loan.map(|loan| {
        format!(", or about {} a year on the mean loan of {}", amount(share * loan), amount(loan))
    });
    let which = if fullest.key.is_raw() { "That" } else { "Like with like, that" };
    Some(format!(
        "{which} is {:.1} basis points{}.",
        BASIS_POINTS * share,
        money.unwrap_or_default()
    ))
}
