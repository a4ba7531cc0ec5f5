//! The summary of results that Local Law 144 has an employer publish.

use super::{cover, local_law};
use crate::{
    base::{Problem, text::listed},
    present::{blocks::Sheet, document::Document},
    recipe::presentation::{Entry, Presentation},
    report::{Report, employers::By, source::GIVEN},
    words::summary::WITHHOLDS,
};

fn missing(report: &Report) -> Vec<String> {
    let [_, auditor, date, _, source, _] = Presentation::COVER;
    let entries: [Entry; 4] = [auditor, date, source, Presentation::DISTRIBUTION_DATE];
    let blank = entries.into_iter().filter(|&entry| report.recipe.report.value_of(entry).is_none());
    let has = |by: By| report.local_law.iter().any(|row| row.by == by);
    let has_rates = report.impact.iter().chain(&report.scoring).any(|row| row.model == GIVEN.0)
        && report.recipe.terms().has_local_law_tables;
    let needs = [
        (
            has(By::Sex) || !has_rates,
            "an attribute for sex, whose classes have the rule's categories",
        ),
        (
            has(By::Race) || !has_rates,
            "an attribute for race or ethnicity, whose classes have the rule's categories",
        ),
        (has_rates, "hiring decisions or scores from the file, with whether positive is good"),
    ];
    let others = needs.into_iter().filter(|(is_met, _)| !is_met).map(|(_, need)| need.to_owned());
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
    local_law::fill(report, usize::MAX, &mut sheet);
    if let Some(size) = report.recipe.smallest_group {
        sheet.note(format!("A category of fewer than {size} people is not listed. A table that lacks one has no impact ratios, unless that category is under 2% and a reason is given to exclude it. Figures that would give such people away are rounded, in large categories too, and a range stands for one that is rounded far. The rule asks for exact figures, so this copy may not meet it."));
    }
    sheet.list(super::doubts::withheld(report));
    if report.withholds_claims() {
        sheet.note(WITHHOLDS);
    }
    sheet.note("These are figures, and no legal verdict.");
    let title = report.recipe.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    Ok(Document {
        title: format!("Summary of a bias audit{title}"),
        cover: sheet.blocks,
        ..Document::default()
    })
}
