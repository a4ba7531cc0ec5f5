//! Findings as cards.

use super::{checks, exhibits::Exhibit};
use crate::{
    base::order::Arrange,
    present::blocks::{Bar, Finding as Card},
    report::{
        Report,
        claims::{
            Allowance, Key, Slice,
            findings::{Bearing, Finding},
        },
        finding_row::KeyFigure,
    },
    words::{findings, verdicts},
};

const MOST_CARDS: usize = 8;
/// A brief document has cards and charts for so many findings, and a line for each of the others.
pub const BRIEF_CARDS: usize = 4;

/// An intersection has something to add unless one of its group's own classes leads a like finding.
fn adds_something(report: &Report, finding: &Finding, all: &[Finding]) -> bool {
    let names = &report.claims.names;
    let key = finding.lead.key;
    let parts = &names.class(key.attribute, key.group).parts;
    let is_part = |other: Key| {
        !names.attribute(other.attribute).is_crossed
            && parts.contains(&names.class(other.attribute, other.group).label)
    };
    !names.attribute(key.attribute).is_crossed
        || !all.iter().any(|other| {
            other.criterion == finding.criterion
                && other.lead.key.slice == key.slice
                && is_part(other.lead.key)
        })
}

/// A stratum has something to add unless its gap is found over all strata, and is much the same there.
fn stands_out(report: &Report, finding: &Finding) -> bool {
    let (claims, lead) = (&report.claims, &finding.lead);
    let pooled = claims.get(Key { slice: Slice { stratum: None, ..lead.key.slice }, ..lead.key });
    let pooled = pooled
        .filter(|it| lead.key.slice.stratum.is_some() && it.is_disparity() && claims.is_behind(it));
    let Some(pooled) = pooled else { return true };
    let over_strata = claims.get(Key { allowance: Allowance::Strata, ..pooled.key });
    let is_uneven = match over_strata.and_then(|it| it.judgement) {
        Some(judgement) => judgement.is_uneven,
        None => lead
            .interval
            .zip(pooled.difference)
            .is_some_and(|([low, high], gap)| !(low..=high).contains(&gap)),
    };
    is_uneven
        || (finding.bearing < Bearing::Explained && claims.bearing(&pooled) == Bearing::Explained)
}

/// The findings that get a card, and the others. Each attribute's first comes first.
pub fn choose<'a>(report: &Report, all: &'a [Finding]) -> (Vec<&'a Finding>, Vec<&'a Finding>) {
    let (mut cards, mut others): (Vec<_>, Vec<_>) =
        all.iter().partition(|it| adds_something(report, it, all) && stands_out(report, it));
    let leads = |card: &Finding| {
        cards
            .iter()
            .find(|it| it.lead.key.attribute == card.lead.key.attribute)
            .is_some_and(|it| it.lead.key == card.lead.key)
    };
    let mut ranked: Vec<_> = cards
        .iter()
        .map(|&card| ((card.bearing >= Bearing::Explained, !leads(card)), card))
        .collect();
    ranked.arrange_by_key(|(rank, _)| *rank);
    cards = ranked.into_iter().map(|(_, card)| card).collect();
    others.splice(0..0, cards.split_off(cards.len().min(MOST_CARDS)));
    (cards, others)
}

pub fn card(report: &Report, finding: &Finding) -> Card {
    let row = findings::row(report, finding);
    let provisional = if row.provisional { ", provisional" } else { "" };
    let is_harm = verdicts::has_a_worse_side(report, finding.lead.key.quantity)
        && finding.bearing != Bearing::Explained;
    let bar = |(place, it): (usize, &KeyFigure)| Bar {
        label: it.label.clone(),
        share: it.length,
        text: it.text.clone(),
        is_worse_off: place == 0 && is_harm,
    };
    Card {
        topic: format!(
            "{}: {}{provisional}",
            report.name_of(&row.attribute),
            findings::topic(finding.criterion)
        ),
        bars: row.figures.iter().enumerate().map(bar).collect(),
        link: Exhibit::of(&finding.lead).target(report),
        comment: report.comment_on(&row).cloned().unwrap_or_default(),
        key: report.comment_key(&row),
        survival: row.survival.map(|words| (words, checks::target(report, &finding.lead))),
        title: row.headline,
        certainty: row.certainty.unwrap_or_default(),
        text: findings::beyond_headline(report, finding),
    }
}

/// What a brief document draws.
pub fn leading_exhibits(report: &Report) -> Vec<Exhibit> {
    let findings = report.claims.findings(report.headline());
    choose(report, &findings)
        .0
        .into_iter()
        .take(BRIEF_CARDS)
        .map(|it| Exhibit::of(&it.lead))
        .collect()
}
