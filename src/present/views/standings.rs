//! The overview's grid of groups against questions. Each mark is one claim, and says whom it is against.

use std::collections::BTreeSet;

use super::exhibits::{Exhibit, Kind, standing};
use crate::{
    base::{
        collect::distinct,
        ids::{AttributeId, ClassId},
        order::Arrange,
        text::{capitalised, counted, shorten},
    },
    measure::gaps::Measure,
    present::{
        scoreboard::{Cell, Scoreboard, Standings},
        standing::Standing,
    },
    report::{
        Report,
        claims::{Claim, Further, Key, Quantity},
    },
    words::{
        claims::statement,
        phrases::{self, quantity_name},
        verdicts,
    },
};

/// Of each attribute, so many groups are listed: those who are worse off, and then the largest.
const GROUPS_LISTED: usize = 7;
const MOST_HINTS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    Selected,
    Scoring,
    Amount(Quantity),
    LikeWithLike,
    Further(Further),
    Errors,
    Meaning,
    Strata,
    Stages,
    Trend,
    Periods,
    Population,
}

impl Column {
    /// None for a claim that only its own table shows.
    fn of(report: &Report, claim: &Claim) -> Option<Self> {
        let Exhibit { kind, quantity, .. } = Exhibit::of(claim);
        let is_principal = quantity.is_amount()
            || quantity
                == if report.recipe.inputs().decisions {
                    Quantity::SELECTION
                } else {
                    Quantity::Scoring
                };
        match (kind, quantity) {
            (_, Quantity::Trend) => Some(Self::Trend),
            (Kind::Periods, _) => Some(Self::Periods),
            (Kind::Stages | Kind::StageStrata, _) => Some(Self::Stages),
            (Kind::Strata, _) => {
                Some(Self::Strata).filter(|_| is_principal || claim.is_disparity())
            }
            (_, Quantity::Share) => Some(Self::Population),
            // Beside decisions, a score's own faults share the column of errors, so that the grid keeps its width.
            (_, Quantity::Further(_)) if report.recipe.inputs().decisions => Some(Self::Errors)
                .filter(|_| claim.is_disparity() && !quantity.is_predictive_value()),
            (_, Quantity::Further(it)) => {
                Some(Self::Further(it)).filter(|_| !quantity.is_predictive_value())
            }
            (Kind::Raw | Kind::ToHighest, Quantity::SELECTION) => Some(Self::Selected),
            (Kind::Raw | Kind::ToHighest, Quantity::Scoring) => Some(Self::Scoring),
            (Kind::Raw, _) if quantity.is_amount() => Some(Self::Amount(quantity)),
            (Kind::Raw, _) if quantity.is_predictive_value() => Some(Self::Meaning),
            (Kind::Raw, Quantity::Rate(Measure::Oae)) => {
                Some(Self::Errors).filter(|_| claim.is_disparity())
            }
            (Kind::Raw | Kind::ToHighest, _) => Some(Self::Errors),
            (Kind::Controlled, _) => Some(Self::LikeWithLike)
                .filter(|_| is_principal || !report.recipe.inputs().decisions),
            (Kind::OverStrata, _) => {
                Some(Self::LikeWithLike).filter(|_| is_principal && report.recipe.adjust.is_empty())
            }
        }
    }

    fn title(self, report: &Report) -> String {
        match self {
            Self::Selected => "Who is selected".into(),
            Self::Scoring => "Who scores well".into(),
            Self::Amount(quantity) => quantity_name(report, quantity),
            Self::LikeWithLike => "Like with like".into(),
            Self::Further(it) => phrases::further_title(it).into(),
            Self::Errors => "Who bears the errors".into(),
            Self::Meaning => "What a decision means".into(),
            Self::Strata => format!("In a single {}", phrases::strata(report)),
            Self::Stages => "At a single stage".into(),
            Self::Trend => "Trend".into(),
            Self::Periods => "In a single period".into(),
            Self::Population => "Share of the file".into(),
        }
    }
}

