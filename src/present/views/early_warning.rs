//! The early warning: how even an attribute's known classes are, and what follows from that.

use crate::{
    base::{numbers::people, order::Arrange, text::quoted},
    exchange::outline::EarlyWarning,
    measure::{balance::Index, ranks::Spread},
    recipe::plan::{Plan, Subject},
    report::{
        Report,
        claims::judge,
        rows::{Withheld, WithheldRow},
    },
    words::claims::FEW_PEOPLE,
};

const FROM_THE_STUDY: &str = " In the study, attributes this uneven showed larger gaps, mostly as the noise of small groups.";

pub fn of(report: &Report, attribute: &str) -> EarlyWarning {
    let (unknown, known): (Vec<_>, Vec<_>) =
        report.classes_of(attribute).partition(|row| row.unknown);
    let mut classes: Vec<_> = known.iter().map(|row| (row.class.clone(), row.count)).collect();
    classes.largest_first(|it| it.1);
    let sizes: Vec<_> = classes.iter().map(|it| it.1).collect();
    let is_uneven = |index: Index| index.of(&sizes) < report.recipe.risk.threshold(index);
    let mut warning = EarlyWarning {
        attribute: attribute.into(),
        is_flagged: sizes.len() < 2 || report.recipe.all_indices().into_iter().any(is_uneven),
        unknown: unknown.iter().map(|row| row.count).sum(),
        text: String::new(),
        classes,
    };
    warning.text = in_words(report, &warning);
    warning
}

fn in_words(report: &Report, warning: &EarlyWarning) -> String {
    let name = report.name_of(&warning.attribute);
    let is_hidden = |it: &WithheldRow| {
        it.attribute == warning.attribute && matches!(it.why, Withheld::Small | Withheld::LeftOut)
    };
    if let Some(size) =
        report.recipe.smallest_group.filter(|_| report.withheld.iter().any(is_hidden))
    {
        return format!(
            "{name} has one or more classes of fewer than {size} people, which this copy hides."
        );
    }
    let about = if report.data.rounded_to.is_some() { "about " } else { "" };
    let unit = if report.recipe.person.is_some() && report.recipe.one_row_each.is_none() {
        "rows"
    } else {
        "people"
    };
    let apart = if warning.unknown > 0.0 {
        format!(", beside {about}{} unknown", people(warning.unknown))
    } else {
        String::new()
    };
    match &warning.classes[..] {
        [(largest, most), .., (smallest, fewest)] => format!(
            "{name} runs from {about}{} {unit} in “{largest}” to {} in “{smallest}”{apart}. {}",
            people(*most),
            people(*fewest),
            verdict(warning)
        ),
        [(only, _)] => format!(
            "{name} has a single class, “{only}”{apart}. This is the strongest warning: the data say nothing about anyone else."
        ),
        [] => format!("{name} has no known class."),
    }
}

fn verdict(warning: &EarlyWarning) -> String {
    let few: Vec<_> = warning.classes.iter().filter(|(_, count)| *count < FEW_PEOPLE).collect();
    match few[..] {
        [(class, count)] => {
            format!("With only {} in “{class}”, results for them are unreliable.", people(*count))
        }
        [_, ..] => format!(
            "{} have under {FEW_PEOPLE} people each, so results for them are unreliable.",
            quoted(&few.iter().map(|it| &it.0).collect::<Vec<_>>())
        ),
        [] if warning.is_flagged => {
            "That is uneven, so gaps are harder to measure for the smaller groups.".into()
        }
        [] => "That is even enough, which is no clearance.".into(),
    }
}

/// For the set-up screen, where bars give the sizes and the words say what follows.
pub fn before_a_run(report: &Report, plan: &Plan) -> Vec<EarlyWarning> {
    let reword = |warning: EarlyWarning| {
        if warning.classes.len() < 2 {
            return warning;
        }
        let study = if warning.is_flagged { FROM_THE_STUDY } else { "" };
        EarlyWarning {
            text: verdict(&warning) + &could_miss(&warning, plan).unwrap_or_default() + study,
            ..warning
        }
    };
    report
        .attributes()
        .into_iter()
        .filter(|name| !report.is_crossed(name))
        .map(|name| reword(of(report, name)))
        .collect()
}

/// Between the smallest class and the largest, for a single test. A report's many tests can miss more.
fn could_miss(warning: &EarlyWarning, plan: &Plan) -> Option<String> {
    let ((_, most), (smallest, fewest)) = warning
        .classes
        .first()
        .zip(warning.classes.iter().rfind(|it| it.1 > 0.0))
        .filter(|_| plan.recipe.weight.is_none())?;
    let size = match &plan.subject {
        Subject::Amounts(amounts) => {
            let gap = judge::gap_missed_in_means(
                Spread::of(amounts.of(&plan.rows))?.sd?,
                [*fewest, *most],
            );
            let rough: f64 = format!("{gap:.1e}").parse().ok()?;
            if rough < 100.0 { rough.to_string() } else { people(rough) }
        }
        Subject::Predictions(_) => return None,
        Subject::Balance | Subject::Decisions | Subject::Models(_) => {
            let [negatives, positives] = match plan.cases.decisions {
                Some(_) => plan.cases.people_by_decision(),
                None => plan.cases.people_by_outcome(),
            };
            // Until there is a decision, half are taken to get it.
            let rate = Some(positives / (negatives + positives))
                .filter(|rate| *rate > 0.0 && *rate < 1.0)
                .unwrap_or(0.5);
            format!(
                "{:.0} points",
                (100.0 * judge::gap_missed_in_rates(rate, [*fewest, *most])).ceil()
            )
        }
    };
    Some(format!(" For “{smallest}”, even a gap of {size} could be missed."))
}
