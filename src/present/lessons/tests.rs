//! Each lesson's answer must be true of the numbers that its dials give.

use super::Lesson;
use crate::{
    present::blocks::{Block, Grid},
    table::{ReadOptions, Table},
};

struct Class(Lesson, Option<Table>);

impl Class {
    fn of(lesson: Lesson) -> Self {
        let read = |name| {
            let path = format!("{}/samples/{name}.csv", env!("CARGO_MANIFEST_DIR"));
            Table::read(std::fs::read(path).unwrap(), &ReadOptions::default()).unwrap()
        };
        Self(lesson, lesson.text().sample.map(read))
    }

    /// A column of the last figure's table, with the dials at these stops.
    fn column(&self, stops: &[&str], column: usize) -> Vec<f64> {
        let dials = self.0.text().dials.iter().zip(stops);
        let places: Vec<_> = dials
            .map(|(dial, stop)| dial.stops.iter().position(|it| it == stop).unwrap())
            .collect();
        let blocks = self.0.blocks(self.1.as_ref(), &places).unwrap();
        let table = blocks.iter().find_map(|block| match block {
            Block::Figures(figures) => Some(&figures.last()?.table),
            _ => None,
        });
        let Grid { rows, .. } = table.unwrap();
        let number = |cell: &String| cell.replace('−', "-").trim_end_matches('%').parse().unwrap();
        rows.iter().map(|row| number(&row[column])).collect()
    }
}

#[test]
fn among_many_classes_only_iir_notices_a_tiny_one() {
    let values = Class::of(Lesson::Balance).column(&["2", "5"], 1);
    let flagged: Vec<_> = values.into_iter().enumerate().filter(|(_, it)| *it < 0.33).collect();
    assert_eq!(flagged, [(3, 0.02)]);
}

#[test]
fn no_pair_of_compas_thresholds_meets_both_criteria() {
    let class = Class::of(Lesson::Compas);
    assert_eq!([1, 2].map(|group| class.column(&["5", "5"], group)[0]), [42.0, 22.0]);
    let stops = Lesson::Compas.text().dials[0].stops;
    for pair in stops.iter().flat_map(|first| stops.iter().map(move |second| [*first, *second])) {
        assert!(class.column(&pair, 3).iter().any(|points| points.abs() > 5.0), "{pair:?}");
    }
}

#[test]
fn hiding_sex_leaves_the_gap_until_its_proxies_go_too() {
    let (class, stops) = (Class::of(Lesson::Proxies), Lesson::Proxies.text().dials[0].stops);
    let [told, hidden, stripped] = [0, 1, 5].map(|stop| {
        let rates = class.column(&[stops[stop]], 1);
        rates[1] - rates[0]
    });
    assert!(told > 15.0 && (told - hidden).abs() < 2.0 && stripped < told / 2.0);
}

/// The exact shares, from SciPy's binomial and Fisher's test, are in `make_lessons.py`'s output.
#[test]
fn small_groups_break_the_rule_and_slip_past_the_test() {
    let class = Class::of(Lesson::Chance);
    let exact: Vec<(String, String, [f64; 2])> =
        serde_json::from_str(include_str!("../../../tests/fixtures/lessons.json")).unwrap();
    for (size, chance, shares) in &exact {
        for (found, exact) in class.column(&[size, chance], 1).iter().zip(shares) {
            assert!((found - 100.0 * exact).abs() < 5.0, "{size} at {chance}: {found}, {exact}");
        }
    }
    assert!((exact[0].2[0] - 0.5).abs() < 0.05 && exact[0].2[1] < 0.05 && exact[2].2[1] > 0.75);
}
