//! The one judge. Nothing else holds a level, a correction or a tolerance.
//!
//! A fair file gets any finding at most 5% of the time, however much is switched on: Holm's
//! correction runs over all of a report's claims, weighted by their families.

use std::collections::BTreeMap;

use super::{
    Further,
    claim::{Claim, Judgement, Verdict},
    family::{Family, Purpose},
    key::{Key, Quantity},
    names::Names,
};
use crate::{
    base::order::Arrange,
    measure::{
        impact::koopman,
        inference::{detectable_gap, newcombe, weighted_holm, yates_p},
        laws::Z_95,
        share::Share,
    },
    recipe::Recipe,
    report::source::Decider,
};

const LEVEL: f64 = 0.05;
/// A ratio between this and its inverse is too near 1 to matter.
const NEAR_RATIO: f64 = 0.8;
const SMALL_IN_DEVIATIONS: f64 = 0.2;
/// Fewer people may all have one amount by chance, so their interval clears no one.
const FEWEST_TO_CLEAR: f64 = 10.0;

/// The usual legal standard, with no correction.
pub fn is_significant_alone(p: f64) -> bool {
    p < LEVEL
}

/// For tests that accuse no group, such as those between rival scores. They have a budget of their own.
pub fn apart(p_values: &[f64]) -> Vec<Judgement> {
    let corrected = weighted_holm(p_values, &vec![1.0; p_values.len()]);
    p_values.iter().zip(corrected).map(|(&p, p_holm)| judgement(p, p_holm, false)).collect()
}

/// How far apart two readings of a file put a claim, in the smaller of their standard errors, and
/// whether that is enough to ask the user about.
pub fn movement(one: &Claim, other: &Claim) -> Option<(f64, bool)> {
    const FAR: f64 = 2.0;
    const FAR_WITH_ANOTHER_VERDICT: f64 = 0.5;
    let error = |claim: &Claim| claim.interval.map(|[low, high]| (high - low) / (2.0 * Z_95));
    let error = error(one)?.min(error(other)?).max(f64::MIN_POSITIVE);
    let size = ((one.difference? - other.difference?).abs() / error).min(f64::MAX);

    // Another reading of who the rows are moves no estimate, but may take a finding away.
    let overturns = |one: &Claim, other: &Claim| {
        one.is_disparity() && other.p.is_some_and(|p| !is_significant_alone(p))
    };
    let limit = if one.verdict() == other.verdict() { FAR } else { FAR_WITH_ANOTHER_VERDICT };
    Some((size, size > limit || overturns(one, other) || overturns(other, one)))
}

/// True if a claim is significant, but a sounder fit of the same gap does not bear that out.
pub fn is_contradicted(claim: &Claim, sounder: &Claim) -> bool {
    const BEYOND_DOUBT: f64 = 0.001;
    let is_opposite =
        claim.difference.zip(sounder.difference).is_some_and(|(own, theirs)| own * theirs < 0.0);
    claim.p.zip(sounder.p).is_some_and(|(own, theirs)| {
        is_significant_alone(own) && (is_opposite || theirs > own.max(BEYOND_DOUBT))
    })
}

/// True if a gap in units, taken as a ratio, is inside the interval of the same gap in logarithms.
pub fn is_same_gap(in_units: &Claim, of_logarithm: &Claim) -> bool {
    let both = in_units.ratio.zip(of_logarithm.interval).filter(|_| in_units.p.is_some());
    both.is_some_and(|(ratio, [low, high])| (low..=high).contains(&libm::log(ratio.value)))
}

/// True if the bias in a ratio is beyond chance, and large beside both the ratio and its error.
pub fn is_distorted([ratio, ratio_variance]: [f64; 2], [bias, bias_variance]: [f64; 2]) -> bool {
    /// Of the normal law, at 1%.
    const BEYOND_CHANCE: f64 = 2.576;
    let limits =
        [BEYOND_CHANCE * bias_variance.sqrt(), ratio_variance.sqrt() / 2.0, ratio.abs() / 4.0];
    bias_variance > 0.0 && limits.iter().all(|&limit| bias.abs() > limit)
}

