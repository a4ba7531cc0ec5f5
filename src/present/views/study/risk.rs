//! Box plots of a gap at higher and at lower risk.

use super::{Panel, classes, gap_name, model, pick_query};
use crate::{
    analysis::study::{Gauge, Query, Study},
    base::numbers::percent,
    measure::ranks::BoxStats,
    present::{
        blocks::{Sheet, UNDEFINED, decimals, shown},
        chart::{Axis, Mark, Shape},
    },
};

pub fn fill(study: &Study, start: Query, sheet: &mut Sheet) {
    let limit = study.settings.threshold;
    sheet.text(format!("An attribute is at higher risk when its index is under {limit}. If the index warns well, the box for higher risk lies to the right of the other."));
    let query = pick_query(study, start, &Gauge::of_classes(), sheet);
    let (index, gap, by) = (query.gauge.label(), gap_name(query.measure), model(query.decider));
    let indices = |query: Query| {
        let rows = Gauge::of_classes().into_iter();
        let title = format!("By index: {}, {by}", gap_name(query.measure));
        panel(
            study,
            title,
            "Index",
            rows.map(|gauge| (gauge.label(), Query { gauge, ..query }, limit)).collect(),
        )
    };
    let thresholds = study.thresholds().into_iter().map(|it| (format!("Under {it}"), query, it));
    let models =
        study.deciders.iter().map(|&it| (model(it), Query { decider: it, ..query }, limit));
    let sizes = study.class_counts().into_iter();
    let sizes = sizes.map(|it| (classes(it), Query { classes: Some(it), ..query }, limit));
    let panels = vec![
        indices(query),
        panel(study, format!("By model and variant: {index}, {gap}"), "Model", models.collect()),
        panel(
            study,
            format!("By threshold: {index}, {gap}, {by}"),
            "Threshold",
            thresholds.collect(),
        ),
        panel(
            study,
            format!("By number of classes: {index}, {gap}, {by}"),
            "Classes",
            sizes.collect(),
        ),
    ];
    Panel::show(panels, sheet);
    sheet.note("Each attribute counts once, with its mean gap over the runs. The brackets give the number of attributes at lower and at higher risk; a box needs 3. Tables give the median and quartiles. Separation is the share of pairs in which the attribute at higher risk has the larger gap: 50% is no warning at all.");
    if sheet.is_document() {
        let others = study.measures().into_iter().filter(|&measure| measure != query.measure);
        let panels = others.map(|measure| indices(Query { measure, ..query })).collect();
        sheet.fold("The other gaps", |sheet| Panel::show(panels, sheet));
    }
}

fn cell(stats: Option<BoxStats>) -> (String, Option<Mark>) {
    let Some(BoxStats { quartiles: [low, value, high], whiskers, outliers }) = stats else {
        return (format!("{UNDEFINED} (too few)"), None);
    };
    let shape = Shape::Box { quartiles: [low, high], outliers };
    let text = format!("{} ({} to {})", decimals(value), decimals(low), decimals(high));
    (text, Some(Mark { value, shape, interval: Some(whiskers), ..Mark::default() }))
}

fn panel(study: &Study, title: String, heading: &str, rows: Vec<(String, Query, f64)>) -> Panel {
    let series = vec!["Lower risk".into(), "Higher risk".into()];
    let mut panel = Panel::new(title, heading, series, Axis::new("Gap", &[0.0]));
    panel.table.header.push("Separation".into());
    for (label, query, threshold) in rows {
        let sides = study.sides(query, threshold);
        let mut cells = sides.boxes().map(cell).to_vec();
        // The second colour means higher risk everywhere else.
        cells.reverse();
        cells.push((shown(sides.separation(), percent), None));
        panel.row(format!("{label} ({}, {})", sides.0[1].len(), sides.0[0].len()), cells);
    }
    panel
}
