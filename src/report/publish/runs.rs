//! Trained models in a published copy. A run's test rows may hold one or two people of a group, so
//! no count of theirs is given: only verdicts, and rates in whole points.

use super::{blur, kept, to_decimals};
use crate::report::{
    Part, Report,
    hidden::Hidden,
    rows::{AdjustedRow, ComparisonRow, ImpactRow},
    source::Run,
};

pub fn published(full: &Report, hidden: &Hidden) -> Part {
    let size = f64::from(hidden.size);
    let is_shown = |run: Run, attribute: &str, classes: &[&String]| {
        run.is_split() && classes.iter().all(|class| !hidden.is_small(attribute, class))
    };
    let ratio = |row: &mut ImpactRow| {
        let named: Vec<_> =
            [&row.group].into_iter().chain(&row.highest).chain(&row.against).collect();
        let stays =
            is_shown(row.run, &row.attribute, &named) && row.effective.or(row.n) >= Some(size);
        [row.n, row.effective, row.z, row.fisher_p, row.shortfall] = [None; 5];
        row.rate = to_decimals(row.rate, 2);
        [&mut row.low, &mut row.high].into_iter().for_each(|end| blur(end, 1));
        for ratio in [&mut row.ratio, &mut row.reference_ratio] {
            // Downwards, so that none is rounded up to four-fifths.
            *ratio = ratio.map(|ratio| (ratio * 100.0 + 1e-9).floor() / 100.0);
        }
        stays
    };
    Part {
        models: kept(&full.models, |row| row.run.is_split()),
        gaps: kept(&full.gaps, |row| {
            row.left_out.retain(|class| !hidden.is_small(&row.attribute, class));
            [&mut row.value, &mut row.chance].into_iter().for_each(|figure| blur(figure, 3));
            // The largest difference may be that of a hidden class.
            row.largest = None;
            row.run.is_split()
        }),
        comparisons: kept(&full.comparisons, |row| {
            blur_comparison(row, hidden.size);
            is_shown(row.run, &row.attribute, &[&row.group, &row.reference])
        }),
        adjusted: kept(&full.adjusted, |row| {
            blur_adjusted(row);
            is_shown(row.run, &row.attribute, &[&row.group, &row.reference])
        }),
        impact: kept(&full.impact, ratio),
        ..Part::default()
    }
}

fn blur_comparison(row: &mut ComparisonRow, size: u32) {
    let people = [row.effective.or(row.people), row.reference_effective.or(row.reference_people)];
    let ComparisonRow { difference, low, high, rate, rate_low, rate_high, reference_rate, .. } =
        row;
    let figures = [difference, low, high, rate, rate_low, rate_high, reference_rate];
    if people.iter().flatten().any(|&people| people < size.into()) {
        figures.into_iter().for_each(|figure| *figure = None);
        (row.verdict, row.reason) =
            (None, Some(format!("its test rows have fewer than {size} people")));
    } else {
        figures.into_iter().for_each(|figure| blur(figure, 2));
    }
    blur(&mut row.could_miss, 2);
    [row.people, row.effective, row.reference_people, row.reference_effective] = [None; 4];
    [row.p, row.p_holm, row.people_to_settle] = [None; 3];
}

pub fn blur_adjusted(row: &mut AdjustedRow) {
    blur(&mut row.difference, 2);
    [row.low, row.high, row.odds_ratio, row.p, row.p_holm, row.homogeneity_p] = [None; 6];
}
