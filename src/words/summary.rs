//! The sentences to read first: at most three groups, each with the size of its gap.

use super::{
    checks::unused_column,
    claims::{
        before_likeness, beside_reference, counts, like_with_like, proviso, statement, thinness,
        worth_a_look,
    },
    figures,
    findings::{BASE_RATES, more_is_worse},
    lending, omissions,
    phrases::{self, first_few},
    record,
    remarks::UNANIMOUS,
};
use crate::{
    base::{
        collect::{distinct, gathered},
        order::Arrange,
        text::{capitalised, counted},
    },
    recipe::Question,
    report::{
        Report,
        claims::{
            Claim, Further, Key, Quantity, Verdict,
            findings::{Bearing, Finding, Movement},
        },
    },
};

const MOST_GROUPS: usize = 3;
/// The same whatever the hidden comparisons show, so that it tells nothing of them.
pub const WITHHOLDS: &str = "To protect small groups, this copy withholds some comparisons, which may be of large groups too, and any finding that they gave.";

/// A paragraph or two for each group, or one that says what was not found.
pub fn paragraphs(report: &Report, findings: &[Finding]) -> Vec<String> {
    let mut direct: Vec<_> = findings
        .iter()
        .flat_map(Finding::claims)
        .map(|it| (report.claims.bearing(it), it))
        .collect();
    direct.retain(|(bearing, _)| *bearing != Bearing::Indirect);
    // A raw gap that is left like with like comes with that gap, so it says more than the gap alone.
    direct.arrange_by_key(|&(bearing, claim)| {
        let is_second = claim.key.quantity.further().is_some() && claim.key.quantity.is_second();
        (bearing.broadly(), is_second, !claim.key.is_raw() && claim.course().is_none())
    });
    let direct: Vec<_> = direct.into_iter().map(|(_, claim)| claim).collect();
    let named = choose(report, &direct);
    let mut all: Vec<_> = named.iter().flat_map(|claim| of_group(report, claim, &direct)).collect();
    if named.is_empty() {
        all.push(without_findings(report, findings));
    } else if named.iter().all(|it| report.claims.bearing(it) == Bearing::Explained) {
        all.extend(closer_look(report, &named));
    }
    let mut unnamed = distinct(
        direct
            .iter()
            .filter(|it| {
                report.claims.bearing(it) != Bearing::Explained && adds_a_group(report, it, &named)
            })
            .map(|it| (it.key.attribute, it.key.group)),
    );
    unnamed.retain(|(attribute, _)| !report.claims.names.attribute(*attribute).is_crossed);
    all.extend(
        (!unnamed.is_empty())
            .then(|| format!("The findings below name {}.", counted(unnamed.len(), "more group"))),
    );
    all.extend(
        named.iter().any(|it| it.extras.by_weighting.is_some()).then(|| lending::PROBABLE.into()),
    );
    all.extend(record::paragraph(
        report,
        findings.get(usize::from(named.is_empty())..).unwrap_or_default(),
    ));
    all.extend(omissions::paragraphs(report));
    all.extend(report.withholds_claims().then(|| WITHHOLDS.into()));
    all.extend(easing(report, &named).filter(|_| named.len() < MOST_GROUPS));
    all
}

/// Each attribute's leading group, and then the others.
fn choose<'a>(report: &Report, direct: &[&'a Claim]) -> Vec<&'a Claim> {
    let mut named: Vec<&Claim> = Vec::new();
    for wants_new_attribute in [true, false] {
        for &claim in direct {
            let is_new = named.iter().all(|it| it.key.attribute != claim.key.attribute);
            let is_explained = report.claims.bearing(claim) == Bearing::Explained;
            let is_crossed = report.claims.names.attribute(claim.key.attribute).is_crossed;
            let is_turn = match wants_new_attribute {
                true => is_new && !is_explained && !is_crossed,
                // A crossing's explained gap is mostly that of one of its parts.
                false => !(is_explained && is_crossed) || named.is_empty(),
            };
            if named.len() < MOST_GROUPS && is_turn && adds_a_group(report, claim, &named) {
                named.push(claim);
            }
        }
    }
    named.arrange_by_key(|claim| direct.iter().position(|it| it.key == claim.key));
    named
}