/// To fit a screen, a terse grid names each reference once, in its attribute's heading.
pub fn scoreboard(report: &Report, is_terse: bool) -> Scoreboard {
    let names = &report.claims.names;
    let has_single = names.attributes.iter().any(|it| !it.is_crossed);

    let is_listed = |claim: &&Claim| {
        let key = claim.key;
        let is_extra = has_single && names.attribute(key.attribute).is_crossed;
        // Where the logarithm was fitted too, it is the sounder of the two.
        let is_superseded = key.quantity == Quantity::Mean
            && !key.is_raw()
            && !claim.is_disparity()
            && report.claims.get(Key { quantity: Quantity::LogMean, ..key }).is_some();
        !is_extra && !is_superseded && !names.class(key.attribute, key.group).is_unknown
    };
    let placed: Vec<_> = report
        .audited()
        .filter(is_listed)
        .filter_map(|it| Some((Column::of(report, it)?, it)))
        .collect();
    // Single periods are small, so their column would mostly say only that.
    let has_news = |column: Column, claim: &Claim| {
        if matches!(
            column,
            Column::Periods
                | Column::Further(
                    Further::Slope | Further::Recall | Further::Miscalled | Further::BonusShare
                )
        ) {
            claim.is_disparity()
        } else {
            claim.judgement.is_some()
        }
    };
    let columns: BTreeSet<_> = placed
        .iter()
        .filter(|&&(column, claim)| has_news(column, claim))
        .map(|(column, _)| *column)
        .collect();
    let of_attribute = |attribute| {
        let own: Vec<_> =
            placed.iter().copied().filter(|(_, claim)| claim.key.attribute == attribute).collect();
        standings(report, attribute, &own, &columns, is_terse)
    };
    let attributes: Vec<_> = names.attribute_ids().filter_map(of_attribute).collect();
    let used: BTreeSet<_> = attributes
        .iter()
        .flat_map(|it| &it.groups)
        .flat_map(|(_, cells)| cells)
        .map(|it| it.standing)
        .collect();
    Scoreboard {
        questions: columns.iter().map(|column| column.title(report)).collect(),
        attributes,
        key: used.into_iter().map(|it| (it, it.label().into())).collect(),
    }
}

fn standings(
    report: &Report,
    attribute: AttributeId,
    placed: &[(Column, &Claim)],
    columns: &BTreeSet<Column>,
    is_terse: bool,
) -> Option<Standings> {
    let names = &report.claims.names;
    let (_, first) = placed.first()?;
    let mut sides: Vec<_> =
        placed.iter().map(|(_, claim)| (claim.key.group, claim.sides[0].people)).collect();
    sides.largest_first(|(_, people)| people.unwrap_or_default());
    let references = placed
        .iter()
        .filter(|(column, claim)| claim.role.to_reference && *column != Column::Population);
    let understood =
        references.clone().next().map(|(_, claim)| claim.key.against).filter(|_| is_terse);
    let classes = distinct(
        references
            .map(|(_, claim)| claim.key.against)
            .chain(sides.into_iter().map(|(class, _)| class)),
    );
    let line = |class: ClassId| {
        let cell = |column: &Column| {
            let in_column = placed.iter().filter(|(own, _)| own == column).map(|(_, claim)| *claim);
            cell(report, class, in_column.collect(), first, understood)
        };
        (names.class(attribute, class).label.clone(), columns.iter().map(cell).collect::<Vec<_>>())
    };
    let mut groups: Vec<_> = classes.into_iter().map(line).collect();
    groups[1..]
        .arrange_by_key(|(_, cells)| cells.iter().all(|it| it.standing != Standing::WorseOff));
    let mut title = report.name_of(&names.attribute(attribute).name);
    if let Some(reference) = understood {
        title += &format!(", against {}", shorten(&names.class(attribute, reference).label, 30));
    }
    if groups.len() > GROUPS_LISTED {
        let view = Exhibit::of(first).view().label();
        title +=
            &format!(" ({} under {view})", counted(groups.len() - GROUPS_LISTED, "more group"));
        groups.truncate(GROUPS_LISTED);
    }
    Some(Standings { title, groups })
}

