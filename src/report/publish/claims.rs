//! A claim in a published copy: the audit's own, rounded, or gone.

use super::{
    protection::{Mode, ProtectedClass, Protection},
    rounding::{Unit, round_p, to_digits},
};
use crate::{
    base::{Reason, ids::ClassId},
    report::claims::{
        Adjustment, Allowance, Claim, Course, Detail, Distribution, Doubt, Extras, Further,
        Judgement, Names, Quantity, Ratio, Role, Side,
    },
};

pub fn published(claim: &Claim, names: &Names, protection: &Protection) -> Option<Claim> {
    let key = claim.key;
    // A predicted class that few have is not named.
    let is_of_class =
        matches!(key.quantity, Quantity::Further(Further::Recall | Further::ClassShare));
    if is_of_class && key.places(names)[0].is_some_and(|class| !protection.discretion.shows(class))
    {
        return None;
    }
    let [own, theirs] = [(key.group, 0), (key.against, 1)]
        .map(|(class, side)| is_shown(claim, class, side, protection));
    if !own {
        return None;
    }
    let claim = if theirs { claim.clone() } else { alone(claim) };
    let is_exact = match (&protection.mode, key.quantity) {
        (Mode::Rounded(_), _) => false,
        // Both rest on people whom the copy may hide.
        (Mode::Exact { .. }, Quantity::Share | Quantity::Further(_)) => false,
        (Mode::Exact { .. }, _) => key.allowance == Allowance::Nothing,
    };
    // Holm's correction may pass a hidden claim's p on to this one.
    let judgement = claim.judgement.map(|it| Judgement { p_holm: it.p_holm.map(round_p), ..it });
    Some(Claim { judgement, ..if is_exact { claim } else { rounded(claim, protection)? } })
}

fn is_shown(claim: &Claim, class: ClassId, side: usize, protection: &Protection) -> bool {
    let key = claim.key;
    let Some(protected) = protection.class(key.attribute, class) else { return true };
    let needs_outcomes = key.quantity.needs_outcomes() || key.quantity.further().is_some();
    let is_open = match (&protection.mode, key.slice.stratum) {
        (Mode::Exact { open_strata, .. }, Some(stratum)) => {
            !needs_outcomes && open_strata.contains(&(key.attribute, class, stratum))
        }
        (Mode::Exact { .. }, None) | (Mode::Rounded(_), _) => {
            !needs_outcomes || protected.withheld.is_none()
        }
    };
    let is_large =
        claim.sides[side].worth().is_none_or(|people| people >= protection.size() - 1e-9);
    let is_dominated = unit_of(claim, side, protection).is_none();
    ProtectedClass::has_figures(protected) && is_open && is_large && !is_dominated
}

/// The group's own figure, with nothing of the side that is hidden.
fn alone(claim: &Claim) -> Claim {
    let role = Role { only_describes: true, ..claim.role };
    let mut alone = Claim::new(claim.key, role, [claim.sides[0], Side::default()])
        .tested(Err(Reason::Withheld));
    alone.extras.small = claim.extras.small;
    alone.detail = match &claim.detail {
        Detail::Amounts(own) => Detail::Amounts(Box::new(Distribution {
            median_difference: None,
            rank_p: None,
            ..**own
        })),
        Detail::Period { drift } => Detail::Period { drift: *drift },
        Detail::None | Detail::Regression(_) | Detail::Trend(_) => Detail::None,
    };
    alone
}

/// As the copy gives them, so that no unit tells more of a size than its rounded count does.
fn people_in(side: Side, base: Option<u32>) -> f64 {
    let rounded = |people| base.map_or(people, |base| Unit::of_count(base, 1.0).round(people));
    side.worth().map_or(f64::MAX, |people| rounded(people).max(1.0))
}

/// None for a mean that one person's amount dominates.
fn unit_of(claim: &Claim, side: usize, protection: &Protection) -> Option<Unit> {
    let Claim { key, sides, .. } = claim;
    let people = people_in(sides[side], protection.rounded_to());
    Some(match (key.quantity, sides[side].value) {
        (Quantity::Rate(_) | Quantity::Scoring | Quantity::Share, _) => Unit::of_rate(people),
        (Quantity::Mean, Some(mean)) => {
            Unit::of_mean(mean, protection.largest_amount(key.slice.stratum), people)?
        }
        (Quantity::Mean | Quantity::Median | Quantity::Score, value) => {
            Unit::of_amount(value.unwrap_or_default(), people)
        }
        (Quantity::Further(_), _) if key.quantity.is_rate() => Unit::of_rate(people),
        (Quantity::Further(Further::MeanError | Further::AbsoluteError), value) => {
            Unit::of_amount(claim.extras.deviation.or(value).unwrap_or_default(), people.sqrt())
        }
        (Quantity::LogMean | Quantity::Further(_), _) => Unit::of_amount(1.0, people),
        (Quantity::Trend, _) => Unit::HUNDREDTH,
    })
}

