//! Rank correlations by index, model, order and number of classes.

use super::{Panel, classes, gap_name, model, pick_query};
use crate::{
    analysis::study::{
        Against, Gauge, Query, Study,
        correlation::{Correlation, ORDERS},
    },
    base::collect::distinct,
    learn::Variant,
    measure::balance::Index,
    present::{
        blocks::{Figure, Grid, Sheet, UNDEFINED},
        chart::{Axis, Chart, Mark, Plot, Point, Series},
        study::sentences::coefficient,
    },
};

pub fn fill(study: &Study, start: Query, sheet: &mut Sheet) {
    sheet.text("A good warning has a negative correlation: the less balance, the larger the gap. Small groups show gaps by chance alone, so each correlation is also given with that chance level, and with the excess over it.");
    let query = pick_query(study, start, &Gauge::all(), sheet);
    let (index, gap, by) = (query.gauge.label(), gap_name(query.measure), model(query.decider));
    let has_values = |gauge: &Gauge| !study.points(Query { gauge: *gauge, ..query }).is_empty();
    let indices = Gauge::all().into_iter().filter(has_values);
    let indices = indices.map(|gauge| (gauge.label(), Query { gauge, ..query }));
    let measures = study.measures().into_iter();
    let measures = measures.map(|measure| (measure.label().into(), Query { measure, ..query }));
    let models = study.deciders.iter().map(|&decider| (model(decider), Query { decider, ..query }));
    let sizes = study.class_counts().into_iter();
    let sizes = sizes.map(|count| (classes(count), Query { classes: Some(count), ..query }));
    let panels = vec![
        panel(study, format!("By index: {gap}, {by}"), "Index", indices.collect()),
        panel(study, format!("By gap: {index}, {by}"), "Gap in", measures.collect()),
        panel(study, format!("By model and variant: {index}, {gap}"), "Model", models.collect()),
        panel(
            study,
            format!("By number of classes: {index}, {gap}, {by}"),
            "Classes",
            sizes.collect(),
        ),
    ];
    Panel::show(panels, sheet);
    sheet.note("Spearman's coefficient over n attributes, as mean (sd) over the runs. Bars and brackets are 95% intervals from drawing whole datasets 1,000 times; with under ten datasets they tend to be too narrow. A correlation needs 5 attributes, and an interval 4 datasets. The indices of amounts apply to numeric attributes, against the gaps over their bands.");
    sheet.heading("Every index and gap");
    sheet.table(matrix(study, query));
    Variant::ALL.iter().copied().for_each(|variant| sheet.table(placements(study, variant)));
    sheet.heading("Rényi and Hill orders");
    sheet.figures([
        curve(study, query, "Rényi", Index::Renyi),
        curve(study, query, "Hill", Index::Hill),
    ]);
}

fn mean_and_sd(found: &Correlation) -> String {
    let sd = found.sd.map(|sd| format!(" ({sd:.2})")).unwrap_or_default();
    found.mean.map_or(UNDEFINED.into(), |mean| coefficient(mean) + &sd)
}

pub fn described(found: &Correlation) -> String {
    let detail = match (found.mean, found.low.zip(found.high)) {
        (None, _) => found.reason.map(|why| format!(" ({why})")).unwrap_or_default(),
        (_, Some((low, high))) => format!(" [{}, {}]", coefficient(low), coefficient(high)),
        _ => String::new(),
    };
    format!("{}{detail}, n = {}", mean_and_sd(found), found.attributes)
}

fn panel(study: &Study, title: String, heading: &str, rows: Vec<(String, Query)>) -> Panel {
    let series = Against::ALL.map(|against| against.label().to_owned()).to_vec();
    let mut panel = Panel::new(title, heading, series, Axis::new("Rank correlation", &[-1.0, 1.0]));
    panel.chart.guide = Some(0.0);
    for (label, query) in rows {
        let found =
            Against::ALL.map(|against| study.correlation_with_interval(Query { against, ..query }));
        let cell = |found: &Correlation| {
            let interval = found.low.zip(found.high).map(Into::into);
            let mark = found.mean.map(|value| Mark { value, interval, ..Mark::default() });
            (if mark.is_some() { described(found) } else { UNDEFINED.into() }, mark)
        };
        panel.row(
            format!("{label} (n = {})", found[0].attributes),
            found.iter().map(cell).collect(),
        );
    }
    panel
}

fn matrix(study: &Study, query: Query) -> Grid {
    let gauges = Gauge::of_classes();
    let title =
        format!("Correlation with the gap, as mean (sd) over runs: {}", model(query.decider));
    let mut table = Grid::new(title, &["Gap in", "n"]);
    table.header.extend(gauges.iter().map(|gauge| gauge.label()));
    for measure in study.measures() {
        let found: Vec<_> = gauges
            .iter()
            .map(|&gauge| study.correlation(Query { gauge, measure, ..query }))
            .collect();
        let opening = [measure.label().into(), found[0].attributes.to_string()];
        table.rows.push(opening.into_iter().chain(found.iter().map(mean_and_sd)).collect());
    }
    table
}

fn placements(study: &Study, variant: Variant) -> Grid {
    let title = "Top-two placements among the models, over the four classic indices";
    let mut table = Grid::new(title, &["Gap in"]);
    for measure in study.measures() {
        let placements = study.placements(measure, variant);
        if !placements.is_empty() {
            table.header.truncate(1);
            table.header.extend(placements.iter().map(|row| model((row.model, variant))));
            let cells = placements.iter().map(|row| format!("{} of {}", row.top_two, row.contests));
            table.rows.push([measure.label().into()].into_iter().chain(cells).collect());
        }
    }
    table
}

fn curve(study: &Study, query: Query, family: &str, index: fn(f64) -> Index) -> Figure {
    let title =
        format!("{family} orders: {}, {}", gap_name(query.measure), query.decider.0.label());
    let mut table = Grid::new(title, &["Order"]);
    table.rows = ORDERS.iter().map(|order| vec![order.to_string()]).collect();
    let (x, y) =
        (Axis::new("Order, as a power of ten", &[]), Axis::new("Rank correlation", &[0.0]));
    let mut plot = Plot { x, y, ..Plot::default() };
    let variants = study.deciders.iter().copied().filter(|decider| decider.0 == query.decider.0);
    for decider in distinct(variants) {
        for against in Against::ALL {
            let smote = if decider.1 == Variant::Smote { ", SMOTE" } else { "" };
            let (label, mut points) = (format!("{}{smote}", against.label()), Vec::new());
            for (row, order) in table.rows.iter_mut().zip(ORDERS) {
                let gauge = Gauge::Classes(index(order));
                let found = study.correlation(Query { gauge, decider, against, ..query });
                let hint = format!("{}, {label}: {}", gauge.label(), described(&found));
                let x = libm::log10(order);
                points.extend(found.mean.map(|y| Point { x, y, hint, ..Point::default() }));
                row.push(format!("{}, n = {}", mean_and_sd(&found), found.attributes));
            }
            table.header.push(label.clone());
            plot.series.push(Series {
                label,
                points,
                joined: true,
                dotted: true,
                colour: None,
                chosen: None,
            });
        }
    }
    if plot.series.iter().all(|series| series.points.is_empty()) {
        table.rows.clear();
    }
    Figure::new(Chart::Plot(plot), table)
}