/// True if one more control takes over half of a clear gap, and more than a column that only goes
/// with the group would take by chance (Hausman). Each is a gap with its standard error.
pub fn takes_most_of([gap, error]: [f64; 2], [left, its_error]: [f64; 2]) -> bool {
    /// In standard errors. The column was the likeliest of many.
    const BEYOND_CHANCE: f64 = 3.0;
    let noise = (its_error * its_error - error * error).max(0.0).sqrt();
    gap.abs() > Z_95 * error && left / gap < 0.5 && (gap - left).abs() > BEYOND_CHANCE * noise
}

/// True if far more of one group's rows were dropped than of the other's, and hardly by chance.
pub fn is_dropped_more(own: Share, theirs: Share) -> bool {
    const BEYOND_DOUBT: f64 = 0.001;
    const LEAST_DIFFERENCE: f64 = 0.05;
    own.hits / own.people - theirs.hits / theirs.people > LEAST_DIFFERENCE
        && yates_p(own, theirs) < BEYOND_DOUBT
}

/// True if a claim, tried another way, would have been a finding.
pub fn would_be_finding(claim: &Claim, tried: &Claim, recipe: &Recipe) -> bool {
    let is_significant =
        tried.p.zip(claim.judgement).is_some_and(|(p, judgement)| p < judgement.level);
    is_significant && !Tolerance::of(recipe).clears(tried)
}

fn judgement(p: f64, p_holm: f64, is_small: bool) -> Judgement {
    let verdict = match (is_small, p_holm < LEVEL, p < LEVEL) {
        (true, ..) => Verdict::WithinTolerance,
        (false, true, _) => Verdict::Disparity,
        (false, false, true) => Verdict::Signal,
        (false, false, false) => Verdict::Inconclusive,
    };
    Judgement {
        verdict,
        p_holm: Some(p_holm),
        is_significant: p_holm < LEVEL,
        is_primary: false,
        is_uneven: false,
        level: 0.0,
    }
}

/// A test that asks for a share of the budget.
struct Bid {
    family: Family,
    p: f64,
    least_p: f64,
}

/// Gives each tested claim its verdict, and returns those of the searches, whose p-values share the budget.
pub fn judge(
    claims: &mut [Claim],
    searches: &[f64],
    names: &Names,
    recipe: &Recipe,
    headline: Decider,
) -> Vec<Judgement> {
    let purpose = Purpose::of(recipe, names, headline);
    let mut tested: Vec<_> =
        claims.iter_mut().filter(|it| it.p.is_some() && !it.role.only_describes).collect();
    tested.arrange_by_key(|claim| !claim.role.to_reference);

    // The reference against the most favoured group is one test, whichever way round it is said.
    let mut bids = Vec::new();
    let mut places = BTreeMap::<Key, usize>::new();
    let mut unseen = BTreeMap::new();
    for claim in &tested {
        let key = claim.key;
        let place = places.get(&key.turned()).copied().unwrap_or_else(|| {
            let family = purpose.family(claim);
            if !claim.role.to_reference {
                let known = names.known_classes(key.attribute);
                let set = (family, key.attribute, key.quantity, key.allowance, key.slice);
                let pairs_left = unseen.entry(set).or_insert(known * known.saturating_sub(1) / 2);
                *pairs_left = pairs_left.saturating_sub(1);
            }
            bids.push(Bid { family, p: claim.p.unwrap_or(1.0), least_p: claim.least_p });
            bids.len() - 1
        });
        places.insert(key, place);
    }
    let first_search = bids.len();
    bids.extend(searches.iter().map(|&p| Bid { family: Family::Searches, p, least_p: 0.0 }));
    // The data chose the most favoured group, so every other pair takes a share too.
    for ((family, ..), pairs) in unseen {
        bids.extend((0..pairs).map(|_| Bid { family, p: 1.0, least_p: 0.0 }));
    }

    let levels = levels(&bids);
    let corrected = corrected(&bids, &levels);
    let tolerance = Tolerance::of(recipe);
    for claim in tested {
        let place = places[&claim.key];
        let Bid { family, p, .. } = bids[place];
        let judged = judgement(p, corrected[place], tolerance.clears(claim));
        claim.judgement = Some(Judgement {
            is_primary: family == Family::Primary,
            is_uneven: claim.extras.homogeneity_p.is_some_and(is_significant_alone),
            level: levels[place].level,
            ..judged
        });
        weigh_power(claim, levels[place].level, tolerance);
    }
    searches
        .iter()
        .zip(&corrected[first_search..])
        .map(|(&p, &p_holm)| judgement(p, p_holm, false))
        .collect()
}

