//! Strata, ratios and effective sizes. Expected values come from `tests/fixtures/make_comparing.py`.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{assert_close, field};
use crate::measure::{
    chance::Shuffles,
    effective::moments_by,
    gaps::{Measure, Undefined, gap},
    impact::koopman,
    laws::{Binomial, Peaked, chi_squared_p},
    random::stream,
    score_pool::ScorePools,
    scores::Scores,
    share::Share,
    strata::{Pair, adjust, common_odds_ratio},
    tally::{Cases, by_group},
};

fn fixture<T: DeserializeOwned>(name: &str) -> T {
    let text = include_str!("../../../../../tests/fixtures/comparing.json");
    field(&serde_json::from_str(text).unwrap(), name)
}

fn pair([a, n, b, m]: [f64; 4]) -> Pair {
    [Share { hits: a, people: n }, Share { hits: b, people: m }]
}

fn strata(case: &Value) -> Vec<Pair> {
    field::<Vec<_>>(case, "strata").into_iter().map(pair).collect()
}

#[test]
fn mantel_and_haenszels_figures() {
    for case in fixture::<Vec<Value>>("dense") {
        let (it, odds_ratio) = (adjust(&strata(&case)).unwrap(), common_odds_ratio(&strata(&case)));
        let found =
            [it.difference, it.error, odds_ratio.unwrap(), it.p, it.homogeneity_p().unwrap()];
        let expected = ["difference", "error", "odds_ratio", "p", "homogeneity_p"];
        assert_close(&found, &expected.map(|name| field(&case, name)), 1e-9);
    }
}

#[test]
fn a_few_people_with_no_hits_are_not_known_for_certain() {
    let stratum = [Share { hits: 0.0, people: 1.0 }, Share { hits: 300.0, people: 1_000.0 }];
    let [low, high] = adjust(&[stratum; 2]).unwrap().interval();
    // Wilson's upper end for 0 of 2 is z² / (2 + z²) = 0.658.
    assert_close(&[low, high], &[-0.3 - 0.0204, 0.658 - 0.3], 2e-3);
}

#[test]
fn sparse_strata_take_the_exact_test() {
    for case in fixture::<Vec<Value>>("sparse") {
        assert_close(&[adjust(&strata(&case)).unwrap().p], &[field(&case, "p")], 1e-10);
    }
}

#[test]
fn koopmans_interval() {
    for case in fixture::<Vec<Value>>("ratios") {
        let [group, other] = pair(field(&case, "counts"));
        assert_close(&koopman(group, other).unwrap(), &field::<[f64; 2]>(&case, "interval"), 1e-8);
    }
}

#[test]
fn effective_sizes() {
    for case in fixture::<Vec<Value>>("effective") {
        let cases = Cases {
            persons: field(&case, "persons"),
            weights: field(&case, "weights"),
            ..Cases::default()
        };
        let hits: Vec<bool> = field(&case, "hits");
        let found =
            moments_by(&cases, hits.len(), |row| Some(((), hits[row])))[&()].observed().unwrap();
        assert_close(
            &[found.rate(), found.effective.people],
            &[field(&case, "rate"), field(&case, "people")],
            1e-8,
        );
    }
}

#[test]
fn binomial_and_chi_squared_tails() {
    for [hits, trials, chance, p] in fixture::<Vec<[f64; 4]>>("binomial") {
        assert_close(&[Binomial { trials, chance }.two_sided_p(hits)], &[p], 1e-10);
    }
    for (statistic, degrees, p) in fixture::<Vec<(f64, usize, f64)>>("chi_squared") {
        assert_close(&[chi_squared_p(statistic, degrees)], &[p], 1e-9);
    }
}

#[test]
fn skewed_scores_in_a_group_of_thirty_are_really_shuffled() {
    let case: Value = fixture("skewed");
    let scores: Vec<f64> = field(&case, "scores");
    let cases = Cases {
        outcomes: Some(vec![Some(true); scores.len()]),
        scores: Some(Scores::of_all(&scores)),
        ..Cases::default()
    };
    let groups: Vec<_> = (0..scores.len()).map(|row| u16::from(row >= 30)).collect();
    let (tallies, pools, undefined) =
        (by_group(&cases, &groups, 2), ScorePools::of(&cases), Undefined::Omit);
    let observed = gap(Measure::BalancePositive, &tallies, undefined).unwrap().mean;
    let shuffles = Shuffles { pools: &pools, tallies: &tallies, undefined, draws: 20_000 };
    let chance = shuffles.chance(Measure::BalancePositive, observed, &mut stream(1, "test", &[]));
    assert_close(&[chance.unwrap().p], &[field(&case, "p")], 0.006);
}

#[test]
fn students_law_agrees_with_scipy() {
    let fixture =
        serde_json::from_str(include_str!("../../../../../tests/fixtures/adjusting.json")).unwrap();
    for [t, degrees, p] in field::<Vec<[f64; 3]>>(&fixture, "student") {
        assert_close(&[crate::measure::laws::two_sided_t_p(t, degrees) / p], &[1.0], 1e-8);
    }
}
