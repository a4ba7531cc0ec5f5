//! Classes whose share of the file is not their share of the population.

use super::{
    phrases::{first_few, people_of},
    statement::{Statement, nearest_zero},
};
use crate::{
    base::{
        numbers::percent,
        order::Arrange,
        text::{capitalised, fold},
    },
    measure::gaps::Measure,
    report::{Report, rows::RepresentationRow},
};

fn times(ratio: f64) -> String {
    let digits = if ratio < 1.0 { format!("{ratio:.2}") } else { format!("{ratio:.1}") };
    format!("{} times", digits.strip_suffix(".0").unwrap_or(&digits))
}

/// Being in a file may be good or bad, so the class that leads is the one furthest from its share.
pub fn statement(report: &Report, attribute: &str) -> Option<Statement> {
    let all: Vec<_> =
        report.representation.iter().filter(|row| row.attribute == attribute).collect();
    let mut differing: Vec<_> =
        all.iter().filter(|row| row.finding).filter_map(|row| Some((*row, row.ratio?))).collect();
    differing.largest_first(|(_, ratio)| libm::log(*ratio).abs());
    let &(first, ratio) = differing.first()?;
    let others = || all.iter().filter(|row| row.class != first.class && row.ratio > Some(0.0));
    let chosen = report.recipe.attribute(attribute).reference;
    let named =
        others().find(|row| chosen.as_ref().is_some_and(|name| fold(name) == fold(&row.class)));
    let against = named.or_else(|| others().max_by(|a, b| a.population.total_cmp(&b.population)));
    let describe = |&(row, ratio): &(&RepresentationRow, f64)| {
        format!(
            "“{}” is {} of the file and {} of the population, {} its share",
            row.class,
            percent(row.share),
            percent(row.population),
            times(ratio)
        )
    };
    let mut text = first_few(differing.iter().map(describe).collect(), "more group") + ".";
    if let Some((other, theirs)) = against.and_then(|row| Some((row, row.ratio?))) {
        text += &format!(
            " For its numbers in the population, “{}” appears at {} the rate of “{}”.",
            first.class,
            times(ratio / theirs),
            other.class
        );
    }
    text += " That holds only if the population is the one that the file draws on.";
    Some(Statement {
        measure: Measure::Independence,
        strength: nearest_zero([first.low? - first.population, first.high? - first.population]),
        group: first.class.clone(),
        against: against.map(|row| row.class.clone()),
        stratum: None,
        ratio: None,
        rates: Some([first.share, first.population]),
        interval: Some([first.low? - first.population, first.high? - first.population]),
        headline: capitalised(&format!(
            "{} appear at {} their share of the population",
            people_of(report, attribute, &first.class),
            times(ratio)
        )),
        text,
    })
}
