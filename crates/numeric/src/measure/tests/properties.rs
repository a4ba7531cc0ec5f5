use proptest::{collection::vec, option, prelude::*};

use super::{assert_close, seeded};
use crate::measure::{
    balance::Index,
    chance::Shuffles,
    effective::moments_by,
    gaps::{Gap, Measure, Undefined, gap},
    hypergeometric::{Hypergeometric, Peaks},
    impact,
    inference::{fisher, newcombe},
    random::stream,
    score_pool::ScorePools,
    scores::Scores,
    share::Share,
    tally::{Cases, Tally, by_group},
};

/// Group, people, outcome, decision and score.
type Row = (u16, u8, Option<bool>, bool, Option<u8>);

fn rows() -> impl Strategy<Value = Vec<Row>> {
    let outcome = option::weighted(0.9, any::<bool>());
    vec((0..4u16, 0..25u8, outcome, any::<bool>(), option::weighted(0.9, 0..12u8)), 1..25)
}

fn tallied(rows: &[Row]) -> (Cases, Vec<Tally>) {
    let cases = Cases {
        people: Some(rows.iter().map(|row| row.1.into()).collect()),
        outcomes: Some(rows.iter().map(|row| row.2).collect()),
        decisions: Some(rows.iter().map(|row| row.3).collect()),
        scores: Some(Scores::new(rows.iter().map(|row| row.4.map(f64::from)), true)),
        ..Cases::default()
    };
    let mut tallies = by_group(&cases, &rows.iter().map(|row| row.0).collect::<Vec<_>>(), 4);
    tallies.retain(|tally| tally.cells.n > 0.0);
    (cases, tallies)
}

fn share(hits: u32, people: u32) -> Share {
    Share { hits: hits.into(), people: people.into() }
}

