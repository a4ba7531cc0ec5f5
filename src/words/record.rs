//! What a dataset's summary says beyond the gaps between its groups.

use super::{
    claims::headline,
    phrases::{first_few, people_of},
};
use crate::{
    base::{numbers::percent, text::grouped},
    report::{
        Report,
        claims::{Quantity, findings::Finding},
        rows::{ClassRow, ProxyRow},
    },
};

/// So many rows leave 385 in a test part of 30%, which pin any rate to within five points.
pub const ROWS_TO_JUDGE: f64 = 1_284.0;
/// A column gives an attribute away if it gains this share of what a perfect guess would over the floor.
const TELLING: f64 = 0.3;
/// With few columns, fewer repeats than this share are no news.
const NOTABLE_DUPLICATES: f64 = 0.01;

pub fn rows_lacking(class: &ClassRow) -> Option<f64> {
    Some(ROWS_TO_JUDGE - class.count).filter(|&rows| rows > 0.0 && !class.unknown)
}

pub fn duplicates(report: &Report) -> Option<String> {
    let rows = report.data.duplicates?;
    let about = if report.data.rounded_to.is_some() { "About " } else { "" };
    let share = percent(rows as f64 / report.data.rows_used.max(1) as f64);
    Some(format!(
        "{about}{} rows ({share}) repeat an earlier one in every column but the identifiers. With few columns, some will by chance.",
        grouped(rows)
    ))
}

/// `untold` are the findings that the summary has not yet given.
pub fn paragraph(report: &Report, untold: &[Finding]) -> Option<String> {
    let repeated = report.data.duplicates? as f64;
    let attributes: Vec<_> =
        report.attributes().into_iter().filter(|it| !report.is_crossed(it)).collect();
    let small = attributes
        .iter()
        .flat_map(|attribute| report.classes_of(attribute))
        .filter(|row| rows_lacking(row).is_some());
    let small: Vec<_> = small.map(|row| people_of(report, &row.attribute, &row.class)).collect();
    let shares = untold.iter().map(|it| &it.lead).filter(|it| it.key.quantity == Quantity::Share);
    let mut sentences: Vec<_> = shares.map(|claim| headline(report, claim) + ".").collect();
    sentences.extend(attributes.iter().filter_map(|attribute| proxy(report, attribute)));
    sentences.extend((!small.is_empty()).then(|| {
        format!(
            "There are too few rows to judge a model on for {}.",
            first_few(small, "more group")
        )
    }));
    sentences.extend(
        duplicates(report)
            .filter(|_| repeated >= NOTABLE_DUPLICATES * report.data.rows_used as f64),
    );
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn is_telling(row: &ProxyRow) -> bool {
    row.balanced_accuracy - row.balanced_floor >= TELLING * (1.0 - row.balanced_floor)
}

fn proxy(report: &Report, attribute: &str) -> Option<String> {
    let row = report
        .proxies
        .iter()
        .find(|row| row.attribute == attribute && row.feature.is_some() && is_telling(row))?;
    Some(format!(
        "“{}” gives {} away: it guesses {} right, against a floor of {}.",
        report.name_of(row.feature.as_ref()?),
        report.name_of(attribute),
        percent(row.accuracy),
        percent(row.floor)
    ))
}
