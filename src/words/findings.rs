//! A finding in words: its card, and its row of the report.

use super::{
    checks::survival,
    claims::{
        before_likeness, certainty, counts, headline, like_with_like, rates_as_worded, statement,
        times,
    },
    figures, lending, phrases, verdicts,
};
use crate::{
    base::{
        collect::distinct,
        text::{capitalised, counted},
    },
    report::{
        Report,
        claims::{Claim, Key, Quantity, findings::Finding},
        finding_row::{Criterion, FindingRow, KeyFigure},
        source::Model,
    },
};

pub const NO_PROOF: &str =
    "A control may itself carry bias, and a gap that is left is no proof of its cause.";
pub const BASE_RATES: &str = "Such a gap can come from different base rates as well as from unequal errors, so by itself it does not show who is worse off.";
/// So many of a finding's claims are put in words. Its table has them all.
const MOST_WORDED: usize = 6;

pub fn topic(criterion: Criterion) -> &'static str {
    match criterion {
        Criterion::Independence => "who is selected",
        Criterion::Separation => "who bears the errors",
        Criterion::Sufficiency => "what a decision means",
        Criterion::Accuracy => "how often decisions are right",
        Criterion::Scoring => "who scores well",
        Criterion::Stratum | Criterion::AmountStratum => "in a single stratum",
        Criterion::Amount => "who gets how much",
        Criterion::Adjusted => "like with like",
        Criterion::Stage => "where the gap arises",
        Criterion::Trend => "over time",
        Criterion::Bonus => "bonuses",
        Criterion::Calibration => "calibration",
        Criterion::Brier => "Brier score",
        Criterion::Ranking => "ranking",
        Criterion::Errors => "errors of prediction",
        Criterion::Classes => "single classes",
        Criterion::Missing => "what is missing",
        Criterion::Labels => "the labels",
        Criterion::Period => "in a single period",
        Criterion::Representation => "against the population",
    }
}

pub fn row(report: &Report, finding: &Finding) -> FindingRow {
    let lead = &finding.lead;
    let key = lead.key;
    let names = &report.claims.names;
    let [group, against] = key.labels(names);
    let [score, stage, _, stratum] = key.places(names);
    let (model, variant) = key.slice.decider;
    let is_plain_rate = key.is_raw() && key.quantity.is_rate();
    let rates = lead.values().filter(|_| is_plain_rate);
    let interval = lead.interval.filter(|_| is_plain_rate);

    let target = || {
        report
            .recipe
            .amount
            .as_ref()
            .map(|it| &*it.column)
            .or(report.recipe.decision.as_ref().map(|it| &*it.column))
            .unwrap_or("decision")
    };
    FindingRow {
        attribute: names.attribute(key.attribute).name.clone(),
        criterion: finding.criterion,
        measure: key.quantity.measure(),
        model,
        variant,
        strength: finding.strength,
        provisional: model != Model::Given && !report.complete,
        text: sentences(report, finding).join(" "),
        group: Some(group.into()),
        against: Some(against.into()),
        headline: headline(report, lead),
        stratum: stratum.map(String::from),
        ratio: report
            .claims
            .favourable_ratio(lead)
            .map(|it| it.value)
            .filter(|_| report.claims.knows_what_is_good()),
        rate: rates.map(|it| it[0]),
        against_rate: rates.map(|it| it[1]),
        low: interval.map(|it| it[0]),
        high: interval.map(|it| it[1]),
        of_scores: key.quantity == Quantity::Scoring,
        subject: stage
            .or(score)
            .or((finding.criterion == Criterion::Adjusted).then(target))
            .map(String::from),
        figures: key_figures(report, lead).unwrap_or_default(),
        certainty: certainty(lead),
        claim: Some(report.saved_id(lead)),
        survival: survival(report, lead),
    }
}

/// The finding's text, for a card that has its headline already.
pub fn beyond_headline(report: &Report, finding: &Finding) -> String {
    let opening = capitalised(&statement(report, &finding.lead)) + ".";
    let mut all = sentences(report, finding);
    all.retain(|it| *it != opening);
    all.join(" ")
}

