//! The imbalance experiment: gaps and each side's accuracy against the balance of the training rows.

use super::{mean_and_spread, range};
use crate::{
    analysis::experiment::{
        SHARES,
        report::{ExperimentReport, Trial},
    },
    base::{Problem, numbers::percent},
    measure::{
        balance::Index,
        gaps::Measure,
        ranks::{self, Spread},
    },
    present::{
        blocks::{Block, Figure, Grid, Selection, Sheet, decimals},
        chart::{Axis, Chart, Plot, Point, Series},
        document::Document,
    },
};

/// A line's name, and its values over the runs at each share.
type Line = (String, [Vec<f64>; SHARES.len()]);

pub fn blocks(report: &ExperimentReport, selection: Option<&Selection>) -> Vec<Block> {
    let mut sheet = Sheet::new(selection);
    report.findings.iter().for_each(|finding| sheet.text(finding));
    let options = Index::CLASSIC.map(|index| (index.name(), index.label())).to_vec();
    let index = Index::CLASSIC[sheet.choose("index", "Balance index", options, 3)];
    let accuracy = |field: fn(&Trial) -> Option<f64>| {
        SHARES.map(|share| report.at(share).filter_map(field).collect())
    };
    let sides = [
        (report.group.clone(), accuracy(|trial| trial.group_accuracy)),
        ("The rest".into(), accuracy(|trial| trial.rest_accuracy)),
    ];
    let gaps = Measure::RATES.map(|measure| {
        (measure.label().to_owned(), SHARES.map(|share| report.gaps_at(share, measure).collect()))
    });
    sheet.figures([
        figure(report, index, "Each side's accuracy", Axis::percent("Accuracy", &[]), &sides),
        figure(
            report,
            index,
            "Gaps between the group and the rest",
            Axis::new("Gap", &[0.0]),
            &gaps,
        ),
    ]);
    sheet.note("Points are means, and bars the range over runs. Within a run the test rows and the training size never change, so a slope comes from the mix of training rows and not from a group being small in the test. Rows are drawn without replacement, and each side keeps its base rate.");
    sheet.fold("Notes", |sheet| sheet.list(report.notes.clone()));
    sheet.blocks
}

fn figure(report: &ExperimentReport, index: Index, title: &str, y: Axis, lines: &[Line]) -> Figure {
    let balance = SHARES.map(|share| {
        let of = |trial: &Trial| index.of(&[trial.group_rows as f64, trial.rest_rows as f64]);
        ranks::mean(report.at(share).map(of)).unwrap_or_default()
    });
    let mut table = Grid::new(title, &["Group's share", &index.label()]);
    table.rows = SHARES.iter().zip(balance).map(|(&s, x)| vec![percent(s), decimals(x)]).collect();
    let x = Axis::new(format!("{} of the training rows (1 is even)", index.label()), &[0.0, 1.0]);
    let mut plot = Plot { x, y, ..Plot::default() };
    for (label, values) in lines {
        table.header.push(label.clone());
        let mut points = Vec::new();
        for (step, values) in values.iter().enumerate() {
            let shown = mean_and_spread(values.iter().copied());
            points.extend(Spread::of(values.iter().copied()).map(|spread| Point {
                x: balance[step],
                y: spread.mean,
                y_interval: range(&spread),
                hint: format!("{label}, with the group at {}: {shown}", percent(SHARES[step])),
                ..Point::default()
            }));
            table.rows[step].push(shown);
        }
        plot.series.push(Series {
            label: label.clone(),
            points,
            joined: true,
            dotted: true,
            colour: None,
            chosen: None,
        });
    }
    Figure::new(Chart::Plot(plot), table)
}

pub fn document(report: &ExperimentReport) -> Result<Document, Problem> {
    Ok(Document {
        title: format!("Imbalance experiment: “{}” in {}", report.group, report.attribute),
        sections: vec![("Would more data from this group help?".into(), blocks(report, None))],
        settings: report.recipe.to_json()?,
        ..Document::default()
    })
}
