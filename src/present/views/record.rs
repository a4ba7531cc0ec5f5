//! A dataset's record, arranged by article 10 of the EU's AI Act.

use super::{balance, cover, explore, with_ids};
use crate::{
    base::{
        Problem,
        numbers::{people, percent},
    },
    present::{
        blocks::{Grid, Sheet},
        document::Document,
    },
    recipe::presentation::Presentation,
    report::{
        Report,
        claims::{Claim, Further, Quantity, Verdict},
        source::GIVEN,
    },
    words::{
        claims::{headline, worth_a_look},
        record::{ROWS_TO_JUDGE, duplicates, rows_lacking},
    },
};

const MOST_LISTED: usize = 12;
const MOST_SIGNALS: usize = 3;

pub fn applies(report: &Report) -> bool {
    report.data.duplicates.is_some()
}

pub fn document(report: &Report) -> Result<Document, Problem> {
    if !applies(report) {
        return Err(Problem::new(
            "A data record needs an audit of a dataset, with a row for each case, and no training.",
        ));
    }
    let mut sheet = Sheet::for_document(false);
    sheet.blocks.push(cover::facts(report, &Presentation::COVER));
    fill(report, &mut sheet);
    sheet.list(super::doubts::withheld(report));
    let title = report.recipe.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    Ok(Document {
        title: format!("Data record{title}"),
        cover: sheet.blocks,
        ..Document::default()
    })
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let attributes: Vec<_> =
        report.attributes().into_iter().filter(|it| !report.is_crossed(it)).collect();
    sheet.note("Arranged by article 10 of Regulation (EU) 2024/1689, the AI Act. It is evidence for that article's examination, and no certificate: how the data were collected, and what they are meant to measure, are for their owner to record.");

    sheet.heading("Who is in it: article 10(3) and 10(4)");
    sheet.table(classes(report, &attributes));
    balance::of_every_attribute(report, &attributes, sheet);
    sheet.note(format!("A group needs {} rows for a test part of 30% to pin a model's rate for it to within five points. A rate among the positives alone needs as many of those.", people(ROWS_TO_JUDGE)));
    if report.representation.is_empty() {
        sheet.note(
            "No population was given, so this record cannot say whether the data represent it.",
        );
    }
    findings(report, Quantity::Share, None, sheet);

    sheet.heading("What is missing, and for whom: article 10(2)(h) and 10(3)");
    findings(
        report,
        Quantity::Further(Further::Missing),
        Some("No column is missing clearly more often for one group than for another."),
        sheet,
    );
    duplicates(report).into_iter().for_each(|it| sheet.text(it));

    sheet.heading("Possible biases: article 10(2)(f)");
    let without = if report.recipe.outcome.is_some() {
        "No group's labels differ clearly from another's."
    } else {
        "No label was named, so the labels were not compared."
    };
    findings(report, Quantity::Further(Further::Label), Some(without), sheet);
    sheet.note("A difference in the labels may be true of the world, or a bias in how they were given. A model learns it either way.");
    sheet.table(explore::strongest(report, &attributes));

    if !sheet.is_brief() {
        for (id, _) in with_ids(report, report.attributes()) {
            super::exhibits::fill(report, id, GIVEN, |it| it.view() == super::View::Record, sheet);
        }
    }
}

fn findings(report: &Report, quantity: Quantity, otherwise: Option<&str>, sheet: &mut Sheet) {
    let mut found: Vec<Claim> = report
        .claims
        .disparities(None)
        .filter(|it| it.key.quantity == quantity && it.key.slice.is_whole())
        .collect();
    found.sort_by(|a, b| {
        b.difference.unwrap_or_default().abs().total_cmp(&a.difference.unwrap_or_default().abs())
    });
    sheet.list(found.iter().take(MOST_LISTED).map(|claim| headline(report, claim) + ".").collect());
    if found.len() > MOST_LISTED {
        sheet.note(format!("The report's table of claims has {} more.", found.len() - MOST_LISTED));
    }
    if let Some(text) = otherwise.filter(|_| found.is_empty()) {
        let signals = report.audited().filter(|it| {
            it.key.quantity == quantity
                && it.key.slice.is_whole()
                && it.verdict() == Some(Verdict::Signal)
        });
        let say = |claim: &Claim| worth_a_look(report, &report.claims.of_worse_off(claim));
        sheet.text(format!("{text} That is no clearance."));
        sheet.list(signals.take(MOST_SIGNALS).map(say).collect());
    }
}

fn classes(report: &Report, attributes: &[&str]) -> Grid {
    let mut table = Grid::new(
        "The groups, and which are too small to judge a model on",
        &["Attribute", "Group", "Rows", "Share", "In the population", "More rows needed"],
    );
    for attribute in attributes {
        let known: f64 =
            report.classes_of(attribute).filter(|row| !row.unknown).map(|row| row.count).sum();
        let has_shares = !report.hides_classes_of(attribute) && report.data.rounded_to.is_none();
        for row in report.classes_of(attribute) {
            let population = report
                .representation
                .iter()
                .find(|it| it.attribute == *attribute && it.class == row.class);
            let lacking = rows_lacking(row);
            let optional = |figure: Option<f64>, write: fn(f64) -> String| {
                figure.map(write).unwrap_or_default()
            };
            table.rows.push(vec![
                report.name_of(attribute),
                row.class.clone(),
                people(row.count),
                optional((has_shares && !row.unknown).then_some(row.count / known), percent),
                optional(population.map(|it| it.population), percent),
                optional(lacking, people),
            ]);
        }
    }
    table
}
