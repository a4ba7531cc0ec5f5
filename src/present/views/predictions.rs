//! Calibration, ranking and errors by group.

use super::{
    View, attributes,
    exhibits::{self, Exhibit, Kind},
    with_ids,
};
use crate::{
    base::{collect::distinct, ids::AttributeId, numbers::people},
    present::blocks::{Grid, Sheet, shown},
    report::{
        Report,
        claims::{Claim, Further},
        source::GIVEN,
    },
    words::{figures, phrases::further_title},
};

/// A brief document draws so many of the gaps that are findings.
const MOST_DRAWN: usize = 3;

fn is_own(claim: &Claim) -> bool {
    Exhibit::of(claim).view() == View::Predictions
}

pub fn applies(report: &Report) -> bool {
    report.claims.iter().any(is_own)
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let chosen = with_ids(report, attributes(report, sheet));
    let findings = report.claims.findings(report.headline());
    let direct = findings
        .iter()
        .flat_map(|it| it.claims())
        .filter(|it| is_own(it) && !it.key.quantity.is_predictive_value());
    let leading: Vec<_> = distinct(direct.map(Exhibit::of)).into_iter().take(MOST_DRAWN).collect();
    for &(id, attribute) in &chosen {
        sheet.table(by_group(report, id, attribute));
        if report
            .claims
            .of(id, GIVEN)
            .any(|it| it.key.quantity.further() == Some(Further::ObservedToExpected))
            && (!sheet.is_brief() || id == leading.first().map_or(chosen[0].0, |it| it.attribute))
        {
            sheet.figures([super::models::reliability(report, attribute)]);
        }
        let furthers = distinct(
            report
                .claims
                .of(id, GIVEN)
                .filter(|it| is_own(it))
                .filter_map(|it| it.key.quantity.further()),
        );
        let first = leading
            .iter()
            .find(|it| it.attribute == id)
            .and_then(|it| furthers.iter().position(|&own| Some(own) == it.quantity.further()));
        let picked = sheet.each("further", "Quantity", &furthers, first.unwrap_or(0), |&it| {
            (<&str>::from(it).into(), further_title(it).into())
        });
        let is_brief = sheet.is_brief();
        exhibits::fill(
            report,
            id,
            GIVEN,
            |it| {
                it.quantity.further().is_some_and(|own| picked.contains(&own))
                    && (!is_brief || leading.contains(it))
            },
            sheet,
        );
    }
    if report.recipe.score.is_some() {
        sheet.note("These need no threshold. The AUC is the chance that someone with a positive outcome outranks someone without. Where the score is a probability, observed over predicted and the slope should both be 1. A group's Brier score also rises with its base rate, and its AUC falls when its people are more alike.");
    }
}

fn by_group(report: &Report, id: AttributeId, attribute: &str) -> Grid {
    let claims: Vec<_> = report
        .claims
        .of(id, GIVEN)
        .filter(|it| {
            is_own(it) && Exhibit::of(it).kind == Kind::Raw && it.key.slice.score.is_none()
        })
        .collect();
    let quantities = distinct(claims.iter().map(|it| it.key.quantity));
    let mut table = Grid::new(
        format!("How well it predicts, by {}", report.name_of(attribute)),
        &["Group", "People"],
    );
    table
        .header
        .extend(quantities.iter().filter_map(|it| it.further()).map(|it| further_title(it).into()));
    for class in distinct(claims.iter().flat_map(|it| [it.key.against, it.key.group])) {
        let side = |quantity| {
            claims.iter().filter(|it| it.key.quantity == quantity).find_map(|it| {
                [it.key.group, it.key.against]
                    .iter()
                    .position(|&own| own == class)
                    .map(|side| it.sides[side])
            })
        };
        let value = |&quantity| {
            shown(side(quantity).and_then(|it| it.value), |value| {
                figures::values(quantity, [value; 2])[0].clone()
            })
        };
        let opening = [
            report.claims.names.class(id, class).label.clone(),
            shown(side(quantities[0]).and_then(|it| it.people), people),
        ];
        table.rows.push(opening.into_iter().chain(quantities.iter().map(value)).collect());
    }
    table
}