fn shares() -> impl Strategy<Value = Share> {
    (1..300u32).prop_flat_map(|people| (0..=people).prop_map(move |hits| share(hits, people)))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn indices_ignore_scale_and_order_and_fall_as_the_order_rises(counts in vec(1..500u32, 2..9)) {
        let counts: Vec<_> = counts.into_iter().map(f64::from).collect();
        let changed: Vec<_> = counts.iter().rev().map(|count| count * 7.5).collect();
        let renyi = [0.0, 0.5, 1.0, 2.0, 100.0, 1e6, f64::INFINITY].map(Index::Renyi);
        for index in Index::CLASSIC.into_iter().chain(renyi).chain([Index::Hill(11.0)]) {
            assert_close(&[index.of(&changed)], &[index.of(&counts)], 1e-9);
            assert_close(&[index.of(&vec![3.0; counts.len()])], &[1.0], 1e-9);
        }
        prop_assert!(renyi.is_sorted_by(|a, b| a.of(&counts) >= b.of(&counts) - 1e-9));
    }

    #[test]
    fn a_gap_is_the_mean_over_all_pairs(mut values in vec(0.0..1.0f64, 2..12)) {
        let steps = values.iter().flat_map(|a| values.iter().map(move |b| (a - b).abs()));
        let mean = steps.clone().sum::<f64>() / (values.len() * (values.len() - 1)) as f64;
        let expected = [mean, steps.fold(0.0, f64::max)];
        let found = Gap::among(&mut values).unwrap();
        assert_close(&[found.mean, found.largest], &expected, 1e-12);
    }

    #[test]
    fn a_counted_row_equals_its_copies_in_any_order(rows in rows()) {
        let copies = |&row: &Row| vec![(3 - row.0, 1, row.2, row.3, row.4); row.1.into()];
        let written_out: Vec<_> = rows.iter().rev().flat_map(copies).collect();
        for &measure in Measure::ALL {
            let of = |rows| gap(measure, &tallied(rows).1, Undefined::Omit).ok().map(|gap| gap.mean);
            assert_close(of(&rows).as_slice(), of(&written_out).as_slice(), 1e-9);
        }
        let tallies = tallied(&rows).1;
        prop_assert_eq!(gap(Measure::Independence, &tallies, Undefined::Omit).is_ok(), tallies.len() > 1);
    }

    #[test]
    fn chance_levels_are_numbers_or_have_a_reason(rows in rows(), as_zero in any::<bool>()) {
        let (cases, tallies) = tallied(&rows);
        let undefined = if as_zero { Undefined::Zero } else { Undefined::Omit };
        let pools = ScorePools::of(&cases);
        let shuffles = Shuffles { pools: &pools, tallies: &tallies, undefined, draws: 30 };
        for &measure in Measure::ALL {
            let Ok(gap) = gap(measure, &tallies, undefined) else {
                let defined = tallies.iter().filter(|it| as_zero || measure.of_group(it).is_ok());
                prop_assert!(measure == Measure::Calibration || defined.count() < 2);
                continue;
            };
            match shuffles.chance(measure, gap.mean, &mut stream(1, "test", &[])) {
                Ok(chance) => {
                    prop_assert!(chance.level >= 0.0 && chance.level.is_finite());
                    prop_assert!(chance.p > 0.0 && chance.p <= 1.0);
                }
                // Only its denominators move under a shuffle.
                Err(_) => prop_assert_eq!(measure, Measure::Treatment),
            }
        }
    }

    #[test]
    fn swapping_two_groups_mirrors_the_comparison(one in shares(), other in shares()) {
        let ([low, high], difference) = (newcombe(one, other), one.rate() - other.rate());
        prop_assert!(low - 1e-12 <= difference && difference <= high + 1e-12);
        assert_close(&newcombe(other, one), &[-high, -low], 1e-12);
        assert_close(&[fisher(other, one)], &[fisher(one, other)], 1e-9);
    }

    #[test]
    fn a_ratio_lies_in_its_interval_and_swapping_inverts_both(one in shares(), other in shares()) {
        prop_assume!(one.hits > 0.0 && other.hits > 0.0);
        let ([low, high], ratio) = (impact::koopman(one, other).unwrap(), one.rate() / other.rate());
        prop_assert!(low <= ratio + 1e-9 && ratio <= high + 1e-9);
        let swapped = impact::koopman(other, one).unwrap();
        assert_close(&[swapped[0] * high, swapped[1] * low], &[1.0, 1.0], 1e-6);
    }

    #[test]
    fn copies_of_a_persons_row_add_no_information(hits in vec(any::<bool>(), 2..40), copies in 1..6usize) {
        let rows = hits.len() * copies;
        let cases = Cases { persons: Some((0..rows).map(|row| (row / copies) as u32).collect()), ..Cases::default() };
        let observed = moments_by(&cases, rows, |row| Some(((), hits[row / copies])))[&()].observed().unwrap();
        assert_close(&[observed.effective.people], &[hits.len() as f64], 1e-9);
    }

    #[test]
    fn a_draw_is_a_possible_count(one in shares(), other in shares(), seed in any::<u64>()) {
        let (pool, hits) = (one.people + other.people, one.hits + other.hits);
        let law = Hypergeometric { pool, hits, drawn: one.people };
        let draw = law.sample(&mut Peaks::default(), &mut stream(seed, "test", &[]));
        prop_assert!(draw.fract() == 0.0 && (0.0..=one.people).contains(&draw));
        prop_assert!((0.0..=other.people).contains(&(hits - draw)));
    }
}

#[test]
fn one_hired_person_does_not_set_the_standard() {
    let groups = [share(60, 200), share(300, 500), share(1, 1)];
    assert_eq!(impact::highest(&groups, |_| true), Some(1));
    assert_close(&[impact::shortfall(groups[0], groups[1])], &[60.0], 1e-9);
    assert_eq!(impact::highest(&[share(1, 4), share(2, 3)], |_| true), Some(1));
}