/// False for a group that is named already, for the other side of its gap, and for a crossing of it.
fn adds_a_group(report: &Report, claim: &Claim, named: &[&Claim]) -> bool {
    let names = &report.claims.names;
    let class = |key: Key| names.class(key.attribute, key.group);
    named.iter().all(|other| match other.key.attribute == claim.key.attribute {
        true => other.key.group != claim.key.group && other.key.pair() != claim.key.pair(),
        false => {
            !names.attribute(claim.key.attribute).is_crossed
                || !class(claim.key).parts.contains(&class(other.key).label)
        }
    })
}

/// Its leading gap, and then any of other kinds, whose figures could be taken for that one's.
fn of_group(report: &Report, lead: &Claim, direct: &[&Claim]) -> Vec<String> {
    let mut sentences = vec![capitalised(&format!("{}.", statement(report, lead)))];
    sentences.extend(more_is_worse(report, lead));
    let same_pair =
        || direct.iter().filter(|it| it.key.pair() == lead.key.pair() && it.key != lead.key);
    let is_against = |it: &Claim| it.key.group != lead.key.group;
    let opposite_average = same_pair().find(|it| {
        it.key.quantity.is_amount()
            && lead.key.is_raw()
            && it.key.is_raw()
            && it.key.slice == lead.key.slice
            && is_against(it)
    });
    sentences
        .extend(opposite_average.map(|it| format!("But {}.", statement(report, &it.turned()))));
    sentences.extend(thinness(lead));
    sentences.extend(like_with_like(report, lead));
    sentences.extend(unused_column(report, lead));
    sentences.extend(beside_reference(report, lead));
    sentences.extend(lending::price(report, lead));
    let is_elsewhere = |it: &&&Claim| {
        let [own, theirs] = [lead.key.quantity, it.key.quantity];
        (own == theirs || (own.is_amount() && theirs.is_amount()))
            && it.key.slice != lead.key.slice
            && it.extras.before.is_none()
            && !it.key.slice.is_whole()
            && report.claims.bearing(it) != Bearing::Explained
    };
    let places = |wants_opposite: bool| {
        let own = same_pair().filter(is_elsewhere).filter(|it| is_against(it) == wants_opposite);
        // A stage in one stratum adds little to that stage, or to that stratum.
        let depth = |it: &&&Claim| {
            usize::from(it.key.slice.stage.is_some() && it.key.slice.stratum.is_some())
        };
        let least = own.clone().map(|it| depth(&it)).min();
        let own = own.filter(|it| Some(depth(it)) == least).copied();
        let places: Vec<_> = gathered(own, |it| where_it_is(report, it.key))
            .into_iter()
            .map(|(place, claims)| place + &size_there(report, claims[0]).unwrap_or_default())
            .collect();
        (!places.is_empty()).then(|| first_few(places, "more place"))
    };
    let shows = if lead.key.slice.is_whole() { "shows most clearly" } else { "also shows" };
    sentences.extend(places(false).map(|places| format!("It {shows} {places}.")));
    sentences.extend(places(true).map(|places| format!("It runs the other way {places}.")));
    sentences.extend(beside_raw_gap(
        report,
        lead,
        same_pair().copied().filter(|it| it.key.quantity.further() == lead.key.quantity.further()),
    ));

    let broken =
        same_pair().filter(|it| it.extras.before.is_some() && it.key.quantity == lead.key.quantity);
    sentences
        .extend(broken.take(1).map(|it| format!("There is a break: {}.", statement(report, it))));
    let trends = report.audited().filter(|it| it.is_disparity() && it.course().is_some());
    let trend =
        trends.filter(|it| it.key.pair() == lead.key.pair()).min_by_key(|it| it.key.is_raw());
    let trend = trend.filter(|_| lead.course().is_none()).map(|it| it.facing(lead));
    sentences.extend(trend.map(|it| format!("Over time, {}.", statement(report, &it))));
    [sentences.join(" ")]
        .into_iter()
        .chain(further_findings(report, lead, same_pair().copied()))
        .collect()
}

