//! What the study found, and the scatter behind it.

use super::{correlations, gap_name, model, pick, pick_query};
use crate::{
    analysis::study::{Against, Gauge, Query, Study},
    base::collect::gathered,
    present::{
        blocks::{Figure, Grid, Sheet, decimals},
        chart::{Axis, Chart, Plot, Point, Series},
    },
};

/// More datasets than this cannot be told apart by colour.
const COLOURS: usize = 8;

pub fn fill(study: &Study, start: Query, sheet: &mut Sheet) {
    study.findings().into_iter().for_each(|finding| sheet.text(finding));
    sheet.heading("Balance against gap");
    let query = pick_query(study, start, &Gauge::all(), sheet);
    let against = pick(sheet, "Show", &Against::ALL, Against::Gap, |it| it.label().into());
    let query = Query { against, ..query };
    sheet.figures([scatter(study, query)]);
    let found = study.correlation_with_interval(query);
    sheet.note(format!(
        "Each point is an attribute, at its means over the runs. Rank correlation: {}.",
        correlations::described(&found)
    ));
    let notes = study.notes();
    if !notes.is_empty() {
        sheet.heading("About these audits");
        sheet.list(notes);
    }
}

fn scatter(study: &Study, query: Query) -> Figure {
    let (index, against) = (query.gauge.label(), query.against.label());
    let title = format!("{index} and the {}: {}", gap_name(query.measure), model(query.decider));
    let mut table = Grid::new(title, &["Attribute", &index, against]);
    let mut plot = Plot {
        x: Axis::new(format!("{index} (1 is even)"), &[0.0, 1.0]),
        y: Axis::new(against, &[0.0]),
        ..Plot::default()
    };
    let (points, coloured) = (study.points(query), study.audits().len() <= COLOURS);
    for (name, members) in gathered(points.iter(), |point| coloured.then_some(&point.0.audit.name))
    {
        let mut series =
            Series { label: name.cloned().unwrap_or_default(), dotted: true, ..Series::default() };
        for &(subject, x, y) in members {
            let [label, across, up] = [subject.label(), decimals(x), decimals(y)];
            let hint = format!("{label}. {index} {across}, {} {up}", against.to_lowercase());
            series.points.push(Point { x, y, hint, ..Point::default() });
            table.rows.push(vec![label, across, up]);
        }
        plot.series.push(series);
    }
    Figure::new(Chart::Plot(plot), table)
}
