//! Observed against expected, in each unit and over them all.

use super::{attributes, with_ids};
use crate::{
    base::numbers::{p_value, people},
    present::blocks::{Grid, Sheet, shown},
    report::{
        Report,
        claims::{Claim, Quantity},
        source::GIVEN,
    },
    words::{phrases, verdicts},
};

/// A brief document lists more units than this only where they differ.
const UNITS_PRINTED: usize = 12;

fn is_counted(claim: &&Claim) -> bool {
    claim.key.quantity == Quantity::SELECTION
        && claim.role.to_reference
        && claim.extras.expected.is_some()
        && claim.judgement.is_some()
        && claim.key.slice.stage.is_none()
        && claim.key.slice.period.is_none()
}

pub fn applies(report: &Report) -> bool {
    report.recipe.terms().counts_expected && report.claims.iter().any(|claim| is_counted(&claim))
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let (unit, event) = (phrases::strata(report), &report.wording.decision[0]);
    let claims_of = |id| report.claims.of(id, GIVEN).filter(is_counted);
    let all = with_ids(report, report.attributes()).into_iter().flat_map(|(id, _)| claims_of(id));
    sheet.table(table(
        report,
        format!("People who {event}, over every {unit}"),
        all.filter(|it| it.key.slice.is_whole()),
    ));
    for (id, attribute) in with_ids(report, attributes(report, sheet)) {
        let mut claims: Vec<_> = claims_of(id).filter(|it| !it.key.slice.is_whole()).collect();
        let mut title =
            format!("People who {event}, by {}, in each {unit}", report.name_of(attribute));
        if sheet.is_brief() && claims.len() > UNITS_PRINTED {
            title += " where they differ";
            claims.retain(|claim| claim.differs());
        }
        sheet.table(table(report, title, claims.into_iter()));
    }
    sheet.note(format!("The expected number is what the group would have had if, in each {unit}, as many had been drawn by lot from it and the other group together. Each p is exact and two-sided."));
}

fn table<'a>(report: &Report, title: String, claims: impl Iterator<Item = &'a Claim>) -> Grid {
    let mut table = Grid::new(
        title,
        &[
            &phrases::strata(report),
            "Group",
            "Against",
            "People",
            "Observed",
            "Expected",
            "p",
            "Verdict",
        ],
    );
    for claim in claims {
        let ([.., unit], [group, against]) =
            (claim.key.places(&report.claims.names), claim.key.labels(&report.claims.names));
        let own = claim.sides[0];
        table.rows.push(vec![
            unit.unwrap_or("All").into(),
            group.into(),
            against.into(),
            shown(own.people, people),
            shown(own.hits, people),
            shown(claim.extras.expected, |it| format!("{it:.2}")),
            shown(claim.p, p_value),
            verdicts::verdict(report, claim),
        ]);
    }
    table
}