/// The same two groups' other findings on further quantities, one for each criterion.
fn further_findings<'a>(
    report: &Report,
    lead: &Claim,
    same_pair: impl Iterator<Item = &'a Claim>,
) -> Vec<String> {
    const MOST: usize = 2;
    let criterion = |claim: &Claim| claim.key.quantity.further().map(|it| it.nature().criterion);
    let others = same_pair.filter(|it| {
        criterion(it).is_some()
            && criterion(it) != criterion(lead)
            && !it.key.quantity.is_predictive_value()
            && it.key.quantity.further() != Some(Further::Slope)
    });
    let say = |(_, claims): (_, Vec<&Claim>)| {
        let sentence = capitalised(&statement(report, claims[0])) + ".";
        [sentence]
            .into_iter()
            .chain(like_with_like(report, claims[0]))
            .chain(in_its_stratum(report, &claims))
            .collect::<Vec<_>>()
            .join(" ")
    };
    gathered(others, criterion).into_iter().take(MOST).map(say).collect()
}

/// The size of the first claim's gap in the stratum where it is clearest, which an average understates.
fn in_its_stratum(report: &Report, claims: &[&Claim]) -> Option<String> {
    let whole = Some(claims[0].key).filter(|it| it.slice.is_whole())?;
    let own = claims.iter().find(|it| {
        (it.key.group, it.key.quantity) == (whole.group, whole.quantity)
            && it.key.slice.stratum.is_some()
            && it.key.is_like_with_like(!report.recipe.adjust.is_empty())
    })?;
    Some(format!(
        "It shows most clearly{}, where it is {}.",
        phrases::place(report, own.key),
        figures::size_of(own)?
    ))
}

/// A gap in one slice, or among people who are alike, would mislead without the whole file's raw one.
fn beside_raw_gap<'a>(
    report: &Report,
    lead: &Claim,
    mut same_pair: impl Iterator<Item = &'a Claim>,
) -> Option<String> {
    if lead.key.slice.is_whole() && lead.course().is_none() {
        return report.claims.raw_gap(lead).map(|raw| before_likeness(report, &raw));
    }
    let raw =
        same_pair.find(|it| it.key.slice.is_whole() && it.key.is_raw() && it.course().is_none())?;
    let said = statement(report, &raw.facing(lead));
    Some(format!("Over the whole file, {said}{}.", proviso(report, raw)))
}

/// Of a gap in amounts among people who are alike, which differs most from an average over the strata.
fn size_there(report: &Report, claim: &Claim) -> Option<String> {
    let like = report.claims.like_with_like(claim).unwrap_or_else(|| claim.clone());
    let is_sized = like.key.quantity.is_amount() && !like.key.is_raw() && like.differs();
    is_sized.then(|| Some(format!(" ({})", figures::size_of_amount(report, &like)?)))?
}

fn where_it_is(report: &Report, key: Key) -> String {
    let [_, stage, ..] = key.places(&report.claims.names);
    let stage = stage.map(|stage| format!("at “{}”", report.name_of(stage))).unwrap_or_default();
    (stage + &phrases::place(report, key)).trim().into()
}

/// A gap that narrows or closes is no finding, but it is news.
fn easing(report: &Report, named: &[&Claim]) -> Option<String> {
    let is_easing = |it: &&Claim| {
        it.is_disparity()
            && named.iter().all(|lead| lead.key.pair() != it.key.pair())
            && it
                .course()
                .is_some_and(|it| matches!(it.movement(), Movement::Narrows | Movement::Closes))
    };
    // Said of the group that gained, which is the one that was behind.
    let gained = report.claims.of_worse_off(report.audited().find(is_easing)?).turned();
    Some(format!("Over time, {}.", statement(report, &gained)))
}

pub fn is_unanimous(report: &Report) -> bool {
    let mut own = report
        .models
        .iter()
        .filter(|row| Some((row.model, row.variant)) == report.headline())
        .peekable();
    own.peek().is_some() && own.all(|row| row.unanimous)
}

