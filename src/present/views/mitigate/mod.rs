//! What each mitigation buys, and what it costs.

mod learned;
mod point;

use std::collections::BTreeSet;

use super::{mean_and_spread, range};
use crate::{
    analysis::mitigation::downloads::{Lines, MOST_COMPARED},
    base::{
        collect::{distinct, gathered},
        numbers::people,
        text::grouped,
    },
    measure::{gaps::Measure, ranks::Spread},
    present::{
        blocks::{Block, Figure, Grid, Sheet, decimals},
        chart::{Axis, Chart, Plot, Point, Series},
    },
    recipe::mitigation::Method,
    report::{
        Report,
        caution::Caution,
        mitigation::{MitigationRow, Mitigator},
        source::Run,
    },
};

type Field = fn(&MitigationRow) -> Option<f64>;

/// One method at one strength, over the runs.
struct Attempt<'a> {
    label: String,
    rows: Vec<&'a MitigationRow>,
}

impl Attempt<'_> {
    fn method(&self) -> Method {
        self.rows[0].method
    }

    fn spread(&self, field: &dyn Fn(&MitigationRow) -> Option<f64>) -> Option<Spread> {
        Spread::of(self.rows.iter().filter_map(|row| field(row)))
    }

    fn text(&self, field: &dyn Fn(&MitigationRow) -> Option<f64>) -> String {
        mean_and_spread(self.rows.iter().filter_map(|row| field(row)))
    }
}

fn label(row: &MitigationRow) -> String {
    let name = row.method.label();
    match (row.method, row.strength) {
        (Method::Regularised, Some(0.0)) => "Plain logistic regression".into(),
        (Method::Regularised, Some(eta)) => format!("{name}, η = {eta}"),
        (Method::Lfr, Some(a_z)) => format!("{name}, A_z = {a_z}"),
        (_, Some(scale)) => format!("{name}, scale {scale}"),
        (Method::Massaging, _) if row.model == Mitigator::NaiveBayes => {
            format!("{name}, naive Bayes")
        }
        (Method::Massaging, _) => format!("{name}, logistic regression"),
        _ => name.into(),
    }
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let all = distinct(report.mitigations.iter().map(|row| row.attribute.as_str()));
    if all.is_empty() {
        return;
    }
    let attributes =
        sheet.each("attribute", "Attribute", &all, 0, |&name| (name.into(), name.into()));
    let gaps = Measure::RATES.map(|measure| (measure.name().into(), measure.label().into()));
    let measure = Measure::RATES[sheet.choose("gap", "Gap", gaps.to_vec(), 0)];
    for attribute in attributes {
        let rows = report.mitigations.iter().filter(|row| row.attribute == attribute);
        let attempts =
            gathered(rows, label).into_iter().map(|(label, rows)| Attempt { label, rows });
        let attempts: Vec<_> = attempts.collect();
        sheet.heading(format!("What closing the gap by {attribute} costs"));
        sheet.figures([trade_off(&attempts, measure, report.recipe.mitigation.break_even)]);
        sheet.note(basis(report, &attempts[0]));
        if sheet.is_document() {
            sheet.table(summary(&attempts, measure));
        } else {
            sheet
                .fold("Every method, as a table", |sheet| sheet.table(summary(&attempts, measure)));
        }
        point::fill(report, &attempts, sheet);
        learned::case_study(&attempts, sheet);
        learned::bias_bounds(report, attribute, sheet);
        if !sheet.is_document() {
            sheet.fold("The rates in the download of each row's decision", |sheet| {
                downloaded(report, &attempts, sheet)
            });
        }
    }
}

fn basis(report: &Report, unmitigated: &Attempt) -> String {
    let (row, settings) = (unmitigated.rows[0], &report.recipe.mitigation);
    let learns = report.mitigations.iter().any(|row| row.run.is_split());
    let judged = match (row.run, learns) {
        (Run::WholeFile, false) => "Thresholds are fitted and judged on the whole file.",
        (Run::WholeFile, true) => {
            "Thresholds are fitted and judged on the whole file; methods that learn are judged on test rows, and their lines span the runs."
        }
        (Run::Split(_), _) => {
            "Figures are for test rows, and lines span the runs. “Unmitigated” is the headline model, deciding at the break-even, and the thresholds are fitted on its out-of-fold scores."
        }
    };
    format!(
        "Up and to the left is better. {judged} The break-even is {}: a favourable decision pays when the good outcome is likelier than that.",
        settings.break_even
    )
}

