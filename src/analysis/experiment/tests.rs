use super::{SHARES, draw::Pools};
use crate::{
    learn::split::Split,
    work::{approximation::Approximated, dataset::Dataset},
};

#[test]
fn every_draw_keeps_the_size_and_both_base_rates_and_repeats_no_row() {
    let is_member: Vec<_> = (0..6_000).map(|row| row % 4 == 0).collect();
    let label =
        |row: usize| if is_member[row] { row.is_multiple_of(5) } else { !row.is_multiple_of(3) };
    let labels: Vec<_> = (0..is_member.len()).map(label).collect();
    let split = Split::new(&labels, None, 1, 1);
    let features = Default::default();
    let dataset = Dataset {
        features,
        labels,
        firsts: None,
        seed: 1,
        folds: 5,
        approximated: Approximated::Nothing,
        worker_bytes: 0,
    };
    let pools = Pools::new(&dataset, &is_member, 1);
    let side = |rows: &[u32], member: bool| {
        let own = || rows.iter().map(|&row| row as usize).filter(|&row| is_member[row] == member);
        (own().count() as f64, own().filter(|&row| label(row)).count() as f64)
    };
    let size = (2.0 * side(&split.train, true).0).min(side(&split.train, false).0);
    for share in SHARES {
        let rows = pools.rows(share);
        assert_eq!(rows.len() as f64, size);
        assert!(
            rows.is_sorted_by(|a, b| a < b) && rows.iter().all(|row| !split.test.contains(row))
        );
        assert!((side(&rows, true).0 - share * size).abs() < 1.0);
        for member in [true, false] {
            let ((people, positives), (all, all_positives)) =
                (side(&rows, member), side(&split.train, member));
            assert!((positives - people * all_positives / all).abs() <= 0.5);
        }
    }
}
