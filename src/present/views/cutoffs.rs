//! The impact ratio at every cut-off that is the same for everyone.

use super::contrasts;
use crate::{
    base::{collect::distinct, numbers::percent},
    measure::impact::FOUR_FIFTHS,
    present::{
        blocks::{Figure, Grid, Sheet, shown},
        chart::{Axis, Chart, Plot, Point, Series},
        findings::phrases::ratio_text,
        units::amount,
    },
    report::Report,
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
    chosen
        .iter()
        .filter_map(|it| contrasts::largest_groups(report, it).1)
        .for_each(|note| sheet.note(note));
    sheet.note("Each point is one threshold on the score, the same for everyone, with the threshold itself accepted. The dashed line is four-fifths. Any ratio nears 1 as more people are accepted, and is rough where few are. The curve needs no outcomes, so it cannot say what a laxer cut-off would cost.");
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
    let line = |group: &str| {
        let row = rows.iter().find(|row| row.group == group)?;
        let point = |(place, (&threshold, &x)): (usize, (&f64, &f64))| {
            let y = (*row.ratios.get(place)?).filter(|_| x >= LEAST_DRAWN)?;
            Some(Point {
                x,
                y: y.min(1.5),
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
            ..Series::default()
        })
    };
    let plot = Plot {
        x: Axis::percent("Share of everyone who is accepted", &[0.0, 1.0]),
        y: Axis::new("Impact ratio", &[0.0]),
        series: contrasts::largest_groups(report, attribute)
            .0
            .into_iter()
            .filter_map(line)
            .collect(),
        guide: Some([[0.0, FOUR_FIFTHS], [1.0, FOUR_FIFTHS]]),
    };
    Some(Figure::new(Chart::Plot(plot), table))
}
