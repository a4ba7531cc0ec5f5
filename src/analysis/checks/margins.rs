//! What it would take to end a finding: other decisions, or a control that was left out.

use super::dossier::{Dossier, Trial};
use crate::{
    analysis::adjusting::contrast::Fitting,
    measure::{
        impact::{FOUR_FIFTHS, is_below_four_fifths},
        inference::fisher,
        laws::root,
        regression::shares,
        sensitivity::{e_value, robustness_value},
        share::Share,
    },
    report::{
        amounts::Scale,
        checks::{Check, MarginRow},
        claims::{Claim, Side, judge::is_significant_alone},
    },
};

/// Beside the strongest of these controls. `trials` has the claim without each of them.
pub fn omitted_control(
    dossier: &Dossier,
    claim: &Claim,
    controls: &[&String],
    trials: &[Trial],
) -> MarginRow {
    let margin = match dossier.fitting.target.scale {
        _ if controls.is_empty() => None,
        Scale::Decision => of_decisions(claim, trials),
        Scale::Amount | Scale::LogPoints | Scale::Score => {
            of_amounts(dossier, claim.key.group.0, controls)
        }
    };
    margin.unwrap_or_default()
}

fn of_decisions(claim: &Claim, trials: &[Trial]) -> Option<MarginRow> {
    let ratio = |claim: &Claim| Some(claim.ratio?.value).filter(|&it| it > 0.0);
    let own = ratio(claim)?;
    let without = trials
        .iter()
        .filter(|it| it.check == Check::WithoutControl && it.claim.key.group == claim.key.group);
    let strengths =
        without.filter_map(|it| Some((it.subject.clone()?, e_value(ratio(&it.claim)? / own))));
    let (strongest_control, strongest_e_value) =
        strengths.max_by(|a, b| a.1.total_cmp(&b.1)).unzip();
    Some(MarginRow {
        e_value: Some(e_value(own)),
        strongest_control,
        strongest_e_value,
        ..MarginRow::default()
    })
}

fn of_amounts(dossier: &Dossier, group: usize, controls: &[&String]) -> Option<MarginRow> {
    // The shares of the amount, and in proportion of the group, that a fit leaves unexplained.
    let left = |dossier: &Dossier| {
        let Fitting { target, cases, .. } = &dossier.fitting;
        let contrasts = dossier.contrasts();
        let (fit, term) = contrasts.linear().ok().zip(contrasts.term_of(group))?;
        let unexplained = [
            1.0 - shares::r_squared(&fit, cases, &target.values).ok()?,
            1.0 / fit.gram.inverse_at(term),
        ];
        Some((unexplained, fit.partial_share(term)))
    };
    let (with_all, partial_share) = left(dossier)?;
    let shares_of = |&name: &&String| {
        let (without, _) = left(&dossier.without_control(name))?;
        Some((name.clone(), [0, 1].map(|part| (1.0 - with_all[part] / without[part]).max(0.0))))
    };
    let strength = |(_, [of_amount, of_group]): &(String, [f64; 2])| of_amount * of_group;
    let (strongest_control, strongest_shares) = controls
        .iter()
        .filter_map(shares_of)
        .max_by(|a, b| strength(a).total_cmp(&strength(b)))
        .unzip();
    let robustness_value = Some(robustness_value(partial_share)).filter(|it| it.is_finite());
    Some(MarginRow {
        robustness_value,
        strongest_control,
        strongest_shares,
        ..MarginRow::default()
    })
}

/// How many of the group's decisions would have to change for the gap not to be significant by
/// itself. Like with like, it is as many as bring the interval to zero.
pub fn decisions_to_end(claim: &Claim) -> Option<f64> {
    let people = claim.sides[0].people?;
    if !claim.key.is_raw() {
        let [low, high] = claim.interval?;
        return Some((people * low.max(-high)).ceil().max(1.0));
    }
    let step = -claim.difference?.signum() / people;
    let share = |side: Side, shift: f64| {
        Share::new(((side.value? + shift).clamp(0.0, 1.0) * side.worth()?, side.worth()?))
    };
    let is_ended = |changed: f64| {
        let shares = share(claim.sides[0], changed.ceil() * step).zip(share(claim.sides[1], 0.0));
        shares.is_none_or(|(own, theirs)| !is_significant_alone(fisher(own, theirs)))
    };
    let to_equality = people * claim.difference?.abs();
    Some(
        (root(0.0, to_equality, |changed| if is_ended(changed) { 1.0 } else { -1.0 }) + 1e-6)
            .ceil(),
    )
}

/// `ratio` is of the favourable decision. None if it is at four-fifths already.
pub fn decisions_to_four_fifths(claim: &Claim, ratio: f64) -> Option<f64> {
    let their_rate = claim.difference?.abs() / (1.0 - ratio);
    let people = claim.sides[0].people?;
    is_below_four_fifths(ratio).then(|| (people * their_rate * (FOUR_FIFTHS - ratio) - 1e-9).ceil())
}
