//! A verdict, in the words that every table and chart uses.

use crate::{
    base::{numbers::people, text::counted},
    report::{
        Report,
        claims::{Behind, Claim, Fate, Judgement, Quantity, Verdict, Weight, findings::Movement},
        rows::Withheld,
    },
};

/// Those that the correction allowed for. A published copy may have only some of them.
pub fn comparisons(report: &Report) -> String {
    match report.withholds_claims() {
        true => "the audit's comparisons".into(),
        false => counted(report.claims.tested(), "comparison"),
    }
}

pub fn signal(report: &Report) -> String {
    format!("significant by itself; one of {}", comparisons(report))
}

pub fn movement(movement: Movement) -> &'static str {
    match movement {
        Movement::Widens => "widened",
        Movement::Narrows => "narrowed",
        Movement::Closes => "closed",
        Movement::Reverses => "reversed",
    }
}

/// True if a gap in this makes one side worse off, and the recipe says which.
pub fn has_a_worse_side(report: &Report, quantity: Quantity) -> bool {
    (report.claims.knows_what_is_good() || quantity.further().is_some())
        && !quantity.is_predictive_value()
        && quantity != Quantity::Share
        && !quantity.has_weight(Weight::Neutral)
}

pub fn verdict(report: &Report, claim: &Claim) -> String {
    let Some(Judgement { verdict, is_significant, .. }) = claim.judgement else {
        return claim
            .reason
            .as_ref()
            .map_or("not judged".into(), |reason| format!("not judged: {reason}"));
    };
    match verdict {
        Verdict::Disparity => {
            format!("disparity: {}{}", direction(report, claim), fate(report, claim))
        }
        Verdict::Signal => format!("signal: {}", signal(report)),
        Verdict::WithinTolerance if is_significant => "within tolerance: real but small".into(),
        Verdict::WithinTolerance => "within tolerance: no gap of any size that matters".into(),
        Verdict::Inconclusive if claim.is_bounded() => "the suppressed counts leave it open".into(),
        Verdict::Inconclusive
            if claim.extras.rounded_to.is_none()
                && claim.interval.is_some_and(|[low, high]| low * high > 0.0) =>
        {
            "the data cannot say: the exact test is stricter than the interval".into()
        }
        Verdict::Inconclusive => match claim.extras.people_to_settle {
            Some(needed) => {
                format!(
                    "the data cannot say; about {} people in the group would settle it",
                    people(needed)
                )
            }
            None if claim.key.quantity == Quantity::Trend => "no clear trend".into(),
            None => "the data cannot say".into(),
        },
    }
}

/// So that no table shows a raw gap as if comparing like with like had left it standing.
fn fate(report: &Report, claim: &Claim) -> &'static str {
    match report.claims.fate(&report.claims.of_worse_off(claim)).map(|(fate, _)| fate) {
        Some(Fate::Reverses) => "; like with like, it reverses",
        Some(Fate::Vanishes) => "; like with like, it vanishes",
        Some(Fate::Fades) => "; like with like, no clear gap",
        Some(Fate::Shrinks) => "; like with like, most of it goes",
        Some(Fate::Remains | Fate::Unsettled) | None => "",
    }
}

pub fn in_short(claim: &Claim) -> &'static str {
    if claim.is_disparity() { "a disparity" } else { "no finding" }
}

fn direction(report: &Report, claim: &Claim) -> String {
    let is_higher =
        report.claims.is_behind(claim) == report.claims.higher_is_worse(claim.key.quantity);
    match (claim.course(), claim.key.quantity) {
        (Some(course), _) => format!("the gap {}", movement(course.movement())),
        (_, Quantity::Further(it)) if let Behind::FurtherFrom(ideal) = it.nature().behind => {
            format!(
                "{} {ideal}",
                if report.claims.is_behind(claim) { "further from" } else { "nearer to" }
            )
        }
        (_, Quantity::Share) => {
            if is_higher { "over-represented" } else { "under-represented" }.into()
        }
        (_, quantity) if !has_a_worse_side(report, quantity) => {
            if is_higher { "higher" } else { "lower" }.into()
        }
        _ => if report.claims.is_behind(claim) { "worse off" } else { "better off" }.into(),
    }
}

/// Why, as it follows a class's name.
pub fn withheld(why: Withheld, size: u32) -> String {
    match why {
        Withheld::Small => format!("fewer than {size} people"),
        Withheld::LeftOut => format!(
            "fewer than {size} people, who are left out of every table, since subtraction would show them"
        ),
        Withheld::ToProtectOthers => {
            format!("withheld, since subtraction would show a group of fewer than {size} people")
        }
        Withheld::Outcomes => format!(
            "error rates withheld, since they would show a count of fewer than {size} people"
        ),
    }
}

pub fn rounded(base: u32) -> String {
    format!(
        "Counts are rounded to the nearest {base}, so a 0 need not mean no one. Rates, ratios and amounts are each rounded by itself, to protect single people, and they may not agree with each other."
    )
}
