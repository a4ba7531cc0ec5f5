//! What became of a claim when it was tried in other ways.

use super::phrases;
use crate::{
    base::{
        numbers::{people, percent},
        text::counted,
    },
    report::{
        Report,
        checks::{Check, CheckRow, MarginRow},
        claims::{Claim, Quantity},
    },
};

/// So many readings are named in a sentence.
const MOST_NAMED: usize = 2;

/// A claim's checks, whichever way round it is said.
pub fn rows_of<'a>(report: &'a Report, claim: &Claim) -> Vec<&'a CheckRow> {
    let id = report.saved_id(claim);
    report.checks.iter().filter(|row| row.claim == id).collect()
}

/// As it ends a sentence: "without the control “Grade”".
pub fn reading(report: &Report, claim: &Claim, row: &CheckRow) -> String {
    let subject = report.name_of(row.subject.as_deref().unwrap_or_default());
    let [group, against] = report.claims.saved_key(claim.key).labels(&report.claims.names);
    let is_share = claim.key.quantity == Quantity::Share;
    match row.check {
        Check::Raw => "with no controls".into(),
        Check::LikeWithLike
            if !report.recipe.within.is_empty() && claim.key.slice.stratum.is_none() =>
        {
            "like with like, on average".into()
        }
        Check::LikeWithLike => "like with like".into(),
        Check::WithoutControl => format!("without the control “{subject}”"),
        Check::ControlAsLine => format!("with “{subject}” as a straight line"),
        Check::ControlAsCurve => format!("with “{subject}” as a curve"),
        Check::Mean => "in the mean".into(),
        Check::Median => "in the median".into(),
        Check::Logarithm => "by way of the logarithm".into(),
        Check::WithoutInfluentialRows => "without the most influential 1% of each group".into(),
        Check::FullTime => format!("once “{subject}” brings everyone to full time"),
        Check::ExactKernel => {
            "if the exact kernel took as much from it as it has in our trials".into()
        }
        Check::LowerEdges => "with the bands cut a little lower".into(),
        Check::HigherEdges => "with the bands cut a little higher".into(),
        Check::UnknownInGroup => format!("if all of unknown class are “{group}”"),
        Check::UnknownInOther if is_share => format!("if none of unknown class is “{group}”"),
        Check::UnknownInOther => format!("if all of unknown class are “{against}”"),
        Check::WithoutPeriod => format!("without “{subject}”"),
        Check::OtherRun => format!("in run {subject}"),
        Check::OtherModel => format!("by {subject}"),
    }
}

fn some_readings(report: &Report, claim: &Claim, rows: &[&CheckRow]) -> String {
    // That a gap is one of working time must never be among the “other readings”.
    let mut rows = rows.to_vec();
    rows.sort_by_key(|row| row.check != Check::FullTime);
    let mut all: Vec<_> =
        rows.iter().take(MOST_NAMED).map(|row| reading(report, claim, row)).collect();
    let others = rows.len().saturating_sub(MOST_NAMED);
    all.extend((others > 0).then(|| format!("under {}", counted(others, "other reading"))));
    all.join(", or ")
}

/// What became of a finding under its checks, and what the audit left out.
pub fn survival(report: &Report, finding: &Claim) -> Option<String> {
    let all: Vec<_> =
        under_readings(report, finding).into_iter().chain(unused_column(report, finding)).collect();
    (!all.is_empty()).then(|| all.join(" "))
}

fn margin_of<'a>(report: &'a Report, finding: &Claim) -> Option<&'a MarginRow> {
    let id = report.saved_id(finding);
    report.margins.iter().find(|row| row.claim == id)
}

pub fn unused_column(report: &Report, finding: &Claim) -> Option<String> {
    let name = report.name_of(margin_of(report, finding)?.unused_column.as_ref()?);
    let is_adjusted = !finding.key.is_raw() || report.claims.like_with_like(finding).is_some();
    let gap = if is_adjusted { "like-with-like gap" } else { "gap" };
    Some(format!(
        "Most of the {gap} goes with differences in “{name}”, which may be a fair reason or carry the bias itself."
    ))
}

