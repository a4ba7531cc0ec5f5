//! Findings first: what differs, what could not be judged, and the early warning.

use super::{balance, cards, doubts, method, models, standings, takeaways};
use crate::{
    base::{
        numbers::{people, percent},
        order::Arrange,
        text::counted,
    },
    measure::{
        inference::{ALPHA, fisher},
        share::Share,
        tally::Cells,
    },
    present::{
        blocks::{Block, Finding, Grid, Sheet},
        glossary,
    },
    report::{
        Report,
        rows::{FindingRow, UNANIMOUS},
        source::{Decider, Model, source_label},
        summary::rows_of,
    },
};

/// So many cards stand beside the grid.
const LEADING: usize = 2;

fn as_cards(report: &Report, findings: &[&FindingRow]) -> Vec<Finding> {
    findings.iter().map(|it| cards::card(report, it)).collect()
}

/// Who is worse off, by how much, and how sure that is.
pub fn overview(report: &Report, sheet: &mut Sheet) {
    let (chosen, _) = cards::choose(report);
    open_with(report, &chosen, &chosen[..chosen.len().min(LEADING)], sheet);
}

pub fn in_brief(report: &Report, sheet: &mut Sheet) {
    let (chosen, others) = cards::choose(report);
    open_with(report, &chosen, &chosen, sheet);
    if !others.is_empty() {
        sheet.note(format!("Not shown: {}.", counted(others.len(), "further finding")));
    }
    takeaways::fill(report, sheet);
    sheet.list(
        report
            .attributes()
            .into_iter()
            .map(|attribute| balance::warning(report, attribute))
            .collect(),
    );
}

fn open_with(report: &Report, chosen: &[&FindingRow], leading: &[&FindingRow], sheet: &mut Sheet) {
    let (decider, leading) = (report.headline(), as_cards(report, leading));
    let is_unanimous = decider.is_some()
        && report
            .models
            .iter()
            .filter(|row| Some((row.model, row.variant)) == decider)
            .all(|row| row.unanimous);
    if is_unanimous {
        sheet.warn(UNANIMOUS);
    }
    let is_compared = decider.is_some() || !report.amounts.is_empty();
    let unfound = (is_compared && !is_unanimous && report.findings.is_empty())
        .then(|| without_findings(report).into());
    sheet.blocks.extend(cards::summary(report, chosen).or(unfound).map(Block::Lead));
    if sheet.is_document() {
        sheet.note(method::settings_line(report));
    }
    decider.into_iter().for_each(|decider| introduce(report, decider, sheet));
    match Some(standings::scoreboard(report))
        .filter(|it| !it.attributes.is_empty() && !it.questions.is_empty())
    {
        Some(board) => sheet.blocks.push(Block::Overview(board, leading)),
        None => sheet.blocks.extend((!leading.is_empty()).then_some(Block::Findings(leading))),
    }
}

fn without_findings(report: &Report) -> &'static str {
    let mut comparisons = report.comparisons.iter().chain(&report.scoring_comparisons);
    match comparisons.any(|row| row.verdict.is_some())
        || report.gaps.iter().any(|row| row.p.is_some())
        || report.amounts.iter().any(|row| row.verdict.is_some())
    {
        true => {
            "No group differs from its reference group by more than chance and the tolerance explain. That is no clearance: small gaps may have been missed."
        }
        false => "No comparison could be tested, so there are no findings either way.",
    }
}