fn without_findings(report: &Report, indirect: &[Finding]) -> String {
    let judged = || {
        report.audited().filter(|it| it.judgement.is_some() && it.key.quantity != Quantity::Share)
    };
    let is_primary = |it: &&Claim| it.judgement.is_some_and(|it| it.is_primary);
    let opening = match judged().next() {
        _ if !report.complete => Some("There is no finding so far.".into()),
_ if is_unanimous(report) => Some(UNANIMOUS.into()),
                None if report.withholds_claims() => Some("This copy can show no comparison.".into()),
        None if report.recipe.question() == Question::Balance && report.data.duplicates.is_some() => indirect.is_empty().then(|| "No column is missing for some and not for others, and no labels were compared.".into()), None if report.recipe.question() == Question::Balance => {
            indirect.is_empty().then(|| "Only the balance of the groups was measured, so there are no findings about how they are treated.".into())
        }
        None => Some("No comparison could be tested, so there are no findings either way.".into()),
        Some(_) => Some(no_gap(report, judged().filter(is_primary), !indirect.is_empty())),
    };

    let other = indirect.first().map(|finding| {
        let caution = if finding.lead.key.quantity.is_predictive_value() {
            format!(" {BASE_RATES}")
        } else {
            String::new()
        };
        format!("{}.{caution}", capitalised(&statement(report, &finding.lead)))
    });
    let bounded = judged()
        .filter(is_primary)
        .find(|it| it.is_bounded() && it.key.is_raw())
        .and_then(|it| counts(report, it));
    let bounded = bounded.map(|sentence| {
        format!("Some counts are suppressed, so rates are known only within bounds. {sentence}")
    });
    opening
        .into_iter()
        .chain(bounded)
        .chain(other)
        .chain(closer_look(report, &[]))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The strongest signal among the main comparisons of groups that are not named.
fn closer_look(report: &Report, named: &[&Claim]) -> Option<String> {
    let signals = report.audited().filter(|it| {
        it.judgement.is_some_and(|it| it.is_primary && it.verdict == Verdict::Signal)
            && named.iter().all(|lead| lead.key.pair() != it.key.pair())
    });
    let claim = report
        .claims
        .of_worse_off(signals.reduce(|best, next| if next.p < best.p { next } else { best })?);
    let after = thinness(&claim).into_iter().chain(like_with_like(report, &claim));
    Some([worth_a_look(report, &claim)].into_iter().chain(after).collect::<Vec<_>>().join(" "))
}

fn no_gap<'a>(
    report: &Report,
    primary: impl Iterator<Item = &'a Claim> + Clone,
    has_other_findings: bool,
) -> String {
    let scope = if report.recipe.question() == Question::Balance {
        " in the labels or in what is missing"
    } else if has_other_findings && report.recipe.prediction.is_some() {
        " in the errors"
    } else if has_other_findings {
        " in who is selected, or in the errors that harm people"
    } else {
        ""
    };
    let hides =
        if report.withholds_claims() { " among the comparisons that this copy shows" } else { "" };
    let is_cleared = |claim: &Claim| claim.verdict() == Some(Verdict::WithinTolerance);
    let is_all_there = !has_other_findings && !report.withholds_claims();
    if primary.clone().next().is_some() && primary.clone().all(is_cleared) && is_all_there {
        let is_real = primary.clone().any(|it| it.judgement.is_some_and(|it| it.is_significant));
        let real = if is_real { " Some gaps are real but small." } else { "" };
        return format!(
            "There is no finding, and the main comparisons rule out a gap of any size that matters.{real}"
        );
    }
    let sizes = primary.filter_map(|it| Some((it.key.quantity, it.extras.could_miss?)));
    let missed = sizes.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(quantity, size)| {
        format!(
            "a gap of {} could have been missed, and a larger one in smaller groups",
            figures::size(quantity, size)
        )
    });
    format!(
        "No gap{scope} is clear enough to be a finding{hides}. That is no clearance: {}.",
        missed.unwrap_or("a gap may have been missed".into())
    )
}
