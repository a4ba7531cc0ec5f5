//! Findings first: what differs, what could not be judged, and the early warning.

use super::{cards, doubts, early_warning, method, models, standings, takeaways};
use crate::{
    base::{
        numbers::{people, percent},
        order::Arrange,
        text::counted,
    },
    measure::{inference::fisher, share::Share, tally::Cells},
    present::blocks::{Block, Finding as Card, Grid, Sheet},
    report::{
        Report,
        claims::{Verdict, findings::Finding, judge},
        source::{Decider, Model, source_label},
        summary::rows_of,
    },
    words::{assumptions, glossary, summary},
};

/// So many cards stand beside the grid.
const LEADING: usize = 2;

fn as_cards(report: &Report, findings: &[&Finding]) -> Vec<Card> {
    findings.iter().map(|it| cards::card(report, it)).collect()
}

fn early_warnings(report: &Report) -> Vec<String> {
    report
        .attributes()
        .into_iter()
        .map(|attribute| early_warning::of(report, attribute).text)
        .collect()
}

/// Who is worse off, by how much, and how sure that is.
pub fn overview(report: &Report, sheet: &mut Sheet) {
    open_with(report, &report.claims.findings(report.headline()), LEADING, sheet);
}

pub fn in_brief(report: &Report, sheet: &mut Sheet) {
    let findings = report.claims.findings(report.headline());
    open_with(report, &findings, usize::MAX, sheet);
    let (_, others) = cards::choose(report, &findings);
    if !others.is_empty() {
        sheet.note(format!("Not shown: {}.", counted(others.len(), "further finding")));
    }

    takeaways::fill(report, sheet);
    sheet.list(early_warnings(report));
    sheet.list(doubts::withheld(report));
}

fn open_with(report: &Report, findings: &[Finding], most_cards: usize, sheet: &mut Sheet) {
    let (chosen, _) = cards::choose(report, findings);
    let leading = as_cards(report, &chosen[..chosen.len().min(most_cards)]);
    sheet.blocks.extend(summary::paragraphs(report, findings).into_iter().map(Block::Lead));
    if sheet.is_document() {
        sheet.note(method::settings_line(report));
    }
    report.headline().into_iter().for_each(|decider| introduce(report, decider, sheet));
    if !report.complete {
        sheet.warn("Provisional: the audit is not finished, so its findings may change.");
    }
    match Some(standings::scoreboard(report, !sheet.is_document()))
        .filter(|it| !it.attributes.is_empty() && !it.questions.is_empty())
    {
        Some(board) => sheet.blocks.push(Block::Overview(board, leading)),
        None => sheet.blocks.extend((!leading.is_empty()).then_some(Block::Findings(leading))),
    }
}

fn introduce(report: &Report, (model, variant): Decider, sheet: &mut Sheet) {
    if model == Model::Given {
        return;
    }
    let why = if report.models.iter().any(|row| row.cv_f1.is_some()) {
        "It has the best cross-validated F1"
    } else {
        "Without tuning, it is the default"
    };
    sheet.note(format!(
        "Headline model: {}. {why}. Each person is predicted by a fit that did not see them.",
        source_label(model, variant)
    ));
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let decider = report.headline();
    let findings = report.claims.findings(decider);
    let (mut chosen, mut others) = cards::choose(report, &findings);
    if sheet.is_brief() {
        others.splice(0..0, chosen.split_off(chosen.len().min(cards::BRIEF_CARDS)));
    }
    // A document has the overview as its summary.
    if !sheet.is_document() {
        open_with(report, &findings, LEADING, sheet);
    }
    let further = chosen.get(LEADING..).map(|it| as_cards(report, it)).filter(|it| !it.is_empty());
    sheet.blocks.extend(further.map(Block::Findings));
    if sheet.is_brief() {
        in_lines(report, &others, sheet);
    } else if !others.is_empty() {
        let title = counted(others.len(), "further finding");
        let others = Block::Findings(as_cards(report, &others));
        if sheet.is_document() {
            sheet.heading(title);
            sheet.blocks.push(others);
        } else {
            sheet.fold(title, |sheet| sheet.blocks.push(others));
        }
    }
    takeaways::fill(report, sheet);
    if decider.is_some() {
        let leading = chosen.first().map(|it| it.lead.key);
        sheet.figures(models::accuracy_against_gap(report, leading).filter(|_| !sheet.is_brief()));
        subgroups(report, sheet);
    }

    sheet.heading("Early warning: who is in the data");
    sheet.list(early_warnings(report));
    doubts::fill(report, sheet);
    decider.into_iter().for_each(|decider| conflict(report, decider, sheet));
    let withheld = doubts::withheld(report);
    if !withheld.is_empty() {
        sheet.heading("What this copy hides or rounds");
        sheet.list(withheld);
    }
    if !report.notes.is_empty() || !report.assumptions.is_empty() {
        sheet.heading("What was dropped, assumed or approximated");
        let assumed = report.assumptions.iter().map(assumptions::line);
        sheet.list(report.notes.iter().cloned().chain(assumed).collect());
    }
}

fn in_lines(report: &Report, findings: &[&Finding], sheet: &mut Sheet) {
    const MOST_LINES: usize = 10;
    if findings.is_empty() {
        return;
    }
    // A finding that the auditor has commented on keeps its card.
    let (commented, plain): (Vec<_>, Vec<_>) =
        as_cards(report, findings).into_iter().partition(|it| !it.comment.is_empty());
    sheet.heading(counted(findings.len(), "further finding"));
    sheet.blocks.extend((!commented.is_empty()).then_some(Block::Findings(commented)));
    sheet.list(plain.iter().take(MOST_LINES).map(|it| format!("{}.", it.title)).collect());
    if plain.len() > MOST_LINES {
        sheet.note(format!(
            "The other {} are in the report with every table, and in its workbook.",
            plain.len() - MOST_LINES
        ));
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
    if !report.recipe.within.is_empty() || !report.recipe.adjust.is_empty() {
        sheet.warn("These are raw rates, and no findings: the search does not compare like with like, so the strata or the controls may account for them.");
    }
    let mut grid = Grid::new(
        "Confirmed subgroups",
        &["Conditions", "People in both halves", "Unfavourable", "Everyone else"],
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
        let p_values: Vec<_> = others.iter().map(|(_, share)| fisher(*share, largest)).collect();
        let ((other, share), _) = others
            .iter()
            .zip(judge::apart(&p_values))
            .find(|(_, it)| it.verdict == Verdict::Disparity)?;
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
