//! What the views of amounts, adjusted gaps, stages and periods have in common.

use std::collections::BTreeSet;

use super::{CHART_ROWS, View};
use crate::{
    base::order::Arrange,
    measure::inference::Verdict,
    present::{
        chart::{Axis, Mark, Row, Rows},
        findings::phrases::verdict_text,
        standing::Standing,
        target::Target,
    },
    report::{Report, table::Contrasted},
};

/// A chart can tell this many lines apart.
pub const MOST_LINES: usize = 8;

pub fn anchor(report: &Report, view: View, attribute: &str) -> String {
    let place = report.attributes().iter().position(|&each| each == attribute);
    format!("{}-{}", view.label().to_lowercase(), place.unwrap_or(0))
}

pub fn link(report: &Report, view: View, attribute: &str) -> Target {
    Target {
        view: view.label().into(),
        selection: [("attribute".into(), attribute.into())].into(),
        anchor: anchor(report, view, attribute),
    }
}

pub fn standing(row: &impl Contrasted, higher_is_worse: bool) -> Standing {
    let [_, group, reference] = row.names();
    if group == reference {
        Standing::Reference
    } else {
        Standing::of_verdict(row.judged(), row.gap(), higher_is_worse)
    }
}

pub fn words(report: &Report, standing: Standing) -> &'static str {
    standing.label(report.recipe.positive_is.is_some())
}

/// For a table's last column.
pub fn verdict(
    report: &Report,
    row: &impl Contrasted,
    higher_is_worse: bool,
    reason: &Option<String>,
) -> String {
    match (standing(row, higher_is_worse), row.judged()) {
        (Standing::Reference, _) => "reference".into(),
        (standing, Some(Verdict::Disparity)) => {
            format!("disparity: {}", words(report, standing).to_lowercase())
        }
        (_, Some(verdict)) => verdict_text((verdict, 1), 1),
        (_, None) => reason.clone().unwrap_or_default(),
    }
}

pub fn is_known(report: &Report, attribute: &str, group: &str) -> bool {
    !report.classes_of(attribute).any(|row| row.class == group && row.unknown)
}

/// The known groups that get a line, the largest first, and a note if there are more.
pub fn largest_groups<'a>(report: &'a Report, attribute: &str) -> (Vec<&'a str>, Option<String>) {
    let mut classes: Vec<_> =
        report.classes_of(attribute).filter(|row| !row.unknown && row.count > 0.0).collect();
    classes.largest_first(|row| row.count);
    let note = (classes.len() > MOST_LINES).then(|| {
        format!(
            "The lines are those of the {MOST_LINES} largest of {} groups. The table has them all.",
            classes.len()
        )
    });
    (classes.into_iter().take(MOST_LINES).map(|row| row.class.as_str()).collect(), note)
}

/// One mark to a row, in the colour of its standing.
pub fn dots(
    report: &Report,
    axis: Axis,
    guide: Option<f64>,
    all: Vec<(String, Standing, Mark)>,
) -> Rows {
    let standings: BTreeSet<_> = all.iter().map(|it| it.1).collect();
    let row = |(label, standing, mark): (String, Standing, Mark)| Row {
        label,
        marks: vec![Mark { series: standing.series(), ..mark }],
    };
    let mut chart = Rows {
        axis,
        rows: all.into_iter().map(row).collect(),
        key: standings.into_iter().map(|it| (it.series(), words(report, it).into())).collect(),
        guide,
        ..Rows::default()
    };
    chart.keep_first(CHART_ROWS);
    chart
}

pub fn both(low: Option<f64>, high: Option<f64>) -> Option<[f64; 2]> {
    Some([low?, high?])
}