fn sentences(report: &Report, finding: &Finding) -> Vec<String> {
    // A raw gap is worded with its like-with-like one, and a lead with its raw one.
    let is_one_gap = |raw: &Claim, like: &Claim| {
        report
            .claims
            .like_with_like(raw)
            .is_some_and(|it| [it.key, it.key.turned()].contains(&like.key))
    };
    let is_worded_with_another = |claim: &Claim| {
        let is_logarithm = |it: &Claim| {
            !it.key.is_raw()
                && claim.key.quantity == Quantity::Mean
                && it.key == Key { quantity: Quantity::LogMean, ..claim.key }
        };
        finding.claims().any(is_logarithm)
            || is_one_gap(claim, &finding.lead)
            || finding.claims().any(|raw| is_one_gap(raw, claim))
    };
    let others = finding.others.iter().filter(|it| !is_worded_with_another(it));
    let worded: Vec<_> = [&finding.lead].into_iter().chain(others).collect();
    let mut sentences = Vec::new();
    for claim in worded.iter().take(MOST_WORDED) {
        sentences.push(
            counts(report, claim).unwrap_or_else(|| capitalised(&statement(report, claim)) + "."),
        );
        sentences.extend(impact(report, claim));
        sentences.extend(report.claims.raw_gap(claim).map(|raw| before_likeness(report, &raw)));

        // The median's would only repeat the mean's.
        let is_repeated = claim.key.quantity == Quantity::Median
            && worded.iter().any(|it| it.key == Key { quantity: Quantity::Mean, ..claim.key });
        sentences.extend(like_with_like(report, claim).filter(|_| !is_repeated));
        sentences.extend(unevenness(report, claim).filter(|_| !is_repeated));
    }
    let others = worded.len().saturating_sub(MOST_WORDED);
    sentences
        .extend((others > 0).then(|| format!("The table has {}.", counted(others, "more gap"))));
    sentences.extend(cautions(report, finding));
    distinct(sentences)
}

fn unevenness(report: &Report, claim: &Claim) -> Option<String> {
    let adjusted = report
        .claims
        .like_with_like(claim)
        .or_else(|| Some(claim.clone()).filter(|it| !it.key.is_raw()))?;
    let [who, whom] = phrases::sides(report, claim.key);
    let said = format!("The gap between {who} and {whom} seems to differ between the strata.");
    adjusted.judgement?.is_uneven.then_some(said)
}

fn impact(report: &Report, claim: &Claim) -> Option<String> {
    if claim.key.quantity.needs_outcomes()
        && !claim.key.quantity.is_predictive_value()
        && claim.key.is_raw()
    {
        return claim.ratio.map(|ratio| format!("That is {} as often.", times(ratio.value)));
    }
    let is_selection = matches!(claim.key.quantity, Quantity::SELECTION | Quantity::Scoring);
    let ratio = report
        .claims
        .favourable_ratio(claim)
        .filter(|_| is_selection && claim.key.is_raw() && claim.key.slice.is_whole())?;
    let [_, against] = claim.key.labels(&report.claims.names);
    report.claims.knows_what_is_good().then(|| {
        format!(
            "Against “{against}”, the impact ratio of those who {} is {}.",
            phrases::favoured(report, claim.key.quantity),
            figures::ratio_of(claim, ratio.value)
        )
    })
}

