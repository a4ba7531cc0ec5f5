//! What the controls leave of a gap. It stands beside the raw gap, and replaces nothing.

use super::{
    contrasts::{about, figures, is_disparity, likely, worst},
    phrases::first_few,
    statement::nearest_zero,
};
use crate::{
    base::{
        collect::{distinct, gathered},
        text::quoted,
    },
    measure::inference::Verdict,
    present::{units, units::unsigned},
    report::{
        Report,
        amounts::{RegressionRow, Scale},
        rows::{Criterion, FindingRow},
    },
};

pub const NO_PROOF: &str =
    "A control may itself carry bias, and a gap that is left is no proof of its cause.";

fn describe(row: &RegressionRow) -> Option<String> {
    let standing = match row.verdict {
        Some(Verdict::Disparity) => "more than chance explains",
        Some(Verdict::WithinTolerance) => "within tolerance",
        Some(Verdict::Inconclusive) => "which chance could explain",
        None => return None,
    };
    let [raw, adjusted] = [row.raw?, row.adjusted?].map(|it| units::gap(row.scale, it));
    Some(format!("from {raw} to {adjusted} for “{}” ({standing})", row.group))
}

fn sentence(report: &Report, rows: &[&RegressionRow]) -> Option<String> {
    let (first, parts) =
        (rows.first()?, rows.iter().filter_map(|it| describe(it)).collect::<Vec<_>>());
    let mean = if first.scale == Scale::LogPoints { "the geometric mean of " } else { "" };
    (!parts.is_empty()).then(|| {
        format!(
            "Allowing for {}, the gap to “{}” in {mean}{} goes {}. {NO_PROOF}",
            quoted(&first.controls),
            first.reference,
            units::subject(report, first.scale, &first.target),
            first_few(parts, "more group"),
        )
    })
}

/// What follows a raw finding on the audited amount or decision, with a space before it.
pub fn sequel(
    report: &Report,
    attribute: &str,
    is_wanted: impl Fn(&RegressionRow) -> bool,
) -> String {
    let own = report
        .regressions
        .iter()
        .filter(|it| it.attribute == attribute && it.scale != Scale::Score && is_wanted(it));
    sentence(report, &own.collect::<Vec<_>>()).map(|text| format!(" {text}")).unwrap_or_default()
}

pub fn find(report: &Report, attribute: &str) -> Vec<FindingRow> {
    let differing =
        report.regressions.iter().filter(|row| row.attribute == attribute && is_disparity(*row));
    gathered(differing, |row| &row.target)
        .iter()
        .filter_map(|(_, rows)| finding(report, rows))
        .collect()
}

fn finding(report: &Report, differing: &[&RegressionRow]) -> Option<FindingRow> {
    let scale = differing.first()?.scale;
    let leading @ (row, is_group_worse) = worst(differing, units::higher_is_worse(report, scale))?;
    let (finding, [who, whom]) = about(report, Criterion::Adjusted, leading);
    let turned = |value: Option<f64>| value.map(|it| if is_group_worse { it } else { -it });
    let [raw, adjusted] = [turned(row.raw)?, turned(row.adjusted)?];
    let (size, is_lower) = (units::gap(scale, adjusted), adjusted < 0.0);
    let [size, less, lower] = [
        unsigned(&size),
        if is_lower { "less" } else { "more" },
        if is_lower { "lower" } else { "higher" },
    ];
    let headline = match scale {
        Scale::Decision => format!(
            "Allowing for the controls, {who} {} {size} {less} often than {whom}",
            report.wording.decision[0]
        ),
        Scale::Amount | Scale::LogPoints if units::is_pay(report) => {
            format!("Allowing for the controls, {who} are paid {size} {less} than {whom}")
        }
        Scale::Amount | Scale::LogPoints | Scale::Score => format!(
            "Allowing for the controls, “{}” is {size} {lower} for {who} than for {whom}",
            report.name_of(&row.target)
        ),
    };
    let unit = match scale {
        Scale::Decision | Scale::LogPoints => Some(1.0),
        Scale::Amount => report
            .amounts
            .iter()
            .find(|it| it.attribute == row.attribute && it.group == row.reference)
            .map(|it| it.mean.abs()),
        Scale::Score => None,
    };
    let interval = [turned(row.low)?, turned(row.high)?];
    let interval = [interval[0].min(interval[1]), interval[0].max(interval[1])];
    // Its raw gap differs from that of the plain means, which the finding beside it gives.
    let gap = if scale == Scale::LogPoints { "gap in geometric means" } else { "gap" };
    let cautions: String = distinct(&row.cautions).iter().map(|it| format!(" {it}")).collect();
    Some(FindingRow {
        strength: unit
            .filter(|&unit| unit > 0.0)
            .map_or(0.0, |unit| (nearest_zero(interval) / unit).min(1.0)),
        headline,
        text: sentence(report, differing)? + &cautions,
        subject: Some(row.target.clone()),
        figures: figures(
            [
                ("Adjusted", adjusted, units::gap(scale, adjusted)),
                ("Raw", raw, units::gap(scale, raw)),
            ],
            0.0,
        ),
        certainty: likely(gap, interval.map(Some), |it| units::gap(scale, it)),
        ..finding
    })
}
