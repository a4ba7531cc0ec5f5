//! Gaps that widen from period to period. One that narrows is no finding.

use super::{
    contrasts::{about, figures, is_disparity, worst},
    phrases::{first_few, ratio_text},
    statement::nearest_zero,
};
use crate::{
    base::{
        collect::gathered,
        numbers::p_value,
        text::{capitalised, shorten},
    },
    report::{
        Report,
        comparing::{PeriodRow, TrendRow},
        rows::{Criterion, FindingRow},
    },
};

/// The first and the last period in which the group has a ratio.
fn ends<'a>(report: &'a Report, trend: &TrendRow) -> Option<[(&'a PeriodRow, f64); 2]> {
    let own = report.periods.iter().filter(|it| {
        (&it.attribute, &it.group, &it.score) == (&trend.attribute, &trend.group, &trend.score)
    });
    let mut ratios = own.filter_map(|it| Some((it, it.ratio?)));
    Some([ratios.next()?, ratios.next_back()?])
}

pub fn widens(report: &Report, trend: &TrendRow) -> bool {
    let is_away = |([(_, first), (_, last)], slope): ([(_, f64); 2], f64)| {
        (last - first) * slope > 0.0 && (last - 1.0) * slope > 0.0
    };
    is_disparity(trend) && ends(report, trend).zip(trend.slope).is_some_and(is_away)
}

pub fn find(report: &Report, attribute: &str) -> Vec<FindingRow> {
    let widening =
        report.trends.iter().filter(|row| row.attribute == attribute && widens(report, row));
    gathered(widening, |row| &row.score)
        .iter()
        .filter_map(|(_, rows)| finding(report, rows))
        .collect()
}

fn finding(report: &Report, widening: &[&TrendRow]) -> Option<FindingRow> {
    let leading @ (row, is_group_worse) = worst(widening, false)?;
    let ((finding, [who, whom]), [(first, before), (last, after)]) =
        (about(report, Criterion::Trend, leading), ends(report, row)?);
    let [before, after] =
        [before, after].map(|ratio| if is_group_worse { ratio } else { 1.0 / ratio.max(1e-3) });
    let under = row
        .score
        .as_ref()
        .map(|score| format!(" under “{}”", shorten(&report.name_of(score), 40)))
        .unwrap_or_default();
    let describe = |it: &&TrendRow| {
        let [(first, before), (last, after)] = ends(report, it)?;
        Some(format!(
            "from {} in {} to {} in {} for “{}”",
            ratio_text(before),
            first.period,
            ratio_text(after),
            last.period,
            it.group
        ))
    };
    let sureness = nearest_zero([row.low?, row.high?]) / row.slope?.abs().max(f64::MIN_POSITIVE);
    Some(FindingRow {
        strength: sureness * (last.difference? - first.difference?).abs(),
        headline: capitalised(&format!(
            "{who} lost ground to {whom}{under}: the ratio fell from {} to {}",
            ratio_text(before),
            ratio_text(after)
        )),
        text: format!(
            "The ratio of favourable decisions{under}, to that of “{}”, went {}. The trend is more than chance explains. A change in who applies can cause one too.",
            row.reference,
            first_few(widening.iter().filter_map(describe).collect(), "more group"),
        ),
        subject: row.score.clone(),
        figures: figures(
            [(&last.period, after, ratio_text(after)), (&first.period, before, ratio_text(before))],
            1.0,
        ),
        certainty: Some(format!("The trend over all periods has p {}.", p_value(row.p?))),
        ..finding
    })
}
