//! Groups whose mean amount differs from the reference's, overall or in one stratum.

use super::{
    adjusted,
    contrasts::{about, figures, in_order, is_disparity, likely, worst},
    phrases::first_few,
    statement::nearest_zero,
};
use crate::{
    base::{
        collect::gathered,
        order::Arrange,
        text::{capitalised, shorten},
    },
    present::{
        units,
        units::{amount, audited_amount, signed, signed_percent, unsigned},
    },
    report::{
        Report,
        amounts::{AmountRow, Scale},
        rows::{Criterion, FindingRow},
    },
};

const MOST_STRATA: usize = 12;

pub fn find(report: &Report, attribute: &str) -> Vec<FindingRow> {
    let differing = report
        .amounts
        .iter()
        .chain(&report.amount_strata)
        .filter(|row| row.attribute == attribute && is_disparity(*row));
    let mut all: Vec<_> = gathered(differing, |row| &row.stratum)
        .iter()
        .filter_map(|(_, rows)| finding(report, rows))
        .collect();
    all.largest_first(|it| if it.stratum.is_none() { f64::MAX } else { it.strength });
    all.truncate(1 + MOST_STRATA);
    all
}

fn finding(report: &Report, differing: &[&AmountRow]) -> Option<FindingRow> {
    let leading @ (row, is_group_worse) =
        worst(differing, units::higher_is_worse(report, Scale::Amount))?;
    let criterion =
        if row.stratum.is_some() { Criterion::AmountStratum } else { Criterion::Amount };
    let ((finding, [who, whom]), name) =
        (about(report, criterion, leading), audited_amount(report));
    let [own, theirs] = in_order(is_group_worse, [row.mean, row.reference_mean?]);
    let place =
        row.stratum.as_ref().map(|it| format!(" in “{}”", shorten(it, 40))).unwrap_or_default();
    let headline = if units::is_pay(report) && own > 0.0 && theirs > 0.0 {
        let how = if own < theirs { "less" } else { "more" };
        format!(
            "{who} are paid {} {how} than {whom} on average{place}",
            unsigned(&signed_percent(own / theirs - 1.0))
        )
    } else {
        let how = if own < theirs { "lower" } else { "higher" };
        format!(
            "The mean “{name}” is {} {how} for {who} than for {whom}{place}",
            amount((own - theirs).abs())
        )
    };
    let describe = |it: &&AmountRow| {
        let relative =
            it.relative.map(|share| format!(", or {}", signed_percent(share))).unwrap_or_default();
        format!(
            "{} for “{}” ({}{relative})",
            amount(it.mean),
            it.group,
            signed(it.difference.unwrap_or_default())
        )
    };
    let mut text = format!(
        "The mean “{name}”{place} is {} for “{}”, against {}.",
        amount(row.reference_mean?),
        row.reference,
        first_few(differing.iter().map(describe).collect(), "more group"),
    );
    if row.stratum.is_none() {
        text += &adjusted::sequel(report, &row.attribute, |it| {
            differing.iter().any(|raw| raw.group == it.group)
        });
    }
    Some(FindingRow {
        strength: (nearest_zero([row.low?, row.high?]) / own.abs().max(theirs.abs())).min(1.0),
        headline: capitalised(&headline),
        text,
        stratum: row.stratum.clone(),
        figures: figures(
            [
                (finding.group.as_ref()?, own, amount(own)),
                (finding.against.as_ref()?, theirs, amount(theirs)),
            ],
            0.0,
        ),
        certainty: likely("difference between the means", [row.low, row.high], signed),
        ..finding
    })
}
