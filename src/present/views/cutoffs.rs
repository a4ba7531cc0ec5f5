//! The impact ratio at every cut-off that is the same for everyone.

use super::colour_of;
use crate::{
    base::{
        collect::{distinct, gathered},
        numbers::percent,
    },
    measure::impact::{FOUR_FIFTHS, SMALLEST_SHARE, is_below_four_fifths},
    present::{
        blocks::{Figure, Grid, Sheet, shown},
        chart::{Axis, Chart, Plot, Point, Series},
    },
    report::{Report, comparing::CutoffRow, source::GIVEN, summary::rows_of},
    words::{figures::amount, phrases::ratio_text},
};

/// Below this share of people accepted, a ratio is mostly chance.
const LEAST_DRAWN: f64 = 0.02;
/// A document's table keeps about this many thresholds.
const LINES_PRINTED: usize = 20;

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let all = distinct(report.cutoffs.iter().map(|row| row.attribute.as_str()));
    let chosen =
        sheet.each("attribute", "Attribute", &all, 0, |&name| (name.into(), report.name_of(name)));
    let figures: Vec<_> = chosen
        .iter()
        .filter_map(|attribute| curve(report, attribute, sheet.is_document()))
        .collect();
    sheet.figures(figures);
    sheet.list(chosen.iter().filter_map(|attribute| crossing(report, attribute)).collect());
    chosen
        .iter()
        .filter_map(|it| super::largest_groups(report, it).1)
        .for_each(|note| sheet.note(note));
    sheet.note("Each point is one threshold on the score, the same for everyone, with the threshold itself accepted. A halo marks the present threshold, and the dashed line is four-fifths. Any ratio nears 1 as more people are accepted, and is rough where few are. The curve needs no outcomes, so it cannot say what a laxer cut-off would cost.");
}

/// The lowest ratio at a step, among the groups that can set a standard.
fn lowest(report: &Report, rows: &[&CutoffRow], step: usize) -> Option<f64> {
    let everyone: f64 = report.classes_of(&rows.first()?.attribute).map(|row| row.count).sum();
    let counts = |row: &&&CutoffRow| {
        report
            .classes_of(&row.attribute)
            .any(|it| it.class == row.group && it.count >= SMALLEST_SHARE * everyone)
    };
    rows.iter().filter(counts).filter_map(|row| *row.ratios.get(step)?).reduce(f64::min)
}

/// From where on every ratio stays at four-fifths or more.
fn crossing(report: &Report, attribute: &str) -> Option<String> {
    let rows: Vec<_> = report.cutoffs.iter().filter(|row| row.attribute == attribute).collect();
    let first = rows.first()?;
    let is_below = |&step: &usize| {
        first.accepted[step] >= LEAST_DRAWN
            && lowest(report, &rows, step).is_some_and(is_below_four_fifths)
    };
    let step = (0..first.accepted.len()).rfind(is_below)? + 1;
    Some(format!(
        "By {}, the lowest ratio reaches 0.8 for good at a threshold of {}, which accepts {}.",
        report.name_of(attribute),
        amount(*first.thresholds.get(step)?),
        percent(first.accepted[step])
    ))
}

/// The step that accepts about as many as the score's own threshold does.
fn present_step(report: &Report, row: &CutoffRow) -> Option<usize> {
    report.recipe.score.as_ref().filter(|_| !report.recipe.audits_score_itself())?;
    let groups = || rows_of(&report.groups, &row.attribute, GIVEN);
    let selected =
        groups().filter_map(|it| it.selected).sum::<f64>() / groups().map(|it| it.n).sum::<f64>();
    let accepted = if report.claims.positive_is_bad() { 1.0 - selected } else { selected };
    (0..row.accepted.len()).min_by(|&a, &b| {
        (row.accepted[a] - accepted).abs().total_cmp(&(row.accepted[b] - accepted).abs())
    })
}

fn rivals(report: &Report, attribute: &str) -> Vec<Series> {
    let line = |(score, rows): (&Option<String>, Vec<&CutoffRow>)| {
        let label =
            format!("Lowest under {}", report.name_of(score.as_deref().unwrap_or_default()));
        let point = |(step, &x): (usize, &f64)| {
            let y = lowest(report, &rows, step).filter(|_| x >= LEAST_DRAWN)?;
            Some(Point {
                x,
                y,
                hint: format!("{label}: {} when it accepts {}", ratio_text(y), percent(x)),
                ..Point::default()
            })
        };
        Series {
            points: rows[0].accepted.iter().enumerate().filter_map(point).collect(),
            label,
            joined: true,
            ..Series::default()
        }
    };
    gathered(report.rival_cutoffs.iter().filter(|row| row.attribute == attribute), |row| &row.score)
        .into_iter()
        .map(line)
        .collect()
}

fn curve(report: &Report, attribute: &str, is_printed: bool) -> Option<Figure> {
    let rows: Vec<_> = report.cutoffs.iter().filter(|row| row.attribute == attribute).collect();
    let first = rows.first()?;
    let header: Vec<_> = ["Threshold", "Accepted"]
        .into_iter()
        .chain(rows.iter().map(|row| row.group.as_str()))
        .collect();
    let mut table = Grid::new(
        format!("Impact ratios by {} at each cut-off", report.name_of(attribute)),
        &header,
    );
    let steps = || first.thresholds.iter().zip(&first.accepted).enumerate();
    for (place, (&threshold, &accepted)) in steps().step_by(if is_printed {
        first.accepted.len().div_ceil(LINES_PRINTED).max(1)
    } else {
        1
    }) {
        let ratios =
            rows.iter().map(|row| shown(row.ratios.get(place).copied().flatten(), ratio_text));
        table
            .rows
            .push([threshold.to_string(), percent(accepted)].into_iter().chain(ratios).collect());
    }
    let present = present_step(report, first);
    let line = |group: &str| {
        let row = rows.iter().find(|row| row.group == group)?;
        let point = |(place, (&threshold, &x)): (usize, (&f64, &f64))| {
            let y = (*row.ratios.get(place)?).filter(|_| x >= LEAST_DRAWN)?;
            Some(Point {
                x,
                y: y.min(1.5),
                marked: Some(place) == present,
                hint: format!(
                    "{group}: {} at {}, which accepts {}",
                    ratio_text(y),
                    amount(threshold),
                    percent(x)
                ),
                ..Point::default()
            })
        };
        Some(Series {
            label: group.into(),
            points: steps().filter_map(point).collect(),
            joined: true,
            colour: colour_of(report, attribute, group),
            ..Series::default()
        })
    };
    let plot = Plot {
        x: Axis::percent("Share of everyone who is accepted", &[0.0, 1.0]),
        y: Axis::new("Impact ratio", &[0.0]),
        series: super::largest_groups(report, attribute)
            .0
            .into_iter()
            .filter_map(line)
            .chain(rivals(report, attribute))
            .collect(),
        guide: Some([[0.0, FOUR_FIFTHS], [1.0, FOUR_FIFTHS]]),
    };
    Some(Figure::new(Chart::Plot(plot), table))
}
