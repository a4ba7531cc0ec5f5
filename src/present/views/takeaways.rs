//! What the overview says beside its findings: choices between models, and gaps that make no finding.

use super::{alternatives, checks, rivals};
use crate::{
    base::{
        collect::gathered,
        order::Arrange,
        text::{capitalised, counted},
    },
    present::blocks::Sheet,
    report::{
        Report,
        claims::{Claim, Key, Slice, Verdict, findings::Bearing},
        source::{GIVEN, source_label},
    },
    words::{
        claims::{headline, like_with_like, statement, thinness},
        phrases::first_few,
        verdicts,
    },
};

/// So many signals and small gaps are put in words. The tables have them all.
const MOST_LISTED: usize = 4;

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let choices: Vec<_> =
        rivals::sentences(report).into_iter().chain(alternatives::sentence(report)).collect();
    if !choices.is_empty() {
        sheet.heading("Comparing and choosing");
        sheet.list(choices);
    }
    if let Some(sentence) = super::remedy::sentence(report) {
        sheet.heading("What a remedy would cost");
        sheet.text(sentence);
    }
    other_readings(report, sheet);
    signals(report, sheet);
    small_gaps(report, sheet);
    other_models(report, sheet);
    for row in report.continuous.iter().filter(|row| row.verdict == Some(Verdict::Disparity)) {
        if report.findings.iter().all(|finding| finding.attribute != row.attribute) {
            sheet.warn(format!(
                "Worth a closer look under Gaps: the share who {} changes along {} by more than chance explains, though its bands give no finding.",
                report.wording.decision[0],
                report.name_of(&row.attribute)
            ));
        }
    }
}

fn primary(report: &Report, is_wanted: impl Fn(&Claim) -> bool) -> Vec<Claim> {
    let primary = report
        .claims
        .distinct()
        .filter(|it| it.judgement.is_some_and(|it| it.is_primary) && is_wanted(it));
    gathered(primary, |it| it.key.pair())
        .into_iter()
        .map(|(_, claims)| report.claims.of_worse_off(claims[0]))
        .collect()
}

/// Those that no finding covers, since the others add little.
fn signals(report: &Report, sheet: &mut Sheet) {
    let claims = &report.claims;
    let found: Vec<_> = claims.disparities(report.headline()).map(|it| it.key).collect();
    let is_covered =
        |key: Key| found.iter().any(|it| it.pair() == key.pair() && it.slice.contains(key.slice));
    let mut all: Vec<_> = report
        .audited()
        .filter(|it| it.verdict() == Some(Verdict::Signal))
        .map(|it| claims.of_worse_off(it))
        .collect();
    if all.is_empty() {
        return;
    }
    all.largest_first(|it| -it.p.unwrap_or(1.0));
    // The corrected p allows for how many such comparisons there are.
    all.largest_first(|it| -it.judgement.and_then(|it| it.p_holm).unwrap_or(1.0));
    all.arrange_by_key(|it| claims.bearing(it).max(Bearing::InPart));
    let news = all.iter().filter(|it| !is_covered(it.key));
    let news = gathered(news, |it| (it.key.pair(), it.key.slice));
    sheet.heading("Signals");
    let mut about = format!(
        "The tables mark {}. A signal is significant by itself, which is the usual legal standard, but not once all {} are allowed for. Even a fair file has about one in twenty.",
        counted(all.len(), "signal"),
        verdicts::comparisons(report)
    );
    if news.is_empty() {
        about += " Each is between two groups that a finding names already.";
    } else if (1..all.len()).contains(&news.len().min(MOST_LISTED)) {
        about += " These are the most telling, apart from those that repeat a finding:";
    }
    sheet.note(about);
    let say = |claim: &Claim| {
        let thin = thinness(claim).map(|it| format!(" {it}")).unwrap_or_default();
        format!("{}.{thin}", headline(report, claim))
    };
    sheet.list(news.iter().take(MOST_LISTED).map(|(_, own)| say(own[0])).collect());
}

fn small_gaps(report: &Report, sheet: &mut Sheet) {
    let small = primary(report, |it| {
        it.judgement.is_some_and(|it| it.is_significant && it.verdict == Verdict::WithinTolerance)
    });
    if !small.is_empty() {
        sheet.heading("Real but small");
        sheet.list(
            small
                .iter()
                .take(MOST_LISTED)
                .map(|it| {
                    let alike =
                        like_with_like(report, it).map(|it| format!(" {it}")).unwrap_or_default();
                    format!("{}.{alike}", capitalised(&statement(report, it)))
                })
                .collect(),
        );
        sheet.note("These are within the tolerance. If so small a gap matters, lower it.");
    }
}

/// Their disparities are no findings, but a reader should know of those that the headline model lacks.
fn other_models(report: &Report, sheet: &mut Sheet) {
    let Some(headline) = report.headline().filter(|&it| it != GIVEN) else { return };
    let is_new = |claim: &&Claim| {
        let own = report
            .claims
            .get(Key { slice: Slice { decider: headline, ..claim.key.slice }, ..claim.key });
        claim.is_disparity()
            && !own.is_some_and(|own| own.differs())
            && report.claims.bearing(claim) != Bearing::Indirect
    };
    let others = gathered(report.claims.distinct().filter(is_new), |it| it.key.slice.decider);
    let models: Vec<_> = others
        .into_iter()
        .filter(|(it, _)| *it != GIVEN)
        .map(|((model, variant), _)| source_label(model, variant))
        .collect();
    if !models.is_empty() {
        sheet.note(format!("Other models have disparities that the headline one does not: {}. Choose them under Gaps.", first_few(models, "more model")));
    }
}

fn other_readings(report: &Report, sheet: &mut Sheet) {
    let sentences: Vec<_> = checks::near_misses(report)
        .into_iter()
        .take(MOST_LISTED)
        .map(|(_, sentence)| sentence)
        .collect();
    if !sentences.is_empty() {
        sheet.heading("Under other readings");
        sheet.list(sentences);
    }
}
