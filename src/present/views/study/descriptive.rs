//! The audits side by side: their gaps, their balance and their models' quality.

use super::{Panel, classes, gap_name, model, pick, pick_measure};
use crate::{
    analysis::study::{Gauge, Query, Specimen, Study, means::Portion},
    base::{
        collect::distinct,
        numbers::{people, percent},
        order::Arrange,
    },
    measure::{
        gaps::Measure,
        ranks::{self, Spread},
    },
    present::{
        blocks::{Grid, Sheet, UNDEFINED, decimals, shown},
        chart::{Axis, Mark, Shape},
        views::{CHART_ROWS, range},
    },
    report::source::Model,
};

fn spread_cell(spread: Option<Spread>) -> (String, Option<Mark>) {
    let Some(spread) = spread else { return (UNDEFINED.into(), None) };
    let interval = range(&spread);
    let ends =
        interval.map(|[least, most]| format!(" ({} to {})", decimals(least), decimals(most)));
    let mark = Mark { value: spread.mean, interval, ..Mark::default() };
    (decimals(spread.mean) + &ends.unwrap_or_default(), Some(mark))
}

pub fn gaps(study: &Study, start: Query, sheet: &mut Sheet) {
    let (measure, sources) = (pick_measure(study, start, sheet), study.sources());
    let models = distinct(sources.iter().map(|source| source.0));
    let chosen = pick(sheet, "Classifier", &models, start.decider.0, |it| it.label().into());
    let variants: Vec<_> = sources.iter().copied().filter(|source| source.0 == chosen).collect();
    let panel = |by: &str, series: Vec<String>, rows: Vec<(String, Vec<_>)>| {
        let title = format!("The mean {}, by {}", gap_name(measure), by.to_lowercase());
        let mut panel = Panel::new(title, by, series, Axis::new("Gap", &[0.0]));
        panel.chart.series = panel.table.header[1..].to_vec();
        panel.chart.ring = Some("Chance level".into());
        for (label, cells) in rows {
            let cell = |(part, source)| {
                let Some(mean) = study.mean_gap(part, source, measure) else {
                    return (UNDEFINED.into(), None);
                };
                let (gap, chance) = (decimals(mean.gap), shown(mean.chance, decimals));
                let mark = Mark { value: mean.gap, ring: mean.chance, ..Mark::default() };
                (format!("{gap} (chance {chance}), n = {}", mean.attributes), Some(mark))
            };
            let cells: Vec<_> = cells.into_iter().map(cell).collect();
            if cells.iter().any(|(_, mark)| mark.is_some()) {
                panel.row(label, cells);
            }
        }
        panel
    };
    let across = |part| variants.iter().map(|&source| (part, source)).collect();
    let names = || variants.iter().copied().map(model).collect();
    let datasets =
        study.audits().into_iter().map(|a| (a.name.clone(), across(Portion::Dataset(&a.name))));
    let sizes = study.class_counts().into_iter().map(|m| (classes(m), across(Portion::Classes(m))));
    let all = sources.iter().map(|&source| (model(source), vec![(Portion::Everything, source)]));
    let panels = vec![
        panel("Model", vec!["Gap".into()], all.collect()),
        panel("Dataset", names(), datasets.collect()),
        panel("Number of classes", names(), sizes.collect()),
    ];
    Panel::show(panels, sheet);
    let mut table = Grid::new("Every gap's mean over the datasets", &["Gap in"]);
    table.header.extend(sources.iter().copied().map(model));
    let row = |measure: Measure| {
        let mean =
            |&source| study.mean_gap(Portion::Everything, source, measure).map(|mean| mean.gap);
        let cells = sources.iter().map(|source| shown(mean(source), decimals));
        [measure.label().into()].into_iter().chain(cells).collect()
    };
    table.rows = study.measures().into_iter().map(row).collect();
    sheet.table(table);
    sheet.note("In a model's mean each dataset counts once, and n is the number of attributes. Given decisions are kept apart here.");
}

