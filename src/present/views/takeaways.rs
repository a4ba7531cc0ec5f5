//! What the overview says beside its findings: choices between models, and gaps that make no finding.

use super::{alternatives, rivals};
use crate::{
    base::{
        collect::{distinct, gathered},
        numbers::percent,
        text::quoted,
    },
    measure::inference::{ALPHA, Verdict},
    present::{
        blocks::Sheet,
        findings::phrases::first_few,
        units::{audited_amount, signed},
    },
    report::{Report, amounts::AmountRow, rows::Criterion},
};

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let choices: Vec<_> =
        rivals::sentences(report).into_iter().chain(alternatives::sentence(report)).collect();
    if !choices.is_empty() {
        sheet.heading("Comparing and choosing");
        sheet.list(choices);
    }
    let is_found = |attribute: &str, criterion| {
        report.findings.iter().any(|it| it.attribute == attribute && it.criterion == criterion)
    };
    for row in &report.continuous {
        if row.p.is_some_and(|p| p * (report.continuous.len() as f64) < ALPHA)
            && !is_found(&row.attribute, Criterion::Independence)
        {
            sheet.warn(format!("Worth a closer look under Gaps: the share who {} changes along {} by more than chance explains, though its bands give no finding.", report.wording.decision[0], report.name_of(&row.attribute)));
        }
    }
    let is_small_but_real = |row: &&AmountRow| {
        row.verdict == Some(Verdict::WithinTolerance)
            && row.p_holm.is_some_and(|p| p < ALPHA)
            && !report.is_crossed(&row.attribute)
    };
    let small: Vec<_> = report
        .amounts
        .iter()
        .filter(is_small_but_real)
        .filter_map(|row| Some(format!("{} for “{}”", signed(row.difference?), row.group)))
        .collect();
    if !small.is_empty() {
        sheet.warn(format!(
            "The mean “{}” differs from the reference's by more than chance explains, but within the tolerance of {}: {}. If so small a gap matters, lower the tolerance.",
            audited_amount(report), percent(report.recipe.tolerance), first_few(small, "more group"),
        ));
    }
    let unjudged = report
        .amounts
        .iter()
        .map(|row| (&row.group, &row.reason))
        .chain(report.regressions.iter().map(|row| (&row.group, &row.reason)));
    let unjudged: Vec<_> = unjudged.filter(|(_, reason)| reason.is_some()).collect();
    for (reason, rows) in gathered(unjudged.iter(), |(_, reason)| *reason) {
        sheet.note(format!(
            "Not judged for {}: {}.",
            quoted(&distinct(rows.iter().map(|it| it.0))),
            reason.as_deref().unwrap_or_default()
        ));
    }
}