fn trade_off(attempts: &[Attempt], measure: Measure, break_even: f64) -> Figure {
    // Accuracy is what a decision maximises only at an even break-even.
    let has_profit = attempts[0].rows.iter().all(|row| row.utility_share.is_some());
    let (merit, field): (_, Field) = match break_even != 0.5 && has_profit {
        true => ("Share of maximum profit", |row| row.utility_share),
        false => ("Accuracy", |row| row.accuracy),
    };
    let gap = format!("Gap in {}", measure.label().to_lowercase());
    let mut table =
        Grid::new(format!("{merit} against the {}", gap.to_lowercase()), &["Method", merit, &gap]);
    let mut plot =
        Plot { x: Axis::new(gap, &[0.0]), y: Axis::percent(merit, &[]), ..Plot::default() };
    // The palette has eight colours, so the threshold rules share one when there is much else.
    let is_crowded = distinct(attempts.iter().map(Attempt::method)).len() > 8;
    let family = |attempt: &Attempt| match attempt.method() {
        method if is_crowded && method.rule().is_some() => "Threshold rules",
        method => method.label(),
    };
    for (label, members) in gathered(attempts.iter(), family) {
        let joined = members.len() > 1 && members[0].rows[0].strength.is_some();
        let mut points = Vec::new();
        for attempt in members {
            let Some((x, y)) = attempt.spread(&|row| row.gap(measure)).zip(attempt.spread(&field))
            else {
                continue;
            };
            let collapsed =
                if attempt.rows.iter().any(|row| row.collapsed) { ", collapsed" } else { "" };
            table.rows.push(vec![attempt.label.clone(), decimals(y.mean), decimals(x.mean)]);
            points.push(Point {
                x: x.mean,
                y: y.mean,
                x_interval: range(&x),
                y_interval: range(&y),
                choice: Some(("point".into(), attempt.label.clone())),
                marked: attempt.method() == Method::None,
                hint: format!(
                    "{}: {} {}, gap {}{collapsed}",
                    attempt.label,
                    merit.to_lowercase(),
                    decimals(y.mean),
                    decimals(x.mean)
                ),
            });
        }
        plot.series.push(Series {
            label: label.into(),
            points,
            joined,
            dotted: true,
            colour: None,
            chosen: None,
        });
    }
    Figure::new(Chart::Plot(plot), table)
}

/// The download covers fewer rows than the chart, so its own rates are shown.
fn downloaded(report: &Report, attempts: &[Attempt], sheet: &mut Sheet) {
    let mut table = Grid::new(
        "What each row's decision adds up to",
        &["Method", "Rows", "Group", "People", "Positive decisions"],
    );
    for attempt in attempts {
        let groups = report
            .mitigated_groups
            .iter()
            .filter(|row| row.run.is_foremost() && row.is_at(attempt.rows[0]));
        table.rows.extend(groups.map(|row| {
            let covered = if row.run.is_split() { "run 1's test rows" } else { "the whole file" };
            vec![
                attempt.label.clone(),
                covered.into(),
                row.group.clone(),
                people(row.n),
                format!("{:.1}%", 100.0 * row.selected / row.n),
            ]
        }));
    }
    sheet.note("A result that was judged on test rows is saved for run 1's test rows alone, since only those decisions were made out of sample. The chart above is a mean over all runs. In the file, a decision between 0 and 1 is that person's chance of a positive one, where the rule draws lots; a group's rate is the mean of these.");
    sheet.table(table);
}

fn summary(attempts: &[Attempt], measure: Measure) -> Grid {
    let gap = format!("Gap in {}", measure.label().to_lowercase());
    let mut table = Grid::new(
        "Every method",
        &["Method", "Accuracy", &gap, "Consistency", "Share of maximum profit", "Beware"],
    );
    for attempt in attempts {
        let cautions: BTreeSet<_> =
            attempt.rows.iter().flat_map(|row| row.cautions_to_show()).collect();
        let flags = distinct(cautions.iter().map(Caution::flag));
        table.rows.push(vec![
            attempt.label.clone(),
            attempt.text(&|row| row.accuracy),
            attempt.text(&|row| row.gap(measure)),
            attempt.text(&|row| row.consistency),
            attempt.text(&|row| row.utility_share),
            flags.join(", "),
        ]);
    }
    table
}

/// The first of the pairs. They are for the page alone, and never part of a report.
pub fn similar_pairs(mut lines: Lines) -> Vec<Block> {
    const PAIRS_SHOWN: usize = 10;
    let rows: Lines = lines.drain(1..).take(2 * PAIRS_SHOWN).collect();
    if rows.is_empty() {
        return vec![Block::Text("No two people were scored differently.".into())];
    }
    let header = lines.pop().unwrap_or_default();
    let about = format!(
        "Each pair is two rows of the file. They are ranked by how far the difference in score, as a share of its range, exceeds their distance. At most {} people, drawn at random, are compared. The decision may rest on something that the features leave out.",
        grouped(MOST_COMPARED as u64)
    );
    vec![
        Block::Table(Grid { title: "The most telling pairs".into(), header, rows, model: None }),
        Block::Note(about),
    ]
}