fn cautions(report: &Report, finding: &Finding) -> Vec<String> {
    let lead = &finding.lead;
    let like = report.claims.like_with_like(lead);
    let adjusted = like.as_ref().or(Some(lead).filter(|it| !it.key.is_raw()));
    // A gap in logarithms may have its row under the amount's own scale.
    let ids: Vec<_> = adjusted
        .into_iter()
        .flat_map(|it| {
            let in_units = (it.key.quantity == Quantity::LogMean)
                .then(|| report.claims.get(Key { quantity: Quantity::Mean, ..it.key }))
                .flatten();
            [it].into_iter()
                .chain(&in_units)
                .map(|it| Some(report.saved_id(it)))
                .collect::<Vec<_>>()
        })
        .collect();
    let fitted = report.regressions.iter().filter(|row| ids.contains(&row.claim));
    let mut all: Vec<_> = fitted.flat_map(|row| row.cautions.clone()).collect();
    let general = [
        (adjusted.is_some(), NO_PROOF),
        (lead.key.quantity.is_predictive_value(), BASE_RATES),
        (
            lead.key.quantity == Quantity::Trend && lead.key.is_raw(),
            "A change in who applies can cause a trend too.",
        ),
    ];
    all.extend(
        general.into_iter().filter(|(applies, _)| *applies).map(|(_, caution)| caution.into()),
    );
    if lead.key.quantity == Quantity::Share {
        all.extend(against_largest_class(report, lead));
        all.push("That holds only if the population is the one that the file draws on.".into());
    }
    all.extend(more_is_worse(report, lead));
    all.extend(lending::remarks(report, lead));
    all
}

fn against_largest_class(report: &Report, lead: &Claim) -> Option<String> {
    let names = &report.claims.names;
    let is_other = |it: &&Claim| {
        it.key.quantity == Quantity::Share
            && it.key.group != lead.key.group
            && it.difference.is_some()
    };
    let others = report.claims.of(lead.key.attribute, lead.key.slice.decider).filter(is_other);
    let largest = others.max_by(|a, b| {
        a.sides[1].value.partial_cmp(&b.sides[1].value).unwrap_or(std::cmp::Ordering::Equal)
    })?;
    let ratio = lead.ratio?.value / Some(largest.ratio?.value).filter(|&it| it > 0.0)?;
    let [group, other] = [lead, largest].map(|it| it.key.labels(names)[0]);
    Some(format!(
        "For its numbers in the population, “{group}” appears at {} the rate of “{other}”.",
        times(ratio)
    ))
}

/// A higher amount sounds like a gain, so it is said where it is none.
pub fn more_is_worse(report: &Report, claim: &Claim) -> Option<String> {
    let quantity = claim.key.quantity;
    let [who, _] = phrases::sides(report, claim.key);
    let applies = quantity.is_amount()
        && verdicts::has_a_worse_side(report, quantity)
        && report.claims.higher_is_worse(quantity);
    applies.then(|| format!("More is bad for the person, so on this {who} are worse off."))
}

/// The card's two bars, on one scale.
fn key_figures(report: &Report, claim: &Claim) -> Option<Vec<KeyFigure>> {
    let quantity = claim.key.quantity;
    let names = &report.claims.names;
    let (labels, values, texts, reach) = match claim.course() {
        Some(course) => {
            let [before, after] = course.ratios();
            let [first, last] = course.periods.map(|period| names.periods[period.0].as_str());
            ([last, first], [after, before], [after, before].map(times), 1.0)
        }
        None if !claim.key.is_raw() => {
            let gaps = [claim.difference?, claim.extras.raw?];

            (
                [
                    "Like with like",
                    if quantity == Quantity::LogMean { "Raw, geometric" } else { "Raw" },
                ],
                gaps,
                [figures::gap_of(claim)?, figures::raw_gap_of(claim)?],
                0.0,
            )
        }
        None if quantity.is_rate() => {
            let rates = rates_as_worded(report, claim)?;
            let labels = if quantity == Quantity::Share {
                ["In the file", "In the population"]
            } else {
                claim.key.labels(names)
            };
            (labels, rates, figures::values_of(claim, rates), 1.0)
        }
        None => {
            let drawn = claim
                .values()?
                .map(|it| if quantity.units() == Quantity::LogMean { libm::exp(it) } else { it });
            (claim.key.labels(names), drawn, figures::values_of(claim, claim.values()?), 0.0)
        }
    };
    let longest =
        values.iter().map(|it| it.abs()).fold(f64::max(reach, f64::MIN_POSITIVE), f64::max);
    let figure = |side: usize| KeyFigure {
        label: labels[side].into(),
        length: values[side].abs() / longest,
        text: texts[side].clone(),
    };
    Some(vec![figure(0), figure(1)])
}
