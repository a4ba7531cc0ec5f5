//! The stage at which each gap arises, even when the bottom line is level.

use super::{
    contrasts::{about, figures, in_order, is_disparity, worst},
    phrases::{first_few, ratio_text},
};
use crate::{
    base::{
        collect::gathered,
        numbers::{people, percent},
        text::{capitalised, shorten},
    },
    recipe::Desirability,
    report::{
        Report,
        comparing::StageRow,
        rows::{Criterion, FindingRow},
    },
};

pub fn find(report: &Report, attribute: &str) -> Vec<FindingRow> {
    let differing = report
        .stages
        .iter()
        .chain(&report.stage_strata)
        .filter(|row| row.attribute == attribute && is_disparity(*row));
    gathered(differing, |row| (&row.stage, &row.stratum))
        .iter()
        .filter_map(|(_, rows)| finding(report, rows))
        .collect()
}

/// What the favourable decision at a stage is called.
pub fn favourable(report: &Report) -> &'static str {
    if report.recipe.positive_is == Some(Desirability::Bad) { "did not pass" } else { "passed" }
}

fn finding(report: &Report, differing: &[&StageRow]) -> Option<FindingRow> {
    let leading @ (row, is_group_worse) = worst(differing, false)?;
    let ((finding, [who, whom]), stage, passed) =
        (about(report, Criterion::Stage, leading), row.stage.as_ref()?, favourable(report));
    let [own, theirs] = in_order(is_group_worse, [row.rate, row.reference_rate?]);
    let share = |it: &StageRow| {
        let counts = it
            .selected
            .zip(it.n)
            .map(|(selected, n)| format!(" ({} of {})", people(selected), people(n)));
        format!("{} of “{}”{}", percent(it.rate), it.group, counts.unwrap_or_default())
    };
    let reference = report.stages.iter().chain(&report.stage_strata).find(|it| {
        (&it.attribute, &it.stage, &it.stratum, &it.group)
            == (&row.attribute, &row.stage, &row.stratum, &row.reference)
    })?;
    let place =
        row.stratum.as_ref().map(|it| format!(" in “{}”", shorten(it, 40))).unwrap_or_default();
    let ends = row
        .low
        .zip(row.high)
        .map(|(low, high)| if is_group_worse { [low, high] } else { [1.0 / high, 1.0 / low] });
    let name = shorten(&report.name_of(stage), 40);
    Some(FindingRow {
        strength: ends.map_or(theirs - own, |[_, high]| (1.0 - high).max(0.0) * theirs),
        headline: capitalised(&format!(
            "{who} {passed} “{name}” less often than {whom}{place}: {} against {}",
            percent(own),
            percent(theirs)
        )),
        text: format!(
            "Of those who reached the stage “{name}”{place}, {} {passed} it, against {}.",
            share(reference),
            first_few(differing.iter().map(|it| share(it)).collect(), "more group"),
        ),
        subject: Some(stage.clone()),
        stratum: row.stratum.clone(),
        ratio: Some(own / theirs),
        rate: Some(own),
        against_rate: Some(theirs),
        figures: figures(
            [
                (finding.group.as_ref()?, own, percent(own)),
                (finding.against.as_ref()?, theirs, percent(theirs)),
            ],
            1.0,
        ),
        certainty: ends.map(|[low, high]| {
            format!(
                "The ratio is likely {} to {} (95% interval).",
                ratio_text(low),
                ratio_text(high)
            )
        }),
        ..finding
    })
}