#[derive(Clone, Copy, Default)]
struct Allotment {
    /// The p that a test needs, if no other is significant.
    level: f64,
    has_share: bool,
}

/// Primary claims share half of the budget, and the other families the rest, equally. A test that
/// could never reach its level takes no share, which depends on its totals and not on its result.
fn levels(bids: &[Bid]) -> Vec<Allotment> {
    let mut families = BTreeMap::<_, Vec<_>>::new();
    bids.iter()
        .enumerate()
        .for_each(|(place, bid)| families.entry(bid.family).or_default().push(place));
    families
        .values_mut()
        .for_each(|own| own.arrange_by(|&a, &b| bids[a].least_p.total_cmp(&bids[b].least_p)));
    let budget = |family: Family, among: &[Family]| {
        let others = among.iter().filter(|&&it| it != Family::Primary).count() as f64;
        let halves = f64::from(among.contains(&Family::Primary)) + f64::from(others > 0.0);
        LEVEL / halves.max(1.0) / if family == Family::Primary { 1.0 } else { others.max(1.0) }
    };
    let reaching = |own: &[usize], budget: f64| {
        (1..)
            .zip(own)
            .take_while(|&(count, &place)| bids[place].least_p * f64::from(count) < budget)
            .count()
    };
    let all: Vec<_> = families.keys().copied().collect();
    let mut present = all.clone();
    present.retain(|family| reaching(&families[family], budget(*family, &all)) > 0);

    let mut allotments = vec![Allotment::default(); bids.len()];
    for (&family, own) in &families {
        let is_present = present.contains(&family);
        let budget = budget(family, if is_present { &present } else { &all });
        let sharing = if is_present { reaching(own, budget) } else { 0 };
        for (rank, &place) in own.iter().enumerate() {
            allotments[place] =
                Allotment { level: budget / sharing.max(1) as f64, has_share: rank < sharing };
        }
    }
    allotments
}

fn corrected(bids: &[Bid], allotments: &[Allotment]) -> Vec<f64> {
    let sharing: Vec<_> = (0..bids.len()).filter(|&place| allotments[place].has_share).collect();
    let p_values: Vec<_> = sharing.iter().map(|&place| bids[place].p).collect();
    let weights: Vec<_> = sharing.iter().map(|&place| allotments[place].level).collect();
    let mut all = vec![1.0; bids.len()];
    sharing
        .into_iter()
        .zip(weighted_holm(&p_values, &weights))
        .for_each(|(place, p_holm)| all[place] = p_holm);
    all
}

#[derive(Clone, Copy)]
struct Tolerance {
    /// In points for a rate, and of the mean for an amount.
    share: f64,
    /// For amounts, in place of the share.
    units: Option<f64>,
}

impl Tolerance {
    fn of(recipe: &Recipe) -> Self {
        Self {
            share: recipe.tolerance,
            units: recipe.amount.as_ref().and_then(|amount| amount.tolerance),
        }
    }