/// `fallback` gives a link to a cell that has no claim.
fn cell(
    report: &Report,
    class: ClassId,
    claims: Vec<&Claim>,
    fallback: &Claim,
    understood: Option<ClassId>,
) -> Cell {
    let link = |claim: &Claim| Exhibit::of(claim).target(report);
    let is_reference = claims.iter().any(|it| it.role.to_reference && it.key.against == class);
    let said_of_class = |&claim: &&Claim| {
        let own = if claim.key.group == class {
            claim.clone()
        } else {
            (claim.key.against == class).then(|| claim.turned())?
        };
        let own = as_alike_as_asked(report, own);
        // A group is marked against another than the reference only for a disparity, and the
        // reference only where it is the one that is worse off.
        let is_marked = match standing(report, &own) {
            Standing::WorseOff => true,
            Standing::BetterOff | Standing::Differs => !is_reference,
            _ => !is_reference && claim.role.to_reference,
        };
        is_marked.then_some(own)
    };
    let mut own: Vec<_> = claims.iter().filter_map(said_of_class).collect();
    own.largest_first(|it| -it.p.unwrap_or(1.0));
    // Of two errors, the one that harms people leads.
    own.arrange_by_key(|claim| {
        (standing(report, claim), !claim.role.to_reference, report.claims.bearing(claim))
    });
    let Some(lead) = own.first() else {
        let standing = if is_reference { Standing::Reference } else { Standing::NotJudged };
        return Cell {
            standing,
            against: if !is_reference && report.withholds_claims() { "or withheld" } else { "" }
                .into(),
            hint: standing.label().into(),
            link: link(claims.first().unwrap_or(&fallback)),
        };
    };

    let standing = standing(report, lead);
    let hint = |claim: &Claim| match claim.difference {
        Some(0.0) | None => format!("{}.", capitalised(&verdicts::verdict(report, claim))),
        Some(_) => format!(
            "{} ({}).",
            capitalised(&statement(report, claim)),
            verdicts::verdict(report, claim)
        ),
    };
    Cell {
        standing,
        against: qualifier(report, lead, is_contradicted(report, lead, &own), understood),
        hint: own.iter().take(MOST_HINTS).map(hint).collect::<Vec<_>>().join(" "),
        link: link(lead),
    }
}

/// True if another stratum, stage or period has the same mark the other way.
fn is_contradicted(report: &Report, lead: &Claim, all: &[Claim]) -> bool {
    let subject = |it: &Claim| (standing(report, it), it.key.against, it.key.quantity);
    all.iter().any(|it| {
        subject(it) == subject(lead) && report.claims.is_behind(it) != report.claims.is_behind(lead)
    })
}

/// What follows a mark: whom it is against, unless that is `understood`, and what its column leaves open.
fn qualifier(
    report: &Report,
    claim: &Claim,
    runs_both_ways: bool,
    understood: Option<ClassId>,
) -> String {
    let key = claim.key;
    let other =
        (understood != Some(key.against)).then(|| shorten(key.labels(&report.claims.names)[1], 18));
    let naming = |link: &str| other.as_ref().map(|other| format!("{link} {other}"));
    let has_sides = verdicts::has_a_worse_side(report, key.quantity) && claim.course().is_none();
    let parts = match standing(report, claim) {
        Standing::Differs if let Some(course) = claim.course() => {
            [naming("from"), Some(format!("(the gap {})", verdicts::movement(course.movement())))]
        }
        Standing::WorseOff | Standing::BetterOff => [naming("than"), None],
        Standing::Differs => [naming("from"), None],
        Standing::Signal if runs_both_ways => [Some("both ways".into()), naming("against")],
        Standing::Signal if has_sides && report.claims.is_behind(claim) => {
            [Some("behind".into()), other.clone()]
        }
        Standing::Signal if has_sides => [Some("ahead".into()), naming("of")],
        Standing::Signal | Standing::Inconclusive | Standing::WithinTolerance => {
            [naming("against"), None]
        }
        Standing::NotJudged | Standing::Reference => [None, None],
    };
    // The column for single strata gathers every measure.
    let label = key
        .quantity
        .further()
        .map(phrases::further_title)
        .or(key.quantity.needs_outcomes().then(|| key.quantity.measure().label()));
    let measure =
        label.filter(|_| !key.slice.is_whole()).map(|label| format!("({})", label.to_lowercase()));
    let alike = (!key.is_raw() && !has_own_column(key)).then(|| "(like with like)".into());
    // A withheld stratum may have had a finding, and to mark only those that did would tell of it.
    let is_partial = report.withholds_claims() && !key.slice.is_whole() && !claim.is_disparity();
    let partial = is_partial.then(|| "(of those shown)".into());
    parts.into_iter().chain([measure, alike, partial]).flatten().collect::<Vec<_>>().join(" ")
}

/// A stratum, a stage or an error rate has no column for its like-with-like gap, so that stands in
/// for a raw one which it explains.
fn as_alike_as_asked(report: &Report, claim: Claim) -> Claim {
    if has_own_column(claim.key) || !claim.differs() {
        return claim;
    }
    match report.claims.fate(&report.claims.of_worse_off(&claim)) {
        Some((fate, _)) if fate.explains() => report.claims.like_with_like(&claim).unwrap_or(claim),
        _ => claim,
    }
}

fn has_own_column(key: Key) -> bool {
    key.slice.is_whole() && !key.quantity.needs_outcomes() && key.quantity.further().is_none()
}
