//! Expected values come from `tests/fixtures/make_measure.py`.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{assert_close, field};
use crate::measure::{
    amounts,
    balance::Index,
    chance::Shuffles,
    curves::auc,
    gaps::{Undefined, gap},
    hypergeometric::{Hypergeometric, Peaks},
    inference::{fisher, newcombe, pooled_z, weighted_holm},
    random::stream,
    ranks::{BoxStats, Spread, spearman},
    score_pool::ScorePools,
    scores::Scores,
    share::Share,
    tally::{Cases, Cells, by_group},
};

const EXACT: f64 = 1e-10;

fn fixture<T: DeserializeOwned>(name: &str) -> T {
    let text = include_str!("../../../../../tests/fixtures/measure.json");
    field(&serde_json::from_str(text).unwrap(), name)
}

fn examples(name: &str) -> Vec<Value> {
    fixture(name)
}

fn numbers(record: &Value, name: &str) -> Vec<f64> {
    serde_json::from_value(record[name].clone()).unwrap_or_else(|_| vec![field(record, name)])
}

fn shares([a, n, b, m]: [f64; 4]) -> (Share, Share) {
    (Share { hits: a, people: n }, Share { hits: b, people: m })
}

#[test]
fn intervals_and_tests_of_two_rates() {
    for case in examples("comparisons") {
        let (one, other) = shares(field(&case, "counts"));
        assert_close(&one.wilson(), &numbers(&case, "wilson"), EXACT);
        assert_close(&newcombe(one, other), &numbers(&case, "newcombe"), EXACT);
        assert_close(&[pooled_z(one, other)], &numbers(&case, "z"), EXACT);
        assert_close(&[fisher(one, other) / field::<f64>(&case, "fisher")], &[1.0], 1e-8);
    }
}

#[test]
fn holm_correction() {
    for case in examples("holm") {
        let p = numbers(&case, "p");
        assert_close(&weighted_holm(&p, &vec![1.0; p.len()]), &numbers(&case, "adjusted"), EXACT);
    }
}

#[test]
fn rank_correlation_spread_and_boxes() {
    for case in examples("summaries") {
        let x = numbers(&case, "x");
        let pairs: Vec<_> = x.iter().copied().zip(numbers(&case, "y")).collect();
        assert_close(&[spearman(&pairs).unwrap()], &numbers(&case, "spearman"), EXACT);
        let spread = Spread::of(x.clone()).unwrap();
        assert_close(&[spread.mean, spread.sd.unwrap()], &numbers(&case, "mean_sd"), EXACT);
        let found = BoxStats::of(x).unwrap();
        assert_close(&found.quartiles, &numbers(&case, "quartiles"), EXACT);
        assert_close(&found.whiskers, &numbers(&case, "whiskers"), EXACT);
        assert_close(&found.outliers, &numbers(&case, "outliers"), EXACT);
    }
}

#[test]
fn auc_median_and_macro_f1() {
    for case in examples("scored") {
        let values = numbers(&case, "scores");
        let ranked = |high_is_positive| Cases {
            people: field(&case, "people"),
            outcomes: field(&case, "outcomes"),
            decisions: None,
            scores: Some(Scores::new(values.iter().copied().map(Some), high_is_positive)),
            ..Cases::default()
        };
        for (cases, is_reversed) in [(ranked(true), false), (ranked(false), true)] {
            let area = (auc(&cases).unwrap() - f64::from(is_reversed)).abs();
            assert_close(&[area], &numbers(&case, "auc"), EXACT);
            let median = cases.scores.as_ref().unwrap().median(|row| cases.weight(row)).unwrap();
            assert_close(&[median], &numbers(&case, "median"), EXACT);
        }
        let outcomes: Vec<_> = field(&case, "outcomes");
        let cells = Cells::count(values.iter().map(|&score| score > 0.5), &outcomes);
        assert_close(&[cells.f1_macro().unwrap()], &numbers(&case, "f1"), EXACT);
    }
}

#[test]
fn balance_indices() {
    for case in examples("balance") {
        for (name, expected) in case["indices"].as_object().unwrap() {
            let found = Index::parse(name).unwrap().of(&numbers(&case, "counts"));
            assert_close(&[found], &[expected.as_f64().unwrap()], EXACT);
        }
    }
}

#[test]
fn numeric_indices() {
    for case in examples("amounts") {
        let found = amounts::indices(&numbers(&case, "amounts"), &numbers(&case, "people"));
        for (found, expected) in found.iter().zip(field::<[Option<f64>; 4]>(&case, "indices")) {
            assert_close(found.ok().as_slice(), expected.as_slice(), EXACT);
        }
    }
}

#[test]
fn hypergeometric_draws_follow_their_law() {
    const DRAWS: f64 = 100_000.0;
    let (mut peaks, mut random) = (Peaks::default(), stream(1, "test", &[]));
    for case in examples("hypergeometric") {
        let [pool, hits, drawn] = field(&case, "law");
        let law = Hypergeometric { pool, hits, drawn };
        let draws: Vec<_> =
            (0..DRAWS as usize).map(|_| law.sample(&mut peaks, &mut random)).collect();
        for (at, expected) in numbers(&case, "at").into_iter().zip(numbers(&case, "cdf")) {
            let found = draws.iter().filter(|&&draw| draw <= at).count() as f64 / DRAWS;
            let standard_error = (expected * (1.0 - expected) / DRAWS).sqrt();
            assert_close(&[found], &[expected], 4.0 * standard_error);
        }
    }
}

#[test]
fn every_gap_and_chance_level_matches_permuting_the_labels() {
    let case: Value = fixture("shuffled");
    let scores = numbers(&case, "scores");
    let cases = Cases {
        outcomes: field(&case, "outcomes"),
        decisions: Some(scores.iter().map(|&score| score > 0.5).collect()),
        scores: Some(Scores::of_all(&scores)),
        ..Cases::default()
    };
    let tallies = by_group(&cases, &field::<Vec<_>>(&case, "groups"), 3);
    let undefined = Undefined::Omit;
    let pools = ScorePools::of(&cases);
    let shuffles = Shuffles { pools: &pools, tallies: &tallies, undefined, draws: 10_000 };
    for expected in field::<Vec<Value>>(&case, "gaps") {
        let measure = field(&expected, "measure");
        let observed = gap(measure, &tallies, undefined).unwrap().mean;
        assert_close(&[observed], &numbers(&expected, "gap"), EXACT);
        let chance = shuffles.chance(measure, observed, &mut stream(1, "test", &[])).unwrap();
        assert_close(&[chance.level / field::<f64>(&expected, "chance")], &[1.0], 0.04);
        assert_close(&[chance.p], &numbers(&expected, "p"), 0.025);
    }
}