/// "It holds under 11 of 12 other readings. No clear gap is left without the control “Grade”."
fn under_readings(report: &Report, finding: &Claim) -> Option<String> {
    let rows = Some(rows_of(report, finding)).filter(|rows| !rows.is_empty())?;
    let (reversed, unclear): (Vec<&CheckRow>, Vec<_>) =
        rows.iter().filter(|row| !row.holds).partition(|row| row.reverses);
    let held = rows.len() - reversed.len() - unclear.len();
    let opening = match rows[..] {
        [only] if only.holds => Some(format!("It holds {}.", reading(report, finding, only))),
        [_] => None,
        _ if held == rows.len() => Some(format!(
            "It holds under {} other readings.",
            if held == 2 { "both".into() } else { format!("all {held}") }
        )),
        _ => Some(format!("It holds under {held} of {} other readings.", rows.len())),
    };
    let what = if finding.key.quantity == Quantity::Trend { "trend" } else { "gap" };
    let failures = [
        (reversed, "It runs the other way".to_owned()),
        (unclear, format!("No clear {what} is left")),
    ];
    let failures = failures.into_iter().filter(|(rows, _)| !rows.is_empty());
    let failures =
        failures.map(|(rows, fate)| format!("{fate} {}.", some_readings(report, finding, &rows)));
    Some(opening.into_iter().chain(failures).collect::<Vec<_>>().join(" "))
}

/// For a main comparison with no finding, where some other reading would give one.
pub fn near_miss(report: &Report, claim: &Claim) -> Option<String> {
    let mut rows = rows_of(report, claim);
    // The audit's other claims have their own findings, and a line through a bend makes false ones.
    let has_one_control =
        report.recipe.adjust.len() + usize::from(!report.recipe.within.is_empty()) < 2;
    rows.retain(|row| {
        row.finding
            && match row.check {
                Check::Raw | Check::LikeWithLike | Check::ControlAsLine => false,
                Check::WithoutControl => !has_one_control,
                Check::Mean => claim.key.quantity != Quantity::LogMean,
                _ => true,
            }
    });
    let [who, whom] = phrases::sides(report, claim.key);
    let alike =
        phrases::alike(report, claim.key).map(|alike| format!(" {alike}")).unwrap_or_default();
    (!rows.is_empty()).then(|| {
        format!(
            "There is no finding between {who} and {whom}{alike}, but there would be one {}.",
            some_readings(report, claim, &rows)
        )
    })
}

/// What it would take to end a finding.
pub fn margin(report: &Report, finding: &Claim) -> Vec<String> {
    let Some(row) = margin_of(report, finding) else { return Vec::new() };
    let [who, _] = phrases::sides(report, report.claims.of_worse_off(finding).key);
    let about = if finding.key.is_raw() { "" } else { "about " };
    let decisions = row.decisions_to_end.map(|count| {
        let to_mark = row
            .decisions_to_four_fifths
            .map(|count| format!(", and {about}{} to bring the ratio to 0.8", people(count)));
        format!(
            "For {who}, {about}{} would have to change for the gap not to be significant{}.",
            counted(count as usize, "decision"),
            to_mark.unwrap_or_default()
        )
    });
    let strongest = row.strongest_control.as_deref().map(|name| report.name_of(name));
    let of_amounts = row.robustness_value.map(|share| {
let beside = strongest.as_ref().zip(row.strongest_shares).map(|(name, [amount, group])| format!(" The audit's strongest control, “{name}”, explains {} and {}.", percent(amount), percent(group)));
format!("To account for it all, an omitted control would have to explain {} of what is left of both the amount and who is in the group (the robustness value).{}", percent(share), beside.unwrap_or_default())
});
    let of_decisions = row.e_value.map(|ratio| {
let beside = strongest.as_ref().zip(row.strongest_e_value).map(|(name, own)| format!(" The audit's strongest control, “{name}”, does as much as a ratio of {own:.2}."));
format!("To account for it all, an omitted control would have to go with both the group and the decision by a ratio of {ratio:.2} (the E-value).{}", beside.unwrap_or_default())
});
    [decisions, of_amounts, of_decisions].into_iter().flatten().collect()
}