    /// True if the whole interval is too small to matter.
    fn clears(self, claim: &Claim) -> bool {
        let (Some(interval), Some(theirs)) = (claim.interval, claim.sides[1].value) else {
            return false;
        };
        if !claim.key.is_raw() && claim.p.is_some_and(is_significant_alone) {
            return false;
        }
        let reach = |ends: [f64; 2]| ends[0].abs().max(ends[1].abs());
        let clears_amount = |in_units: f64, scale: f64| {
            let is_small =
                self.units.filter(|_| claim.key.quantity.further().is_none()).map_or_else(
                    || {
                        in_units <= self.share * scale
                            && Some(reach(interval) / SMALL_IN_DEVIATIONS) <= claim.extras.deviation
                    },
                    |units| in_units <= units,
                );
            is_small && claim.sides.iter().all(|side| side.worth() >= Some(FEWEST_TO_CLEAR))
        };
        // These have scales of their own.
        match claim.key.quantity.further() {
            Some(Further::ObservedToExpected | Further::Slope) => {
                return reach(interval) <= 2.0 * self.share;
            }
            Some(Further::Auc) => return reach(interval) <= self.share,
            Some(Further::MeanError) => {
                return clears_amount(0.0, 1.0)
                    && reach(interval)
                        <= 2.0 * self.share * claim.extras.deviation.unwrap_or_default();
            }
            _ => {}
        }
        match claim.key.quantity.units() {
            Quantity::Rate(_) | Quantity::Scoring | Quantity::Share => self.clears_rates(
                interval,
                [claim.ratio, claim.complement_ratio].map(|it| it?.interval),
            ),
            Quantity::Mean | Quantity::Median | Quantity::Score => {
                clears_amount(reach(interval), theirs.abs())
            }
            Quantity::LogMean => clears_amount(
                reach(interval.map(libm::expm1)) * libm::exp(theirs),
                libm::exp(theirs),
            ),
            Quantity::Trend | Quantity::Further(_) => false,
        }
    }

    fn clears_rates(self, [low, high]: [f64; 2], ratios: [Option<[f64; 2]>; 2]) -> bool {
        let is_near = |ends: Option<[f64; 2]>| {
            ends.is_some_and(|[low, high]| low >= NEAR_RATIO && high <= 1.0 / NEAR_RATIO)
        };
        low >= -self.share && high <= self.share && ratios.into_iter().all(is_near)
    }
}

/// For two plain rates: how large a gap could be missed, and how many people would settle it.
fn weigh_power(claim: &mut Claim, level: f64, tolerance: Tolerance) {
    let share = |side: usize| {
        Share::new((
            claim.sides[side].value? * claim.sides[side].worth()?,
            claim.sides[side].worth()?,
        ))
    };
    let key = claim.key;
    let is_plain = key.is_raw()
        && key.slice.is_whole()
        && key.quantity.is_rate()
        && claim.role.to_reference
        && !claim.is_bounded()
        && claim.extras.by_weighting.is_none();
    let Some((own, theirs)) = share(0).zip(share(1)).filter(|_| is_plain) else { return };
    claim.extras.could_miss = Some(detectable_gap(own, theirs, level));
    if matches!(claim.verdict(), Some(Verdict::Inconclusive | Verdict::Signal)) {
        claim.extras.people_to_settle = people_to_settle(own, theirs, level, tolerance);
    }
}

/// About how large the group must be for a verdict, if both groups grow and their rates hold.
fn people_to_settle(group: Share, other: Share, level: f64, tolerance: Tolerance) -> Option<f64> {
    let growth = std::iter::successors(Some(1.1), |factor| Some(factor * 1.1));
    let factors: Vec<_> = growth.take_while(|&factor| factor < 1e6).collect();
    let is_open = |&factor: &f64| {
        let [group, other] = [group, other].map(|share| share.scaled(factor));
        let ratios = || [koopman(group, other), koopman(group.complement(), other.complement())];
        yates_p(group, other) >= level && !tolerance.clears_rates(newcombe(group, other), ratios())
    };
    let people = factors.get(factors.partition_point(is_open))? * group.people;
    let unit = libm::pow(10.0, (libm::log10(people).floor() - 1.0).max(0.0));
    Some((people / unit).ceil() * unit)
}

/// The smallest gap that a single test finds four times in five, between a group and a reference of these sizes.
pub fn gap_missed_in_rates(rate: f64, sizes: [f64; 2]) -> f64 {
    let [group, reference] = sizes.map(|people| Share { hits: rate * people, people });
    detectable_gap(group, reference, LEVEL)
}

pub fn gap_missed_in_means(deviation: f64, sizes: [f64; 2]) -> f64 {
    /// The normal quantiles of that level and that power, added.
    const ERRORS: f64 = 2.8;
    ERRORS * deviation * sizes.map(f64::recip).iter().sum::<f64>().sqrt()
}
