use super::{Dataset, assert_near, fixture};
use crate::{
    measure::{random::stream, tally::Cells},
    mitigate::{
        Grouped,
        lipschitz::Representatives,
        similarity::{Crowd, similar_pairs},
        yardsticks::{Vicinity, cells_by_group},
    },
};

const WEIGHTS: [f64; 4] = [1.0, 3.0, 0.5, 2.0];

fn choose(train: &Grouped, weights: &[f64], most: usize) -> Representatives {
    Representatives::new(train, weights, most, &mut stream(1, "test", &[]))
}

#[test]
fn the_program_equals_one_with_every_constraint_written_out() {
    let chosen = choose(&Dataset::small().whole(), &WEIGHTS, 300);
    for (scale, parity, expected) in fixture::<Vec<(f64, Option<f64>, f64)>>("/lipschitz") {
        let chances = chosen.solve(scale, 0.5, parity).unwrap();
        let gains =
            chances.iter().zip(&chosen.outcomes).map(|(p, cell)| p * (cell[1] - cell[0]) / 2.0);
        assert_near(gains.sum(), expected, 1e-4);
    }
}

#[test]
fn the_bias_bound_is_the_earth_movers_distance() {
    let chosen = choose(&Dataset::small().whole(), &WEIGHTS, 300);
    for (scale, groups, expected) in fixture::<Vec<(f64, [usize; 2], f64)>>("/earth_movers") {
        assert_near(chosen.bias(groups, scale).unwrap(), expected, 1e-5);
    }
}

#[test]
fn the_bound_holds_between_rows_that_the_solver_never_saw() {
    let [train, test] = Dataset::small().split(1);
    let (chosen, x) = (choose(&train, &WEIGHTS, 25), &test.samples.x);
    let crowd = Crowd::new(x, &(0..x.rows as u32).collect::<Vec<_>>(), &WEIGHTS);
    for scale in [0.3, 1.0, 3.0] {
        let chances = chosen.extend(&chosen.solve(scale, 0.5, Some(0.0)).unwrap(), scale, x);
        assert!(chances.iter().any(|chance| (chance - chances[0]).abs() > 0.05));
        let mut apart = vec![0.0; x.rows];
        for row in 0..x.rows {
            crowd.measure(x, row, &mut apart);
            for (other, &distance) in chances.iter().zip(&apart) {
                assert!((chances[row] - other).abs() <= scale * f64::from(distance) + 1e-6);
            }
        }
    }
}

#[test]
fn on_adult_some_scale_beats_the_majority_class() {
    let [train, test] = Dataset::adult().split(1);
    let chosen = choose(&train, &[1.0; 8], 300);
    let chances = chosen.extend(&chosen.solve(8.0, 0.5, Some(0.0)).unwrap(), 8.0, &test.samples.x);
    let all = Cells::total(cells_by_group(&test, &chances).into_iter());
    assert!(all.accuracy().unwrap() > (all.tn + all.fp) / all.n + 0.01);
}

#[test]
fn the_first_pair_is_the_worst_of_all() {
    let x = Dataset::small().whole().samples.x;
    let rows: Vec<_> = (0..x.rows as u32).collect();
    let pairs = similar_pairs(&x, &rows, &WEIGHTS, &fixture::<Vec<f64>>("/chances"), 10);
    let (expected, excess): ([u32; 2], f64) = fixture("/worst_pair");
    assert_eq!((pairs.len(), pairs[0].rows), (10, expected));
    assert_near(pairs[0].excess, excess, 1e-5);
}

#[test]
fn consistency_matches_scikit_learns_neighbours() {
    let decisions: Vec<_> = fixture::<Vec<f64>>("/chances").iter().map(|p| p.round()).collect();
    let vicinity = Vicinity::new(&Dataset::small().whole().samples.x);
    assert_near(vicinity.consistency(&decisions).unwrap(), fixture("/consistency"), 1e-9);
}

#[test]
fn identical_rows_share_the_places() {
    let same = Dataset::small().whole().select(&[0; 10]);
    let decisions = [1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    // Each of the 3 differs from 7 of its 9 others, and each of the 7 from 3.
    let expected = 1.0 - (3.0 * 7.0 / 9.0 + 7.0 * 3.0 / 9.0) / 10.0;
    assert_near(Vicinity::new(&same.samples.x).consistency(&decisions).unwrap(), expected, 1e-12);
}
