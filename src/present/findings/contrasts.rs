//! What the findings on amounts, adjusted gaps, stages and trends have in common.

use super::phrases::people_of;
use crate::{
    measure::inference::Verdict,
    present::units::unsigned,
    report::{
        Report,
        rows::{Criterion, FindingRow, KeyFigure},
        source::GIVEN,
        table::Contrasted,
    },
};

pub fn is_disparity(row: &impl Contrasted) -> bool {
    row.judged() == Some(Verdict::Disparity)
}

/// The row that shows the most harm. It is false if there the reference is the one who is worse off.
pub fn worst<'a, Row: Contrasted>(
    differing: &[&'a Row],
    higher_is_worse: bool,
) -> Option<(&'a Row, bool)> {
    let harm = |row: &Row| row.gap().unwrap_or_default() * if higher_is_worse { 1.0 } else { -1.0 };
    let most = *differing.iter().max_by(|a, b| harm(a).total_cmp(&harm(b)))?;
    let furthest = *differing.iter().min_by(|a, b| harm(a).total_cmp(&harm(b)))?;
    Some(if harm(most) > 0.0 { (most, true) } else { (furthest, false) })
}

/// The group's and the reference's, with that of the worse off first.
pub fn in_order<T>(is_group_worse: bool, [group, reference]: [T; 2]) -> [T; 2] {
    if is_group_worse { [group, reference] } else { [reference, group] }
}

/// A finding that names its two sides and says nothing yet, and those sides as a sentence names them.
pub fn about(
    report: &Report,
    criterion: Criterion,
    (row, is_group_worse): (&impl Contrasted, bool),
) -> (FindingRow, [String; 2]) {
    let [attribute, group, reference] = row.names();
    let sides = in_order(is_group_worse, [group, reference]);
    let finding = FindingRow {
        group: Some(sides[0].into()),
        against: Some(sides[1].into()),
        ..FindingRow::of(attribute, criterion, GIVEN)
    };
    (finding, sides.map(|side| people_of(report, attribute, side)))
}

/// Bars on one scale, which is at least `reach` long.
pub fn figures(all: [(&str, f64, String); 2], reach: f64) -> Vec<KeyFigure> {
    let longest = all.iter().map(|it| it.1.abs()).fold(reach.max(f64::MIN_POSITIVE), f64::max);
    all.map(|(label, value, text)| KeyFigure {
        label: label.into(),
        length: value.abs() / longest,
        text,
    })
    .into()
}

/// "The gap is likely 3.3% to 4.6% (95% interval)."
pub fn likely(gap: &str, ends: [Option<f64>; 2], format: impl Fn(f64) -> String) -> Option<String> {
    let [low, high] = [ends[0]?, ends[1]?];
    let [near, far] = if high <= 0.0 { [high, low] } else { [low, high] }.map(format);
    let [near, far] =
        if low * high >= 0.0 { [unsigned(&near), unsigned(&far)] } else { [near.as_str(), &far] };
    let near = near.strip_suffix(" points").unwrap_or(near);
    Some(format!("The {gap} is likely {near} to {far} (95% interval)."))
}