/// With no base, its counts stay exact.
fn rounded_side(quantity: Quantity, side: Side, unit: Unit, base: Option<u32>) -> Side {
    let Side { value, interval, people, hits, misses, effective, bounds } = side;

    let weight = people.zip(effective).map_or(1.0, |(people, effective)| people / effective);
    let count = |count: Option<f64>, weight: f64| {
        count.map(|count| base.map_or(count, |base| Unit::of_count(base, weight).round(count)))
    };
    let is_of_everyone = quantity == Quantity::Share;
    Side {
        value: value
            .map(|it| if quantity.is_rate() { unit.round_rate(it) } else { unit.round(it) }),
        interval: interval.map(|ends| unit.widen(ends)),
        people: count(people, weight).filter(|_| !is_of_everyone),
        hits: count(hits, weight),
        misses: count(misses, weight),
        effective: count(effective, 1.0),
        bounds: bounds.map(|ends| unit.widen(ends)),
    }
}

fn rounded(claim: Claim, protection: &Protection) -> Option<Claim> {
    let base = protection.rounded_to();
    let units = [unit_of(&claim, 0, protection)?, unit_of(&claim, 1, protection)?];
    let Claim {
        key,
        role,
        sides,
        difference,
        interval,
        p,
        least_p: _,
        reason,
        ratio,
        complement_ratio,
        extras,
        detail,
        judgement,
    } = claim;
    let quantity = key.quantity;
    let [own, theirs] = units;
    let unit = if own > theirs { own } else { theirs };
    let people = people_in(sides[0], base).min(people_in(sides[1], base));
    let of_ratio = |ratio: Option<Ratio>, share: fn(f64) -> f64| {
        let highest = sides.iter().filter_map(|side| side.value.map(share)).fold(0.0, f64::max);
        let unit = match (quantity, sides[1].value) {
            _ if quantity.is_rate() => Unit::of_ratio(people * highest),
            (Quantity::Mean, Some(theirs)) if theirs != 0.0 => {
                Unit::of_amount(unit.0 / theirs, 1.0)
            }
            _ => Unit::of_amount(1.0, people),
        };
        ratio.filter(|_| unit <= Unit::COARSEST_RATIO).map(|it| Ratio {
            value: unit.round_ratio(it.value),
            interval: it.interval.map(|ends| unit.widen(ends)),
        })
    };
    let mut sides = [0, 1].map(|side| rounded_side(quantity, sides[side], units[side], base));
    if quantity == Quantity::Share {
        sides[1] = claim.sides[1];
    }
    let Extras {
        raw,
        before,
        by_weighting,
        odds_ratio: _,

        homogeneity_p,
        deviation: _,
        z: _,
        shortfall: _,
        shortfall_to_overall: _,
        expected: _,
        small,
        could_miss,
        people_to_settle: _,
        rounded_to: _,
    } = extras;
    Some(Claim {
        key,
        role,
        sides,
        difference: difference.map(|it| unit.round(it)),
        interval: interval.map(|ends| unit.widen(ends)),
        p: p.map(round_p),
        least_p: 0.0,
        reason,
        ratio: of_ratio(ratio, |rate| rate),
        complement_ratio: of_ratio(complement_ratio, |rate| 1.0 - rate),
        extras: Extras {
            raw: raw.map(|it| unit.round(it)),
            before: before.map(|it| unit.round(it)),
            by_weighting: by_weighting.map(|it| unit.round(it)),

            homogeneity_p: homogeneity_p.map(round_p),
            small,
            could_miss: could_miss.map(|it| Unit::of_rate(people.min(200.0)).widen([it, it])[1]),
            rounded_to: Some(unit.0),
            ..Extras::default()
        },
        detail: rounded_detail(detail, [own, unit], people, base),
        judgement,
    })
}

/// The units are those of the group's own figures, and of its gaps.
fn rounded_detail(detail: Detail, [own, gap]: [Unit; 2], people: f64, base: Option<u32>) -> Detail {
    match detail {
        Detail::None => Detail::None,
        Detail::Amounts(distribution) => {
            // The tenths and a median's interval are nearly the least and the most of a small group.
            let Distribution { median, median_difference, quartiles, tenths: _, rank_p } =
                *distribution;
            Detail::Amounts(Box::new(Distribution {
                median: Side {
                    interval: None,
                    ..rounded_side(Quantity::Median, median, own, base)
                },
                median_difference: median_difference.map(|it| gap.round(it)),
                quartiles: quartiles.map(|both| both.map(|it| own.round(it))),
                tenths: None,
                rank_p: rank_p.map(round_p),
            }))
        }
        Detail::Regression(adjustment) => {
            let Adjustment { target, controls, error: _, cost, mut cautions } = *adjustment;
            // It would tell that a hidden class all got one decision.
            cautions.retain(|it| *it != Doubt::Penalised);
            let cost = cost.map(|it| to_digits(it, if people >= 100.0 { 2 } else { 1 }));
            Detail::Regression(Box::new(Adjustment {
                target,
                controls,
                error: None,
                cost,
                cautions,
            }))
        }
        Detail::Period { drift } => Detail::Period { drift: drift.map(|it| to_digits(it, 1)) },
        Detail::Trend(Course { periods, rates }) => Detail::Trend(Course {
            periods,
            rates: rates.map(|both| both.map(|it| to_digits(it, 2))),
        }),
    }
}
