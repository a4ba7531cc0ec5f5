//! The further quantities in words.

use super::{figures, phrases};
use crate::report::{
    Report,
    claims::{Claim, Further, Key},
};

/// How a sentence is built around it.
enum Wording {
    /// "[Among these,] women [did this] less often than men."
    Event(Option<String>, String),
    /// "[This] is lower for women than for men."
    Figure(String),
}

fn wording(report: &Report, further: Further, key: Key) -> Wording {
    use Wording::*;
    let recipe = &report.recipe;
    let named = |column: Option<&String>| column.map(|it| report.name_of(it)).unwrap_or_default();
    let (bonus, score) = (
        named(recipe.amount.as_ref().and_then(|it| it.bonus.as_ref())),
        named(recipe.score.as_ref().map(|it| &it.column)),
    );
    let (predicted, actual) = (
        named(recipe.prediction.as_ref().map(|it| &it.column)),
        named(recipe.prediction.as_ref().map(|it| &it.actual)),
    );
    let subject =
        key.slice.score.map(|id| report.name_of(report.claims.names.score(id))).unwrap_or_default();
    let outcome = &report.wording.outcome[0];
    match further {
        Further::Bonus => {
            let time = report
                .data
                .bonus_time
                .as_ref()
                .map(|it| format!(", brought to full time by “{}”,", report.name_of(it)));
            Figure(format!(
                "the geometric mean “{bonus}” of those who got one{}",
                time.unwrap_or_default()
            ))
        }
        Further::BonusShare => Event(None, format!("got a “{bonus}”")),
        Further::ObservedToExpected => Figure(format!(
            "the number who {outcome}, as a multiple of the number that “{score}” predicts,"
        )),
        Further::Slope => Figure(format!("the calibration slope of “{score}”, which should be 1,")),
        Further::Brier => Figure(format!("the Brier score of “{score}”, its mean squared error,")),
        Further::Auc => Figure(format!("the AUC of “{score}”, where 0.5 is a coin toss,")),
        Further::MeanError => {
            Figure(format!("the mean of “{predicted}” less “{actual}”, which should be 0,"))
        }
        Further::AbsoluteError => Figure(format!("the mean absolute error of “{predicted}”")),
        Further::Miscalled => Event(None, format!("were put in the wrong class by “{predicted}”")),
        Further::UnderCalled => {
            Event(None, format!("were put in too low a class by “{predicted}”"))
        }
        Further::OverCalled => {
            Event(None, format!("were put in too high a class by “{predicted}”"))
        }
        Further::Recall => Event(
            Some(format!("of those whose “{actual}” is “{subject}”, ")),
            "were put in that class".into(),
        ),
        Further::ClassShare => Event(None, format!("were put in “{subject}” by “{predicted}”")),
        Further::Missing => Event(None, format!("lack “{subject}”")),
        Further::Label => Event(Some("by the file's own labels, ".into()), outcome.clone()),
    }
}

/// The two that read best with each group's figure inside the sentence.
fn with_both_values(report: &Report, claim: &Claim, further: Further) -> Option<String> {
    let both =
        claim.values().filter(|_| claim.key.is_raw() && claim.extras.rounded_to.is_none())?;
    let ([who, whom], place) =
        (phrases::sides(report, claim.key), phrases::place(report, claim.key));
    match further {
        Further::ObservedToExpected => {
            let (score, outcome) =
                (report.name_of(&report.recipe.score.as_ref()?.column), &report.wording.outcome[0]);
            let [own, theirs] = both;
            Some(format!(
                "{who} {outcome} {own:.2} times as often as “{score}” predicts{place}, against {theirs:.2} times for {whom}"
            ))
        }
        Further::MeanError => {
            let predicted = report.name_of(&report.recipe.prediction.as_ref()?.column);
            let [own, theirs] = both.map(|error| {
                format!(
                    "{} too {}",
                    figures::amount(error.abs()),
                    if error < 0.0 { "low" } else { "high" }
                )
            });
            Some(format!(
                "on average “{predicted}” is {own} for {who}{place}, against {theirs} for {whom}"
            ))
        }
        _ => None,
    }
}

pub fn statement(report: &Report, claim: &Claim, further: Further) -> Option<String> {
    let said =
        with_both_values(report, claim, further).or_else(|| compared(report, claim, further))?;
    let before = claim.extras.before.map(|gap| {
        format!(", where before then the two were {} apart", figures::size(claim.key.quantity, gap))
    });
    Some(said + &before.unwrap_or_default())
}

fn compared(report: &Report, claim: &Claim, further: Further) -> Option<String> {
    let key = claim.key;
    let ([who, whom], place) = (phrases::sides(report, key), phrases::place(report, key));
    // A published difference may be rounded to 0, but its interval still leans.
    let leaning = claim
        .difference
        .filter(|&it| it != 0.0)
        .or(claim.interval.map(|[low, high]| low + high))?;
    let figures = match claim.values().filter(|_| key.is_raw()) {
        Some(both) => format!(": {}", figures::values_of(claim, both).join(" against ")),
        None => format!(", by {}", figures::size_of(claim)?),
    };

    Some(match wording(report, further, key) {
        Wording::Event(among, event) => format!(
            "{}{who} {event} {} often than {whom}{place}{figures}",
            among.unwrap_or_default(),
            if leaning > 0.0 { "more" } else { "less" }
        ),
        Wording::Figure(figure) => format!(
            "{figure} is {} for {who} than for {whom}{place}{figures}",
            if leaning > 0.0 { "higher" } else { "lower" }
        ),
    })
}