fn introduce(report: &Report, decider @ (model, variant): Decider, sheet: &mut Sheet) {
    if model == Model::Given {
        return;
    }
    let why = if report.models.iter().any(|row| row.cv_f1.is_some()) {
        "It has the best cross-validated F1"
    } else {
        "Without tuning, it is the default"
    };
    sheet.note(format!(
        "Headline model: {}. {why}. Counts are people in a run's test rows.",
        source_label(model, variant)
    ));
    if !report.complete {
        sheet.warn(
            "Provisional: the audit is not finished, so the model and its findings may change.",
        );
    } else if report.runs_of(decider) == 1 {
        sheet.warn("Provisional: these findings rest on a single run.");
    }
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let (decider, (chosen, others)) = (report.headline(), cards::choose(report));
    // A document has the overview as its summary.
    if !sheet.is_document() {
        overview(report, sheet);
    }
    let further = chosen.get(LEADING..).map(|it| as_cards(report, it)).filter(|it| !it.is_empty());
    sheet.blocks.extend(further.map(Block::Findings));
    if !others.is_empty() {
        let (title, others) =
            (counted(others.len(), "further finding"), Block::Findings(as_cards(report, &others)));
        if sheet.is_document() {
            sheet.heading(title);
            sheet.blocks.push(others);
        } else {
            sheet.fold(title, |sheet| sheet.blocks.push(others));
        }
    }
    takeaways::fill(report, sheet);
    if let Some(decider) = decider {
        for attribute in report.attributes() {
            let bases =
                report.bases().into_iter().map(|basis| report.evidence(attribute, decider, basis));
            bases.filter_map(doubts::borderline).for_each(|it| sheet.warn(it));
        }
        sheet.figures(models::accuracy_against_gap(report, chosen.first().copied()));
        subgroups(report, sheet);
    }
    sheet.heading("Early warning: who is in the data");
    sheet.list(
        report
            .attributes()
            .into_iter()
            .map(|attribute| balance::warning(report, attribute))
            .collect(),
    );
    if let Some(decider) = decider {
        let open = doubts::unjudged(report, decider);
        if !open.is_empty() {
            sheet.heading("What could not be judged");
            sheet.list(open);
        }
        conflict(report, decider, sheet);
    }
    if !report.withheld.is_empty() {
        sheet.heading("What this copy hides");
        sheet.list(doubts::withheld(report));
    }
    if !report.notes.is_empty() {
        sheet.heading("What was dropped, assumed or approximated");
        sheet.list(report.notes.clone());
    }
}

fn subgroups(report: &Report, sheet: &mut Sheet) {
    let Some(first) = report.subgroups.first() else { return };
    sheet.heading("Hidden subgroups");
    let among = if first.among.is_empty() {
        "Among everyone".into()
    } else {
        format!("Among people who {}", first.among)
    };
    let rows = if report.gaps.iter().any(|row| row.run.is_split()) {
        "the first run's test rows"
    } else {
        "the rows"
    };
    sheet.text(format!("{among}, these had an unfavourable decision more often than the rest. Each was found on one half of {rows} and confirmed on the other, from which the rates come. A condition may be a proper ground for the decision."));
    let mut grid = Grid::new(
        "Confirmed subgroups",
        &["Conditions", "People", "Unfavourable", "Everyone else"],
    );
    grid.rows.extend(report.subgroups.iter().map(|row| {
        vec![
            row.conditions.join(", and "),
            people(row.size),
            percent(row.unfavourable_rate),
            percent(row.others_rate),
        ]
    }));
    sheet.table(grid);
}

/// Where base rates differ, no imperfect decision meets both separation and sufficiency.
fn conflict(report: &Report, decider: Decider, sheet: &mut Sheet) {
    let contrast = |attribute: &str| {
        let rows = || {
            rows_of(&report.groups, attribute, decider)
                .filter(|row| row.run.is_foremost() && row.tp.is_some() && row.tn.is_some())
        };
        let base_rate = |cells: Cells| {
            Share::new((cells.tp + cells.fn_, cells.known())).filter(|share| {
                share.people >= 30.0 && (share.hits.fract(), share.people.fract()) == (0.0, 0.0)
            })
        };
        let mut rates: Vec<_> =
            rows().filter_map(|row| Some((row.group.as_str(), base_rate(row.cells())?))).collect();
        rates.largest_first(|it| it.1.people);
        let (&(name, largest), others) = rates.split_first()?;
        let (other, share) = others.iter().find(|(_, share)| {
            largest.people < 1e11 && fisher(*share, largest) * (others.len() as f64) < ALPHA
        })?;
        Some(format!(
            "{} of “{name}” and {} of “{other}”",
            percent(largest.rate()),
            percent(share.rate())
        ))
    };
    if report.models.iter().all(|row| row.unanimous) || report.recipe.weight.is_some() {
        return;
    }
    let Some(contrast) = report.attributes().into_iter().find_map(contrast) else { return };
    sheet.heading("Why the criteria cannot all hold");
    sheet.text(format!("Base rates differ: {contrast} {}. When they do, no imperfect decision can have both equal error rates (separation) and equal predictive values (sufficiency). Choose by the harm:", report.wording.outcome[0]));
    sheet.list(glossary::CHOOSING.map(String::from).to_vec());
}
