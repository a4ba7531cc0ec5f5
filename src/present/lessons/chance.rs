//! How small groups produce gaps by chance.

use rand::Rng;

use crate::{
    base::{numbers::percent, text::grouped},
    measure::{inference::fisher, random::stream, ranks, share::Share},
    present::{
        blocks::{Figure, Grid, Sheet},
        chart::{Axis, Chart, Mark, Row, Rows, Shape},
    },
    report::claims::judge::is_significant_alone,
};

const WORLDS: u32 = 1_000;
const LARGE_GROUP: u32 = 1_000;
const LARGE_RATE: f64 = 0.3;
const FOUR_FIFTHS: f64 = 0.8;

pub fn fill(size: u32, chance_in_percent: u32, sheet: &mut Sheet) {
    let mut random = stream(1, "lesson", &[]);
    let mut hire = |people: u32, chance: f64| Share {
        hits: (0..people).filter(|_| random.random_bool(chance)).count() as f64,
        people: people.into(),
    };
    let chance = f64::from(chance_in_percent) / 100.0;
    let worlds: Vec<_> =
        (0..WORLDS).map(|_| (hire(size, chance), hire(LARGE_GROUP, LARGE_RATE))).collect();
    let mean = |of: &dyn Fn(Share, Share) -> f64| {
        ranks::mean(worlds.iter().map(|&(small, large)| of(small, large))).unwrap_or_default()
    };
    let gap = mean(&|small, large| (small.rate() - large.rate()).abs());
    let fails_rule = mean(&|small, large| {
        (small.rate().min(large.rate()) < FOUR_FIFTHS * small.rate().max(large.rate())).into()
    });
    let fails_test = mean(&|small, large| is_significant_alone(fisher(small, large)).into());
    sheet.text(format!(
        "The real gap is {:.0} points, and the gap that an audit sees averages {:.1}. The four-fifths rule is broken in {} of the audits, and Fisher's test finds a difference in {}.",
        100.0 * (LARGE_RATE - chance).abs(),
        100.0 * gap,
        percent(fails_rule),
        percent(fails_test),
    ));

    let axis = Axis::percent(format!("Share of {} audits", grouped(WORLDS.into())), &[0.0, 1.0]);
    let mut alarms = Rows { axis, ..Rows::default() };
    let mut alarm_table = Grid::new("How often the alarm sounds", &["Check", "Share of audits"]);
    for (label, value) in [("Four-fifths rule", fails_rule), ("Fisher's test", fails_test)] {
        alarm_table.rows.push(vec![label.into(), percent(value)]);
        let mark = Mark { value, shape: Shape::Bar, hint: percent(value), ..Mark::default() };
        alarms.rows.push(Row { label: label.into(), marks: vec![mark] });
    }
    let axis = Axis::percent("Hired, with 95% interval", &[0.0, 1.0]);
    let mut draws = Rows { axis, guide: Some(LARGE_RATE), ..Rows::default() };
    let mut draw_table = Grid::new("The small group in the first draws", &["Draw", "Hired"]);
    for (draw, (small, _)) in (1..=8).zip(&worlds) {
        let (label, hint) = (format!("Draw {draw}"), format!("{} of {size}", small.hits));
        draw_table.rows.push(vec![label.clone(), hint.clone()]);
        let mark =
            Mark { value: small.rate(), interval: Some(small.wilson()), hint, ..Mark::default() };
        draws.rows.push(Row { label, marks: vec![mark] });
    }
    sheet.figures([
        Figure::new(Chart::Rows(draws), draw_table),
        Figure::new(Chart::Rows(alarms), alarm_table),
    ]);
}
