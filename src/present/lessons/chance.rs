//! How small groups produce gaps by chance.

use rand::Rng;

use super::{Dial, Text};
use crate::{
    base::{numbers::percent, text::grouped},
    measure::{
        inference::{ALPHA, fisher},
        random::stream,
        ranks,
        share::Share,
    },
    present::{
        blocks::{Figure, Grid, Sheet},
        chart::{Axis, Chart, Mark, Row, Rows, Shape},
    },
};

const WORLDS: u32 = 1_000;
const LARGE_GROUP: u32 = 1_000;
const LARGE_RATE: f64 = 0.3;
const FOUR_FIFTHS: f64 = 0.8;

pub const TEXT: Text = Text {
    key: "chance",
    title: "How small groups produce gaps by chance",
    opening: "An employer hires by lot: each of 1,000 applicants in a large group has a 30% chance. At first, so does each applicant in a small group, and nobody is treated differently. The hiring is drawn 1,000 times, and each time it is audited.",
    sample: None,
    dials: &[
        Dial {
            label: "People in the small group",
            stops: &["5", "10", "20", "30", "50", "100", "200", "500", "1000"],
            start: 2,
        },
        Dial {
            label: "Their real chance, in per cent",
            stops: &["10", "15", "20", "25", "30"],
            start: 4,
        },
    ],
    question: "With 20 people treated like everyone else, how often does the four-fifths rule cry foul? Now cut their real chance to 20%. How many people does a test need to notice?",
    answer: "The bare rule fails an even-handed employer about half the time, because with 20 people one hire moves the rate by five points. A test keeps false alarms to 5% or less, but in a small group it also misses real harm: it takes a couple of hundred people before a cut from 30% to 20% is usually caught. So a small group's gap is rarely proof, and its lack of a finding is no clearance.",
};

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
    let fails_test = mean(&|small, large| (fisher(small, large) < ALPHA).into());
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
