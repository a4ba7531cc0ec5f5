//! The judge's budget and tolerance. Expected values are arithmetic on the counts.

use super::{judge::judge, *};
use crate::{
    base::ids::{ClassId, StratumId},
    measure::{estimate::Test, impact::koopman, inference::fisher, share::Share},
    report::source::GIVEN,
};

fn names(classes: usize) -> Names {
    let class = |place: usize| ClassNames {
        label: place.to_string(),
        parts: vec![place.to_string()],
        is_unknown: false,
    };
    let attribute = AttributeNames {
        name: "a".into(),
        classes: (0..classes).map(class).collect(),
        is_crossed: false,
    };
    Names { attributes: vec![attribute], ..Names::default() }
}

fn key(group: usize, quantity: Quantity) -> Key {
    Key {
        attribute: AttributeId(0),
        group: ClassId(group),
        against: ClassId(0),
        quantity,
        allowance: Allowance::Nothing,
        slice: Slice::WHOLE,
    }
}

const TO_REFERENCE: Role = Role { to_reference: true, to_highest: false, only_describes: false };

fn with_p(key: Key, p: f64) -> Claim {
    Claim::new(key, TO_REFERENCE, [Side::default(); 2]).tested(Ok(Test::new([0.1, 0.2], p)))
}

fn in_stratum(stratum: usize, p: f64) -> Claim {
    with_p(
        Key { slice: Slice::WHOLE.in_stratum(stratum).unwrap(), ..key(1, Quantity::SELECTION) },
        p,
    )
}

fn judged(mut claims: Vec<Claim>, classes: usize) -> Vec<Claim> {
    judge(&mut claims, &[], &names(classes), &Recipe::default(), GIVEN);
    claims
}

#[track_caller]
fn assert_corrected(claim: &Claim, p_holm: f64, verdict: Verdict) {
    let judgement = claim.judgement.unwrap();
    assert!(
        (judgement.p_holm.unwrap() - p_holm).abs() < 1e-12 && judgement.verdict == verdict,
        "{judgement:?}"
    );
}

fn of_rates([hits, people, their_hits, their_people]: [f64; 4]) -> Claim {
    let shares = [Share { hits, people }, Share { hits: their_hits, people: their_people }];
    let sides = shares.map(|it| Side {
        value: Some(it.rate()),
        people: Some(it.people),
        ..Side::default()
    });
    let mut claim = Claim::new(key(1, Quantity::SELECTION), TO_REFERENCE, sides)
        .tested(Ok(Test::of_rates(shares)));
    claim.ratio.as_mut().unwrap().interval = koopman(shares[0], shares[1]);
    claim.complement_ratio.as_mut().unwrap().interval =
        koopman(shares[0].complement(), shares[1].complement());
    judged(vec![claim], 2).remove(0)
}

#[test]
fn primary_claims_share_half_and_the_other_families_the_rest() {
    let errors = with_p(key(1, Quantity::Rate(Measure::Tpr)), 0.9);
    let claims = judged(
        vec![
            with_p(key(1, Quantity::SELECTION), 0.02),
            errors,
            in_stratum(0, 0.02),
            in_stratum(1, 0.9),
        ],
        2,
    );
    // Weights 4, 2, 1 and 1: the first step is 0.02 · 8/4, and the second 0.02 · 4/1.
    assert_corrected(&claims[0], 0.04, Verdict::Disparity);
    assert_corrected(&claims[2], 0.08, Verdict::Signal);
    assert_corrected(&claims[3], 1.0, Verdict::Inconclusive);
}

#[test]
fn a_test_that_could_never_reach_its_level_takes_no_share() {
    let hopeless = |stratum| Claim { least_p: 0.1, ..in_stratum(stratum, 0.1) };
    let claims = judged(
        [with_p(key(1, Quantity::SELECTION), 0.04)]
            .into_iter()
            .chain((0..50).map(hopeless))
            .collect(),
        2,
    );
    assert_corrected(&claims[0], 0.04, Verdict::Disparity);
    assert_eq!(claims[1].key.slice.stratum, Some(StratumId(0)));
    assert_corrected(&claims[1], 1.0, Verdict::Inconclusive);
}

#[test]
fn claims_against_the_most_favoured_count_as_every_pair() {
    let to_highest = |group: usize, p: f64| Claim {
        role: Role { to_highest: true, ..Role::default() },
        ..with_p(Key { against: ClassId(1), ..key(group, Quantity::SELECTION) }, p)
    };
    let primary = [0.9, 0.9, 0.9]
        .into_iter()
        .zip(1..)
        .map(|(p, group)| with_p(key(group, Quantity::SELECTION), p));
    let claims = judged(
        primary.chain([to_highest(2, 0.001), to_highest(3, 0.9), to_highest(0, 0.9)]).collect(),
        4,
    );
    // Four classes make six pairs, which share half.
    assert_corrected(&claims[3], 0.012, Verdict::Disparity);
    assert_eq!(claims[5].judgement, claims[0].judgement);
}

#[test]
fn a_rate_is_cleared_only_if_its_points_and_both_ratios_are() {
    for (counts, verdict) in [
        ([50.0, 5_000.0, 200.0, 5_000.0], Verdict::Disparity),
        ([4_950.0, 5_000.0, 4_800.0, 5_000.0], Verdict::Disparity),
        ([657.0, 6_303.0, 796.0, 6_310.0], Verdict::Disparity),
        ([25_000.0, 50_000.0, 26_000.0, 50_000.0], Verdict::WithinTolerance),
        ([20.0, 2_000.0, 20.0, 2_000.0], Verdict::Inconclusive),
        ([3.0, 10.0, 5.0, 10.0], Verdict::Inconclusive),
    ] {
        assert_eq!(of_rates(counts).verdict(), Some(verdict), "{counts:?}");
    }
}

#[test]
fn a_significant_adjusted_gap_is_never_cleared() {
    let small = |allowance| {
        let side = |value| Side { value: Some(value), people: Some(500.0), ..Side::default() };
        let mut claim = Claim::new(
            Key { allowance, ..key(1, Quantity::Mean) },
            TO_REFERENCE,
            [side(99.0), side(100.0)],
        );
        claim.extras.deviation = Some(20.0);
        judged(vec![claim.tested(Ok(Test::new([-1.5, -0.5], 0.001)))], 2)[0].verdict()
    };
    assert_eq!(
        [Allowance::Nothing, Allowance::Controls].map(small),
        [Some(Verdict::WithinTolerance), Some(Verdict::Disparity)]
    );
}

#[test]
fn the_people_said_to_settle_a_comparison_do_settle_it() {
    let people = of_rates([3.0, 10.0, 5.0, 10.0]).extras.people_to_settle.unwrap();
    let p_with = |people: f64| {
        let at = |rate: f64| Share { hits: (rate * people).round(), people };
        fisher(at(0.3), at(0.5))
    };
    assert!(p_with(people) < 0.05 && p_with(people / 2.0) > 0.05, "{people}");
}

#[test]
fn a_trend_is_named_by_where_its_ratio_ends() {
    use findings::Movement::{Closes, Narrows, Reverses, Widens};
    for (first, last, movement) in [
        (0.9, 0.6, Widens),
        (1.02, 0.6, Widens),
        (0.55, 1.01, Closes),
        (0.5, 0.75, Narrows),
        (0.7, 1.4, Reverses),
    ] {
        let course = Course {
            periods: [0, 1].map(crate::base::ids::PeriodId),
            rates: [first, last].map(|ratio| [0.5 * ratio, 0.5]),
        };
        assert_eq!(course.movement(), movement, "{first} to {last}");
    }
}