pub fn balance(study: &Study, _: Query, sheet: &mut Sheet) {
    let (gauges, axis) = (Gauge::of_classes(), || Axis::new("Balance (1 is even)", &[0.0, 1.0]));
    let mean = |subject: &Specimen, gauge| ranks::mean(subject.attribute.balances(gauge));
    let title =
        format!("How strict each index is, over the same {} attributes", study.subjects.len());
    let mut strictness = Panel::new(title, "Index", vec!["Mean (range)".into()], axis());
    let mut table =
        Grid::new("Every attribute's balance, as its mean over runs", &["Attribute", "Classes"]);
    let opening = |s: &Specimen| vec![s.label(), s.attribute.classes.len().to_string()];
    table.rows = study.subjects.iter().map(opening).collect();
    for &gauge in &gauges {
        let means = || study.subjects.iter().map(|subject| mean(subject, gauge));
        strictness.row(gauge.label(), vec![spread_cell(Spread::of(means().flatten()))]);
        table.header.push(gauge.label());
        table.rows.iter_mut().zip(means()).for_each(|(row, mean)| row.push(shown(mean, decimals)));
    }
    sheet.text("The lower an index lies, the harder it punishes the same imbalance.");
    Panel::show(vec![strictness], sheet);
    sheet.fold("Every attribute", |sheet| sheet.table(table));
    let places: Vec<_> = (0..study.subjects.len()).collect();
    let label = |&at: &usize| (study.subjects[at].label(), study.subjects[at].label());
    let is_document = sheet.is_document();
    let each_attribute = |sheet: &mut Sheet| {
        for at in sheet.each("attribute", "Attribute", &places, 0, label) {
            let subject = &study.subjects[at];
            let title = format!("Indices of {}, with their range over runs", subject.label());
            let mut indices = Panel::new(title, "Index", vec!["Mean (range)".into()], axis());
            for &gauge in &gauges {
                let spread = Spread::of(subject.attribute.balances(gauge));
                indices.row(gauge.label(), vec![spread_cell(spread)]);
            }
            Panel::show(vec![distribution(subject), indices], sheet);
        }
    };
    if is_document {
        sheet.fold("Classes and indices, attribute by attribute", each_attribute);
    } else {
        sheet.heading("One attribute");
        each_attribute(sheet);
    }
}

fn distribution(subject: &Specimen) -> Panel {
    let (title, axis) =
        (format!("Classes of {}", subject.label()), Axis::percent("Share of people", &[0.0]));
    let mut panel = Panel::new(title, "Class", vec!["People".into()], axis);
    let counts = subject.attribute.counts.first().map_or(&[][..], Vec::as_slice);
    let total = counts.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let mut rows: Vec<_> = subject.attribute.classes.iter().zip(counts).collect();
    rows.arrange_by(|a, b| b.1.total_cmp(a.1));
    for (class, &count) in rows {
        let mark = Mark { value: count / total, shape: Shape::Bar, ..Mark::default() };
        let text = format!("{} ({})", people(count), percent(mark.value));
        panel.row(class.clone(), vec![(text, Some(mark))]);
    }
    panel.chart.rows.truncate(CHART_ROWS);
    panel
}

pub fn quality(study: &Study, _: Query, sheet: &mut Sheet) {
    let scores = ["Macro F1", "AUC"];
    let variants = distinct(study.deciders.iter().map(|decider| decider.1));
    let series =
        || variants.iter().map(|&it| ["Baseline", "SMOTE"][it as usize].to_owned()).collect();
    let models = distinct(study.sources().into_iter().map(|source| source.0));
    for score in
        sheet.each("score", "Score", &[0, 1], 0, |&at| (scores[at].into(), scores[at].into()))
    {
        let panels = study.audits().into_iter().map(|audit| {
            let axis = Axis::new("Mean, with its range over runs", &[0.5, 1.0]);
            let series = if audit.is_given() { vec![scores[score].into()] } else { series() };
            let mut panel =
                Panel::new(format!("{}: {}", audit.name, scores[score]), "Model", series, axis);
            for &model in models.iter().filter(|&&it| (it == Model::Given) == audit.is_given()) {
                let variants = if audit.is_given() {
                    &[crate::learn::Variant::Baseline][..]
                } else {
                    &variants
                };
                let cells =
                    variants.iter().map(|&it| spread_cell(audit.quality((model, it))[score]));
                panel.row(model.label().into(), cells.collect());
            }
            panel
        });
        Panel::show(panels.collect(), sheet);
    }
}
