//! Findings first: what differs, what could not be judged, and the early warning.

use super::{View, balance, doubts, groups, method, strata};
use crate::{
    base::{
        numbers::{people, percent},
        order::Arrange,
    },
    measure::{
        inference::{ALPHA, fisher},
        share::Share,
        tally::Cells,
    },
    present::{
        blocks::{Block, Finding, Grid, Sheet, Target},
        glossary,
    },
    report::{
        Report,
        evidence::Basis,
        rows::{Criterion, FindingRow, UNANIMOUS},
        source::{Decider, Model, source_label},
        summary::rows_of,
    },
};

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let decider = report.headline();
    if let Some(decider) = decider {
        introduce(report, decider, sheet);
    }
    sheet
        .blocks
        .extend(report.findings.iter().map(|finding| Block::Finding(card(report, finding))));
    if let Some(decider) = decider {
        for attribute in report.attributes() {
            let bases =
                report.bases().into_iter().map(|basis| report.evidence(attribute, decider, basis));
            bases.filter_map(doubts::borderline).for_each(|it| sheet.warn(it));
        }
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

fn introduce(report: &Report, decider @ (model, variant): Decider, sheet: &mut Sheet) {
    let own = || report.models.iter().filter(|row| (row.model, row.variant) == decider);
    if own().all(|row| row.unanimous) {
        return sheet.warn(UNANIMOUS);
    }
    if sheet.is_document() {
        sheet.note(method::settings_line(report));
    }
    if model != Model::Given {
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
    if report.findings.is_empty() {
        let was_tested = report
            .comparisons
            .iter()
            .chain(&report.scoring_comparisons)
            .any(|row| row.verdict.is_some())
            || report.gaps.iter().any(|row| row.p.is_some());
        sheet.text(match was_tested {
            true => "No group differs from its reference group by more than chance and the tolerance explain. That is no clearance: see what could not be judged.",
            false => "No comparison could be tested, so there are no findings either way.",
        });
    }
}

fn card(report: &Report, finding: &FindingRow) -> Finding {
    let subject = match finding.criterion {
        Criterion::Independence => "who is selected (independence)",
        Criterion::Separation => "who bears the errors (separation)",
        Criterion::Sufficiency => "what a decision means (sufficiency)",
        Criterion::Accuracy => "how often decisions are right (accuracy)",
        Criterion::Scoring => "who scores well",
        Criterion::Stratum => "in one stratum",
        Criterion::Representation => "against the population",
    };
    let model = format!("{}-{}", finding.model.name(), finding.variant.name());
    let selection = [
        ("attribute", finding.attribute.as_str()),
        ("measure", finding.measure.name()),
        ("model", &model),
    ];
    let basis = if finding.criterion == Criterion::Scoring || !report.recipe.inputs().decisions {
        Basis::Scores
    } else {
        Basis::Decisions
    };
    let evidence = report.evidence(&finding.attribute, (finding.model, finding.variant), basis);
    let (view, anchor) = match finding.criterion {
        Criterion::Representation => {
            (View::Balance, balance::population_anchor(report, &finding.attribute))
        }
        Criterion::Stratum => (View::Gaps, strata::anchor(evidence, finding.measure)),
        Criterion::Independence
        | Criterion::Separation
        | Criterion::Sufficiency
        | Criterion::Accuracy
        | Criterion::Scoring => (View::Gaps, groups::anchor(evidence, finding.measure)),
    };
    let topic = format!(
        "{}: {subject}{}",
        finding.attribute,
        if finding.provisional { ", provisional" } else { "" }
    );
    Finding {
        title: if finding.headline.is_empty() { topic.clone() } else { finding.headline.clone() },
        topic,
        text: finding.text.clone(),
        link: Target {
            view: view.label().into(),
            selection: selection.map(|(key, value)| (key.to_owned(), value.to_owned())).into(),
            anchor,
        },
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
