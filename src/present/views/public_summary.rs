//! The summary of results that Local Law 144 has an employer publish.

use super::{cover, local_law};
use crate::{
    base::{Problem, text::listed},
    measure::impact::SMALLEST_SHARE,
    present::{blocks::Sheet, document::Document},
    recipe::presentation::{Entry, Presentation},
    report::{Report, evidence::Basis, source::GIVEN},
};

fn missing(report: &Report) -> Vec<String> {
    let [_, auditor, date, _, source, _] = Presentation::COVER;
    let entries: [Entry; 4] = [auditor, date, source, Presentation::DISTRIBUTION_DATE];
    let blank = entries.into_iter().filter(|&entry| report.recipe.report.value_of(entry).is_none());
    let kinds = [
        "an attribute for sex",
        "an attribute for race or ethnicity",
        "the intersection of sex with race or ethnicity",
    ];
    let absent =
        kinds.into_iter().zip(local_law::categories(report)).filter(|(_, found)| found.is_none());
    let has_ratios = report.impact.iter().chain(&report.scoring).any(|row| row.model == GIVEN.0);
    let ratios =
        (!has_ratios).then_some("decisions or scores from the file, with whether positive is good");
    let others = absent.map(|(kind, _)| kind).chain(ratios).map(str::to_owned);
    blank.map(|(label, _)| format!("the {}", label.to_lowercase())).chain(others).collect()
}

pub fn document(report: &Report) -> Result<Document, Problem> {
    let missing = missing(report);
    if !missing.is_empty() {
        return Err(Problem::new(format!("The public summary still needs {}.", listed(&missing))));
    }
    let mut sheet = Sheet::new(None);
    sheet.text("The selection or scoring rates and impact ratios that 6 RCNY 5-301 describes, with the facts that 5-303 asks an employer to publish.");
    sheet.blocks.push(cover::facts(
        report,
        &[&Presentation::COVER[..], &[Presentation::DISTRIBUTION_DATE]].concat(),
    ));
    let reason = &report.recipe.report.exclusion_reason;
    for basis in [Basis::Decisions, Basis::Scores] {
        for attribute in local_law::categories(report).into_iter().flatten() {
            sheet.table(local_law::table(
                report.evidence(attribute, GIVEN, basis),
                reason.is_some(),
            ));
        }
    }
    sheet.note("An impact ratio is a category's rate over the highest rate (6 RCNY 5-300). People of unknown category are counted in each table's title, and are in no ratio.");
    for row in
        report.medians.iter().filter(|row| row.model == GIVEN.0 && !report.scoring.is_empty())
    {
        let side = if row.high_is_good { "above" } else { "below" };
        sheet.note(format!("The median score of everyone who was scored is {}. The scoring rate is the share {side} it.", (row.median * 1e9).round() / 1e9));
    }
    if report.impact.iter().chain(&report.scoring).any(|row| row.small && !row.unknown) {
        let starred = format!("* Under {}% of the data", 100.0 * SMALLEST_SHARE);
        sheet.note(match reason {
            Some(reason) => format!("{starred}, and left out of the ratios, as 6 RCNY 5-301 allows. The reason: {reason}"),
            None => format!("{starred}. Its ratio is shown, but it is not taken as the highest rate, so that ratio may exceed 1."),
        });
    }
    sheet.list(super::doubts::withheld(report));
    sheet.note("These are figures, and no legal verdict.");
    let title = report.recipe.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    Ok(Document {
        title: format!("Summary of a bias audit{title}"),
        cover: sheet.blocks,
        ..Document::default()
    })
}
